package net

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"jadewar/fourstate"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
)

var seeds = flag.Int("seeds", 200, "how many sittings TestSimulation runs; a tenth of that with -short")

// TestSimulation runs a real host and real clients over a network and a disk
// that fail, on a fake clock. synctest fails a seed that leaves a goroutine behind.
func TestSimulation(t *testing.T) {
	count := *seeds
	if testing.Short() {
		count /= 10
	}
	for seed := range uint64(count) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			synctest.Test(t, func(t *testing.T) {
				s := newSim(t, seed)
				defer s.close()
				for range 120 {
					s.step()
					s.check()
				}
				s.goOn()
			})
		})
	}
}

type sim struct {
	*testing.T
	rng     *rand.Rand
	rules   fourstate.Rules
	disk    *simDisk
	port    atomic.Pointer[simListener]
	table   *table.Table // nil while the host is down
	host    *Host
	eye     *simGuest // an onlooker inside the host, whom no fault touches
	guests  []*simGuest
	said    int
	referee simReferee
	diary   []string
}

// A simGuest is a person, whose program may be started many times.
type simGuest struct {
	table.Mirror
	name, token string
	watch       bool
	cable       *simCable
	seat        table.Seat // nil while the program is not running
	sent        uint64
	layouts     map[string]bool // all that they have sent
	move        uint64          // the ID of the move that awaits its answer
	moveIn      int             // the number of its game
	agreed      *table.View     // the last that was checked
	// counted is how many of their moves were accepted, and doubtful how many they never learned the fate of.
	counted, doubtful int
}

func newSim(t *testing.T, seed uint64) *sim {
	s := &sim{T: t, rng: rand.New(rand.NewPCG(seed, 0)), disk: &simDisk{games: map[int]*simGame{}}}
	s.rules = fourstate.Rules{Two: s.chance(2), Modern: s.chance(2), House: fourstate.House{AlliesSee: s.chance(4)}}
	game := games.War(s.rules)
	if seed%3 == 0 {
		game = games.Jade(jade.Rules{Size: jade.Size{Rows: 3, Cols: 5}})
	}
	s.disk.sitting = forGuests(game).Sitting
	s.disk.sitting.Setup, s.disk.sitting.Clock = game.Setup(), time.Duration(s.rng.IntN(2))*5*time.Second
	s.startHost()
	for i := range len(game.Traits().Seats) + 1 {
		g := &simGuest{name: fmt.Sprint("guest ", i), token: NewToken(), watch: i == 0, cable: &simCable{port: &s.port}, layouts: map[string]bool{"": true}}
		s.guests = append(s.guests, g)
		s.startGuest(g)
	}
	return s
}

func (s *sim) chance(oneIn int) bool { return s.rng.IntN(oneIn) == 0 }

func (s *sim) note(format string, args ...any) {
	s.diary = append(s.diary, fmt.Sprintf(format, args...))
}

func (s *sim) startHost() {
	game, err := games.Open(s.disk.sitting.Setup)
	check(s, err)
	config := table.Config{Game: game, Sitting: s.disk.sitting, Keeper: s.disk}
	if kept := s.disk.games[config.Sitting.Number]; kept != nil {
		config.Steps = kept.steps
	}
	if s.table, err = table.Open(config); errors.Is(err, table.ErrNotSaved) {
		return
	}
	check(s, err)
	s.port.Store(&simListener{conns: make(chan net.Conn), closed: make(chan struct{})})
	s.host, err = Serve(s.port.Load(), s.table, secret)
	check(s, err)
	s.eye = &simGuest{name: "the host", seat: s.table.Watch(), layouts: map[string]bool{"": true}}
}

// killHost stops the host with no word to anyone.
func (s *sim) killHost() {
	if s.table == nil {
		return
	}
	_ = s.port.Load().Close()
	for _, g := range s.guests {
		g.cable.cut()
	}
	s.table.Close()
	s.host.Close()
	s.table = nil
}

func (s *sim) startGuest(g *simGuest) {
	s.stopGuest(g)
	g.Mirror, g.sent = table.Mirror{}, 0
	g.seat, _ = Dial(s.Context(), Guest{
		Code: secret.Code, Name: g.name, Seat: table.AnySeat, Watch: g.watch,
		Token: func(string) (string, error) { return g.token, nil }, Connect: g.cable.connect,
	})
}

func (s *sim) stopGuest(g *simGuest) {
	if g.seat != nil {
		g.seat.Close()
	}
	g.seat, g.move = nil, 0
}

