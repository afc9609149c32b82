// Package net lets guests sit at a table across a network. A [Host] serves a
// table, [Dial] takes a seat at one, and [Find] lists those on the LAN.
//
// The protocol is one JSON object a line over TLS 1.3; docs/protocol.md has it
// in full. A client is sent its own seat's updates and nothing else.
package net

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net"
	"slices"
	"strconv"
	"time"

	"jadewar/internal/refusal"
	"jadewar/table"
)

// Version is the version of the protocol.
const Version = 1

// The limits of the protocol. docs/network.md lists them for players.
const (
	heartbeat     = 2 * time.Second // each side sends something this often
	silence       = 7 * time.Second // and gives up on a side that has been quiet for this long
	greetingTime  = 10 * time.Second
	longestAction = 8 << 10
	longestUpdate = 64 << 20
	linesASecond  = 1000
	mostGreeting  = 256
	mostOnlookers = 200
	shortestToken = 26
)

// The reasons for which a guest is not let in. Test for them with errors.Is.
var (
	ErrCode        = refusal.New("wrong-code", "wrong join code: check it with the host")
	ErrCodeShape   = refusal.New("code-shape", "wrong join code: a code is 8 letters and digits, with no 0, O, 1, I or L")
	ErrImpostor    = refusal.New("impostor", "the program at %s could not prove that it knows the join code")
	ErrBusy        = refusal.New("busy", "too many wrong codes have come from your address: try again in a moment")
	ErrVersion     = refusal.New("version", "the host speaks protocol version %s and the guest version %s: update the older jadewar")
	ErrCrowd       = refusal.New("crowd", "the table has all the onlookers that it can take")
	ErrUnreachable = refusal.New("unreachable", "cannot reach a table at %s (%s): check the address, and that the host is running")
	ErrNotATable   = refusal.New("not-a-table", "what answers at %s is not a jadewar table")
	ErrOtherTable  = refusal.New("other-table", "another table has opened at %s")
	ErrPortTaken   = refusal.New("port-taken", "the port of %s is already in use: choose another, or port 0 for any free one")
	errMalformed   = refusal.New("malformed", "that message does not follow the protocol")
)

// A greeting is a line of the handshake, from either side.
type greeting struct {
	Version int              `json:"jadewar,omitempty"`
	Table   string           `json:"table,omitempty"`
	Run     string           `json:"run,omitempty"`
	Club    bool             `json:"club,omitempty"`
	Proof   string           `json:"proof,omitempty"`
	Known   string           `json:"known,omitempty"`
	End     *refusal.Refusal `json:"end,omitempty"`
}

// A request is the client's last line of the handshake.
type request struct {
	Name      string `json:"name,omitempty"`
	Seat      *int   `json:"seat,omitempty"`
	Watch     bool   `json:"watch,omitempty"`
	Token     string `json:"token,omitempty"`
	Returning bool   `json:"returning,omitempty"`
	Session   string `json:"session,omitempty"`
	Word      string `json:"word,omitempty"`
	// Knows names the additions to the protocol that the client understands.
	Knows []string `json:"knows,omitempty"`
}

// The additions to the protocol.
const knowsTerms, knowsClub = "terms", "club"

// lacks refuses a client that does not know an addition, in words that the first release has.
func (r request) lacks(addition string) error {
	if slices.Contains(r.Knows, addition) {
		return nil
	}
	return ErrVersion.With(strconv.Itoa(Version)+"+"+addition, strconv.Itoa(Version))
}

func (r request) seat() int { return *cmp.Or(r.Seat, new(table.AnySeat)) }

// A wire carries lines. One goroutine may read it while another writes.
type wire struct {
	conn  net.Conn
	lines *bufio.Scanner
	// rollingDeadline is set after the handshake, from when each read and write gets its own time.
	rollingDeadline bool
}

func newWire(conn net.Conn, longest int) *wire {
	w := &wire{conn: conn}
	w.lines = bufio.NewScanner(w)
	w.lines.Buffer(nil, longest)
	w.lines.Split(func(data []byte, _ bool) (int, []byte, error) {
		// A line cut off by the end of the connection is no line.
		return bufio.ScanLines(data, false)
	})
	return w
}

func (w *wire) Read(p []byte) (int, error) {
	if w.rollingDeadline {
		_ = w.conn.SetReadDeadline(time.Now().Add(silence))
	}
	return w.conn.Read(p)
}

func receive[T any](w *wire) (message T, err error) {
	if !w.lines.Scan() {
		return message, cmp.Or(w.lines.Err(), io.EOF)
	}
	if err = json.Unmarshal(w.lines.Bytes(), &message); err != nil {
		err = errors.Join(errMalformed, err)
	}
	return message, err
}

// send writes some messages in one go, or with none a heartbeat.
func send[T any](w *wire, messages ...T) error {
	out := []byte("{}\n")
	if len(messages) > 0 {
		out = nil
	}
	for _, message := range messages {
		line, err := json.Marshal(message)
		if err != nil {
			return err
		}
		out = append(append(out, line...), '\n')
	}
	if w.rollingDeadline {
		_ = w.conn.SetWriteDeadline(time.Now().Add(silence))
	}
	_, err := w.conn.Write(out)
	return err
}
