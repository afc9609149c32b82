package club

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"jadewar/internal/hall"
	"jadewar/net"
	"jadewar/table"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A world is a club on a fake clock, which can be killed and started again.
type world struct {
	*testing.T
	*Club
	dir  Dir
	logs lockedBuffer
	bot  func(table.Seat) error
}

type lockedBuffer struct {
	sync.Mutex
	bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.Buffer.Write(p)
}

func inWorld(t *testing.T, test func(*world)) {
	synctest.Test(t, func(t *testing.T) {
		w := &world{T: t, dir: Dir(t.TempDir()), bot: idleBot}
		w.start()
		defer func() {
			if w.Close(); t.Failed() {
				t.Log(w.logs.String())
			}
		}()
		test(w)
	})
}

const (
	annsArmy = "73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13"
	bosArmy  = "41566/8.3.9/B2.7B/2.1.3/4M751/MFM23"
)

// idleBot deploys and agrees, and never moves.
func idleBot(seat table.Seat) error {
	for m := new(table.Mirror); m.End == nil; {
		<-seat.Ready()
		for _, u := range seat.Take() {
			m.Apply(u)
		}
		if m.View == nil && m.Setup.Game == "war" && !m.Player(m.Seat).Ready {
			seat.Send(table.Action{Verb: table.Deploy, Text: bosArmy})
			seat.Send(table.Action{Verb: table.Start})
		}
	}
	return nil
}

func (w *world) start() {
	w.Club = must(Open(Config{
		Dir: w.dir, Log: slog.New(slog.NewTextHandler(&w.logs, nil)), PlayBot: func(s table.Seat) error { return w.bot(s) },
		TakeIn: func(string, string) error { return nil },
		Print:  func(s *table.State) (string, error) { return fmt.Sprintln(s.View.Pieces), nil },
	}))
}

// kill starts the club again from its files as they are at this instant, so that it has no chance to tidy up.
func (w *world) kill() {
	synctest.Wait()
	next := Dir(w.TempDir())
	must(0, filepath.WalkDir(string(w.dir), func(path string, file os.DirEntry, err error) error {
		if err != nil || file.IsDir() || strings.HasSuffix(path, "-shm") {
			return err
		}
		return copyFile(path, next.path(must(filepath.Rel(string(w.dir), path))))
	}))
	w.Close()
	w.dir = next
	w.start()
}

func (w *world) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// A person is a member's program.
type person struct {
	*world
	table.Mirror
	name string
	seat table.Seat
	sent uint64
	at   hall.Place
	news []hall.News
	told []table.Update
}

func (w *world) arrival(name string) net.Arrival {
	return net.Arrival{Guest: table.Guest{Name: name, Token: "token of " + name}, Code: must(w.Settings()).Code}
}

func (w *world) come(name string) *person {
	return (&person{world: w, name: name, seat: must(w.Admit(w.arrival(name)))}).now()
}

// look takes in what has arrived, and returns the last refusal in it.
func (p *person) look() (refused error) {
	synctest.Wait()
	for _, u := range p.seat.Take() {
		p.Apply(u)
		p.told = append(p.told, u)
		if news, found := hall.Read(u); found {
			p.news = append(p.news, news)
			if news.At != nil {
				p.at, p.Mirror = *news.At, table.Mirror{}
			}
		}
		if u.Answer != nil && u.Answer.Refusal != nil {
			refused = u.Answer.Refusal
		}
	}
	return refused
}

func (p *person) now() *person {
	_ = p.look()
	return p
}

func (p *person) try(line string) error {
	a := hall.ParseAction(line)
	p.sent++
	a.ID = p.sent
	p.seat.Send(a)
	return p.look()
}

func (p *person) is(line string, want error) {
	p.Helper()
	if got := p.try(line); !errors.Is(got, want) {
		p.Fatalf("%s, %q: got %v, want %v", p.name, line, got, want)
	}
}

func (p *person) does(lines ...string) {
	p.Helper()
	for _, line := range lines {
		p.is(line, nil)
	}
}

// heard returns all that the person has been sent, as it would cross the wire.
func (p *person) heard() string { return string(must(json.Marshal(p.now().told))) }

