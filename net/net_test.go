package net

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/hex"
	"errors"
	"io"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"jadewar/table"
)

const (
	layoutA = "layout 73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13"
	layoutB = "layout 71638/4.5.2/31.2B/5.4.9/2B7M6/31MFM"
)

// The protocol's page gives this value for writers of clients to check theirs by.
func TestStretch(t *testing.T) {
	if got, want := hex.EncodeToString(
		realStretch(secret),
	), "51e453706508064780a47636bc401b83dcaadf582f1c5ac25a6530339b7437ef"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestASeatsMessagesDoNotDependOnHiddenRanks(t *testing.T) {
	transcript := func(others string) (lines []string) {
		address := serveWar(t, nil)
		spy := rawConnection(t, address)
		guests := []*guest{sit(t, address, false), sit(t, address, false), sit(t, address, false)}
		hear := func(text string) {
			for spy.wire.lines.Scan() {
				if line := spy.wire.lines.Text(); line != "{}" {
					lines = append(lines, line)
					if strings.Contains(line, text) {
						return
					}
				}
			}
			t.Fatalf("never heard %s", text)
		}
		act := func(id uint64, verb table.Verb, text string) {
			check(t, send(spy.wire, table.Action{ID: id, Verb: verb, Text: text}))
			hear(`"answer"`)
		}
		for _, g := range guests {
			g.do(layoutB, others, "start")
		}
		act(1, table.Deploy, strings.TrimPrefix(layoutA, "layout "))
		act(2, table.Start, "")
		for i, probe := range []string{
			"(1,4,1) (1,3,1)", "(1,0,1) (4,1,1)", "(0,0,4) (1,0,0) loses", "(0,0,4) (1,0,0)",
		} {
			act(uint64(3+i), table.Move, probe)
		}
		guests[0].do("(1,0,2) (4,1,0)")
		guests[1].do("(2,0,2) (4,1,1)")
		guests[2].do("(3,0,4) (0,0,0)", "surrender", "say bye")
		hear("bye")
		return lines
	}
	if a, b := transcript(layoutA), transcript(layoutB); !slices.Equal(a, b) || len(a) < 15 {
		t.Errorf("the messages differ:\n%s\n\n%s", strings.Join(a, "\n"), strings.Join(b, "\n"))
	}
}

func TestBadGuestsAreDroppedAndDelayNobody(t *testing.T) {
	address := serveWar(t, nil)
	ann := sit(t, address, false)
	dropped := func(name string, conn net.Conn) {
		t.Helper()
		_ = conn.SetReadDeadline(time.Now().Add(5 * time.Second))
		if _, err := io.Copy(io.Discard, conn); errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("%s was not dropped", name)
		}
		ann.do("say still here")
	}
	for name, input := range map[string]string{
		"an endless line": strings.Repeat("x", 2*maxActionBytes),
		"a flood":         strings.Repeat("{}\n", 20*maxLinesPerSecond),
		"nonsense":        "hello\n",
	} {
		conn := rawConnection(t, address).wire.conn
		_, _ = io.WriteString(conn, input)
		dropped(name, conn)
	}
	browser := connect(t, address)
	_, _ = io.WriteString(browser, "GET / HTTP/1.1\r\nHost: table\r\n\r\n")
	dropped("a browser", browser)

	first := connect(t, address)
	for range maxHandshakes {
		connect(t, address)
	}
	dropped("the oldest of many silent connections", first)
	sit(t, address, true)
	if refused := ann.try("say " + strings.Repeat("<", maxActionBytes/2)); !errors.Is(refused, errTooLong) {
		t.Errorf("the client sent a line past the limit: %v", refused)
	}
}

func TestAnotherVersion(t *testing.T) {
	address := fakeHost(t, func(_ *tls.Conn, w *wire) { _ = send(w, handshakeMessage{Version: 7}) })
	if _, err := Dial(t.Context(), Guest{Address: address, Code: secret.Code}); !errors.Is(err, ErrVersion) {
		t.Errorf("a later host gave %v", err)
	}
	w := newWire(tls.Client(connect(t, serveWar(t, nil)), guestTLS()), maxUpdateBytes)
	_, _ = receive[handshakeMessage](w)
	check(t, send(w, handshakeMessage{Version: 7}))
	if reply, _ := receive[handshakeMessage](w); reply.End == nil || !errors.Is(reply.End, ErrVersion) {
		t.Errorf("a later guest was told %+v", reply)
	}
}

func TestAGoBetweenGainsNothing(t *testing.T) {
	genuine := serveWar(t, nil)
	var relayed handshakeMessage
	var wg sync.WaitGroup
	wg.Add(1)
	address := fakeHost(t, func(_ *tls.Conn, victim *wire) {
		defer wg.Done()
		host := newWire(tls.Client(connect(t, genuine), guestTLS()), maxUpdateBytes)
		hello, _ := receive[handshakeMessage](host)
		_ = send(victim, hello)
		answer, _ := receive[handshakeMessage](victim)
		if line := victim.lines.Text(); strings.Contains(line, secret.Code) || strings.Contains(line, "TOKEN") {
			t.Errorf("the guest gave away %s", line)
		}
		_ = send(victim, handshakeMessage{Proof: answer.Proof})
		_ = send(host, answer)
		relayed, _ = receive[handshakeMessage](host)
	})
	_, err := Dial(
		t.Context(),
		Guest{Address: address, Code: secret.Code, Token: func(string) (string, error) { return "TOKEN", nil }},
	)
	wg.Wait()
	if !errors.Is(err, ErrImpostor) || relayed.End == nil || !errors.Is(relayed.End, ErrCode) {
		t.Errorf("the guest concluded %v, and the host %+v", err, relayed)
	}
}

func TestWrongTriesAreSlowed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := throttle{blocked: map[string]time.Time{}}
		guesser, other := &net.TCPAddr{IP: net.IPv4(127, 0, 0, 2)}, &net.TCPAddr{IP: net.IPv4(127, 0, 0, 3)}
		checked, start := 0, time.Now()
		var tries sync.WaitGroup
		for range 100 {
			tries.Go(func() { _ = g.try(t.Context(), guesser, func() bool { checked++; return false }) })
		}
		synctest.Wait()
		if err := g.try(t.Context(), other, func() bool { return true }); err != nil || time.Since(start) > 0 {
			t.Errorf("another address waited %v, and got %v", time.Since(start), err)
		}
		tries.Wait()
		if checked != 5 {
			t.Errorf("%d guesses were checked, want one a second for five seconds", checked)
		}
	})
}

func TestLoopbackAnnouncesNothing(t *testing.T) {
	for _, ip := range []net.IP{net.IPv4(127, 0, 0, 1), net.IPv6loopback} {
		if networks := reachableNetworks(&net.TCPAddr{IP: ip}); networks != nil {
			t.Errorf("%v would be announced on %v", ip, networks)
		}
	}
}

// Java refuses a certificate with no name, even when it is told to trust everything.
func TestTheCertificateHasAName(t *testing.T) {
	config, err := hostTLS(NewKey())
	if err != nil {
		t.Fatal(err)
	}
	certificate, err := x509.ParseCertificate(config.Certificates[0].Certificate[0])
	if err != nil || certificate.Subject.CommonName == "" || certificate.Issuer.CommonName == "" {
		t.Errorf("got %+v, %v", certificate, err)
	}
}
