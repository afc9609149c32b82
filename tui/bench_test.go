package tui

import (
	"fmt"
	"image"
	"runtime"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/tui/internal/rig"
)

func BenchmarkFrame(b *testing.B) {
	for _, size := range []image.Point{{104, 40}, {200, 55}} {
		war, seats := alone(openWar(b, fourstate.Rules{}, true, layoutA))
		for i := range 100 {
			seats[i%4].Send(table.ParseAction(shuffle(i)))
		}
		jade := Options{
			Replay: replayOf(b, "F5x G5o F4x E6o G3x H4o E5x D6o F6x F7o C5x B7o H2x I3o J2x K2o G7x E8o D4x C4o"),
		}
		for name, options := range map[string]Options{"war": war, "jade": jade} {
			r := newProgram(b, size.X, size.Y, options, "COLORTERM=truecolor")
			r.Press(map[string]string{"war": "\t\r", "jade": "↓↓"}[name])
			b.Run(fmt.Sprint(name, "/", size.X, "x", size.Y), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					r.Update(nil)
				}
			})
		}
	}
}

// BenchmarkHome draws each page of the home screen.
func BenchmarkHome(b *testing.B) {
	r := newProgram(b, 200, 55, Options{Desk: testDesk(b)}, "COLORTERM=truecolor")
	for _, page := range []string{"play", "friends", "learn", "library", "settings"} {
		r.Await("!Reading …")
		b.Run(page, func(b *testing.B) {
			for b.Loop() {
				r.Update(nil)
			}
		})
		r.Press("\t")
	}
}

// shuffle returns a move of a war that goes on for ever.
func shuffle(i int) string { return fmt.Sprintf("(%d,1,%d) (%[1]d,1,%[3]d)", i%4, 2-i/4%2, 1+i/4%2) }

func BenchmarkEventToFrame(b *testing.B) {
	for _, moves := range []int{10, 7000} {
		options, seats := alone(openWar(b, fourstate.Rules{}, true, layoutA))
		record := fmt.Sprintf("game war\nlayout 0 %s\nlayout 1 %[1]s\nlayout 2 %[1]s\nlayout 3 %[1]s\n", layoutA)
		for i := range moves {
			seats[i%4].Send(table.ParseAction(shuffle(i)))
			record += shuffle(i) + "\n"
		}
		r, replay := newProgram(b, 104, 40, options), newProgram(b, 104, 40, Options{Replay: replayOf(b, record)})
		replay.Send(tea.KeyMsg{Type: tea.KeyEnd})
		for _, event := range []struct {
			name string
			send func(i int)
		}{
			{"key", func(i int) { r.Send(rig.Key([]rune("←→")[i%2])) }},
			{"mouse", func(i int) {
				r.Point(tea.MouseActionMotion, r.warMap().Centre(fourstate.Point(i%fourstate.Points)))
			}},
			{"replay-step", func(i int) { replay.Send(rig.Key([]rune("←→")[i%2])) }},
		} {
			b.Run(fmt.Sprint(event.name, "/move-", moves), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					event.send(i)
				}
			})
		}
	}
}

// BenchmarkAnHourOfTalk has four people type ten keys a second, at a table with a screen and a seat that never reads.
func BenchmarkAnHourOfTalk(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1024
	}
	for b.Loop() {
		options, seats := alone(openWar(b, fourstate.Rules{}, true, layoutA))
		r := newProgram(b, 80, 24, options)
		const line, keysAMinute = "the quick brown fox jumps over the lazy dog", 600
		for key := range 60 * keysAMinute {
			for _, seat := range seats {
				typed := key%len(line) + 1
				seat.Send(
					table.Action{
						Verb: map[bool]table.Verb{false: table.Type, true: table.Say}[typed == len(line)],
						Text: line[:typed],
					},
				)
			}
			r.Send(nil)
			if key == 10*keysAMinute {
				b.ReportMetric(heap(), "KiB-at-10-min")
			}
		}
		b.ReportMetric(heap(), "KiB-at-60-min")
		runtime.KeepAlive(r)
	}
}
