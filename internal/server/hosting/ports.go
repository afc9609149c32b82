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

const defaultSSHPort = 2292

// AnyAddress asks for every network, on the usual port if it is free and otherwise on any.
const AnyAddress = "*"

// ports are where a table listens.
type ports struct {
	kept     storage.Hosting
	tls, ssh stdnet.Listener // ssh may be nil
}

// openPorts comes before the table, so that the ports' numbers can be kept with it.
func (h Host) openPorts(asked storage.Hosting, before *storage.Hosting) (*ports, error) {
	secret := net.NewSecret()
	old := *cmp.Or(before, &storage.Hosting{Code: secret.Code, ID: secret.ID})
	p := &ports{kept: storage.Hosting{Code: old.Code, ID: old.ID, Headless: asked.Headless}}
	var err error
	if p.tls, p.kept.Listen, err = h.listenAgain(asked.Listen, old.Listen, net.DefaultPort); err != nil {
		return nil, err
	}
	if asked.SSH != "" || old.SSH != "" {
		if p.ssh, p.kept.SSH, err = h.listenAgain(asked.SSH, old.SSH, defaultSSHPort); err != nil {
			p.close()
			return nil, err
		}
	}
	return p, nil
}

// listenAgain listens where it is asked to. A port that is not named is the one used before.
func (h Host) listenAgain(asked, before string, usualPort int) (listener stdnet.Listener, address string, err error) {
	if asked == AnyAddress {
		asked = ""
	}
	host, port, err := stdnet.SplitHostPort(net.WithPort(cmp.Or(asked, before), usualPort))
	if err != nil {
		return nil, "", i18n.Errorf("%s is not an address to listen on", asked)
	}
	if _, oldPort, err := stdnet.SplitHostPort(before); err == nil && port == "0" {
		port = oldPort
	}
	listener, err = h.Listen(stdnet.JoinHostPort(host, port))
	if errors.Is(err, net.ErrPortTaken) && asked == "" && before == "" {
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

// noSSH is the address for ssh of a club that lets nobody in that way.
const noSSH = "off"

// ClubPorts opens a club's listeners as asked, or else as before, and returns the addresses to keep. Unless it is told
// otherwise it lets ssh in on the same network, at the usual port or any that is free. ssh is nil if that is off.
func (h Host) ClubPorts(asked, before storage.Hosting) (tls, ssh stdnet.Listener, kept storage.Hosting, err error) {
	if tls, kept.Listen, err = h.listenAgain(asked.Listen, before.Listen, net.DefaultPort); err != nil {
		return nil, nil, kept, err
	}
	if kept.SSH = cmp.Or(text.Fold(asked.SSH), before.SSH); kept.SSH == noSSH {
		return tls, nil, kept, nil
	}
	if before.SSH == noSSH {
		before.SSH = ""
	}
	host, _, _ := stdnet.SplitHostPort(kept.Listen)
	oldHost, _, _ := stdnet.SplitHostPort(before.Listen)
	if sshHost, sshPort, err := stdnet.SplitHostPort(before.SSH); err == nil && sshHost == oldHost {
		// It follows the club to another network.
		before.SSH = stdnet.JoinHostPort(host, sshPort)
	}
	usual := stdnet.JoinHostPort(host, strconv.Itoa(defaultSSHPort))
	ssh, kept.SSH, err = h.listenAgain(cmp.Or(asked.SSH, before.SSH, usual), before.SSH, defaultSSHPort)
	if errors.Is(err, net.ErrPortTaken) && asked.SSH == "" && before.SSH == "" {
		ssh, kept.SSH, err = h.listenAgain(stdnet.JoinHostPort(host, "0"), "", defaultSSHPort)
	}
	if err != nil {
		_ = tls.Close()
	}
	return tls, ssh, kept, err
}

// Invitation returns the lines that others type to join, for the networks that are up now. ssh may be nil.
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
	return "jadewar join " + address + " " + code
}
