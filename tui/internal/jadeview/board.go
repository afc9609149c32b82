package jadeview

import (
	"cmp"
	"image"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// board is Jade's [view.Board].
type board struct {
	*ui.Context
	stage  view.Stage
	state  *table.State
	game   *jade.Game
	moves  []jade.Move
	given  int // how many of them a lesson began with
	barred []jade.Cell
	ban    error // why they are

	cursor    jade.Cell
	pointing  bool // the cursor has been moved since the last move
	swapHands bool // the left button and enter place o
	layout    Layout
	window    image.Rectangle
	scroll    image.Point
	follow    *jade.Cell // to be scrolled into sight
	listBack  int        // how far the move list is scrolled back
}

func (b *board) Forget() {}

func (b *board) Sync(m *table.Mirror) error {
	game, err := games.JadeOf(&m.State)
	if err != nil {
		return err
	}
	size, moves := game.Rules().Size, game.Moves()
	if b.game == nil || !size.Has(b.cursor) {
		b.cursor = jade.Cell{Row: size.Rows / 2, Col: size.Cols / 2}
		if b.given > 0 {
			// The centre is too often the answer.
			b.cursor = jade.Cell{Row: size.Rows - 1}
		}
		b.follow = &b.cursor
	}
	if len(moves) != len(b.moves) {
		b.pointing, b.listBack = false, 0
		if len(moves) > 0 {
			b.follow = &moves[len(moves)-1].Cell
		}
	}
	b.state, b.game, b.moves, b.barred = &m.State, game, moves, nil
	for cell := range size.Cells() {
		if err := b.banAt(cell); err != nil {
			b.barred, b.ban = append(b.barred, cell), err
		}
	}
	return nil
}

// banAt returns the opening ban on an empty cell, if there is one.
func (b *board) banAt(cell jade.Cell) error {
	if len(b.moves) > 1 || b.game.At(cell) != jade.Empty || b.state.Over() {
		return nil
	}
	return cmp.Or(b.game.Check(jade.Move{Cell: cell, Stone: jade.X}), b.game.Check(jade.Move{Cell: cell, Stone: jade.O}))
}

func (b *board) inHand() jade.Stone {
	if b.swapHands {
		return jade.O
	}
	return jade.X
}

func (b *board) place(stone jade.Stone) {
	if b.stage.CanAct() {
		b.stage.Act(table.Action{Verb: table.Move, Text: jade.Move{Cell: b.cursor, Stone: stone}.String()})
	}
}

func (b *board) Suggest(text string) {
	if move, err := jade.ParseMove(text); err == nil {
		b.cursor, b.swapHands, b.pointing, b.follow = move.Cell, move.Stone == jade.O, true, &b.cursor
	}
}

func (b *board) Commands() []ui.Command {
	rules := ui.Bind("i", b.T("rules"), func() { b.ShowPage(b.T("Rules"), b.rulesCard()) }).HelpOnly()
	if !b.stage.CanAct() {
		return []ui.Command{rules}
	}
	commands := []ui.Command{
		ui.Arrows(b.T("move"), func(way image.Point) {
			if next := (jade.Cell{Row: b.cursor.Row + way.Y, Col: b.cursor.Col + way.X}); b.game.Rules().Size.Has(next) {
				b.cursor = next
			}
			b.pointing, b.follow = true, &b.cursor
		}),
		ui.BindKeys("x o", "x/o", b.T("place"), func(pressed string) {
			b.place(map[string]jade.Stone{"x": jade.X, "o": jade.O}[pressed])
		}),
		ui.Bind("enter", b.T("place the stone in hand"), func() { b.place(b.inHand()) }).HelpOnly(),
		ui.Bind("tab space", b.T("change the stone in hand, which a left click places"), func() { b.swapHands = !b.swapHands }).HelpOnly(),
	}
	if b.state.Over() {
		commands = commands[:1]
	}
	return append(commands, rules)
}

func (b *board) Mouse(msg tea.MouseMsg) {
	at := image.Pt(msg.X, msg.Y)
	if tea.MouseEvent(msg).IsWheel() {
		way := map[tea.MouseButton]image.Point{
			tea.MouseButtonWheelUp: {-1, -1}, tea.MouseButtonWheelDown: {1, 1},
			tea.MouseButtonWheelLeft: {-4, 0}, tea.MouseButtonWheelRight: {4, 0},
		}[msg.Button]
		if msg.Shift {
			way = image.Pt(4*way.Y, 0)
		}
		b.scroll = b.scroll.Add(way)
		return
	}
	cell, found := b.layout.CellAt(at)
	if !found || !at.In(b.window) || at.Y == b.window.Min.Y {
		return
	}
	if cell != b.cursor {
		b.cursor, b.pointing = cell, true
	}
	switch {
	case !ui.IsPress(msg):
	case msg.Button == tea.MouseButtonLeft:
		b.place(b.inHand())
	case msg.Button == tea.MouseButtonRight:
		b.place(b.inHand().Other())
	}
}

func (b *board) sidesOf(chain jade.Chain) string {
	var sides []string
	for i, name := range [...]string{b.T("top"), b.T("bottom"), b.T("left"), b.T("right")} {
		if chain.Sides.Has(jade.Top << i) {
			sides = append(sides, name)
		}
	}
	if sides == nil {
		return b.T("no side")
	}
	return strings.Join(sides, b.T(", "))
}

func (b *board) PointedAt() string {
	switch chain := b.game.ChainAt(b.cursor); {
	case !b.pointing:
		return ""
	case chain.Stone == jade.Empty:
		return b.cursor.String()
	default:
		return b.T("%s: the %s chain of %d touches %s.", b.cursor, chain.Stone, len(chain.Cells), b.sidesOf(chain))
	}
}

func (b *board) Status() string {
	chain := b.game.ChainAt(b.cursor)
	switch {
	case b.state.View == nil:
		return b.T("Waiting for an opponent to join.")
	case b.state.Over():
		return view.Ending(b.Language, Game{}, b.state)
	case b.pointing && chain.Stone != jade.Empty:
		return b.PointedAt()
	case b.banAt(b.cursor) != nil:
		return "# " + b.Error(b.banAt(b.cursor))
	case b.barred != nil:
		return "# " + b.Error(b.ban)
	}
	turn := b.game.Turn()
	line := b.T("%s to move, as %s.", b.state.Player(int(turn)).Name, roleName(b.Language, turn))
	if len(b.moves) > 0 {
		line += " " + b.T("Last move: %s.", b.moves[len(b.moves)-1])
	}
	if b.pointing {
		line += " → " + b.cursor.String()
	}
	return line
}

func (b *board) Legend() string {
	return b.T("A left click places the stone in hand, and a right click the other one. With one button, click x or o beside the board first.") + "\n\n" +
		b.T("[x] is the last move, and › ‹ the cursor. Capitals mark the chain under the cursor, and at the end the winning chains. # is a cell that an opening ban bars.")
}
