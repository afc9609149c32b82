package ssh

import (
	"context"
	"errors"
	"net"
	"slices"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/ssh"
)

// bytesBeforeCode is all that a connection may send before it has shown the join code.
const bytesBeforeCode = 1 << 20

var errFlood = errors.New("too much was sent before the join code")

// A link is one connection. Several visits may share it, at once or in turn.
type link struct {
	net.Conn
	trusted  atomic.Bool // a visit on it has been let in
	received int

	// Guarded by the server's lock.
	channels int         // that are open, even if their visits have been dismissed
	idle     *time.Timer // runs while it has no visit
}

type linkKey struct{}

func (l *link) Read(p []byte) (int, error) {
	n, err := l.Conn.Read(p)
	if l.trusted.Load() {
		return n, err
	}
	l.received += n
	if l.received > bytesBeforeCode {
		return 0, errFlood
	}
	return n, err
}

func (l *link) hangUp() { _ = l.Close() }

func (l *link) host() string {
	host, _, _ := net.SplitHostPort(l.RemoteAddr().String())
	return host
}

// connect counts a connection in. It is never turned away, since it may be a player's.
func (s *Server) connect(ctx ssh.Context, conn net.Conn) net.Conn {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil
	}
	for idle := s.idleLinks(); len(idle) >= s.limits.idleLinks; idle = s.idleLinks() {
		oldest := fromBusiestHost(idle)[0]
		oldest.hangUp()
		s.links = without(s.links, oldest)
	}
	l := &link{Conn: conn}
	l.idle = time.AfterFunc(s.limits.loginTime, l.hangUp)
	s.links = append(s.links, l)
	ctx.SetValue(linkKey{}, l)
	context.AfterFunc(ctx, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		l.idle.Stop()
		s.links = without(s.links, l)
	})
	return l
}

func (s *Server) idleLinks() []*link {
	return slices.DeleteFunc(slices.Clone(s.links), s.inUse)
}

func (s *Server) inUse(l *link) bool {
	return slices.ContainsFunc(s.visits, func(v *visit) bool { return v.link == l })
}

// fromBusiestHost returns those of a crowd that come from the address with the
// most, so that a flood from one address pushes out only itself.
func fromBusiestHost[T interface{ host() string }](crowd []T) (busiest []T) {
	byHost := map[string][]T{}
	for _, one := range crowd {
		host := one.host()
		byHost[host] = append(byHost[host], one)
		if len(byHost[host]) > len(busiest) {
			busiest = byHost[host]
		}
	}
	return busiest
}

func without[T comparable](all []T, one T) []T {
	return slices.DeleteFunc(all, func(other T) bool { return other == one })
}
