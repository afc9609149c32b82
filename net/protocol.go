// Package net lets guests sit at a table across a network. A [Host] serves a table, [Dial] takes a seat at one, and
// [Find] lists the tables on the LAN. Start reading at [Serve] and [Dial].
//
// The protocol is one JSON object on each line, over TLS 1.3. It is described in docs/reference/protocol.md.
// A client receives its own seat's updates and nothing else.
package net

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net"
	"slices"
	"strconv"
	"sync"
	"time"

	"jadewar/internal/refusal"
	"jadewar/table"
)

// Version is the version of the protocol.
const Version = 1

// These are the limits of the protocol. docs/reference/network.md lists them for players.
const (
	heartbeatInterval = 2 * time.Second // Each side sends something at least this often.
	idleTimeout       = 7 * time.Second // Each side disconnects if the other has been silent for this long.
	handshakeTimeout  = 10 * time.Second
	maxActionBytes    = 8 << 10
	maxUpdateBytes    = 64 << 20
	maxLinesPerSecond = 1000
	maxHandshakes     = 256 // the number of handshakes in progress at once
	maxOnlookers      = 200
	minTokenLength    = 26
)

// These are the reasons for which hosting or joining fails. Test for them with errors.Is.
var (
	ErrCode      = refusal.New("wrong-code", "wrong join code: check it with the host")
	ErrCodeShape = refusal.New("code-shape",
		"wrong join code: a code is 8 letters and digits, with no 0, O, 1, I or L")
	ErrImpostor = refusal.New("impostor", "the program at %s could not prove that it knows the join code")
	ErrBusy     = refusal.New("busy", "too many wrong codes have come from your address: try again in a moment")
	ErrVersion  = refusal.New("version",
		"the host speaks protocol version %s and the guest version %s: update the older jadewar")
	ErrCrowd       = refusal.New("crowd", "the table has all the onlookers that it can take")
	ErrUnreachable = refusal.New("unreachable",
		"cannot reach a table at %s (%s): check the address, and that the host is running")
	ErrNotATable  = refusal.New("not-a-table", "what answers at %s is not a jadewar table")
	ErrOtherTable = refusal.New("other-table", "another table has opened at %s")
	ErrPortTaken  = refusal.New("port-taken",
		"the port of %s is already in use: choose another, or port 0 for any free one")
	errMalformed = refusal.New("malformed", "that message does not follow the protocol")
)

// A handshakeMessage is a line of the handshake, from either side.
type handshakeMessage struct {
	Version int              `json:"jadewar,omitempty"`
	Table   string           `json:"table,omitempty"` // the host's ID
	Run     string           `json:"run,omitempty"`   // the ID of this run of the host
	Club    bool             `json:"club,omitempty"`
	Proof   string           `json:"proof,omitempty"`
	Known   string           `json:"known,omitempty"` // the digest of the guest's token
	End     *refusal.Refusal `json:"end,omitempty"`
}

// A joinRequest is the client's last line of the handshake.
type joinRequest struct {
	Name      string `json:"name,omitempty"`
	Seat      *int   `json:"seat,omitempty"`
	Watch     bool   `json:"watch,omitempty"`
	Token     string `json:"token,omitempty"`
	Returning bool   `json:"returning,omitempty"`
	Session   string `json:"session,omitempty"`
	Word      string `json:"word,omitempty"`
	// Knows names the protocol extensions that the client understands.
	Knows []string `json:"knows,omitempty"`
}

// These are the names of the protocol's extensions.
const (
	extensionTerms       = "terms"
	extensionClub        = "club"
	extensionTournaments = "tournaments"
)

// requireExtension returns an error if the client does not support an extension.
// The error is ErrVersion, because even the oldest client can show that one.
func (r joinRequest) requireExtension(extension string) error {
	if slices.Contains(r.Knows, extension) {
		return nil
	}
	return ErrVersion.With(strconv.Itoa(Version)+"+"+extension, strconv.Itoa(Version))
}

// seat returns the seat that the guest asks for, or table.AnySeat.
func (r joinRequest) seat() int {
	if r.Seat == nil {
		return table.AnySeat
	}
	return *r.Seat
}

// A wire reads and writes lines on a connection. One goroutine may read while another writes.
type wire struct {
	conn  net.Conn
	lines *bufio.Scanner
	// rollingDeadline is set after the handshake. Each read and each write then has its own deadline.
	rollingDeadline bool
}

// sendBuffers saves a busy club much garbage, since every move is sent with the whole position.
var sendBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func newWire(conn net.Conn, maxLineBytes int) *wire {
	w := &wire{conn: conn}
	w.lines = bufio.NewScanner(w)
	w.lines.Buffer(nil, maxLineBytes)
	w.lines.Split(func(data []byte, _ bool) (int, []byte, error) {
		// A line that is cut off by the end of the connection is discarded.
		return bufio.ScanLines(data, false /* atEOF */)
	})
	return w
}

func (w *wire) Read(p []byte) (int, error) {
	if w.rollingDeadline {
		_ = w.conn.SetReadDeadline(time.Now().Add(idleTimeout))
	}
	return w.conn.Read(p)
}

// receive reads one line and decodes it as JSON.
func receive[T any](w *wire) (T, error) {
	var message T
	if !w.lines.Scan() {
		if err := w.lines.Err(); err != nil {
			return message, err
		}
		return message, io.EOF
	}
	if err := json.Unmarshal(w.lines.Bytes(), &message); err != nil {
		return message, errors.Join(errMalformed, err)
	}
	return message, nil
}

// send encodes messages as JSON lines, and sends them in one write. With no messages it sends a heartbeat.
func send[T any](w *wire, messages ...T) error {
	out := sendBuffers.Get().(*bytes.Buffer)
	defer sendBuffers.Put(out)
	out.Reset()
	if len(messages) == 0 {
		out.WriteString("{}\n")
	}
	encoder := json.NewEncoder(out)
	for _, message := range messages {
		if err := encoder.Encode(message); err != nil {
			return err
		}
	}
	if w.rollingDeadline {
		_ = w.conn.SetWriteDeadline(time.Now().Add(idleTimeout))
	}
	_, err := w.conn.Write(out.Bytes())
	return err
}
