package table_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
)

func on(terms table.Terms) table.Config {
	return table.Config{Game: smallJade, Sitting: table.Sitting{Terms: terms}}
}

// A memoryKeeper is a Keeper from which a table can be opened again, as after a kill.
type memoryKeeper struct{ table.Config }

func (m *memoryKeeper) Keep(s table.Sitting) error {
	m.Sitting = s
	return nil
}

func (m *memoryKeeper) KeepTurn(turn table.Turn) { m.Sitting.Turn = turn }

func (m *memoryKeeper) Append(steps []table.Step) error {
	m.Steps = append(m.Steps, steps...)
	return nil
}

func sleep(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (p *player) hasLeft(want ...time.Duration) {
	p.Helper()
	c := p.state().Clock
	got := []time.Duration{
		time.Duration(c.BankMillis[0]) * time.Millisecond,
		time.Duration(c.BankMillis[1]) * time.Millisecond,
	}
	if got[*p.View.Turn] = c.Left(); !slices.Equal(got, want) {
		p.Fatalf("the clocks have %v, want %v", got, want)
	}
}

func TestAGameClockOutlastsAKillAndASwap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		kept, config := &memoryKeeper{
			table.Config{Game: smallJade},
		}, on(
			table.Terms{GameMillis: 60_000, IncrementMillis: 3000, Swap: true},
		)
		config.Keeper = kept
		first, p := openWithGuests(t, config)
		p[0].expect("swap", table.ErrNoSwap)
		sleep(10 * time.Second)
		p[0].mustDo("A1x")
		sleep(20 * time.Second)
		p[1].mustDo("swap")
		if p[1].Seat != 0 || p[0].state().Seat != 1 || !p[0].View.OnTurn(1) {
			t.Fatalf("after the swap Bo is in seat %d, and Ann in %d", p[1].Seat, p[0].Seat)
		}
		p[0].hasLeft(40*time.Second, 53*time.Second)
		p[0].expect("swap", table.ErrNoSwap)
		p[0].mustDo("B2o")
		sleep(5 * time.Second)

		killed := kept.Config
		first.Close()
		again, err := table.Open(killed)
		if err != nil {
			t.Fatal(err)
		}
		defer again.Close()
		sleep(time.Hour)
		ann, bo := join(t, again, "Ann"), join(t, again, "Bo")
		ann.hasLeft(35*time.Second, 56*time.Second)
		sleep(35 * time.Second)
		if v := bo.state().View; !slices.Equal(v.Defeats, []table.Defeat{{Seat: 0, Cause: table.TimedOut}}) {
			t.Errorf("Bo's time has run out, and the view is %+v", v)
		}
	})
}

func TestRunningOutDefeatsOneArmy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, p := startWar(t, on(table.Terms{GameMillis: 5000}))
		sleep(5 * time.Second)
		if v := p[2].state().View; !v.OnTurn(1) ||
			!slices.Equal(v.Defeats, []table.Defeat{{Seat: 0, Cause: table.TimedOut}}) {
			t.Errorf("the view is %+v", v)
		}
	})
}

func TestADroppedLinkStopsItsOwnClockForAMinuteInAll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tab, p := openWithGuests(t, on(table.Terms{GameMillis: 30_000, Forfeit: true}))
		p[1].seat.Close()
		sleep(10 * time.Second)
		p[0].mustDo("A1x")
		sleep(45 * time.Second)
		join(t, tab, "Bo").seat.Close()
		p[0].hasLeft(20*time.Second, 30*time.Second)
		sleep(15 * time.Second)
		if !p[0].state().Clock.Running {
			t.Error("the allowance is spent, and the clock stands")
		}
		sleep(30 * time.Second)
		if !slices.Equal(p[0].state().View.Winners, []int{0}) {
			t.Errorf("the view is %+v", p[0].View)
		}
	})
}

func TestALinkInDoubtCannotStallAGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, p := openWithGuests(t, on(table.Terms{GameMillis: 10_000, Forfeit: true}))
		p[0].mustDo("A1x")
		for range 75 {
			p[1].seat.(table.RemoteSeat).Heard(table.Moment{Number: 1})
			sleep(time.Second)
		}
		if !slices.Equal(p[0].state().View.Winners, []int{0}) {
			t.Errorf("the view is %+v", p[0].View)
		}
	})
}

