package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/muesli/termenv"

	"jadewar/internal/base/i18n"
	"jadewar/internal/learning/explain"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/theme"
)

// Names lists the players in some seats.
func Names(l i18n.Language, s *table.State, seats []int) string {
	names := make([]string, len(seats))
	for i, seat := range seats {
		names[i] = s.Player(seat).Name
	}
	return l.JoinWords(names)
}

// Written returns a move as the screens show it.
func Written(move string) string { return strings.Replace(move, " ", "→", 1) }

// Reason says what a move of a mirror's seat does, or returns "". The outlook is the engine's phrase for it, or "".
func Reason(l i18n.Language, m *table.Mirror, you int, move, outlook string) string {
	position, err := explain.NewPosition(m)
	if err != nil {
		return l.Translate(outlook)
	}
	return explain.Reason(explain.NewVoice(l, m.Players, you), position, move, outlook)
}

// Hint describes a move that is suggested to a mirror's seat.
func Hint(l i18n.Language, game Game, m *table.Mirror, move, outlook string) string {
	advice := strings.TrimSpace(game.MoveName(l, &m.State, move) + " " + Reason(l, m, m.Seat, move, outlook))
	return l.T("Hint: %s. Press enter to play it.", advice)
}

// Nobody stands for the terminal's own seat when it has no seat, or more than one.
const Nobody = -1

// DefaultNumber returns the seat that a name is the default of, if it is one. Its player may have changed seats since.
func DefaultNumber(name string) (seat int, isDefault bool) {
	for seat := range table.MaxSeats {
		if name == table.DefaultName(seat) || name == table.BotName(seat) {
			return seat, true
		}
	}
	return 0, false
}

// Named returns the players as they are called on this screen. One who has given no name is called
// by the name of this terminal's user if they are in its own seat, by their level if they are a bot,
// and otherwise by their seat. At a table with guests the user's name is not put in, because the other
// screens could not show it.
func Named(c *boardui.Context, players []table.Player, own int) []table.Player {
	named := slices.Clone(players)
	hasGuests := slices.ContainsFunc(players, func(p table.Player) bool { return p.Display == table.LAN })
	for i, p := range players {
		number, hasDefaultName := DefaultNumber(p.Name)
		switch {
		case !hasDefaultName:
		case p.Seat == own && !hasGuests:
			named[i].Name = cmp.Or(c.Settings().Name, c.Login, c.T("Player %d", number))
		default:
			named[i].Name = genericName(c.Language, p, number, players)
		}
	}
	return named
}

// genericName names a player who has only the default name with a number. Bots of the same level keep their numbers.
func genericName(l i18n.Language, p table.Player, number int, players []table.Player) string {
	level := levelName(l, p.Display)
	hasSameLevel := func(other table.Player) bool { return other.Seat != p.Seat && other.Display == p.Display }
	isBot := p.Display.Level() > 0 && !p.StandIn
	sharesLevel := slices.ContainsFunc(players, hasSameLevel)
	switch {
	case isBot && level == "" && sharesLevel:
		return l.T("Bot %d (L%d)", number, p.Display.Level())
	case isBot && level == "":
		return l.T("Level %d bot", p.Display.Level())
	case isBot && sharesLevel:
		return l.T("%s %d|a bot by its level", level, number)
	case isBot:
		return l.T("%s bot", level)
	case p.Name == table.BotName(number):
		return l.T("Bot %d", number)
	}
	return l.T("Player %d", number)
}

// levelName returns the name of a bot's level. It returns "" for a level that has only a number, and for a person.
func levelName(l i18n.Language, d table.Display) string {
	switch d {
	case table.BotEasy:
		return l.T("Easy")
	case table.BotNormal:
		return l.T("Normal")
	case table.BotHard:
		return l.T("Hard")
	}
	return ""
}