func (s *sim) close() {
	for _, g := range s.guests {
		g.cable.mend()
		s.stopGuest(g)
	}
	s.killHost()
}

func (s *sim) step() {
	g := s.guests[s.rng.IntN(len(s.guests))]
	switch roll := s.rng.IntN(100); {
	case roll < 50:
		for _, g := range s.guests {
			s.send(g, s.sensible(g))
		}
	case roll < 64:
		s.send(g, s.anything(g))
	case roll < 74:
		s.breakCable(g)
	case roll < 83:
		s.note("all is mended")
		s.mend()
	case roll < 86:
		s.note("%s restarts", g.name)
		s.startGuest(g)
	case roll < 89:
		s.note("the host restarts")
		s.killHost()
		s.startHost()
	case roll < 91:
		s.note("the disk fails")
		s.disk.fail(true)
	default:
		wait := time.Duration(s.rng.IntN(9000)) * time.Millisecond
		s.note("%v pass", wait)
		time.Sleep(wait)
	}
}

func (s *sim) breakCable(g *simGuest) {
	way, bytes := s.rng.IntN(2), 1+s.rng.IntN(300)
	fault := s.rng.IntN(4)
	s.note("%s's cable is %s (way %d)", g.name, []string{"cut", "stalled", "fused", "splitting"}[fault], way)
	switch fault {
	case 0:
		g.cable.cut()
	case 1:
		g.cable.stall(way)
	case 2:
		g.cable.change(func() { g.cable.fuse[way] = bytes })
	default:
		g.cable.change(func() { g.cable.piece = 50 + bytes })
	}
}

// mend ends every fault, and starts whatever is not running.
func (s *sim) mend() {
	s.disk.fail(false)
	for _, g := range s.guests {
		g.cable.mend()
	}
	if s.check(); s.table == nil || s.eye.End != nil {
		s.killHost()
		s.startHost()
	}
	time.Sleep(slowestRetry)
	s.check()
	for _, g := range s.guests {
		if g.seat == nil || g.End != nil {
			s.startGuest(g)
		}
	}
}

// sensible returns what the table is waiting for from g, or "".
func (s *sim) sensible(g *simGuest) string {
	switch q := g.Question; {
	case g.watch || g.Players == nil:
		return ""
	case q != nil && q.By != g.Seat:
		return []string{"yes", "yes", "no"}[s.rng.IntN(3)]
	case g.Over():
		return "new"
	case g.View != nil && len(g.View.Legal) > 0:
		return g.View.Legal[s.rng.IntN(len(g.View.Legal))]
	case g.View != nil || g.Setup.Game == games.JadeName || g.Player(g.Seat).Ready:
		return ""
	case g.Layout == "":
		return "layout " + s.rules.Fill(fourstate.Layout{}, s.rng).String()
	}
	return "start"
}

func (s *sim) anything(g *simGuest) string {
	s.said++
	seat := strconv.Itoa(s.rng.IntN(table.MaxSeats))
	lines := []string{
		"peace", "peace", "surrender", "quit", "new", "undo", "undo", "redeploy", "start", "yes", "no", "pause", "resume", "sit " + seat,
		"release " + seat, "layout " + s.rules.Fill(fourstate.Layout{}, s.rng).String(), "(0,0,2) (4,2,1)", "A1x", s.sensible(g),
	}
	if s.chance(4) {
		return fmt.Sprint("say line ", s.said)
	}
	return lines[s.rng.IntN(len(lines))]
}

func (s *sim) send(g *simGuest, line string) {
	action := table.ParseAction(line)
	if line == "" || g.seat == nil || g.End != nil || action.Verb == table.Move && g.move != 0 {
		return
	}
	s.note("%s: %s", g.name, line)
	g.sent++
	switch action.ID, action.Seen = g.sent, g.Moment; action.Verb {
	case table.Move:
		g.move, g.moveIn = action.ID, g.Moment.Number
		g.doubtful++
	case table.Deploy:
		g.layouts[action.Text] = true
	}
	g.seat.Send(action)
}

// goOn checks that once the faults end, the players can get to another move.
func (s *sim) goOn() {
	s.mend()
	for range 40 {
		s.check()
		before := s.eye.Moment
		for _, g := range s.guests {
			s.send(g, s.sensible(g))
		}
		if s.check(); s.eye.Moment.Steps > before.Steps {
			return
		}
		if q := s.eye.Question; q != nil {
			for _, g := range s.guests {
				s.send(g, "no")
			}
		}
		s.mend()
	}
	s.failf("the table cannot go on: %+v", s.eye.State)
}
