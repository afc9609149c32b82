package net_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing/synctest"
	"time"

	"jadewar/internal/engine/orders"
	"jadewar/internal/game/record"
	"jadewar/table"
	"jadewar/table/games"
)

func (s *sim) failf(format string, args ...any) {
	s.Helper()
	s.Fatalf("%s\nafter:\n%s", fmt.Sprintf(format, args...), strings.Join(s.diary[max(len(s.diary)-40, 0):], "\n"))
}

// simOracle works out the expected state, from the files and from an onlooker's updates.
type simOracle struct {
	number int                    // of the latest game
	path   string                 // its file
	games  map[int]*record.Record // as they are on the disk
	moves  map[string]int         // by the mover's name

	awaySince [table.MaxSeats]time.Time // zero while the seat's person is there
	released  [table.MaxSeats]bool
	guarded   map[string]bool // the layouts of guests whose tokens the table has
	stoodIn   map[string]bool // the names of those for whom a bot has played during a deployment
	timedOut  []string        // the names of those who have lately run out of time
	// onlyCommand is set while the host has been given no other flags than its first.
	onlyCommand bool
}

func (j *simOracle) restart(anew, newTable bool) {
	if j.moves == nil {
		j.moves, j.stoodIn, j.onlyCommand = map[string]int{}, map[string]bool{}, true
	}
	if anew {
		j.number, j.games = 0, map[int]*record.Record{}
	}
	if newTable {
		j.guarded, j.released = map[string]bool{}, [table.MaxSeats]bool{}
	}
	j.awaySince = [table.MaxSeats]time.Time{}
}

// check waits until every goroutine is blocked, and then checks the invariants.
func (s *sim) check() {
	synctest.Wait()
	if s.table != nil {
		s.followHost()
		s.readDisk()
	}
	for _, p := range s.people() {
		s.receive(p)
	}
	for _, g := range s.guests {
		if made := s.oracle.moves[g.name]; made < g.counted || made > g.counted+g.doubtful {
			s.failf("%s has %d moves on the disk, but %d accepted and %d in doubt", g.name, made, g.counted, g.doubtful)
		}
		if s.table != nil && g.seat != nil && g.End == nil && !g.Lost && g.cable.flows() {
			s.checkAgrees(g)
		}
	}
	if e := s.eye; s.table != nil && e.End == nil {
		s.checkSaved("the host", &e.Mirror)
		if e.Question != nil && len(e.Question.Waiting) == 0 ||
			e.Playing() && s.oracle.games[e.Moment.Number].Match.Stuck() {
			s.failf("the table waits for nobody: %+v", e.State)
		}
	} else if s.table != nil && !errors.Is(e.End, table.ErrQuit) {
		s.failf("the table ended: %v", e.End)
	}
}

func (s *sim) readDisk() {
	j := &s.oracle
	read := func() {
		r, err := record.Read(s.disk.locate(j.path))
		if err != nil {
			s.failf("the disk holds no game: %v", err)
		}
		j.games[j.number] = r
	}
	if j.number != 0 {
		read()
	}
	if j.number != s.eye.Moment.Number {
		j.number, j.path = s.eye.Moment.Number, s.table.Path()
		read()
	}
}

// followHost follows the table step by step, and checks each hand-over of a seat.
func (s *sim) followHost() {
	eye, j := s.eye, &s.oracle
	eye.mu.Lock()
	defer eye.mu.Unlock()
	for _, u := range eye.unread {
		before := eye.State
		eye.Apply(u.Update)
		for i, e := range u.Events {
			mover := before.Player(e.Seat)
			name := strings.TrimLeft(mover.Name, "0123 ") // a name that is taken gets the seat's number
			switch {
			case u.Reset || mover.Display != table.LAN:
			case e.Verb == table.Move:
				j.moves[name]++
			case e.Verb == table.Skip && i == 0:
				j.timedOut = append(j.timedOut, name)
			}
		}
		if n := u.Notice; n != nil && eye.Setup.Game == games.WarName && (before.Playing() || n.Verb == table.Forfeit) {
			s.checkHandOver(*n, &before, u.at)
		}
		if before.Moment.Number != 0 && before.Moment.Number != eye.Moment.Number {
			j.released = [table.MaxSeats]bool{}
		}
		for _, p := range eye.Players {
			if p.StandIn && eye.View == nil {
				j.stoodIn[strings.TrimLeft(p.Name, "0123 ")] = true
			}
			if absent := p.Away || p.Open || p.StandIn; !absent {
				j.awaySince[p.Seat] = time.Time{}
			} else if j.awaySince[p.Seat].IsZero() {
				j.awaySince[p.Seat] = u.at
			}
		}
	}
	eye.unread = nil
}

