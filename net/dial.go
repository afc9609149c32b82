package net

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"slices"
	"strconv"
	"time"

	"jadewar/internal/base/text"
	"jadewar/internal/refusal"
	"jadewar/internal/server/sanitise"
	"jadewar/table"
)

// A Guest says which table to join, and as whom.
type Guest struct {
	Address string // with DefaultPort if it names none
	Code    string
	Name    string
	Seat    int // or table.AnySeat
	Watch   bool
	// Token, if set, returns the stored token for the table with an ID, or a new
	// one from [NewToken]. Without it, the seat is lost when the program ends.
	Token func(tableID string) (string, error)
	// Member, if set, lets the guest into a club. It returns what is stored for the one with an ID, or
	// else a new token with the Code and the Name. The Code may then be empty. The seat is the member's
	// for the whole visit, and its first update has the club's news.
	Member func(clubID string) (Membership, error)
	// Word, at a club, makes a new token one more of an existing member's.
	Word string
	// Connect, if set, is used in place of TCP.
	Connect func(ctx context.Context, address string) (net.Conn, error)
}

// NewToken returns a secret with which to hold a seat.
func NewToken() string { return rand.Text() }

// A dialer makes each of a client's connections.
type dialer struct {
	guest   Guest
	request request
	table   string // the identity of the host that key was made for
	key     []byte
}

// A connection has been let in, and has brought the update that says everything.
type connection struct {
	wire   *wire
	hangUp func()
	run    string
	first  table.Update
}

func newDialer(guest Guest) (d *dialer, err error) {
	if _, err = parseCode(guest.Code); err != nil && (guest.Code != "" || guest.Member == nil) {
		return nil, err
	}
	guest.Address = WithPort(guest.Address, DefaultPort)
	if guest.Connect == nil {
		guest.Connect = func(ctx context.Context, address string) (net.Conn, error) {
			return (&net.Dialer{Timeout: 5 * time.Second}).DialContext(ctx, "tcp", address)
		}
	}
	if guest.Token == nil {
		guest.Token = func(string) (string, error) { return NewToken(), nil }
	}
	d = &dialer{guest: guest, request: request{Name: table.CleanName(guest.Name), Watch: guest.Watch, Session: rand.Text(), Knows: []string{knowsTerms}}}
	if guest.Seat != table.AnySeat {
		d.request.Seat = &guest.Seat
	}
	return d, nil
}

func (d *dialer) dial(ctx context.Context) (*connection, error) {
	raw, err := d.guest.Connect(ctx, d.guest.Address)
	if err != nil {
		return nil, ErrUnreachable.With(d.guest.Address, cause(err))
	}
	_ = raw.SetDeadline(time.Now().Add(greetingTime))
	conn := tls.Client(raw, guestTLS())
	c := &connection{wire: newWire(conn, longestUpdate), hangUp: func() { _ = raw.Close() }}
	defer context.AfterFunc(ctx, c.hangUp)()
	if err = d.greet(conn, c); err == nil {
		c.wire.rollingDeadline, d.request.Returning, d.request.Word = true, true, ""
		return c, nil
	}
	c.hangUp()
	_, garbled := errors.AsType[tls.RecordHeaderError](err)
	if garbled || errors.Is(err, errMalformed) {
		return nil, ErrNotATable.With(d.guest.Address)
	}
	if refused, ok := errors.AsType[*table.Refusal](err); ok {
		sanitise.Refusal(refused)
		return nil, refused
	}
	return nil, ErrUnreachable.With(d.guest.Address, cause(err))
}

// greet is the guest's half of the handshake. The token is sent only to a host that has proved the code.
func (d *dialer) greet(conn *tls.Conn, c *connection) error {
	hello, err := receive[greeting](c.wire)
	switch {
	case err != nil:
		return err
	case hello.Version != 0 && hello.Version != Version:
		return ErrVersion.With(strconv.Itoa(hello.Version), strconv.Itoa(Version))
	case hello.Version == 0 || len(hello.Table) < 8 || len(hello.Table) > 64:
		return errMalformed
	case d.key == nil:
		if err := d.identify(hello, identity(conn, hello)); err != nil {
			return refusal.From(err)
		}
	case identity(conn, hello) != d.table:
		return ErrOtherTable.With(d.guest.Address)
	}
	c.run = hello.Run
	own, err := proof(conn, d.key, guestSide)
	if err != nil {
		return err
	}
	if err := send(c.wire, greeting{Version: Version, Proof: own, Known: table.Digest(d.request.Token)}); err != nil {
		return err
	}
	reply, err := receive[greeting](c.wire)
	switch {
	case err != nil:
		return err
	case reply.End != nil:
		return reply.End
	case !proves(conn, d.key, hostSide, reply.Proof):
		return ErrImpostor.With(d.guest.Address)
	}
	if err := send(c.wire, d.request); err != nil {
		return err
	}
	c.first, err = receiveUpdate(c.wire)
	switch {
	case err != nil:
		return err
	case c.first.End != nil:
		return c.first.End
	case (c.first.State == nil || !c.first.Reset) && (c.first.Club == nil || !slices.Contains(d.request.Knows, knowsClub)):
		return errMalformed
	}
	return nil
}

// identity returns what a host is known by. Every member can prove a club's code, so a club is known by its key too.
func identity(conn *tls.Conn, hello greeting) string {
	if certificates := conn.ConnectionState().PeerCertificates; hello.Club && len(certificates) > 0 {
		return fmt.Sprintf("%s/%x", hello.Table, sha256.Sum256(certificates[0].RawSubjectPublicKeyInfo))
	}
	return hello.Table
}

// identify finds the key and the token for the host that has greeted.
func (d *dialer) identify(hello greeting, host string) (err error) {
	code, atClub := d.guest.Code, hello.Club && d.guest.Member != nil
	if atClub {
		m, err := d.guest.Member(host)
		if err != nil {
			return err
		}
		code, d.request.Token, d.request.Name, d.request.Watch = m.Code, m.Token, table.CleanName(m.Name), false
		d.request.Word, d.request.Knows = d.guest.Word, append(d.request.Knows, knowsClub)
	}
	if code, err = parseCode(code); err != nil {
		return err
	}
	d.table, d.key = host, keyOf(Secret{Code: code, ID: hello.Table})
	if !atClub && !d.guest.Watch {
		d.request.Token, err = d.guest.Token(d.table)
	}
	return err
}

// cause returns the cause of a network error, without the addresses and calls round it.
func cause(err error) string {
	if e, ok := errors.AsType[*net.DNSError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[net.Error](err); ok && e.Timeout() {
		return "no answer"
	}
	if errors.Is(err, io.EOF) {
		return "it hung up"
	}
	if e, ok := errors.AsType[*os.SyscallError](err); ok {
		err = e.Err
	}
	return text.Clean(err.Error(), table.MaxTalk)
}
