package table_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"jadewar/fourstate"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
)

type player struct {
	*testing.T
	seat table.Seat
	table.Mirror
	heard []table.Update
}

// receive applies the updates that have arrived, and returns the last refusal in them.
func (p *player) receive() (refusal error) {
	for _, u := range p.seat.Take() {
		p.Apply(u)
		p.heard = append(p.heard, u)
		if u.Answer != nil && u.Answer.Refusal != nil {
			refusal = u.Answer.Refusal
		}
	}
	return refusal
}

func (p *player) state() *player {
	_ = p.receive()
	return p
}

func (p *player) expect(line string, want error) {
	p.Helper()
	p.seat.Send(table.ParseAction(line))
	if got := p.receive(); !errors.Is(got, want) {
		p.Fatalf("seat %d, %q: got %v, want %v", p.Seat, line, got, want)
	}
}

func (p *player) mustDo(lines ...string) {
	p.Helper()
	for _, line := range lines {
		p.expect(line, nil)
	}
}

// openWithGuests opens a table at which every seat is taken by a guest.
func openWithGuests(t *testing.T, config table.Config) (*table.Table, []*player) {
	t.Helper()
	for _, seat := range config.Game.Traits().Seats {
		config.Sitting.Places = append(
			config.Sitting.Places,
			table.Place{Player: table.Player{Seat: seat, Display: table.LAN}},
		)
	}
	tab, err := table.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.Close)
	var players []*player
	for _, name := range []string{"Ann", "Bo", "Chen", "Dee"}[:len(config.Sitting.Places)] {
		players = append(players, join(t, tab, name))
	}
	return tab, players
}

func join(t *testing.T, tab *table.Table, name string) *player {
	t.Helper()
	seat, err := tab.Join(table.Guest{Name: name, Seat: table.AnySeat, Token: name, Session: name})
	if err != nil {
		t.Fatal(err)
	}
	return (&player{T: t, seat: seat}).state()
}

var (
	deploy    = "layout " + fourstate.DefaultLayout().String()
	smallJade = games.Jade(jade.Rules{Size: jade.Size{Rows: 5, Cols: 7}})
)

func startWar(t *testing.T, config table.Config) (*table.Table, []*player) {
	t.Helper()
	config.Game = games.War(fourstate.Rules{})
	tab, players := openWithGuests(t, config)
	for _, p := range players {
		p.mustDo(deploy, "start")
	}
	return tab, players
}

func TestDeploying(t *testing.T) {
	_, p := openWithGuests(t, table.Config{Game: games.War(fourstate.Rules{Two: true})})
	p[0].expect("start", table.ErrNoLayout)
	p[0].expect("redeploy", table.ErrNotReady)
	heard := len(p[1].state().heard)
	p[0].mustDo("layout 7..../...../...../...../...../.....")
	p[0].expect("start", fourstate.ErrUnfinished)
	if len(p[1].state().heard) != heard {
		t.Error("another player heard of a draft")
	}
	p[0].mustDo(deploy, "start")
	p[0].expect(deploy, table.ErrReady)
	p[0].mustDo("redeploy")
	p[1].mustDo(deploy, "start")
	p[0].expect("(0,0,2) (4,2,1)", table.ErrNotBegun)
	p[0].mustDo("start", "(0,0,2) (4,2,1)")
	p[1].expect("redeploy", table.ErrBegun)
	p[1].expect("new", table.ErrNotOver)
	p[1].mustDo("surrender", "new")
	if s := p[0].state(); s.View != nil || "layout "+s.Layout != deploy || s.Player(0).Wins != 1 ||
		s.Setup.Options["first"] != "2" {
		t.Errorf("a new war should offer the last layout, keep the score and pass the first move: %+v", s.State)
	}
}

func TestPeace(t *testing.T) {
	_, p := startWar(t, table.Config{})
	p[1].mustDo("peace")
	p[0].expect("(0,0,2) (4,2,1)", table.ErrAsking)
	p[1].expect("yes", table.ErrNotAsked)
	p[0].mustDo("yes")
	p[2].mustDo("no")
	p[0].mustDo("(0,0,2) (4,2,1)", "peace")
	p[1].mustDo("yes")
	p[2].mustDo("yes")
	p[3].mustDo("surrender")
	if v := p[0].state().View; !v.Over || len(v.Winners) != 0 {
		t.Errorf("peace should follow when the last to be asked surrenders: %+v", v)
	}
}

func TestQuit(t *testing.T) {
	tab, p := startWar(t, table.Config{})
	p[1].expect("quit", table.ErrQuitOnTurn)
	p[1].mustDo("surrender", "quit")
	_, err := tab.Join(table.Guest{Seat: 1, Token: "spy"})
	if !errors.Is(err, table.ErrSeatTaken) || p[0].state().End != nil {
		t.Fatalf("a defeated player's quit should change nothing, and open no seat: %v", err)
	}
	p[0].expect("release 1", table.ErrNotAway)
	p[0].mustDo("quit")
	if end := p[2].state().End; !errors.Is(end, table.ErrQuit) {
		t.Errorf("the sitting should end for all, not with %v", end)
	}
}

