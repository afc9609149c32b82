package club

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jadewar/internal/server/hall"
	"jadewar/net"
	"jadewar/table"
)

func TestARatedGameFromTheHallToTheLadder(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo, chen := w.connect("Ann"), w.connect("Bo"), w.connect("Chen")
		ann.expect("F6o", errInHall)
		ann.mustDo("find jade")
		if tables := chen.tables(); len(tables) != 1 || !tables[0].Rated || tables[0].Clock != "10m+5s" {
			w.Fatalf("the hall has %+v", tables)
		}
		bo.mustDo("find jade")
		ann.mustDo("F6o")
		bo.mustDo("swap")
		ann.expect("undo", table.ErrTerms)
		ann.mustDo("leave")
		got := chen.ladder("jade")
		if got != "Bo 1579/1 Ann 1421/1" || !slices.Equal(bo.state().View.Winners, []int{0}) ||
			ann.at.Table != 0 {
			w.Errorf("the ladder is %s, and Bo sees %+v", got, bo.View)
		}
		chen.mustDo("record 1")
		if file := chen.latest(
			func(n hall.News) bool { return n.Record != "" },
		).Record; !strings.Contains(file, "player 0 Bo\nplayer 1 Ann\n") ||
			!strings.Contains(file, "resign 1 left\n# result: won by seat 0 (Bo)") {
			w.Errorf("the record is\n%s", file)
		}
		chen.mustDo("watch 1")
		chen.expect("sit 1", table.ErrSeatTaken)
		bo.mustDo("new")
		chen.mustDo("sit 0", "A1x")
		bo.mustDo("B2o", "quit")
		chen.mustDo("leave")
		if tables := ann.tables(); len(tables) != 0 || ann.ladder("jade") != "Chen 1588/1 Bo 1496/2 Ann 1421/1" {
			w.Errorf("the hall has %+v, and the ladder %s", tables, ann.ladder("jade"))
		}
		if left := must(filepath.Glob(w.dir.path("games/0/*"))); len(left) != 2 {
			w.Errorf("the files are %q", left)
		}
	})
}

func TestOneMemberHasOnePlace(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		ann.mustDo("open war -two -debug", "start")
		ann.expect("open jade", errSeated)
		ann.expect("enter 1 2", errSeated)
		ann.expect("watch 1", errOwnTable)
		bo.mustDo("enter 1", "start")
		again := w.connect("Ann")
		if !errors.Is(ann.state().End, table.ErrReplaced) || again.at.Table != 1 || again.Seat != 0 ||
			!again.Playing() {
			w.Errorf("the first visit has %v, and the second is at %+v", ann.End, again.at)
		}
		stale := w.arrival("Ann")
		stale.Returning, stale.Session = true, "the first"
		if _, err := w.Admit(stale); !errors.Is(err, table.ErrReplaced) {
			w.Errorf("the first program's coming back gives %v", err)
		}
	})
}

func TestOnlookersAreListedAndTalkUnheard(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo, chen, dee := w.connect("Ann"), w.connect("Bo"), w.connect("Chen"), w.connect("Dee")
		ann.mustDo("open jade -d1=bot", "invite dee")
		bo.mustDo("watch 1")
		chen.mustDo("watch 1", "say she should play C3x")
		chen.expect("C3x", table.ErrOnlooker)
		if strings.Contains(ann.receivedText()+dee.receivedText(), "C3x\",\"done") ||
			!strings.Contains(bo.receivedText(), "she should") {
			w.Error("an onlooker's talk went astray")
		}
		if !strings.Contains(ann.receivedText(), `"onlookers":["Bo","Chen"]`) ||
			!strings.Contains(dee.receivedText(), `"invited":{"by":"Ann","table":1}`) ||
			len(dee.tables()[0].Onlookers) != 2 {
			w.Errorf("Ann was told %s", ann.receivedText())
		}
	})
}

