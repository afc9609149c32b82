package ssh

import (
	"io"
	"sync"
	"sync/atomic"
	"time"

	"jadewar/internal/base/repeat"
)

// A liveness is what is known of whether a guest is still there.
type liveness struct {
	overdue  atomic.Int32 // how many writes and keep-alives have waited too long
	changing sync.Mutex   // held from a change of overdue until the seat has followed it
}

func (v *visit) stalled() bool { return v.liveness.overdue.Load() > 0 }

// await runs something that waits on the guest. For as long as it is overdue, they are away.
func (v *visit) await(wait func() error) {
	done := make(chan struct{})
	defer close(done)
	defer time.AfterFunc(v.server.limits.silence, func() { v.catch(func() { v.stall(done) }) }).Stop()
	if err := wait(); err != nil {
		v.server.dismiss(v, errGone)
	}
}

func (v *visit) stall(over <-chan struct{}) {
	v.changeOverdue(1)
	select {
	case <-over:
		v.changeOverdue(-1)
	case <-time.After(v.server.limits.longStall):
		v.server.dismiss(v, errLongStall)
	}
}

func (v *visit) changeOverdue(by int32) {
	v.liveness.changing.Lock()
	defer v.liveness.changing.Unlock()
	v.liveness.overdue.Add(by)
	switch s := v.seat.Load(); {
	case s == nil:
	case v.stalled():
		s.letGo()
	default:
		s.takeUp()
	}
}

// keepAlive notices a guest who has stopped answering, which ssh by itself never does.
func (v *visit) keepAlive() {
	repeat.Every(v.server.limits.heartbeat, v.ctx.Done(), func() {
		v.await(func() error {
			_, _, err := v.conn.SendRequest("keepalive@openssh.com", true, nil)
			if s := v.seat.Load(); s != nil && err == nil {
				s.heard()
			}
			return err
		})
	})
}

// timedWriter notices a guest who has stopped reading.
type timedWriter struct {
	io.Writer
	visit *visit
}

func (w timedWriter) Write(p []byte) (n int, err error) {
	w.visit.await(func() error {
		n, err = w.Writer.Write(p)
		return err
	})
	return n, err
}
