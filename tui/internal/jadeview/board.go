package jadeview

import (
	"image"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/view"
)

// board implements [view.Board].
type board struct {
	*boardui.Context
	stage      view.Stage
	state      *table.State
	moves      []jade.Move
	setupMoves int // the number of moves that a lesson began with
	movesBack  int // the number of moves that the viewer is looking back
	position

	cursor    jade.Cell
	pointing  bool         // The cursor has been moved since the last move.
	byMouse   bool         // The pointer has moved the cursor since the last hint.
	pointer   *image.Point // where the mouse is, or nil if the keys were used since it moved
	inHand    jade.Stone   // what the left button and enter place
	suggested *jade.Move   // what enter places instead, wherever the cursor is

	layout     layout
	window     image.Rectangle
	scroll     image.Point
	follow     *jade.Cell // a cell to scroll into sight
	listScroll int        // how far the list of moves is scrolled back
	listed     []listEntry
}

// A position is the game as it is shown, with the results that are cached for it.
type position struct {
	game    *jade.Game
	barred  []jade.Cell
	ban     error // why those cells are barred
	reached [3]jade.Sides
	needs   map[jade.Stone]needs
	risky   map[jade.Move]bool
}

func (b *board) Forget() { b.movesBack = 0 }

func (b *board) Sync(m *table.Mirror) error {
	game, err := games.JadeOf(&m.State)
	if err != nil {
		return err
	}
	size, moves := game.Rules().Size, game.Moves()
	if b.game == nil || !size.Has(b.cursor) {
		b.cursor = centreOf(size)
		if b.setupMoves > 0 {
			// In a lesson the centre is too often the answer.
			b.cursor = jade.Cell{Row: size.Rows - 1}
		}
		b.follow = &b.cursor
	}
	if len(moves) != len(b.moves) {
		b.pointing = false
		b.listScroll = 0
		b.suggested = nil
		if b.movesBack > 0 {
			b.movesBack = max(b.movesBack+len(moves)-len(b.moves), 0)
		}
		if len(moves) > 0 {
			b.follow = &moves[len(moves)-1].Cell
		}
	}
	b.state = &m.State
	b.moves = moves
	b.show(game)
	return nil
}

// show takes a game with all its moves, and goes as far back in it as the viewer has asked.
func (b *board) show(game *jade.Game) {
	for range b.movesBack {
		game.Undo()
	}
	b.position = position{
		game:    game,
		reached: reachedSides(game),
		needs:   map[jade.Stone]needs{},
		risky:   map[jade.Move]bool{},
	}
	for cell := range game.Rules().Size.Cells() {
		if err := b.banAt(cell); err != nil {
			b.barred = append(b.barred, cell)
			b.ban = err
		}
	}
}

func (b *board) lookBack(moves int) {
	if game, err := games.JadeOf(b.state); err == nil {
		b.movesBack = min(max(moves, 0), len(b.moves)-b.setupMoves)
		b.pointing = false
		b.show(game)
	}
}

func (b *board) LookBack() []boardui.Command {
	shown := "["
	if b.movesBack > 0 {
		shown = "[ ]"
	}
	step := boardui.Steps("[ ]", shown, b.T("look back"), func(by int) { b.lookBack(b.movesBack - by) })
	step.Hidden = len(b.moves) == 0
	if b.movesBack == 0 {
		return []boardui.Command{step}
	}
	return []boardui.Command{step, boardui.Bind("esc", b.T("back to the game"), func() { b.lookBack(0) })}
}

// banAt returns the opening ban on an empty cell, if there is one.
func (b *board) banAt(cell jade.Cell) error {
	if b.game.Played() > 1 || b.game.At(cell) != jade.Empty || b.state.Over() {
		return nil
	}
	if err := b.game.Check(jade.Move{Cell: cell, Stone: jade.X}); err != nil {
		return err
	}
	return b.game.Check(jade.Move{Cell: cell, Stone: jade.O})
}

// myTurn reports whether the viewer could place a stone in the position that is shown.
func (b *board) myTurn() bool {
	return b.stage.CanAct() && b.movesBack == 0 && b.state.Playing() && b.state.View.OnTurn(b.state.Seat)
}

