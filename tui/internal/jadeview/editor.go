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

// editor is Jade's [view.Editor].
type editor struct {
	*boardui.Context
	size   jade.Size
	stones map[jade.Cell]jade.Stone
	turn   jade.Role
	cursor jade.Cell
	layout layout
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
		cursor:  jade.Cell{Row: size.Rows / 2, Col: size.Cols / 2},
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
	e.stones[e.cursor] = boardui.Pick(e.stones[e.cursor] == stone, jade.Empty, stone)
}

func (e *editor) resize() {
	e.Prompt(e.T("Size"), e.T("Rows and columns, such as 9x11:"), boardui.NewNarrowInput("", 7), func(typed string) {
		size, err := jade.ParseSize(typed)
		if e.ShowError(err); err == nil {
			e.size, e.cursor = size, jade.Cell{Row: size.Rows / 2, Col: size.Cols / 2}
		}
	})
}

func (e *editor) Commands() []boardui.Command {
	return []boardui.Command{
		boardui.Arrows(e.T("move"), func(way image.Point) {
			if next := (jade.Cell{Row: e.cursor.Row + way.Y, Col: e.cursor.Col + way.X}); e.size.Has(next) {
				e.cursor = next
			}
		}).HelpOnly(),
		boardui.BindKeys(
			"x o",
			"x/o",
			e.T("place"),
			func(pressed string) { e.toggle(boardui.Pick(pressed == "x", jade.X, jade.O)) },
		),
		boardui.Bind("d backspace delete", e.T("remove"), func() { delete(e.stones, e.cursor) }),
		boardui.Bind("W", e.T("whose turn"), func() { e.turn = e.turn.Other() }),
		boardui.Bind("C", e.T("clear"), func() { clear(e.stones) }),
		boardui.Bind("z", e.T("size"), e.resize),
	}
}

func (e *editor) Mouse(msg tea.MouseMsg) {
	cell, found := e.layout.cellAt(image.Pt(msg.X, msg.Y))
	if !found {
		return
	}
	if e.cursor = cell; boardui.IsPress(msg) {
		e.toggle(boardui.Pick(msg.Button == tea.MouseButtonLeft && e.stones[cell] == jade.Empty, jade.X, jade.O))
	}
}

func (e *editor) Draw(f *boardui.Frame) {
	area := f.Body()
	l, fits := fit(f, e.size, func(l layout) bool { return l.bounds().In(area) })
	if l.origin = area.Size().Sub(l.bounds().Size()).Div(2); !fits {
		l.origin = l.origin.Add(area.Size().Div(2).Sub(l.rect(e.cursor).Min).Div(2))
	}
	e.layout = l
	l.draw(f, area, scene{at: func(c jade.Cell) jade.Stone { return e.stones[c] }, cursor: &e.cursor})
	f.Status(
		e.T("%s to move. Each click changes a cell: to x, to o, and back to empty.", roleName(e.Language, e.turn)),
		f.Accent,
	)
}
