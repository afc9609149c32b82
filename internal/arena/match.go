// Package arena plays matches between computer players, in Jade or in the four-state war. It is a development tool, and
// is not linked into jadewar. The command is in ./match, and docs/reference/arena.md describes its use.
//
// Start reading at [Match.Run]. A [Game] plays one game between two players. Each bot runs in a worker process, which
// can be built from any commit, so the repository needs no copies of old bots. A [Score] gives the result.
package arena

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"
)

// A Game is one of the two board games with its options. It is implemented by [Jade] and [War].
type Game interface {
	// String describes the game and all its options, on one line.
	fmt.Stringer
	// Baseline returns the name of the game's simple player, which is not a level of the bot.
	Baseline() string
	// Roles returns the names of the two roles. Role 0 moves first.
	Roles() [2]string
	// Play plays one game between the contestants, who are given by role, and returns the result for role 0.
	Play(contestants [2]Contestant, seeds Seeds) (Result, error)
}

// Seeds are the numbers from which a [Game] must derive all its randomness.
type Seeds struct {
	Match uint64
	Game  uint64 // the number of the game
	Pair  uint64 // the number that the two games of a pair share
}

// A Match is a series of games between two players.
//
// Games 2n and 2n+1 are a pair. They start in the same way, and the first player has role 0 in one and role 1 in the
// other. The advantage of a role or of a lucky start therefore cancels out.
type Match struct {
	Game    Game
	Players [2]Player
	// Unpaired gives the first player role 0 in every game, and makes all games independent. With the same player on
	// both sides, the score then measures how fair the game is.
	Unpaired bool
	Games    int
	Seed     uint64
	Parallel int    // the number of games that are played at once
	LogPath  string // If it is not empty, results are saved in this file, and games that it has are not played again.
}

// String describes everything that decides the result of each game. The number of games is not part of that, so a
// finished match can be extended.
func (m Match) String() string {
	title := fmt.Sprintf("%v: %v against %v, seed %d", m.Game, m.Players[0], m.Players[1], m.Seed)
	if m.Unpaired {
		title += ", unpaired"
	}
	return title
}

// Check returns an error if the number of games is not valid.
func (m Match) Check() error {
	if m.Games < 1 {
		return errors.New("a match needs at least one game")
	}
	if !m.Unpaired && m.Games%2 != 0 {
		return errors.New("games are played in pairs, so their number must be even")
	}
	return nil
}

// Run plays the games that are not in the log yet, and returns the score of the whole match. It starts no more games
// after one has failed or ctx is cancelled.
func (m Match) Run(ctx context.Context) (Score, error) {
	if err := m.Check(); err != nil {
		return Score{}, err
	}
	log, err := openLog(m.LogPath, m.String())
	if err != nil {
		return Score{}, err
	}
	defer log.close()

	score := Score{Results: make([]Result, m.Games), Paired: !m.Unpaired, Roles: m.Game.Roles()}
	var logMutex sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(m.Parallel, 1))
	for number := range m.Games {
		if result, isLogged := log.previous[number]; isLogged {
			score.Results[number] = result
			continue
		}
		group.Go(func() error {
			result, err := m.play(ctx, number)
			if err != nil {
				return fmt.Errorf("game %d: %w", number, err)
			}
			score.Results[number] = result
			logMutex.Lock()
			defer logMutex.Unlock()
			return log.append(number, result)
		})
	}
	if err := group.Wait(); err != nil {
		return Score{}, err
	}
	return score, nil
}

// play plays one game, and returns the result for the first player.
func (m Match) play(ctx context.Context, number int) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Loss, err
	}
	players := m.Players
	seeds := Seeds{Match: m.Seed, Game: uint64(number), Pair: uint64(number / 2)}
	if m.Unpaired {
		seeds.Pair = seeds.Game
	}
	isSwapped := !m.Unpaired && number%2 == 1
	if isSwapped {
		players[0], players[1] = players[1], players[0]
	}
	var contestants [2]Contestant
	for role, player := range players {
		contestant, err := player.start(ctx)
		if err != nil {
			return Loss, err
		}
		defer contestant.Engine.Close()
		contestants[role] = contestant
	}
	result, err := m.Game.Play(contestants, seeds)
	if isSwapped {
		result = result.opposite()
	}
	return result, err
}
