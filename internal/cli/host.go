package cli

import (
	"cmp"
	"errors"
	"log/slog"
	"math/rand/v2"
	stdnet "net"
	"os/signal"
	"strings"
	"syscall"

	"jadewar/internal/engine"
	"jadewar/internal/server/hosting"
	"jadewar/internal/server/ssh"
	"jadewar/net"
	"jadewar/table"
)

func playBot(seat table.Seat) error { return engine.Play(seat, rand.Uint64(), engine.Limits{}) }

func (r *run) open(o hosting.Order, logger *slog.Logger) (*hosting.Table, error) {
	return hosting.Host{
		Home: r.home, Listen: net.Listen, Log: logger,
		PlayBot: playBot,
		ServeSSH: func(listener stdnet.Listener, t *hosting.Table) (func(), error) {
			server, err := ssh.Serve(listener, ssh.TableKey(r.home), t.Table, t.Guests.CheckCode, logger)
			return server.Close, err
		},
	}.Open(o)
}

// close closes a table, and returns its failure, if it had one.
func (r *run) close(t *hosting.Table) error {
	r.warn(t.Close())
	if errors.Is(t.Err(), table.ErrBroken) {
		return t.Err()
	}
	return nil
}

// wait returns when a sitting has ended, or a signal has come.
func (r *run) wait(t *hosting.Table) {
	select {
	case <-t.Ended():
	case <-r.ctx.Done():
	}
}

// headless serves a table with no screen, until its sitting ends or a signal comes.
func (r *run) headless(o hosting.Order) error {
	defer r.catchSignals()()
	// A log whose reader has gone must not end the game.
	signal.Ignore(syscall.SIGPIPE)
	t, err := r.open(o, slog.New(slog.NewTextHandler(r.err, nil)))
	if err != nil {
		return err
	}
	r.warn(t.Warning)
	if err = r.print(strings.Join(t.Invitation(), "\n") + "\n"); err == nil {
		r.wait(t)
	}
	return cmp.Or(err, r.close(t))
}
