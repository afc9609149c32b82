package jadeview

import (
	"image"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/game/record"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/view"
)

// editor implements [view.Editor].
type editor struct {
	*boardui.Context
	size   jade.Size
	stones map[jade.Cell]jade.Stone
	turn   jade.Role
	cursor jade.Cell
	layout layout
	window image.Rectangle
	scroll image.Point
	// byMouse says that the pointer moved the cursor last. The board must not scroll away from under the pointer.
	byMouse bool
}

func (Game) NewEditor(c *boardui.Context, s *table.State) (view.Editor, error) {
	game, err := games.JadeOf(s)
	if err != nil {
		return nil, err
	}
	size := game.Rules().Size
	e := &editor{
		Context: c,
		size:    size,
		stones:  map[jade.Cell]jade.Stone{},
		turn:    game.Turn(),
		cursor:  centreOf(size),
	}
	for _, move := range game.Moves() {
		e.stones[move.Cell] = move.Stone
	}
	return e, nil
}

func (e *editor) Study() (*record.Record, error) {
	var stones []jade.Move
	for c := range e.size.Cells() {
		if e.stones[c] != jade.Empty {
			stones = append(stones, jade.Move{Cell: c, Stone: e.stones[c]})
		}
	}
	return record.NewCustomJade(e.size, stones, e.turn)
}

// toggle puts a stone at the cursor, or takes it away if it is there already.
func (e *editor) toggle(stone jade.Stone) {
	if e.stones[e.cursor] == stone {
		stone = jade.Empty
	}
	e.stones[e.cursor] = stone
}

func (e *editor) resize() {
	e.Prompt(e.T("Size"), e.T("Rows and columns, such as 9x11:"), boardui.NewNarrowInput("", 7), func(typed string) {
		size, err := jade.ParseSize(typed)
		if err != nil {
			e.ShowError(err)
			return
		}
		e.size = size
		e.cursor = centreOf(size)
	})
}

func (e *editor) Commands() []boardui.Command {
	return []boardui.Command{
		boardui.Arrows(e.T("move"), func(way image.Point) {
			e.cursor = moveWithin(e.size, e.cursor, way)
			e.byMouse = false
		}).HelpOnly(),
		boardui.BindKeys("x o", "x/o", e.T("place"), func(pressed string) { e.toggle(stoneOf(pressed)) }),
		boardui.Bind("d backspace delete", e.T("remove"), func() { delete(e.stones, e.cursor) }),
		boardui.Bind("W", e.T("whose turn"), func() { e.turn = e.turn.Other() }),
		boardui.Bind("C", e.T("clear"), func() { clear(e.stones) }),
		boardui.Bind("z", e.T("size"), e.resize),
	}
}

func (e *editor) Mouse(msg tea.MouseMsg) {
	if tea.MouseEvent(msg).IsWheel() {
		e.scroll = e.scroll.Add(wheelStep(msg))
		e.byMouse = true
		return
	}
	cell, found := e.layout.visibleCellAt(image.Pt(msg.X, msg.Y), e.window)
	if !found {
		return
	}
	e.cursor = cell
	e.byMouse = true
	switch {
	case !boardui.IsPress(msg):
	case msg.Button == tea.MouseButtonLeft && e.stones[cell] == jade.Empty:
		e.toggle(jade.X)
	default:
		e.toggle(jade.O)
	}
}

func (e *editor) Draw(f *boardui.Frame) {
	e.window = f.Body()
	l, fits := fitCentred(f, e.size, e.window, allLabels, tightLabels)
	if !fits {
		follow := &e.cursor
		if e.byMouse {
			follow = nil
		}
		l.origin = image.Point{}
		e.scroll = l.scrollTo(e.scroll, e.window.Size(), follow)
		l.origin = e.window.Min.Sub(e.scroll)
	}
	e.layout = l
	l.draw(f, e.window, scene{at: func(c jade.Cell) jade.Stone { return e.stones[c] }, cursor: &e.cursor})
	f.Status(
		e.T("%s to move. Each click changes a cell: to x, to o, and back to empty.", roleName(e.Language, e.turn)),
		f.Accent,
	)
}
