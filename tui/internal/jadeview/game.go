// Package jadeview is Jade as the screens show it: its board, its words and its set-up rows.
package jadeview

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/lessons"
	"jadewar/jade"
	"jadewar/jade/bot"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// Game is Jade's [view.Game].
type Game struct{}

func (Game) About() view.About {
	return view.About{
		Name: games.JadeName, Key: "j", Title: i18n.N("JADE"), Short: i18n.N("Jade"), Noun: i18n.N("Jade"),
		Play:   view.Offer{Label: i18n.N("Play Jade"), Detail: i18n.N("two players, hexagons, either colour")},
		Learn:  view.Offer{Label: i18n.N("Learn Jade"), Detail: i18n.N("five short lessons")},
		Puzzle: view.Offer{Label: i18n.N("Jade puzzles"), Detail: i18n.N("win in one, two or three")},
		Again:  i18n.N("rematch"), GiveUp: i18n.N("resign"), Course: lessons.Jade, NewPuzzle: lessons.Puzzle,
	}
}

func (Game) NewBoard(c *ui.Context, stage view.Stage, lesson *lessons.Attempt) view.Board {
	b := &board{Context: c, stage: stage}
	if lesson != nil {
		b.given = lesson.Given
	}
	return b
}

// Ink keeps the players' usual colours apart from the stones', since nobody owns a stone.
func (Game) Ink(t *theme.Theme, p table.Player) theme.Ink { return t.Seat(3*p.Seat, p.Colour) }

func (Game) Rules(_ i18n.Language, setup table.Setup) string { return setup.Options["size"] }
func (Game) IsFight(table.Event) bool                        { return false }
func (Game) DrawSample(*ui.Context, *ui.Frame, image.Point)  {}
func (Game) Role(l i18n.Language, _ *table.State, seat int) string {
	return roleName(l, jade.Role(seat))
}

func roleName(l i18n.Language, role jade.Role) string {
	return ui.Pick(role == jade.Cross, l.T("Cross"), l.T("Parallel"))
}

func (Game) Winner(l i18n.Language, s *table.State) string {
	return l.T("%s wins", roleName(l, jade.Role(s.View.Winners[0])))
}

func (Game) Reason(l i18n.Language, v *table.View) string {
	if slices.Contains(v.Winners, int(jade.Cross)) {
		return l.T("one chain touches all four sides")
	}
	return l.T("an x chain and an o chain join the same two sides")
}

func (Game) Defeat(l i18n.Language, name, cause string) string {
	return ui.Pick(cause == "timed-out", l.T("%s ran out of time", name), l.T("%s resigned", name))
}

func (Game) Print(f *ui.Frame, s *table.State) (seat func(int) string, footnote string, err error) {
	game, err := games.JadeOf(s)
	if err != nil {
		return nil, "", err
	}
	layout := Layout{Size: game.Rules().Size, Scale: Dense}
	f.Begin(layout.Extent(), f.Now)
	layout.Draw(&f.Canvas, f.Theme, f.Bounds(), Scene{Game: game})
	if moves := game.Moves(); len(moves) > 0 {
		footnote = fmt.Sprintf("Last move: %s\n", moves[len(moves)-1])
	}
	return func(seat int) string { return jade.Role(seat).String() }, footnote, nil
}

func (b *board) rulesCard() string {
	return strings.Join([]string{
		b.T("In turn, each player puts an x or an o on an empty cell. Nobody owns a colour, and nobody may pass."),
		b.T("Cross wins when one chain, of either colour, touches all four sides. A corner touches two."),
		b.T("Parallel wins when an x chain and an o chain both join top to bottom, or both join left to right."),
		b.T("The position decides, not who placed the last stone. There are no draws."),
		b.T("When Cross starts, two openings are barred. On a square board with odd sides, Cross may not open on the short diagonal. On a board with an even side, Parallel may not answer with the other colour on the cell opposite."),
	}, "\n\n")
}

type options struct {
	*ui.Context
	rules jade.Rules
}

func (Game) NewOptions(c *ui.Context) view.Options {
	return &options{c, jade.Rules{Size: jade.DefaultSize()}}
}

func (o *options) Game() table.Game          { return games.Jade(o.rules) }
func (o *options) SeatLabel(seat int) string { return roleName(o.Language, jade.Role(seat)) }
func (o *options) Adopt(table.Setup)         {}

func (o *options) Rows(func(int) string, *bool) (above, below []ui.FormRow) {
	var sides []int
	for side := jade.MinSide; side <= jade.MaxSide; side++ {
		sides = append(sides, side)
	}
	help := o.T("A square board favours Cross. A longer one helps Parallel.")
	lean := o.T("fairness not measured")
	if share, measured := bot.Lean(o.rules.Size); measured {
		lean = o.T("Cross wins %.0f%% of bots' games", 100*share)
	}
	return nil, []ui.FormRow{
		{Label: o.T("Rows"), Note: lean, Fields: []ui.Field{ui.Choice(&o.rules.Size.Rows, sides, strconv.Itoa, 22, help)}},
		{Label: o.T("Columns"), Fields: []ui.Field{ui.Choice(&o.rules.Size.Cols, sides, strconv.Itoa, 22, help)}},
		{Label: o.T("First move"), Fields: []ui.Field{
			ui.Choice(&o.rules.First, []jade.Role{jade.Cross, jade.Parallel}, func(r jade.Role) string { return o.SeatLabel(int(r)) }, 22, o.T("Who moves first.")),
		}},
	}
}
