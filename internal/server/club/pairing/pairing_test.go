package pairing

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func newEvent(players, seats int) *Event {
	e := &Event{System: ChooseSystem(players, seats)}
	for id := 1; id <= players; id++ {
		e.Players = append(e.Players, Player{ID: id})
	}
	return e
}

// play plays an event to its end with random results. It calls between, if that is not nil, after each round.
func play(t *testing.T, e *Event, rng *rand.Rand, between func()) {
	for round := e.NextRound(); round != nil; round = e.NextRound() {
		checkEveryonePlaysOnce(t, e, round)
		for _, g := range round {
			if g.Scores == nil {
				score := float64(rng.IntN(2))
				g.Scores = []float64{score, 1 - score, score, 1 - score}[:len(g.Players)]
			}
			e.Games = append(e.Games, g)
		}
		if between != nil {
			between()
		}
	}
}

func checkEveryonePlaysOnce(t *testing.T, e *Event, round []Game) {
	t.Helper()
	for _, player := range e.Players {
		count := 0
		for _, g := range round {
			// A player who has withdrawn may only give a walkover.
			if !player.Withdrawn || g.Scores == nil {
				count += len(g.Players) - len(without(g.Players, player.ID))
			}
		}
		if want := map[bool]int{false: 1, true: 0}[player.Withdrawn]; count != want {
			t.Fatalf("%+v has %d games in %v", player, count, round)
		}
	}
}

func checkNobodyMeetsTwice(t *testing.T, e *Event) {
	t.Helper()
	for players, count := range e.meetings() {
		if count > 1 {
			t.Errorf("%v met %d times", players, count)
		}
	}
}

// spread returns the difference between the most and the fewest games of a kind that any player has had.
func spread(e *Event, isOfKind func(Game) bool) int {
	var counts []int
	for _, player := range e.Players {
		counts = append(counts, e.countGames(player.ID, isOfKind))
	}
	return slices.Max(counts) - slices.Min(counts)
}

func roleImbalance(e *Event, id int) int {
	inSeat := func(seat int) int {
		return e.countGames(id, func(g Game) bool { return !g.IsBye() && g.Players[seat] == id })
	}
	return max(inSeat(0)-inSeat(1), inSeat(1)-inSeat(0))
}

func forEverySize(t *testing.T, test func(t *testing.T, players int, rng *rand.Rand)) {
	const seeds = 3
	for players := 2; players <= MaxPlayers; players++ {
		t.Run(fmt.Sprint(players), func(t *testing.T) {
			for seed := range uint64(seeds) {
				test(t, players, rand.New(rand.NewPCG(seed, uint64(players))))
			}
		})
	}
}

func TestGamesOfTwoHaveNewOpponentsBalancedRolesAndFairByes(t *testing.T) {
	forEverySize(t, func(t *testing.T, players int, rng *rand.Rand) {
		e := newEvent(players, 2)
		planned := e.Rounds()
		play(t, e, rng, nil)
		checkNobodyMeetsTwice(t, e)
		if e.Round() != planned || spread(e, Game.IsBye) > 1 {
			t.Errorf("%d of %d rounds, and byes differ by %d", e.Round(), planned, spread(e, Game.IsBye))
		}
		allowed := maxRoleImbalance
		if players <= maxRoundRobinPlayers {
			allowed = 1
			if got := len(e.meetings()); got != players*(players-1)/2 {
				t.Errorf("only %d pairs met", got)
			}
		}
		for _, player := range e.Players {
			if imbalance := roleImbalance(e, player.ID); imbalance > allowed {
				t.Errorf("player %d had one role %d times more than the other", player.ID, imbalance)
			}
		}
	})
}

func TestPartnersChangeAndBotsFillOnlyTheLastTable(t *testing.T) {
	hasBots := func(g Game) bool { return slices.Contains(g.Players, Bot) }
	forEverySize(t, func(t *testing.T, players int, rng *rand.Rand) {
		e := newEvent(players, 4)
		e.RequestedRounds = 2 + rng.IntN(6)
		play(t, e, rng, nil)
		latestRound := map[pair]int{}
		for i, g := range e.Games {
			for _, team := range []pair{unordered(g.Players[0], g.Players[2]), unordered(g.Players[1], g.Players[3])} {
				// A small event runs out of new partners.
				earlier, isRepeat := latestRound[team]
				if team[0] != Bot && isRepeat && (earlier == g.Round-1 || players >= 4*e.RequestedRounds) {
					t.Errorf("%v were partners in rounds %d and %d", team, earlier, g.Round)
				}
				latestRound[team] = g.Round
			}
			if hasBots(g) && i+1 < len(e.Games) && e.Games[i+1].Round == g.Round {
				t.Errorf("%v is not the last table", g)
			}
		}
		if e.Round() != e.RequestedRounds || spread(e, hasBots) > 1 {
			t.Errorf("%d rounds, and games with bots differ by %d", e.Round(), spread(e, hasBots))
		}
	})
}

func TestPlayersCanWithdrawAndJoinLate(t *testing.T) {
	forEverySize(t, func(t *testing.T, players int, rng *rand.Rand) {
		for _, seats := range []int{2, 4} {
			e := newEvent(players, seats)
			play(t, e, rng, func() {
				if someone := &e.Players[rng.IntN(len(e.Players))]; rng.IntN(2) == 0 {
					someone.Withdrawn = !someone.Withdrawn
				} else if len(e.Players) < min(players+2, MaxPlayers) {
					e.Players = append(e.Players, Player{ID: len(e.Players) + 1})
				}
			})
			if seats == 2 {
				checkNobodyMeetsTwice(t, e)
			}
		}
	})
}

func TestALatecomerToARoundRobinMeetsEveryone(t *testing.T) {
	e := newEvent(4, 2)
	announced := 0
	play(t, e, rand.New(rand.NewPCG(1, 1)), func() {
		if e.Round() == 1 {
			e.Players = append(e.Players, Player{ID: 5})
			announced = e.Rounds()
		}
	})
	if got := len(e.meetings()); got != 10 || e.Round() > 6 || e.Round() != announced {
		t.Errorf("%d pairs met in %d rounds", got, e.Round())
	}
}

func TestMoreRoundsRepeatARoundRobinWithTheRolesSwapped(t *testing.T) {
	e := newEvent(4, 2)
	e.RequestedRounds = 6
	play(t, e, rand.New(rand.NewPCG(1, 1)), nil)
	seen := map[pair]bool{}
	for _, g := range e.Games {
		seen[pair(g.Players)] = true
	}
	if len(seen) != 12 {
		t.Errorf("the games are %v", e.Games)
	}
}

func TestATieIsBrokenByWhomAPlayerBeat(t *testing.T) {
	e := newEvent(5, 2)
	for _, players := range [][]int{{2, 1}, {1, 3}, {3, 4}} {
		e.Games = append(e.Games, Game{Round: 1, Players: players, Scores: []float64{1, 0}})
	}
	e.Games = append(e.Games, Game{Round: 1, Players: []int{5}, Scores: []float64{1}}, Game{Players: []int{4, 5}})
	var got []string
	for _, s := range e.Standings() {
		got = append(got, fmt.Sprintf("%d: player %d, %v in %d", s.Place, s.ID, s.Points, s.Games))
	}
	want := []string{
		"1: player 1, 1 in 2",
		"1: player 2, 1 in 1",
		"3: player 3, 1 in 2",
		"3: player 5, 1 in 0",
		"5: player 4, 0 in 1",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the standings are %q", got)
	}
}