func (p *person) latest(has func(hall.News) bool) hall.News {
	for _, n := range slices.Backward(p.now().news) {
		if has(n) {
			return n
		}
	}
	p.Fatalf("%s has had no such news", p.name)
	return hall.News{}
}

func (p *person) tables() []hall.Table {
	p.pass(time.Second)
	return p.latest(func(n hall.News) bool { return n.Club != nil }).Club.Tables
}

func (p *person) ladder(game string) (rungs string) {
	p.does("ladder " + game)
	for _, r := range p.latest(func(n hall.News) bool { return n.Ladder != nil }).Ladder {
		rungs += fmt.Sprintf("%s %d/%d ", r.Name, r.Rating.Rating, r.Games)
	}
	return strings.TrimSpace(rungs)
}

func TestARatedGameFromTheHallToTheLadder(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bo, chen := w.come("Ann"), w.come("Bo"), w.come("Chen")
		ann.is("F6o", errInHall)
		ann.does("find jade")
		if tables := chen.tables(); len(tables) != 1 || !tables[0].Rated || tables[0].Clock != "10m+5s" {
			w.Fatalf("the hall has %+v", tables)
		}
		bo.does("find jade")
		ann.does("F6o")
		bo.does("swap")
		ann.is("undo", table.ErrTerms)
		ann.does("leave")
		if got := chen.ladder("jade"); got != "Bo 1579/1 Ann 1421/1" || !slices.Equal(bo.now().View.Winners, []int{0}) || ann.at.Table != 0 {
			w.Errorf("the ladder is %s, and Bo sees %+v", got, bo.View)
		}
		chen.does("record 1")
		if file := chen.latest(func(n hall.News) bool { return n.Record != "" }).Record; !strings.Contains(file, "player 0 Bo\nplayer 1 Ann\n") || !strings.Contains(file, "resign 1 left\n# result: won by seat 0 (Bo)") {
			w.Errorf("the record is\n%s", file)
		}
		chen.does("watch 1")
		chen.is("sit 1", table.ErrSeatTaken)
		bo.does("new")
		chen.does("sit 0", "A1x")
		bo.does("B2o", "quit")
		chen.does("leave")
		if tables := ann.tables(); len(tables) != 0 || ann.ladder("jade") != "Chen 1588/1 Bo 1496/2 Ann 1421/1" {
			w.Errorf("the hall has %+v, and the ladder %s", tables, ann.ladder("jade"))
		}
		if left := must(filepath.Glob(w.dir.path("games/0/*"))); len(left) != 2 {
			w.Errorf("the files are %q", left)
		}
	})
}

