package net

import (
	"context"
	"maps"
	"net"
	"sync"
	"time"
)

const (
	penalty   = time.Second // after a wrong try, its address waits this long for the next
	queueTime = 5 * time.Second
)

// A gate slows the guessing of codes. The wait comes before a try is judged, so
// a guesser gains nothing by trying many at once, or by hanging up early.
type gate struct {
	mu   sync.Mutex
	shut map[string]time.Time // until when, by IP address
}

// try runs judge when it is this address's turn.
func (g *gate) try(ctx context.Context, from net.Addr, judge func() bool) error {
	ip, _, _ := net.SplitHostPort(from.String())
	for late := time.Now().Add(queueTime); time.Now().Before(late); {
		wait, right := g.turn(ip, judge)
		if right {
			return nil
		}
		judged := wait == 0
		if judged {
			wait = penalty
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ErrBusy
		}
		if judged {
			return ErrCode
		}
	}
	return ErrBusy
}

// turn judges a try, or returns how long it must wait.
func (g *gate) turn(ip string, judge func() bool) (wait time.Duration, right bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(g.shut, func(_ string, until time.Time) bool { return !until.After(now) })
	if until, shut := g.shut[ip]; shut {
		return until.Sub(now), false
	}
	if right = judge(); !right {
		g.shut[ip] = now.Add(penalty)
	}
	return 0, right
}
