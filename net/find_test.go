package net

import (
	"net"
	"slices"
	"testing"

	"github.com/hashicorp/mdns"
	"github.com/miekg/dns"
)

func responseWith(t *testing.T, records ...string) *dns.Msg {
	response := &dns.Msg{MsgHdr: dns.MsgHdr{Response: true}}
	for _, line := range records {
		record, err := dns.NewRR(line)
		if err != nil {
			t.Fatal(err)
		}
		response.Answer = append(response.Answer, record)
	}
	return response
}

// loopbackLAN returns the loopback interface as a network, so that addresses such as 127.0.0.2 count as local.
func loopbackLAN(t *testing.T) localNetwork {
	cards, _ := net.Interfaces()
	for _, card := range cards {
		l := localNetwork{card, net.IPv4(127, 0, 0, 1)}
		if l.contains(net.IPv4(127, 0, 0, 2)) {
			return l
		}
	}
	t.Skip("there is no IPv4 loopback network")
	return localNetwork{}
}

func TestEveryTableInAnAnswerIsRead(t *testing.T) {
	response := responseWith(t,
		`JADEWAR-A._Jadewar._TCP.Local. SRV 0 0 1992 One.local.`,
		`jadewar-b._jadewar._tcp.local. SRV 0 0 2000 two.local.`,
		`other.not_jadewar._tcp.local. SRV 0 0 3000 two.local.`,
		`printer._ipp._tcp.local. SRV 0 0 631 printer.local.`,
		`jadewar-b._jadewar._tcp.local. TXT "Game=jade"`,
		`jadewar-a._jadewar._tcp.local. TXT "game=war" "host=416e6e"`,
		`printer._ipp._tcp.local. TXT "game=none"`,
		`ONE.local. A 127.0.0.2`,
		`two.local. A 192.0.2.1`,
		`printer.local. A 127.0.0.3`,
	)
	s := &search{networks: []localNetwork{loopbackLAN(t)}}
	got := s.candidates(response, net.IPv4(127, 0, 0, 1))
	want := []Found{
		{Address: "127.0.0.1:1992", Game: "war", Host: "Ann", id: "jadewar-a." + serviceDomain},
		{Address: "127.0.0.2:1992", Game: "war", Host: "Ann", id: "jadewar-a." + serviceDomain},
		{Address: "127.0.0.1:2000", Game: "jade", id: "jadewar-b." + serviceDomain},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAQuestionIsAnsweredInAnyCase(t *testing.T) {
	name := instanceName("A")
	zone, err := mdns.NewMDNSService(name, service, "", name+".local.", DefaultPort, []net.IP{{127, 0, 0, 1}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for question, kind := range map[string]uint16{
		"_JadeWar._TCP.Local.":           dns.TypePTR,
		"JADEWAR-A._jadewar._tcp.LOCAL.": dns.TypeSRV,
		"Jadewar-A.Local.":               dns.TypeA,
	} {
		if len(answerTo(new(dns.Msg).SetQuestion(question, kind), zone).Answer) == 0 {
			t.Errorf("%s got no answer", question)
		}
	}
}
