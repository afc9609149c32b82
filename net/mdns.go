package net

import (
	"errors"
	"iter"
	"net"
	"slices"

	"github.com/miekg/dns"
	"golang.org/x/net/ipv4"
)

const service = "_jadewar._tcp"

var mdnsGroup = &net.UDPAddr{IP: net.IPv4(224, 0, 0, 251), Port: 5353}

// joinGroup opens mDNS's own port on this network. Other programs share it.
func (l lan) joinGroup() (*net.UDPConn, error) {
	conn, err := net.ListenMulticastUDP("udp4", &l.card, mdnsGroup)
	if err == nil {
		l.aim(conn)
	}
	return conn, err
}

// aim makes conn multicast on this network, to this machine too. If it cannot, the system chooses.
func (l lan) aim(conn *net.UDPConn) {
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
