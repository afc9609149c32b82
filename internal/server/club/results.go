package club

import (
	"slices"
	"time"

	"jadewar/internal/game/catalog"
	"jadewar/internal/game/record"
	"jadewar/internal/refusal"
	"jadewar/internal/server/club/store"
	"jadewar/internal/server/hall"
	"jadewar/table"
)

// A rated game's clock must give a person time to move, and must not let one player make the others wait for days.
const (
	minRatedMoveTime  = 10 * time.Second
	maxRatedMoveTime  = 10 * time.Minute // This is also the largest increment.
	minRatedTotalTime = time.Minute
	maxRatedTotalTime = 3 * time.Hour
)

var (
	errRatedClock = refusal.New("unrated-clock",
		"a rated game has 10 seconds to 10 minutes for each move, or 1 minute to 3 hours for the game")
	msgCancelled = refusal.New("cancelled", "the game is cancelled, because it ended before both sides had played")
)

// A gameStatus says whether a game counts.
type gameStatus struct {
	// rated says that the game's result changes ratings, unless the game is cancelled.
	rated bool
	// whyUnrated is the reason why a game is not rated although that was requested.
	whyUnrated *table.Refusal
	// cancelled says that the game gets no result at all, because a player dropped out before both sides had played.
	cancelled bool
	// bothPlayed says that each side has made a move. In a tournament, a game has a result even if that is not so, but
	// then it changes no rating.
	bothPlayed bool
}

// statusOf decides whether a game counts. It is the only function that does so, for first games, rematches and
// correspondence alike. The game may be at any stage. A correspondence game has the zero Table.
func statusOf(t store.Table, game *record.Record) gameStatus {
	status := gameStatus{bothPlayed: hall.BothSidesPlayed(game.Game, game.Sitting.Swapped, game.Steps)}
	status.cancelled = !status.bothPlayed && t.Pairing == 0 && hasStopped(game)
	if t.RatingRequested && !t.RatingPromised {
		status.whyUnrated = checkRatedTerms(&game.Sitting)
	}
	status.rated = t.RatingRequested && status.whyUnrated == nil
	return status
}

func checkRatedTerms(s *table.Sitting) *table.Refusal {
	total := time.Duration(s.Terms.GameMillis) * time.Millisecond
	increment := time.Duration(s.Terms.IncrementMillis) * time.Millisecond
	goodMoveClock := s.Clock >= minRatedMoveTime && s.Clock <= maxRatedMoveTime
	goodGameClock := total >= minRatedTotalTime && total <= maxRatedTotalTime && increment <= maxRatedMoveTime
	if !goodMoveClock && !goodGameClock {
		return errRatedClock
	}
	return catalog.Find(s.Setup.Game).Rated.Check(s.Setup)
}

// hasStopped reports whether a game has ended, or any player has given up.
func hasStopped(game *record.Record) bool {
	return isOver(game) || slices.ContainsFunc(game.Steps, func(s table.Step) bool { return s.Verb == table.Surrender })
}

func isOver(game *record.Record) bool {
	if game.Match == nil {
		return false
	}
	_, playing := game.Match.Turn()
	return !playing
}

// scoresOf returns each player's score in a finished game, in seat order.
// A player who dropped out has lost, even if their ally went on to win.
func scoresOf(game *record.Record, winners []int) []float64 {
	const loss, draw, win = 0, 0.5, 1
	var scores []float64
	for _, seat := range game.Game.Traits().Seats {
		hasDroppedOut := droppedOut(game, seat)
		switch {
		case !hasDroppedOut && slices.Contains(winners, seat):
			scores = append(scores, win)
		case !hasDroppedOut && len(winners) == 0:
			scores = append(scores, draw)
		default:
			scores = append(scores, loss)
		}
	}
	return scores
}

// droppedOut reports whether a player left a game, or ran out of time before they had played at all.
func droppedOut(game *record.Record, seat int) bool {
	hasPlayed := false
	for _, step := range game.Steps {
		if step.Seat != seat {
			continue
		}
		if step.Outcome == table.Fled || step.Outcome == table.TimedOut && !hasPlayed {
			return true
		}
		hasPlayed = hasPlayed || hall.IsPlay(game.Game, step)
	}
	return false
}

// addResult lists a finished game and announces it. The caller fills in the result's File, Rated, Members, and any
// Board or Pairing. It does not take the club's lock, so a table may call it.
func (c *Club) addResult(game *record.Record, result store.Result) error {
	view := game.Match.View(table.Onlooker)
	result.Game = view.Game
	result.Moves = view.Moves
	result.Scores = scoresOf(game, view.Winners)
	listed, err := c.store.AddResult(result)
	if err != nil || listed == nil {
		return err
	}
	c.log.Info("finished", "game", listed.Number, "file", result.File, "rated", result.Rated, "scores", listed.Players)
	c.background(func() { c.announceResult(listed, result.Members) })
	return nil
}

// announceResult tells the hall of a finished game, and its players of their new ratings.
func (c *Club) announceResult(game *hall.Game, playerIDs []int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return
	}
	c.appendToHallLog(hall.News{Result: game})
	for _, id := range playerIDs {
		if m := c.connected(id); m != nil {
			c.sendProfile(m)
		}
	}
	c.markHallDirty()
}

// announceCancelled tells the players of a cancelled game, wherever they are now, that it has no result.
// It does not take the club's lock, so a table may call it.
func (c *Club) announceCancelled(file string, playerIDs []int, message *table.Refusal) {
	c.log.Info("cancelled", "file", file)
	c.background(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		for _, id := range playerIDs {
			if m := c.connected(id); m != nil {
				m.conn.sendNews(hall.News{Message: message})
			}
		}
	})
}
