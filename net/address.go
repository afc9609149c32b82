package net

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"jadewar/internal/base/text"
)

// DefaultPort is the port on which a host listens unless another is chosen.
const DefaultPort = 1992

// WithPort completes an address that is only a host, or only a port. It removes the quotation marks that an
// invitation puts round an IPv6 address, since they remain when the address is pasted into a form.
func WithPort(address string, port int) string {
	address = strings.Trim(strings.TrimSpace(text.ToHalfWidth(address)), `"`)
	if _, _, err := net.SplitHostPort(address); err == nil {
		return address
	}
	if _, err := strconv.ParseUint(address, 10, 16); err == nil {
		return ":" + address
	}
	return net.JoinHostPort(strings.Trim(address, "[]"), strconv.Itoa(port))
}

// These are the errors with which Windows refuses a port.
const (
	windowsPortInUse = syscall.Errno(10048)
	// Windows gives this one for a port that Hyper-V or WSL has reserved, or that another program holds exclusively.
	windowsPortReserved = syscall.Errno(10013)
)

// Listen opens a TCP port, and returns an error that a player can understand if it cannot.
// An IPv4 host, even 0.0.0.0, means IPv4 only.
func Listen(address string) (net.Listener, error) {
	listener, err := net.Listen(networkOf(address), address)
	if err != nil {
		return nil, listenError(address, err)
	}
	return listener, nil
}

// networkOf returns the network on which to listen at an address. With "tcp", Go would open 0.0.0.0 for IPv6 too.
func networkOf(address string) string {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err == nil && resolved.IP.To4() != nil {
		return "tcp4"
	}
	return "tcp"
}

// listenError explains a failure to listen. It returns ErrPortTaken if another port is likely to work.
func listenError(address string, err error) error {
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsPortInUse) || errors.Is(err, windowsPortReserved) {
		return ErrPortTaken.With(address)
	}
	return fmt.Errorf("cannot listen on %s: %s", address, describeError(err))
}

// A localNetwork is one of this machine's IPv4 networks.
type localNetwork struct {
	iface net.Interface
	ip    net.IP // this machine's address on the network
}

// localNetworks lists this machine's IPv4 networks. The most likely ones to have other players come first.
func localNetworks() []localNetwork {
	var networks []localNetwork
	interfaces, _ := net.Interfaces()
	for _, iface := range interfaces {
		if iface.Flags&net.FlagUp == 0 || iface.Flags&net.FlagLoopback != 0 {
			continue
		}
		addresses, _ := iface.Addrs()
		for _, address := range addresses {
			if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil {
				networks = append(networks, localNetwork{iface: iface, ip: network.IP})
			}
		}
	}
	slices.SortStableFunc(networks, func(a, b localNetwork) int { return cmp.Compare(a.penalty(), b.penalty()) })
	return networks
}

// virtualPrefixes are the starts of the interface names that containers and virtual machines use.
var virtualPrefixes = []string{"docker", "br-", "virbr", "vmnet", "vboxnet", "vEthernet", "cni", "lxc"}

// penalty counts the signs that a network is not an ordinary LAN, such as being virtual, a tunnel or unplugged.
func (l localNetwork) penalty() int {
	signs := []bool{
		slices.ContainsFunc(virtualPrefixes, func(p string) bool { return strings.HasPrefix(l.iface.Name, p) }),
		l.iface.Flags&net.FlagRunning == 0,
		l.iface.Flags&net.FlagPointToPoint != 0,
		!l.ip.IsPrivate(),
		l.ip.IsLinkLocalUnicast(),
	}
	count := 0
	for _, present := range signs {
		if present {
			count++
		}
	}
	return count
}

// Reachable returns the addresses at which others can reach a listener. The one most likely to work comes first.
func Reachable(listening net.Addr) (addresses []string) {
	tcp, ok := listening.(*net.TCPAddr)
	if !ok || !tcp.IP.IsUnspecified() {
		return []string{listening.String()}
	}
	for _, l := range localNetworks() {
		addresses = append(addresses, net.JoinHostPort(l.ip.String(), strconv.Itoa(tcp.Port)))
	}
	if addresses == nil {
		return []string{net.JoinHostPort("127.0.0.1", strconv.Itoa(tcp.Port))}
	}
	return addresses
}