func TestQuittingForfeitsAndEndsNothing(t *testing.T) {
	_, p := startWar(t, on(table.Terms{Forfeit: true, Etiquette: true}))
	p[1].expect("surrender", table.ErrTooEarly)
	p[1].mustDo("quit")
	p[0].mustDo("(0,0,2) (4,2,1)")
	if p[2].state(); p[2].End != nil ||
		p[2].Events[0].Step != (table.Step{Verb: table.Surrender, Seat: 1, Outcome: table.Fled}) ||
		!p[2].View.OnTurn(2) {
		t.Errorf("the others have %v and %+v", p[2].End, p[2].Events)
	}
}

func TestEtiquette(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := on(table.Terms{Etiquette: true, NoTalk: true, Strict: true})
		config.Sitting.Clock = time.Minute
		_, p := startWar(t, config)
		p[0].expect("say my MARSHAL is on the left", table.ErrNoTalk)
		p[0].expect("pause", table.ErrTerms)
		p[1].expect("pass", table.ErrNotYourTurn)
		p[1].mustDo("peace")
		if !p[0].state().Clock.Running {
			t.Error("PEACE has stopped the clock")
		}
		p[0].mustDo("pass", "yes")
		p[2].mustDo("no")
		p[1].expect("peace", table.ErrPeaceSoon)
		p[2].mustDo("peace")
		for round := range 10 {
			for _, seat := range []int{1, 2, 3, 0} {
				if round == 4 && seat == 0 {
					p[0].expect("surrender", table.ErrTooEarly)
				}
				a, b := fourstate.At(seat, 1, 2), fourstate.At(seat, 1, 1)
				p[seat].mustDo([]fourstate.Move{{From: a, To: b}, {From: b, To: a}}[round%2].String())
			}
		}
		if p[0].state().Question != nil {
			t.Error("an offer that nobody answers stands for ever")
		}
		p[3].mustDo("surrender")
		p[1].mustDo("peace")
		p[0].mustDo("yes")
		p[2].mustDo("yes", "say good game")
	})
}

func TestWithoutTermsNothingNewIsAllowed(t *testing.T) {
	_, p := startWar(t, table.Config{})
	p[0].expect("pass", table.ErrTerms)
	_, p = openWithGuests(t, on(table.Terms{Etiquette: true}))
	p[0].expect("pass", table.ErrTerms)
	p[0].mustDo("A1x")
	p[1].expect("swap", table.ErrTerms)
	p[1].mustDo("surrender")
}

func TestTradingSeatsNeedsOneYes(t *testing.T) {
	_, p := openWithGuests(t, table.Config{Game: games.War(fourstate.Rules{})})
	p[1].mustDo(deploy, "start", "trade 2")
	p[0].expect("yes", table.ErrNotAsked)
	p[2].mustDo("yes")
	if p[1].state(); p[1].Seat != 2 || "layout "+p[1].Layout != deploy || p[1].Player(2).Ready || p[2].Seat != 1 ||
		p[2].Layout != "" {
		t.Errorf("Bo has %+v, and Chen %+v", p[1].State, p[2].State)
	}
}

func TestATurnKeepsItsClockAcrossAnotherSeatsSurrenderAndAKill(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		kept := &memoryKeeper{table.Config{Game: games.War(fourstate.Rules{})}}
		config := on(table.Terms{Forfeit: true})
		config.Sitting.Clock = 30 * time.Second
		config.Keeper = kept
		_, p := startWar(t, config)
		sleep(20 * time.Second)
		p[1].mustDo("surrender")
		reopened, err := table.Open(kept.Config)
		if err != nil {
			t.Fatal(err)
		}
		defer reopened.Close()
		if left := join(t, reopened, "Ann").Clock.Left(); left != 10*time.Second {
			t.Errorf("Ann has %v left", left)
		}
	})
}

func TestAPlayerWhoLeftAfterAGameCanSitDownAgain(t *testing.T) {
	tab, p := openWithGuests(t, on(table.Terms{Forfeit: true}))
	p[1].mustDo("surrender", "quit")
	join(t, tab, "Bo").seat.Close()
	p[0].expect("new", table.ErrAway)
}
