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
		question := dns.Question{Name: serviceDomain, Qtype: dns.TypePTR, Qclass: dns.ClassINET}
		l.send(conn, &dns.Msg{Question: []dns.Question{question}}, mdnsGroup)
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

// candidates returns each address of each table in an answer, which may describe several services. A table may be at
// the address that the answer came from, or at one that the answer gives for the table's host.
func (s *search) candidates(answer *dns.Msg, from net.IP) (all []Found) {
	if !answer.Response {
		return nil
	}
	records := slices.Concat(answer.Answer, answer.Extra)
	byName := map[string][]dns.RR{}
	for _, record := range records {
		name := dns.CanonicalName(record.Header().Name)
		byName[name] = append(byName[name], record)
	}
	for _, record := range records {
		srv, isSRV := record.(*dns.SRV)
		if !isSRV || !dns.IsSubDomain(serviceDomain, srv.Hdr.Name) {
			continue
		}
		found := Found{id: dns.CanonicalName(srv.Hdr.Name)}
		found.describe(byName[found.id])
		for _, ip := range append([]net.IP{from}, s.localAddresses(byName[dns.CanonicalName(srv.Target)])...) {
			if len(all) == mostFound {
				return all
			}
			found.Address = net.JoinHostPort(ip.String(), strconv.Itoa(int(srv.Port)))
			all = append(all, found)
		}
	}
	return all
}

// localAddresses returns the addresses in some records that are on this machine's own networks. Other addresses are
// left out, so that an answer cannot send the search elsewhere.
func (s *search) localAddresses(records []dns.RR) (ips []net.IP) {
	for _, record := range records {
		address, isAddress := record.(*dns.A)
		if isAddress && slices.ContainsFunc(s.networks, func(l lan) bool { return l.holds(address.A) }) {
			ips = append(ips, address.A)
		}
	}
	return ips
}

// describe reads the game and the host's name from the TXT records among a table's records.
func (f *Found) describe(records []dns.RR) {
	for _, record := range records {
		txt, isTXT := record.(*dns.TXT)
		if !isTXT {
			continue
		}
		for _, entry := range txt.Txt {
			key, value, _ := strings.Cut(entry, "=")
			switch strings.ToLower(key) {
			case "game":
				f.Game = text.Clean(value, table.MaxName)
			case "host":
				name, _ := hex.DecodeString(value)
				f.Host = table.CleanName(string(name))
			}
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