// dangers lists the stones that would let the opponent win if placed at the cursor, if the viewer is to be warned.
func (b *board) dangers() (risky []jade.Stone) {
	if !b.myTurn() || b.state.NoDeductions || b.Settings().NoWarnings {
		return nil
	}
	if notes := b.stage.Annotations(); notes != nil && !notes.Aiming && !b.pointing {
		return nil
	}
	for _, stone := range stones {
		move := jade.Move{Cell: b.cursor, Stone: stone}
		if _, known := b.risky[move]; !known {
			b.risky[move] = handsOver(b.game, move)
		}
		if b.risky[move] {
			risky = append(risky, stone)
		}
	}
	return risky
}

// stoneAtCursor returns the stone to show at the cursor. Under the pointer it is the one that a click would place.
func (b *board) stoneAtCursor() jade.Stone {
	if b.suggested != nil && b.suggested.Cell == b.cursor && !b.byMouse {
		return b.suggested.Stone
	}
	return b.inHand
}

func (b *board) place(stone jade.Stone) {
	if b.movesBack > 0 {
		b.lookBack(0)
	} else if b.stage.CanAct() {
		b.stage.Act(table.Action{Verb: table.Move, Text: jade.Move{Cell: b.cursor, Stone: stone}.String()})
	}
}

func (b *board) Suggest(text string) {
	if move, err := jade.ParseMove(text); err == nil {
		b.lookBack(0)
		b.aimAt(move.Cell)
		b.suggested = &move
		b.byMouse = false
	}
}

// aimAt moves the cursor as the keys do, and scrolls to it.
func (b *board) aimAt(cell jade.Cell) {
	b.cursor = cell
	b.pointing = true
	b.follow = &b.cursor
	b.suggested = nil
	b.pointer = nil
}

func (b *board) takeInHand(stone jade.Stone) {
	b.inHand = stone
	b.suggested = nil
}

func (b *board) Commands() []boardui.Command {
	rules := boardui.Bind("i", b.T("rules"), func() { b.ShowPage(b.T("Rules"), b.rulesCard()) }).HelpOnly()
	if !b.stage.CanAct() {
		return []boardui.Command{rules}
	}
	aim := boardui.Arrows(b.T("move"), func(way image.Point) {
		b.aimAt(moveWithin(b.game.Rules().Size, b.cursor, way))
	})
	if b.state.Over() {
		return []boardui.Command{aim.HelpOnly(), rules}
	}
	place := boardui.BindKeys("x o", "x/o", b.T("place"), func(pressed string) { b.place(stoneOf(pressed)) })
	place.Hidden = !b.myTurn()
	enter := boardui.Bind("enter", b.T("place the stone in hand"), func() { b.place(b.inHand) }).HelpOnly()
	if hint := b.suggested; hint != nil {
		enter = boardui.Bind("enter", b.T("play the hint"), func() {
			b.cursor = hint.Cell
			b.place(hint.Stone)
		})
	}
	change := boardui.Bind("tab space", b.T("change the stone in hand, which a left click places"), func() {
		b.takeInHand(b.inHand.Other())
	})
	return []boardui.Command{enter, aim, place, rules, change.HelpOnly()}
}

func (b *board) Mouse(msg tea.MouseMsg) {
	if tea.MouseEvent(msg).IsWheel() {
		b.scroll = b.scroll.Add(wheelStep(msg))
		return
	}
	at := image.Pt(msg.X, msg.Y)
	b.pointer = &at
	cell, found := b.layout.visibleCellAt(at, b.window)
	if !found {
		return
	}
	if cell != b.cursor {
		b.cursor = cell
		b.pointing = true
	}
	b.byMouse = true
	switch {
	case !boardui.IsPress(msg):
	case msg.Button == tea.MouseButtonLeft:
		b.place(b.inHand)
	case msg.Button == tea.MouseButtonRight:
		b.place(b.inHand.Other())
	}
}

// wheelStep returns how far a turn of the wheel scrolls the board. Up and down follow the slant of the columns.
func wheelStep(msg tea.MouseMsg) image.Point {
	const sidewaysStep = 4
	direction := 1
	if msg.Button == tea.MouseButtonWheelUp || msg.Button == tea.MouseButtonWheelLeft {
		direction = -1
	}
	if msg.Shift || msg.Button == tea.MouseButtonWheelLeft || msg.Button == tea.MouseButtonWheelRight {
		return image.Pt(sidewaysStep*direction, 0)
	}
	return image.Pt(direction, direction)
}
