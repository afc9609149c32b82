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
	inWorld(t, func(w *world) {
		ann, bo := w.come("Ann"), w.come("Bo")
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
			ann.does("open " + flags + " -rated")
			var reason string
			if ann.at.Unrated != nil {
				reason = ann.at.Unrated.Code
			}
			inHall := bo.tables()[0]
			rated := wantReason == ""
			if reason != wantReason || ann.at.Rated != rated || inHall.Rated != rated || (inHall.Unrated == nil) != rated {
				w.Errorf("%s: Ann is told %+v, and the hall has %+v", flags, ann.at, inHall)
			}
			ann.does("leave")
		}
		ann.does("open jade -rated -clock=5s")
		bo.does("enter 1")
		playOpening(ann, bo)
		bo.does("leave")
		if games := bo.games(); len(games) != 1 || games[0].Rated || bo.ladder("jade") != "" {
			w.Errorf("the games are %+v", games)
		}
	})
}

func TestAGameIsCancelledUntilBothSidesHavePlayed(t *testing.T) {
	endings := map[string]func(first, second *person){
		"the first player leaves":   func(first, _ *person) { first.does("leave") },
		"the first player is late":  func(first, _ *person) { first.pass(11 * time.Second) },
		"the second player resigns": func(first, second *person) { first.does("F6o"); second.does("resign") },
		"the second player is late": func(first, _ *person) { first.does("F6o"); first.pass(11 * time.Second) },
	}
	for name, end := range endings {
		for earlierGames := range 2 {
			inWorld(t, func(w *world) {
				first, second := w.come("Ann"), w.come("Bo")
				first.does("open jade -rated -clock=10s")
				second.does("enter 1")
				if earlierGames == 1 {
					playOpening(first, second)
					first.does("resign", "new")
					first, second = second.now(), first
				}
				end(first, second)
				if len(second.games()) != earlierGames || !first.wasTold(msgCancelled) || !second.wasTold(msgCancelled) {
					w.Errorf("when %s after %d games, the games are %+v", name, earlierGames, second.games())
				}
			})
		}
	}
}

func TestACancelledWarOfFourEndsForEveryone(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bo := w.come("Ann"), w.come("Bo")
		ann.does("open war -rated -debug -d2=bot -d3=bot", "start")
		bo.does("enter 1", "start")
		ann.does("(0,1,2) (0,1,1)")
		bo.does("leave")
		if !ann.now().Over() || !ann.wasTold(msgCancelled) || len(ann.games()) != 0 {
			w.Errorf("Ann sees %+v, and the games are %+v", ann.View.Position, ann.games())
		}
	})
}

func TestACorrespondenceGameIsCancelledUntilBothHavePlayed(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bo := w.come("Ann"), w.come("Bo")
		ann.does("jade challenge Bo", "jade challenge Bo", "jade challenge Bo", "jade move 2 F6o", "jade move 3 F6o")
		bo.does("jade resign 1", "jade move 3 A4x", "jade resign 3")
		w.ageDeadline(2, 1, 7*day)
		w.pass(2 * boardSweepInterval)
		if games := bo.games(); len(games) != 1 || games[0].Moves != 2 || len(ann.boardList()) != 0 {
			w.Errorf("the games are %+v, and Ann's boards %+v", games, ann.boardList())
		}
		if text := must(w.Command("token of Ann", "jade board 2")); !strings.Contains(text, "cancelled") {
			w.Errorf("the board is printed as\n%s", text)
		}
	})
}

func TestARatedWarEndsWhenNobodyFights(t *testing.T) {
	inWorld(t, func(w *world) {
		players := []*person{w.come("Ann"), w.come("Bo")}
		players[0].does("open war -two -rated -debug", "start")
		players[1].does("enter 1", "start")
		for i := range 70 {
			p := players[i%2]
			a, b := fourstate.At(p.Seat, 1, 2), fourstate.At(p.Seat, 1, 1)
			p.does([]fourstate.Move{{From: a, To: b}, {From: b, To: a}}[i/2%2].String())
		}
		if games := players[0].games(); len(games) != 1 || !games[0].Rated || games[0].Players[0].Score != 0.5 {
			w.Errorf("the games are %+v", games)
		}
	})
}

