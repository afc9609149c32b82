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

// A machine is a network namespace with its own user.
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
	m.runCommands("ip link set lo up")
	return m
}

func (m *machine) commandInside(args ...string) *exec.Cmd {
	return exec.Command("ip", append([]string{"netns", "exec", m.namespace}, args...)...)
}

func (m *machine) runCommands(lines ...string) {
	m.Helper()
	for _, line := range lines {
		if out, err := m.commandInside(strings.Fields(line)...).CombinedOutput(); err != nil {
			m.Fatalf("%s: %v %s", line, err, out)
		}
	}
}

// connectTo adds a network on which m is 192.168.N.1 and the other machine is 192.168.N.2.
func (m *machine) connectTo(n int, other *machine) {
	m.Helper()
	m.runCommands(fmt.Sprintf("ip link add lan%d type veth peer name lan%[1]d netns %s", n, other.namespace))
	for i, end := range []*machine{m, other} {
		end.runCommands(fmt.Sprintf("ip addr add 192.168.%d.%d/24 dev lan%[1]d", n, i+1),
			fmt.Sprintf("ip link set lan%d up", n))
	}
}

// firewall drops all incoming packets, except replies and those that the rules accept.
func (m *machine) firewall(rules ...string) {
	m.Helper()
	if out, err := m.commandInside("nft", "add", "table", "ip", "wall").CombinedOutput(); err != nil {
		m.Skipf("cannot make a firewall here: %v %s", err, out)
	}
	m.runCommands("nft add chain ip wall input { type filter hook input priority 0 ; policy drop ; }")
	for _, rule := range append(rules, "ct state established") {
		m.runCommands("nft add rule ip wall input " + rule + " accept")
	}
}

func (m *machine) jadewar(args ...string) *exec.Cmd {
	cmd := m.commandInside(append([]string{m.program}, args...)...)
	cmd.Env = m.command().Env
	return cmd
}

// serve starts a headless host, and returns the arguments that join it.
func (m *machine) serve(game string, flags ...string) []string {
	m.Helper()
	host := start(m, m.jadewar(append([]string{"host", game, "-headless"}, flags...)...))
	return strings.Fields(host.await("jadewar join "))[1:]
}

// expectTables searches the network until it finds all the wanted tables, each given as its address and game.
// It fails if it finds any other table.
func (m *machine) expectTables(want ...string) {
	m.Helper()
	for deadline := time.Now().Add(waitTimeout); ; {
		out, _ := m.jadewar("join").Output()
		var got []string
		for line := range strings.Lines(string(out)) {
			got = append(got, strings.Join(strings.Fields(line)[:2], " "))
		}
		if slices.Equal(got, want) {
			return
		}
		isUnwanted := func(found string) bool { return !slices.Contains(want, found) }
		if time.Now().After(deadline) || slices.ContainsFunc(got, isUnwanted) {
			m.Fatalf("found %q, want %q", got, want)
		}
	}
}

const allowMDNS = "ip daddr 224.0.0.251 udp dport 5353"

func TestDiscovery(t *testing.T) {
	t.Parallel()
	host, guest := newMachine(t), newMachine(t)
	host.connectTo(77, guest)
	host.serve("jade", "-listen=127.0.0.1:7000")
	join := host.serve("war")
	guest.expectTables("192.168.77.1:1992 war")
	host.expectTables("192.168.77.1:1992 war")
	start(t, guest.jadewar(append(join, "-pipe")...)).await(`"name":"` + table.DefaultName(0))
}

func TestDiscoveryBehindFirewallsThatAllowMDNS(t *testing.T) {
	t.Parallel()
	host, guest := newMachine(t), newMachine(t)
	host.connectTo(77, guest)
	guest.firewall(allowMDNS)
	host.firewall(allowMDNS, "tcp dport { 1992, 7001 }")
	host.serve("war")
	host.serve("jade", "-listen=:7001")
	host.serve("jade", "-listen=:7002")
	guest.expectTables("192.168.77.1:1992 war", "192.168.77.1:7001 jade")
}

func TestDiscoveryListsOnlyAddressesThatAnswer(t *testing.T) {
	t.Parallel()
	host, guest, neighbour := newMachine(t), newMachine(t), newMachine(t)
	host.connectTo(77, guest)
	host.connectTo(78, neighbour)
	host.runCommands("ip addr add 192.168.77.5/24 dev lan77")
	host.serve("war", "-listen=192.168.78.1:7000")
	host.serve("jade", "-listen=192.168.77.5:7000")
	guest.expectTables("192.168.77.5:7000 jade")
	neighbour.expectTables("192.168.78.1:7000 war")
}

func TestDiscoveryOnANetworkThatComesUpLater(t *testing.T) {
	t.Parallel()
	host, guest := newMachine(t), newMachine(t)
	host.serve("war")
	for range 2 {
		host.connectTo(77, guest)
		guest.expectTables("192.168.77.1:1992 war")
		host.runCommands("ip link delete lan77")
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
	older.connectTo(77, newer)
	joinOlder, joinNewer := older.serve("war"), newer.serve("jade")
	older.expectTables("192.168.77.1:1992 war", "192.168.77.2:1992 jade")
	newer.expectTables("192.168.77.1:1992 war", "192.168.77.2:1992 jade")
	start(t, older.jadewar(append(joinNewer, "-pipe")...)).await(`{"table":`)
	start(t, newer.jadewar(append(joinOlder, "-pipe")...)).await(`{"table":`)
}
