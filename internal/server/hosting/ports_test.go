package hosting

import (
	stdnet "net"
	"slices"
	"testing"
)

// An addressOnly is a listener that has an address and does not listen.
type addressOnly struct {
	stdnet.Listener
	address *stdnet.TCPAddr
}

func (l addressOnly) Addr() stdnet.Addr { return l.address }

func TestAnIPv6InvitationIsQuotedForTheShell(t *testing.T) {
	tls := addressOnly{address: &stdnet.TCPAddr{IP: stdnet.IPv6loopback, Port: 1992}}
	ssh := addressOnly{address: &stdnet.TCPAddr{IP: stdnet.IPv6loopback, Port: 2292}}
	got := Invitation(tls, ssh, "CODE")
	want := []string{`jadewar join "[::1]:1992" CODE`, "ssh -p 2292 ::1"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyAnAddressInBracketsIsQuoted(t *testing.T) {
	for address, want := range map[string]string{
		"192.168.1.20:1992":   "jadewar join 192.168.1.20:1992 CODE",
		"[fe80::1%eth0]:1992": `jadewar join "[fe80::1%eth0]:1992" CODE`,
		`"[::1]:1992"`:        `jadewar join "[::1]:1992" CODE`,
	} {
		got := JoinCommand(address, "CODE")
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestACodeThatWasTypedWithASpaceIsOneArgument(t *testing.T) {
	if got, want := JoinCommand("host:1992", "2KRG XE38"), "jadewar join host:1992 2KRGXE38"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
