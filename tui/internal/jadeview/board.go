package jadeview

import (
	"cmp"
	"image"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/i18n"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/view"
)

// board is Jade's [view.Board].
type board struct {
	*boardui.Context
	stage view.Stage
	state *table.State
	moves []jade.Move
	given int // how many of them a lesson began with
	back  int // how many moves the viewer is looking back
	position

	cursor    jade.Cell
	pointing  bool       // the cursor has been moved since the last move
	byMouse   bool       // the pointer has moved it since the last hint
	inHand    jade.Stone // what the left button and enter place
	suggested *jade.Move // what enter places instead, wherever the pointer has strayed
	layout    layout
	window    image.Rectangle
	scroll    image.Point
	follow    *jade.Cell // to be scrolled into sight
	listBack  int        // how far the move list is scrolled back
}

// A position is the game as it is shown, with all that has been worked out about it.
type position struct {
	game    *jade.Game
	barred  []jade.Cell
	ban     error // why they are
	reached [3]jade.Sides
	needs   map[jade.Stone]needs
	risky   map[jade.Move]bool
}

func (b *board) Forget() { b.back = 0 }

func (b *board) Sync(m *table.Mirror) error {
	game, err := games.JadeOf(&m.State)
	if err != nil {
		return err
	}
	size, moves := game.Rules().Size, game.Moves()
	if b.game == nil || !size.Has(b.cursor) {
		// In a lesson the centre is too often the answer.
		b.cursor = boardui.Pick(
			b.given > 0,
			jade.Cell{Row: size.Rows - 1},
			jade.Cell{Row: size.Rows / 2, Col: size.Cols / 2},
		)
		b.follow = &b.cursor
	}
	if len(moves) != len(b.moves) {
		b.pointing, b.listBack, b.suggested = false, 0, nil
		b.back = boardui.Pick(b.back > 0, max(b.back+len(moves)-len(b.moves), 0), 0)
		if len(moves) > 0 {
			b.follow = &moves[len(moves)-1].Cell
		}
	}
	b.state, b.moves = &m.State, moves
	b.show(game)
	return nil
}

// show takes a game with all its moves, and goes as far back in it as the viewer has asked.
func (b *board) show(game *jade.Game) {
	for range b.back {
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
			b.barred, b.ban = append(b.barred, cell), err
		}
	}
}

func (b *board) lookBack(moves int) {
	if game, err := games.JadeOf(b.state); err == nil {
		b.back, b.pointing = min(max(moves, 0), len(b.moves)-b.given), false
		b.show(game)
	}
}

func (b *board) LookBack() []boardui.Command {
	step := boardui.Steps(
		"[ ]",
		boardui.Pick(b.back > 0, "[ ]", "["),
		b.T("look back"),
		func(by int) { b.lookBack(b.back - by) },
	)
	step.Hidden = len(b.moves) == 0
	if b.back == 0 {
		return []boardui.Command{step}
	}
	return []boardui.Command{step, boardui.Bind("esc", b.T("back to the game"), func() { b.lookBack(0) })}
}

// banAt returns the opening ban on an empty cell, if there is one.
func (b *board) banAt(cell jade.Cell) error {
	if b.game.Played() > 1 || b.game.At(cell) != jade.Empty || b.state.Over() {
		return nil
	}
	return cmp.Or(
		b.game.Check(jade.Move{Cell: cell, Stone: jade.X}),
		b.game.Check(jade.Move{Cell: cell, Stone: jade.O}),
	)
}

// myTurn reports whether the viewer could place a stone in the position that is shown.
func (b *board) myTurn() bool {
	return b.stage.CanAct() && b.back == 0 && b.state.Playing() && b.state.View.OnTurn(b.state.Seat)
}

