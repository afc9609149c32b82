package bot

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
)

// together runs work on n goroutines and waits for them. If one panics, the
// rest are cancelled and the panic is raised again on the calling goroutine.
func together(ctx context.Context, n int, work func(ctx context.Context, worker int)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	panics := make(chan string, n)
	var workers sync.WaitGroup
	for i := range n {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					panics <- fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
					cancel()
				}
			}()
			work(ctx, i)
		})
	}
	workers.Wait()
	if len(panics) > 0 {
		panic(<-panics)
	}
}