func TestUndoNeedsAYes(t *testing.T) {
	_, p := openWithGuests(t, table.Config{Game: smallJade})
	p[1].expect("undo", games.ErrNoUndo)
	p[0].mustDo("A1x")
	p[1].mustDo("B1x")
	p[0].mustDo("undo")
	p[1].mustDo("no")
	p[0].mustDo("undo")
	p[1].mustDo("yes")
	if p[1].View.Moves != 0 {
		t.Errorf("%d moves are left, want the move and its answer taken back", p[1].View.Moves)
	}
}

func TestAResentMoveCountsOnce(t *testing.T) {
	_, p := startWar(t, table.Config{})
	there := table.Action{Verb: table.Move, Text: "(0,1,2) (0,1,1)", Seen: p[0].state().Moment}
	p[0].seat.Send(there)
	for i, move := range []string{
		"(1,1,2) (1,1,1)", "(2,1,2) (2,1,1)", "(3,1,2) (3,1,1)", "(0,1,1) (0,1,2)",
		"(1,1,1) (1,1,2)", "(2,1,1) (2,1,2)", "(3,1,1) (3,1,2)",
	} {
		p[(i+1)%4].mustDo(move)
	}
	p[0].seat.Send(there)
	if p[0].receive() != nil || p[0].View.Moves != 8 {
		t.Errorf("%d moves, want 8", p[0].View.Moves)
	}
}

func TestChangeOfSeatLeavesNothingBehind(t *testing.T) {
	tab, p := openWithGuests(t, table.Config{Game: games.War(fourstate.Rules{})})
	p[3].mustDo("quit")
	p[1].expect("sit 2", table.ErrSeatTaken)
	p[1].mustDo(deploy, "start", "sit 3")
	if eve := join(t, tab, "Eve"); eve.Seat != 1 || eve.Layout != "" || eve.Player(1).Ready || p[1].Seat != 3 {
		t.Errorf("Eve finds %+v", eve.State)
	}
}

func TestClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tab, p := startWar(t, table.Config{Sitting: table.Sitting{Clock: time.Minute}})
		pass := func(d time.Duration, skips int) {
			t.Helper()
			time.Sleep(d)
			synctest.Wait()
			if got := len(p[0].state().Events); got != skips {
				t.Fatalf("%d skips, want %d", got, skips)
			}
		}
		pass(50*time.Second, 0)
		p[3].seat.Close()
		pass(time.Hour, 0)
		p[3] = join(t, tab, "Dee")
		tab.Hold(true)
		pass(time.Hour, 0)
		tab.Hold(false)
		p[1].mustDo("peace")
		pass(time.Hour, 0)
		p[2].mustDo("no", "pause")
		for _, seat := range []int{0, 1, 3} {
			p[seat].mustDo("yes")
		}
		pass(time.Hour, 0)
		p[1].mustDo("resume")
		pass(9*time.Second, 0)
		pass(time.Second, 1)
		pass(time.Hour, 19)
		if winners := p[0].View.Winners; !slices.Equal(winners, []int{1, 3}) {
			t.Errorf("%v won, want those whose fifth skip came last", winners)
		}
	})
}

// slowDisk waits to be told how each Append ends.
type slowDisk chan error

func (slowDisk) Keep(table.Sitting) error    { return nil }
func (d slowDisk) Append([]table.Step) error { return <-d }

func TestNobodyHearsOfAMoveBeforeTheDiskAndTalkDoesNotWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := make(slowDisk)
		_, p := openWithGuests(t, table.Config{Game: smallJade, Keeper: disk})
		go p[0].seat.Send(table.ParseAction("A1x"))
		synctest.Wait()
		p[1].mustDo("say hi\x1b[2J\u202e there")
		if p[1].View.Moves != 0 || p[1].Talk.Lines[0].Text != "hi there" {
			t.Errorf("while the disk is busy: %+v", p[1].Mirror)
		}
		disk <- errors.New("disk full")
		synctest.Wait()
		if err := p[0].receive(); !errors.Is(err, table.ErrNotSaved) || p[1].state().View.Moves != 0 {
			t.Errorf("a move that was not saved gave %v", err)
		}
	})
}

func TestASlowReaderLosesNothing(t *testing.T) {
	tab, p := openWithGuests(t, table.Config{Game: smallJade})
	slow := &player{T: t, seat: tab.Watch()}
	for range 300 {
		p[0].mustDo("A1x", "say again", "undo")
		p[1].mustDo("yes")
	}
	slow.state()
	if len(slow.heard) > 256 || !reflect.DeepEqual(slow.Events, p[1].Events) ||
		!reflect.DeepEqual(slow.Talk, p[1].Talk) {
		t.Errorf("%d updates with %d events, want few with %d", len(slow.heard), len(slow.Events), len(p[1].Events))
	}
}

func TestAGuestFindsTheSeatWithTheirName(t *testing.T) {
	tab, err := table.Open(table.Config{Game: smallJade, Sitting: table.Sitting{Places: []table.Place{
		{Player: table.Player{Seat: 0, Display: table.LAN, Name: "Ann", Wins: 2}},
		{Player: table.Player{Seat: 1, Display: table.LAN, Name: "Bo", Wins: 1}},
	}}})
	if err != nil {
		t.Fatal(err)
	}
	bo := join(t, tab, "Bo")
	join(t, tab, " Bo")
	if players := bo.state().Players; bo.Seat != 1 || players[1].Wins != 1 || players[0].Name != "0 Bo" ||
		players[0].Wins != 0 {
		t.Errorf("Bo is in seat %d of %+v", bo.Seat, players)
	}
}
