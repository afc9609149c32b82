// Package parallel runs the iterations of a loop in parallel on all processor cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls fn once for each i from 0 to n-1, and returns when all the calls have finished.
//
// The calls are shared among GOMAXPROCS goroutines. The worker argument is the index of the calling goroutine,
// so that fn can use one buffer for each worker without locking.
func For(n int, fn func(worker, i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for worker := range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for {
				i := int(next.Add(1)) - 1
				if i >= n {
					return
				}
				fn(worker, i)
			}
		})
	}
	workers.Wait()
}
