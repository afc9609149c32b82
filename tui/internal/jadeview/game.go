// Package jadeview shows Jade on the screens: its board, its panels, its words and its set-up rows.
//
// Start reading at [Game]. The screen is divided up in arrange.go, and the board is drawn in draw.go.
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
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/view"
)

// Game implements [view.Game].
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
		b.setupMoves = lesson.SetupSteps
	}
	return b
}

// Ink returns the colour that a player chose. Other players get shades of grey, because nobody owns a colour of stones
// and more colours would compete with those two.
func (Game) Ink(t *theme.Theme, p table.Player) theme.Ink {
	if p.Colour != "" || !t.Coloured() {
		// The last seat's ink is used for the second player, because the second seat's is also the x stones'.
		return t.Seat(p.Seat*(table.MaxSeats-1), p.Colour)
	}
	ink := theme.Ink{Text: t.Strong, Face: t.Focus, Dim: t.Border.FG, Tint: t.Panel}
	if p.Seat == int(jade.Parallel) {
		ink.Text.FG = t.Railway.FG
		ink.Face = canvas.Style{FG: t.Seam, BG: t.Faint.FG}
		ink.Dim = t.Button.BG
	}
	ink.Shade = ink.Face
	return ink
}

func (Game) MoveInk(t *theme.Theme, _ *table.State, _ int, move string) theme.Ink {
	return inkOf(t, stoneOf(move))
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
	if role == jade.Cross {
		return l.T("Cross")
	}
	return l.T("Parallel")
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
	if cause == table.TimedOut {
		return l.T("%s ran out of time", name)
	}
	return l.T("%s resigned", name)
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
	game := sampleGame()
	if s != nil {
		var err error
		game, err = games.JadeOf(s)
		if err != nil {
			return
		}
	}
	l, _ := fitCentred(f, game.Rules().Size, r, noLabels)
	l.draw(f, r, scene{at: game.At})
}

func sampleGame() *jade.Game {
	game, _ := jade.New(jade.Rules{Size: jade.Size{Rows: 3, Cols: 5}, First: jade.Parallel})
	for word := range strings.FieldsSeq("C1x E1o B2x D2o C2x C3o A3x B3o") {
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
		b.T("When Cross starts, two openings are barred. " +
			"On a square board with odd sides, Cross may not open on the short diagonal. " +
			"On a board with an even side, Parallel may not answer with the other colour on the cell opposite."),
	}, "\n\n")
}
