package club

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"jadewar/internal/server/hall"
	"jadewar/net"
	"jadewar/table"
)

// beginTournament has the first of some members organise tournament 1, in which they all play.
func (w *fixture) beginTournament(request string, names ...string) (people []*person) {
	for _, name := range names {
		people = append(people, w.connect(name))
	}
	people[0].mustDo("tournament " + request)
	for _, p := range people {
		p.mustDo("signup 1")
	}
	people[0].mustDo("begin 1")
	return people
}

func (p *person) tournament() hall.Tournament {
	p.advance(adminPollInterval)
	return *p.latest(func(n hall.News) bool { return n.Tournament != nil }).Tournament
}

func (p *person) standings() string {
	p.advance(adminPollInterval)
	p.mustDo("standings 1")
	news := p.latest(func(n hall.News) bool { return n.Standings != nil })
	var lines []string
	for _, e := range news.Standings {
		lines = append(lines, fmt.Sprintf("%s %v/%d", e.Name, e.Points, e.Games))
	}
	return fmt.Sprint(strings.Join(lines, ", "), ", over ", *news.Over)
}

// resignInTurn has each of some people resign, if they are in a game that is not over. So the last ones win.
func resignInTurn(people ...*person) {
	for _, p := range people {
		if p.state().Playing() {
			p.mustDo("resign")
		}
	}
}

func TestARoundRobinRunsByItselfAndOutlastsAKill(t *testing.T) {
	withFixture(t, func(w *fixture) {
		people := w.beginTournament("jade -break=30s", "Ann", "Bo", "Chen")
		ann, bo, chen := people[0], people[1], people[2]
		for round := 1; round <= 3; round++ {
			w.kill()
			for _, p := range people {
				p.reconnect()
			}
			resignInTurn(chen, bo)
			shown := ann.tournament()
			if round < 3 && (shown.Stage != hall.OnBreak || shown.BreakLeftMillis < 29_000) || shown.Round != round {
				t.Fatalf("after round %d: %+v", round, shown)
			}
			w.advance(31 * time.Second)
		}
		if got := bo.standings(); got != "Ann 2/2, Bo 1/2, Chen 0/2, over true" {
			t.Error(got)
		}
		chen.mustDo("member Bo")
		placings := chen.latest(func(n hall.News) bool { return n.Member != nil }).Member.Placings
		if len(placings) != 1 || placings[0].Place != 2 || placings[0].Entrants != 3 || len(chen.games()) != 3 {
			t.Errorf("Bo's page has %+v, and the games are %+v", placings, chen.games())
		}
	})
}

func TestOnlyTheOrganiserBeginsAndOnlyThePairedSit(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo, chen := w.connect("Ann"), w.connect("Bo"), w.connect("Chen")
		ann.expect("tournament jade -rounds=99", errRounds)
		ann.expect("tournament jade -wait=0s", errPause)
		ann.expect("tournament jade -d1=bot", errBotsInDuel)
		ann.mustDo("tournament jade", "signup 1")
		w.kill()
		ann.reconnect().resend("signup 1")
		ann.expect("begin 1", errTooFewEntrants)
		bo.reconnect().mustDo("signup 1")
		bo.expect("begin 1", errNotOrganiser)
		bo.seat.Close()
		ann.mustDo("begin 1")
		ann.expect("begin 1", errTournamentBegun)
		chen.reconnect().expect("enter 1", errReserved)
		for _, line := range []string{"bot 1", "bot 0", "sit 1", "abort"} {
			ann.expect(line, hall.ErrTournamentTable)
		}
		bo.reconnect()
		w.advance(time.Second)
		resignInTurn(bo)
		ann.expect("new", hall.ErrTournamentTable)
	})
}

func TestAResentRequestCreatesOneTournament(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann := w.connect("Ann")
		ann.mustDo("tournament war")
		w.kill()
		ann.reconnect().resend("tournament war")
		if got := ann.latest(func(n hall.News) bool { return n.Created != 0 }).Created; got != 1 {
			t.Errorf("tournament %d was created", got)
		}
		ann.mustDo("tournament jade")
		ann.expect("tournament jade", errOrganising)
		ann.mustDo("cancel 1", "tournament jade")
	})
}

func TestAPlayerWhoDoesNotTurnUpLosesAfterTheWait(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo, chen := w.connect("Ann"), w.connect("Bo"), w.connect("Chen")
		// Bo is busy with another game, which the tournament does not interrupt.
		bo.mustDo("open jade")
		chen.mustDo("enter 1")
		ann.mustDo("tournament jade -wait=2m", "signup 1")
		bo.mustDo("signup 1")
		ann.mustDo("begin 1")
		w.advance(119 * time.Second)
		if got := ann.standings(); got != "Ann 0/0, Bo 0/0, over false" || !bo.hasMessage(msgCalled) {
			t.Errorf("during the wait: %s", got)
		}
		w.advance(time.Second)
		if got := ann.standings(); got != "Ann 1/1, Bo 0/1, over true" || !ann.at.Reason.Is(errWalkover) {
			t.Errorf("after the wait: %s, and Ann is at %+v", got, ann.at)
		}
		if !bo.hasMessage(errAbsent) || !bo.Playing() || len(ann.games()) != 0 {
			t.Errorf("Bo is at %+v", bo.at)
		}
	})
}

