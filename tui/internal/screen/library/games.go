package library

import (
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jadewar/internal/base/text"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// A game is a saved one, with all that the list and its filter need to know of it.
type game struct {
	backend.Saved
	view            view.Game
	label, standing string
	day             string
	kind            string   // its game, its shelf and any file name that is shown, folded
	names           []string // of its players, folded
	own             int      // the index of the viewer among them, or -1
}

func (s *Screen) newGame(saved backend.Saved) *game {
	g := &game{Saved: saved, view: s.Games.Of(saved.State.Setup.Game), day: saved.Date.Format(time.DateOnly)}
	g.own = s.ownPlace(saved.State.Players)
	nameless := !slices.ContainsFunc(saved.State.Players, func(p table.Player) bool { return p.Name != table.DefaultName(p.Seat) })
	g.State = new(*saved.State)
	ownSeat := view.Nobody
	if g.own >= 0 && g.Resume != nil {
		ownSeat = g.State.Players[g.own].Seat
	}
	g.State.Players = view.Named(s.Context.Context, g.State.Players, ownSeat)
	for _, p := range g.State.Players {
		g.names = append(g.names, text.Fold(p.Name))
	}
	short, sides := g.view.About().Short, view.Sides(g.State)
	g.kind = text.Fold(strings.Join([]string{short, s.Translate(short), g.Shelf, s.Translate(g.Shelf)}, " "))
	day := strings.TrimPrefix(g.day, s.Now().Format("2006-"))
	g.label = day + " " + canvas.Pad(s.Translate(short), 5) + s.T("%s v %s", sides[0], sides[1])
	if file := text.Clean(filepath.Base(g.Path), 200); g.Path != "" && nameless && g.Resume == nil {
		g.label, g.kind = day+" "+file, g.kind+" "+text.Fold(file)
	} else if g.Path != "" && !s.own {
		// In a folder that was copied or unpacked, the days are all one.
		g.label, g.kind = strings.TrimSuffix(file, filepath.Ext(file))+"  "+s.T("%s v %s", sides[0], sides[1]), g.kind+" "+text.Fold(file)
	}
	switch {
	case g.Shelf == "study", g.Shelf != "" && !g.State.Over():
		g.standing = s.Translate(g.Shelf)
	case g.State.View == nil:
		g.standing = s.T("deploying")
	case g.State.View.Draw == games.Abandoned:
		g.standing = s.T("abandoned")
	case g.State.Over() && g.own >= 0:
		g.standing = s.resultName(g.resultFor(g.own))
	case g.State.Over():
		g.standing = map[result]string{won: "1-0", lost: "0-1", drawn: s.resultName(drawn)}[g.resultFor(0)]
	default:
		g.standing = s.T("move %d", g.State.View.Moves)
	}
	return g
}

// ownPlace finds the viewer among some players: the only person, or the one with their name.
func (s *Screen) ownPlace(players []table.Player) int {
	isPerson := func(p table.Player) bool { return !p.Display.IsBot() }
	if first := slices.IndexFunc(players, isPerson); first >= 0 && !slices.ContainsFunc(players[first+1:], isPerson) {
		return first
	}
	return slices.IndexFunc(players, func(p table.Player) bool {
		return isPerson(p) && (p.Name == s.Settings().Name || p.Name == s.LoginName())
	})
}

func (g *game) resumable() bool { return g.Resume != nil && !g.State.Over() }

// ended reports whether the game is over, or a player fled from it.
func (g *game) ended() bool {
	return g.State.Over() || g.State.View != nil && g.State.View.Draw == games.Abandoned
}

// A result is how a game stands for one of its players, or a choice among those.
type result int

const (
	anyResult result = iota
	resumable
	finished
	won
	lost
	drawn
	results
)

func (s *Screen) resultName(r result) string {
	return [results]string{s.T("all|games"), s.T("to continue"), s.T("finished"), s.T("won"), s.T("lost"), s.T("drawn")}[r]
}

// resultFor returns how a finished game ended for the player at an index. With -1 it can tell only a draw.
func (g *game) resultFor(player int) result {
	switch winners := g.State.View.Winners; {
	case len(winners) == 0:
		return drawn
	case player < 0:
		return finished
	case slices.Contains(winners, g.State.Players[player].Seat):
		return won
	}
	return lost
}

// A filter picks games by some words and a result.
type filter struct {
	words  *ui.Input
	result result
}

func (f filter) test() func(*game) bool {
	words := strings.Fields(text.Fold(f.words.Value()))
	return func(g *game) bool {
		named := -1
		for _, word := range words {
			player := slices.IndexFunc(g.names, func(name string) bool { return strings.Contains(name, word) })
			if player < 0 && !g.isOn(word) && !strings.Contains(g.kind, word) {
				return false
			}
			if named < 0 {
				named = player
			}
		}
		switch f.result {
		case anyResult:
			return true
		case resumable:
			return g.resumable()
		case finished:
			return g.ended()
		}
		return g.State.Over() && f.result == g.resultFor(ui.Pick(named >= 0, named, g.own))
	}
}

// isOn reports whether the game's day starts with a word, or is after or before the one that follows > or <.
func (g *game) isOn(word string) bool {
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

// level returns that of the bots which were all the viewer's opponents, or "".
func (g *game) level() (level table.Display) {
	for i, p := range g.State.Players {
		switch {
		case g.own < 0 || i%2 == g.own%2:
		case !p.Display.IsBot() || level != "" && level != p.Display:
			return ""
		default:
			level = p.Display
		}
	}
	return level
}

// drawRecord draws the player's wins, draws and losses against each level at the bottom of r, and returns the rows that it took.
func (s *Screen) drawRecord(f *ui.Frame, r image.Rectangle) int {
	type match struct {
		game  string
		level table.Display
	}
	counts := map[match][results]int{}
	for _, g := range s.games {
		if g.Resume != nil && g.State.Over() {
			key := match{g.State.Setup.Game, g.level()}
			count := counts[key]
			count[g.resultFor(g.own)]++
			counts[key] = count
		}
	}
	levels := [...]table.Display{table.BotEasy, table.BotNormal, table.BotHard}
	r.Min.Y = r.Max.Y - len(levels) - 2
	inside := f.Card(r, s.T("Your record"), s.T("won-drawn-lost"))
	column := func(i int) image.Rectangle { return ui.Row(inside.Min.X, 0, (i+2)*inside.Dx()/(len(s.Games)+1)) }
	for i, game := range s.Games {
		f.Right(column(i), inside.Min.Y, s.Translate(game.About().Short), f.Faint)
		for row, level := range levels {
			y, count := inside.Min.Y+1+row, counts[match{game.About().Name, level}]
			f.Text(inside.Min.X, y, view.DisplayName(s.Language, level), f.Faint)
			f.Right(column(i), y, fmt.Sprintf("%d-%d-%d", count[won], count[drawn], count[lost]), ui.Pick(count == [results]int{}, f.Faint, f.Strong))
		}
	}
	return r.Dy()
}
