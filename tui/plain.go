package tui

import (
	"fmt"
	"image"
	"strings"

	"github.com/muesli/termenv"

	"jadewar/fourstate"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/jadeboard"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/warboard"
)

// Plain returns a game that has begun as English text fit for a mail. It is ASCII, but for the players' names.
func Plain(s *table.State) (string, error) {
	a := &app{}
	f := &frame{Theme: theme.New(termenv.Ascii, true, false)}
	f.ASCII = true
	draw, label := a.plainWar, func(seat int) string { return fmt.Sprint("seat ", seat) }
	if s.Setup.Game == games.JadeName {
		draw, label = a.plainJade, func(seat int) string { return jade.Role(seat).String() }
	}
	last, err := draw(f, s)
	if err != nil {
		return "", err
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s, %s, after %d %s\n", a.gameName(s.Setup.Game), a.rulesOf(s.Setup), s.View.Moves,
		either("moves", "move")(s.View.Moves == 1))
	for _, p := range s.Players {
		fmt.Fprintf(&b, "%s: %s\n", label(p.Seat), p.Name)
	}
	fmt.Fprintf(&b, "\n%s\n\n%s", f.Plain(), last)
	if turn := s.View.Turn; turn != nil {
		for _, d := range s.View.Defeats {
			fmt.Fprintf(&b, "%s.\n", a.defeat(s, d))
		}
		if abandoned(s) {
			fmt.Fprintln(&b, a.abandonment())
		} else {
			fmt.Fprintf(&b, "%s (%s) to move.\n", s.Player(*turn).Name, label(*turn))
		}
	} else {
		fmt.Fprintln(&b, a.ending(s))
	}
	return b.String(), nil
}

func (a *app) plainJade(f *frame, s *table.State) (footnote string, err error) {
	game, err := games.JadeOf(s)
	if err != nil {
		return "", err
	}
	layout := jadeboard.Layout{Size: game.Rules().Size, Scale: jadeboard.Dense}
	f.begin(layout.Extent())
	layout.Draw(&f.Canvas, f.Theme, f.Bounds(), jadeboard.Scene{Game: game})
	if moves := game.Moves(); len(moves) > 0 {
		footnote = fmt.Sprintf("Last move: %s\n", moves[len(moves)-1])
	}
	return footnote, nil
}

func (a *app) plainWar(f *frame, s *table.State) (footnote string, err error) {
	view, err := games.WarOf(s)
	if err != nil {
		return "", err
	}
	f.begin(image.Pt(72, 2*fourstate.GridSide-1))
	bottom := max(view.Viewer(), 0)
	warboard.Fit(f.Bounds(), bottom).Draw(&f.Canvas, f.Theme, &warboard.Scene{View: view})
	return fmt.Sprintf("Seat %d is at the bottom. An arrowhead points away from a piece's owner.\n", bottom), nil
}
