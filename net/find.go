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
	searchDuration = 1200 * time.Millisecond
	probeTimeout   = 1500 * time.Millisecond
	maxCandidates  = 100
)

// Found describes a table that [Find] has found on the LAN.
type Found struct {
	Address string
	Game    string
	Host    string // the name of the player or the machine that hosts it
	id      string // the name of its mDNS service instance
}

// Find searches every network of this machine with mDNS for about a second. It lists each table once, at an address to
// which it has been able to connect.
func Find(ctx context.Context) []Found {
	s := &search{networks: localNetworks(), tried: map[Found]bool{}}
	searchCtx, stop := context.WithTimeout(ctx, searchDuration)
	defer stop()
	for _, l := range s.networks {
		for _, conn := range l.openQuerySockets() {
			context.AfterFunc(searchCtx, func() { _ = conn.Close() })
			s.spawn(func() { s.query(ctx, l, conn) })
		}
	}
	s.tasks.Wait()
	slices.SortFunc(s.found, func(a, b Found) int { return strings.Compare(a.Address, b.Address) })
	return s.found
}

// openQuerySockets opens two sockets from which to search a network, because neither works everywhere. A firewall that
// allows mDNS lets answers in only on the mDNS port. A port of our own is needed where the mDNS port cannot be shared,
// and for hosts that answer by unicast, since only one of the programs that share a port would get such an answer.
func (l localNetwork) openQuerySockets() (conns []*net.UDPConn) {
	if conn, err := l.joinGroup(); err == nil {
		conns = append(conns, conn)
	}
	if conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: l.ip}); err == nil {
		l.setMulticast(conn)
		conns = append(conns, conn)
	}
	return conns
}

// A search is the state of one call of [Find].
type search struct {
	networks []localNetwork
	tasks    sync.WaitGroup

	mu    sync.Mutex
	tried map[Found]bool
	found []Found
}

// spawn runs part of the search in a new goroutine. A panic in it loses only what that part would have found.
func (s *search) spawn(do func()) {
	s.tasks.Go(func() { _ = crash.Catch(do) })
}

// query sends the mDNS question and handles the answers until conn is closed. The mdns package's own client is not
// used, because it cannot start on a machine with no default route, which is common on an isolated LAN.
func (s *search) query(ctx context.Context, l localNetwork, conn *net.UDPConn) {
	ask := func() {
		question := dns.Question{Name: serviceDomain, Qtype: dns.TypePTR, Qclass: dns.ClassINET}
		l.send(conn, &dns.Msg{Question: []dns.Question{question}}, mdnsGroup)
	}
	ask()
	defer time.AfterFunc(searchDuration/3, ask).Stop() // The first question may be lost.
	for answer, from := range messages(conn) {
		for _, candidate := range s.candidates(answer, from.IP) {
			s.tryCandidate(ctx, candidate)
		}
	}
}

// tryCandidate probes an address in the background, unless it has been tried already.
func (s *search) tryCandidate(ctx context.Context, candidate Found) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tried[candidate] || len(s.tried) >= maxCandidates {
		return
	}
	s.tried[candidate] = true
	s.spawn(func() {
		if answered := candidate.probe(ctx); answered {
			s.add(candidate)
		}
	})
}

// add lists a table, unless it has already been found at another address.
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
		found.parseTXT(byName[found.id])
		for _, ip := range append([]net.IP{from}, s.localAddresses(byName[dns.CanonicalName(srv.Target)])...) {
			if len(all) == maxCandidates {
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
		if isAddress && slices.ContainsFunc(s.networks, func(l localNetwork) bool { return l.contains(address.A) }) {
			ips = append(ips, address.A)
		}
	}
	return ips
}

// parseTXT reads the game and the host's name from the TXT records among a table's records.
func (f *Found) parseTXT(records []dns.RR) {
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

// probe reports whether the table that was announced is really at f.Address. It disconnects after the host's first
// message, which does not count as a wrong code.
func (f Found) probe(ctx context.Context) bool {
	const maxHelloBytes = 4096
	ctx, stop := context.WithTimeout(ctx, probeTimeout)
	defer stop()
	raw, err := new(net.Dialer).DialContext(ctx, "tcp", f.Address)
	if err != nil {
		return false
	}
	context.AfterFunc(ctx, func() { _ = raw.Close() })
	hello, err := receive[handshakeMessage](newWire(tls.Client(raw, guestTLS()), maxHelloBytes))
	return err == nil && strings.HasPrefix(f.id, instanceName(hello.Table)+".")
}
