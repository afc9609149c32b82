//go:build unix

package club

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jadewar/internal/game/catalog"
	"jadewar/internal/server/club/store"
	"jadewar/internal/server/hall"
	"jadewar/table"
)

var seeds = flag.Int("seeds", 6, "how many evenings to simulate")

// seedVariable names the simulation that a child process runs.
const seedVariable = "JADEWAR_CLUB_SEED"

// A simulation has members who act at random, at a club that crashes and has faults of its disk now and then.
type simulation struct {
	*fixture
	rng    *rand.Rand
	people []*person
	// lostFiles are the files of finished games that have been deleted or overwritten.
	lostFiles    []string
	inTournament bool
}

// TestSimulation runs each simulation in a process of its own, because a full disk is simulated with a limit that
// applies to a whole process.
func TestSimulation(t *testing.T) {
	var seed uint64
	if _, err := fmt.Sscan(os.Getenv(seedVariable), &seed); err == nil {
		withFixture(t, func(w *fixture) { simulate(w, seed) })
		withFixture(t, func(w *fixture) { simulateTournament(w, seed) })
		return
	}
	for seed := range *seeds {
		if testing.Short() && seed%6 != 1 {
			continue
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			child := exec.Command(os.Args[0], "-test.run=^TestSimulation$")
			child.Env = append(os.Environ(), fmt.Sprint(seedVariable, "=", seed))
			if output, err := child.CombinedOutput(); err != nil {
				_, _ = t.Output().Write(output)
				t.Fail()
			}
		})
	}
}

func simulate(w *fixture, seed uint64) {
	e := &simulation{fixture: w, rng: rand.New(rand.NewPCG(seed, 0))}
	for _, name := range []string{"Ann", "Bo", "Chen", "Dee", "Eli", "Fay"} {
		e.people = append(e.people, w.connect(name))
	}
	e.people[0].mustDo("jade challenge Bo")
	for range 500 {
		e.step()
		e.checkSecrets()
	}
	e.kill()
	e.checkRatings()
	e.checkResults()
}

// simulateTournament runs a tournament to its end, among the same random actions and faults.
func simulateTournament(w *fixture, seed uint64) {
	e := &simulation{fixture: w, rng: rand.New(rand.NewPCG(seed, 1))}
	w.bot = resigningBot
	for _, name := range []string{"Ann", "Bo", "Chen", "Dee", "Eli"} {
		e.people = append(e.people, w.connect(name))
	}
	game := []string{"jade -size=3x4", "war -clock=20s+1s", "jade -size=7x7 -rated", "war -two -rated"}[seed%4]
	e.people[0].mustDo("jade challenge Bo", "tournament "+game+" -break=3s -wait=1m -rounds=3")
	for _, p := range e.people[:4] {
		p.mustDo("signup 1")
	}
	e.people[0].mustDo("begin 1")
	e.inTournament = true
	var history []store.Pairing
	for steps := 0; ; steps++ {
		t := must(e.store.Tournament(1))
		e.checkPairingsOnlyGrow(history, t.Pairings)
		if history = t.Pairings; t.IsOver() {
			break
		}
		if steps > 150 {
			// Nobody plays any more, so the clocks and the waits must end the tournament.
			e.advance(time.Minute)
		} else {
			e.step()
		}
		if steps > 300 {
			e.Fatalf("the tournament never ends: %+v", t)
		}
		e.checkSecrets()
	}
	e.kill()
	e.checkRatings()
	e.checkTournament(must(e.store.Tournament(1)))
}

// resigningBot deploys, and gives up when its turn comes.
func resigningBot(seat table.Seat) error {
	for m := new(table.Mirror); m.End == nil; {
		<-seat.Ready()
		for _, u := range seat.Take() {
			m.Apply(u)
		}
		if m.End == nil && m.View == nil && !m.Player(m.Seat).Ready {
			time.Sleep(time.Second) // A refusal wakes it again, so on a full disk it would otherwise never rest.
			seat.Send(table.Action{Verb: table.Deploy, Text: bosArmy})
			seat.Send(table.Action{Verb: table.Start})
		} else if m.End == nil && m.Playing() && m.View.OnTurn(m.Seat) {
			time.Sleep(time.Second)
			seat.Send(table.Action{Verb: table.Surrender})
		}
	}
	return nil
}

// checkPairingsOnlyGrow checks that no pairing has been lost or made again, and that no score has changed.
func (e *simulation) checkPairingsOnlyGrow(before, after []store.Pairing) {
	for i, old := range before {
		if now := after[i]; !slices.Equal(old.Players, now.Players) ||
			old.Done && !slices.Equal(old.Scores, now.Scores) {
			e.Fatalf("%+v has become %+v", old, now)
		}
	}
}

// checkTournament checks that every pairing has a result, and that each game that was played is that of one pairing.
func (e *simulation) checkTournament(t store.Tournament) {
	games := must(e.store.AllGames(t.Number))
	played := 0
	for _, p := range t.Pairings {
		if !p.Done || p.Scores == nil {
			e.Fatalf("%+v has no result", p)
		}
		i := slices.IndexFunc(games, func(g hall.Game) bool { return g.Number == p.Result })
		if i < 0 {
			continue
		}
		played++
		for place, id := range p.Players {
			for _, player := range games[i].Players {
				if player.Name == t.Entrant(id).Name && player.Score != p.Scores[place] {
					e.Errorf("%+v does not agree with %+v", p, games[i])
				}
			}
		}
	}
	if played != len(games) || len(t.Pairings) == 0 {
		e.Errorf("%d games are listed for %+v", len(games), t.Pairings)
	}
}

