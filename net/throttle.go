package net

import (
	"context"
	"maps"
	"net"
	"sync"
	"time"
)

const (
	// wrongCodeDelay is how long an address is blocked after a wrong code.
	wrongCodeDelay = time.Second
	// maxThrottleWait is how long an attempt waits for its address to be unblocked before it fails with ErrBusy.
	maxThrottleWait = 5 * time.Second
)

// A throttle limits how fast one IP address can guess codes. An attempt waits before it is checked, so an attacker
// gains nothing by making many attempts at once, or by disconnecting early.
type throttle struct {
	mu      sync.Mutex
	blocked map[string]time.Time // the end of the block on each IP address
}

// try waits until an address is not blocked, and then calls isCorrect. It returns ErrCode if that reports false.
func (t *throttle) try(ctx context.Context, from net.Addr, isCorrect func() bool) error {
	ip, _, _ := net.SplitHostPort(from.String())
	deadline := time.Now().Add(maxThrottleWait)
	for time.Now().Before(deadline) {
		wait, correct := t.tryNow(ip, isCorrect)
		if correct {
			return nil
		}
		// Either the code was checked and is wrong, which is reported only after a delay, or the address is still
		// blocked, and the loop tries again after the block.
		wasChecked := wait == 0
		if wasChecked {
			wait = wrongCodeDelay
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ErrBusy
		}
		if wasChecked {
			return ErrCode
		}
	}
	return ErrBusy
}

// tryNow returns the result of isCorrect. If the address is blocked, it returns how long to wait instead.
func (t *throttle) tryNow(ip string, isCorrect func() bool) (wait time.Duration, correct bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(t.blocked, func(_ string, until time.Time) bool { return !until.After(now) })
	if until, blocked := t.blocked[ip]; blocked {
		return until.Sub(now), false
	}
	correct = isCorrect()
	if !correct {
		t.blocked[ip] = now.Add(wrongCodeDelay)
	}
	return 0, correct
}
