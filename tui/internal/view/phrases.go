package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/muesli/termenv"

	"jadewar/internal/base/i18n"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/ui"
)

// Names lists the players in some seats.
func Names(l i18n.Language, s *table.State, seats []int) string {
	names := make([]string, len(seats))
	for i, seat := range seats {
		names[i] = s.Player(seat).Name
	}
	if last := len(names) - 1; last > 0 {
		return l.T("%s and %s", strings.Join(names[:last], l.T(", ")), names[last])
	}
	return strings.Join(names, "")
}

// DisplayName says what kind of player a display is.
func DisplayName(l i18n.Language, d table.Display) string {
	return map[table.Display]string{
		table.Here: l.T("this keyboard"), table.LAN: l.T("network guest"),
		table.BotEasy: l.T("easy bot"), table.BotNormal: l.T("normal bot"), table.BotHard: l.T("hard bot"),
	}[d]
}

// Result says who won a game that is over.
func Result(l i18n.Language, game Game, s *table.State) string {
	if len(s.View.Winners) == 0 {
		return l.T("A draw")
	}
	return game.Winner(l, s)
}

// Ending is the whole sentence for a game that is over or was abandoned, and "" for any other.
func Ending(l i18n.Language, game Game, s *table.State) string {
	if s.View != nil && s.View.Draw == games.Abandoned {
		return l.T("The game was abandoned: a player fled, and it has no result.")
	}
	if !s.Over() {
		return ""
	}
	var defeats []string
	for _, d := range s.View.Defeats {
		if len(s.View.Winners) > 0 && !slices.Contains(s.View.Winners, d.Seat) {
			defeats = append(defeats, game.Defeat(l, s.Player(d.Seat).Name, d.Cause))
		}
	}
	return l.T("%s: %s.", Result(l, game, s), cmp.Or(strings.Join(defeats, l.T(", ")), game.Reason(l, s.View)))
}

// Print returns a game that has begun as English text. It is ASCII, but for the players' names.
func Print(game Game, s *table.State) (string, error) {
	var english i18n.Language
	f := &ui.Frame{Theme: theme.New(termenv.Ascii, true, false)}
	f.ASCII = true
	label, footnote, err := game.Print(f, s)
	if err != nil {
		return "", err
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s, %s, after %d %s\n", game.About().Title, game.Rules(english, s.Setup), s.View.Moves, ui.Pick(s.View.Moves == 1, "move", "moves"))
	for _, p := range s.Players {
		fmt.Fprintf(&b, "%s: %s\n", label(p.Seat), p.Name)
	}
	fmt.Fprintf(&b, "\n%s\n\n%s", f.Plain(), footnote)
	standing := Ending(english, game, s)
	if turn := s.View.Turn; turn != nil {
		for _, d := range s.View.Defeats {
			fmt.Fprintf(&b, "%s.\n", game.Defeat(english, s.Player(d.Seat).Name, d.Cause))
		}
		standing = cmp.Or(standing, fmt.Sprintf("%s (%s) to move.", s.Player(*turn).Name, label(*turn)))
	}
	return b.String() + standing + "\n", nil
}
