package club

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jadewar/internal/game/storage"
	"jadewar/internal/server/hall"
	"jadewar/table"
)

// finishWar has two members play a war until the second leaves it, and sit down to the next.
func finishWar(first, second *person) {
	first.Helper()
	first.mustDo("start")
	second.mustDo("layout "+bosArmy, "start")
	for range 2 {
		mover := first
		if len(first.state().View.Legal) == 0 {
			mover = second.state()
		}
		mover.mustDo(mover.View.Legal[0])
	}
	second.mustDo("leave")
	first.mustDo("new")
	second.mustDo("enter 1")
}

func TestAMissingFileIsNeverReusedOrServed(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		ann.mustDo("open war -two -rated", "layout "+annsArmy)
		bo.mustDo("enter 1")
		finishWar(ann, bo)
		finishWar(ann, bo)
		w.crash()
		w.hide(gameFileName(1, 1))
		w.hide(gameFileName(1, 2))
		w.start()

		ann.reconnect().mustDo("start")
		bo.reconnect().mustDo("layout "+bosArmy, "start")
		if !bo.Playing() || bo.Moment.Number != 3 || !w.hasLogged("msg=missing file=games/0/table-1-game-2.txt") {
			w.Fatalf("Bo is at %+v, in game %d", bo.at, bo.Moment.Number)
		}
		bo.expect("record 2", errGameDamaged)
		// Somebody tries to repair the missing file with the wrong one.
		live := must(os.ReadFile(w.dir.path(gameFileName(1, 3))))
		must(0, os.WriteFile(w.dir.path(gameFileName(1, 2)), live, 0o600))
		told := len(bo.receivedText())
		bo.expect("record 2", errGameDamaged)
		if strings.Contains(bo.receivedText()[told-1:], annsArmy) {
			w.Error("Bo was sent Ann's layout")
		}
	})
}

func TestATableWaitsForItsFiles(t *testing.T) {
	game := gameFileName(1, 1)
	for _, missing := range []string{game, storage.PrivatePath(game), gamesFolder} {
		withFixture(t, func(w *fixture) {
			ann, bo := w.connect("Ann"), w.connect("Bo")
			ann.mustDo("open jade -rated -clock=10s")
			bo.mustDo("enter 1")
			playOpening(ann, bo)
			w.crash()
			restore := w.hide(missing)
			w.start()
			ann.reconnect()
			bo.reconnect().mustDo("jade challenge Ann")
			w.advance(3 * time.Minute)
			if ann.state().at.Table != 0 || strings.Count(w.logs.String(), "table not opened") != 1 {
				w.Fatalf("without %s, Ann is at %+v", missing, ann.at)
			}
			restore()
			w.advance(2 * tableSweepInterval)
			ann.state().mustDo("C3x")
			bo.mustDo("resign")
			if got := bo.ladder("jade"); got != "Ann 1579/1 Bo 1421/1" {
				w.Errorf("after %s came back, the ladder is %s", missing, got)
			}
		})
	}
}

func TestARecoveredTableGivesNobodyTwoSeats(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann := w.connect("Ann")
		ann.mustDo("open jade -d1=bot", "F6o")
		w.crash()
		restore := w.hide(gameFileName(1, 1))
		w.start()
		ann.reconnect().mustDo("open war")
		restore()
		w.advance(2 * tableSweepInterval)
		if ann.state().at.Table != 2 {
			w.Fatalf("Ann is at %+v", ann.at)
		}
		ann.mustDo("leave")
		w.advance(2 * tableSweepInterval)
		if ann.state().at.Table != 1 || ann.View.Moves != 1 {
			w.Errorf("Ann is at %+v", ann.at)
		}
	})
}

func TestAClubDoesNotStartWithoutItsDatabase(t *testing.T) {
	withFixture(t, func(w *fixture) {
		w.connect("Ann").mustDo("open jade -d1=bot", "F6o")
		w.Close()
		restore := w.hide("club.db")
		for _, makeEmpty := range []bool{false, true} {
			if makeEmpty {
				must(0, os.WriteFile(w.dir.database(), nil, 0o600))
			}
			_, err := Open(w.config())
			if err == nil || !strings.Contains(err.Error(), "missing or empty") ||
				exists(w.dir.database()) != makeEmpty {
				w.Fatalf("opening the club gives %v", err)
			}
		}
		restore()
		w.start()
	})
}