func TestOneMemberHasOnePlace(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bo := w.come("Ann"), w.come("Bo")
		ann.does("open war -two -debug", "start")
		ann.is("open jade", errSeated)
		ann.is("enter 1 2", errSeated)
		ann.is("watch 1", errOwnTable)
		bo.does("enter 1", "start")
		again := w.come("Ann")
		if !errors.Is(ann.now().End, table.ErrReplaced) || again.at.Table != 1 || again.Seat != 0 || !again.Playing() {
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
	inWorld(t, func(w *world) {
		ann, bo, chen, dee := w.come("Ann"), w.come("Bo"), w.come("Chen"), w.come("Dee")
		ann.does("open jade -d1=bot", "invite dee")
		bo.does("watch 1")
		chen.does("watch 1", "say she should play C3x")
		chen.is("C3x", table.ErrOnlooker)
		if strings.Contains(ann.heard()+dee.heard(), "C3x\",\"done") || !strings.Contains(bo.heard(), "she should") {
			w.Error("an onlooker's talk went astray")
		}
		if !strings.Contains(ann.heard(), `"onlookers":["Bo","Chen"]`) || !strings.Contains(dee.heard(), `"invited":{"by":"Ann","table":1}`) || len(dee.tables()[0].Onlookers) != 2 {
			w.Errorf("Ann was told %s", ann.heard())
		}
	})
}

// Ann's army is all that differs between the two runs.
func TestNothingThatOthersAreToldDependsOnAHiddenRank(t *testing.T) {
	run := func(army string) (heard string) {
		inWorld(t, func(w *world) {
			ann, bo, chen, dee := w.come("Ann"), w.come("Bo"), w.come("Chen"), w.come("Dee")
			ann.does("open war -rated -d2=bot -d3=bot", "layout "+army, "start")
			bo.does("enter 1", "layout "+bosArmy, "start")
			ann.does("(0,1,2) (0,1,1)")
			chen.does("watch 1", "games", "member Ann")
			dee.is("record 1", errNoGame)
			dee.is("enter 1 0", table.ErrSeatTaken)
			bo.does("leave")
			bo.is("watch 1", errOwnTable)
			bo.does("enter 1")
			if w.pass(3 * time.Second); !bo.now().Playing() {
				w.Fatalf("Bo has %+v", bo.State)
			}
			for _, p := range []*person{bo, chen, dee} {
				heard += fmt.Sprintf("%+v %+v\n", string(must(json.Marshal(p.now().State))), p.Events)
				if strings.Contains(p.heard()+w.logs.String(), army) {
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
	inWorld(t, func(w *world) {
		ann, bo := w.come("Ann"), w.come("Bo")
		ann.does("open war -rated -debug -d2=bot:easy -d3=bot:hard", "start")
		bo.does("enter 1", "start")
		ann.does("leave")
		bo.does("leave")
		if got := ann.ladder("war"); got != "easy bot 1559/1 Ann 1441/1 Bo 1441/1 hard bot 1441/1" || len(ann.tables()) != 0 {
			w.Errorf("the ladder is %s", got)
		}
	})
}

func TestNobodyIsRatedForAGameThatTheyDidNotChoose(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bo, eve := w.come("Ann"), w.come("Bo"), w.come("Eve")
		eve.does("open jade -rated -clock=1ms -first=parallel")
		ann.does("find jade")
		eve.seat.Close()
		bo.now().is("enter 1", table.ErrAway)
		bo.does("find jade", "resign")
		ann.does("new")
		bo.does("leave")
		if got := bo.ladder("jade"); got != "Ann 1579/1 Bo 1421/1" {
			w.Errorf("after a rematch that Bo left at once, the ladder is %s", got)
		}
		ann.does("new")
		bo.does("enter 2")
		bo.seat.Close()
		ann.does("resign")
		ann.is("new", table.ErrAway)
	})
}

func TestAResultIsRatedBeforeASeatChangesHands(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bo := w.come("Ann"), w.come("Bo")
		ann.does("open jade -rated")
		bo.does("enter 1")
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
	inWorld(t, func(w *world) {
		ann := w.come("Ann")
		w.come("Bo")
		ann.does("jade challenge Bo", "open war -rated -two -debug -d2=bot", "start")
		ann.is("jade say 1 my COLOURS are on the left", table.ErrNoTalk)
	})
}

func TestWhoIsLetIn(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, old := w.come("Ann"), w.arrival("Bo")
		keeper := must(OpenKeeper(w.dir))
		defer keeper.Close()
		code := must(keeper.NewCode())
		if codes, known := w.Codes(table.Digest("token of Ann")); !known || !slices.Equal(codes, []string{code, old.Code}) {
			w.Errorf("Ann may prove %v", codes)
		}
		ann.does("word")
		word := ann.latest(func(n hall.News) bool { return n.Word != "" }).Word
		guest := func(name, token, word string) net.Arrival {
			return net.Arrival{Guest: table.Guest{Name: name, Token: token}, Code: code, Word: word}
		}
		for i, c := range []struct {
			net.Arrival
			want error
		}{
			{old, net.ErrCode}, {guest("ａnn", "x", ""), hall.ErrNameTaken}, {guest("Hard Bot", "x", ""), hall.ErrNameTaken},
			{guest("\u3164", "x", ""), hall.ErrNoName}, {guest("player 1", "x", ""), hall.ErrNoName}, {guest("", "x", "wrong"), net.ErrWord},
			{guest("", "laptop", strings.ToUpper(word)), nil}, {guest("", "y", word), net.ErrWord}, {guest("Eve", "laptop", ""), nil},
		} {
			if _, err := w.Admit(c.Arrival); !errors.Is(err, c.want) {
				w.Errorf("arrival %d: got %v, want %v", i, err, c.want)
			}
		}
		ann = w.come("Ann")
		ann.does("word")
		if w.pass(wordLasts); w.KnowsWord(strings.ReplaceAll(ann.latest(func(n hall.News) bool { return n.Word != "" }).Word, "-", "")) {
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
	inWorld(t, func(w *world) {
		ann, bo, chen := w.come("Ann"), w.come("Bo"), w.come("Chen")
		keeper := must(OpenKeeper(w.dir))
		defer keeper.Close()
		ann.does("open jade -rated")
		bo.does("enter 1")
		chen.does("open war -two -debug -d2=bot", "start", "(0,1,2) (0,1,1)", "jade challenge Bo")
		ann.does("jade challenge Chen")
		must(0, keeper.Remove("ann"))
		if w.pass(time.Second); !errors.Is(ann.now().End, errRemoved) || !bo.now().Over() || bo.ladder("jade") != "Bo 1579/1" {
			w.Errorf("Ann has %v, and the ladder is %s", ann.End, bo.ladder("jade"))
		}
		if boards := chen.latest(func(n hall.News) bool { return n.You != nil }).You.Boards; len(boards) != 1 {
			w.Errorf("Chen's boards are %+v", boards)
		}
		backup := filepath.Join(string(w.dir), "backup")
		must(0, keeper.Backup(backup))
		must(0, keeper.CloseTable(w.Context(), 2))
		if !errors.Is(chen.now().at.Why, errTableClosed) || !errors.Is(keeper.CloseTable(w.Context(), 2), errNoTable) || keeper.Backup(backup) == nil {
			w.Errorf("Chen is at %+v", chen.at)
		}

		w.Close()
		w.dir = Dir(backup)
		w.start()
		chen = w.come("Chen")
		if chen.at.Table != 2 || chen.View.Moves != 1 || chen.ladder("jade") != "Bo 1579/1" {
			w.Errorf("in the backup Chen is at %+v", chen.at)
		}
		chen.does("record 1", "jade move 1 F6o")
	})
}

func TestANewTableTakesNoFileThatABackupLeft(t *testing.T) {
	inWorld(t, func(w *world) {
		keeper, backup := must(OpenKeeper(w.dir)), Dir(w.TempDir())
		defer keeper.Close()
		must(0, keeper.store.CopyTo(backup.database()))
		w.come("Ann").does("open war -two -debug -d2=bot", "start")
		must(0, keeper.copyFiles(backup))

		w.Close()
		w.dir = backup
		w.start()
		bo := w.come("Bo")
		bo.does("open jade -d1=bot", "F6o", "resign", "record 1")
		if file := bo.latest(func(n hall.News) bool { return n.Record != "" }).Record; !strings.Contains(file, "game jade\n") {
			w.Errorf("the record is\n%s", file)
		}
	})
}

// A link tells from a seat's last update whether its guest should try again.
func TestNothingFollowsTheEndOfAVisit(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, slow := w.come("Ann"), w.come("Bo")
		ann.does("open jade -d1=bot")
		slow.does("watch 1")
		for id := range uint64(backlog + 1) {
			slow.seat.Send(table.Action{ID: slow.sent + 1 + id, Verb: table.Type})
		}
		ann.does("F6o")
		if taken := slow.seat.Take(); len(taken) != 1 || !errors.Is(taken[0].End, table.ErrClosed) {
			w.Errorf("a member who reads too slowly is sent %+v", taken)
		}
	})
}

func TestCorrespondence(t *testing.T) {
	inWorld(t, func(w *world) {
		ann := w.come("Ann Lee")
		w.come("Bo").seat.Close()
		w.come("Eve")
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
		if you := ann.latest(func(n hall.News) bool { return n.You != nil }).You; !you.Boards[0].YourTurn || strings.Contains(command("Eve", "jade board 1", nil), "luck") {
			w.Errorf("Ann has %+v", you)
		}
		ann.does("board 1", "C2x", "say thanks")
		if said := command("Bo", "jade board 1", nil); len(ann.Talk.Lines) != 2 || !strings.Contains(said, "# Ann Lee: thanks") {
			w.Errorf("Bo reads\n%s", said)
		}
		// The files have the real time, and the test a false one.
		must(0, os.Chtimes(w.boards.Path(1), time.Time{}, time.Now().Add(-2*day)))
		if w.pass(2 * time.Minute); !slices.Equal(ann.now().View.Winners, []int{1}) {
			w.Fatalf("after the deadline the board is %+v", ann.View)
		}
		ann.does("new")
		if said := command("Bo", "jade rematch 1", nil); ann.at.Board != 2 || ann.Seat != 0 || !strings.HasPrefix(said, "board 2\n") {
			w.Errorf("Ann is at %+v, and Bo reads\n%s", ann.at, said)
		}
	})
}

func TestAnAbandonedSeatIsFreed(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bo := w.come("Ann"), w.come("Bo")
		ann.does("open war")
		bo.does("enter 1")
		bo.seat.Close()
		if w.pass(seatHeld + 5*time.Second); !ann.now().Player(1).Open {
			w.Errorf("Bo's seat is %+v", ann.Player(1))
		}
		ann.seat.Close()
		if w.pass(seatHeld + 5*time.Second); len(w.come("Ann").tables()) != 0 {
			w.Error("the table stays open")
		}
	})
}

func TestOneTablesFailureEndsNoOther(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bo := w.come("Ann"), w.come("Bo")
		ann.does("open jade -d1=bot")
		w.bot = func(table.Seat) error { panic("the MARSHAL is at (0,0,0)") }
		_ = bo.try("open jade -d1=bot")
		ann.does("F6o")
		if bo.now().at.Table != 0 || strings.Contains(bo.heard()+w.logs.String(), "MARSHAL") {
			w.Errorf("Bo was told %s", bo.heard())
		}
	})
}

