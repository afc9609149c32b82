package net

import (
	"context"
	"encoding/hex"
	"io"
	"log"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/mdns"
	"github.com/miekg/dns"
	"golang.org/x/net/ipv4"

	"jadewar/internal/text"
	"jadewar/table"
)

const (
	service    = "_jadewar._tcp"
	searchTime = 1200 * time.Millisecond
	mostFound  = 100
)

// Found is a table on the LAN.
type Found struct {
	Address string
	Game    string
	Host    string // the name of the player or the machine that hosts it
	id      string
}

// announcing lists the networks on which a listener can be reached. For one on loopback there are none.
func announcing(listening net.Addr) []lan {
	tcp, ok := listening.(*net.TCPAddr)
	if !ok || tcp.IP.IsLoopback() {
		return nil
	}
	return slices.DeleteFunc(lans(), func(l lan) bool {
		return l.card.Flags&net.FlagMulticast == 0 || !tcp.IP.IsUnspecified() && !tcp.IP.Equal(l.ip)
	})
}

// Announce answers mDNS searches for the table until the host closes. It gives
// away neither the code nor anything of the game but its name. Where multicast
// is blocked it does nothing, and guests type the address.
func (h *Host) Announce(game, hostName string) {
	name := "jadewar-" + strings.ToLower(h.secret.ID)
	// In hexadecimal, a name passes through DNS's escaping unchanged.
	txt := []string{"game=" + game, "host=" + hex.EncodeToString([]byte(table.CleanName(hostName)))}
	for _, l := range announcing(h.listener.Addr()) {
		zone, err := mdns.NewMDNSService(name, service, "", name+".local.", h.listener.Addr().(*net.TCPAddr).Port, []net.IP{l.ip}, txt)
		if err != nil {
			continue
		}
		if server, err := mdns.NewServer(&mdns.Config{Zone: zone, Iface: &l.card, Logger: log.New(io.Discard, "", 0)}); err == nil {
			context.AfterFunc(h.ctx, func() { _ = server.Shutdown() })
		}
	}
}

// Find searches every network of this machine for about a second.
func Find(ctx context.Context) []Found {
	ctx, stop := context.WithTimeout(ctx, searchTime)
	defer stop()
	networks := lans()
	answers := make([][]Found, len(networks))
	var searches sync.WaitGroup
	for i, l := range networks {
		searches.Go(func() { answers[i] = l.search(ctx) })
	}
	searches.Wait()
	var all []Found
	for _, found := range slices.Concat(answers...) {
		if !slices.ContainsFunc(all, func(other Found) bool { return other.id == found.id }) {
			all = append(all, found)
		}
	}
	slices.SortFunc(all, func(a, b Found) int { return strings.Compare(a.Address, b.Address) })
	return all
}

// search asks one network. The mdns package's own client is not used: it cannot
// start on a machine with no default route, which is what a bare LAN often is.
func (l lan) search(ctx context.Context) (all []Found) {
	conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: l.ip})
	if err != nil {
		return nil
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	question, err := (&dns.Msg{Question: []dns.Question{{Name: service + ".local.", Qtype: dns.TypePTR, Qclass: dns.ClassINET}}}).Pack()
	if err != nil || ipv4.NewPacketConn(conn).SetMulticastInterface(&l.card) != nil {
		return nil
	}
	ask := func() { _, _ = conn.WriteToUDP(question, &net.UDPAddr{IP: net.IPv4(224, 0, 0, 251), Port: 5353}) }
	ask()
	defer time.AfterFunc(searchTime/3, ask).Stop() // in case the first is lost
	for packet := make([]byte, 9000); len(all) < mostFound; {
		n, from, err := conn.ReadFromUDP(packet)
		if err != nil {
			break
		}
		if found, ok := parseAnswer(packet[:n], from.IP); ok {
			all = append(all, found)
		}
	}
	return all
}

// parseAnswer reads a host's answer. Its address is the one that the answer came from, which is known to work.
func parseAnswer(packet []byte, from net.IP) (found Found, ok bool) {
	var answer dns.Msg
	if answer.Unpack(packet) != nil {
		return found, false
	}
	for _, record := range slices.Concat(answer.Answer, answer.Extra) {
		switch record := record.(type) {
		case *dns.SRV:
			found.id, found.Address = record.Hdr.Name, net.JoinHostPort(from.String(), strconv.Itoa(int(record.Port)))
		case *dns.TXT:
			for _, entry := range record.Txt {
				if game, is := strings.CutPrefix(entry, "game="); is {
					found.Game = text.Clean(game, table.MaxName)
				} else if digits, is := strings.CutPrefix(entry, "host="); is {
					name, _ := hex.DecodeString(digits)
					found.Host = table.CleanName(string(name))
				}
			}
		}
	}
	return found, strings.HasSuffix(found.id, service+".local.")
}