func (e *simulation) step() {
	i := e.rng.IntN(len(e.people))
	p := e.people[i].state()
	faults := []func(){
		e.crashAndResend, e.stayDown, e.fillDisk, e.restartOnFullDisk, e.restartWithoutFiles, e.loseFinishedGame,
	}
	switch roll := e.rng.IntN(200); {
	case roll < len(faults):
		faults[roll]()
	case roll < 12 || p.End != nil:
		p.seat.Close()
		e.advance(time.Duration(e.rng.IntN(3)) * 10 * time.Second)
		e.people[i] = e.connect(p.name)
	default:
		e.advance(50 * time.Millisecond)
		line := e.randomLine(p)
		if err := p.try(line); errors.Is(err, table.ErrNotSaved) || errors.Is(err, errStillSeated) {
			e.Fatalf("%s, %q: %v", p.name, line, err)
		}
	}
}

func (e *simulation) pick(choices ...string) string { return choices[e.rng.IntN(len(choices))] }

func (e *simulation) randomLine(p *person) string {
	number := fmt.Sprint(1 + e.rng.IntN(3))
	seat := fmt.Sprint(e.rng.IntN(table.MaxSeats))
	switch {
	case e.inTournament && (p.at.Table == 0 || p.Seat == table.Onlooker) && e.rng.IntN(4) > 0:
		e.advance(time.Second)
		return e.pick("signup 1", "signup 1", "signup 1", "withdraw 1", "enter "+number, "standings 1")
	case p.at.Table == 0 || p.Seat == table.Onlooker:
		game := e.pick("war -rated", "war -two -rated", "war -two -rated", "jade -size=3x4 -rated",
			"war -house=defeated-blind -clock=20s+1s", "jade -size=3x4")
		return e.pick(
			"enter "+number,
			"enter "+number,
			"watch "+number,
			"find jade",
			"leave",
			"say hello",
			"open "+game,
		)
	case e.rng.IntN(9) == 0:
		return e.pick("leave", "surrender", "peace", "pass", "swap", "undo", "no", "abort", "watch "+number,
			e.pick("sit ", "trade ", "bot ", "release ")+seat)
	case p.Question != nil && slices.Contains(p.Question.Waiting, p.Seat):
		return "yes"
	case p.Over():
		return e.pick("new", "new", "leave")
	case p.View != nil && len(p.View.Legal) > 0:
		return e.pick(p.View.Legal...)
	case p.Layout == "":
		return "layout " + e.pick(annsArmy, bosArmy)
	}
	return "start"
}

// checkSecrets checks that nobody sees another's army in a war that is going on, or has two seats.
func (e *simulation) checkSecrets() {
	for _, p := range e.people {
		if p.state().Playing() && p.Setup.Game == "war" {
			for _, piece := range p.View.Pieces {
				if *piece.Seat != p.Seat && piece.Kind != "?" && piece.Kind != "F" {
					e.Fatalf("%s, in seat %d, sees %+v", p.name, p.Seat, piece)
				}
			}
		}
		if p.isSeated() && p.Player(p.Seat).Name != p.name {
			e.Fatalf("%s has the seat of %s", p.name, p.Player(p.Seat).Name)
		}
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	seated := map[string]bool{}
	for _, r := range e.rooms {
		for _, place := range r.saved().Places {
			if place.Token == "" || place.Left {
				continue
			}
			if seated[place.Token] {
				e.Fatalf("%s has two seats", place.Name)
			}
			seated[place.Token] = true
		}
	}
}

func (p *person) isSeated() bool { return p.End == nil && p.at.Table != 0 && p.Seat != table.Onlooker }

// checkRatings checks that each rating is the sum of its games' changes, and counts each of them once.
func (e *simulation) checkRatings() {
	games := must(e.store.Games(0))
	for _, name := range []string{"jade", "war"} {
		for _, standing := range must(e.store.Ladder(name)) {
			want := hall.Rating{Rating: 1500, Provisional: standing.Provisional}
			if standing.Bot {
				want.Rating = fixedRating(name, standing.Name)
			}
			for _, g := range games {
				i := slices.IndexFunc(g.Players, func(s hall.Score) bool { return s.Name == standing.Name })
				if i >= 0 && g.Rated && g.Name == name {
					want.Rating += g.Players[i].Change
					want.Games++
				}
			}
			if standing.Rating != want {
				e.Errorf("%s has %+v, and their games make %+v", standing.Name, standing.Rating, want)
			}
		}
	}
}

// fixedRating returns the rating at a game of the bot that has a name.
func fixedRating(game, name string) int {
	for i, rating := range botRatings[game] {
		if catalog.BotName(table.BotOfLevel(i+1)) == name {
			return rating
		}
	}
	return 0
}

// checkResults checks that each finished game has been either listed or cancelled, and has a file of its own.
func (e *simulation) checkResults() {
	e.advance(time.Second)
	finished := len(e.lostFiles)
	for _, path := range must(filepath.Glob(e.dir.path("games/0/table-*"))) {
		name := "games/0/" + filepath.Base(path)
		if slices.Contains(e.lostFiles, name) {
			if !strings.HasPrefix(string(must(os.ReadFile(path))), misplacedMark) {
				e.Errorf("the name %s has been used again", name)
			}
			continue
		}
		if !strings.Contains(string(must(os.ReadFile(path))), "# result") {
			continue
		}
		finished++
		if listed := must(e.store.IsListed(name)); listed == e.hasLogged("msg=cancelled file="+name) {
			e.Errorf("%s must be either listed or cancelled, and its being listed is %v", name, listed)
		}
	}
	if finished == 0 {
		e.Error("no game was finished")
	}
}
