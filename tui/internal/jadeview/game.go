// Package jadeview is Jade as the screens show it: its board, its words and its set-up rows.
package jadeview

import (
	"fmt"
	"image"
	"strconv"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/game/record"
	"jadewar/internal/learning/lessons"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/view"
)

// Game is Jade's [view.Game].
type Game struct{}

func (Game) About() view.About {
	return view.About{
		Name: games.JadeName, Key: "j", Title: i18n.N("JADE"), Short: i18n.N("Jade"), Noun: i18n.N("Jade"),
		Heading: i18n.N("Jade"), Label: i18n.N("Jade"), Summary: i18n.N("Either player, either colour."),
		Quick: i18n.N("play Jade against a bot"),
		Again: i18n.N("rematch"), GiveUp: i18n.N("resign"), Course: lessons.Jade, Puzzles: lessons.JadePuzzles,
	}
}

func (Game) NewBoard(c *boardui.Context, stage view.Stage, lesson *lessons.Attempt) view.Board {
	b := &board{Context: c, stage: stage, inHand: jade.X}
	if lesson != nil {
		b.given = lesson.SetupSteps
	}
	return b
}

// Ink keeps the players' usual colours apart from the stones', since nobody owns a stone.
func (Game) Ink(t *theme.Theme, p table.Player) theme.Ink { return t.Seat(3*p.Seat, p.Colour) }

func (Game) MoveInk(t *theme.Theme, _ *table.State, _ int, move string) theme.Ink {
	return inkOf(t, boardui.Pick(strings.HasSuffix(move, jade.X.String()), jade.X, jade.O))
}

func (Game) MoveName(_ i18n.Language, _ *table.State, move string) string { return move }

func (Game) Blank() (*record.Record, error) {
	return record.NewCustomJade(jade.DefaultSize(), nil, jade.Cross)
}

func (Game) Keep(*boardui.Context, *table.State, string) []boardui.Command { return nil }
func (Game) KindName(_ i18n.Language, code string) string                  { return code }
func (Game) Rules(_ i18n.Language, setup table.Setup) string               { return setup.Options["size"] }
func (Game) IsFight(table.Event) bool                                      { return false }
func (Game) DrawSample(*boardui.Context, *boardui.Frame, image.Point)      {}
func (Game) Role(l i18n.Language, _ *table.State, seat int) string {
	return roleName(l, jade.Role(seat))
}

func roleName(l i18n.Language, role jade.Role) string {
	return boardui.Pick(role == jade.Cross, l.T("Cross"), l.T("Parallel"))
}

func (Game) Winner(l i18n.Language, s *table.State) string {
	return l.T("%s wins", roleName(l, jade.Role(s.View.Winners[0])))
}

func (Game) Reason(l i18n.Language, s *table.State) string {
	game, err := games.JadeOf(s)
	if err != nil || game.WinningChains() == nil {
		return ""
	}
	if winner, _ := game.Winner(); winner == jade.Cross {
		return l.T("one chain touches all four sides")
	}
	return l.T("an x chain and an o chain both join %s", sideNames(l, winningSides(game)))
}

func (Game) Defeat(l i18n.Language, name, cause string) string {
	return boardui.Pick(cause == table.TimedOut, l.T("%s ran out of time", name), l.T("%s resigned", name))
}

func (Game) Print(f *boardui.Frame, s *table.State) (out view.Printout, err error) {
	game, err := games.JadeOf(s)
	if err != nil {
		return out, err
	}
	size := game.Rules().Size
	f.Begin(image.Pt(numberWidth+2*size.Cols+size.Rows, size.Rows+1), f.Now)
	for c := range size.Cells() {
		number := strconv.Itoa(c.Row + 1)
		f.Set(2+2*c.Col, 0, 'A'+rune(c.Col), f.Normal)
		f.Text(2+c.Row-len(number), 1+c.Row, number, f.Normal)
		f.Text(3+c.Row+2*c.Col, 1+c.Row, game.At(c).String(), f.Normal)
	}
	if moves := game.Moves(); len(moves) > 0 {
		out.Footnote = fmt.Sprintf("Last move: %s\n", moves[len(moves)-1])
	}
	if winner, won := game.Winner(); won && winner == jade.Parallel {
		out.Reason = "an x chain and an o chain join the same two sides"
	}
	out.Seat = func(seat int) string { return jade.Role(seat).String() }
	return out, nil
}

func (Game) DrawPicture(_ *boardui.Context, f *boardui.Frame, r image.Rectangle, s *table.State) {
	game := sample()
	if s != nil {
		var err error
		if game, err = games.JadeOf(s); err != nil {
			return
		}
	}
	l, _ := fit(
		f,
		game.Rules().Size,
		func(l layout) bool { return l.bounds().In(image.Rect(0, 0, r.Dx()+2*numberWidth, r.Dy())) },
	)
	l.origin = r.Min.Add(r.Size().Sub(l.bounds().Size()).Div(2))
	l.draw(f, r, scene{at: game.At, bare: true})
}

func sample() *jade.Game {
	game, _ := jade.New(jade.Rules{Size: jade.Size{Rows: 4, Cols: 6}, First: jade.Parallel})
	for word := range strings.FieldsSeq("D2x B2o C3x E3o E1x E4o B3x F3o B4x C1o") {
		move, _ := jade.ParseMove(word)
		_ = game.Play(move)
	}
	return game
}

func (b *board) rulesCard() string {
	return strings.Join([]string{
		b.T("In turn, each player puts an x or an o on an empty cell. Nobody owns a colour, and nobody may pass."),
		b.T("Cross wins when one chain, of either colour, touches all four sides. A corner touches two."),
		b.T("Parallel wins when an x chain and an o chain both join top to bottom, or both join left to right."),
		b.T("The position decides, not who placed the last stone. There are no draws."),
		b.T(
			"When Cross starts, two openings are barred. On a square board with odd sides, Cross may not open on the short diagonal. On a board with an even side, Parallel may not answer with the other colour on the cell opposite.",
		),
	}, "\n\n")
}
