package net

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing/synctest"

	"jadewar/table"
	"jadewar/table/games"
)

func (s *sim) failf(format string, args ...any) {
	s.Helper()
	s.Fatalf("%s\nafter:\n%s", fmt.Sprintf(format, args...), strings.Join(s.diary[max(len(s.diary)-25, 0):], "\n"))
}

// simReferee plays the game that is on the disk, apart from the host.
type simReferee struct {
	moment table.Moment
	match  table.Match
	moves  map[string]int // on the disk, by the player's name
}

func (s *sim) followDisk() {
	r := &s.referee
	if r.moves == nil {
		r.moment.Number, r.moves = 1, map[string]int{}
	}
	for {
		kept := s.disk.games[r.moment.Number]
		if r.match == nil && kept.sitting.Begun {
			game, err := games.Open(kept.sitting.Setup)
			check(s, err)
			r.match, err = game.Begin(kept.sitting.Layouts())
			check(s, err)
		}
		for ; r.moment.Steps < len(kept.steps); r.moment.Steps++ {
			step := kept.steps[r.moment.Steps]
			if _, err := r.match.Apply(step); err != nil {
				s.failf("the disk holds the illegal step %+v: %v", step, err)
			}
			if step.Verb == table.Move {
				r.moves[kept.movers[r.moment.Steps]]++
			}
		}
		if r.moment.Number == s.disk.sitting.Number {
			return
		}
		r.moment, r.match = table.Moment{Number: r.moment.Number + 1}, nil
	}
}

// check lets everything that can happen happen, and then holds the world to its promises.
func (s *sim) check() {
	synctest.Wait()
	s.disk.mu.Lock()
	defer s.disk.mu.Unlock()
	s.followDisk()
	s.hear(s.eye)
	for _, g := range s.guests {
		s.hear(g)
		if made := s.referee.moves[g.name]; made < g.counted || made > g.counted+g.doubtful {
			s.failf("%s has %d moves on the disk, but %d accepted and %d in doubt", g.name, made, g.counted, g.doubtful)
		}
		if s.table != nil && g.seat != nil && g.End == nil && !g.Lost && g.cable.flows() {
			s.checkAgrees(g)
		}
	}
	if e := s.eye; s.table != nil && e.End == nil {
		if e.Question != nil && len(e.Question.Waiting) == 0 || e.Playing() && s.referee.match.Stuck() {
			s.failf("the table waits for nobody: %+v", e.State)
		}
	}
}

func (s *sim) hear(g *simGuest) {
	if g.seat == nil {
		return
	}
	for _, u := range g.seat.Take() {
		if g.Apply(u); u.State != nil {
			s.checkKept(g)
			s.checkFog(g)
		}
		if a := u.Answer; a != nil && g.move != 0 && a.ID >= g.move {
			if a.ID == g.move && a.Refusal == nil {
				g.counted++
			}
			// A move for a game that has since ended is refused as stale, whether or not it had counted.
			if a.ID == g.move && (a.Refusal == nil || !errors.Is(a.Refusal, table.ErrStale) || g.Moment.Number == g.moveIn) {
				g.doubtful--
			}
			g.move = 0
		}
	}
	heard := map[string]bool{}
	for _, line := range g.Talk.Lines {
		if heard[line.Text] {
			s.failf("%s heard %q twice", g.name, line.Text)
		}
		heard[line.Text] = true
	}
}

// checkKept fails unless all that g has seen is on the disk, once and in order.
func (s *sim) checkKept(g *simGuest) {
	kept := s.disk.games[g.Moment.Number]
	same := func(e table.Event, step table.Step) bool { return e.Step == step }
	if kept == nil || len(g.Events) != g.Moment.Steps || len(g.Events) > len(kept.steps) || !slices.EqualFunc(g.Events, kept.steps[:len(g.Events)], same) {
		s.failf("%s saw %v, which is not what the disk holds: %+v", g.name, g.Events, kept)
	}
}

// checkFog says afresh, from the rules as they are written for players, which ranks g may know.
func (s *sim) checkFog(g *simGuest) {
	if g.Setup.Game != games.WarName || g.Over() {
		return
	}
	if g.View == nil {
		if !g.layouts[g.Layout] {
			s.failf("%s was given a layout that is not theirs", g.name)
		}
		return
	}
	sees := func(owner int) bool {
		allied := g.Seat >= 0 && !s.rules.Two && owner == g.Seat^2
		return owner == g.Seat || allied && s.rules.House.AlliesSee || g.View.Defeated(g.Seat) && !s.rules.Modern
	}
	for _, piece := range g.View.Pieces {
		shown := slices.ContainsFunc(g.Events, func(e table.Event) bool { return slices.Contains(e.Shown, piece.At) })
		if piece.Kind != "?" && !sees(*piece.Seat) && (piece.Kind != "F" || !shown) {
			s.failf("%s in seat %d sees the rank at %s", g.name, g.Seat, piece.At)
		}
	}
	for owner := range g.View.Layouts {
		if !sees(owner) {
			s.failf("%s in seat %d holds the layout of seat %d", g.name, g.Seat, owner)
		}
	}
	if len(g.View.Legal) > 0 && !g.View.OnTurn(g.Seat) || g.Layout != g.View.Layouts[g.Seat] {
		s.failf("%s in seat %d holds another seat's moves or layout", g.name, g.Seat)
	}
	// Whoever takes over an army in the field is offered its layout again.
	g.layouts[g.Layout] = true
}

func (s *sim) checkAgrees(g *simGuest) {
	host := &s.eye.Mirror
	if g.Moment != s.referee.moment || !slices.Equal(g.Players, host.Players) || !reflect.DeepEqual(g.Question, host.Question) ||
		!slices.Equal(g.Talk.Lines, host.Talk.Lines) || (g.View == nil) != (s.referee.match == nil) {
		s.failf("%s has\n%+v\nand the host\n%+v", g.name, g.Mirror, *host)
	}
	if !g.watch && g.Player(g.Seat).Name != g.name {
		s.failf("%s is in the seat of %s", g.name, g.Player(g.Seat).Name)
	}
	if g.View == nil || g.View == g.agreed {
		return
	}
	got, _ := json.Marshal(g.View)
	if want, _ := json.Marshal(s.referee.match.View(g.Seat)); string(got) != string(want) {
		s.failf("%s sees\n%s\nand should see\n%s", g.name, got, want)
	}
	g.agreed = g.View
}
