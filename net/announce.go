package net

import (
	"context"
	"encoding/hex"
	"maps"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/mdns"
	"github.com/miekg/dns"

	"jadewar/internal/base/crash"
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
	background(func() {
		for {
			select {
			case <-h.ctx.Done():
				return
			case <-time.After(networksEvery):
				a.followNetworks(h.ctx)
			}
		}
	})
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
		answer := &dns.Msg{MsgHdr: dns.MsgHdr{Response: true, Authoritative: true}, Compress: true}
		for _, question := range query.Question {
			answer.Answer = append(answer.Answer, zone.Records(question)...)
		}
		answer.Answer = dns.Dedup(answer.Answer, nil)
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
