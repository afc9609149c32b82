package table_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
)

const gracePeriod = 2 * time.Minute

// withBots returns a config whose bots do nothing by themselves, and the seats that they are given.
func withBots(t *testing.T) (table.Config, *[]*player) {
	bots := new([]*player)
	return table.Config{Summon: func(seat table.Seat) { *bots = append(*bots, &player{T: t, seat: seat}) }}, bots
}

func (p *player) hasNotice(verb table.Verb, seat int) {
	p.Helper()
	told := func(u table.Update) bool { return u.Notice != nil && *u.Notice == table.Notice{Verb: verb, Seat: seat} }
	if !slices.ContainsFunc(p.state().heard, told) {
		p.Errorf("seat %d was not told of %s %d", p.Seat, verb, seat)
	}
}

func expectRefusal(t *testing.T, tab *table.Table, g table.Guest, want error) error {
	t.Helper()
	_, err := tab.Join(g)
	if !errors.Is(err, want) {
		t.Fatalf("%+v got %v, want %v", g, err, want)
	}
	return err
}

func TestAnArmyIsLeftAloneForTwoMinutes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config, _ := withBots(t)
		tab, p := startWar(t, config)
		p[0].expect("release 3", table.ErrNotAway)
		for range 2 {
			p[3].seat.Close()
			time.Sleep(gracePeriod - time.Second)
			for _, line := range []string{"release 3", "bot 3", "surrender 3"} {
				p[1].expect(line, table.ErrTooSoon)
			}
			p[3] = join(t, tab, "Dee")
		}
	})
}

func TestAnArmyOpensOnlyWithItsAllysYes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tab, p := startWar(t, table.Config{})
		p[3].seat.Send(table.Action{Verb: table.Note, Text: "1=9"})
		p[3].seat.Close()
		p[1].seat.Close()
		time.Sleep(gracePeriod)
		p[0].expect("release 3", table.ErrNoAlly)
		p[1] = join(t, tab, "Bo")

		p[0].mustDo("peace")
		late := table.Action{Verb: table.Yes, Question: p[1].state().Question.Number}
		p[0].mustDo("no", "release 3")
		p[2].mustDo("yes")
		p[1].seat.Send(late)
		if !errors.Is(p[1].receive(), table.ErrStale) {
			t.Fatal("a yes to PEACE was taken for a yes to the release")
		}
		_ = expectRefusal(t, tab, table.Guest{Seat: 3, Token: "Eve"}, table.ErrSeatTaken)
		p[1].mustDo("yes")
		p[2].hasNotice(table.Release, 3)
		eve := join(t, tab, "Eve")
		if eve.Seat != 3 || "layout "+eve.Layout != deploy || eve.Notes != "" || !eve.Player(3).Claimed {
			t.Errorf("Eve should take over seat 3 and its army: %+v", eve.State)
		}
		p[0].hasNotice(table.Claim, 3)
		_ = expectRefusal(t, tab, table.Guest{Token: "Dee", Returning: true}, table.ErrSeatLost)
	})
}

func TestAnArmyWithNoPersonForAnAllyNeverOpens(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, two := openWithGuests(t, table.Config{Game: games.War(fourstate.Rules{Two: true})})
		for _, p := range two {
			p.mustDo(deploy, "start")
		}
		config, _ := withBots(t)
		_, four := startWar(t, config)
		for _, p := range []*player{two[1], four[1], four[3]} {
			p.seat.Close()
		}
		time.Sleep(gracePeriod)
		two[0].expect("release 2", table.ErrNoAlly)
		four[0].mustDo("bot 1")
		four[2].mustDo("yes")
		four[0].expect("release 3", table.ErrNoAlly)

		two[0].mustDo("surrender 2")
		two[0].hasNotice(table.Forfeit, 2)
		if !slices.Equal(two[0].View.Winners, []int{0}) {
			t.Errorf("after the absent seat surrendered: %+v", two[0].View)
		}
	})
}

