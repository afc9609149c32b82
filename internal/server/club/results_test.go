package club

import (
	"errors"
	"strings"
	"testing"
	"time"

	"jadewar/fourstate"
	"jadewar/table"
)

func TestOnlyReasonableTermsAreRated(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		for flags, wantReason := range map[string]string{
			"jade":                          "",
			"jade -size=8x12 -clock=1m+0s":  "",
			"jade -clock=10s":               "",
			"war":                           "",
			"war -rules=modern":             "",
			"war -house=quiet-limit=200":    "",
			"jade -clock=1ns":               "unrated-clock",
			"jade -clock=2s+0s":             "unrated-clock",
			"jade -clock=900h":              "unrated-clock",
			"jade -clock=5m+900h":           "unrated-clock",
			"jade -size=5x7":                "unrated-board",
			"jade -size=7x26":               "unrated-board",
			"war -house=quiet-limit=2":      "unrated-quiet-limit",
			"war -house=quiet-limit=100000": "unrated-quiet-limit",
		} {
			ann.mustDo("open " + flags + " -rated")
			var reason string
			if ann.at.Unrated != nil {
				reason = ann.at.Unrated.Code
			}
			inHall := bo.tables()[0]
			rated := wantReason == ""
			if reason != wantReason || ann.at.Rated != rated || inHall.Rated != rated ||
				(inHall.Unrated == nil) != rated {
				w.Errorf("%s: Ann is told %+v, and the hall has %+v", flags, ann.at, inHall)
			}
			ann.mustDo("leave")
		}
		ann.mustDo("open jade -rated -clock=5s")
		bo.mustDo("enter 1")
		playOpening(ann, bo)
		bo.mustDo("leave")
		if games := bo.games(); len(games) != 1 || games[0].Rated || bo.ladder("jade") != "" {
			w.Errorf("the games are %+v", games)
		}
	})
}

func TestAGameIsCancelledUntilBothSidesHavePlayed(t *testing.T) {
	endings := map[string]func(first, second *person){
		"the first player leaves":   func(first, _ *person) { first.mustDo("leave") },
		"the first player is late":  func(first, _ *person) { first.advance(11 * time.Second) },
		"the second player resigns": func(first, second *person) { first.mustDo("F6o"); second.mustDo("resign") },
		"the second player is late": func(first, _ *person) { first.mustDo("F6o"); first.advance(11 * time.Second) },
	}
	for name, end := range endings {
		for earlierGames := range 2 {
			withFixture(t, func(w *fixture) {
				first, second := w.connect("Ann"), w.connect("Bo")
				first.mustDo("open jade -rated -clock=10s")
				second.mustDo("enter 1")
				if earlierGames == 1 {
					playOpening(first, second)
					first.mustDo("resign", "new")
					first, second = second.state(), first
				}
				end(first, second)
				if len(second.games()) != earlierGames || !first.hasMessage(msgCancelled) ||
					!second.hasMessage(msgCancelled) {
					w.Errorf("when %s after %d games, the games are %+v", name, earlierGames, second.games())
				}
			})
		}
	}
}

func TestACancelledGameAddsNoWin(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		expectWins := func(when string, want int) {
			players := ann.state().Players
			if got := players[0].Wins + players[1].Wins; got != want {
				w.Errorf("%s the table has %d wins, want %d", when, got, want)
			}
		}
		ann.mustDo("open jade")
		bo.mustDo("enter 1")
		ann.mustDo("resign")
		expectWins("after a cancelled game", 0)
		ann.mustDo("new")
		expectWins("in the next game", 0)
		playOpening(bo.state(), ann)
		ann.mustDo("resign")
		expectWins("after a game that counts", 1)
		ann.mustDo("new")
		expectWins("in the game after that", 1)
	})
}

func TestACancelledWarOfFourEndsForEveryone(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		ann.mustDo("open war -rated -debug -d2=bot -d3=bot", "start")
		bo.mustDo("enter 1", "start")
		ann.mustDo("(0,1,2) (0,1,1)")
		bo.mustDo("leave")
		if !ann.state().Over() || !ann.hasMessage(msgCancelled) || len(ann.games()) != 0 {
			w.Errorf("Ann sees %+v, and the games are %+v", ann.View.Position, ann.games())
		}
	})
}

func TestACorrespondenceGameIsCancelledUntilBothHavePlayed(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		ann.mustDo("jade challenge Bo", "jade challenge Bo", "jade challenge Bo", "jade move 2 F6o", "jade move 3 F6o")
		bo.mustDo("jade resign 1", "jade move 3 A4x", "jade resign 3")
		w.ageDeadline(2, 1, 7*day)
		w.advance(2 * boardSweepInterval)
		if games := bo.games(); len(games) != 1 || games[0].Moves != 2 || len(ann.boardList()) != 0 {
			w.Errorf("the games are %+v, and Ann's boards %+v", games, ann.boardList())
		}
		if text := must(w.Command("token of Ann", "jade board 2")); !strings.Contains(text, "cancelled") {
			w.Errorf("the board is printed as\n%s", text)
		}
	})
}