func TestAStepThatCannotBeSavedIsRefusedWithNoPath(t *testing.T) {
	inWorld(t, func(w *world) {
		ann := w.come("Ann")
		ann.does("open jade -d1=bot")
		games := w.dir.path("games")
		must(0, os.Rename(games, games+"-away"))
		must(0, os.WriteFile(games, nil, 0o600))
		ann.is("F6o", table.ErrNotSaved)
		ann.is("leave", errStillSeated)
		w.come("Bo").is("open war", table.ErrNotSaved)
		must(0, errors.Join(os.Remove(games), os.Rename(games+"-away", games)))
		if ann.does("F6o"); strings.Contains(ann.heard(), "table-1") {
			w.Errorf("Ann was told %s", ann.heard())
		}
	})
}

func TestLimitsAreRefusedClearly(t *testing.T) {
	inWorld(t, func(w *world) {
		ann := w.come("Ann")
		for range linesAtOnce {
			ann.does("say hello")
		}
		ann.is("say hello", errTooFast)
		w.come("Bo")
		for range mostBoards {
			ann.does("jade challenge Bo")
		}
		ann.is("jade challenge Bo", errMostBoards)
		for line, want := range map[string]error{"open war -record=/x": errFlags, "open war extra": errFlags, "open jade -d1=here": table.ErrDisplay, "enter 9": errNoTable} {
			ann.is(line, want)
		}
	})
}

func FuzzLines(f *testing.F) {
	for _, seed := range []string{
		"open war -rated -house=open -clock=5m+3s -d1=bot\nleave", "open jade -size=3x3\nsay hi\ninvite Bo\nquit", "find war\ntrade 2\nsit 1",
		"jade challenge Bo -days=1\nboard 1\nF6o\nresign\nnew\ngames 2\nrecord 1\nmember Bo\nword\nwatch 1",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, lines string) {
		inWorld(t, func(w *world) {
			ann, bo := w.come("Ann"), w.come("Bo")
			for line := range strings.Lines(lines) {
				if err := ann.try(line); errors.Is(err, table.ErrNotSaved) || err != nil && strings.Contains(err.Error(), "bug") {
					w.Fatalf("%q: %v", line, err)
				}
			}
			bo.does("open jade")
		})
	})
}
