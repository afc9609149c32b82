package hosting

import (
	"cmp"
	"errors"
	"fmt"
	stdnet "net"
	"strconv"

	"jadewar/internal/storage"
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
		return nil, "", fmt.Errorf("%s is not an address to listen on", asked)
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