// dangers lists the stones that would hand over a win at the cursor, if the viewer is to be warned.
func (b *board) dangers() (risky []jade.Stone) {
	if notes := b.stage.Annotations(); !b.myTurn() || b.state.NoDeductions || b.Settings().NoWarnings ||
		notes != nil && !notes.Aiming && !b.pointing {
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

// atCursor returns the stone that is shown at the cursor. Under the pointer it is the one that a click would place.
func (b *board) atCursor() jade.Stone {
	if b.suggested != nil && b.suggested.Cell == b.cursor && !b.byMouse {
		return b.suggested.Stone
	}
	return b.inHand
}

func (b *board) place(stone jade.Stone) {
	if b.back > 0 {
		b.lookBack(0)
	} else if b.stage.CanAct() {
		b.stage.Act(table.Action{Verb: table.Move, Text: jade.Move{Cell: b.cursor, Stone: stone}.String()})
	}
}

func (b *board) Suggest(text string) {
	if move, err := jade.ParseMove(text); err == nil {
		b.lookBack(0)
		b.cursor, b.suggested, b.pointing, b.byMouse, b.follow = move.Cell, &move, true, false, &b.cursor
	}
}

func (b *board) Commands() []boardui.Command {
	rules := boardui.Bind("i", b.T("rules"), func() { b.ShowPage(b.T("Rules"), b.rulesCard()) }).HelpOnly()
	if !b.stage.CanAct() {
		return []boardui.Command{rules}
	}
	aim := boardui.Arrows(b.T("move"), func(way image.Point) {
		if next := (jade.Cell{Row: b.cursor.Row + way.Y, Col: b.cursor.Col + way.X}); b.game.Rules().Size.Has(next) {
			b.cursor = next
		}
		b.pointing, b.follow, b.suggested = true, &b.cursor, nil
	})
	if b.state.Over() {
		return []boardui.Command{aim.HelpOnly(), rules}
	}
	place := boardui.BindKeys(
		"x o",
		"x/o",
		b.T("place"),
		func(pressed string) { b.place(boardui.Pick(pressed == "x", jade.X, jade.O)) },
	)
	place.Hidden = !b.myTurn()
	enter := boardui.Bind("enter", b.T("place the stone in hand"), func() { b.place(b.inHand) }).HelpOnly()
	if hint := b.suggested; hint != nil {
		enter = boardui.Bind("enter", b.T("play the hint"), func() {
			b.cursor = hint.Cell
			b.place(hint.Stone)
		})
	}
	return []boardui.Command{
		enter,
		aim,
		place,
		rules,
		boardui.Bind("tab space", b.T("change the stone in hand, which a left click places"), func() { b.inHand, b.suggested = b.inHand.Other(), nil }).
			HelpOnly(),
	}
}

func (b *board) Mouse(msg tea.MouseMsg) {
	at := image.Pt(msg.X, msg.Y)
	if tea.MouseEvent(msg).IsWheel() {
		way := map[tea.MouseButton]image.Point{
			tea.MouseButtonWheelUp: {-1, -1}, tea.MouseButtonWheelDown: {1, 1},
			tea.MouseButtonWheelLeft: {-4, 0}, tea.MouseButtonWheelRight: {4, 0},
		}[msg.Button]
		b.scroll = b.scroll.Add(boardui.Pick(msg.Shift, image.Pt(4*way.Y, 0), way))
		return
	}
	cell, found := b.layout.cellAt(at)
	if !found || !at.In(b.window) || at.Y == b.window.Min.Y {
		return
	}
	if cell != b.cursor {
		b.cursor, b.pointing = cell, true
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

func sideNames(l i18n.Language, sides jade.Sides) string {
	var names []string
	for i, name := range [...]string{l.T("top"), l.T("bottom"), l.T("left"), l.T("right")} {
		if sides.Has(jade.Top << i) {
			names = append(names, name)
		}
	}
	return cmp.Or(view.Join(l, names), l.T("no side"))
}

func (b *board) PointedAt() string {
	opponent := b.state.Player(int(b.game.Turn().Other())).Name
	switch chain, risky := b.game.ChainAt(b.cursor), b.dangers(); {
	case len(risky) == 1:
		return b.T("Careful: %s lets %s win at once.", jade.Move{Cell: b.cursor, Stone: risky[0]}, opponent)
	case len(risky) == 2:
		return b.T("Careful: either stone at %s lets %s win at once.", b.cursor, opponent)
	case !b.pointing:
		return ""
	case chain.Stone == jade.Empty:
		return b.cursor.String()
	default:
		return b.T(
			"%s: the %s chain of %d touches %s.",
			b.cursor,
			chain.Stone,
			len(chain.Cells),
			sideNames(b.Language, chain.Sides),
		)
	}
}

func (b *board) Status() string {
	switch {
	case b.state.View == nil:
		return b.T("Waiting for an opponent to join.")
	case b.back > 0:
		return b.T("Looking back at move %d of %d.", b.game.Played(), len(b.moves))
	case b.state.Over():
		return view.Ending(b.Language, Game{}, b.state)
	case b.pointing && b.game.At(b.cursor) != jade.Empty, b.dangers() != nil:
		return b.PointedAt()
	case b.barred != nil:
		return "# " + b.TranslateError(cmp.Or(b.banAt(b.cursor), b.ban))
	}
	turn := b.game.Turn()
	line := b.T("%s to move, as %s.", b.state.Player(int(turn)).Name, roleName(b.Language, turn))
	if len(b.moves) > 0 {
		line = i18n.JoinSentences(line, b.T("Last move: %s.", b.moves[len(b.moves)-1]))
	}
	return line + boardui.Pick(b.pointing, " → "+b.cursor.String(), "")
}

func (b *board) Legend() string {
	marks := b.T(
		"The last move is marked, and so is a cell that an opening ban bars (#). Pointing at a stone lights its chain. A side takes the colour of each stone's best chain that reaches it. The counts are the stones that a colour still needs to join top and bottom (↕), left and right (↔), or all four.",
	)
	if !b.stage.CanAct() {
		return marks
	}
	return b.T(
		"A left click places the stone in hand, and a right click the other one. With one button, click x or o beside the board first.",
	) + "\n\n" + marks
}
