package engine

import (
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestACappedBudgetServesACrowdWithinItsCores(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, began := &budget{turns: make(chan struct{}, 2)}, time.Now()
		var all sync.WaitGroup
		var thinking atomic.Int32
		for range 100 {
			all.Go(func() {
				limits, done := b.queue(t.Context(), Limits{Time: time.Minute})
				defer done()
				if thinking.Add(1) > 2 {
					t.Error("three think at once")
				}
				time.Sleep(limits.Time)
				thinking.Add(-1)
			})
		}
		if all.Wait(); time.Since(began) > 15*time.Second {
			t.Errorf("the last had its turn after %v", time.Since(began))
		}
	})
}
