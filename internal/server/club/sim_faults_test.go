//go:build unix

package club

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"jadewar/internal/game/storage"
	"jadewar/internal/server/hall"
	"jadewar/table"
)

// whileDiskIsFull makes every write to a file fail while it calls do. SQLite's writes fail too.
func whileDiskIsFull(do func()) {
	var usual syscall.Rlimit
	must(0, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 0, Max: usual.Max}))
	defer func() { must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }()
	do()
}

// expectSameSeats calls restart, and checks that everyone gets back all that the club had acknowledged.
func (e *simulation) expectSameSeats(restart func()) {
	var before []person
	for _, p := range e.people {
		before = append(before, *p.state())
	}
	restart()
	for i, was := range before {
		now := e.people[i].reconnect()
		// A tournament may move a member who is not in the middle of a game, and its bots may play on.
		hasBots := slices.ContainsFunc(was.Players, func(p table.Player) bool { return p.Display.IsBot() })
		if !was.isSeated() || e.inTournament && (!was.Playing() || hasBots) {
			continue
		}
		if now.at.Table != was.at.Table || now.Seat != was.Seat || now.Moment != was.Moment ||
			now.Layout != was.Layout {
			e.Fatalf("%s was at %+v with %+v, and is at %+v with %+v", was.name, was.at, was.State, now.at, now.State)
		}
		if was.Clock == nil || was.Player(*was.View.Turn).Display.IsBot() {
			continue
		}
		if now.Clock.BankMillis != was.Clock.BankMillis || now.Clock.Left() > was.Clock.Left()+2*time.Second {
			e.Fatalf("the clock was %+v, and is %+v", was.Clock, now.Clock)
		}
	}
}

// crashAndResend crashes the club between saving a message and answering its sender.
func (e *simulation) crashAndResend() {
	ann := e.people[0]
	message := fmt.Sprint("message ", e.rng.Uint64())
	if ann.state().End != nil || ann.try("jade say 1 "+message) != nil {
		return
	}
	e.expectSameSeats(e.kill)
	ann.resend("jade say 1 " + message)
	if text := must(e.Command("token of Bo", "jade board 1")); strings.Count(text, message) != 1 {
		e.Fatalf("after a message was resent, the board is\n%s", text)
	}
}

// stayDown stops the club for days. After it starts, it takes its members a while to notice.
func (e *simulation) stayDown() {
	left := time.Until(must(e.store.Deadline(1, 0)))
	e.expectSameSeats(func() {
		e.crash()
		e.advance(10 * day)
		e.start()
		if now := time.Until(must(e.store.Deadline(1, 0))); now < left-time.Second {
			e.Fatalf("a board had %v left, and has %v", left, now)
		}
		e.advance(idleSeatTimeout - 10*time.Second)
	})
}

// fillDisk has every player who is on turn try to move, in vain, for longer than a turn may take.
func (e *simulation) fillDisk() {
	refused := map[*person]table.Moment{}
	whileDiskIsFull(func() {
		for _, p := range e.people {
			if p.state().isSeated() && p.Playing() && len(p.View.Legal) > 0 && p.Question == nil {
				if err := p.try(p.View.Legal[0]); !errors.Is(err, table.ErrNotSaved) {
					e.Fatalf("a move on a full disk gives %v", err)
				}
				refused[p] = p.Moment
			}
		}
		e.advance(45 * time.Second)
	})
	for p, moment := range refused {
		left := p.state().Clock
		e.advance(time.Second)
		if p.state().Moment != moment || left != nil && left.Running {
			e.Fatalf("%s was charged for a full disk, with the clock at %+v", p.name, left)
		}
	}
}

// restartOnFullDisk expects the club either to refuse to start, or to start and lose nothing.
func (e *simulation) restartOnFullDisk() {
	e.expectSameSeats(func() {
		e.crash()
		whileDiskIsFull(func() {
			if started, err := Open(e.config()); err == nil {
				e.advance(2 * tableSweepInterval)
				started.Close()
			}
		})
		e.start()
	})
}

// restartWithoutFiles starts the club while one of its tables' files is missing. The disk is full when it comes back.
func (e *simulation) restartWithoutFiles() {
	rows := must(e.store.Tables())
	if len(rows) == 0 {
		return
	}
	row := rows[e.rng.IntN(len(rows))]
	game := gameFileName(row.ID, row.GameFile)
	e.expectSameSeats(func() {
		e.crash()
		restore := e.hide(e.pick(game, storage.PrivatePath(game), gamesFolder))
		e.start()
		whileDiskIsFull(func() {
			restore()
			e.advance(2 * tableSweepInterval)
		})
		e.advance(tableSweepInterval)
	})
}

const misplacedMark = "# misplaced\n"

// loseFinishedGame deletes the file of the latest finished game, or puts an unfinished game in its place.
// Either way, asking for its record must not show an unfinished game.
func (e *simulation) loseFinishedGame() {
	games := must(e.store.Games(0))
	if len(games) == 0 {
		return
	}
	name := must(e.store.GameFile(games[0].Number)).Path
	isCurrent := exists(storage.PrivatePath(e.dir.path(name)))
	if isCurrent || slices.Contains(e.lostFiles, name) {
		return
	}
	e.lostFiles = append(e.lostFiles, name)
	must(0, os.Remove(e.dir.path(name)))
	if e.rng.IntN(2) == 0 {
		for _, path := range must(filepath.Glob(e.dir.path("games/0/table-*"))) {
			if text := string(must(os.ReadFile(path))); !strings.Contains(text, "# result") {
				must(0, os.WriteFile(e.dir.path(name), []byte(misplacedMark+text), 0o600))
			}
		}
	}
	p := e.people[0].state()
	if p.End == nil && p.try(fmt.Sprint("record ", games[0].Number)) == nil {
		e.Fatalf("a lost game's record is\n%s", p.latest(func(n hall.News) bool { return n.Record != "" }).Record)
	}
}