func (s *sim) checkHandOver(n table.Notice, before *table.State, at time.Time) {
	if !slices.Contains([]table.Verb{table.Release, table.SeatBot, table.Forfeit}, n.Verb) {
		return
	}
	if since := s.oracle.awaySince[n.Seat]; since.IsZero() || at.Sub(since) < grace {
		s.failf("%s %d was carried out before its owner had been away for %v", n.Verb, n.Seat, grace)
	}
	if n.Verb == table.SeatBot && s.eye.Player(n.Seat).Display != table.BotHard {
		s.failf("seat %d went to a weak bot", n.Seat)
	}
	if n.Verb != table.Release {
		return
	}
	agreed := func(p *simPerson) bool { return p.Seat == n.Seat^2 && p.approved[n.Seat] }
	if s.rules.Two || before.Player(n.Seat^2).Display.IsBot() || !slices.ContainsFunc(s.people(), agreed) {
		s.failf("seat %d was opened without its ally's yes", n.Seat)
	}
	s.oracle.released[n.Seat] = true
}

// checkTimeOuts comes after a wait, during which no cable was touched.
func (s *sim) checkTimeOuts() {
	s.oracle.timedOut = nil
	s.check()
	for _, g := range s.guests {
		if slices.Contains(s.oracle.timedOut, g.name) && g.cable.isStalled(toHost) {
			s.failf("%s ran out of time over a dead link", g.name)
		}
	}
}

func (s *sim) receive(p *simPerson) {
	if p.seat == nil {
		return
	}
	for _, u := range p.seat.Take() {
		p.Apply(u)
		if u.State != nil {
			s.checkSaved(p.name, &p.Mirror)
			s.checkOwner(p)
			s.checkFog(p)
		}
		if a := u.Answer; a != nil && p.move != 0 && a.ID >= p.move {
			if a.ID == p.move && a.Refusal == nil {
				p.counted++
			}
			// A move for a game that has since ended is refused as stale, whether or not it had counted.
			if a.ID == p.move &&
				(a.Refusal == nil || !errors.Is(a.Refusal, table.ErrStale) || p.Moment.Number == p.moveIn) {
				p.doubtful--
			}
			p.move = 0
		}
	}
	heard := map[string]bool{}
	for _, line := range p.Talk.Lines {
		if heard[line.Text] && !orders.IsReport(line.Text) {
			s.failf("%s heard %q twice", p.name, line.Text)
		}
		heard[line.Text] = true
	}
}

// checkSaved fails unless all that someone has seen is on the disk, once and in order.
func (s *sim) checkSaved(name string, m *table.Mirror) {
	kept := s.oracle.games[m.Moment.Number]
	same := func(e table.Event, step table.Step) bool { return e.Step == step }
	if kept == nil || len(m.Events) != m.Moment.Steps || len(m.Events) > len(kept.Steps) ||
		!slices.EqualFunc(m.Events, kept.Steps[:len(m.Events)], same) {
		s.failf("%s saw %v, which is not what the disk holds: %+v", name, m.Events, kept)
	}
}

