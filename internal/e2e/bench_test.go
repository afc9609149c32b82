//go:build linux

package e2e

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func BenchmarkStartToFirstFrame(b *testing.B) {
	u := newUser(b)
	u.write("settings.toml", `name = "Ann"`)
	for b.Loop() {
		term := u.open(80, 24)
		term.waitFor("learn it")
		b.StopTimer()
		kill(term.cmd)
		b.StartTimer()
	}
}

// BenchmarkKeyToScreen times an arrow key in a war, from the pty until the emulator shows what it did.
func BenchmarkKeyToScreen(b *testing.B) {
	for _, size := range []image.Point{{80, 24}, {200, 55}} {
		b.Run(fmt.Sprintf("%dx%d", size.X, size.Y), func(b *testing.B) {
			u := newUser(b)
			u.write("war.txt", "game war\nlayout 0 "+raider+"\nlayout 2 "+weak+"\n")
			term := u.open(size.X, size.Y, "resume", "war.txt", "-d2=bot")
			term.waitFor("Your move")
			term.press(left)
			var times []time.Duration
			for i := 0; b.Loop(); i++ {
				time.Sleep(20 * time.Millisecond)
				before, began := term.text(), time.Now()
				term.press([]string{right, left}[i%2])
				term.waitUntil("the cursor to move", func(screen string) bool { return screen != before })
				times = append(times, time.Since(began))
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2].Seconds()*1e3, "ms-median")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1e3, "ms-99th")
		})
	}
}

// BenchmarkLibrary times opening a library that holds copies of the real games in JADEWAR_QQ.
func BenchmarkLibrary(b *testing.B) {
	paths, _ := filepath.Glob(filepath.Join(os.Getenv("JADEWAR_QQ"), "games", "*.jgs"))
	if paths == nil {
		b.Skip("JADEWAR_QQ names no real games")
	}
	for _, games := range []int{3000, 30000} {
		b.Run(strconv.Itoa(games), func(b *testing.B) {
			u := newUser(b)
			check(b, os.Mkdir(filepath.Join(u.home, "games"), 0o700))
			for i := range games {
				replay, err := os.ReadFile(paths[i%len(paths)])
				check(b, err)
				u.write(fmt.Sprint("games/", i), string(replay))
			}
			term := u.open(80, 24)
			term.press(enter) // This answers the question about a name.
			for entry := term.find("Library"); b.Loop(); {
				term.press(click(entry))
				term.waitFor(fmt.Sprintf("%d of %[1]d", games))
				b.StopTimer()
				term = u.open(80, 24) // A library that has been shown keeps its games while it reads them again.
				term.waitFor("Library")
				b.StartTimer()
			}
		})
	}
}

// BenchmarkAWaitingPlayer measures, for ten seconds, the resources used by a guest who is waiting for their turn.
func BenchmarkAWaitingPlayer(b *testing.B) {
	u := newUser(b)
	_, join := u.host("war", "-two", "-debug")
	u.guest(join).do("start")
	term := u.open(104, 40, join...)
	term.waitFor("s START WAR")
	term.press("s")
	term.waitFor("Player 0 to move")
	field := func(file string, index int) float64 {
		data, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", term.cmd.Process.Pid, file))
		check(b, err)
		value, _ := strconv.ParseFloat(strings.Fields(string(data))[index], 64)
		return value
	}
	// The kernel counts user and system time in hundredths of a second.
	hundredths := func() float64 { return field("stat", 13) + field("stat", 14) }
	time.Sleep(time.Second)
	for b.Loop() {
		const seconds = 10
		used, written := hundredths(), len(term.written())
		time.Sleep(seconds * time.Second)
		b.ReportMetric((hundredths()-used)/seconds, "%CPU")
		b.ReportMetric(float64(len(term.written())-written), "bytes-drawn")
		b.ReportMetric(field("statm", 1)*float64(os.Getpagesize())/1e6, "MB-resident")
	}
}
