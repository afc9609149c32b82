package engine

import (
	"runtime"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"jadewar/fourstate"
	"jadewar/internal/engine/orders"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
)

type human struct {
	table.Seat
	table.Mirror
}

// after lets some time pass, and applies the updates that arrived in it.
func (p *human) after(d time.Duration) *human {
	time.Sleep(d)
	synctest.Wait()
	for _, u := range p.Take() {
		p.Apply(u)
	}
	return p
}

// openTable seats a bot wherever displays has one, and returns the first human, or else an onlooker.
func openTable(t *testing.T, game table.Game, displays ...table.Display) *human {
	var bots sync.WaitGroup
	seed := uint64(0)
	config := table.Config{Game: game, Summon: func(seat table.Seat) {
		seed++
		own := seed
		bots.Go(func() {
			if err := RunBot(seat, own, Limits{Sims: 4}); err != nil {
				t.Error(err)
			}
		})
	}}
	for i, seat := range game.Traits().Seats {
		player := table.Player{Seat: seat, Display: displays[i]}
		config.Sitting.Places = append(config.Sitting.Places, table.Place{Player: player})
	}
	tab, err := table.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		tab.Close()
		bots.Wait()
	})
	return &human{Seat: append(tab.Here(), tab.Watch())[0]}
}

func TestBotsArePacedAndAllowAnUndo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := openTable(t, games.Jade(jade.Rules{Size: jade.DefaultSize()}), table.Here, table.BotNormal)
		moves := func(line string, wait time.Duration, want int) {
			t.Helper()
			p.Send(table.ParseAction(line))
			if p.after(wait).View.Moves != want {
				t.Fatalf("%v after %s there are %d moves, want %d", wait, line, p.View.Moves, want)
			}
		}
		moves("F6o", minMoveTime/2, 1)
		moves("undo", time.Minute, 0)
		moves("F6x", minMoveTime, 2)
		moves("undo", 0, 0)
		moves("resign", 0, 0)
		moves("new", minMoveTime, 1)
	})
}

func TestTheSearchTimeFollowsTheClock(t *testing.T) {
	for clock, want := range map[time.Duration]time.Duration{
		time.Second:      time.Second / 4,
		10 * time.Second: 0, // This selects the level's default.
		45 * time.Second: 3 * time.Second,
		time.Hour:        maxLongSearch,
	} {
		var b bot
		b.Clock = &table.Clock{LeftMillis: clock.Milliseconds()}
		if limits, _ := b.moveTiming(); limits.Time != want {
			t.Errorf("with %v for the move the search has %v, want %v", clock, limits.Time, want)
		}
	}
}

func TestBotsHurryOnceEveryPersonIsOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := openTable(t, games.War(fourstate.Rules{}), table.Here, table.BotEasy, table.BotEasy, table.BotEasy)
		for _, line := range []string{"layout " + fourstate.DefaultLayout().String(), "start", "surrender"} {
			p.after(0).Send(table.ParseAction(line))
		}
		b := bot{Mirror: p.after(0).Mirror}
		if limits, minTime := b.moveTiming(); limits.Time != minMoveTime/4 || minTime != minMoveTime/4 {
			t.Errorf("a bot searches for %v, and takes at least %v", limits.Time, minTime)
		}
	})
}

func TestBotsFightAWarToItsEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		war := games.War(fourstate.Rules{Modern: true})
		p := openTable(t, war, table.BotEasy, table.BotNormal, table.BotEasy, table.BotHard)
		if !p.after(2 * time.Hour).Over() {
			t.Errorf("the war is still on after %d moves", p.View.Moves)
		}
	})
}

func TestABotTakesAFreeSeatAndAnswersPeace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := openTable(t, games.War(fourstate.Rules{Two: true}), table.Here, table.LAN)
		for _, line := range []string{"bot 2 easy", "layout " + fourstate.DefaultLayout().String(), "start"} {
			p.Send(table.ParseAction(line))
		}
		if !p.after(0).Playing() || p.Player(2).Display != table.BotEasy {
			t.Fatalf("the bot should have sat down and deployed: %+v", p.Players)
		}
		p.Send(table.ParseAction("peace"))
		answered := slices.ContainsFunc(p.after(0).Events, func(e table.Event) bool { return e.Verb == table.Peace })
		if p.Question != nil || answered != p.Over() {
			t.Errorf("the question is still open: %+v", p.Question)
		}
	})
}

