package ssh

import (
	"io"
	"net"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	gossh "golang.org/x/crypto/ssh"

	"jadewar/internal/profile/home"
	"jadewar/internal/server/guestlog"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, holds func() bool, complaint func() string) {
	t.Helper()
	for late := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(late) {
			t.Fatal(complaint())
		}
	}
}

// A testServer is a server with a table of Jade, whose seat 0 is the host's.
type testServer struct {
	*testing.T
	*Server
	address string
	host    table.Seat
	seen    table.Mirror
}

func newTestServer(t *testing.T, adjust func(*limits)) *testServer {
	t.Parallel()
	config := table.Config{Game: games.Jade(jade.Rules{Size: jade.Size{Rows: 3, Cols: 4}})}
	config.Sitting.Places = []table.Place{
		{Player: table.Player{Seat: 0, Name: "Host", Display: table.Here}},
		{Player: table.Player{Seat: 1, Display: table.LAN, Open: true}},
	}
	tab, err := table.Open(config)
	check(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	s := &Server{
		table:  tab,
		limits: defaultLimits,
		log:    guestlog.New(nil, "ssh"),
		checkCode: func(_ net.Addr, code, _ string) error {
			if code == "bug" {
				panic("MARSHAL")
			}
			return nil
		},
	}
	adjust(&s.limits)
	check(t, s.start(listener, TableKey(home.At(t.TempDir()))))
	t.Cleanup(func() {
		tab.Close()
		s.Close()
	})
	return &testServer{T: t, Server: s, address: listener.Addr().String(), host: tab.Here()[0]}
}

func (h *testServer) until(what string, holds func(*table.Mirror) bool) {
	h.Helper()
	eventually(h.T, func() bool {
		for _, u := range h.host.Take() {
			h.seen.Apply(u)
		}
		return holds(&h.seen)
	}, func() string { return "waited in vain until " + what })
}

// A wire is a client's connection, which reads nothing while its lock is held.
type wire struct {
	net.Conn
	stall  sync.Mutex
	client *gossh.Client
	server *testServer
}

func (w *wire) Read(p []byte) (int, error) {
	n, err := w.Conn.Read(p)
	w.stall.Lock()
	defer w.stall.Unlock()
	return n, err
}

func (h *testServer) connect() *wire {
	conn, err := net.Dial("tcp", h.address)
	check(h.T, err)
	h.Cleanup(func() { _ = conn.Close() })
	w := &wire{Conn: conn, server: h}
	client, channels, requests, err := gossh.NewClientConn(
		w,
		h.address,
		&gossh.ClientConfig{HostKeyCallback: gossh.InsecureIgnoreHostKey()},
	)
	check(h.T, err)
	w.client = gossh.NewClient(client, channels, requests)
	return w
}

type guest struct {
	*testing.T
	keyboard io.Writer
	ended    chan struct{}

	mu      sync.Mutex
	written strings.Builder
}

func (g *guest) Write(p []byte) (int, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.written.Write(p)
}

func (g *guest) raw() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.written.String()
}

func (w *wire) openSession() *guest { return w.openSessionAt(80, 24) }

func (w *wire) openSessionAt(width, height int) *guest {
	t := w.server.T
	t.Helper()
	session, err := w.client.NewSession()
	check(t, err)
	g := &guest{T: t, ended: make(chan struct{})}
	session.Stdout = g
	g.keyboard, err = session.StdinPipe()
	check(t, err)
	check(t, session.RequestPty("xterm-256color", height, width, nil))
	check(t, session.Shell())
	go func() {
		defer close(g.ended)
		_ = session.Wait()
	}()
	g.see("Join code")
	return g
}

func (g *guest) press(keys string) {
	_, err := io.WriteString(g.keyboard, keys)
	check(g.T, err)
}

func (g *guest) see(text string) {
	g.Helper()
	eventually(g.T, func() bool { return strings.Contains(ansi.Strip(g.raw()), text) },
		func() string { return "waited in vain for " + text + ":\n" + ansi.Strip(g.raw()) })
}

func (g *guest) join(name, word string) *guest {
	g.press("code\t" + name + "\t" + word + "\t\r")
	return g
}

func (g *guest) watch() *guest {
	g.press("code\t\t\t\t\r")
	return g
}

// word waits for the word that gets the seat back, and returns it.
func (g *guest) word() string {
	g.Helper()
	g.see("this word")
	pattern := regexp.MustCompile(`[a-z]{6}-[a-z]{6}`)
	eventually(g.T, func() bool { return pattern.MatchString(g.raw()) }, g.raw)
	return pattern.FindString(g.raw())
}

// leftWith waits for the session to end, and checks that the terminal is restored and shows some texts.
func (g *guest) leftWith(texts ...string) {
	g.Helper()
	eventually(g.T, func() bool {
		select {
		case <-g.ended:
			return true
		default:
			return false
		}
	}, func() string { return "the visit goes on:\n" + ansi.Strip(g.raw()) })
	before, after, _ := strings.Cut(g.raw(), ansi.ResetModeAltScreenSaveCursor)
	for _, text := range append(texts, ansi.ShowCursor) {
		if !strings.Contains(after, text) || !strings.Contains(before, ansi.ResetModeMouseAnyEvent) {
			g.Fatalf("want %q on the normal screen, which has %q", text, after)
		}
	}
}
