//go:build linux

package e2e

import (
	"bytes"
	"database/sql"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	_ "modernc.org/sqlite"

	"jadewar/fourstate"
	"jadewar/internal/server/hall"
	"jadewar/net"
	"jadewar/table"
)

// A tlsMember is a member who connects over TLS from the test process.
type tlsMember struct {
	testing.TB
	table.Seat
	table.Mirror
	sent, answered uint64
}

func (c club) joinByTLS(name string) *tlsMember {
	seat, err := net.Dial(c.Context(), net.Guest{Address: c.join[1], Member: func(string) (net.Membership, error) {
		return net.Membership{Code: c.join[2], Token: net.NewToken(), Name: name}, nil
	}})
	check(c, err)
	c.Cleanup(seat.Close)
	return &tlsMember{TB: c.TB, Seat: seat}
}

func (r *tlsMember) waitUntil(condition func() bool) {
	for deadline := time.After(waitTimeout); ; {
		for _, u := range r.Take() {
			if r.Apply(u); u.Answer != nil && u.Answer.Refusal != nil {
				r.Error(u.Answer.Refusal)
			} else if u.Answer != nil {
				r.answered = u.Answer.ID
			}
		}
		if condition() {
			return
		}
		select {
		case <-r.Ready():
		case <-deadline:
			r.Error("waited in vain")
			return
		}
	}
}

func (r *tlsMember) send(line string) {
	a := hall.ParseAction(line)
	r.sent++
	a.ID = r.sent
	r.Send(a)
}

func (r *tlsMember) do(lines ...string) {
	for _, line := range lines {
		r.send(line)
		r.waitUntil(func() bool { return r.answered == r.sent })
	}
}

// sitBySSH seats a member at a table through the ssh screens, and returns the member's keyboard. It discards all
// later output.
func (c club) sitBySSH(name string, number int) io.Writer {
	session := c.session(newKey(c))
	in, _ := session.StdinPipe()
	out, _ := session.StdoutPipe()
	check(c, session.RequestPty("xterm-256color", 30, 120, nil))
	check(c, session.Shell())
	for _, step := range [][2]string{
		{"Join code", c.join[2] + "\r" + name + "\r"},
		{"Tables", fmt.Sprintf(":enter %d\r", number)},
		{"Deploy", ":start\r"},
	} {
		for seen, chunk := []byte{}, make([]byte, 1<<16); !bytes.Contains(seen, []byte(step[0])); {
			n, err := out.Read(chunk)
			check(c, err)
			seen = append(seen, chunk[:n]...)
		}
		_, _ = io.WriteString(in, step[1])
	}
	go func() { _, _ = io.Copy(io.Discard, out) }()
	return in
}

// storeGames adds members, and rated wars between them, to the database of a stopped club.
func storeGames(u *user, games int) {
	dir := filepath.Join(u.home, "club")
	db, err := sql.Open("sqlite", filepath.Join(dir, "club.db"))
	check(u, err)
	defer func() { check(u, db.Close()) }()
	_, err = db.Exec(fmt.Sprintf(`BEGIN;
		CREATE TEMP TABLE n AS
			WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d) SELECT i FROM n;
		INSERT INTO members (id, name, look) SELECT 100 + i, 'old' || i, 'old' || i FROM n WHERE i <= 1000;
		INSERT INTO skills SELECT id, 'war', 20 + id %% 10, 3, 400 FROM members WHERE id > 100;
		INSERT INTO games (id, file, name, ended, moves, rated)
			SELECT i, 'old/' || (i / 1000) || '/' || i, 'war', 0, 0, 1 FROM n;
		INSERT INTO scores SELECT g.i, p.i - 1, 101 + (g.i * 7 + p.i * 13) %% 1000, p.i %% 2, 1500, 0
			FROM n AS g, n AS p WHERE p.i <= 4;
		COMMIT`, games))
	check(u, err)
	for i := 1; i <= games; i++ {
		folder := filepath.Join(dir, "old", strconv.Itoa(i/1000))
		check(u, os.MkdirAll(folder, 0o700))
		check(u, os.WriteFile(filepath.Join(folder, strconv.Itoa(i)), []byte("game jade\nresign 0\n"), 0o600))
	}
}

// A clubLoad is the numbers of a club's tables of members, stored games, tables with bots, and correspondence boards.
type clubLoad struct{ tables, stored, botTables, boards int }

// playAgainstBots has a member play a war against three hard bots, until the benchmark ends.
func (c club) playAgainstBots(name string) {
	r := c.joinByTLS(name)
	r.do("open war -debug -d1=bot:hard -d2=bot:hard -d3=bot:hard", "start")
	go func() {
		for moved := (table.Moment{}); ; {
			select {
			case <-c.Context().Done():
				return
			case <-r.Ready():
			}
			for _, u := range r.Take() {
				r.Apply(u)
			}
			if r.Playing() && r.View.OnTurn(r.Mirror.Seat) && r.Moment != moved {
				moved = r.Moment
				r.send(r.View.Legal[0])
			}
		}
	}()
}