func TestARatedWarEndsWhenNobodyFights(t *testing.T) {
	withFixture(t, func(w *fixture) {
		players := []*person{w.connect("Ann"), w.connect("Bo")}
		players[0].mustDo("open war -two -rated -debug", "start")
		players[1].mustDo("enter 1", "start")
		for i := range 70 {
			p := players[i%2]
			a, b := fourstate.At(p.Seat, 1, 2), fourstate.At(p.Seat, 1, 1)
			p.mustDo([]fourstate.Move{{From: a, To: b}, {From: b, To: a}}[i/2%2].String())
		}
		if games := players[0].games(); len(games) != 1 || !games[0].Rated || games[0].Players[0].Score != 0.5 {
			w.Errorf("the games are %+v", games)
		}
	})
}

func TestARatedWarLimitsTheTimeToDeploy(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		ann.mustDo("open war -two -rated -debug", "start")
		w.advance(6 * time.Minute)
		bo.mustDo("enter 1")
		w.advance(4*time.Minute + 30*time.Second)
		if !bo.hasMessage(msgDeployTime) || !bo.hasMessage(msgDeployWarning) || ann.hasMessage(msgDeployWarning) ||
			bo.at.Table != 1 {
			w.Errorf("Bo was told %s", bo.receivedText())
		}
		w.advance(40 * time.Second)
		if why := bo.state().at.Reason; why == nil || !errors.Is(why, errDeployLate) || !ann.state().Player(2).Open {
			w.Errorf("Bo is at %+v, and the seats are %+v", bo.at, ann.Players)
		}
		if len(ann.games()) != 0 {
			w.Error("a war that never began has a result")
		}
	})
}

func TestABotNeverLosesOnTime(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann := w.connect("Ann")
		// The test's bot never moves, like one that is waiting for a processor.
		ann.mustDo("open jade -rated -clock=10s -d1=bot:hard", "F6o")
		w.advance(time.Minute)
		if !ann.state().Playing() {
			w.Errorf("the game has ended as %+v", ann.View.Defeats)
		}
	})
}

func TestARemovedMembersNamesakeIsRatedAsThemselves(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo, chen, dee := w.connect("Ann"), w.connect("Bo"), w.connect("Chen"), w.connect("Dee")
		ann.mustDo("open war -rated -debug", "start")
		dee.mustDo("enter 1 3", "start")
		bo.mustDo("enter 1 1", "start")
		chen.mustDo("enter 1 2", "start")
		ann.mustDo("(0,1,2) (0,1,1)")
		bo.mustDo("(1,1,2) (1,1,1)")
		must(0, w.store.RemoveMember(must(w.findMember("Ann")).ID))
		w.advance(time.Second)
		chen.mustDo("leave")
		bo.mustDo("release 2")
		dee.mustDo("yes")

		namesake := w.connect("Ann")
		namesake.mustDo("enter 1 2")
		bo.mustDo("new")
		chen.mustDo("enter 1", "layout "+annsArmy, "start")
		namesake.mustDo("layout "+annsArmy, "start")
		dee.mustDo("start")
		bo.mustDo("start", "(1,1,2) (1,1,1)")
		namesake.mustDo("(2,1,2) (2,1,1)", "leave")
		chen.mustDo("leave")
		games := bo.games()
		if len(games) != 2 || !games[0].Rated || bo.Player(2).Name != "Ann" ||
			!strings.Contains(bo.ladder("war"), "Ann 14") {
			w.Errorf("the games are %+v, and the ladder is %s", games, bo.ladder("war"))
		}
	})
}

func TestALinkThatDiesOnSittingDownStopsTheClock(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		ann.seat.(table.RemoteSeat).Heard(table.Moment{})
		ann.mustDo("open jade -rated -clock=10s")
		bo.mustDo("enter 1")
		w.advance(30 * time.Second)
		ann.seat.(table.RemoteSeat).Heard(table.Moment{})
		if !ann.state().Playing() || ann.Clock.Left() != 10*time.Second {
			w.Errorf("Ann's clock is %+v", ann.Clock)
		}
	})
}

func TestAPassCountsAsPlayingAndAMissedFirstTurnDoesNot(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		ann.mustDo("open war -two -rated -debug", "start")
		bo.mustDo("enter 1", "start")
		ann.mustDo("(0,1,2) (0,1,1)")
		w.advance(31 * time.Second)
		if !ann.state().Over() || !ann.hasMessage(msgCancelled) || len(ann.games()) != 0 {
			w.Fatalf("after Bo missed his first turn, the games are %+v", ann.games())
		}
		ann.mustDo("new", "start")
		bo.mustDo("start", "pass")
		ann.mustDo("(0,1,2) (0,1,1)")
		bo.mustDo("leave")
		if got := bo.ladder("war"); got != "Ann 1579/1 Bo 1421/1" {
			w.Errorf("after Bo passed and left, the ladder is %s", got)
		}
	})
}

func TestAPlayerWhoNeverMovesHasNoShareInAWin(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo, chen, dee := w.connect("Ann"), w.connect("Bo"), w.connect("Chen"), w.connect("Dee")
		ann.mustDo("open war -rated -debug", "start")
		for _, p := range []*person{bo, chen, dee} {
			p.mustDo("enter 1", "start")
		}
		ann.mustDo("(0,1,2) (0,1,1)")
		bo.mustDo("(1,1,2) (1,1,1)")
		w.advance(31 * time.Second)
		bo.mustDo("leave")
		dee.mustDo("leave")
		if scores := ann.games()[0].Players; scores[0].Score != 1 || scores[2].Score != 0 {
			w.Errorf("the scores are %+v", scores)
		}
	})
}
