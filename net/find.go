package net

import (
	"context"
	"crypto/tls"
	"encoding/hex"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/miekg/dns"

	"jadewar/internal/base/crash"
	"jadewar/internal/base/text"
	"jadewar/table"
)

const (
	searchTime = 1200 * time.Millisecond
	probeTime  = 1500 * time.Millisecond
	mostFound  = 100
)

// Found is a table on the LAN.
type Found struct {
	Address string
	Game    string
	Host    string // the name of the player or the machine that hosts it
	id      string
}

// Find searches every network of this machine for about a second. It lists each
// table once, at an address from which the table has greeted it.
func Find(ctx context.Context) []Found {
	s := &search{networks: lans(), heard: map[Found]bool{}}
	listening, stop := context.WithTimeout(ctx, searchTime)
	defer stop()
	for _, l := range s.networks {
		for _, conn := range l.askers() {
			context.AfterFunc(listening, func() { _ = conn.Close() })
			s.run(func() { s.ask(ctx, l, conn) })
		}
	}
	s.tasks.Wait()
	slices.SortFunc(s.found, func(a, b Found) int { return strings.Compare(a.Address, b.Address) })
	return s.found
}

// askers opens the sockets from which to search a network. A firewall that allows mDNS
// lets in answers to mDNS's own port alone. A port of our own serves where that one
// cannot be shared, and for hosts that answer by unicast, which only one sharer would get.
func (l lan) askers() (conns []*net.UDPConn) {
	if conn, err := l.joinGroup(); err == nil {
		conns = append(conns, conn)
	}
	if conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: l.ip}); err == nil {
		l.setMulticast(conn)
		conns = append(conns, conn)
	}
	return conns
}

type search struct {
	networks []lan
	tasks    sync.WaitGroup

	mu    sync.Mutex
	heard map[Found]bool
	found []Found
}

// run does a part of the search in the background. A bug in it loses only what that part would find.
func (s *search) run(do func()) {
	s.tasks.Go(func() { _ = crash.Catch(do) })
}

// ask searches until conn is closed. The mdns package's own client is not used: it
// cannot start on a machine with no default route, which is what a bare LAN often is.
func (s *search) ask(ctx context.Context, l lan, conn *net.UDPConn) {
	ask := func() {
		l.send(conn, &dns.Msg{Question: []dns.Question{{Name: service + ".local.", Qtype: dns.TypePTR, Qclass: dns.ClassINET}}}, mdnsGroup)
	}
	ask()
	defer time.AfterFunc(searchTime/3, ask).Stop() // in case the first is lost
	for answer, from := range messages(conn) {
		for _, candidate := range s.candidates(answer, from.IP) {
			s.hear(ctx, candidate)
		}
	}
}

// hear tries an address, unless that has been done.
func (s *search) hear(ctx context.Context, candidate Found) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.heard[candidate] || len(s.heard) >= mostFound {
		return
	}
	s.heard[candidate] = true
	s.run(func() {
		if candidate.greets(ctx) {
			s.add(candidate)
		}
	})
}

// add lists a table at the first of its addresses to greet.
func (s *search) add(found Found) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.ContainsFunc(s.found, func(other Found) bool { return other.id == found.id }) {
		s.found = append(s.found, found)
	}
}

// candidates reads a host's answer. The table may be at the address that the answer came
// from, or at one that it names. A named one counts only on this machine's own networks,
// so that an answer cannot send the search elsewhere.
func (s *search) candidates(answer *dns.Msg, from net.IP) (all []Found) {
	var found Found
	var port string
	ips := []net.IP{from}
	for _, record := range slices.Concat(answer.Answer, answer.Extra) {
		switch record := record.(type) {
		case *dns.SRV:
			found.id, port = record.Hdr.Name, strconv.Itoa(int(record.Port))
		case *dns.A:
			ips = append(ips, record.A)
		case *dns.TXT:
			found.describe(record.Txt)
		}
	}
	if !answer.Response || !strings.HasSuffix(found.id, service+".local.") {
		return nil
	}
	for i, ip := range ips {
		if i == 0 || slices.ContainsFunc(s.networks, func(l lan) bool { return l.holds(ip) }) {
			found.Address = net.JoinHostPort(ip.String(), port)
			all = append(all, found)
		}
	}
	return all
}

func (f *Found) describe(txt []string) {
	for _, entry := range txt {
		if game, is := strings.CutPrefix(entry, "game="); is {
			f.Game = text.Clean(game, table.MaxName)
		} else if digits, is := strings.CutPrefix(entry, "host="); is {
			name, _ := hex.DecodeString(digits)
			f.Host = table.CleanName(string(name))
		}
	}
}

// greets reports whether the table that was announced is at the address. It
// hangs up after the host's first line, which does not count as a wrong code.
func (f Found) greets(ctx context.Context) bool {
	const longestGreeting = 4096
	ctx, stop := context.WithTimeout(ctx, probeTime)
	defer stop()
	raw, err := new(net.Dialer).DialContext(ctx, "tcp", f.Address)
	if err != nil {
		return false
	}
	context.AfterFunc(ctx, func() { _ = raw.Close() })
	hello, err := receive[greeting](newWire(tls.Client(raw, guestTLS()), longestGreeting))
	return err == nil && strings.HasPrefix(f.id, instance(hello.Table)+".")
}
