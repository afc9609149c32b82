package cli

import (
	"cmp"
	"log/slog"
	stdnet "net"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/cli/desk"
	"jadewar/internal/engine"
	"jadewar/internal/game/storage"
	"jadewar/internal/server/club"
	"jadewar/internal/server/hosting"
	"jadewar/internal/server/ssh"
	"jadewar/net"
	"jadewar/tui"
)

func (a *app) clubDir() club.Dir { return club.Dir(cmp.Or(a.flags.clubDir, a.home.ClubDir())) }

// serveClub implements "jadewar club". It runs the club until a signal arrives or the club fails.
func (a *app) serveClub([]string) error {
	restoreSignals := a.catchSignals()
	defer restoreSignals()
	logger := a.serverLogger()
	tuneForLatency()

	c, err := club.Open(club.Config{
		Dir:           a.clubDir(),
		Name:          a.flags.name,
		PlayBot:       desk.PlayBot,
		Print:         tui.Plain,
		ImportProfile: desk.ImportProfile,
		Log:           logger,
	})
	if err != nil {
		return err
	}
	defer c.Close()
	return a.listenAndServeClub(c, logger)
}

// tuneForLatency configures the process so that a busy club answers moves quickly.
func tuneForLatency() {
	const (
		gcPercent   = 800
		memoryLimit = 800 << 20
	)
	// The slowest moves are those made during garbage collection, so it runs as seldom as memory allows.
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(gcPercent)
		debug.SetMemoryLimit(memoryLimit)
	}
	// The bots get at most half of the cores, which leaves the rest for serving members.
	engine.LimitCores(max(runtime.GOMAXPROCS(0)/2, 1))
}

// warnOfOtherPort says if a listener could not have its default port. A club saves the port that it got instead, and an
// administrator who has opened the default one in a firewall needs to know.
func (a *app) warnOfOtherPort(flag string, listener stdnet.Listener, defaultPort int) {
	if port := listener.Addr().(*stdnet.TCPAddr).Port; port != defaultPort {
		a.printError(i18n.Errorf(
			"port %d is taken, so the club will keep using port %d; -%s chooses another", defaultPort, port, flag))
	}
}

// listenAndServeClub serves an open club over TLS and ssh, and prints how to join it.
func (a *app) listenAndServeClub(c *club.Club, logger *slog.Logger) error {
	settings, err := c.Settings()
	if err != nil {
		return err
	}
	tlsKey, err := a.clubDir().TLSKey()
	if err != nil {
		return err
	}
	previous := storage.Hosting{Listen: settings.Listen, SSH: settings.SSH}
	host := hosting.Host{Listen: net.Listen}
	tlsListener, sshListener, addresses, err := host.OpenClubPorts(a.flags.hosting, previous)
	if err != nil {
		return err
	}
	if a.flags.hosting.Listen == "" && previous.Listen == "" {
		a.warnOfOtherPort("listen", tlsListener, net.DefaultPort)
	}
	if a.flags.hosting.SSH == "" && previous.SSH == "" {
		a.warnOfOtherPort("ssh", sshListener, hosting.DefaultSSHPort)
	}

	tlsServer, err := net.ServeClub(tlsListener, c, settings.ID, tlsKey, logger)
	if err != nil {
		return err
	}
	defer tlsServer.Close()
	if sshListener != nil {
		sshClub := ssh.Club{Club: c, Verify: tlsServer.Guess, Desk: desk.ForMember}
		sshServer, err := ssh.ServeClub(sshListener, ssh.ClubKey(a.home, a.clubDir()), sshClub, logger)
		if err != nil {
			return err
		}
		defer sshServer.Close()
	}

	if err := c.SetAddresses(addresses.Listen, addresses.SSH); err != nil {
		return err
	}
	tlsServer.Announce("club", settings.Name)
	if err := a.println(strings.Join(hosting.Invitation(tlsListener, sshListener, settings.Code), "\n")); err != nil {
		return err
	}

	logger.Info("open", "listen", addresses.Listen, "ssh", addresses.SSH)
	defer logger.Info("stopping")
	select {
	case <-a.ctx.Done():
		return nil
	case err := <-c.Failed():
		return err
	}
}
