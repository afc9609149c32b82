package library

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/view"
)

// nobody stands for the index of a player who is not in a game.
const nobody = -1

// A game is a saved game, with all that the table and the filter need to know about it.
type game struct {
	backend.Saved
	view view.Game
	// own is the index of the viewer among the players, or nobody.
	own int
	// These are the texts of its cells.
	day, kind, file, players, standing string
	// isNameless says that no player has a name, so that only the file's name tells the game from others.
	isNameless bool
	// A search looks in these folded texts. The keywords are the kind of game, its shelf and its file's name.
	names    []string
	keywords string
}

// A describer makes games from saved files. It has its own copy of the environment, so it can work in the background.
type describer struct {
	*boardui.Context
	games    view.List
	inFolder bool
}

func (d describer) describe(saved backend.Saved) *game {
	g := &game{Saved: saved, view: d.games.Of(saved.State.Setup.Game), own: d.findViewer(saved.State.Players)}
	hasName := func(p table.Player) bool { return p.Name != table.DefaultName(p.Seat) }
	g.isNameless = g.Path != "" && g.Resume == nil && !slices.ContainsFunc(saved.State.Players, hasName)
	g.State = new(*saved.State)
	ownSeat := view.Nobody
	if g.own != nobody && g.Resume != nil {
		ownSeat = g.State.Players[g.own].Seat
	}
	g.State.Players = view.Named(d.Context, g.State.Players, ownSeat)
	for _, p := range g.State.Players {
		g.names = append(g.names, text.Fold(p.Name))
	}

	sides := view.Sides(g.State)
	g.day = saved.Date.Format(time.DateOnly)
	g.kind = d.Translate(g.view.About().Short)
	g.players = d.T("%s v %s", sides[0], sides[1])
	g.standing = d.standingOf(g)
	keywords := []string{g.view.About().Short, g.kind, g.Shelf, d.Translate(g.Shelf)}
	if g.Path != "" {
		g.file = component.SafeName(filepath.Base(g.Path))
	}
	if g.isNameless || d.inFolder {
		keywords = append(keywords, g.file)
	}
	g.keywords = text.Fold(strings.Join(keywords, " "))
	return g
}

// findViewer returns the index of the viewer among some players: the only person, or the one with the viewer's name.
func (d describer) findViewer(players []table.Player) int {
	isPerson := func(p table.Player) bool { return !p.Display.IsBot() }
	if first := slices.IndexFunc(players, isPerson); first >= 0 && !slices.ContainsFunc(players[first+1:], isPerson) {
		return first
	}
	return slices.IndexFunc(players, func(p table.Player) bool {
		return isPerson(p) && (p.Name == d.Chosen.Name || p.Name == d.Login)
	})
}

// standingOf returns a game's result, or how far it has got.
func (d describer) standingOf(g *game) string {
	switch {
	case g.Shelf == "study", g.Shelf != "" && !g.State.Over():
		return d.Translate(g.Shelf)
	case g.State.View == nil:
		return d.T("deploying")
	case g.State.View.Draw == games.Abandoned:
		return d.T("abandoned")
	case !g.State.Over():
		return d.T("move %d", g.State.View.Moves)
	case g.own != nobody, g.resultFor(0) == drawn:
		return d.Translate(resultNames[g.resultFor(g.own)])
	case g.resultFor(0) == won:
		return "1-0"
	}
	return "0-1"
}

func (g *game) isResumable() bool { return g.Resume != nil && !g.State.Over() }

// hasEnded reports whether the game is over, or a player has abandoned it.
func (g *game) hasEnded() bool {
	return g.State.Over() || g.State.View != nil && g.State.View.Draw == games.Abandoned
}

// A result is how a game stands for one of its players. The filter chooses games by it.
type result int

const (
	anyResult result = iota
	resumable
	finished
	won
	lost
	drawn
	resultCount
)

var resultNames = [resultCount]string{
	i18n.N("all|games"), i18n.N("to continue"), i18n.N("finished"), i18n.N("won"), i18n.N("lost"), i18n.N("drawn"),
}

// resultFor returns how a finished game ended for the player at an index. For nobody, it is drawn or finished.
func (g *game) resultFor(player int) result {
	switch winners := g.State.View.Winners; {
	case len(winners) == 0:
		return drawn
	case player == nobody:
		return finished
	case slices.Contains(winners, g.State.Players[player].Seat):
		return won
	}
	return lost
}

// matches reports whether a game fits all of some folded words, and has a result.
// The result is that of the first player whom the words name, or else the viewer's.
func (g *game) matches(words []string, wanted result) bool {
	named := nobody
	for _, word := range words {
		player := slices.IndexFunc(g.names, func(name string) bool { return strings.Contains(name, word) })
		if player == nobody && !g.matchesDate(word) && !strings.Contains(g.keywords, word) {
			return false
		}
		if named == nobody {
			named = player
		}
	}
	if named == nobody {
		named = g.own
	}
	switch wanted {
	case anyResult:
		return true
	case resumable:
		return g.isResumable()
	case finished:
		return g.hasEnded()
	}
	return g.State.Over() && wanted == g.resultFor(named)
}

// matchesDate reports whether the game's day starts with a word, or is after or before the date that follows > or <.
func (g *game) matchesDate(word string) bool {
	date := strings.TrimLeft(word, "<>")
	start := g.day[:min(len(date), len(g.day))]
	switch word[0] {
	case '>':
		return start > date || date == ""
	case '<':
		return start < date || date == ""
	}
	return start == date
}
