package engine

import (
	"testing"
	"time"
)

// simulateFirstPass runs a pacer on a clock that only the cost of each move advances.
// It returns the time taken, and the indexes of the moves that were evaluated.
func simulateFirstPass(moves int, cost func(index int, limit time.Duration) time.Duration) (time.Duration, []int) {
	var now time.Duration
	var evaluated []int
	pace := pacer{moves: moves, elapsed: func() time.Duration { return now }}
	for i := range moves {
		limits := pace.firstPassLimits(i, false)
		if limits != noSearch {
			now += cost(i, limits.Time)
			evaluated = append(evaluated, i)
		}
	}
	return now, evaluated
}

func TestTheFirstPassEndsInTimeHoweverLongTheWarIs(t *testing.T) {
	replayAndSearch := func(index int, limit time.Duration) time.Duration {
		return limit + time.Duration(index)*2*time.Microsecond
	}
	for _, moves := range []int{1, 60, 600, 7000, 100000} {
		took, evaluated := simulateFirstPass(moves, replayAndSearch)
		if took > firstPassEnd+time.Second {
			t.Errorf("%d moves take %v", moves, took)
		}
		if moves <= 600 && len(evaluated) < moves {
			t.Errorf("only %d of %d moves are evaluated", len(evaluated), moves)
		}
		if last := evaluated[len(evaluated)-1]; last < moves*9/10 {
			t.Errorf("of %d moves, the last that is evaluated is %d", moves, last)
		}
	}
}

func TestEveryMoveOfTheLongestJadeGameIsEvaluatedInTime(t *testing.T) {
	const moves = 26 * 26
	took, evaluated := simulateFirstPass(moves, func(_ int, limit time.Duration) time.Duration { return 2 * limit })
	if took > firstPassEnd+time.Second || len(evaluated) < moves {
		t.Errorf("%d moves are evaluated in %v", len(evaluated), took)
	}
}

func TestTheUsersOwnLimitsAreKeptHoweverLongTheyTake(t *testing.T) {
	late := func() time.Duration { return time.Hour }
	given := pacer{userLimits: Limits{Sims: 10}, moves: 7000, elapsed: late}
	if given.firstPassLimits(1, false) != given.userLimits || given.secondPassLimits() != (Limits{Sims: 30}) {
		t.Error("the limits that were given are changed")
	}
	usual := pacer{moves: 7000, elapsed: late}
	if usual.firstPassLimits(1, true) != noSearch || usual.secondPassLimits() != noSearch {
		t.Error("a review that is late goes on searching")
	}
}
