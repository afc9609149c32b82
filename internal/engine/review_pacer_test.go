package engine

import (
	"testing"
	"time"
)

// simulateFirstPass runs a pacer on a clock that only the cost of each move advances.
// It returns the time taken, and the indexes of the moves that were weighed.
func simulateFirstPass(moves int, cost func(index int, thought time.Duration) time.Duration) (time.Duration, []int) {
	var now time.Duration
	var weighed []int
	pace := pacer{moves: moves, elapsed: func() time.Duration { return now }}
	for i := range moves {
		limits := pace.first(i, false)
		if limits != noThought {
			now += cost(i, limits.Time)
			weighed = append(weighed, i)
		}
	}
	return now, weighed
}

func TestTheFirstPassEndsInTimeHoweverLongTheWarIs(t *testing.T) {
	replayAndThink := func(index int, thought time.Duration) time.Duration {
		return thought + time.Duration(index)*2*time.Microsecond
	}
	for _, moves := range []int{1, 60, 600, 7000, 100000} {
		took, weighed := simulateFirstPass(moves, replayAndThink)
		if took > firstPassEnd+time.Second {
			t.Errorf("%d moves take %v", moves, took)
		}
		if moves <= 600 && len(weighed) < moves {
			t.Errorf("only %d of %d moves are weighed", len(weighed), moves)
		}
		if last := weighed[len(weighed)-1]; last < moves*9/10 {
			t.Errorf("of %d moves, the last that is weighed is %d", moves, last)
		}
	}
}

func TestEveryMoveOfTheLongestJadeGameIsWeighedInTime(t *testing.T) {
	const moves = 26 * 26
	took, weighed := simulateFirstPass(moves, func(_ int, thought time.Duration) time.Duration { return 2 * thought })
	if took > firstPassEnd+time.Second || len(weighed) < moves {
		t.Errorf("%d moves are weighed in %v", len(weighed), took)
	}
}

func TestTheUsersOwnLimitsAreKeptHoweverLongTheyTake(t *testing.T) {
	late := func() time.Duration { return time.Hour }
	given := pacer{given: Limits{Sims: 10}, moves: 7000, elapsed: late}
	if given.first(1, false) != given.given || given.second() != (Limits{Sims: 30}) {
		t.Error("the limits that were given are changed")
	}
	usual := pacer{moves: 7000, elapsed: late}
	if usual.first(1, true) != noThought || usual.second() != noThought {
		t.Error("a review that is late goes on thinking")
	}
}
