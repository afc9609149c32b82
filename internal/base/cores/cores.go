// Package cores spreads work over the machine.
package cores

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Spread does jobs 0 to n-1 on every core, and tells each which worker has it.
func Spread(n int, do func(worker, job int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for worker := range runtime.GOMAXPROCS(0) {
		group.Go(func() {
			for job := int(next.Add(1)) - 1; job < n; job = int(next.Add(1)) - 1 {
				do(worker, job)
			}
		})
	}
	group.Wait()
}
