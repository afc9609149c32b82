// Package supervisor opens a table together with the goroutines that serve it, such as its bots.
// An error or a panic in one of them ends that table and no other. Both a single host and a club use it.
package supervisor

import (
	"sync"

	"jadewar/internal/base/crash"
	"jadewar/table"
)

// A Table is an open table whose background work is supervised.
type Table struct {
	*table.Table
	tasks  *sync.WaitGroup
	opened chan struct{} // This is closed when table.Open has returned. Bots are started before that.
}

// Open opens a table, and calls playBot in a new goroutine for each bot that sits down at it.
// Every goroutine is added to tasks, on which the caller can wait after closing the table.
func Open(config table.Config, playBot func(table.Seat) error, tasks *sync.WaitGroup) (*Table, error) {
	t := &Table{tasks: tasks, opened: make(chan struct{})}
	defer close(t.opened)
	config.Summon = func(seat table.Seat) {
		t.Go(func() error { return playBot(seat) })
	}
	var err error
	t.Table, err = table.Open(config)
	if err != nil {
		return nil, err
	}
	return t, nil
}

// Go runs work in a new goroutine. If it returns an error or panics, the table ends with [table.ErrBroken].
func (t *Table) Go(work func() error) {
	t.tasks.Go(func() {
		if err := crash.Run(work); err != nil {
			<-t.opened
			t.Fail(err)
		}
	})
}