func TestARatedWarLimitsTheTimeToDeploy(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bo := w.come("Ann"), w.come("Bo")
		ann.does("open war -two -rated -debug", "start")
		w.pass(6 * time.Minute)
		bo.does("enter 1")
		w.pass(4*time.Minute + 30*time.Second)
		if !bo.wasTold(msgDeployTime) || !bo.wasTold(msgDeployWarning) || ann.wasTold(msgDeployWarning) || bo.at.Table != 1 {
			w.Errorf("Bo was told %s", bo.heard())
		}
		w.pass(40 * time.Second)
		if why := bo.now().at.Why; why == nil || !errors.Is(why, errDeployLate) || !ann.now().Player(2).Open {
			w.Errorf("Bo is at %+v, and the seats are %+v", bo.at, ann.Players)
		}
		if len(ann.games()) != 0 {
			w.Error("a war that never began has a result")
		}
	})
}

func TestABotNeverLosesOnTime(t *testing.T) {
	inWorld(t, func(w *world) {
		ann := w.come("Ann")
		// The test's bot never moves, like one that is waiting for a processor.
		ann.does("open jade -rated -clock=10s -d1=bot:hard", "F6o")
		w.pass(time.Minute)
		if !ann.now().Playing() {
			w.Errorf("the game has ended as %+v", ann.View.Defeats)
		}
	})
}

func TestARemovedMembersNamesakeIsRatedAsThemselves(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bo, chen, dee := w.come("Ann"), w.come("Bo"), w.come("Chen"), w.come("Dee")
		ann.does("open war -rated -debug", "start")
		dee.does("enter 1 3", "start")
		bo.does("enter 1 1", "start")
		chen.does("enter 1 2", "start")
		ann.does("(0,1,2) (0,1,1)")
		bo.does("(1,1,2) (1,1,1)")
		must(0, w.store.RemoveMember(must(w.findMember("Ann")).ID))
		w.pass(time.Second)
		chen.does("leave")
		bo.does("release 2")
		dee.does("yes")

		namesake := w.come("Ann")
		namesake.does("enter 1 2")
		bo.does("new")
		chen.does("enter 1", "layout "+annsArmy, "start")
		namesake.does("layout "+annsArmy, "start")
		dee.does("start")
		bo.does("start", "(1,1,2) (1,1,1)")
		namesake.does("(2,1,2) (2,1,1)", "leave")
		chen.does("leave")
		games := bo.games()
		if len(games) != 2 || !games[0].Rated || bo.Player(2).Name != "Ann" || !strings.Contains(bo.ladder("war"), "Ann 14") {
			w.Errorf("the games are %+v, and the ladder is %s", games, bo.ladder("war"))
		}
	})
}

func TestALinkThatDiesOnSittingDownStopsTheClock(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bo := w.come("Ann"), w.come("Bo")
		ann.seat.(table.RemoteSeat).Heard(table.Moment{})
		ann.does("open jade -rated -clock=10s")
		bo.does("enter 1")
		w.pass(30 * time.Second)
		ann.seat.(table.RemoteSeat).Heard(table.Moment{})
		if !ann.now().Playing() || ann.Clock.Left() != 10*time.Second {
			w.Errorf("Ann's clock is %+v", ann.Clock)
		}
	})
}

func TestAPassCountsAsPlayingAndAMissedFirstTurnDoesNot(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bo := w.come("Ann"), w.come("Bo")
		ann.does("open war -two -rated -debug", "start")
		bo.does("enter 1", "start")
		ann.does("(0,1,2) (0,1,1)")
		w.pass(31 * time.Second)
		if !ann.now().Over() || !ann.wasTold(msgCancelled) || len(ann.games()) != 0 {
			w.Fatalf("after Bo missed his first turn, the games are %+v", ann.games())
		}
		ann.does("new", "start")
		bo.does("start", "pass")
		ann.does("(0,1,2) (0,1,1)")
		bo.does("leave")
		if got := bo.ladder("war"); got != "Ann 1579/1 Bo 1421/1" {
			w.Errorf("after Bo passed and left, the ladder is %s", got)
		}
	})
}

func TestAPlayerWhoNeverMovesHasNoShareInAWin(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bo, chen, dee := w.come("Ann"), w.come("Bo"), w.come("Chen"), w.come("Dee")
		ann.does("open war -rated -debug", "start")
		for _, p := range []*person{bo, chen, dee} {
			p.does("enter 1", "start")
		}
		ann.does("(0,1,2) (0,1,1)")
		bo.does("(1,1,2) (1,1,1)")
		w.pass(31 * time.Second)
		bo.does("leave")
		dee.does("leave")
		if scores := ann.games()[0].Players; scores[0].Score != 1 || scores[2].Score != 0 {
			w.Errorf("the scores are %+v", scores)
		}
	})
}