func TestAnOlderDatabaseReusesNothing(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann := w.connect("Ann")
		w.connect("Bo")
		ann.mustDo("open war -two")
		older := filepath.Join(w.TempDir(), "club.db")
		must(0, w.store.CopyTo(older))
		chen := w.connect("Chen")
		chen.mustDo("open jade -d1=bot", "F6o", "leave", "jade challenge Bo", "enter 1", "layout "+bosArmy)
		chensHome, _, _ := w.Home("token of Chen")
		must(0, os.MkdirAll(chensHome, 0o700))
		w.Close()
		must(0, os.Rename(older, w.dir.database()))
		w.start()

		eve := w.connect("Eve")
		eve.mustDo("jade challenge Bo", "open jade")
		w.advance(2 * tableSweepInterval)
		evesHome, _, _ := w.Home("token of Eve")
		if filepath.Base(evesHome) == filepath.Base(chensHome) || strings.Contains(eve.receivedText(), bosArmy) {
			w.Error("Eve has been given what was Chen's")
		}
		if eve.boardList()[0].Number != 2 || !exists(w.dir.path(gameFileName(3, 1))) {
			w.Errorf("Eve's board or table has an old number: %+v", eve.boardList())
		}
	})
}

func TestATableComesBackBetweenGames(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		ann.mustDo("open jade -rated")
		bo.mustDo("enter 1")
		playOpening(ann, bo)
		bo.mustDo("resign")
		w.kill()
		ann.reconnect()
		// A member on ssh has a new session after a restart.
		w.connect("Bo").mustDo("new")
		if ann.state().Moment.Number != 2 || len(ann.games()) != 1 {
			w.Errorf("Ann is at %+v, and the games are %+v", ann.at, ann.games())
		}
	})
}

func TestAResentRequestTakesEffectOnce(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		twice := func(lines ...string) {
			w.Helper()
			for _, line := range lines {
				ann.mustDo(line)
				w.kill()
				bo.reconnect()
				ann.reconnect().resend(line)
			}
		}
		twice("jade challenge Bo", "jade say 1 first", "jade move 1 F6o second", "jade undo 1")
		twice("board 1", "say third", "C3x", "quit")
		bo.mustDo("jade board 1")
		text := bo.latest(func(n hall.News) bool { return n.Jade != "" }).Jade
		if len(bo.boardList()) != 1 || !strings.HasSuffix(text, "UTC\n# Ann: first\n# Ann: second\n# Ann: third\n") {
			w.Errorf("Bo has the boards %+v, and reads\n%s", bo.boardList(), text)
		}
		twice("open war", "quit")
		bo.mustDo("open war")
		twice("watch 1", "say to the onlookers", "sit 2", "leave", "enter 1")
		if ann.End != nil || ann.at.Table != 1 ||
			strings.Contains(w.connect("Chen").receivedText(), "to the onlookers") {
			w.Errorf("Ann is at %+v, and her visit has ended with %v", ann.at, ann.End)
		}
	})
}

func TestARequestThatWasCutShortIsCarriedOutWhenResent(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann := w.connect("Ann")
		w.connect("Bo")
		ann.mustDo("jade challenge Bo")
		// The club records the request, and crashes before it makes the move.
		ann.sent++
		w.whileOpen(func() {
			must(0, w.recordRequest(request{member: w.connected(must(w.findMember("Ann")).ID), id: ann.sent}, 0))
		})
		w.kill()
		ann.reconnect().resend("jade move 1 F6o")
		if ann.boardList()[0].Moves != 1 {
			w.Errorf("the board is %+v", ann.boardList())
		}
	})
}

func TestDowntimeIsNotCharged(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		ann.mustDo("jade challenge Bo", "open jade -rated -clock=10s")
		bo.mustDo("enter 1")
		playOpening(ann, bo)
		w.crash()
		w.advance(30 * day)
		w.start()
		if left := time.Until(must(w.store.Deadline(1, 0))); left != 7*day {
			w.Errorf("the board has %v left", left)
		}
		// Nobody knows that the club is back. When Bo finds out, he waits for Ann, but not for ever.
		w.advance(4 * time.Minute)
		bo.reconnect()
		w.advance(restartGrace + time.Minute)
		if !bo.state().Playing() {
			w.Fatal("Ann has lost on time")
		}
		w.advance(15 * time.Second)
		if !bo.state().Over() {
			w.Errorf("the game still waits for Ann, with the clock at %+v", bo.Clock)
		}
	})
}

func TestAnUndoRestoresTheDeadline(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann := w.connect("Ann")
		w.connect("Bo")
		ann.mustDo("jade challenge Bo")
		w.ageDeadline(1, 0, 7*day-time.Minute)
		want := must(w.store.Deadline(1, 0))
		ann.mustDo("jade move 1 F6o", "jade undo 1")
		if got := ann.boardList()[0].Due; !got.Equal(want) {
			w.Errorf("the deadline was %v, and is %v", want, got)
		}
		ann.mustDo("jade move 1 F6o")
		w.advance(2 * time.Minute)
		ann.expect("jade undo 1", errUndoTooLate)
	})
}

