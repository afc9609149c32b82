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
	errLoginCrowded    = refusal.New("door-crowded", "too many are waiting to type the join code: come again")
	errLoginTime       = refusal.New("door-time", "the time to type the join code has run out: come again")
	errLongStall       = refusal.New("long-stall", "your connection was silent for too long: come again")
	errTooManySessions = errors.New("too many visits share this connection: " +
		"leave one, or connect again with ssh -S none")
)

// A role says whether a session has logged in, and as what. Each role has its own limit, so that onlookers and people
// at the login screen cannot keep a player out.
type role int

const (
	loggingIn role = iota
	onlooker
	player
)

func (s *Server) sessionsInRole(r role) []*session {
	return slices.DeleteFunc(slices.Clone(s.sessions), func(sess *session) bool { return sess.role != r })
}

// addSession registers a new session. If too many are at the login screen, it dismisses one of those from the busiest
// address, preferring one in which nothing has been typed.
func (s *Server) addSession(c *connection, conn gossh.Conn) (*session, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
		return nil, table.ErrClosed
	case c.channels >= s.limits.perConnection:
		return nil, errTooManySessions
	}
	if waiting := s.sessionsInRole(loggingIn); len(waiting) >= s.limits.loggingIn {
		candidates := fromBusiestHost(waiting)
		silent := slices.IndexFunc(candidates, func(sess *session) bool { return !sess.typed.Load() })
		// If all of them have typed something, silent is -1, and the oldest is dismissed.
		s.dismissLocked(candidates[max(silent, 0)], errLoginCrowded)
	}
	sess := &session{server: s, connection: c, sshConn: conn, admitted: make(chan struct{})}
	sess.ctx, sess.cancel = context.WithCancelCause(context.Background())
	sess.loginTimer = time.AfterFunc(s.limits.loginTime, func() { s.dismiss(sess, errLoginTime) })
	c.channels++
	c.idle.Stop()
	s.sessions = append(s.sessions, sess)
	s.running.Add(1)
	return sess, nil
}

// admit gives a role to a session that has logged in. For a player, token is the token of their seat.
func (s *Server) admit(sess *session, r role, token string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	others := s.sessionsInRole(r)
	switch {
	case sess.ctx.Err() != nil:
		return context.Cause(sess.ctx)
	case sess.role != loggingIn:
		// A session logs in only once.
		return table.ErrLeft
	case r == onlooker && len(others) >= s.limits.onlookers:
		return net.ErrCrowd
	case r == player:
		s.replacePlayer(others, token)
	}
	sess.role = r
	sess.token = token
	sess.loginTimer.Stop()
	sess.connection.trusted.Store(true)
	close(sess.admitted)
	return nil
}

// replacePlayer makes room for a player's session. It dismisses an earlier session with the same token, which could
// otherwise take the seat back after a stall. Otherwise, if the limit has been reached, it dismisses a stalled session.
func (s *Server) replacePlayer(players []*session, token string) {
	same := slices.IndexFunc(players, func(sess *session) bool { return sess.token == token })
	stalled := slices.IndexFunc(players, (*session).isStalled)
	switch {
	case same >= 0:
		s.dismissLocked(players[same], table.ErrReplaced)
	case stalled >= 0 && len(players) >= s.limits.players:
		s.dismissLocked(players[stalled], errLongStall)
	}
}

// dismiss stops a session's screens. If it is called more than once, the guest is shown the first reason.
func (s *Server) dismiss(sess *session, reason error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dismissLocked(sess, reason)
}

func (s *Server) dismissLocked(sess *session, reason error) {
	if sess.ctx.Err() != nil {
		return
	}
	sess.cancel(reason)
	sess.loginTimer.Stop()
	s.sessions = without(s.sessions, sess)
	if !s.inUse(sess.connection) {
		sess.connection.idle.Reset(s.limits.loginTime)
	}
}

// removeSession unregisters a session whose channel has closed, and waits until its screens have released their seat.
func (s *Server) removeSession(sess *session) {
	s.mu.Lock()
	s.dismissLocked(sess, errGuestLeft)
	sess.connection.channels--
	s.mu.Unlock()
	// The screens hold this lock while they run, so taking it waits for them to end.
	sess.screensMu.Lock()
	defer sess.screensMu.Unlock()
	s.running.Done()
}
