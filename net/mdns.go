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
	"jadewar/internal/base/periodic"
	"jadewar/table"
)

const (
	// networkScanInterval is how often a host looks for networks that have come up or gone down.
	networkScanInterval = 2 * time.Second
	// minAnswerInterval keeps a flood of questions from causing a flood of multicast answers.
	// It is shorter than the time between the two questions of a search.
	minAnswerInterval = 250 * time.Millisecond
	// readRetryDelay is the pause after a read from the socket has failed.
	readRetryDelay = 10 * time.Millisecond
)

// reachableNetworks lists the multicast networks on which a listener can be reached. A loopback listener has none.
func reachableNetworks(listening net.Addr) []localNetwork {
	tcp, ok := listening.(*net.TCPAddr)
	if !ok || tcp.IP.IsLoopback() {
		return nil
	}
	return slices.DeleteFunc(localNetworks(), func(l localNetwork) bool {
		hasMulticast := l.iface.Flags&net.FlagMulticast != 0
		reachesListener := tcp.IP.IsUnspecified() || tcp.IP.Equal(l.ip)
		return !hasMulticast || !reachesListener
	})
}

// instanceName returns the name under which a table is announced.
func instanceName(tableID string) string { return "jadewar-" + strings.ToLower(tableID) }

// Announce answers mDNS searches for the table until the host closes, also on networks that come up later. It reveals
// only the table's ID and the names of the game and the host. Where multicast is blocked it has no effect, and guests
// must type the address.
func (h *Host) Announce(game, hostName string) {
	listening, isTCP := h.listener.Addr().(*net.TCPAddr)
	if !isTCP || listening.IP.IsLoopback() {
		return
	}
	a := &announcer{
		listening: listening,
		name:      instanceName(h.secret.ID),
		stops:     map[interfaceAddress]context.CancelFunc{},
		// In hexadecimal, a name passes through DNS's escaping unchanged.
		txt: []string{"game=" + game, "host=" + hex.EncodeToString([]byte(table.CleanName(hostName)))},
	}
	a.syncResponders(h.ctx)
	background(func() { periodic.Run(networkScanInterval, h.ctx.Done(), func() { a.syncResponders(h.ctx) }) })
}

// background runs a part of discovery in the background. A panic in it ends that part, and not the game.
func background(do func()) {
	go func() { _ = crash.Catch(do) }()
}

// An announcer keeps one responder on each network.
type announcer struct {
	listening *net.TCPAddr
	name      string
	txt       []string
	stops     map[interfaceAddress]context.CancelFunc
}

// An interfaceAddress identifies a local network by an interface's index and an IP address.
type interfaceAddress struct {
	index int
	ip    string
}

// syncResponders starts a responder on each new network, and stops the responder of each network that has gone.
func (a *announcer) syncResponders(ctx context.Context) {
	gone := maps.Clone(a.stops)
	for _, l := range reachableNetworks(a.listening) {
		key := interfaceAddress{index: l.iface.Index, ip: l.ip.String()}
		delete(gone, key)
		if a.stops[key] != nil {
			continue
		}
		// A network that fails is tried again the next time.
		if stop, err := a.start(ctx, l); err == nil {
			a.stops[key] = stop
		}
	}
	for key, stop := range gone {
		stop()
		delete(a.stops, key)
	}
}

func (a *announcer) start(ctx context.Context, l localNetwork) (context.CancelFunc, error) {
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
func (l localNetwork) respond(conn *net.UDPConn, zone mdns.Zone) {
	var lastMulticast time.Time
	for query, from := range messages(conn) {
		answer := answerTo(query, zone)
		switch {
		case query.Response || query.Opcode != dns.OpcodeQuery || len(answer.Answer) == 0:
			// The message is not a question about this table, so it is ignored.
		case from.Port != mdnsGroup.Port:
			// A query from another port needs a unicast answer (RFC 6762, section 6.7). The socket may also receive
			// queries from other networks, which are left to their own responders.
			if l.contains(from.IP) {
				answer.Id = query.Id
				answer.Question = query.Question
				l.send(conn, answer, from)
			}
		case time.Since(lastMulticast) >= minAnswerInterval:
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

// joinGroup joins the mDNS multicast group on this network. Other programs share its port.
func (l localNetwork) joinGroup() (*net.UDPConn, error) {
	conn, err := net.ListenMulticastUDP("udp4", &l.iface, mdnsGroup)
	if err == nil {
		l.setMulticast(conn)
	}
	return conn, err
}

// setMulticast makes conn send its multicast packets on this network, and to this machine too.
// If an option cannot be set, the system's default applies.
func (l localNetwork) setMulticast(conn *net.UDPConn) {
	const mdnsHops = 255
	options := ipv4.NewPacketConn(conn)
	_ = options.SetMulticastInterface(&l.iface)
	_ = options.SetMulticastLoopback(true)
	_ = options.SetMulticastTTL(mdnsHops)
}

// contains reports whether an address is on this network.
func (l localNetwork) contains(ip net.IP) bool {
	addresses, _ := l.iface.Addrs()
	return slices.ContainsFunc(addresses, func(address net.Addr) bool {
		network, ok := address.(*net.IPNet)
		return ok && network.IP.Equal(l.ip) && network.Contains(ip)
	})
}

// messages yields each DNS message that arrives, and its sender, until conn is closed.
func messages(conn *net.UDPConn) iter.Seq2[*dns.Msg, *net.UDPAddr] {
	return func(yield func(*dns.Msg, *net.UDPAddr) bool) {
		packet := make([]byte, dns.MaxMsgSize)
		for {
			n, from, err := conn.ReadFromUDP(packet)
			if errors.Is(err, net.ErrClosed) {
				return
			}
			if err != nil {
				// The next read may work, but an error that persists must not keep a core busy.
				time.Sleep(readRetryDelay)
				continue
			}
			message := new(dns.Msg)
			if err := message.Unpack(packet[:n]); err != nil {
				continue
			}
			if !yield(message, from) {
				return
			}
		}
	}
}

// send sends a message, from this network's address where the system lets that be chosen.
func (l localNetwork) send(conn *net.UDPConn, message *dns.Msg, to *net.UDPAddr) {
	packet, err := message.Pack()
	if err != nil {
		return
	}
	if _, err := ipv4.NewPacketConn(conn).WriteTo(packet, &ipv4.ControlMessage{Src: l.ip}, to); err != nil {
		_, _ = conn.WriteToUDP(packet, to)
	}
}