// Ann's army is all that differs between the two runs.
func TestNothingThatOthersAreToldDependsOnAHiddenRank(t *testing.T) {
	run := func(army string) (heard string) {
		withFixture(t, func(w *fixture) {
			ann, bo, chen, dee := w.connect("Ann"), w.connect("Bo"), w.connect("Chen"), w.connect("Dee")
			ann.mustDo("open war -rated -d2=bot -d3=bot", "layout "+army, "start")
			bo.mustDo("enter 1", "layout "+bosArmy, "start")
			ann.mustDo("(0,1,2) (0,1,1)")
			chen.mustDo("watch 1", "games", "member Ann")
			dee.expect("record 1", errNoGame)
			dee.expect("enter 1 0", table.ErrSeatTaken)
			bo.mustDo("(1,1,2) (1,1,1)", "leave")
			bo.expect("watch 1", errOwnTable)
			bo.mustDo("enter 1")
			if w.advance(3 * time.Second); !bo.state().Playing() {
				w.Fatalf("Bo has %+v", bo.State)
			}
			for _, p := range []*person{bo, chen, dee} {
				heard += fmt.Sprintf("%+v %+v\n", string(must(json.Marshal(p.state().State))), p.Events)
				if strings.Contains(p.receivedText()+w.logs.String(), army) {
					w.Errorf("%s, or the log, has Ann's layout", p.name)
				}
			}
		})
		return heard
	}
	if a, b := run(annsArmy), run("81637/4.5.2/31.2B/5.4.9/2B7M6/31MFM"); a != b {
		t.Errorf("they were told\n%s\nand\n%s", a, b)
	}
}

func TestLeavingCannotDodgeOrShareAResult(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		ann.mustDo("open war -rated -debug -d2=bot:easy -d3=bot:hard", "start")
		bo.mustDo("enter 1", "start")
		ann.mustDo("(0,1,2) (0,1,1)")
		bo.mustDo("(1,1,2) (1,1,1)")
		ann.mustDo("leave")
		bo.mustDo("leave")
		got := ann.ladder("war")
		// Both people have lost, and neither bot's rating has moved.
		if got != "hard bot 1915/1 Ann 1470/1 Bo 1372/1 easy bot 1340/1" || len(ann.tables()) != 0 {
			w.Errorf("the ladder is %s", got)
		}
	})
}

func TestNoGameStartsWithoutItsPlayers(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo, eve := w.connect("Ann"), w.connect("Bo"), w.connect("Eve")
		eve.mustDo("open jade -rated -clock=1m")
		ann.mustDo("find jade")
		eve.seat.Close()
		bo.state().expect("enter 1", table.ErrAway)
		bo.mustDo("find jade")
		bo.seat.Close()
		ann.mustDo("resign")
		ann.expect("new", table.ErrAway)
	})
}

func TestAResultIsRatedBeforeASeatChangesHands(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		ann.mustDo("open jade -rated")
		bo.mustDo("enter 1")
		playOpening(ann, bo)
		bo.seat.Close()
		// The club's lock keeps it from hearing of the result first.
		w.mu.Lock()
		ann.seat.Send(table.ParseAction("resign"))
		ann.seat.Send(table.ParseAction("bot 1"))
		w.mu.Unlock()
		if got := ann.ladder("jade"); got != "Bo 1579/1 Ann 1421/1" {
			w.Errorf("the ladder is %s", got)
		}
	})
}

func TestABoardIsNoWayRoundASilentWar(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann := w.connect("Ann")
		w.connect("Bo")
		ann.mustDo("jade challenge Bo", "open war -rated -two -debug -d2=bot", "start")
		ann.expect("jade say 1 my COLOURS are on the left", table.ErrNoTalk)
	})
}

func TestWhoIsLetIn(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, old := w.connect("Ann"), w.arrival("Bo")
		keeper := must(OpenAdmin(w.dir))
		defer keeper.Close()
		code := must(keeper.NewCode())
		codes, known := w.Codes(table.Digest("token of Ann"))
		if !known || !slices.Equal(codes, []string{code, old.Code}) {
			w.Errorf("Ann may prove %v", codes)
		}
		ann.mustDo("word")
		word := ann.latest(func(n hall.News) bool { return n.Word != "" }).Word
		guest := func(name, token, word string) net.Arrival {
			return net.Arrival{Guest: table.Guest{Name: name, Token: token}, Code: code, Word: word}
		}
		for i, c := range []struct {
			net.Arrival
			want error
		}{
			{old, net.ErrCode},
			{guest("ａnn", "x", ""), hall.ErrNameTaken},
			{guest("Hard Bot", "x", ""), hall.ErrNameTaken},
			{guest("\u3164", "x", ""), hall.ErrNoName},
			{guest("player 1", "x", ""), hall.ErrNoName},
			{guest("", "x", "wrong"), net.ErrWord},
			{guest("", "laptop", strings.ToUpper(word)), nil},
			{guest("", "y", word), net.ErrWord},
			{guest("Eve", "laptop", ""), nil},
		} {
			if _, err := w.Admit(c.Arrival); !errors.Is(err, c.want) {
				w.Errorf("arrival %d: got %v, want %v", i, err, c.want)
			}
		}
		ann = w.connect("Ann")
		ann.mustDo("word")
		if w.advance(
			pairingWordLifetime,
		); w.KnowsWord(
			strings.ReplaceAll(ann.latest(func(n hall.News) bool { return n.Word != "" }).Word, "-", ""),
		) {
			w.Error("a word lasts for ever")
		}
		if members := must(keeper.Members()); len(members) != 1 {
			w.Errorf("the members are %v", members)
		}
		for _, secret := range []string{code, old.Code, word, "token of", "laptop"} {
			if strings.Contains(w.logs.String(), secret) {
				w.Errorf("the log has %s", secret)
			}
		}
	})
}

