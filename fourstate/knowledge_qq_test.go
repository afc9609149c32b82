package fourstate_test

import (
	"os"
	"path/filepath"
	"testing"

	"jadewar/fourstate"
	"jadewar/internal/game/record"
	"jadewar/table"
	"jadewar/table/games"
)

func TestDeductionsHoldInRealGames(t *testing.T) {
	dir := os.Getenv("JADEWAR_QQ")
	if dir == "" {
		t.Skip("JADEWAR_QQ names no directory of real games")
	}
	paths, err := filepath.Glob(filepath.Join(dir, "games", "*.jgs"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no games in %s: %v", dir, err)
	}
	if testing.Short() {
		paths = paths[:min(len(paths), 5)]
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			checkRealGame(t, path)
		})
	}
}

func checkRealGame(t *testing.T, path string) {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	game, err := record.Read(path)
	check(err)
	rules, err := games.WarRules(game.Game.Setup())
	check(err)
	var layouts [4]fourstate.Layout
	for _, s := range rules.Seats() {
		layouts[s], err = fourstate.ParseLayout(game.Sitting.Layouts()[s])
		check(err)
	}
	war, err := fourstate.New(rules, layouts)
	check(err)
	history := fourstate.NewHistory(rules)
	for number, step := range game.Steps {
		report, err := applyStep(war, step)
		check(err)
		history.Add(report)
		for _, viewer := range rules.Seats() {
			var seen [4]fourstate.Layout
			seen[viewer] = layouts[viewer]
			known := fourstate.Deduce(war.View(viewer), history, seen)
			for p := range fourstate.Point(fourstate.Points) {
				if kind := war.At(p).Kind; kind != fourstate.None && !known.Possible(p).Has(kind) {
					t.Fatalf("step %d: seat %d rules out the %v at %v", number+1, viewer, kind, p)
				}
			}
		}
	}
}

func applyStep(war *fourstate.War, step table.Step) (fourstate.Report, error) {
	switch step.Verb {
	case table.Skip:
		return war.Skip()
	case table.Surrender:
		return war.Surrender(fourstate.Seat(step.Seat))
	case table.Peace:
		return fourstate.Report{}, war.MakePeace()
	}
	move, err := fourstate.ParseMove(step.Move)
	if err != nil {
		return fourstate.Report{}, err
	}
	return war.Play(move)
}
