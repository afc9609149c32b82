package tui

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/table"
)

func TestPointingAtAListedMoveMarksItsStone(t *testing.T) {
	r := newProgram(t, 120, 30, hotSeat(openJade(t, table.Sitting{})))
	r.Press(":D1x\r:C2o\r")
	r.Shows("!›x‹")
	r.Point(tea.MouseActionMotion, r.Find("1 D1x"))
	r.Shows("›x‹")
	r.Point(tea.MouseActionMotion, r.Find("Moves"))
	r.Shows("!›x‹")
}
