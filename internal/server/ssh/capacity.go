package ssh

import (
	"context"
	"errors"
	"slices"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"jadewar/internal/refusal"
	"jadewar/net"
	"jadewar/table"
)

var (
	errLoginCrowded = refusal.New("door-crowded", "too many are waiting to type the join code: come again")
	errLoginTime    = refusal.New("door-time", "the time to type the join code has run out: come again")
	errLongStall    = refusal.New("long-stall", "your connection was silent for too long: come again")
	errShared       = errors.New("too many visits share this connection: leave one, or connect again with ssh -S none")
)

// A role is how far a visit has come. Each role has its own limit, so that nobody can crowd a player out.
type role int

const (
	loggingIn role = iota
	onlooker
	player
)

func (s *Server) inRole(r role) []*visit {
	return slices.DeleteFunc(slices.Clone(s.visits), func(v *visit) bool { return v.role != r })
}

// arrive counts a visit in. If too many wait at the join screen, one is dismissed: if possible one that has typed nothing.
func (s *Server) arrive(l *link, conn gossh.Conn) (*visit, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
		return nil, table.ErrClosed
	case l.channels >= s.limits.perLink:
		return nil, errShared
	}
	if waiting := s.inRole(loggingIn); len(waiting) >= s.limits.loggingIn {
		crowd := fromBusiestHost(waiting)
		mute := slices.IndexFunc(crowd, func(v *visit) bool { return !v.typed.Load() })
		s.dismissLocked(crowd[max(mute, 0)], errLoginCrowded)
	}
	v := &visit{server: s, link: l, conn: conn, admitted: make(chan struct{})}
	v.ctx, v.end = context.WithCancelCause(context.Background())
	v.late = time.AfterFunc(s.limits.loginTime, func() { s.dismiss(v, errLoginTime) })
	l.channels++
	l.idle.Stop()
	s.visits = append(s.visits, v)
	s.visiting.Add(1)
	return v, nil
}

// admit lets in a visit that has given the code. A player's comes with the token of their seat.
func (s *Server) admit(v *visit, r role, token string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch others := s.inRole(r); {
	case v.ctx.Err() != nil:
		return context.Cause(v.ctx)
	case v.role != loggingIn:
		return table.ErrLeft
	case r == onlooker && len(others) >= s.limits.onlookers:
		return net.ErrCrowd
	case r == player:
		s.makeWayForPlayer(others, token)
	}
	v.role, v.token = r, token
	v.late.Stop()
	v.link.trusted.Store(true)
	close(v.admitted)
	return nil
}

// makeWayForPlayer ends an earlier visit to the same seat, which could otherwise take it back on waking from a stall.
func (s *Server) makeWayForPlayer(players []*visit, token string) {
	same := slices.IndexFunc(players, func(v *visit) bool { return v.token == token })
	stalled := slices.IndexFunc(players, (*visit).stalled)
	switch {
	case same >= 0:
		s.dismissLocked(players[same], table.ErrReplaced)
	case stalled >= 0 && len(players) >= s.limits.players:
		s.dismissLocked(players[stalled], errLongStall)
	}
}

// dismiss ends a visit's screens. The first reason given is the one that its guest reads.
func (s *Server) dismiss(v *visit, why error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dismissLocked(v, why)
}

func (s *Server) dismissLocked(v *visit, why error) {
	if v.ctx.Err() != nil {
		return
	}
	v.end(why)
	v.late.Stop()
	s.visits = without(s.visits, v)
	if !s.inUse(v.link) {
		v.link.idle.Reset(s.limits.loginTime)
	}
}

// depart counts a visit out, when its channel has closed. Close then still waits for its screens to let go of their seat.
func (s *Server) depart(v *visit) {
	s.mu.Lock()
	s.dismissLocked(v, errGone)
	v.link.channels--
	s.mu.Unlock()
	v.showing.Lock()
	defer v.showing.Unlock()
	s.visiting.Done()
}
