package desk

import (
	"context"
	"errors"
	"os"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/game/storage"
	"jadewar/internal/profile/tokens"
	"jadewar/internal/refusal"
	"jadewar/internal/server/hall"
	"jadewar/internal/server/hosting"
	"jadewar/net"
	"jadewar/table"
	"jadewar/tui"
)

// This file joins tables on other machines. What is specific to clubs is in membership.go.

var errTokenNotSaved = refusal.New("no-token",
	"your seat's token could not be stored, so the seat is lost if this program ends: %s")

// Join connects to a table or a club on another machine.
func (l *Local) Join(ctx context.Context, invitation tui.Invitation) (*tui.Sitting, error) {
	// Only the host's greeting says whether it is a table or a club, so Dial gets a source of tokens for each.
	lease := &tokens.Lease{
		Dir:      l.config.Home.SeatTokensDir(),
		Name:     table.CleanName(invitation.Name),
		Seat:     invitation.Seat,
		ShellPID: os.Getppid(),
	}
	login := &clubLogin{desk: l, invitation: invitation}
	seat, err := net.Dial(ctx, net.Guest{
		Address: invitation.Address,
		Code:    invitation.Code,
		Name:    invitation.Name,
		Seat:    invitation.Seat,
		Watch:   invitation.Watch,
		Word:    invitation.Word,
		Token:   lease.Token,
		Member:  login.chooseMembership,
	})
	if err != nil {
		// A new token that the host has refused is useless. But if no answer came, the host may have accepted it.
		if !errors.Is(err, net.ErrUnreachable) {
			login.deleteIfNew()
			if lease.IsNew {
				lease.Discard()
			}
		}
		lease.Release()
		return nil, err
	}
	if login.reachedClub() {
		return login.sitting(seat), nil
	}
	return l.guestSitting(seat, lease, invitation), nil
}

// guestSitting returns the sitting of a guest who has joined a remote table.
func (l *Local) guestSitting(seat table.Seat, lease *tokens.Lease, invitation tui.Invitation) *tui.Sitting {
	joinCommand := hosting.JoinCommand(invitation.Address, strings.ToUpper(invitation.Code))
	sitting := &tui.Sitting{Invitation: []string{joinCommand}}
	if invitation.Watch {
		sitting.Onlooker = seat
	} else {
		sitting.Seats = []table.Seat{&archivingSeat{Seat: leasedSeat{Seat: seat, lease: lease}, desk: l}}
	}
	if lease.SaveErr != nil {
		sitting.Warning = errTokenNotSaved.With(lease.SaveErr.Error())
	}
	return sitting
}

// findTables searches the local network for tables and clubs.
func findTables(ctx context.Context) []tui.Found {
	var tables []tui.Found
	for _, found := range net.Find(ctx) {
		tables = append(tables, tui.Found{Address: found.Address, Game: found.Game, Host: found.Host})
	}
	return tables
}

// A leasedSeat wraps a remote seat, and holds the lease on its token until the seat is closed. It deletes the token
// when the player has given up or lost the seat.
type leasedSeat struct {
	table.Seat
	lease *tokens.Lease
}

func (s leasedSeat) Take() []table.Update {
	updates := s.Seat.Take()
	for _, update := range updates {
		if update.State != nil {
			s.lease.RecordSeat(update.State.Seat)
		}
		if update.End != nil && (errors.Is(update.End, table.ErrLeft) || errors.Is(update.End, table.ErrSeatLost)) {
			s.lease.Discard()
		}
	}
	return updates
}

func (s leasedSeat) Close() {
	s.Seat.Close()
	s.lease.Release()
}

// An archivingSeat wraps a remote seat, and saves a local copy of each game that the player finishes there.
type archivingSeat struct {
	table.Seat
	desk      *Local
	mirror    table.Mirror // The game, rebuilt from the seat's updates.
	lastSaved table.Moment // The moment at which the last saved game ended.
}

func (s *archivingSeat) Take() []table.Update {
	updates := s.Seat.Take()
	for _, update := range updates {
		if news, _ := hall.ReadNews(update); news.At != nil {
			// A club's member has moved to another table, or to the hall.
			s.mirror = table.Mirror{}
			s.lastSaved = table.Moment{}
		}
		s.mirror.Apply(update)
		s.saveIfFinished()
	}
	return updates
}

func (s *archivingSeat) saveIfFinished() {
	if !s.mirror.Over() || s.mirror.Moment == s.lastSaved || s.mirror.Seat == table.Onlooker {
		return
	}
	s.lastSaved = s.mirror.Moment
	if err := storage.SaveGuestCopy(s.desk.config.Home.GamesDir(), &s.mirror); err != nil {
		s.desk.warn(i18n.Errorf("your copy of a game could not be saved: %s", err))
	}
}
