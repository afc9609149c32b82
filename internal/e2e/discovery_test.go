//go:build linux

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"jadewar/table"
)

// A machine is a network namespace, with a user.
type machine struct {
	*user
	namespace string
	program   string
}

var machines atomic.Int32

func newMachine(t *testing.T) *machine {
	m := &machine{newUser(t), fmt.Sprintf("jadewar-%d-%d", os.Getpid(), machines.Add(1)), binary}
	if out, err := exec.Command("ip", "netns", "add", m.namespace).CombinedOutput(); err != nil {
		t.Skipf("cannot make network namespaces here: %v %s", err, out)
	}
	t.Cleanup(func() { _ = exec.Command("ip", "netns", "delete", m.namespace).Run() })
	m.administer("ip link set lo up")
	return m
}

func (m *machine) within(args ...string) *exec.Cmd {
	return exec.Command("ip", append([]string{"netns", "exec", m.namespace}, args...)...)
}

func (m *machine) administer(lines ...string) {
	m.Helper()
	for _, line := range lines {
		if out, err := m.within(strings.Fields(line)...).CombinedOutput(); err != nil {
			m.Fatalf("%s: %v %s", line, err, out)
		}
	}
}

// cable joins m, as 192.168.N.1, to another machine, as 192.168.N.2.
func (m *machine) cable(n int, other *machine) {
	m.Helper()
	m.administer(fmt.Sprintf("ip link add lan%d type veth peer name lan%[1]d netns %s", n, other.namespace))
	for i, end := range []*machine{m, other} {
		end.administer(fmt.Sprintf("ip addr add 192.168.%d.%d/24 dev lan%[1]d", n, i+1), fmt.Sprintf("ip link set lan%d up", n))
	}
}

// firewall drops what comes in, but for replies and what the rules accept.
func (m *machine) firewall(rules ...string) {
	m.Helper()
	if out, err := m.within("nft", "add", "table", "ip", "wall").CombinedOutput(); err != nil {
		m.Skipf("cannot make a firewall here: %v %s", err, out)
	}
	m.administer("nft add chain ip wall input { type filter hook input priority 0 ; policy drop ; }")
	for _, rule := range append(rules, "ct state established") {
		m.administer("nft add rule ip wall input " + rule + " accept")
	}
}

func (m *machine) jadewar(args ...string) *exec.Cmd {
	cmd := m.within(append([]string{m.program}, args...)...)
	cmd.Env = m.command().Env
	return cmd
}

// serve starts a headless host, and returns the arguments that join it.
func (m *machine) serve(game string, flags ...string) []string {
	m.Helper()
	return strings.Fields(start(m, m.jadewar(append([]string{"host", game, "-headless"}, flags...)...)).await("jadewar join "))[1:]
}

// finds searches until it finds all of some tables, each as its address and game, and fails if it finds another.
func (m *machine) finds(want ...string) {
	m.Helper()
	for late := time.Now().Add(patience); ; {
		out, _ := m.jadewar("join").Output()
		var got []string
		for line := range strings.Lines(string(out)) {
			got = append(got, strings.Join(strings.Fields(line)[:2], " "))
		}
		if slices.Equal(got, want) {
			return
		}
		if time.Now().After(late) || slices.ContainsFunc(got, func(found string) bool { return !slices.Contains(want, found) }) {
			m.Fatalf("found %q, want %q", got, want)
		}
	}
}

const allowMDNS = "ip daddr 224.0.0.251 udp dport 5353"

func TestDiscovery(t *testing.T) {
	t.Parallel()
	host, guest := newMachine(t), newMachine(t)
	host.cable(77, guest)
	host.serve("jade", "-listen=127.0.0.1:7000")
	join := host.serve("war")
	guest.finds("192.168.77.1:1992 war")
	host.finds("192.168.77.1:1992 war")
	start(t, guest.jadewar(append(join, "-pipe")...)).await(`"name":"` + table.DefaultName(0))
}

func TestDiscoveryBehindFirewallsThatAllowMDNS(t *testing.T) {
	t.Parallel()
	host, guest := newMachine(t), newMachine(t)
	host.cable(77, guest)
	guest.firewall(allowMDNS)
	host.firewall(allowMDNS, "tcp dport { 1992, 7001 }")
	host.serve("war")
	host.serve("jade", "-listen=:7001")
	host.serve("jade", "-listen=:7002")
	guest.finds("192.168.77.1:1992 war", "192.168.77.1:7001 jade")
}

func TestDiscoveryListsOnlyAddressesThatAnswer(t *testing.T) {
	t.Parallel()
	host, guest, neighbour := newMachine(t), newMachine(t), newMachine(t)
	host.cable(77, guest)
	host.cable(78, neighbour)
	host.administer("ip addr add 192.168.77.5/24 dev lan77")
	host.serve("war", "-listen=192.168.78.1:7000")
	host.serve("jade", "-listen=192.168.77.5:7000")
	guest.finds("192.168.77.5:7000 jade")
	neighbour.finds("192.168.78.1:7000 war")
}

func TestDiscoveryOnANetworkThatComesUpLater(t *testing.T) {
	t.Parallel()
	host, guest := newMachine(t), newMachine(t)
	host.serve("war")
	for range 2 {
		host.cable(77, guest)
		guest.finds("192.168.77.1:1992 war")
		host.administer("ip link delete lan77")
	}
}

func TestDiscoveryWithTheFirstRelease(t *testing.T) {
	released := os.Getenv("JADEWAR_V1")
	if released == "" {
		t.Skip("JADEWAR_V1 names no binary of the first release")
	}
	t.Parallel()
	older, newer := newMachine(t), newMachine(t)
	older.program = released
	older.cable(77, newer)
	joinOlder, joinNewer := older.serve("war"), newer.serve("jade")
	older.finds("192.168.77.1:1992 war", "192.168.77.2:1992 jade")
	newer.finds("192.168.77.1:1992 war", "192.168.77.2:1992 jade")
	start(t, older.jadewar(append(joinNewer, "-pipe")...)).await(`{"table":`)
	start(t, newer.jadewar(append(joinOlder, "-pipe")...)).await(`{"table":`)
}