func TestABotTakesTheSeatOfAPlayerWhoDoesNotDeploy(t *testing.T) {
	withFixture(t, func(w *fixture) {
		people := w.beginTournament("war -debug -wait=1m -rounds=1 -d1=bot:3", "Ann", "Bo", "Chen", "Dee", "Eli")
		ann, bo, chen, dee, eli := people[0], people[1], people[2], people[3], people[4]
		for _, p := range []*person{ann, bo, chen, eli} {
			p.mustDo("start")
		}
		if !eli.state().Playing() || eli.Player(1).Display != table.BotOfLevel(3) || ann.Playing() {
			t.Fatalf("the last table has %+v", eli.Players)
		}
		eli.mustDo("leave")
		w.advance(61 * time.Second)
		if !ann.state().Playing() || !ann.Player(2).Display.IsBot() || dee.state().at.Table != 0 {
			t.Fatalf("the first table has %+v", ann.Players)
		}
		resignInTurn(bo, chen)
		// Dee's side has won, but Dee has no share in that.
		if got := ann.standings(); got != "Ann 1/1, Bo 0/1, Chen 0/1, Dee 0/1, Eli 0/1, over true" {
			t.Error(got)
		}
	})
}

func TestAPlayerMayStepOutAndComeBackDuringTheWait(t *testing.T) {
	withFixture(t, func(w *fixture) {
		people := w.beginTournament("war -two -debug", "Ann", "Bo")
		for _, p := range people {
			p.mustDo("leave")
		}
		w.advance(time.Minute)
		for _, p := range people {
			if p.state().at.Table != 0 || !p.hasMessage(msgCalled) {
				t.Errorf("%s is at %+v", p.name, p.at)
			}
			p.mustDo("enter 1", "layout "+annsArmy, "start")
		}
		if !people[0].state().Playing() || people[0].at.Tournament != 1 {
			t.Errorf("Ann is at %+v", people[0].at)
		}
	})
}

func TestScoresFollowThePlayersThroughASwap(t *testing.T) {
	withFixture(t, func(w *fixture) {
		people := w.beginTournament("jade -rated", "Ann", "Bo")
		ann, bo := people[0].state(), people[1].state()
		ann.mustDo("F6o")
		bo.mustDo("swap", "resign")
		if got := ann.standings(); got != "Ann 1/1, Bo 0/1, over true" || !ann.games()[0].Rated {
			t.Error(got, ann.games())
		}
	})
}

func TestAnOutdatedProgramIsToldToUpdateOnlyForATournament(t *testing.T) {
	withFixture(t, func(w *fixture) {
		w.connect("Bo").mustDo("tournament jade")
		arrival := w.arrival("Ann")
		arrival.NoTournaments = true
		ann := &person{fixture: w, seat: must(w.Admit(arrival))}
		for line, want := range map[string]error{"signup 1": net.ErrVersion, "mute Bo": nil} {
			ann.seat.Send(table.Action{Verb: table.Move, Text: line})
			if err := ann.receive(); (err == nil) != (want == nil) || err != nil && !net.ErrVersion.Is(err) {
				t.Errorf("%s gives %v", line, err)
			}
		}
		if strings.Contains(ann.receivedText(), "organiser") {
			t.Error("it was sent a tournament")
		}
	})
}

func TestAQuitThatWasMeantForTheLastRoundDoesNotLoseTheNext(t *testing.T) {
	withFixture(t, func(w *fixture) {
		people := w.beginTournament("jade -rounds=2 -break=0s", "Ann", "Bo")
		ann := people[0]
		resignInTurn(ann)
		seen := ann.Moment
		w.advance(time.Second)
		ann.seat.Send(table.Action{Verb: table.Quit, Seen: seen})
		if err := ann.receive(); !table.ErrStale.Is(err) || !ann.Playing() {
			t.Errorf("the old Quit gives %v", err)
		}
		ann.expect("pause", table.ErrTerms)
	})
}

func TestCallingOffClosesTheTablesThatAreStillWaiting(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann := w.beginTournament("war", "Ann", "Bo")[0]
		ann.mustDo("cancel 1")
		if got := ann.standings(); got != "Ann 0/0, Bo 0/0, over true" || len(ann.tables()) != 0 {
			t.Error(got, ann.tables())
		}
	})
}

func TestAnUnansweredOfferOfPeaceDoesNotStallATournament(t *testing.T) {
	withFixture(t, func(w *fixture) {
		people := w.beginTournament("war -two -debug", "Ann", "Bo")
		people[0].mustDo("start")
		people[1].mustDo("start", "peace")
		w.advance(heldTournamentGameTimeout + 2*tableSweepInterval)
		if got := people[0].standings(); got != "Ann 0/0, Bo 0/0, over true" {
			t.Error(got)
		}
	})
}
