package club

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jadewar/internal/hall"
	"jadewar/table"
)

var seeds = flag.Int("seeds", 6, "how many evenings to simulate")

// An evening is some members who do anything at all, at a club that is killed now and then.
type evening struct {
	*world
	rng    *rand.Rand
	people []*person
}

func TestSimulation(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			inWorld(t, func(w *world) {
				e := &evening{world: w, rng: rand.New(rand.NewPCG(uint64(seed), 0))}
				for _, name := range []string{"Ann", "Bo", "Chen", "Dee", "Eli", "Fay"} {
					e.people = append(e.people, w.come(name))
				}
				for range 400 {
					e.step()
					e.checkSecrets()
				}
				e.checkRatings()
			})
		})
	}
}

func (e *evening) step() {
	i := e.rng.IntN(len(e.people))
	p := e.people[i].now()
	switch roll := e.rng.IntN(100); {
	case roll == 0:
		e.killAndCompare()
	case roll < 4 || p.End != nil:
		p.seat.Close()
		e.pass(time.Duration(e.rng.IntN(3)) * 10 * time.Second)
		e.people[i] = e.come(p.name)
	default:
		e.pass(50 * time.Millisecond)
		line := e.line(p)
		if err := p.try(line); errors.Is(err, table.ErrNotSaved) || errors.Is(err, errStillSeated) {
			e.Fatalf("%s, %q: %v", p.name, line, err)
		}
	}
}

func (e *evening) line(p *person) string {
	pick := func(lines ...string) string { return lines[e.rng.IntN(len(lines))] }
	number, seat := 1+e.rng.IntN(3), e.rng.IntN(table.MaxSeats)
	switch {
	case p.at.Table == 0 || p.Seat == table.Onlooker:
		return pick(fmt.Sprint("enter ", number), fmt.Sprint("enter ", number), fmt.Sprint("watch ", number), "find jade", "leave", "say hello",
			pick("open war -rated", "open war -two -rated", "open jade -size=3x4 -rated", "open war -house=defeated-blind -clock=20s+1s", "open jade -size=3x4"))
	case e.rng.IntN(7) == 0:
		return pick("leave", "surrender", "peace", "pass", "swap", "undo", "no", fmt.Sprint(pick("sit ", "trade ", "bot ", "release "), seat), fmt.Sprint("watch ", number))
	case p.Question != nil && slices.Contains(p.Question.Waiting, p.Seat):
		return "yes"
	case p.Over():
		return pick("new", "leave")
	case p.View != nil && len(p.View.Legal) > 0:
		return pick(p.View.Legal...)
	case p.Layout == "":
		return "layout " + pick(annsArmy, bosArmy)
	}
	return "start"
}

// checkSecrets checks that nobody sees another's army in a war that is going on, or has two seats.
func (e *evening) checkSecrets() {
	for _, p := range e.people {
		if p.now().Playing() && p.Setup.Game == "war" {
			for _, piece := range p.View.Pieces {
				if *piece.Seat != p.Seat && piece.Kind != "?" && piece.Kind != "F" {
					e.Fatalf("%s, in seat %d, sees %+v", p.name, p.Seat, piece)
				}
			}
		}
		if p.at.Table != 0 && p.Seat != table.Onlooker && p.End == nil && p.Player(p.Seat).Name != p.name {
			e.Fatalf("%s has the seat of %s", p.name, p.Player(p.Seat).Name)
		}
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	held := map[string]int{}
	for _, r := range e.rooms {
		for _, place := range r.sitting.Load().Places {
			if place.Token != "" && !place.Left {
				if held[place.Name]++; held[place.Name] > 1 {
					e.Fatalf("%s has two seats", place.Name)
				}
			}
		}
	}
}

// killAndCompare checks that everyone who was playing comes back to the same seat, moves and clock.
func (e *evening) killAndCompare() {
	for _, p := range e.people {
		p.now()
	}
	e.kill()
	for i, was := range e.people {
		now := e.come(was.name)
		e.people[i] = now
		if was.End != nil || was.Seat == table.Onlooker || !was.Playing() || was.View.Defeated(was.Seat) {
			continue
		}
		if now.at.Table != was.at.Table || now.Seat != was.Seat || now.Moment != was.Moment || now.Layout != was.Layout {
			e.Fatalf("%s was at %+v with %+v, and is at %+v with %+v", was.name, was.at, was.State, now.at, now.State)
		}
		if was.Clock != nil && (now.Clock.BankMillis != was.Clock.BankMillis || now.Clock.Left() > was.Clock.Left()+2*time.Second) {
			e.Fatalf("the clock was %+v, and is %+v", was.Clock, now.Clock)
		}
	}
}

// checkRatings checks that each rating is the sum of its games' changes, and counts each of them once.
func (e *evening) checkRatings() {
	e.kill()
	games := must(e.store.Games(0))
	if len(games) == 0 {
		e.Fatal("no game was finished")
	}
	for _, name := range []string{"jade", "war"} {
		for _, rung := range must(e.store.Ladder(name)) {
			want := hall.Rating{Rating: 1500, Unsure: rung.Unsure}
			for _, g := range games {
				if i := slices.IndexFunc(g.Players, func(s hall.Score) bool { return s.Name == rung.Name }); i >= 0 && g.Rated && g.Name == name {
					want.Rating, want.Games = want.Rating+g.Players[i].Change, want.Games+1
				}
			}
			if rung.Rating != want {
				e.Errorf("%s has %+v, and their games make %+v", rung.Name, rung.Rating, want)
			}
		}
	}
	if finished := e.finishedFiles(); finished != len(games) {
		e.Errorf("%d games have finished, and %d are listed", finished, len(games))
	}
}

func (e *evening) finishedFiles() (count int) {
	e.pass(time.Second)
	for _, path := range must(filepath.Glob(e.dir.path("games/0/table-*"))) {
		if strings.Contains(string(must(os.ReadFile(path))), "# result") {
			count++
		}
	}
	return count
}
