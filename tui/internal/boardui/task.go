package boardui

import "context"

// A Task is background work that can be stopped, and that reports as it goes. The zero Task is idle.
type Task struct{ stop *context.CancelFunc }

// Start stops the task and runs a job as it. A report that comes before the last one was taken replaces it.
func (t *Task) Start(c *Context, job func(ctx context.Context, report func(Then)) Then) {
	t.Stop()
	ctx, stop := context.WithCancel(c.Lifetime())
	own, reports := &stop, make(chan Then, 1)
	t.stop = own
	c.Work(func() Then {
		defer stop()
		last := job(ctx, func(then Then) {
			select {
			case <-reports:
			default:
			}
			reports <- then
		})
		return func() {
			if t.stop == own {
				t.Stop()
				last()
			}
		}
	})
	var listen func()
	listen = func() {
		c.Work(func() Then {
			select {
			case <-ctx.Done():
				return nil
			case then := <-reports:
				return func() {
					if t.stop == own {
						listen()
						then()
					}
				}
			}
		})
	}
	listen()
}

// Running reports whether a job has been started, and has neither ended nor been stopped.
func (t *Task) Running() bool { return t.stop != nil }

// Stop ends the job, and nothing more is heard of it.
func (t *Task) Stop() {
	if t.stop != nil {
		(*t.stop)()
		t.stop = nil
	}
}
