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

const (
	connectTimeout = 5 * time.Second

	// A host's ID must have a length in this range.
	minTableIDLength = 8
	maxTableIDLength = 64
)

// A Guest says which table to join, and as whom.
type Guest struct {
	Address string // DefaultPort is used if the address has no port.
	Code    string
	Name    string
	Seat    int // the seat to ask for, or table.AnySeat
	Watch   bool
	// Token, if set, returns the stored token for the table with an ID, or a new one from [NewToken].
	// Without it, the seat is lost when the program ends.
	Token func(tableID string) (string, error)
	// Member must be set to enter a club. It returns the stored membership of the club with an ID, or else a new token
	// together with Code and Name. If it is set, Code may be empty. The member holds one seat for as long as they are
	// at the club, and its first update has the club's news.
	Member func(clubID string) (Membership, error)
	// Word is a pairing word, which is a passphrase that a club gives to a member who wants to add another machine.
	// It adds this guest's new token to that member.
	Word string
	// Connect, if set, is used in place of TCP.
	Connect func(ctx context.Context, address string) (net.Conn, error)
}

// NewToken returns a new random secret, with which a guest proves that a seat is theirs.
func NewToken() string { return rand.Text() }

// A dialer makes a client's first connection, and each later one with the same credentials.
type dialer struct {
	guest   Guest
	request joinRequest
	// These are set during the first handshake.
	hostIdentity string
	key          []byte
}

// A connection is the client's end of a connection that has completed the handshake.
type connection struct {
	wire  *wire
	close func()
	runID string       // This changes when the host is restarted.
	first table.Update // the snapshot that the host sent first
}

func newDialer(guest Guest) (*dialer, error) {
	usesStoredCode := guest.Code == "" && guest.Member != nil
	if _, err := parseCode(guest.Code); err != nil && !usesStoredCode {
		return nil, err
	}
	guest.Address = WithPort(guest.Address, DefaultPort)
	if guest.Connect == nil {
		guest.Connect = func(ctx context.Context, address string) (net.Conn, error) {
			return (&net.Dialer{Timeout: connectTimeout}).DialContext(ctx, "tcp", address)
		}
	}
	if guest.Token == nil {
		guest.Token = func(string) (string, error) { return NewToken(), nil }
	}
	request := joinRequest{
		Name:    table.CleanName(guest.Name),
		Watch:   guest.Watch,
		Session: rand.Text(),
		Knows:   []string{extensionTerms},
	}
	if guest.Seat != table.AnySeat {
		request.Seat = &guest.Seat
	}
	return &dialer{guest: guest, request: request}, nil
}

// dial connects to the host and completes the handshake. Its error is always a refusal.
func (d *dialer) dial(ctx context.Context) (*connection, error) {
	raw, err := d.guest.Connect(ctx, d.guest.Address)
	if err != nil {
		return nil, ErrUnreachable.With(d.guest.Address, describeError(err))
	}
	_ = raw.SetDeadline(time.Now().Add(handshakeTimeout))
	conn := tls.Client(raw, guestTLS())
	c := &connection{wire: newWire(conn, maxUpdateBytes), close: func() { _ = raw.Close() }}
	// Cancelling ctx closes the connection, but only until dial returns.
	defer context.AfterFunc(ctx, c.close)()
	if err := d.handshake(conn, c); err != nil {
		c.close()
		return nil, d.handshakeRefusal(err)
	}
	c.wire.rollingDeadline = true
	// A later connection must get the same seat back, and a pairing word works only once.
	d.request.Returning = true
	d.request.Word = ""
	return c, nil
}

// handshakeRefusal turns the error of a failed handshake into a refusal that is safe to show.
func (d *dialer) handshakeRefusal(err error) error {
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	if notTLS || errors.Is(err, errMalformed) {
		return ErrNotATable.With(d.guest.Address)
	}
	if refused, ok := errors.AsType[*table.Refusal](err); ok {
		sanitise.Refusal(refused)
		return refused
	}
	return ErrUnreachable.With(d.guest.Address, describeError(err))
}

