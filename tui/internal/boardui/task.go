package boardui

import "context"

// A Task is background work that can be stopped, and that reports its progress. The zero Task is idle.
type Task struct{ current *taskRun }

// A taskRun is one job of a task. Its results are dropped once it is no longer the task's current run.
type taskRun struct {
	cancel  context.CancelFunc
	done    <-chan struct{}
	reports chan Then
}

// Start stops any earlier job, and runs a new one in the background. The functions that the job reports and returns
// are called on the screens' goroutine.
func (t *Task) Start(c *Context, job func(ctx context.Context, report func(Then)) Then) {
	t.Stop()
	ctx, cancel := context.WithCancel(c.Lifetime())
	run := &taskRun{cancel: cancel, done: ctx.Done(), reports: make(chan Then, 1)}
	t.current = run
	c.Work(func() Then {
		defer cancel()
		finish := job(ctx, run.report)
		return func() {
			if t.current == run {
				t.Stop()
				finish()
			}
		}
	})
	t.awaitReport(c, run)
}

// report replaces any report that has not been delivered yet.
func (r *taskRun) report(then Then) {
	select {
	case <-r.reports:
	default:
	}
	r.reports <- then
}

func (t *Task) awaitReport(c *Context, run *taskRun) {
	c.Work(func() Then {
		select {
		case <-run.done:
			return nil
		case then := <-run.reports:
			return func() {
				if t.current == run {
					t.awaitReport(c, run)
					then()
				}
			}
		}
	})
}

// Running reports whether a job has been started, and has neither ended nor been stopped.
func (t *Task) Running() bool { return t.current != nil }

// Stop cancels the job, and drops its results.
func (t *Task) Stop() {
	if t.current != nil {
		t.current.cancel()
		t.current = nil
	}
}
