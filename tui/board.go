package tui

import (
	"image"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/canvas"
)

// A board is the part of a game's screen that knows the game.
type board interface {
	// sync takes in what the viewer now knows.
	sync(*table.Mirror) error
	// forget drops all that the last viewer picked, pointed at or drafted.
	forget()
	// suggest lines a move up, so that enter plays it.
	suggest(move string)
	commands() []command
	mouse(tea.MouseMsg)
	draw(f *frame, area image.Rectangle)
	// status says what is going on, or what is under the cursor.
	status() string
	// pointedAt says what is picked or under the cursor, or is "".
	pointedAt() string
	// legend explains the marks on the board, for the help page.
	legend() string
	// stripRows is how many rows the board leaves below it, for talk.
	stripRows() int
}

// A stage is the screen that a board stands on.
type stage interface {
	// acts reports whether the viewer may touch the pieces.
	acts() bool
	// act sends an action for the viewer.
	act(table.Action)
	// settled reports whether every action sent has been answered.
	settled() bool
	// badge returns a few words on a player for beside their name, or "".
	badge(table.Player) string
	// drawCorner fills the room that the war leaves at its bottom right.
	drawCorner(f *frame, r image.Rectangle)
}

func newBoard(a *app, on stage, game string) board {
	if game == games.JadeName {
		return &jadeBoard{app: a, stage: on}
	}
	return &warBoard{app: a, stage: on}
}

// split divides the frame above the status line between a board and the strip below it.
func split(f *frame, stripRows int) (area, strip image.Rectangle) {
	line := f.Height - 2 - stripRows
	return image.Rect(0, 0, f.Width, line), image.Rect(0, line, f.Width, f.Height-2)
}

// drawArrow draws x4war's arrow, which is broken unless the viewer is to move.
func drawArrow(f *frame, x, y int, whole bool, style canvas.Style) int {
	if whole {
		return f.Text(x, y, "═══▶ ", style)
	}
	return f.Text(x, y, "═╱ ▷ ", f.Faint)
}
