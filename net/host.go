package net

import (
	"container/list"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"strconv"
	"sync"
	"time"

	"jadewar/internal/base/crash"
	"jadewar/internal/guestlog"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// A Host serves one table to its guests.
type Host struct {
	table    *table.Table
	listener net.Listener
	secret   Secret
	key      []byte
	run      string // tells this run of the host from an earlier one
	tls      *tls.Config
	throttle throttle
	audience audience
	log      *guestlog.Log

	ctx   context.Context
	stop  context.CancelFunc
	tasks sync.WaitGroup

	mu       sync.Mutex
	greeting list.List // of the net.Conn values that have yet to prove the code, oldest first
}

// Serve starts serving a table on a listener, which it takes over.
func Serve(listener net.Listener, t *table.Table, secret Secret) (*Host, error) {
	return ServeLogged(listener, t, secret, nil)
}

// ServeLogged is Serve that logs who comes, leaves and is refused, and nothing secret. The logger may be nil.
func ServeLogged(listener net.Listener, t *table.Table, secret Secret, logger *slog.Logger) (*Host, error) {
	config, err := hostTLS()
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	h := &Host{
		table: t, listener: listener, secret: secret, key: stretch(secret), run: rand.Text(), tls: config,
		throttle: throttle{blocked: map[string]time.Time{}}, log: guestlog.New(logger, "tls"),
	}
	h.ctx, h.stop = context.WithCancel(context.Background())
	h.tasks.Go(func() {
		if err := crash.Catch(h.accept); err != nil {
			t.Fail(err)
		}
	})
	return h, nil
}

// Close stops serving. If the sitting has ended, guests are first told why; otherwise they keep trying to come back.
func (h *Host) Close() {
	_ = h.listener.Close()
	select {
	case <-h.table.Ended():
		defer time.AfterFunc(time.Second, h.stop).Stop()
		h.evict(0)
	default:
		h.stop()
	}
	h.tasks.Wait()
	h.stop()
}

func (h *Host) accept() {
	for {
		conn, err := h.listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil {
			// Most likely there are no descriptors left.
			time.Sleep(100 * time.Millisecond)
			continue
		}
		h.evict(mostGreeting - 1)
		h.mu.Lock()
		place := h.greeting.PushBack(conn)
		h.mu.Unlock()
		// A bug in serving one guest costs only that guest their link.
		h.tasks.Go(func() { _ = crash.Catch(func() { h.serve(conn, place) }) })
	}
}

// evict hangs up on the oldest of those who have proved nothing, so that silent connections cannot keep a guest out.
func (h *Host) evict(keep int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for h.greeting.Len() > keep {
		_ = h.greeting.Remove(h.greeting.Front()).(net.Conn).Close()
	}
}

func (h *Host) serve(raw net.Conn, place *list.Element) {
	hangUp := func() { _ = raw.Close() }
	defer hangUp()
	defer context.AfterFunc(h.ctx, hangUp)()
	_ = raw.SetDeadline(time.Now().Add(greetingTime))
	conn := tls.Server(raw, h.tls)
	w := newWire(conn, longestAction)
	asked, err := h.greet(conn, w)
	h.mu.Lock()
	h.greeting.Remove(place)
	h.mu.Unlock()

	var seat table.Seat
	if err == nil {
		seat, err = h.seat(asked)
	}
	if refused, ok := errors.AsType[*refusal.Refusal](err); ok && !mayComeBack(refused) {
		_ = send(w, greeting{End: refused})
	}
	if err != nil {
		h.log.Refused(raw.RemoteAddr(), asked.Name, asked.seat(), err)
		return
	}
	w.rollingDeadline = true
	link{w, h.log.Follow(seat, raw.RemoteAddr(), asked.Name), asked.Watch, &h.audience, hangUp}.run()
}

// greet is the host's half of the handshake.
func (h *Host) greet(conn *tls.Conn, w *wire) (asked request, err error) {
	if err := send(w, greeting{Version: Version, Table: h.secret.ID, Run: h.run}); err != nil {
		return asked, err
	}
	hello, err := receive[greeting](w)
	if err != nil {
		return asked, err
	}
	if hello.Version != Version {
		return asked, ErrVersion.With(strconv.Itoa(Version), strconv.Itoa(hello.Version))
	}
	if err := h.judge(conn.RemoteAddr(), hello.Known, func() bool { return proves(conn, h.key, guestSide, hello.Proof) }); err != nil {
		return asked, err
	}
	own, err := proof(conn, h.key, hostSide)
	if err == nil {
		err = send(w, greeting{Proof: own})
	}
	if err != nil {
		return asked, err
	}
	return receive[request](w)
}

// judge passes a try of the code through the throttle. Those who hold a seat do not queue.
func (h *Host) judge(from net.Addr, digest string, right func() bool) error {
	if h.table.Knows(digest) && right() {
		return nil
	}
	return h.throttle.try(h.ctx, from, right)
}

func (h *Host) seat(asked request) (table.Seat, error) {
	if asked.Watch {
		return h.audience.admit(h.table)
	}
	if len(asked.Token) < shortestToken {
		return nil, errMalformed
	}
	return h.table.Join(table.Guest{Name: asked.Name, Seat: asked.seat(), Token: asked.Token, Returning: asked.Returning, Session: asked.Session})
}

// CheckCode judges a code typed by a guest who has come another way, such as by
// ssh, as slowly as any other. A token, if one is given, must hold a seat.
func (h *Host) CheckCode(from net.Addr, typed, token string) error {
	code, err := parseCode(typed)
	if err != nil {
		return err
	}
	return h.judge(from, table.Digest(token), func() bool {
		return hmac.Equal([]byte(code), []byte(h.secret.Code)) && (token == "" || h.table.Knows(table.Digest(token)))
	})
}