func TestNobodyLosesOnABoardThatCouldNotBeRead(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		ann.mustDo("jade challenge Bo", "jade move 1 F6o")
		bo.mustDo("jade move 1 A4x")
		restore := w.hide(boardFileName(1))
		w.ageDeadline(1, 2, 7*day-10*time.Second)
		ann.expect("jade move 1 C3x", errBoardDamaged)
		bo.mustDo("jade challenge Ann")
		restore()
		w.kill()
		w.advance(2 * boardSweepInterval)
		ann.reconnect().mustDo("jade move 1 C3x")
		if boards := ann.boardList(); len(boards) != 2 || boards[1].Number != 2 {
			w.Errorf("Ann's boards are %+v", boards)
		}
	})
}

func TestHousekeepingReadsBoardsWithoutTheClubsLock(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann := w.connect("Ann")
		w.connect("Bo")
		ann.mustDo("jade challenge Bo")
		w.boards.mu.Lock()
		clear(w.boards.positions)
		w.boards.mu.Unlock()
		w.mu.Lock()
		w.sweepBoards()
		w.mu.Unlock()
		if boards := must(w.boards.summaries(must(w.findMember("Ann")).ID, nil)); len(boards) != 1 {
			w.Errorf("the sweep has read %+v", boards)
		}
	})
}

func TestABackupFollowsLinksAndIsChecked(t *testing.T) {
	withFixture(t, func(w *fixture) {
		elsewhere := w.TempDir()
		if err := os.Symlink(elsewhere, w.dir.path(gamesFolder)); err != nil {
			w.Skip(err)
		}
		ann, bo := w.connect("Ann"), w.connect("Bo")
		ann.mustDo("open jade -rated")
		bo.mustDo("enter 1")
		playOpening(ann, bo)
		bo.mustDo("resign", "new", "F6o")
		admin := must(OpenAdmin(w.dir))
		defer admin.Close()
		backups := Dir(w.TempDir())
		must(0, admin.Backup(backups.path("whole")))

		w.hide(gameFileName(1, 1))
		err := admin.Backup(backups.path("partial"))
		if err == nil || !strings.Contains(err.Error(), "table-1-game.txt") ||
			!exists(backups.path("partial/club.db")) {
			w.Errorf("a backup without a finished game gives %v", err)
		}
		must(0, os.Symlink(elsewhere, filepath.Join(elsewhere, "loop")))
		if err := admin.Backup(backups.path("endless")); !errors.Is(err, errLinkLoop) {
			w.Errorf("a backup of a loop of links gives %v", err)
		}

		w.Close()
		w.dir = Dir(backups.path("whole"))
		w.start()
		ann.reconnect().mustDo("record 1", "A4x")
		ann.expect("undo", table.ErrTerms)
	})
}

func TestAResentRematchStartsOneGame(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		ann.mustDo("jade challenge Bo", "jade resign 1", "jade rematch 1")
		w.kill()
		bo.reconnect().mustDo("jade resign 2")
		ann.reconnect().resend("jade rematch 1")
		if boards := must(w.store.OpenBoards()); len(boards) != 0 {
			w.Errorf("the open boards are %+v", boards)
		}
	})
}

func TestWhatWasMeantForATableDoesNothingInTheHall(t *testing.T) {
	withFixture(t, func(w *fixture) {
		ann, bo := w.connect("Ann"), w.connect("Bo")
		for _, verb := range []table.Verb{table.Say, table.Quit} {
			ann.seat.Send(table.Action{Verb: verb, Text: "my secret", Seen: table.Moment{Number: 1}})
			if err := ann.receive(); !errors.Is(err, table.ErrStale) || ann.End != nil {
				w.Errorf("%s gives %v", verb, err)
			}
		}
		if strings.Contains(bo.receivedText(), "my secret") {
			w.Error("the hall has heard a table's talk")
		}
	})
}

func TestAReplacedSessionStaysReplacedAfterARestart(t *testing.T) {
	withFixture(t, func(w *fixture) {
		replaced, current := w.connect("Ann"), w.connect("Ann")
		w.kill()
		for _, p := range []*person{replaced, current} {
			arrival := w.arrival("Ann")
			arrival.Returning = true
			arrival.Session = p.session
			if _, err := w.Admit(arrival); errors.Is(err, table.ErrReplaced) != (p == replaced) {
				w.Errorf("returning gives %v", err)
			}
		}
	})
}

func TestABackupOfVersion2MigratesNothing(t *testing.T) {
	dir := Dir(t.TempDir())
	must(0, os.CopyFS(string(dir), os.DirFS("../../e2e/testdata/v2/club")))
	admin := must(OpenAdmin(dir))
	defer admin.Close()
	copied := Dir(filepath.Join(t.TempDir(), "copy"))
	must(0, admin.Backup(string(copied)))
	for _, d := range []Dir{dir, copied} {
		// SQLite stores the schema's version in these bytes of the file's header.
		if version := must(os.ReadFile(d.database()))[60:64]; string(version) != "\x00\x00\x00\x01" {
			t.Errorf("%s has version %v", d, version)
		}
	}
	if entries := must(os.ReadDir(string(copied))); len(entries) != 6 {
		t.Errorf("the copy holds %v", entries)
	}
}