// handshake is the guest's half of the handshake. It fills in c.runID and c.first.
func (d *dialer) handshake(conn *tls.Conn, c *connection) error {
	hello, err := receive[handshakeMessage](c.wire)
	if err != nil {
		return err
	}
	if err := d.acceptHello(conn, hello); err != nil {
		return err
	}
	c.runID = hello.Run
	if err := d.exchangeProofs(conn, c.wire); err != nil {
		return err
	}
	// The request holds the token, so it is sent only after the host has proved that it knows the code.
	if err := send(c.wire, d.request); err != nil {
		return err
	}
	c.first, err = receiveUpdate(c.wire)
	if err != nil {
		return err
	}
	if c.first.End != nil {
		return c.first.End
	}
	isSnapshot := c.first.State != nil && c.first.Reset
	isClubNews := c.first.Club != nil && slices.Contains(d.request.Knows, extensionClub)
	if !isSnapshot && !isClubNews {
		return errMalformed
	}
	return nil
}

// acceptHello checks the host's first message. On the first connection it loads the credentials for that host, and on
// later ones it checks that the host is still the same.
func (d *dialer) acceptHello(conn *tls.Conn, hello handshakeMessage) error {
	switch {
	case hello.Version != 0 && hello.Version != Version:
		return ErrVersion.With(strconv.Itoa(hello.Version), strconv.Itoa(Version))
	case hello.Version == 0 || len(hello.Table) < minTableIDLength || len(hello.Table) > maxTableIDLength:
		return errMalformed
	case d.key == nil:
		if err := d.loadCredentials(hello, identity(conn, hello)); err != nil {
			return refusal.From(err)
		}
	case identity(conn, hello) != d.hostIdentity:
		return ErrOtherTable.With(d.guest.Address)
	}
	return nil
}

// exchangeProofs proves to the host that the guest knows the join code, and checks the host's proof of the same.
func (d *dialer) exchangeProofs(conn *tls.Conn, w *wire) error {
	ownProof, err := proof(conn, d.key, guestSide)
	if err != nil {
		return err
	}
	message := handshakeMessage{Version: Version, Proof: ownProof, Known: table.Digest(d.request.Token)}
	if err := send(w, message); err != nil {
		return err
	}
	reply, err := receive[handshakeMessage](w)
	switch {
	case err != nil:
		return err
	case reply.End != nil:
		return reply.End
	case !isValidProof(conn, d.key, hostSide, reply.Proof):
		return ErrImpostor.With(d.guest.Address)
	}
	return nil
}

// identity returns the string by which a guest recognises a host. Every member of a club knows its code, and so could
// pretend to be the club. A club's identity therefore includes a hash of its public key.
func identity(conn *tls.Conn, hello handshakeMessage) string {
	if certificates := conn.ConnectionState().PeerCertificates; hello.Club && len(certificates) > 0 {
		return fmt.Sprintf("%s/%x", hello.Table, sha256.Sum256(certificates[0].RawSubjectPublicKeyInfo))
	}
	return hello.Table
}

// loadCredentials finds the key and the token to use with a host.
func (d *dialer) loadCredentials(hello handshakeMessage, hostIdentity string) error {
	code := d.guest.Code
	atClub := hello.Club && d.guest.Member != nil
	if atClub {
		membership, err := d.guest.Member(hostIdentity)
		if err != nil {
			return err
		}
		code = membership.Code
		d.request.Token = membership.Token
		d.request.Name = table.CleanName(membership.Name)
		d.request.Watch = false
		d.request.Word = d.guest.Word
		d.request.Knows = append(d.request.Knows, extensionClub, extensionTournaments)
	}
	code, err := parseCode(code)
	if err != nil {
		return err
	}
	d.hostIdentity = hostIdentity
	d.key = cachedKey(Secret{Code: code, ID: hello.Table})
	if atClub || d.guest.Watch {
		return nil
	}
	d.request.Token, err = d.guest.Token(hostIdentity)
	return err
}

// describeError returns a short description of a network error, without the addresses and system calls that Go adds.
func describeError(err error) string {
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
