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

const (
	// closeTimeout is how long a guest's connection stays open so that they can receive their last update.
	closeTimeout = time.Second
	// acceptRetryDelay is the pause after the listener has failed to accept a connection.
	acceptRetryDelay = 100 * time.Millisecond
)

// A Host serves one table, or a club, to its guests.
type Host struct {
	table    *table.Table // This is nil at a club.
	club     Club
	listener net.Listener
	secret   Secret
	runID    string // a random ID, by which a guest notices that the host has been restarted
	tls      *tls.Config
	throttle throttle
	audience audience
	log      *guestlog.Log

	ctx   context.Context
	stop  context.CancelFunc
	tasks sync.WaitGroup

	mu         sync.Mutex
	handshakes list.List // each net.Conn that is still in its handshake, oldest first
}

// Serve starts serving a table on a listener, which the host closes when it stops.
func Serve(listener net.Listener, t *table.Table, secret Secret) (*Host, error) {
	return ServeLogged(listener, t, secret, nil)
}

// ServeLogged starts serving a table, and logs who arrives, leaves and is refused. It logs nothing secret.
// The host closes the listener when it stops. The logger may be nil.
func ServeLogged(listener net.Listener, t *table.Table, secret Secret, logger *slog.Logger) (*Host, error) {
	h := &Host{table: t, secret: secret}
	// Deriving the key is slow, so it is cached before the first guest arrives.
	h.key(secret.Code)
	return h.start(listener, NewKey(), logger, t.Fail)
}

func (h *Host) key(code string) []byte { return cachedKey(Secret{Code: code, ID: h.secret.ID}) }

// start accepts connections in a new goroutine, and calls fail if that goroutine panics.
func (h *Host) start(
	listener net.Listener, key *ecdsa.PrivateKey, logger *slog.Logger, fail func(error),
) (*Host, error) {
	config, err := hostTLS(key)
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	h.tls = config
	h.listener = listener
	h.runID = rand.Text()
	h.log = guestlog.New(logger, "tls")
	h.throttle.blocked = map[string]time.Time{}
	h.ctx, h.stop = context.WithCancel(context.Background())
	h.tasks.Go(func() {
		if err := crash.Catch(h.accept); err != nil {
			fail(err)
		}
	})
	return h, nil
}

// Close stops serving. If the sitting has ended, the guests first receive the reason.
// Otherwise they are only disconnected, and keep trying to reconnect.
func (h *Host) Close() {
	_ = h.listener.Close()
	if h.table != nil && h.table.Err() != nil {
		// Seated guests get closeTimeout to receive the reason. Those still in their handshake are cut off at once.
		defer time.AfterFunc(closeTimeout, h.stop).Stop()
		h.evictHandshakes(0)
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
		}
		if err != nil {
			// The likely cause is that there are no file descriptors left.
			time.Sleep(acceptRetryDelay)
			continue
		}
		h.evictHandshakes(maxHandshakes - 1)
		h.mu.Lock()
		entry := h.handshakes.PushBack(conn)
		h.mu.Unlock()
		// A panic while serving one guest closes only that guest's connection.
		h.tasks.Go(func() { _ = crash.Catch(func() { h.serve(conn, entry) }) })
	}
}

// evictHandshakes closes the oldest connections that are still in their handshake, until at most limit remain.
// Without it, an attacker could keep guests out by opening silent connections.
func (h *Host) evictHandshakes(limit int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for h.handshakes.Len() > limit {
		_ = h.handshakes.Remove(h.handshakes.Front()).(net.Conn).Close()
	}
}

// serve handles one connection from start to end. The entry is the connection's element of h.handshakes.
func (h *Host) serve(raw net.Conn, entry *list.Element) {
	closeConn := func() { _ = raw.Close() }
	defer closeConn()
	defer context.AfterFunc(h.ctx, closeConn)()
	_ = raw.SetDeadline(time.Now().Add(handshakeTimeout))
	conn := tls.Server(raw, h.tls)
	w := newWire(conn, maxActionBytes)
	request, code, err := h.handshake(conn, w)
	h.mu.Lock()
	h.handshakes.Remove(entry)
	h.mu.Unlock()
	if err != nil {
		h.refuse(w, request, err)
		return
	}
	seat, err := h.seatGuest(request, code, raw.RemoteAddr())
	if err != nil {
		h.refuse(w, request, err)
		return
	}
	w.rollingDeadline = true
	guestConnection{wire: w, seat: seat, watching: request.Watch, audience: &h.audience, close: closeConn}.run()
}

