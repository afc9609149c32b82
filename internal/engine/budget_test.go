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
		b, began := &budget{slots: make(chan struct{}, 2)}, time.Now()
		var all sync.WaitGroup
		var running atomic.Int32
		for range 100 {
			all.Go(func() {
				limits, done := b.acquireSlot(t.Context(), Limits{Time: time.Minute})
				defer done()
				if running.Add(1) > 2 {
					t.Error("three searches run at once")
				}
				time.Sleep(limits.Time)
				running.Add(-1)
			})
		}
		all.Wait()
		if time.Since(began) > 15*time.Second {
			t.Errorf("the last had its turn after %v", time.Since(began))
		}
	})
}
