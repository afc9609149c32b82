package cli

import (
	"cmp"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"time"

	"jadewar/internal/base/text"
	"jadewar/internal/engine"
	"jadewar/internal/game/storage"
	"jadewar/internal/server/club"
	"jadewar/internal/server/hosting"
	"jadewar/internal/server/ssh"
	"jadewar/net"
	"jadewar/tui"
)

func (r *run) clubDir() club.Dir { return club.Dir(cmp.Or(r.flags.dir, r.home.Club())) }

// club runs a club until a signal comes.
func (r *run) club([]string) error {
	defer r.catchSignals()()
	// A log whose reader has gone must not end the club.
	signal.Ignore(syscall.SIGPIPE)
	// Moves wait longest while garbage is collected, so that is done seldom, for as long as memory allows.
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(800 << 20)
	}
	engine.Cap(max(runtime.GOMAXPROCS(0)/2, 1))
	log := slog.New(slog.NewTextHandler(r.err, nil))
	c, err := club.Open(club.Config{Dir: r.clubDir(), Name: r.flags.name, PlayBot: playBot, Print: tui.Plain, TakeIn: takeIn, Log: log})
	if err != nil {
		return err
	}
	defer c.Close()
	settings, err := c.Settings()
	if err != nil {
		return err
	}
	key, err := r.clubDir().TLSKey()
	if err != nil {
		return err
	}
	tls, bySSH, kept, err := hosting.Host{Listen: net.Listen}.ClubPorts(r.flags.hosting, storage.Hosting{Listen: settings.Listen, SSH: settings.SSH})
	if err != nil {
		return err
	}
	host, err := net.ServeClub(tls, c, settings.ID, key, log)
	if err != nil {
		return err
	}
	defer host.Close()
	if bySSH != nil {
		served := ssh.Club{Club: c, Guess: host.Guess, Desk: memberDesk}
		server, err := ssh.ServeClub(bySSH, ssh.ClubKey(r.home, r.clubDir()), served, log)
		if err != nil {
			return err
		}
		defer server.Close()
	}
	if err := c.SetAddresses(kept.Listen, kept.SSH); err != nil {
		return err
	}
	host.Announce("club", settings.Name)
	if err := r.print(strings.Join(hosting.Invitation(tls, bySSH, settings.Code), "\n") + "\n"); err != nil {
		return err
	}
	log.Info("open", "listen", kept.Listen, "ssh", kept.SSH)
	select {
	case <-r.ctx.Done():
	case err = <-c.Failed():
	}
	log.Info("stopping")
	return err
}

// asKeeper makes a command that looks after the club.
func asKeeper(do func(*run, *club.Keeper, []string) error) func(*run, []string) error {
	return func(r *run, args []string) error {
		keeper, err := club.OpenKeeper(r.clubDir())
		if err != nil {
			return err
		}
		defer keeper.Close()
		return do(r, keeper, args)
	}
}

func (r *run) listMembers(k *club.Keeper, _ []string) error {
	members, err := k.Members()
	var list strings.Builder
	for _, m := range members {
		fmt.Fprintf(&list, "%s\t%s\n", m.Name, time.Unix(m.Joined, 0).Format(time.DateOnly))
	}
	return cmp.Or(err, r.print(list.String()))
}

func (r *run) removeMember(k *club.Keeper, args []string) error {
	if err := k.Remove(args[0]); err != nil {
		return err
	}
	return r.print(r.language().T("Removed. Until the code is changed, they can join again as a newcomer.") + "\n")
}

func (r *run) backUp(k *club.Keeper, args []string) error {
	if err := k.Backup(args[0]); err != nil {
		return err
	}
	return r.print(r.language().T("The copy is whole. To run it: jadewar club -dir=%s", args[0]) + "\n")
}

func (r *run) closeTable(k *club.Keeper, args []string) error {
	number, err := strconv.Atoi(args[0])
	if err != nil {
		return usagef("%s is not the number of a table", text.Quote(args[0]))
	}
	return k.CloseTable(r.ctx, number)
}

func (r *run) changeCode(k *club.Keeper, _ []string) error {
	code, err := k.NewCode()
	if err != nil {
		return err
	}
	return r.print(code + "\n")
}