func TestTheKeeperRemovesClosesAndBacksUp(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo, chen := w.connect("Ann"), w.connect("Bo"), w.connect("Chen")
		keeper := must(OpenAdmin(w.dir))
		defer keeper.Close()
		ann.mustDo("open jade -rated")
		bo.mustDo("enter 1")
		playOpening(ann, bo)
		chen.mustDo("open war -two -debug -d2=bot", "start", "(0,1,2) (0,1,1)", "jade challenge Bo")
		ann.mustDo("jade challenge Chen")
		must(0, keeper.Remove("ann"))
		if w.advance(
			time.Second,
		); !errors.Is(ann.state().End, errRemoved) || !bo.state().Over() ||
			bo.ladder("jade") != "Bo 1579/1" {
			w.Errorf("Ann has %v, and the ladder is %s", ann.End, bo.ladder("jade"))
		}
		if boards := chen.latest(func(n hall.News) bool { return n.You != nil }).You.Boards; len(boards) != 1 {
			w.Errorf("Chen's boards are %+v", boards)
		}
		backup := filepath.Join(string(w.dir), "backup")
		must(0, keeper.Backup(backup))
		must(0, keeper.CloseTable(w.Context(), 2))
		if !errors.Is(chen.state().at.Reason, errClosedByAdmin) ||
			!errors.Is(keeper.CloseTable(w.Context(), 2), errNoTable) ||
			keeper.Backup(backup) == nil {
			w.Errorf("Chen is at %+v", chen.at)
		}

		w.Close()
		w.dir = Dir(backup)
		w.start()
		chen = w.connect("Chen")
		if chen.at.Table != 2 || chen.View.Moves != 1 || chen.ladder("jade") != "Bo 1579/1" {
			w.Errorf("in the backup Chen is at %+v", chen.at)
		}
		chen.mustDo("record 1", "jade move 1 F6o")
	})
}

// A host decides from a seat's last update whether its guest should reconnect.
func TestNothingFollowsTheEndOfAVisit(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, slow := w.connect("Ann"), w.connect("Bo")
		ann.mustDo("open jade -d1=bot")
		slow.mustDo("watch 1")
		for id := range uint64(maxQueuedUpdates + 1) {
			slow.seat.Send(table.Action{ID: slow.sent + 1 + id, Verb: table.Type})
		}
		ann.mustDo("F6o")
		if taken := slow.seat.Take(); len(taken) != 1 || !errors.Is(taken[0].End, table.ErrClosed) {
			w.Errorf("a member who reads too slowly is sent %+v", taken)
		}
	})
}

