package net

import (
	"context"
	"encoding/hex"
	"errors"
	"iter"
	"maps"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/mdns"
	"github.com/miekg/dns"
	"golang.org/x/net/ipv4"

	"jadewar/internal/base/crash"
	"jadewar/internal/base/repeat"
	"jadewar/table"
)

const (
	networksEvery = 2 * time.Second // how often a host looks for networks that came or went
	// answersEvery keeps a flood of questions from becoming one of multicast
	// answers. It is shorter than the wait between a search's questions.
	answersEvery = 250 * time.Millisecond
)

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

// instance returns the name under which a table is announced.
func instance(tableID string) string { return "jadewar-" + strings.ToLower(tableID) }

// Announce answers mDNS searches for the table until the host closes, also on
// networks that come up later. It gives away neither the code nor anything of the
// game but its name. Where multicast is blocked it does nothing, and guests type the address.
func (h *Host) Announce(game, hostName string) {
	listening, isTCP := h.listener.Addr().(*net.TCPAddr)
	if !isTCP || listening.IP.IsLoopback() {
		return
	}
	a := &announcer{
		listening: listening, name: instance(h.secret.ID), stops: map[attachment]context.CancelFunc{},
		// In hexadecimal, a name passes through DNS's escaping unchanged.
		txt: []string{"game=" + game, "host=" + hex.EncodeToString([]byte(table.CleanName(hostName)))},
	}
	a.followNetworks(h.ctx)
	background(func() { repeat.Every(networksEvery, h.ctx.Done(), func() { a.followNetworks(h.ctx) }) })
}

// background runs a part of discovery in the background. A bug in it ends that part, and not the game.
func background(do func()) {
	go func() { _ = crash.Catch(do) }()
}

// An announcer keeps one responder on each network.
type announcer struct {
	listening *net.TCPAddr
	name      string
	txt       []string
	stops     map[attachment]context.CancelFunc
}

// An attachment is an address on a network card.
type attachment struct {
	card int
	ip   string
}

func (a *announcer) followNetworks(ctx context.Context) {
	gone := maps.Clone(a.stops)
	for _, l := range announcing(a.listening) {
		at := attachment{l.card.Index, l.ip.String()}
		delete(gone, at)
		if a.stops[at] != nil {
			continue
		}
		// A network that fails is tried again the next time.
		if stop, err := a.start(ctx, l); err == nil {
			a.stops[at] = stop
		}
	}
	for at, stop := range gone {
		stop()
		delete(a.stops, at)
	}
}

func (a *announcer) start(ctx context.Context, l lan) (context.CancelFunc, error) {
	zone, err := mdns.NewMDNSService(a.name, service, "", a.name+".local.", a.listening.Port, []net.IP{l.ip}, a.txt)
	if err != nil {
		return nil, err
	}
	conn, err := l.joinGroup()
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(ctx)
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	background(func() { l.respond(conn, zone) })
	return stop, nil
}

// respond answers questions until conn is closed. The mdns package's own server is not
// used: it answers by unicast alone, which a firewall drops even when it allows mDNS.
func (l lan) respond(conn *net.UDPConn, zone mdns.Zone) {
	var lastMulticast time.Time
	for query, from := range messages(conn) {
		answer := answerTo(query, zone)
		switch {
		case query.Response || query.Opcode != dns.OpcodeQuery || len(answer.Answer) == 0:
		case from.Port != mdnsGroup.Port:
			// Such an asker hears only unicast. The socket may hear other networks too, which have their own responders.
			if l.holds(from.IP) {
				answer.Id, answer.Question = query.Id, query.Question
				l.send(conn, answer, from)
			}
		case time.Since(lastMulticast) >= answersEvery:
			lastMulticast = time.Now()
			l.send(conn, answer, mdnsGroup)
		}
	}
}

// answerTo returns a message with the zone's records for all the questions in a query.
func answerTo(query *dns.Msg, zone mdns.Zone) *dns.Msg {
	answer := &dns.Msg{MsgHdr: dns.MsgHdr{Response: true, Authoritative: true}, Compress: true}
	for _, question := range query.Question {
		// Case does not matter in DNS, but the zone compares names exactly, and its own are in lower case.
		question.Name = dns.CanonicalName(question.Name)
		answer.Answer = append(answer.Answer, zone.Records(question)...)
	}
	answer.Answer = dns.Dedup(answer.Answer, nil)
	return answer
}

const (
	service       = "_jadewar._tcp"
	serviceDomain = service + ".local."
)

var mdnsGroup = &net.UDPAddr{IP: net.IPv4(224, 0, 0, 251), Port: 5353}

// joinGroup opens mDNS's own port on this network. Other programs share it.
func (l lan) joinGroup() (*net.UDPConn, error) {
	conn, err := net.ListenMulticastUDP("udp4", &l.card, mdnsGroup)
	if err == nil {
		l.setMulticast(conn)
	}
	return conn, err
}

// setMulticast makes conn multicast on this network, to this machine too. If it cannot, the system chooses.
func (l lan) setMulticast(conn *net.UDPConn) {
	const mdnsHops = 255
	options := ipv4.NewPacketConn(conn)
	_ = options.SetMulticastInterface(&l.card)
	_ = options.SetMulticastLoopback(true)
	_ = options.SetMulticastTTL(mdnsHops)
}

// holds reports whether an address is on this network.
func (l lan) holds(ip net.IP) bool {
	addresses, _ := l.card.Addrs()
	return slices.ContainsFunc(addresses, func(address net.Addr) bool {
		network, ok := address.(*net.IPNet)
		return ok && network.IP.Equal(l.ip) && network.Contains(ip)
	})
}

// messages yields each DNS message that arrives, and its sender, until conn is closed.
func messages(conn *net.UDPConn) iter.Seq2[*dns.Msg, *net.UDPAddr] {
	return func(yield func(*dns.Msg, *net.UDPAddr) bool) {
		for packet := make([]byte, dns.MaxMsgSize); ; {
			n, from, err := conn.ReadFromUDP(packet)
			if errors.Is(err, net.ErrClosed) {
				return
			}
			message := new(dns.Msg)
			if err == nil {
				err = message.Unpack(packet[:n])
			}
			if err == nil && !yield(message, from) {
				return
			}
		}
	}
}

// send sends a message, from this network's address where the system lets that be chosen.
func (l lan) send(conn *net.UDPConn, message *dns.Msg, to *net.UDPAddr) {
	packet, err := message.Pack()
	if err != nil {
		return
	}
	if _, err := ipv4.NewPacketConn(conn).WriteTo(packet, &ipv4.ControlMessage{Src: l.ip}, to); err != nil {
		_, _ = conn.WriteToUDP(packet, to)
	}
}
