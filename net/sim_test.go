package net_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"jadewar/fourstate"
	"jadewar/jade"
	"jadewar/net"
	"jadewar/table"
	"jadewar/table/games"
)

var seeds = flag.Int("seeds", 30, "how many sittings TestSimulation runs; a fifth of that with -short")

// What the manual promises.
const (
	grace         = 2 * time.Minute
	maxRetryDelay = 2 * time.Second
)

// TestSimulation runs the whole life of a sitting: a real host with its files and
// bots, and real clients, over a network and a disk that fail, on a fake clock.
// synctest fails a seed that leaves a goroutine behind.
func TestSimulation(t *testing.T) {
	count := *seeds
	if testing.Short() {
		count /= 5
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
				s.checkProgress()
			})
		})
	}
}

type sim struct {
	*testing.T
	rng   *rand.Rand
	rules fourstate.Rules
	disk  *simDisk
	simHost
	guests []*simPerson
	said   int
	oracle simOracle
	diary  []string
}

// A simPerson is a guest, whose program may be started many times, or a seat at the host's keyboard.
type simPerson struct {
	table.Mirror
	name, token string
	watch, gone bool
	asked       int        // the seat that their command names
	cable       *simCable  // nil at the host's keyboard
	seat        table.Seat // nil while the program is not running
	sent        uint64
	layouts     map[string]bool // all that they have a right to know
	fresh       string          // the layout that they made for this game
	freshFor    int             // the number of that game
	fought      string          // the layout of the last army that they held undefeated
	approved    map[int]bool    // the seats whose release they have asked for or said yes to
	move        uint64          // the ID of the move that awaits its answer
	moveIn      int             // the number of its game
	agreed      *table.View     // the last that was checked
	// counted is how many of their moves were accepted, and doubtful how many they never learned the fate of.
	counted, doubtful int
}

func newPerson(name string) *simPerson {
	return &simPerson{name: name, asked: table.AnySeat, layouts: map[string]bool{"": true}, approved: map[int]bool{}}
}

func newSim(t *testing.T, seed uint64) *sim {
	s := &sim{T: t, rng: rand.New(rand.NewPCG(seed, 0)), disk: &simDisk{T: t, dir: filepath.Join(t.TempDir(), "home")}}
	check(t, os.Mkdir(s.disk.dir, 0o700))
	s.rules = fourstate.Rules{Two: s.chance(3), Modern: s.chance(2), House: fourstate.House{AlliesSee: s.chance(4)}}
	game := games.War(s.rules)
	if seed%4 == 0 {
		game = games.Jade(jade.Rules{Size: jade.Size{Rows: 3, Cols: 5}})
	}
	s.setUp(game)
	// The first looks on, and the last may find no seat until somebody loses theirs.
	for i := range len(s.seats) + 2 {
		g := newPerson(fmt.Sprint("guest ", i))
		g.token, g.watch, g.cable = net.NewToken(), i == 0, &simCable{port: &s.port}
		s.guests = append(s.guests, g)
	}
	s.startHost(s.command)
	s.check()
	if len(s.here) > 0 && s.chance(2) {
		s.send(s.here[0], fmt.Sprint("sit ", s.anySeat()))
	}
	s.repairAll()
	return s
}

func (s *sim) chance(oneIn int) bool { return s.rng.IntN(oneIn) == 0 }
func (s *sim) anySeat() int          { return s.seats[s.rng.IntN(len(s.seats))] }
func (s *sim) people() []*simPerson  { return slices.Concat(s.guests, s.here) }

func (s *sim) note(format string, args ...any) {
	s.diary = append(s.diary, fmt.Sprintf(format, args...))
}

func (s *sim) startGuest(g *simPerson) {
	s.stopGuest(g)
	g.Mirror, g.sent, g.gone, g.asked = table.Mirror{}, 0, false, table.AnySeat
	if s.chance(5) && !g.watch {
		g.asked = s.anySeat()
	}
	var err error
	g.seat, err = net.Dial(s.Context(), net.Guest{
		Code: s.code, Name: g.name, Seat: g.asked, Watch: g.watch,
		Token: func(string) (string, error) { return g.token, nil }, Connect: g.cable.connect,
	})
	s.note("%s starts, asking for seat %d: %v", g.name, g.asked, err)
	s.check()
}

func (s *sim) stopGuest(g *simPerson) {
	if g.seat != nil {
		g.seat.Close()
	}
	g.seat, g.move = nil, 0
}

func (s *sim) close() {
	for _, g := range s.guests {
		g.cable.repair()
		s.stopGuest(g)
	}
	s.disk.fail(false)
	s.stopHost(false)
}

func (s *sim) step() {
	g, people := s.guests[s.rng.IntN(len(s.guests))], s.people()
	switch roll := s.rng.IntN(200); {
	case roll < 84:
		for _, p := range people {
			s.send(p, s.expectedAction(p))
		}
	case roll < 114:
		p := people[s.rng.IntN(len(people))]
		s.send(p, s.randomAction(p))
	case roll < 126:
		s.breakCable(g)
	case roll < 142:
		s.note("all is mended")
		s.repairAll()
	case roll < 148:
		s.startGuest(g)
	case roll < 156:
		s.restartHost()
	case roll < 159:
		s.note("the disk fails")
		s.disk.fail(true)
	case roll < 163:
		s.editFiles()
	case roll < 173:
		s.walkAway(g)
	case roll < 176:
		s.checkProgress()
	default:
		s.wait(time.Duration(s.rng.IntN(9000)) * time.Millisecond)
	}
}

func (s *sim) wait(d time.Duration) {
	s.note("%v pass", d)
	s.check()
	time.Sleep(d)
	s.checkTimeOuts()
	s.check()
}

