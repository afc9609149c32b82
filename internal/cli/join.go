package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/locale"
	"jadewar/internal/cli/desk"
	"jadewar/internal/cli/pipe"
	"jadewar/internal/server/hall"
	"jadewar/net"
	"jadewar/table"
	"jadewar/tui"
)

// join implements "jadewar join [ADDRESS] [CODE]".
func (a *app) join(args []string) error {
	invitation := tui.Invitation{
		Name:  cmp.Or(a.flags.name, desk.PlayerName(a.home)),
		Word:  a.flags.passphrase,
		Seat:  a.flags.seat,
		Watch: a.flags.watch,
	}
	if len(args) > 0 {
		invitation.Address = args[0]
	}
	if len(args) > 1 {
		invitation.Code = args[1]
	}
	hasCredentials := invitation.Code != "" || desk.IsMemberAt(a.home, invitation.Address)
	switch {
	case invitation.Watch && invitation.Seat != table.AnySeat:
		return usagef("an onlooker has no seat: give -watch or -seat, not both")
	case a.flags.pipe && !hasCredentials:
		return usagef("-pipe needs the ADDRESS and the CODE")
	case a.flags.pipe:
		return a.joinByPipe(invitation)
	case invitation.Address == "" && !a.hasTerminal():
		return a.listTables()
	case !hasCredentials:
		return a.showJoinForm(invitation)
	default:
		return a.joinOnScreens(invitation)
	}
}

// showJoinForm opens the screen on which the user completes the invitation.
func (a *app) showJoinForm(invitation tui.Invitation) error {
	return a.runScreens(func(_ *desk.Local, options *tui.Options) error {
		options.Join = &invitation
		return nil
	})
}

// joinOnScreens joins at once. If a club needs a name first, it opens the form that asks for one.
func (a *app) joinOnScreens(invitation tui.Invitation) error {
	return a.runScreens(func(localDesk *desk.Local, options *tui.Options) error {
		sitting, err := localDesk.Join(a.ctx, invitation)
		if errors.Is(err, hall.ErrNoName) {
			options.Join = &invitation
			options.Warning = err
			return nil
		}
		options.Sitting = sitting
		return err
	})
}

// joinByPipe joins without a screen, for a script that plays through standard input and output.
func (a *app) joinByPipe(invitation tui.Invitation) error {
	restoreSignals := a.catchSignals()
	defer restoreSignals()

	config := a.deskConfig()
	config.FallbackName = locale.Env(environWithUser()).Username() // A script cannot be asked for a name.
	config.NoProfileUpload = true
	sitting, err := desk.New(config).Join(a.ctx, invitation)
	if err != nil {
		return err
	}
	a.printError(sitting.Warning)
	seat := onlySeat(sitting)
	defer seat.Close()
	return pipe.Run(a.ctx, seat, a.stdin, a.stdout)
}

// onlySeat returns the seat of a remote sitting, which belongs to a player, an onlooker or a club's member.
func onlySeat(sitting *tui.Sitting) table.Seat {
	switch {
	case len(sitting.Seats) > 0:
		return sitting.Seats[0]
	case sitting.Onlooker != nil:
		return sitting.Onlooker
	default:
		return sitting.Club
	}
}

// listTables prints the tables and clubs that are found on the local network.
func (a *app) listTables() error {
	tables := net.Find(a.ctx)
	if len(tables) == 0 {
		return i18n.Errorf("no table was found on the LAN: " +
			"ask the host for its address, and give it as jadewar join ADDRESS CODE")
	}
	var b strings.Builder
	for _, found := range tables {
		fmt.Fprintf(&b, "%s\t%s\t%s\n", found.Address, found.Game, found.Host)
	}
	return a.print(b.String())
}
