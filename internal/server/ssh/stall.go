package ssh

import (
	"io"
	"sync"
	"sync/atomic"
	"time"

	"jadewar/internal/base/periodic"
)

// A liveness tracks whether a guest is responding. A session is stalled while any write or keep-alive is overdue.
type liveness struct {
	overdue atomic.Int32 // the number of writes and keep-alives that have waited too long
	mu      sync.Mutex   // This is held from a change of overdue until the seat has been suspended or resumed.
}

func (sess *session) isStalled() bool { return sess.liveness.overdue.Load() > 0 }

// await calls a function that waits for the guest. If that takes too long, the session is stalled until it returns.
// If it fails, the session is dismissed.
func (sess *session) await(wait func() error) {
	done := make(chan struct{})
	defer close(done)
	stallTimer := time.AfterFunc(sess.server.limits.silence, func() { sess.catch(func() { sess.stall(done) }) })
	defer stallTimer.Stop()
	if err := wait(); err != nil {
		sess.server.dismiss(sess, errGuestLeft)
	}
}

// stall marks the session as stalled until done is closed, and dismisses it if that takes too long.
func (sess *session) stall(done <-chan struct{}) {
	sess.addOverdue(1)
	select {
	case <-done:
		sess.addOverdue(-1)
	case <-time.After(sess.server.limits.longStall):
		sess.server.dismiss(sess, errLongStall)
	}
}

// addOverdue changes the number of overdue operations, and suspends or resumes the seat to match.
func (sess *session) addOverdue(delta int32) {
	sess.liveness.mu.Lock()
	defer sess.liveness.mu.Unlock()
	sess.liveness.overdue.Add(delta)
	s := sess.seat.Load()
	switch {
	case s == nil:
		// The guest has not logged in yet.
	case sess.isStalled():
		s.suspend()
	default:
		s.resume()
	}
}

// keepAlive sends requests at regular intervals, because ssh by itself does not notice a client that has stopped
// answering.
func (sess *session) keepAlive() {
	periodic.Run(sess.server.limits.heartbeat, sess.ctx.Done(), func() {
		sess.await(func() error {
			_, _, err := sess.sshConn.SendRequest("keepalive@openssh.com", true /* wantReply */, nil)
			if s := sess.seat.Load(); s != nil && err == nil {
				s.reportAlive()
			}
			return err
		})
	})
}

// A timedWriter stalls its session while a write is blocked, which happens when the guest has stopped reading.
type timedWriter struct {
	io.Writer
	session *session
}

func (w timedWriter) Write(p []byte) (n int, err error) {
	w.session.await(func() error {
		n, err = w.Writer.Write(p)
		return err
	})
	return n, err
}