func TestCorrespondence(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann := w.connect("Ann Lee")
		w.connect("Bo").seat.Close()
		w.connect("Eve")
		command := func(who, line string, want error) string {
			w.Helper()
			said, err := w.Command("token of "+who, line)
			if !errors.Is(err, want) {
				w.Fatalf("%s: %s: got %v, want %v", who, line, err, want)
			}
			return said
		}
		command("Bo", "jade challenge ann lee -size=3x4 -days=2", nil)
		command("Bo", "jade challenge Bo", errOpponent)
		command("Bo", "jade move 1 D1x Good luck", nil)
		command("Bo", "jade move 1 C2x", table.ErrNotYourTurn)
		command("Eve", "jade move 1 C2x", errNotYours)
		command("Nobody", "jade list", errNotMember)
		command("Bo", "ls /", errCommand)
		command("Bo", "jade board ../club", errNumber)
		if you := ann.latest(
			func(n hall.News) bool { return n.You != nil },
		).You; !you.Boards[0].YourTurn ||
			strings.Contains(command("Eve", "jade board 1", nil), "luck") {
			w.Errorf("Ann has %+v", you)
		}
		ann.mustDo("board 1", "C2x", "say thanks")
		said := command("Bo", "jade board 1", nil)
		if len(ann.Talk.Lines) != 2 || !strings.Contains(said, "# Ann Lee: thanks") {
			w.Errorf("Bo reads\n%s", said)
		}
		w.ageDeadline(1, 2, 2*day)
		if w.advance(2 * time.Minute); !slices.Equal(ann.state().View.Winners, []int{1}) {
			w.Fatalf("after the deadline the board is %+v", ann.View)
		}
		ann.mustDo("new")
		said = command("Bo", "jade rematch 1", nil)
		if ann.at.Board != 2 || ann.Seat != 0 || !strings.HasPrefix(said, "board 2\n") {
			w.Errorf("Ann is at %+v, and Bo reads\n%s", ann.at, said)
		}
	})
}

func TestAnAbandonedSeatIsFreed(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		ann.mustDo("open war")
		bo.mustDo("enter 1")
		bo.seat.Close()
		if w.advance(idleSeatTimeout + 5*time.Second); !ann.state().Player(1).Open {
			w.Errorf("Bo's seat is %+v", ann.Player(1))
		}
		ann.seat.Close()
		if w.advance(idleSeatTimeout + 5*time.Second); len(w.connect("Ann").tables()) != 0 {
			w.Error("the table stays open")
		}
	})
}

func TestOneTablesFailureEndsNoOther(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		ann.mustDo("open jade -d1=bot")
		w.bot = func(table.Seat) error { panic("the MARSHAL is at (0,0,0)") }
		_ = bo.try("open jade -d1=bot")
		ann.mustDo("F6o")
		if bo.state().at.Table != 0 || strings.Contains(bo.receivedText()+w.logs.String(), "MARSHAL") {
			w.Errorf("Bo was told %s", bo.receivedText())
		}
	})
}

func TestAStepThatCannotBeSavedIsRefusedWithNoPath(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann := w.connect("Ann")
		ann.mustDo("open jade -d1=bot")
		games := w.dir.path("games")
		must(0, os.Rename(games, games+"-away"))
		must(0, os.WriteFile(games, nil, 0o600))
		ann.expect("F6o", table.ErrNotSaved)
		ann.expect("leave", errStillSeated)
		w.connect("Bo").expect("open war", table.ErrNotSaved)
		must(0, errors.Join(os.Remove(games), os.Rename(games+"-away", games)))
		if ann.mustDo("F6o"); strings.Contains(ann.receivedText(), "table-1") {
			w.Errorf("Ann was told %s", ann.receivedText())
		}
	})
}

func TestLimitsAreRefusedClearly(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann := w.connect("Ann")
		for range talkBurst {
			ann.mustDo("say hello")
		}
		ann.expect("say hello", errTooFast)
		w.connect("Bo")
		for range maxBoardsPerMember {
			ann.mustDo("jade challenge Bo")
		}
		ann.expect("jade challenge Bo", errTooManyBoards)
		for line, want := range map[string]error{
			"open war -record=/x": errFlags,
			"open war extra":      errFlags,
			"open jade -d1=here":  table.ErrDisplay,
			"enter 9":             errNoTable,
		} {
			ann.expect(line, want)
		}
	})
}

func FuzzLines(f *testing.F) {
	for _, seed := range []string{
		"open war -rated -house=open -clock=5m+3s -d1=bot\nleave",
		"open jade -size=3x3\nsay hi\ninvite Bo\nquit",
		"find war\ntrade 2\nsit 1",
		"jade challenge Bo -days=1\nboard 1\nF6o\nresign\nnew\ngames 2\nrecord 1\nmember Bo\nword\nwatch 1",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, lines string) {
		withFixture(t, func(w *fixture) {
			ann, bo := w.connect("Ann"), w.connect("Bo")
			for line := range strings.Lines(lines) {
				err := ann.try(line)
				if errors.Is(err, table.ErrNotSaved) || err != nil && strings.Contains(err.Error(), "bug") {
					w.Fatalf("%q: %v", line, err)
				}
			}
			bo.mustDo("open jade")
		})
	})
}
