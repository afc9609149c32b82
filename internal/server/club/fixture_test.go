package club

import (
	"bytes"
	"crypto/rand"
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

	"jadewar/internal/server/hall"
	"jadewar/net"
	"jadewar/table"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A fixture is a club on a fake clock, which can be killed and started again.
type fixture struct {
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

func withFixture(t *testing.T, test func(*fixture)) {
	synctest.Test(t, func(t *testing.T) {
		w := &fixture{T: t, dir: Dir(t.TempDir()), bot: idleBot}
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

func (w *fixture) config() Config {
	return Config{
		Dir:           w.dir,
		Log:           slog.New(slog.NewTextHandler(&w.logs, nil)),
		PlayBot:       func(s table.Seat) error { return w.bot(s) },
		ImportProfile: func(string, string) error { return nil },
		Print:         func(s *table.State) (string, error) { return fmt.Sprintln(s.View.Pieces), nil },
	}
}

func (w *fixture) start() {
	w.Club = must(Open(w.config()))
	must(w.dir.TLSKey())
}

// crash stops the club, and goes on with a copy of its files as they were just before, so that it cannot tidy up.
func (w *fixture) crash() {
	synctest.Wait()
	next := Dir(w.TempDir())
	must(0, os.CopyFS(string(next), os.DirFS(string(w.dir))))
	must(0, os.RemoveAll(next.database()+"-shm"))
	w.Close()
	w.dir = next
}

// kill crashes the club, and starts it again at once.
func (w *fixture) kill() {
	w.crash()
	w.start()
}

// hide moves one of the club's files away, until the returned function is called.
func (w *fixture) hide(name string) (restore func()) {
	hidden := filepath.Join(w.TempDir(), "hidden")
	must(0, os.Rename(w.dir.path(name), hidden))
	return func() { must(0, os.Rename(hidden, w.dir.path(name))) }
}

// ageDeadline brings forward the deadline of a position, which is much quicker than running the club for days.
func (w *fixture) ageDeadline(board, moves int, by time.Duration) {
	must(0, w.store.SetDeadline(board, moves, must(w.store.Deadline(board, moves)).Add(-by)))
}

func (w *fixture) hasLogged(text string) bool {
	w.logs.Lock()
	defer w.logs.Unlock()
	return strings.Contains(w.logs.String(), text)
}

// playOpening has both players of a game of Jade move, so that the game counts.
func playOpening(first, second *person) {
	first.Helper()
	first.mustDo("F6o")
	second.mustDo("A4x")
}

func (w *fixture) advance(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// A person is a member's program.
type person struct {
	*fixture
	table.Mirror
	name    string
	session string
	seat    table.Seat
	sent    uint64
	at      hall.Location
	news    []hall.News
	told    []table.Update
}

func (w *fixture) arrival(name string) net.Arrival {
	return net.Arrival{Guest: table.Guest{Name: name, Token: "token of " + name}, Code: must(w.Settings()).Code}
}

func (w *fixture) connect(name string) *person {
	return (&person{fixture: w, name: name, session: rand.Text()}).reconnect()
}

// reconnect connects the same run of the person's program again.
func (p *person) reconnect() *person {
	arrival := p.arrival(p.name)
	arrival.Session = p.session
	p.seat = must(p.Admit(arrival))
	p.Mirror = table.Mirror{}
	return p.state()
}

// resend sends a line again under the ID of the latest action, as a program does that has had no answer.
func (p *person) resend(line string) {
	p.Helper()
	p.sent--
	p.mustDo(line)
}

// hasMessage reports whether the club has sent the person a message.
func (p *person) hasMessage(message error) bool {
	return slices.ContainsFunc(
		p.state().news,
		func(n hall.News) bool { return n.Message != nil && n.Message.Is(message) },
	)
}

func (p *person) games() []hall.Game {
	p.mustDo("games")
	return p.latest(func(n hall.News) bool { return n.Games != nil }).Games
}

func (p *person) boardList() []hall.Board {
	return p.latest(func(n hall.News) bool { return n.You != nil }).You.Boards
}

// receive applies the updates that have arrived, and returns the last refusal in them.
func (p *person) receive() (refused error) {
	synctest.Wait()
	for _, u := range p.seat.Take() {
		p.Apply(u)
		p.told = append(p.told, u)
		if news, found := hall.ReadNews(u); found {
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

func (p *person) state() *person {
	_ = p.receive()
	return p
}

func (p *person) try(line string) error {
	a := hall.ParseAction(line)
	p.sent++
	a.ID = p.sent
	p.seat.Send(a)
	return p.receive()
}

func (p *person) expect(line string, want error) {
	p.Helper()
	if got := p.try(line); !errors.Is(got, want) {
		p.Fatalf("%s, %q: got %v, want %v", p.name, line, got, want)
	}
}

func (p *person) mustDo(lines ...string) {
	p.Helper()
	for _, line := range lines {
		p.expect(line, nil)
	}
}

// receivedText returns all that the person has been sent, as it would cross the wire.
func (p *person) receivedText() string { return string(must(json.Marshal(p.state().told))) }

func (p *person) latest(has func(hall.News) bool) hall.News {
	for _, n := range slices.Backward(p.state().news) {
		if has(n) {
			return n
		}
	}
	p.Fatalf("%s has had no such news", p.name)
	return hall.News{}
}

func (p *person) tables() []hall.Table {
	p.advance(time.Second)
	return p.latest(func(n hall.News) bool { return n.Club != nil }).Club.Tables
}

func (p *person) ladder(game string) (rungs string) {
	p.mustDo("ladder " + game)
	for _, r := range p.latest(func(n hall.News) bool { return n.Ladder != nil }).Ladder {
		rungs += fmt.Sprintf("%s %d/%d ", r.Name, r.Rating.Rating, r.Games)
	}
	return strings.TrimSpace(rungs)
}