// DisplayName says what kind of player a display is. It returns "" for an unknown one.
func DisplayName(l i18n.Language, d table.Display) string {
	switch d {
	case table.Here:
		return l.T("this keyboard")
	case table.LAN:
		return l.T("network guest")
	case table.BotEasy:
		return l.T("easy bot")
	case table.BotNormal:
		return l.T("normal bot")
	case table.BotHard:
		return l.T("hard bot")
	}
	if d.Level() > 0 {
		return l.T("level %d bot", d.Level())
	}
	return ""
}

// Result says who won a game that is over.
func Result(l i18n.Language, game Game, s *table.State) string {
	if len(s.View.Winners) == 0 {
		return l.T("A draw")
	}
	return game.Winner(l, s)
}

// Why says why a game is over.
func Why(l i18n.Language, game Game, s *table.State) string {
	var defeats []string
	for _, d := range s.View.Defeats {
		if len(s.View.Winners) > 0 && !slices.Contains(s.View.Winners, d.Seat) {
			defeats = append(defeats, game.Defeat(l, s.Player(d.Seat).Name, d.Cause))
		}
	}
	return cmp.Or(strings.Join(defeats, l.T(", ")), game.Reason(l, s))
}

// Ending is the whole sentence for a game that is over or was abandoned, and "" for any other.
func Ending(l i18n.Language, game Game, s *table.State) string {
	switch {
	case s.View != nil && s.View.Draw == games.Abandoned:
		return l.T("The game was abandoned: a player fled, and it has no result.")
	case s.Over():
		return l.T("%s: %s.", Result(l, game, s), Why(l, game, s))
	}
	return ""
}

// Print returns a game that has begun as English text. It is ASCII, but for the players' names.
func Print(game Game, s *table.State) (string, error) {
	var english i18n.Language
	f := &boardui.Frame{Theme: theme.New(theme.Choice{Profile: termenv.Ascii})}
	f.ASCII = true
	out, err := game.Print(f, s)
	if err != nil {
		return "", err
	}
	var b strings.Builder
	title := strings.TrimSuffix(game.About().Title+", "+game.Rules(english, s.Setup), ", ")
	unit := "moves"
	if s.View.Moves == 1 {
		unit = "move"
	}
	fmt.Fprintf(&b, "%s, after %d %s\n", title, s.View.Moves, unit)
	for _, p := range s.Players {
		fmt.Fprintf(&b, "%s: %s\n", out.Seat(p.Seat), p.Name)
	}
	fmt.Fprintf(&b, "\n%s\n\n%s", f.Plain(), out.Footnote)
	standing := Ending(english, game, s)
	if out.Reason != "" {
		standing = Result(english, game, s) + ": " + out.Reason + "."
	}
	if turn := s.View.Turn; turn != nil {
		for _, d := range s.View.Defeats {
			fmt.Fprintf(&b, "%s.\n", game.Defeat(english, s.Player(d.Seat).Name, d.Cause))
		}
		standing = cmp.Or(standing, fmt.Sprintf("%s (%s) to move.", s.Player(*turn).Name, out.Seat(*turn)))
	}
	return b.String() + standing + "\n", nil
}

// Side names the players, or the role, of the side that a seat is on.
func Side(l i18n.Language, game Game, s *table.State, seat int) string {
	if role := game.Role(l, s, seat); role != "" && len(s.Players) == 2 {
		return role
	}
	own := slices.IndexFunc(s.Players, func(p table.Player) bool { return p.Seat == seat })
	return Sides(s)[max(own, 0)%2]
}

// Sides lists the players of each side.
func Sides(s *table.State) (sides [2]string) {
	for i, p := range s.Players {
		if i >= len(sides) {
			sides[i%2] += "+"
		}
		sides[i%2] += p.Name
	}
	return sides
}

// OwnAccount returns the name under which things are kept for the user of this terminal, away from any table.
func OwnAccount(c *boardui.Context) string { return cmp.Or(c.Settings().Name, table.DefaultName(0)) }
