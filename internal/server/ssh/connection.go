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

// maxBytesBeforeLogin is the most that a client may send before one of its sessions has logged in.
const maxBytesBeforeLogin = 1 << 20

var errFlood = errors.New("too much was sent before the join code")

// A connection is one client's TCP connection. Several sessions may share it, at once or one after another.
type connection struct {
	net.Conn
	trusted  atomic.Bool // One of its sessions has logged in.
	received int         // the number of bytes read before it was trusted

	// These are guarded by the server's mu.
	channels int         // the number of open channels, including those of dismissed sessions
	idle     *time.Timer // This runs while the connection has no session, and closes it when it fires.
}

// connectionKey is the key under which an ssh.Context holds its *connection.
type connectionKey struct{}

func (c *connection) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if c.trusted.Load() {
		return n, err
	}
	c.received += n
	if c.received > maxBytesBeforeLogin {
		return 0, errFlood
	}
	return n, err
}

func (c *connection) close() { _ = c.Close() }

func (c *connection) host() string {
	host, _, _ := net.SplitHostPort(c.RemoteAddr().String())
	return host
}

// addConnection registers a new connection. It may be a player's, so it is not refused when there are too many.
// An older idle connection is closed instead.
func (s *Server) addConnection(ctx ssh.Context, conn net.Conn) net.Conn {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil
	}
	for idle := s.idleConnections(); len(idle) >= s.limits.idleConnections; idle = s.idleConnections() {
		oldest := fromBusiestHost(idle)[0]
		oldest.close()
		s.connections = without(s.connections, oldest)
	}
	c := &connection{Conn: conn}
	c.idle = time.AfterFunc(s.limits.loginTime, c.close)
	s.connections = append(s.connections, c)
	ctx.SetValue(connectionKey{}, c)
	context.AfterFunc(ctx, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		c.idle.Stop()
		s.connections = without(s.connections, c)
	})
	return c
}

func (s *Server) idleConnections() []*connection {
	return slices.DeleteFunc(slices.Clone(s.connections), s.inUse)
}

// inUse reports whether a connection has a session that has not been dismissed.
func (s *Server) inUse(c *connection) bool {
	return slices.ContainsFunc(s.sessions, func(sess *session) bool { return sess.connection == c })
}

// fromBusiestHost returns the items from the IP address that has the most of them. Evicting only these means that a
// flood from one address does not affect anyone else.
func fromBusiestHost[T interface{ host() string }](items []T) (busiest []T) {
	byHost := map[string][]T{}
	for _, item := range items {
		host := item.host()
		byHost[host] = append(byHost[host], item)
		if len(byHost[host]) > len(busiest) {
			busiest = byHost[host]
		}
	}
	return busiest
}

func without[T comparable](items []T, item T) []T {
	return slices.DeleteFunc(items, func(other T) bool { return other == item })
}
