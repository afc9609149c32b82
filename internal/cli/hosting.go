package cli

import (
	"cmp"
	"errors"
	"fmt"
	stdnet "net"
	"os"
	"strconv"
	"strings"

	"jadewar/internal/record"
	"jadewar/internal/ssh"
	"jadewar/net"
	"jadewar/table"
)

const defaultSSHPort = 2292

// hosting is the part of a sitting that faces the network.
type hosting struct {
	kept                  record.Hosting
	listener, sshListener stdnet.Listener
	host                  *net.Host
	ssh                   *ssh.Server
	invitation            []string
}

// listen opens the ports, before the table exists, so that their numbers can be kept with it.
func listen(asked record.Hosting, before *record.Hosting) (*hosting, error) {
	secret := net.NewSecret()
	old := record.Hosting{Code: secret.Code, ID: secret.ID}
	if before != nil {
		old = *before
	}
	h := &hosting{kept: record.Hosting{Code: old.Code, ID: old.ID, Headless: asked.Headless}}
	var err error
	if h.listener, h.kept.Listen, err = listenAgain(asked.Listen, old.Listen, net.DefaultPort); err != nil {
		return nil, err
	}
	if asked.SSH != "" || old.SSH != "" {
		if h.sshListener, h.kept.SSH, err = listenAgain(asked.SSH, old.SSH, defaultSSHPort); err != nil {
			h.close()
			return nil, err
		}
	}
	return h, nil
}

// anyAddress asks for every network, on the usual port if it is free and otherwise on any.
const anyAddress = "*"

// listenAgain listens where it is asked to. A port that is not named is the one used before.
func listenAgain(asked, before string, usualPort int) (listener stdnet.Listener, address string, err error) {
	if asked == anyAddress {
		asked = ""
	}
	host, port, err := stdnet.SplitHostPort(net.WithPort(cmp.Or(asked, before), usualPort))
	if err != nil {
		return nil, "", fmt.Errorf("%s is not an address to listen on", asked)
	}
	if _, oldPort, err := stdnet.SplitHostPort(before); err == nil && port == "0" {
		port = oldPort
	}
	listener, err = net.Listen(stdnet.JoinHostPort(host, port))
	if errors.Is(err, net.ErrPortTaken) && asked == "" && before == "" {
		listener, err = net.Listen(":0")
	}
	if err != nil {
		return nil, "", err
	}
	return listener, stdnet.JoinHostPort(host, strconv.Itoa(listener.Addr().(*stdnet.TCPAddr).Port)), nil
}

func (h *hosting) serve(t *table.Table, config table.Config, keyPath string) (err error) {
	if h.host, err = net.Serve(h.listener, t, net.Secret{Code: h.kept.Code, ID: h.kept.ID}); err != nil {
		return err
	}
	addresses := net.Reachable(h.listener.Addr())
	h.invitation = []string{"jadewar join " + addresses[0] + " " + h.kept.Code}
	if h.sshListener != nil {
		if h.ssh, err = ssh.Serve(h.sshListener, keyPath, t, h.host.CheckCode); err != nil {
			return err
		}
		host, port, _ := stdnet.SplitHostPort(net.Reachable(h.sshListener.Addr())[0])
		h.invitation = append(h.invitation, "ssh -p "+port+" "+host)
	}
	if len(addresses) > 1 {
		h.invitation = append(h.invitation, "("+strings.Join(addresses[1:], ", ")+")")
	}
	name, _ := os.Hostname()
	if first := config.Sitting.Places[0]; first.Display != table.LAN {
		name = cmp.Or(first.Name, name)
	}
	h.host.Announce(config.Game.Setup().Game, name)
	return nil
}

func (h *hosting) close() {
	if h.host != nil {
		h.host.Close()
	}
	if h.ssh != nil {
		h.ssh.Close()
	}
	for _, listener := range [...]stdnet.Listener{h.listener, h.sshListener} {
		if listener != nil {
			_ = listener.Close()
		}
	}
}

func (r *run) host(game string) error {
	o, err := r.order(game, true)
	if err != nil {
		return err
	}
	return r.sitDown(o)
}

// headless serves a table with no screen, until its sitting ends or a signal comes.
func (r *run) headless(s *sitting) error {
	if s.warning != nil {
		r.warn(s.warning)
	}
	if err := r.print(strings.Join(s.hosting.invitation, "\n") + "\n"); err != nil {
		return err
	}
	s.wait(r.ctx)
	return nil
}
