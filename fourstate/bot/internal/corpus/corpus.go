// Package corpus reads a folder of real games, to learn from and to be measured on.
package corpus

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"jadewar/fourstate"
	"jadewar/internal/game/record"
	"jadewar/table"
	"jadewar/table/games"
)

// A Game is a real war. [fourstate.New] accepts its rules and layouts.
type Game struct {
	Rules   fourstate.Rules
	Layouts [4]fourstate.Layout
	steps   []table.Step
}

// Read returns the games to learn from, and every fifth one apart.
func Read(dir string) (training, heldOut []Game, err error) {
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, nil, err
	}
	for i, file := range files {
		game, err := read(filepath.Join(dir, file.Name()))
		switch {
		case err != nil:
			return nil, nil, fmt.Errorf("%s: %w", file.Name(), err)
		case i%5 == 0:
			heldOut = append(heldOut, game)
		default:
			training = append(training, game)
		}
	}
	if len(training) == 0 {
		return nil, nil, fmt.Errorf("%s has fewer than two games", dir)
	}
	return training, heldOut, nil
}

func read(path string) (g Game, err error) {
	r, err := record.Read(path)
	if err != nil {
		return g, err
	}
	if r.Sitting.Setup.Game != games.WarName || r.Match == nil {
		return g, errors.New("it is not a war that has begun")
	}
	for seat, layout := range r.Sitting.Layouts() {
		g.Layouts[seat], _ = fourstate.ParseLayout(layout) // An empty seat has none.
	}
	g.steps = r.Steps
	if g.Rules, err = games.WarRules(r.Sitting.Setup); err != nil {
		return g, err
	}
	if _, err := fourstate.New(g.Rules, g.Layouts); err != nil {
		return g, errors.New("it is not a war that began from whole layouts")
	}
	return g, nil
}

// Replay plays the game on a war that has just begun. It calls before ahead of each move, and after with every report.
func (g *Game) Replay(war *fourstate.War, before func(fourstate.Move), after func(fourstate.Report)) {
	// Reading the record has shown each step to be legal.
	for _, step := range g.steps {
		var report fourstate.Report
		switch step.Verb {
		case table.Move:
			move, _ := fourstate.ParseMove(step.Move)
			before(move)
			report = war.PlayListed(move)
		case table.Skip:
			report, _ = war.Skip()
		case table.Surrender:
			report, _ = war.Surrender(fourstate.Seat(step.Seat))
		default:
			_ = war.MakePeace()
		}
		after(report)
	}
}
