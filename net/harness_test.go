package net

import (
	"crypto/sha256"
	"crypto/tls"
	"net"
	"testing"
	"time"

	"go.uber.org/goleak"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
)

var realStretch = deriveKey

func TestMain(m *testing.M) {
	deriveKey = func(s Secret) []byte {
		sum := sha256.Sum256([]byte(s.Code + s.ID))
		return sum[:]
	}
	goleak.VerifyTestMain(m)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// forGuests opens every seat of a game.
func forGuests(game table.Game) table.Config {
	config := table.Config{Game: game}
	for _, seat := range game.Traits().Seats {
		config.Sitting.Places = append(
			config.Sitting.Places,
			table.Place{Player: table.Player{Seat: seat, Display: table.LAN}},
		)
	}
	return config
}

var secret = Secret{Code: "ABCD2345", ID: "TABLEOFTHETESTS"}

// serveWar hosts a war on loopback, and returns its address.
func serveWar(t testing.TB, keeper table.Keeper) string {
	config := forGuests(games.War(fourstate.Rules{}))
	config.Keeper = keeper
	tab, err := table.Open(config)
	check(t, err)
	listener, err := Listen("127.0.0.1:0")
	check(t, err)
	host, err := Serve(listener, tab, secret)
	check(t, err)
	t.Cleanup(func() {
		tab.Close()
		host.Close()
	})
	return listener.Addr().String()
}

// A guest is a client and what it knows.
type guest struct {
	testing.TB
	table.Mirror
	seat     table.Seat
	sent     uint64
	answered table.Answer
}

func sit(t testing.TB, address string, watch bool) *guest {
	t.Helper()
	seat, err := Dial(t.Context(), Guest{Address: address, Code: "abcd-2345", Seat: table.AnySeat, Watch: watch})
	check(t, err)
	t.Cleanup(seat.Close)
	return &guest{TB: t, seat: seat}
}

func (g *guest) until(holds func() bool) {
	g.Helper()
	late := time.NewTimer(time.Minute)
	defer late.Stop()
	for {
		for _, u := range g.seat.Take() {
			g.Apply(u)
			if u.Answer != nil {
				g.answered = *u.Answer
			}
		}
		if holds() {
			return
		}
		select {
		case <-g.seat.Ready():
		case <-late.C:
			g.Fatalf("seat %d waited in vain: %+v", g.Seat, g.State)
		}
	}
}

func (g *guest) try(line string) *table.Refusal {
	g.Helper()
	g.sent++
	action := table.ParseAction(line)
	action.ID = g.sent
	g.seat.Send(action)
	g.until(func() bool { return g.answered.ID == g.sent })
	return g.answered.Refusal
}

func (g *guest) do(lines ...string) {
	g.Helper()
	for _, line := range lines {
		if refused := g.try(line); refused != nil {
			g.Fatalf("%s: %v", line, refused)
		}
	}
}

// rawConnection lets a test take over a connection after the handshake.
func rawConnection(t testing.TB, address string) *connection {
	t.Helper()
	d, err := newDialer(Guest{Address: address, Code: secret.Code, Seat: table.AnySeat})
	check(t, err)
	conn, err := d.dial(t.Context())
	check(t, err)
	t.Cleanup(conn.close)
	return conn
}

// fakeHost answers one connection with a script.
func fakeHost(t *testing.T, script func(*tls.Conn, *wire)) string {
	config, err := hostTLS(NewKey())
	check(t, err)
	listener, err := Listen("127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		if raw, err := listener.Accept(); err == nil {
			conn := tls.Server(raw, config)
			script(conn, newWire(conn, maxActionBytes))
			_ = raw.Close()
		}
	}()
	return listener.Addr().String()
}

func connect(t testing.TB, address string) net.Conn {
	conn, err := net.Dial("tcp", address)
	check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}