// refuse logs why a guest was not let in, and sends them the reason if it is final.
func (h *Host) refuse(w *wire, request joinRequest, err error) {
	if refused, ok := errors.AsType[*refusal.Refusal](err); ok && !mayRestart(refused) {
		_ = send(w, handshakeMessage{End: refused})
	}
	h.log.Refused(w.conn.RemoteAddr(), request.Name, request.seat(), err)
}

// handshake is the host's half of the handshake. It returns the guest's request, and the join code that they used.
func (h *Host) handshake(conn *tls.Conn, w *wire) (request joinRequest, code string, err error) {
	hello := handshakeMessage{Version: Version, Table: h.secret.ID, Run: h.runID, Club: h.club != nil}
	if err := send(w, hello); err != nil {
		return request, "", err
	}
	reply, err := receive[handshakeMessage](w)
	if err != nil {
		return request, "", err
	}
	if reply.Version != Version {
		return request, "", ErrVersion.With(strconv.Itoa(Version), strconv.Itoa(reply.Version))
	}
	code, err = h.verifyProof(conn, reply)
	if err != nil {
		return request, "", err
	}
	ownProof, err := proof(conn, h.key(code), hostSide)
	if err != nil {
		return request, "", err
	}
	if err := send(w, handshakeMessage{Proof: ownProof}); err != nil {
		return request, "", err
	}
	request, err = receive[joinRequest](w)
	return request, code, err
}

// verifyProof returns the join code with which a guest's proof was made.
func (h *Host) verifyProof(conn *tls.Conn, message handshakeMessage) (string, error) {
	codes, known := h.codes(message.Known)
	matches := func(code string) bool { return isValidProof(conn, h.key(code), guestSide, message.Proof) }
	index := -1
	err := h.verify(conn.RemoteAddr(), known, func() bool {
		index = slices.IndexFunc(codes, matches)
		return index >= 0
	})
	if err != nil {
		return "", err
	}
	return codes[index], nil
}

// codes returns the join codes that a guest may use, the current one first. It also reports whether the digest is that
// of a known token.
func (h *Host) codes(digest string) (codes []string, known bool) {
	if h.club != nil {
		return h.club.Codes(digest)
	}
	return []string{h.secret.Code}, h.table.Knows(digest)
}

// verify checks an attempt at the code, under the throttle. A guest with a known token and the correct code skips the
// throttle, so that an attacker at the same address cannot keep them out.
func (h *Host) verify(from net.Addr, hasKnownToken bool, isCorrect func() bool) error {
	if hasKnownToken && isCorrect() {
		return nil
	}
	return h.throttle.try(h.ctx, from, isCorrect)
}

// seatGuest returns the seat for a guest who has completed the handshake.
func (h *Host) seatGuest(request joinRequest, code string, from net.Addr) (seat table.Seat, err error) {
	if h.club != nil {
		return h.admitMember(request, code, from)
	}
	// An older client that does not understand terms is refused only if this table has some.
	if err := request.requireExtension(extensionTerms); err != nil && h.table.Terms() != (table.Terms{}) {
		return nil, err
	}
	switch {
	case request.Watch:
		seat, err = h.audience.admit(h.table)
	case len(request.Token) < minTokenLength:
		err = errMalformed
	default:
		seat, err = h.table.Join(table.Guest{
			Name:      request.Name,
			Seat:      request.seat(),
			Token:     request.Token,
			Returning: request.Returning,
			Session:   request.Session,
		})
	}
	if err != nil {
		return nil, err
	}
	return h.log.WrapSeat(seat, from, request.Name), nil
}

// CheckCode checks a join code that was typed over another protocol, such as ssh, under the same rate limit as the
// host's own connections. If token is not empty, it must hold a seat.
func (h *Host) CheckCode(from net.Addr, typed, token string) error {
	code, err := parseCode(typed)
	if err != nil {
		return err
	}
	codes, known := h.codes(table.Digest(token))
	return h.verify(from, known, func() bool {
		return hmac.Equal([]byte(code), []byte(codes[0])) && (token == "" || known)
	})
}
