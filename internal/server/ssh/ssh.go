// Package ssh runs the screens for guests who come by ssh. It offers the game
// alone: no shell, no subsystems, no forwarding, and no commands but a club's.
package ssh

import (
	"fmt"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"
	gossh "golang.org/x/crypto/ssh"

	"jadewar/internal/server/guestlog"
	"jadewar/table"
)

// limits bound the memory and the time that guests can take up.
type limits struct {
	idleLinks int // connections with no visit
	loggingIn int // visits that have not been let in
	onlookers int
	players   int // more than there are seats: a stalled visit may have lost its own
	perLink   int // visits that share a connection

	loginTime time.Duration // to accept the host key, and again to type the code
	heartbeat time.Duration
	silence   time.Duration // after which a guest is away
	longStall time.Duration // after which their visit ends
}

var usualLimits = limits{
	idleLinks: 64, loggingIn: 32, onlookers: 32, players: 2 * table.MaxSeats, perLink: 8,
	loginTime: 2 * time.Minute, heartbeat: 2 * time.Second, silence: 5 * time.Second, longStall: 30 * time.Minute,
}

// A CodeCheck judges a join code that was typed at an address, with the token of a seat word or "".
type CodeCheck func(from net.Addr, code, token string) error

// A Server serves the screens of one table, or of a club, on a listener.
type Server struct {
	server    *ssh.Server
	club      *Club // nil at a table
	table     *table.Table
	checkCode CodeCheck
	limits    limits
	log       *guestlog.Log
	visiting  sync.WaitGroup
	seating   sync.Mutex // keeps a visit that wakes from a stall from taking the seat of its successor

	mu     sync.Mutex
	closed bool
	links  []*link  // oldest first
	visits []*visit // oldest first, without those that have been dismissed
}

// Serve starts serving on a listener, which it takes over. The logger may be nil.
func Serve(
	listener net.Listener, key KeySource, t *table.Table, check CodeCheck, logger *slog.Logger,
) (*Server, error) {
	s := &Server{table: t, checkCode: check, limits: usualLimits, log: guestlog.New(logger, "ssh")}
	err := s.start(listener, key)
	if err != nil {
		_ = listener.Close()
		return nil, err
	}
	return s, nil
}

func (s *Server) start(listener net.Listener, source KeySource) error {
	port := 0
	if address, isTCP := listener.Addr().(*net.TCPAddr); isTCP {
		port = address.Port
	}
	key, err := source(port)
	if err != nil {
		return fmt.Errorf("the ssh host key: %w", err)
	}
	// Anyone gets as far as the screen that asks for the code.
	s.server, err = wish.NewServer(ssh.WrapConn(s.connect), ssh.EmulatePty(), func(server *ssh.Server) error {
		server.AddHostKey(key)
		if s.club != nil {
			identifyByKey(server, s.club.Knows)
		}
		server.ChannelHandlers = map[string]ssh.ChannelHandler{"session": s.serveChannel}
		return nil
	})
	if err != nil {
		return err
	}
	go func() { _ = s.server.Serve(listener) }()
	return nil
}

// serveChannel serves one visit, until its channel closes.
func (s *Server) serveChannel(_ *ssh.Server, conn *gossh.ServerConn, channel gossh.NewChannel, ctx ssh.Context) {
	v, err := s.arrive(ctx.Value(linkKey{}).(*link), conn)
	if err != nil {
		_ = channel.Reject(gossh.ResourceShortage, err.Error())
		return
	}
	defer s.depart(v)
	v.key = provedToken(conn)
	// Wish shares a server's handlers among its sessions, and these belong to one.
	handlers := &ssh.Server{Handler: v.serve, SessionRequestCallback: shellOrCommand, PtyHandler: s.server.PtyHandler}
	v.catch(func() { ssh.DefaultSessionHandler(handlers, conn, filteredChannel{channel}, ctx) })
}

// Close puts each guest's terminal back as it was, says why, and hangs up.
func (s *Server) Close() {
	s.mu.Lock()
	s.closed = true
	for len(s.visits) > 0 {
		s.dismissLocked(s.visits[0], table.ErrClosed)
	}
	s.mu.Unlock()
	defer time.AfterFunc(time.Second, s.hangUp).Stop()
	s.visiting.Wait()
	s.hangUp()
}

func (s *Server) hangUp() {
	_ = s.server.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, l := range s.links {
		l.hangUp()
	}
}

// shellOrCommand accepts any command, so that it can be refused with a message: ssh shows none for a rejected request.
func shellOrCommand(_ ssh.Session, kind string) bool { return kind == "shell" || kind == "exec" }

// filteredChannel is a channel without the requests that Wish would keep in memory without limit,
// or stall on: nobody reads a change of window before the shell has begun.
type filteredChannel struct{ gossh.NewChannel }

func (c filteredChannel) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	const longestRequest, mostVariables = 1024, 64
	channel, requests, err := c.NewChannel.Accept()
	if err != nil {
		return nil, nil, err
	}
	kept := make(chan *gossh.Request)
	go func() {
		defer close(kept)
		variables, begun := 0, false
		for request := range requests {
			if request.Type == "env" {
				variables++
			}
			// A command of any length is passed on, so that it can be refused with a message. Wish keeps only one.
			tooLong := len(request.Payload) > longestRequest && request.Type != "exec"
			tooMany := request.Type == "env" && variables > mostVariables
			tooEarly := request.Type == "window-change" && !begun
			if tooLong || tooMany || tooEarly {
				_ = request.Reply(false, nil)
			} else {
				begun = begun || request.Type == "shell"
				kept <- request
			}
		}
	}()
	return channel, kept, nil
}
