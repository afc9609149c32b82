// Package corpus reads a folder of wars that people played, for training and measuring the bot. Start at [Read].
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

// A Game is the record of one war. [fourstate.New] accepts its rules and layouts.
type Game struct {
	Rules   fourstate.Rules
	Layouts [4]fourstate.Layout
	steps   []table.Step
}

// holdOutInterval is the number of games for each one that is held out of training.
const holdOutInterval = 5

// Read returns the games in dir, divided into a training set and a held-out set by the order of their file names.
func Read(dir string) (training, heldOut []Game, err error) {
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, nil, err
	}
	for i, file := range files {
		game, err := readGame(filepath.Join(dir, file.Name()))
		switch {
		case err != nil:
			return nil, nil, fmt.Errorf("%s: %w", file.Name(), err)
		case i%holdOutInterval == 0:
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

func readGame(path string) (g Game, err error) {
	r, err := record.Read(path)
	if err != nil {
		return g, err
	}
	if r.Sitting.Setup.Game != games.WarName || r.Match == nil {
		return g, errors.New("it is not a war that has begun")
	}
	for seat, layout := range r.Sitting.Layouts() {
		g.Layouts[seat], _ = fourstate.ParseLayout(layout) // An empty seat has no layout.
	}
	g.steps = r.Steps
	g.Rules, err = games.WarRules(r.Sitting.Setup)
	if err != nil {
		return g, err
	}
	if _, err := fourstate.New(g.Rules, g.Layouts); err != nil {
		return g, errors.New("it is not a war that began from whole layouts")
	}
	return g, nil
}

// Replay applies the game's steps to a war in its starting position. It calls beforeMove before each move, and
// afterStep with the report of every step.
func (g *Game) Replay(war *fourstate.War, beforeMove func(fourstate.Move), afterStep func(fourstate.Report)) {
	// The errors are ignored because record.Read has already checked that every step is legal.
	for _, step := range g.steps {
		var report fourstate.Report
		switch step.Verb {
		case table.Move:
			move, _ := fourstate.ParseMove(step.Move)
			beforeMove(move)
			report = war.PlayListed(move)
		case table.Skip:
			report, _ = war.Skip()
		case table.Surrender:
			report, _ = war.Surrender(fourstate.Seat(step.Seat))
		default:
			_ = war.MakePeace()
		}
		afterStep(report)
	}
}
