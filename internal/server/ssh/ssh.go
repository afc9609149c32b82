// Package ssh serves the game's screens to guests who connect with an ordinary ssh client. It offers nothing else: no
// shell, no subsystems, no forwarding, and no commands except those of a club.
//
// Start reading at [Serve]. The type connection wraps a TCP connection, and the type session runs the screens on one
// ssh channel of it. A session that has logged in holds a seat. It is stalled while its guest does not respond.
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

// The limits bound the memory and the time that guests can use. Each int is a maximum count.
type limits struct {
	idleConnections int // connections that have no session
	loggingIn       int // sessions that have not logged in
	onlookers       int
	players         int // This exceeds the number of seats, because a stalled session may have lost its seat.
	perConnection   int // sessions that share one connection

	loginTime time.Duration // the time to accept the host key, and then again to type the code
	heartbeat time.Duration // the time between keep-alive requests
	silence   time.Duration // A guest who has not responded for this long is shown as away.
	longStall time.Duration // A guest who has not responded for this long is disconnected.
}

var defaultLimits = limits{
	idleConnections: 64,
	loggingIn:       32,
	onlookers:       32,
	players:         2 * table.MaxSeats,
	perConnection:   8,
	loginTime:       2 * time.Minute,
	heartbeat:       2 * time.Second,
	silence:         5 * time.Second,
	longStall:       30 * time.Minute,
}

// A CodeCheck verifies a join code that was typed by a guest at an address. If the guest also typed the passphrase
// that gets their seat back, token is that passphrase in its normal form. Otherwise it is "".
type CodeCheck func(from net.Addr, code, token string) error

// A Server serves the screens of one table, or of a club, on a listener.
type Server struct {
	server    *ssh.Server
	club      *Club // This is nil at a table.
	table     *table.Table
	checkCode CodeCheck
	limits    limits
	log       *guestlog.Log
	running   sync.WaitGroup // This counts the sessions whose channels are open.
	// joinMu is held while a session takes a seat. It keeps a session that recovers from a stall from taking its seat
	// back from the newer session that has replaced it.
	joinMu sync.Mutex

	mu          sync.Mutex
	closed      bool
	connections []*connection // oldest first
	sessions    []*session    // oldest first, without those that have been dismissed
}

// Serve starts serving a table on a listener, which the server closes when it stops. The logger may be nil.
func Serve(
	listener net.Listener, key KeySource, t *table.Table, check CodeCheck, logger *slog.Logger,
) (*Server, error) {
	s := &Server{table: t, checkCode: check, limits: defaultLimits, log: guestlog.New(logger, "ssh")}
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
	// The ssh layer lets everyone in. The login screen then asks for the join code.
	wrapConn := ssh.WrapConn(s.addConnection)
	s.server, err = wish.NewServer(wrapConn, ssh.EmulatePty(), func(server *ssh.Server) error {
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

// serveChannel serves one session, until its channel closes.
func (s *Server) serveChannel(_ *ssh.Server, conn *gossh.ServerConn, channel gossh.NewChannel, ctx ssh.Context) {
	sess, err := s.addSession(ctx.Value(connectionKey{}).(*connection), conn)
	if err != nil {
		_ = channel.Reject(gossh.ResourceShortage, err.Error())
		return
	}
	defer s.removeSession(sess)
	sess.keyToken = provedToken(conn)
	// Wish shares a server's handlers among its sessions, so each session gets a server value of its own.
	handlers := &ssh.Server{
		Handler:                sess.serve,
		SessionRequestCallback: shellOrCommand,
		PtyHandler:             s.server.PtyHandler,
	}
	sess.catch(func() { ssh.DefaultSessionHandler(handlers, conn, filteredChannel{NewChannel: channel}, ctx) })
}

// Close restores each guest's terminal, shows them why the session has ended, and disconnects them.
func (s *Server) Close() {
	s.mu.Lock()
	s.closed = true
	for len(s.sessions) > 0 {
		s.dismissLocked(s.sessions[0], table.ErrClosed)
	}
	s.mu.Unlock()
	// The guests get a second to receive their last output, and then their connections are closed anyway.
	defer time.AfterFunc(time.Second, s.closeConnections).Stop()
	s.running.Wait()
	s.closeConnections()
}

func (s *Server) closeConnections() {
	_ = s.server.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range s.connections {
		c.close()
	}
}

// shellOrCommand accepts every shell and exec request. The session refuses an unknown command itself, with a message,
// because an ssh client shows no reason for a rejected request.
func shellOrCommand(_ ssh.Session, kind string) bool { return kind == "shell" || kind == "exec" }