// startBoards starts some correspondence games. It returns a function that makes the first move of one of them.
func (c club) startBoards(count int) (move func(index int)) {
	const boardsEach = 20
	var members []*tlsMember
	for i := range count / boardsEach {
		members = append(members, c.joinByTLS(fmt.Sprint("writer", i)))
	}
	for index := range count {
		members[index%len(members)].do(fmt.Sprint("jade challenge writer", (index+1)%len(members)))
	}
	return func(index int) { members[index%len(members)].do(fmt.Sprintf("jade move %d F6o", 1+index%count)) }
}

// BenchmarkClub has four members at each table, which moves once a second on a clock. At four tables in five, one
// of them is on ssh. A move is timed from its sending or typing until everyone at its table who came by TLS has it.
// The tables with bots and the boards only add to the load: the bots never rest, and one board moves each second.
func BenchmarkClub(b *testing.B) {
	for _, size := range []clubLoad{
		{tables: 25}, {tables: 250}, {tables: 250, stored: 100_000}, {tables: 250, botTables: 20, boards: 2000},
	} {
		name := fmt.Sprintf("tables=%d/stored=%d/bots=%d/boards=%d", size.tables, size.stored, size.botTables,
			size.boards)
		b.Run(name, func(b *testing.B) {
			u := newUser(b)
			if size.stored > 0 {
				kill(u.club(onLoopback...).cmd)
				storeGames(u, size.stored)
			}
			benchmarkClub(b, u.club(onLoopback...), size)
		})
	}
}

func benchmarkClub(b *testing.B, c club, size clubLoad) {
	browsed := size.stored > 0
	go func() {
		// The club's log must be read, or it would stall.
		for open := true; open; {
			_, open = <-c.lines
		}
	}()
	var turns []func(move int) time.Duration
	for number := 1; number <= size.tables; number++ {
		turns = append(turns, c.fillTable(number))
	}
	for i := range size.botTables {
		c.playAgainstBots(fmt.Sprint("alone", i))
	}
	moveOnBoard := c.startBoards(size.boards)
	var mu sync.Mutex
	var delays, lookUps []time.Duration
	reader := c.joinByTLS("reader")
	// Garbage collection in this process would be counted as the club's delay.
	defer debug.SetGCPercent(debug.SetGCPercent(2000))
	runtime.GC()
	clubsTime, ownTime := cpuTime(b, c.cmd.Process.Pid), cpuTime(b, os.Getpid())
	for move := 0; b.Loop(); move++ {
		var round sync.WaitGroup
		for _, turn := range turns {
			round.Go(func() {
				time.Sleep(rand.N(time.Second))
				delay := turn(move)
				mu.Lock()
				defer mu.Unlock()
				delays = append(delays, delay)
			})
		}
		if size.boards > 0 {
			moveOnBoard(move)
		}
		if began := time.Now(); browsed {
			reader.do([]string{"ladder war", "games", fmt.Sprint("member old", 2+move%8)}[move%3])
			lookUps = append(lookUps, time.Since(began))
		}
		round.Wait()
	}
	slices.Sort(delays)
	b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "ms-median")
	b.ReportMetric(delays[len(delays)*99/100].Seconds()*1000, "ms-p99")
	if browsed {
		b.ReportMetric(slices.Max(lookUps).Seconds()*1000, "ms-slowest-look-up")
	}
	b.ReportMetric((cpuTime(b, c.cmd.Process.Pid)-clubsTime)/b.Elapsed().Seconds(), "cores-club")
	b.ReportMetric((cpuTime(b, os.Getpid())-ownTime)/b.Elapsed().Seconds(), "cores-members")
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.cmd.Process.Pid))
	check(b, err)
	peak, _ := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	b.ReportMetric(peak/1000, "MB-peak")
}

// cpuTime returns the processor time that a process has used, in seconds. The kernel counts it in hundredths.
func cpuTime(b *testing.B, pid int) (seconds float64) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	check(b, err)
	for _, field := range bytes.Fields(stat)[13:15] {
		hundredths, _ := strconv.ParseFloat(string(field), 64)
		seconds += hundredths / 100
	}
	return seconds
}

// fillTable starts a war, and returns a function that makes the next move and reports how long it took.
func (c club) fillTable(number int) func(move int) time.Duration {
	var members []*tlsMember
	var keyboard io.Writer
	for seat := range table.MaxSeats {
		name := fmt.Sprintf("t%ds%d", number, seat)
		if seat == 3 && number%5 != 0 {
			keyboard = c.sitBySSH(name, number)
			break
		}
		r := c.joinByTLS(name)
		if seat == 0 {
			r.do("open war -debug -clock=2h+3s", "start")
		} else {
			r.do(fmt.Sprint("enter ", number), "start")
		}
		members = append(members, r)
	}
	members[0].waitUntil(members[0].Playing)
	return func(move int) time.Duration {
		seat := move % table.MaxSeats
		here, there := fourstate.At(seat, 1, 2), fourstate.At(seat, 1, 1)
		next := fourstate.Move{From: here, To: there}
		if move/table.MaxSeats%2 == 1 {
			next = fourstate.Move{From: there, To: here}
		}
		line := next.String()
		began := time.Now()
		if seat < len(members) {
			members[seat].send(line)
		} else {
			_, _ = io.WriteString(keyboard, ":"+line+"\r")
		}
		for _, r := range members {
			r.waitUntil(func() bool { return r.Moment.Steps > move })
		}
		return time.Since(began)
	}
}