func TestTheOwnerGetsAnArmyBack(t *testing.T) {
	for _, line := range []string{"bot 3 easy", "release 3"} {
		synctest.Test(t, func(t *testing.T) {
			config, bots := withBots(t)
			tab, p := startWar(t, config)
			p[3].seat.Close()
			time.Sleep(gracePeriod)
			p[0].mustDo(line)
			p[1].mustDo("yes")
			p[2].mustDo("yes")
			for _, bot := range *bots {
				if held := bot.state().Player(3); held.Display != table.BotHard || !held.StandIn || held.Name != "Dee" {
					t.Errorf("a hard bot should play for Dee: %+v", held)
				}
				_ = expectRefusal(t, tab, table.Guest{Name: "Dee", Seat: 3, Token: "Eve"}, table.ErrSeatTaken)
			}
			want := table.Player{Seat: 3, Name: "Dee", Display: table.LAN, Ready: true}
			if dee := join(t, tab, "Dee"); dee.Player(3) != want || "layout "+dee.Layout != deploy {
				t.Errorf("after %s, Dee comes back to %+v", line, dee.State)
			}
			p[0].hasNotice(table.Return, 3)
			for _, bot := range *bots {
				if bot.state().End == nil {
					t.Error("the bot is still seated")
				}
			}
		})
	}
}

func TestASeatWithNoArmyIsHandedOverAtOnce(t *testing.T) {
	_, war := openWithGuests(t, table.Config{Game: games.War(fourstate.Rules{Two: true})})
	war[1].mustDo(deploy, "start")
	tab, jade := openWithGuests(t, table.Config{Game: smallJade})
	war[1].seat.Close()
	jade[1].seat.Close()
	war[0].mustDo("release 2")
	jade[0].expect("surrender 1", table.ErrTooSoon)
	jade[0].mustDo("release 1")
	if eve := join(t, tab, "Eve"); eve.Seat != 1 || !war[0].Player(2).Open || war[0].Player(2).Ready {
		t.Errorf("Eve has seat %d, and the war has %+v", eve.Seat, war[0].Players)
	}
}

// mailedWar opens a war as a game file alone gives it: with armies and names, and no tokens.
func mailedWar(t *testing.T, steps ...table.Step) *table.Table {
	config := table.Config{Game: games.War(fourstate.Rules{}), Sitting: table.Sitting{Begun: true}, Steps: steps}
	for seat, name := range []string{"Ann", "Bo", "Chen", "Chen"} {
		player := table.Player{Seat: seat, Name: name, Display: table.LAN, Ready: true}
		config.Sitting.Places = append(
			config.Sitting.Places,
			table.Place{Player: player, Layout: fourstate.DefaultLayout().String()},
		)
	}
	tab, err := table.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.Close)
	return tab
}

func TestWhoseAnArmyIsIsNeverGuessed(t *testing.T) {
	tab := mailedWar(t)
	bo := join(t, tab, "bo")
	for _, name := range []string{"", "Eve", "Chen"} {
		err := expectRefusal(t, tab, table.Guest{Name: name, Seat: table.AnySeat, Token: "Eve"}, table.ErrWhose)
		if !strings.Contains(err.Error(), "(0: Ann, 2: Chen, 3: Chen)") {
			t.Errorf("the refusal does not list the seats: %v", err)
		}
	}
	if _, err := tab.Join(table.Guest{Seat: 3, Token: "Chen"}); err != nil || bo.Seat != 1 {
		t.Fatalf("asking for a seat gave %v, and Bo has seat %d", err, bo.Seat)
	}
	bo.hasNotice(table.Claim, 3)
}

func TestADefeatedSeatShowsANewcomerNothing(t *testing.T) {
	spy := join(t, mailedWar(t, table.Step{Verb: table.Surrender, Seat: 1}), "Bo")
	faceUp := func(p table.Piece) bool { return p.Kind != "?" }
	if spy.Seat != 1 || slices.ContainsFunc(spy.View.Pieces, faceUp) || len(spy.View.Layouts) != 1 {
		t.Errorf("seat %d sees %+v", spy.Seat, spy.View)
	}
}

func TestAQuestionForTheAbsentHoldsNobodyUp(t *testing.T) {
	for _, wayOn := range []string{"no", "(0,0,2) (4,2,1)", "surrender 3"} {
		synctest.Test(t, func(t *testing.T) {
			_, p := startWar(t, table.Config{})
			p[3].seat.Close()
			p[1].mustDo("peace")
			p[0].mustDo("yes")
			p[0].expect("no", table.ErrNotAsked)
			p[2].mustDo("yes")
			p[1].seat.Close()
			time.Sleep(gracePeriod)
			p[0].mustDo(wayOn)
			if p[0].Over() || p[0].Question != nil && p[0].Question.Verb == table.Peace {
				t.Errorf("after %s: %+v", wayOn, p[0].State)
			}
		})
	}
}