// walkAway has a guest leave, and somebody propose what to do with their seat, sooner or later.
func (s *sim) walkAway(g *simPerson) {
	s.note("%s walks away", g.name)
	s.stopGuest(g)
	g.gone = true
	s.wait([]time.Duration{0, grace - time.Second, grace, grace}[s.rng.IntN(4)])
	people := s.people()
	for range 2 {
		s.send(
			people[s.rng.IntN(len(people))],
			fmt.Sprint([]string{"release ", "release ", "bot ", "surrender "}[s.rng.IntN(4)], g.Seat),
		)
	}
}

func (s *sim) breakCable(g *simPerson) {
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
	// This may arrive with its answer lost, and be sent again.
	s.said++
	s.send(g, fmt.Sprint("say line ", s.said))
}

// repairAll ends every fault, and starts whatever is not running, but for guests who have walked away.
func (s *sim) repairAll() {
	s.disk.fail(false)
	for _, g := range s.guests {
		g.cable.repair()
	}
	s.check()
	if s.table == nil || s.table.Err() != nil {
		s.stopHost(false)
		s.startHost(s.command)
	}
	s.wait(maxRetryDelay)
	for _, g := range s.guests {
		if !g.gone && (g.seat == nil || g.End != nil) {
			s.startGuest(g)
		}
	}
}

// expectedAction returns what the table is waiting for from p, or "".
func (s *sim) expectedAction(p *simPerson) string {
	switch q := p.Question; {
	case p.watch || p.Players == nil:
		return ""
	case q != nil && slices.Contains(q.Waiting, p.Seat):
		return []string{"yes", "yes", "yes", "no"}[s.rng.IntN(4)]
	case p.Over():
		return "new"
	case p.View != nil && len(p.View.Legal) > 0:
		return p.View.Legal[s.rng.IntN(len(p.View.Legal))]
	case p.View != nil || p.Setup.Game == games.JadeName || p.Player(p.Seat).Ready:
		return ""
	case p.Layout != p.fresh || p.freshFor != p.Moment.Number:
		// The last game's layout is public, and so would not show a leak.
		return "layout " + s.rules.Fill(fourstate.Layout{}, s.rng).String()
	}
	return "start"
}

func (s *sim) randomAction(p *simPerson) string {
	s.said++
	seat := strconv.Itoa(s.rng.IntN(table.MaxSeats))
	lines := []string{
		"peace",
		"peace",
		"peace",
		"surrender",
		"surrender",
		"quit",
		"new",
		"undo",
		"undo",
		"redeploy",
		"yes",
		"no",
		"pause",
		"resume",
		"sit " + seat,
		"release " + seat,
		"bot " + seat + " easy",
		"surrender " + seat,
		"layout " + s.rules.Fill(fourstate.Layout{}, s.rng).String(),
		"(0,0,2) (4,2,1)",
		"A1x",
		s.expectedAction(p),
	}
	if s.chance(5) {
		return fmt.Sprint("say line ", s.said)
	}
	return lines[s.rng.IntN(len(lines))]
}

func (s *sim) send(p *simPerson, line string) {
	action := table.ParseAction(line)
	if line == "" || p.seat == nil || p.End != nil || action.Verb == table.Move && p.move != 0 {
		return
	}
	s.note("%s: %s", p.name, line)
	p.sent++
	action.ID, action.Seen = p.sent, p.Moment
	switch action.Verb {
	case table.Move:
		p.move, p.moveIn = action.ID, p.Moment.Number
		p.doubtful++
	case table.Deploy:
		p.layouts[action.Text], p.fresh, p.freshFor = true, action.Text, p.Moment.Number
	case table.Release:
		seat, _ := strconv.Atoi(action.Text)
		p.approved[seat] = true
	case table.Yes:
		if p.Question == nil {
			return
		}
		action.Question = p.Question.Number
		p.approved[p.Question.About] = p.approved[p.Question.About] || p.Question.Verb == table.Release
	}
	p.seat.Send(action)
}

// checkProgress checks that once the faults end, those who are present can get to another
// step, though whoever asked the open question leaves too and nobody comes back.
func (s *sim) checkProgress() {
	s.note("the table must go on")
	s.repairAll()
	for _, g := range s.guests {
		if q := g.Question; q != nil && (q.By == g.Seat || slices.Contains(q.Waiting, g.Seat) && s.chance(2)) {
			s.stopGuest(g)
			g.gone = true
		}
	}
	s.wait(grace)
	before := s.eye.Moment
	for range 30 {
		present := slices.DeleteFunc(
			s.people(),
			func(p *simPerson) bool { return p.seat == nil || p.End != nil || p.watch },
		)
		if now := s.eye.Moment; len(present) == 0 || now.Steps > 0 && now != before {
			return
		}
		for _, p := range present {
			s.send(p, s.unblockingAction(p))
			s.check()
		}
		s.wait(time.Second)
	}
	s.failf("the table cannot go on: %+v %+v", s.eye.State, s.eye.Question)
}

// unblockingAction returns what p can do about whatever holds the table up.
func (s *sim) unblockingAction(p *simPerson) string {
	switch q := p.Question; {
	case q != nil && slices.Contains(q.Waiting, p.Seat):
		return "yes"
	case q != nil && p.Stalled():
		return "no"
	case p.Clock != nil && p.Clock.Paused:
		return "resume"
	}
	for _, other := range p.Players {
		if (other.Away || other.Open) && !p.Over() && (p.View == nil || p.View.OnTurn(other.Seat)) {
			return fmt.Sprint("bot ", other.Seat)
		}
	}
	return s.expectedAction(p)
}
