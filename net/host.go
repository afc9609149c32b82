package net

import (
	"container/list"
	"context"
	"crypto/ecdsa"
	"crypto/hmac"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"slices"
	"strconv"
	"sync"
	"time"

	"jadewar/internal/base/crash"
	"jadewar/internal/refusal"
	"jadewar/internal/server/guestlog"
	"jadewar/table"
)

// A Host serves one table, or a club, to its guests.
type Host struct {
	table    *table.Table // nil at a club
	club     Club
	listener net.Listener
	secret   Secret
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
	h := &Host{table: t, secret: secret}
	h.key(secret.Code)
	return h.start(listener, NewKey(), logger, t.Fail)
}

func (h *Host) key(code string) []byte { return keyOf(Secret{Code: code, ID: h.secret.ID}) }

func (h *Host) start(listener net.Listener, key *ecdsa.PrivateKey, logger *slog.Logger, fail func(error)) (_ *Host, err error) {
	if h.tls, err = hostTLS(key); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	h.listener, h.run, h.log, h.throttle.blocked = listener, rand.Text(), guestlog.New(logger, "tls"), map[string]time.Time{}
	h.ctx, h.stop = context.WithCancel(context.Background())
	h.tasks.Go(func() {
		if err := crash.Catch(h.accept); err != nil {
			fail(err)
		}
	})
	return h, nil
}

// Close stops serving. If the sitting has ended, guests are first told why; otherwise they keep trying to come back.
func (h *Host) Close() {
	_ = h.listener.Close()
	if h.table != nil && h.table.Err() != nil {
		defer time.AfterFunc(time.Second, h.stop).Stop()
		h.evict(0)
	} else {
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
	asked, code, err := h.greet(conn, w)
	h.mu.Lock()
	h.greeting.Remove(place)
	h.mu.Unlock()

	var seat table.Seat
	if err == nil {
		seat, err = h.seat(asked, code, raw.RemoteAddr())
	}
	if refused, ok := errors.AsType[*refusal.Refusal](err); ok && !mayComeBack(refused) {
		_ = send(w, greeting{End: refused})
	}
	if err != nil {
		h.log.Refused(raw.RemoteAddr(), asked.Name, asked.seat(), err)
		return
	}
	w.rollingDeadline = true
	link{w, seat, asked.Watch, &h.audience, hangUp}.run()
}

// greet is the host's half of the handshake. It returns the code that the guest has proved.
func (h *Host) greet(conn *tls.Conn, w *wire) (asked request, code string, err error) {
	if err := send(w, greeting{Version: Version, Table: h.secret.ID, Run: h.run, Club: h.club != nil}); err != nil {
		return asked, "", err
	}
	hello, err := receive[greeting](w)
	if err != nil {
		return asked, "", err
	}
	if hello.Version != Version {
		return asked, "", ErrVersion.With(strconv.Itoa(Version), strconv.Itoa(hello.Version))
	}
	codes, known := h.codes(hello.Known)
	err = h.judge(conn.RemoteAddr(), known, func() bool {
		right := slices.IndexFunc(codes, func(code string) bool { return proves(conn, h.key(code), guestSide, hello.Proof) })
		if right >= 0 {
			code = codes[right]
		}
		return right >= 0
	})
	if err != nil {
		return asked, "", err
	}
	own, err := proof(conn, h.key(code), hostSide)
	if err == nil {
		err = send(w, greeting{Proof: own})
	}
	if err == nil {
		asked, err = receive[request](w)
	}
	return asked, code, err
}

// codes returns those that a guest may prove, and whether the token with a digest is known here.
func (h *Host) codes(digest string) (codes []string, known bool) {
	if h.club != nil {
		return h.club.Codes(digest)
	}
	return []string{h.secret.Code}, h.table.Knows(digest)
}

// judge passes a try of the code through the throttle. Those who are known do not queue.
func (h *Host) judge(from net.Addr, known bool, right func() bool) error {
	if known && right() {
		return nil
	}
	return h.throttle.try(h.ctx, from, right)
}

func (h *Host) seat(asked request, code string, from net.Addr) (seat table.Seat, err error) {
	if h.club != nil {
		return h.admit(asked, code, from)
	}
	if err := asked.lacks(knowsTerms); err != nil && h.table.Terms() != (table.Terms{}) {
		return nil, err
	}
	switch {
	case asked.Watch:
		seat, err = h.audience.admit(h.table)
	case len(asked.Token) < shortestToken:
		err = errMalformed
	default:
		seat, err = h.table.Join(table.Guest{Name: asked.Name, Seat: asked.seat(), Token: asked.Token, Returning: asked.Returning, Session: asked.Session})
	}
	if err != nil {
		return nil, err
	}
	return h.log.Follow(seat, from, asked.Name), nil
}

// CheckCode judges a code typed by a guest who has come another way, such as by
// ssh, as slowly as any other. A token, if one is given, must hold a seat.
func (h *Host) CheckCode(from net.Addr, typed, token string) error {
	code, err := parseCode(typed)
	if err != nil {
		return err
	}
	codes, known := h.codes(table.Digest(token))
	return h.judge(from, known, func() bool { return hmac.Equal([]byte(code), []byte(codes[0])) && (token == "" || known) })
}
