package net

import (
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"jadewar/internal/game/storage"
	"jadewar/table"
)

// timeMoves reports the time from sending a move until all four players have their new views.
func timeMoves(b *testing.B, address string, crowd func()) {
	var guests []*guest
	for range 4 {
		guests = append(guests, sit(b, address, false))
		guests[len(guests)-1].do(layoutA, "start")
	}
	crowd()
	var times []time.Duration
	for i := 0; b.Loop(); i++ {
		from, to := 2, 1
		if i/4%2 == 1 {
			from, to = to, from
		}
		start := time.Now()
		guests[i%4].seat.Send(
			table.Action{Verb: table.Move, Text: fmt.Sprintf("(%d,1,%d) (%[1]d,1,%[3]d)", i%4, from, to)},
		)
		for _, g := range guests {
			g.until(func() bool { return len(g.Events) == i+1 })
		}
		times = append(times, time.Since(start))
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc+memory.StackInuse)/1e6, "MB-live")
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
}

func BenchmarkActionToViews(b *testing.B) {
	b.Run("network", func(b *testing.B) { timeMoves(b, serveWar(b, nil), func() {}) })
	b.Run("and-disk", func(b *testing.B) {
		store, _, err := storage.Open(filepath.Join(b.TempDir(), "war.txt"))
		check(b, err)
		b.Cleanup(store.Close)
		timeMoves(b, serveWar(b, store), func() {})
	})
	b.Run("and-crowd", func(b *testing.B) {
		address := serveWar(b, nil)
		timeMoves(b, address, func() {
			// Onlookers read and throw away: their decoding would be on their own machines.
			for range 100 {
				d, _ := newDialer(Guest{Address: address, Code: secret.Code, Watch: true})
				conn, err := d.dial(b.Context())
				check(b, err)
				b.Cleanup(conn.close)
				go func() { _, _ = io.Copy(io.Discard, conn.wire) }()
				go func() {
					for send[table.Action](conn.wire) == nil {
						select {
						case <-time.After(heartbeatInterval):
						case <-b.Context().Done():
							return
						}
					}
				}()
			}
			for range 1000 {
				connect(b, address)
			}
		})
	})
}
