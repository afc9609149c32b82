package tui

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
)

type lastSitting struct {
	table.Sitting
	steps []table.Step
}

func (k *lastSitting) Keep(s table.Sitting) error { k.Sitting = s; return nil }

func (k *lastSitting) Append(steps []table.Step) error {
	k.steps = append(k.steps, steps...)
	return nil
}

func TestDeductionsAndMarksFollowThePiece(t *testing.T) {
	kept := &lastSitting{}
	for _, seat := range []int{0, 2} {
		kept.Places = append(kept.Places, table.Place{Player: table.Player{Seat: seat, Ready: true}, Layout: layoutA})
	}
	resume := func() (*program, []table.Seat) {
		tab, err := table.Open(
			table.Config{
				Game:    games.War(fourstate.Rules{Two: true}),
				Sitting: kept.Sitting,
				Steps:   kept.steps,
				Keeper:  kept,
			},
		)
		if err != nil {
			t.Fatal(err)
		}
		options, seats := alone(tab)
		options.Settings.NoMotion = true
		r := newProgram(t, 80, 24, options, "NO_COLOR=1")
		r.rules.Two = true
		return r, seats
	}
	r, seats := resume()
	r.Press(":(0,1,2) (0,1,1)\r")
	seats[1].Send(table.ParseAction("(2,0,4) (0,0,0)"))
	r.Shows("▼≥8")
	r.Point(tea.MouseActionMotion, r.at("(0,0,0)"))
	r.Shows("General, Marshal", "from (2,0,4), moves: 1", "2: beat your")
	r.Press("m9?\r:(0,1,1) (0,1,2)\r")
	seats[1].Send(table.ParseAction("(0,0,0) (4,1,0)"))

	kept.NoDeductions = true
	r, seats = resume()
	r.Point(tea.MouseActionMotion, r.at("(4,1,0)"))
	r.Shows("▼9?", "hidden piece", "!beat")
	if theirs := seats[1].Take()[0].State.Notes; theirs != "" {
		t.Errorf("the enemy is sent the marks %q", theirs)
	}
}