func TestABotAllyAnswersOnlyItsAlly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for displays, want := range map[[4]table.Display]int{
			{table.Here, table.BotEasy, table.BotEasy, table.BotEasy}: 2,
			{table.Here, table.BotEasy, table.Here, table.BotEasy}:    1,
		} {
			p := openTable(t, games.War(fourstate.Rules{}), displays[:]...)
			p.Send(table.ParseAction("say 打上家！"))
			lines := p.after(time.Minute).Talk.Lines
			report := orders.AttackLeft.ReportPhrase()
			if len(lines) != want || want == 2 && (lines[1].Seat != 2 || lines[1].Text != report) {
				t.Errorf("%v: %+v", displays, lines)
			}
		}
	})
}

func TestWhatABotIsDoingIsReadFromItsMoves(t *testing.T) {
	for to, want := range map[string]orders.Order{
		"(3,0,0)": orders.AttackLeft, "(1,0,0)": orders.AttackRight, "(0,0,0)": orders.Help,
		"(2,0,0)": orders.Defend, "(4,0,0)": orders.None,
	} {
		fight := table.Event{Step: table.Step{Verb: table.Move, Seat: 2, Move: "(4,1,1) " + to, Outcome: "wins"}}
		m := table.Mirror{State: table.State{Seat: 2, View: new(table.View)}, Events: []table.Event{fight, fight}}
		if got := (warEngine{}).currentActivity(&m); got != want {
			t.Errorf("fights at %s are order %d, want %d", to, got, want)
		}
	}
}

func TestABotSaysWhyItDoesNotFollowAnOrder(t *testing.T) {
	// The bot is in seat 2, and has been asked to attack seat 3. The rules are not checked, so pieces may jump.
	for _, c := range []struct {
		name  string
		moves []string
		since int
		want  orders.Excuse
	}{
		{"no attack yet", []string{"(2,0,0) (4,0,0)"}, 0, orders.NoExcuse},
		{"in the requested field", []string{"(2,0,0) (3,0,0)"}, 0, orders.NoExcuse},
		{"on the requested army", []string{"(3,0,0) (4,0,0)", "(2,0,0) (4,0,0)"}, 0, orders.NoExcuse},
		{"on the other enemy", []string{"(2,0,0) (1,0,0)"}, 0, orders.UrgentFight},
		{"before the order", []string{"(2,0,0) (1,0,0)"}, 1, orders.NoExcuse},
		{"on an intruder", []string{"(1,0,0) (0,1,1)", "(2,0,0) (0,1,1)"}, 0, orders.Intruder},
		{"by another seat", []string{"(0,0,0) (1,0,0)"}, 0, orders.NoExcuse},
	} {
		state := table.State{Seat: 2, View: new(table.View), Setup: games.War(fourstate.Rules{}).Setup()}
		m := table.Mirror{State: state}
		for i, move := range c.moves {
			step := table.Step{Verb: table.Move, Seat: int(move[1] - '0'), Move: move, Outcome: "wins"}
			if i < len(c.moves)-1 || c.name == "no attack yet" {
				step.Outcome = "moves"
			}
			m.Events = append(m.Events, table.Event{Step: step})
		}
		if got := (warEngine{}).excuse(&m, orders.AttackLeft, c.since); got != c.want {
			t.Errorf("%s: got excuse %d, want %d", c.name, got, c.want)
		}
	}
}

func TestABotRefusesOnceToAttackADefeatedPlayer(t *testing.T) {
	seat := new(recordingSeat)
	b := &bot{engine: warEngine{}, seat: seat}
	b.Seat = 2
	b.Setup = games.War(fourstate.Rules{}).Setup()
	b.View = &table.View{Defeats: []table.Defeat{{Seat: 3}}}
	b.chat = allyChat{order: orders.AttackLeft, mustAcknowledge: true}
	b.reportToAlly()
	b.reportToAlly()
	want := []table.Action{{Verb: table.Say, Text: orders.AlreadyDefeated.Phrase()}}
	if !slices.Equal(seat.sent, want) {
		t.Errorf("the bot sent %+v, want %+v", seat.sent, want)
	}
}

// A recordingSeat keeps the actions that are sent to it.
type recordingSeat struct {
	table.Seat
	sent []table.Action
}

func (s *recordingSeat) Send(a table.Action) { s.sent = append(s.sent, a) }

func TestEnginesShareOneBudget(t *testing.T) {
	b := &budget{memory: 90}
	defer b.addEngine()()
	first := b.allocate(false)
	defer b.addEngine()()
	second := b.allocate(false)
	b.release(first)
	b.release(second)
	cores := runtime.GOMAXPROCS(0)
	third := b.allocate(false)
	if first != (allocation{cores, 90}) || second != (allocation{1, 45}) || third != (allocation{cores, 45}) {
		t.Errorf("the shares were %v, %v and %v", first, second, third)
	}
}
