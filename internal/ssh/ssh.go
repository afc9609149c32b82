// Package ssh runs the screens for guests who come by ssh. It offers the game
// alone: no shell, no commands, no subsystems and no forwarding.
package ssh

import (
	"context"
	"fmt"
	"image"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"
	gossh "golang.org/x/crypto/ssh"

	"jadewar/internal/disk"
	"jadewar/table"
	"jadewar/tui"
)

const (
	mostConnections = 32
	doorTime        = 2 * time.Minute // to accept the host key, and type the code
	heartbeat       = 2 * time.Second
	silence         = 7 * time.Second
)

// A Door lets a guest from an address sit down.
type Door func(from net.Addr, invitation tui.Invitation) (*tui.Sitting, error)

// A Server serves the screens on a listener.
type Server struct {
	server   *ssh.Server
	door     Door
	sessions sync.WaitGroup
	closing  context.Context
	stop     context.CancelFunc

	mu     sync.Mutex
	visits []*visit // oldest first
}

// A visit is one connection, which may have one session.
type visit struct {
	conn    net.Conn
	late    *time.Timer
	started atomic.Bool
	seated  atomic.Bool
}

func (v *visit) hangUp() { _ = v.conn.Close() }

type visitKey struct{}

// Serve starts serving on a listener, which it takes over. The host key is kept at keyPath.
func Serve(listener net.Listener, keyPath string, door Door) (*Server, error) {
	s := &Server{door: door}
	s.closing, s.stop = context.WithCancel(context.Background())
	err := os.MkdirAll(filepath.Dir(keyPath), disk.PrivateDir)
	if err == nil {
		// With no way of authenticating set, anyone gets as far as the screen that asks for the code.
		s.server, err = wish.NewServer(wish.WithHostKeyPath(keyPath), ssh.WrapConn(s.arrive))
	}
	if err != nil {
		_ = listener.Close()
		return nil, fmt.Errorf("the ssh host key: %w", disk.Named(keyPath, err))
	}
	s.server.Handler = s.session
	s.server.SessionRequestCallback = func(_ ssh.Session, kind string) bool { return kind == "shell" }
	go func() { _ = s.server.Serve(listener) }()
	return s, nil
}

// arrive counts a connection in. With no room, the oldest that has no seat makes way.
func (s *Server) arrive(ctx ssh.Context, conn net.Conn) net.Conn {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.visits) >= mostConnections {
		i := slices.IndexFunc(s.visits, func(v *visit) bool { return !v.seated.Load() })
		if i < 0 {
			return nil
		}
		s.visits[i].hangUp()
		s.visits = slices.Delete(s.visits, i, i+1)
	}
	v := &visit{conn: conn}
	v.late = time.AfterFunc(doorTime, v.hangUp)
	s.visits = append(s.visits, v)
	ctx.SetValue(visitKey{}, v)
	context.AfterFunc(ctx, func() {
		v.late.Stop()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.visits = slices.DeleteFunc(s.visits, func(other *visit) bool { return other == v })
	})
	return conn
}

// begin reports whether a session may start, and counts it if so.
func (s *Server) begin(v *visit) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closing.Err() != nil || v.started.Swap(true) {
		return false
	}
	s.sessions.Add(1)
	return true
}

func (s *Server) session(session ssh.Session) {
	v := session.Context().Value(visitKey{}).(*visit)
	_, windows, hasPty := session.Pty()
	if !hasPty || !s.begin(v) {
		wish.Fatalln(session, "jadewar needs one terminal for each connection: try ssh -t")
		return
	}
	defer s.sessions.Done()
	ctx, stop := context.WithCancel(session.Context())
	defer stop()
	defer context.AfterFunc(s.closing, stop)()
	go v.keepAlive(ctx, session.Context().Value(ssh.ContextKeyConn).(gossh.Conn))

	sizes := make(chan image.Point)
	go func() {
		// The session stalls unless these are read to the end.
		for window := range windows {
			select {
			case sizes <- image.Pt(window.Width, window.Height):
			case <-ctx.Done():
			}
		}
	}()
	join := func(_ context.Context, invitation tui.Invitation) (*tui.Sitting, error) {
		sitting, err := s.door(session.RemoteAddr(), invitation)
		if err == nil {
			v.late.Stop()
			v.seated.Store(true)
		}
		return sitting, err
	}
	terminal := tui.Terminal{In: session, Out: impatient{session, v}, Env: session.Environ(), Sizes: sizes}
	if err := tui.Run(ctx, terminal, tui.Options{Desk: tui.Desk{Join: join}, Join: &tui.Invitation{Seat: table.AnySeat}}); err != nil {
		_ = session.Exit(1)
	} else if s.closing.Err() != nil {
		_, _ = io.WriteString(terminal.Out, "The table has closed.\n")
	}
}

// keepAlive hangs up on a guest who has stopped answering, so that the others see them away.
func (v *visit) keepAlive(ctx context.Context, conn gossh.Conn) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(heartbeat):
		}
		late := time.AfterFunc(silence, v.hangUp)
		_, _, _ = conn.SendRequest("keepalive@openssh.com", true, nil)
		late.Stop()
	}
}

// impatient hangs up on a guest who has stopped reading.
type impatient struct {
	io.Writer
	visit *visit
}

func (w impatient) Write(p []byte) (int, error) {
	defer time.AfterFunc(silence, w.visit.hangUp).Stop()
	return w.Writer.Write(p)
}

// Close puts each guest's terminal back as it was, and hangs up.
func (s *Server) Close() {
	s.mu.Lock()
	s.stop()
	s.mu.Unlock()
	defer time.AfterFunc(time.Second, func() { _ = s.server.Close() }).Stop()
	s.sessions.Wait()
	_ = s.server.Close()
}