// checkOwner fails if p has been given an army that they have no right to.
func (s *sim) checkOwner(p *simPerson) {
	j := &s.oracle
	for _, r := range j.games {
		if r.Match != nil && r.State(table.Onlooker).Over() {
			for _, layout := range r.Sitting.Layouts() {
				p.layouts[layout] = true
			}
		}
	}
	if !p.layouts[p.Layout] && !s.mayTake(p) {
		s.failf("%s, in seat %d, was given a layout that is not theirs", p.name, p.Seat)
	}
	p.layouts[p.Layout] = true
	if p.cable != nil {
		j.guarded[p.Layout] = true
	}
}

func (s *sim) mayTake(p *simPerson) bool {
	j := &s.oracle
	recorded := j.games[p.Moment.Number].Sitting.Place(p.Seat).Name
	switch {
	case j.stoodIn[p.name] && !j.guarded[p.Layout] && p.Moment.Number > 1:
		// A bot deployed it for them.
		return true
	case !p.Playing():
		return false
	case p.cable != nil:
		return j.released[p.Seat] || !j.guarded[p.Layout] && (p.asked == p.Seat || recorded == p.name)
	}
	named := slices.Contains(s.running.Players, table.Player{Seat: p.Seat, Display: table.Here})
	return !j.guarded[p.Layout] && (named || s.table.OwnerUnverified || recorded == hostName)
}

// checkFog checks which ranks p knows, against a separate implementation of the published rules.
func (s *sim) checkFog(p *simPerson) {
	if p.Setup.Game != games.WarName || !p.Playing() {
		return
	}
	if !p.View.Defeated(p.Seat) {
		p.fought = p.Layout
	}
	// A seat that was taken after its defeat gives its newcomer no right to the others' armies.
	earned := p.cable == nil || p.fought == p.Layout || !p.Player(p.Seat).Claimed
	sees := func(owner int) bool {
		allied := p.Seat >= 0 && !s.rules.Two && owner == p.Seat^2
		return owner == p.Seat ||
			earned && (allied && s.rules.House.AlliesSee || p.View.Defeated(p.Seat) && !s.rules.Modern)
	}
	for _, piece := range p.View.Pieces {
		shown := slices.ContainsFunc(p.Events, func(e table.Event) bool { return slices.Contains(e.Shown, piece.At) })
		if piece.Kind != "?" && !sees(*piece.Seat) && (piece.Kind != "F" || !shown) {
			s.failf("%s in seat %d sees the rank at %s", p.name, p.Seat, piece.At)
		}
	}
	for owner := range p.View.Layouts {
		if !sees(owner) {
			s.failf("%s in seat %d holds the layout of seat %d", p.name, p.Seat, owner)
		}
	}
	if len(p.View.Legal) > 0 && !p.View.OnTurn(p.Seat) || p.Layout != p.View.Layouts[p.Seat] {
		s.failf("%s in seat %d holds another seat's moves or layout", p.name, p.Seat)
	}
}

func (s *sim) checkAgrees(g *simPerson) {
	host, kept := &s.eye.Mirror, s.oracle.games[s.oracle.number]
	if host.End != nil {
		return
	}
	if g.Moment != (table.Moment{Number: s.oracle.number, Steps: len(kept.Steps)}) ||
		!slices.Equal(g.Players, host.Players) ||
		!reflect.DeepEqual(g.Question, host.Question) || !slices.Equal(g.Talk.Lines, host.Talk.Lines) ||
		(g.View == nil) != (host.View == nil) {
		s.failf("%s has\n%+v\nand the host\n%+v", g.name, g.Mirror, *host)
	}
	if !g.watch && !strings.HasSuffix(g.Player(g.Seat).Name, g.name) {
		s.failf("%s is in the seat of %s", g.name, g.Player(g.Seat).Name)
	}
	if cameLate := g.Playing() && g.Player(g.Seat).Claimed &&
		g.View.Defeated(g.Seat); g.View == nil || g.View == g.agreed ||
		cameLate {
		return
	}
	got, _ := json.Marshal(g.View)
	if want, _ := json.Marshal(kept.Match.View(g.Seat)); string(got) != string(want) {
		s.failf("%s sees\n%s\nand should see\n%s", g.name, got, want)
	}
	g.agreed = g.View
}
