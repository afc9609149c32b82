package tui

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"jadewar/internal/server/club"
	"jadewar/internal/server/hall"
	"jadewar/net"
	"jadewar/table"
	"jadewar/tui/internal/ui"
)

func TestMonkeysAtAClub(t *testing.T) {
	eachSeed(t, func(t *testing.T, rng *rand.Rand) {
		synctest.Test(t, func(t *testing.T) {
			idleBot := func(table.Seat) error { return nil }
			c, err := club.Open(club.Config{Dir: club.Dir(t.TempDir()), Print: Plain, PlayBot: idleBot})
			if err != nil {
				t.Fatal(err)
			}
			defer c.Close()
			settings, _ := c.Settings()
			come := func(name string) table.Seat {
				seat, err := c.Admit(net.Arrival{Guest: table.Guest{Name: name, Token: name}, Code: settings.Code})
				if err != nil {
					t.Fatal(err)
				}
				return seat
			}
			others := []table.Seat{come("Bo"), come("一个很长很长很长很长很长很长很长的名字")}
			if rng.IntN(2) == 0 {
				others[0].Send(
					hall.ParseAction("tournament " + pick(rng, "jade", "war") + " -break=2s -wait=5s -rounds=9"),
				)
				for _, seat := range append(others, come("Ann")) {
					seat.Send(hall.ParseAction("signup 1"))
				}
			}
			var r *program
			for range 300 {
				if r == nil || r.Top() == nil {
					language := pick(rng, "LANG=C.UTF-8", "LANG=zh_CN.UTF-8")
					r = newProgram(t, 80, 24, Options{Sitting: &Sitting{Club: come("Ann")}}, language)
				}
				other := pick(rng, others...)
				other.Take()
				other.Send(hall.ParseAction(pick(
					rng,
					"open jade -rated -size=3x4",
					"open war -two -debug",
					"find war",
					"watch 1",
					fmt.Sprint("enter ", 1+rng.IntN(3)),
					"start",
					"resign",
					"new",
					"leave",
					"A1x",
					"trade 0",
					"peace",
					"say 你好",
					"invite Ann",
					"jade challenge Ann",
					"jade move 1 F6o hello",
					"abort",
					"tournament jade -size=3x4 -break=1s -wait=2s",
					"tournament war -debug -wait=2s",
					"signup 1",
					"begin 1",
				)))
				time.Sleep(100 * time.Millisecond)
				if rng.IntN(10) == 0 {
					r.Send(ui.KeyMsg("ctrl+o"))
				}
				if r.Top() == nil {
					continue
				}
				r.monkey(rng)
			}
		})
	})
}
