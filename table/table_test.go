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

// look takes in what has arrived, and returns the last refusal in it.
func (p *player) look() (refusal error) {
	for _, u := range p.seat.Take() {
		p.Apply(u)
		p.heard = append(p.heard, u)
		if u.Answer != nil && u.Answer.Refusal != nil {
			refusal = u.Answer.Refusal
		}
	}
	return refusal
}

func (p *player) now() *player {
	_ = p.look()
	return p
}

func (p *player) is(line string, want error) {
	p.Helper()
	p.seat.Send(table.ParseAction(line))
	if got := p.look(); !errors.Is(got, want) {
		p.Fatalf("seat %d, %q: got %v, want %v", p.Seat, line, got, want)
	}
}

func (p *player) does(lines ...string) {
	p.Helper()
	for _, line := range lines {
		p.is(line, nil)
	}
}

// guests opens a table at which every seat is taken by a guest.
func guests(t *testing.T, config table.Config) (*table.Table, []*player) {
	t.Helper()
	for _, seat := range config.Game.Traits().Seats {
		config.Sitting.Places = append(config.Sitting.Places, table.Place{Player: table.Player{Seat: seat, Display: table.LAN}})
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
	return (&player{T: t, seat: seat}).now()
}

var (
	deploy    = "layout " + fourstate.DefaultLayout().String()
	smallJade = games.Jade(jade.Rules{Size: jade.Size{Rows: 5, Cols: 7}})
)

func atWar(t *testing.T, config table.Config) (*table.Table, []*player) {
	t.Helper()
	config.Game = games.War(fourstate.Rules{})
	tab, players := guests(t, config)
	for _, p := range players {
		p.does(deploy, "start")
	}
	return tab, players
}

func TestDeploying(t *testing.T) {
	_, p := guests(t, table.Config{Game: games.War(fourstate.Rules{Two: true})})
	p[0].is("start", table.ErrNoLayout)
	p[0].is("redeploy", table.ErrNotReady)
	heard := len(p[1].now().heard)
	p[0].does("layout 7..../...../...../...../...../.....")
	p[0].is("start", fourstate.ErrUnfinished)
	if len(p[1].now().heard) != heard {
		t.Error("another player heard of a draft")
	}
	p[0].does(deploy, "start")
	p[0].is(deploy, table.ErrReady)
	p[0].does("redeploy")
	p[1].does(deploy, "start")
	p[0].is("(0,0,2) (4,2,1)", table.ErrNotBegun)
	p[0].does("start", "(0,0,2) (4,2,1)")
	p[1].is("redeploy", table.ErrBegun)
	p[1].is("new", table.ErrNotOver)
	p[1].does("surrender", "new")
	if s := p[0].now(); s.View != nil || "layout "+s.Layout != deploy || s.Player(0).Wins != 1 || s.Setup.Options["first"] != "2" {
		t.Errorf("a new war should offer the last layout, keep the score and pass the first move: %+v", s.State)
	}
}

func TestPeace(t *testing.T) {
	_, p := atWar(t, table.Config{})
	p[1].does("peace")
	p[0].is("(0,0,2) (4,2,1)", table.ErrAsking)
	p[1].is("yes", table.ErrNotAsked)
	p[0].does("yes")
	p[2].does("no")
	p[0].does("(0,0,2) (4,2,1)", "peace")
	p[1].does("yes")
	p[2].does("yes")
	p[3].does("surrender")
	if v := p[0].now().View; !v.Over || len(v.Winners) != 0 {
		t.Errorf("peace should follow when the last to be asked surrenders: %+v", v)
	}
}

func TestQuit(t *testing.T) {
	tab, p := atWar(t, table.Config{})
	p[1].is("quit", table.ErrQuitOnTurn)
	p[1].does("surrender", "quit")
	if _, err := tab.Join(table.Guest{Seat: 1, Token: "spy"}); !errors.Is(err, table.ErrSeatTaken) || p[0].now().End != nil {
		t.Fatalf("a defeated player's quit should change nothing, and open no seat: %v", err)
	}
	p[0].is("release 1", table.ErrNotAway)
	p[0].does("quit")
	if end := p[2].now().End; !errors.Is(end, table.ErrQuit) {
		t.Errorf("the sitting should end for all, not with %v", end)
	}
}

func TestUndoNeedsAYes(t *testing.T) {
	_, p := guests(t, table.Config{Game: smallJade})
	p[1].is("undo", games.ErrNoUndo)
	p[0].does("A1x")
	p[1].does("B1x")
	p[0].does("undo")
	p[1].does("no")
	p[0].does("undo")
	p[1].does("yes")
	if p[1].View.Moves != 0 {
		t.Errorf("%d moves are left, want the move and its answer taken back", p[1].View.Moves)
	}
}

func TestAResentMoveCountsOnce(t *testing.T) {
	_, p := atWar(t, table.Config{})
	there := table.Action{Verb: table.Move, Text: "(0,1,2) (0,1,1)", Seen: p[0].now().Moment}
	p[0].seat.Send(there)
	for i, move := range []string{"(1,1,2) (1,1,1)", "(2,1,2) (2,1,1)", "(3,1,2) (3,1,1)", "(0,1,1) (0,1,2)", "(1,1,1) (1,1,2)", "(2,1,1) (2,1,2)", "(3,1,1) (3,1,2)"} {
		p[(i+1)%4].does(move)
	}
	p[0].seat.Send(there)
	if p[0].look() != nil || p[0].View.Moves != 8 {
		t.Errorf("%d moves, want 8", p[0].View.Moves)
	}
}

func TestChangeOfSeatLeavesNothingBehind(t *testing.T) {
	tab, p := guests(t, table.Config{Game: games.War(fourstate.Rules{})})
	p[3].does("quit")
	p[1].is("sit 2", table.ErrSeatTaken)
	p[1].does(deploy, "start", "sit 3")
	if eve := join(t, tab, "Eve"); eve.Seat != 1 || eve.Layout != "" || eve.Player(1).Ready || p[1].Seat != 3 {
		t.Errorf("Eve finds %+v", eve.State)
	}
}

func TestClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tab, p := atWar(t, table.Config{Sitting: table.Sitting{Clock: time.Minute}})
		pass := func(d time.Duration, skips int) {
			t.Helper()
			time.Sleep(d)
			synctest.Wait()
			if got := len(p[0].now().Events); got != skips {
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
		p[1].does("peace")
		pass(time.Hour, 0)
		p[2].does("no", "pause")
		for _, seat := range []int{0, 1, 3} {
			p[seat].does("yes")
		}
		pass(time.Hour, 0)
		p[1].does("resume")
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
		_, p := guests(t, table.Config{Game: smallJade, Keeper: disk})
		go p[0].seat.Send(table.ParseAction("A1x"))
		synctest.Wait()
		p[1].does("say hi\x1b[2J\u202e there")
		if p[1].View.Moves != 0 || p[1].Talk.Lines[0].Text != "hi there" {
			t.Errorf("while the disk is busy: %+v", p[1].Mirror)
		}
		disk <- errors.New("disk full")
		synctest.Wait()
		if err := p[0].look(); !errors.Is(err, table.ErrNotSaved) || p[1].now().View.Moves != 0 {
			t.Errorf("a move that was not saved gave %v", err)
		}
	})
}

func TestASlowReaderLosesNothing(t *testing.T) {
	tab, p := guests(t, table.Config{Game: smallJade})
	slow := &player{T: t, seat: tab.Watch()}
	for range 300 {
		p[0].does("A1x", "say again", "undo")
		p[1].does("yes")
	}
	slow.now()
	if len(slow.heard) > 256 || !reflect.DeepEqual(slow.Events, p[1].Events) || !reflect.DeepEqual(slow.Talk, p[1].Talk) {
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
	if players := bo.now().Players; bo.Seat != 1 || players[1].Wins != 1 || players[0].Name != "0 Bo" || players[0].Wins != 0 {
		t.Errorf("Bo is in seat %d of %+v", bo.Seat, players)
	}
}
