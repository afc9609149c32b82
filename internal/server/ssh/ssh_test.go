package ssh

import (
	"io"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"jadewar/table"
)

func withDefaultLimits(*limits) {}

func withShortTimeouts(l *limits) { l.heartbeat, l.silence = 10*time.Millisecond, 200*time.Millisecond }

func away(m *table.Mirror) bool    { return m.Player(1).Away }
func present(m *table.Mirror) bool { return !m.Player(1).Away && !m.Player(1).Open }

func TestNoCrowdKeepsAPlayerOut(t *testing.T) {
	h := newTestServer(t, func(l *limits) { l.onlookers, l.loggingIn, l.idleConnections = 2, 2, 2 })
	ann := h.connect().openSession().join("张伟", "")
	word := ann.word()
	ann.press("\x03")
	ann.leftWith(word)
	h.until("the player is away", away)
	for range 2 {
		h.connect().openSession().watch().see("张伟")
	}
	third := h.connect().openSession().watch()
	third.see("all the onlookers")
	h.connect().openSession().join("Bo", "").see("seat word; or else press Watch")

	ann = h.connect().openSession()
	third.leftWith("too many are waiting")
	ann.press("code\t")
	ann.see("Type the name")
	for range 4 {
		conn, err := net.Dial("tcp", h.address)
		check(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		_, err = conn.Read(make([]byte, 1))
		check(t, err)
	}
	for range 4 {
		h.connect().openSession()
	}
	ann.press("\t" + word + "\t\r")
	h.until("the player is back", present)
}

type from string

func (f from) host() string { return string(f) }

func TestAFloodPushesOutOnlyItself(t *testing.T) {
	if got := fromBusiestHost([]from{"a", "b", "c", "b"}); !slices.Equal(got, []from{"b", "b"}) {
		t.Errorf("got %v", got)
	}
}

func TestVisitsShareAConnection(t *testing.T) {
	h := newTestServer(t, func(l *limits) { l.perConnection = 3 })
	shared := h.connect()
	first := shared.openSession()
	first.press("\x03")
	first.leftWith()
	ann := shared.openSession().join("Ann", "")
	shared.openSession().join("", ann.word()).see("Ann")
	ann.leftWith("another terminal")
	// The server counts a channel until shortly after the client has seen it close.
	eventually(t, func() bool {
		h.mu.Lock()
		defer h.mu.Unlock()
		return h.sessions[0].connection.channels == 1
	}, func() string { return "the sessions that ended are still counted" })
	shared.openSession().watch().see("Ann")
	h.until("the player is seated", present)

	crowded := h.connect()
	var err error
	for range 4 {
		_, err = crowded.client.NewSession()
	}
	if err == nil || !strings.Contains(err.Error(), "too many visits") {
		t.Errorf("got %v", err)
	}
}

func TestAStalledPlayerIsAwayAndThenPlaysOn(t *testing.T) {
	h := newTestServer(t, withShortTimeouts)
	w := h.connect()
	ann := w.openSession().join("Ann", "")
	ann.word()
	w.stall.Lock()
	h.until("the player is away", away)
	h.host.Send(table.ParseAction("A1x"))
	ann.press(":say hello\r")
	w.stall.Unlock()
	h.until("the line arrives", func(m *table.Mirror) bool { return present(m) && len(m.Talk.Lines) == 1 })
	ann.see("A1x")
	ann.press(":B2o\r")
	h.until("the move arrives", func(m *table.Mirror) bool { return m.View.Moves == 2 })
}

func TestAVisitThatWakesLeavesTheSeatToItsSuccessor(t *testing.T) {
	h := newTestServer(t, withShortTimeouts)
	w := h.connect()
	old := w.openSession().join("Ann", "")
	word := old.word()
	w.stall.Lock()
	h.until("the player is away", away)
	ann := h.connect().openSession().join("", word)
	ann.see("Ann")
	w.stall.Unlock()
	old.leftWith("another terminal")
	ann.press(":say hello\r")
	h.until("the line arrives", func(m *table.Mirror) bool { return len(m.Talk.Lines) == 1 })
}

// A heartbeatCounter is a seat that counts the calls of Heard.
type heartbeatCounter struct {
	table.Seat
	heard atomic.Int32
}

func (l *heartbeatCounter) Heard(table.Moment) { l.heard.Add(1) }

func TestTheClockIsToldThatALinkWorks(t *testing.T) {
	h := newTestServer(t, withDefaultLimits)
	held := &heartbeatCounter{Seat: h.host}
	s := (&session{server: h.Server}).newSeat(held, "word", func() (table.Seat, error) { return held, nil })
	s.Send(table.Action{Verb: table.Type})
	s.suspend()
	s.reportAlive()
	if got := held.heard.Load(); got != 2 {
		t.Errorf("told %d times, want on sitting down and on typing, and not during a stall", got)
	}
}

func TestEveryGuestReadsWhyTheTableClosed(t *testing.T) {
	h := newTestServer(t, withDefaultLimits)
	ann := h.connect().openSession().join("Ann", "")
	word := ann.word()
	onlooker, stranger := h.connect().openSession().watch(), h.connect().openSession()
	onlooker.see("Ann")
	h.host.Send(table.Action{Verb: table.Quit})
	h.Close()
	ann.leftWith("Host has quit", word)
	onlooker.leftWith("Host has quit")
	stranger.leftWith("the table has closed")
}

func TestTheDoorClosesWithAReason(t *testing.T) {
	h := newTestServer(t, withDefaultLimits)
	g := h.connect().openSession()
	// A short limit would also apply to the handshake and the last message, so the test fires the timer instead.
	h.mu.Lock()
	wasRunning := h.sessions[0].loginTimer.Reset(0)
	h.mu.Unlock()
	if !wasRunning {
		t.Error("the session had no time limit for logging in")
	}
	g.leftWith("has run out")
}

func TestACommandIsRefusedWithAReason(t *testing.T) {
	session, err := newTestServer(t, withDefaultLimits).connect().client.NewSession()
	check(t, err)
	if said, err := session.CombinedOutput("true"); err == nil || !strings.Contains(string(said), "only the game") {
		t.Errorf("got %v and %q", err, said)
	}
}

func TestAPanicEndsOneVisit(t *testing.T) {
	h := newTestServer(t, withDefaultLimits)
	g := h.connect().openSession()
	g.press("bug\t\t\t\r")
	g.leftWith("a bug in jadewar")
	if strings.Contains(g.raw(), "MARSHAL") {
		t.Error("the panic's value was shown")
	}
	h.connect().openSession()
}

func TestAHugeWindowIsDrawnInPart(t *testing.T) {
	h := newTestServer(t, withDefaultLimits)
	g := h.connect().openSessionAt(1000, 400)
	lastRow := func(row string) func() bool {
		return func() bool { return strings.Contains(g.raw(), "\x1b["+row+";1H") }
	}
	eventually(t, lastRow("50"), g.raw)
	g.watch()
	eventually(t, lastRow("120"), g.raw)
}

func TestAStrangerCanSendLittleAndHoldNothingUp(t *testing.T) {
	h := newTestServer(t, withDefaultLimits)
	session, err := h.connect().client.NewSession()
	check(t, err)
	check(t, session.RequestPty("xterm", 24, 80, nil))
	for range 3 {
		check(t, session.WindowChange(30, 90))
	}
	if session.Setenv("A", strings.Repeat("a", 2000)) == nil {
		t.Error("a long variable was kept")
	}
	in, err := session.StdinPipe()
	check(t, err)
	if _, err := io.WriteString(in, strings.Repeat("a", 4*maxBytesBeforeLogin)); err == nil {
		t.Error("a flood was taken in")
	}
}
