package hosting

import (
	"cmp"
	"errors"
	stdnet "net"
	"strconv"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/game/storage"
	"jadewar/net"
)

// DefaultSSHPort is the port on which ssh guests are served, if it is free and no other is requested.
const DefaultSSHPort = 2292

// AnyAddress asks for the previous address. If there is none, it asks for every network, on the default port if that
// is free and otherwise on any port.
const AnyAddress = "*"

// The ports type holds a table's listeners, and the addresses and join code to save with the sitting.
type ports struct {
	saved storage.Hosting
	tls   stdnet.Listener
	ssh   stdnet.Listener // This is nil if ssh is off.
}

// openPorts opens a table's listeners. It is called before the table is opened, so that the table's first write saves
// the port numbers. For a sitting that has not been hosted before, previous is nil.
func (h Host) openPorts(requested storage.Hosting, previous *storage.Hosting) (*ports, error) {
	if previous == nil {
		secret := net.NewSecret()
		previous = &storage.Hosting{Code: secret.Code, ID: secret.ID}
	}
	p := &ports{saved: storage.Hosting{Code: previous.Code, ID: previous.ID, Headless: requested.Headless}}
	var err error
	p.tls, p.saved.Listen, err = h.listen(requested.Listen, previous.Listen, net.DefaultPort)
	if err != nil {
		return nil, err
	}
	if requested.SSH == "" && previous.SSH == "" {
		return p, nil
	}
	p.ssh, p.saved.SSH, err = h.listen(requested.SSH, previous.SSH, DefaultSSHPort)
	if err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

// listen listens at the requested address, or at the previous one if none is requested. A requested port of 0 is
// replaced by the previous port, if there is one, so that guests can reconnect. It returns the address with the port
// that it opened.
func (h Host) listen(requested, previous string, defaultPort int) (stdnet.Listener, string, error) {
	if requested == AnyAddress {
		requested = ""
	}
	host, port, err := stdnet.SplitHostPort(net.WithPort(cmp.Or(requested, previous), defaultPort))
	if err != nil {
		return nil, "", i18n.Errorf("%s is not an address to listen on", requested)
	}
	if _, oldPort, err := stdnet.SplitHostPort(previous); err == nil && port == "0" {
		port = oldPort
	}
	listener, err := h.Listen(stdnet.JoinHostPort(host, port))
	// If no address was requested or saved, the default port was only a preference, so any free port will do.
	if errors.Is(err, net.ErrPortTaken) && requested == "" && previous == "" {
		listener, err = h.Listen(":0")
	}
	if err != nil {
		return nil, "", err
	}
	return listener, stdnet.JoinHostPort(host, strconv.Itoa(listener.Addr().(*stdnet.TCPAddr).Port)), nil
}

func (p *ports) close() {
	for _, listener := range [...]stdnet.Listener{p.tls, p.ssh} {
		if listener != nil {
			_ = listener.Close()
		}
	}
}

// noSSH is the ssh address that turns ssh off at a club.
const noSSH = "off"

// OpenClubPorts opens a club's listeners at the requested addresses, or else at the previous ones, and returns the
// addresses to save. By default ssh listens on the same network as TLS, at its default port or else at any free port.
// The ssh listener is nil if ssh is off.
func (h Host) OpenClubPorts(
	requested, previous storage.Hosting,
) (tls, ssh stdnet.Listener, saved storage.Hosting, err error) {
	tls, saved.Listen, err = h.listen(requested.Listen, previous.Listen, net.DefaultPort)
	if err != nil {
		return nil, nil, saved, err
	}
	saved.SSH = cmp.Or(text.Fold(requested.SSH), previous.SSH)
	if saved.SSH == noSSH {
		return tls, nil, saved, nil
	}
	if previous.SSH == noSSH {
		previous.SSH = ""
	}
	tlsHost, _, _ := stdnet.SplitHostPort(saved.Listen)
	oldTLSHost, _, _ := stdnet.SplitHostPort(previous.Listen)
	if sshHost, sshPort, err := stdnet.SplitHostPort(previous.SSH); err == nil && sshHost == oldTLSHost {
		// The two listeners were on the same network, so ssh moves if TLS has moved.
		previous.SSH = stdnet.JoinHostPort(tlsHost, sshPort)
	}
	defaultAddress := stdnet.JoinHostPort(tlsHost, strconv.Itoa(DefaultSSHPort))
	ssh, saved.SSH, err = h.listen(cmp.Or(requested.SSH, previous.SSH, defaultAddress), previous.SSH, DefaultSSHPort)
	if errors.Is(err, net.ErrPortTaken) && requested.SSH == "" && previous.SSH == "" {
		ssh, saved.SSH, err = h.listen(stdnet.JoinHostPort(tlsHost, "0"), "", DefaultSSHPort)
	}
	if err != nil {
		_ = tls.Close()
	}
	return tls, ssh, saved, err
}

// Invitation returns the lines that others type to join, for the networks that are up now.
// The ssh listener may be nil.
func Invitation(tls, ssh stdnet.Listener, code string) []string {
	addresses := net.Reachable(tls.Addr())
	lines := []string{JoinCommand(addresses[0], code)}
	if ssh != nil {
		host, port, _ := stdnet.SplitHostPort(net.Reachable(ssh.Addr())[0])
		lines = append(lines, "ssh -p "+port+" "+host)
	}
	if len(addresses) > 1 {
		lines = append(lines, "("+strings.Join(addresses[1:], ", ")+")")
	}
	return lines
}

// JoinCommand returns the command that joins a table or a club. An address in brackets is quoted, because zsh would
// take it for a pattern of file names. Double quotation marks work in the shells of both Unix and Windows.
func JoinCommand(address, code string) string {
	address = strings.Trim(strings.TrimSpace(address), `"`)
	if strings.Contains(address, "[") {
		address = `"` + address + `"`
	}
	// A guest may have typed the code with a space, as the lobby shows it. A shell would take that for two arguments.
	return "jadewar join " + address + " " + strings.Join(strings.Fields(code), "")
}
