package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/cli/pipe"
	"jadewar/internal/game/storage"
	"jadewar/internal/profile/tokens"
	"jadewar/internal/refusal"
	"jadewar/internal/server/hall"
	"jadewar/internal/server/hosting"
	"jadewar/net"
	"jadewar/table"
	"jadewar/tui"
)

var errNoToken = refusal.New("no-token", "your seat's token could not be stored, so the seat is lost if this program ends: %s")

func (r *run) join(args []string) error {
	args = append(args, "", "")
	f := &r.flags
	in := tui.Invitation{Address: args[0], Code: args[1], Name: cmp.Or(f.name, r.ownName()), Word: f.word, Seat: f.seat, Watch: f.watch}
	letIn := in.Code != "" || r.memberships().KnownAt(net.WithPort(in.Address, net.DefaultPort))
	switch {
	case f.watch && f.seat != table.AnySeat:
		return usagef("an onlooker has no seat: give -watch or -seat, not both")
	case f.pipe && !letIn:
		return usagef("-pipe needs the ADDRESS and the CODE")
	case f.pipe:
		return r.joinByPipe(in)
	case in.Address == "" && r.checkTerminal() != nil:
		return r.listTables()
	}
	return r.screens(func(b *backend, options *tui.Options) (err error) {
		if !letIn {
			options.Join = &in
		} else {
			options.Sitting, err = b.dial(b.ctx, in)
		}
		if errors.Is(err, hall.ErrNoName) {
			options.Join, options.Warning, err = &in, err, nil
		}
		return err
	})
}

func (r *run) listTables() error {
	var list strings.Builder
	for _, found := range net.Find(r.ctx) {
		fmt.Fprintf(&list, "%s\t%s\t%s\n", found.Address, found.Game, found.Host)
	}
	if list.Len() == 0 {
		return i18n.Errorf("no table was found on the LAN: ask the host for its address, and give it as jadewar join ADDRESS CODE")
	}
	return r.print(list.String())
}

func (r *run) joinByPipe(in tui.Invitation) error {
	defer r.catchSignals()()
	sitting, err := r.dial(r.ctx, in)
	if err != nil {
		return err
	}
	r.warn(sitting.Warning)
	seat := cmp.Or(append(sitting.Seats, sitting.Onlooker, sitting.Club)...)
	defer seat.Close()
	return pipe.Run(r.ctx, seat, r.in, r.out)
}

func (r *run) dial(ctx context.Context, in tui.Invitation) (*tui.Sitting, error) {
	lease := &tokens.Lease{Dir: r.home.Seats(), Name: table.CleanName(in.Name), Seat: in.Seat, Shell: os.Getppid()}
	member := &membership{run: r, in: in}
	seat, err := net.Dial(ctx, net.Guest{
		Address: in.Address, Code: in.Code, Name: in.Name, Seat: in.Seat, Watch: in.Watch, Token: lease.Token, Member: member.choose, Word: in.Word,
	})
	if member.Token != "" {
		return member.sitting(seat, err)
	}
	if err != nil {
		// With no answer at all, the host may have seated the token.
		if lease.Fresh && !errors.Is(err, net.ErrUnreachable) {
			lease.Forget()
		}
		lease.Release()
		return nil, err
	}
	sitting := &tui.Sitting{Invitation: []string{hosting.JoinCommand(in.Address, strings.ToUpper(in.Code))}}
	if in.Watch {
		sitting.Onlooker = seat
	} else {
		sitting.Seats = []table.Seat{&copyingSeat{Seat: leasedSeat{seat, lease}, run: r}}
	}
	if lease.Err != nil {
		sitting.Warning = errNoToken.With(lease.Err.Error())
	}
	return sitting, nil
}

// A leasedSeat holds its token for as long as it is open, and throws it away once it is good for nothing.
type leasedSeat struct {
	table.Seat
	lease *tokens.Lease
}

func (s leasedSeat) Take() []table.Update {
	updates := s.Seat.Take()
	for _, u := range updates {
		if u.State != nil {
			s.lease.Holds(u.State.Seat)
		}
		if u.End != nil && (errors.Is(u.End, table.ErrLeft) || errors.Is(u.End, table.ErrSeatLost)) {
			s.lease.Forget()
		}
	}
	return updates
}

func (s leasedSeat) Close() {
	s.Seat.Close()
	s.lease.Release()
}

func find(ctx context.Context) (tables []tui.Found) {
	for _, found := range net.Find(ctx) {
		tables = append(tables, tui.Found{Address: found.Address, Game: found.Game, Host: found.Host})
	}
	return tables
}

// A copyingSeat keeps a copy of each game that ends at another machine's table.
type copyingSeat struct {
	table.Seat
	run    *run
	mirror table.Mirror
	copied table.Moment
}

func (s *copyingSeat) Take() []table.Update {
	updates := s.Seat.Take()
	for _, u := range updates {
		if news, _ := hall.Read(u); news.At != nil {
			s.mirror, s.copied = table.Mirror{}, table.Moment{}
		}
		if s.mirror.Apply(u); !s.mirror.Over() || s.mirror.Moment == s.copied || s.mirror.Seat == table.Onlooker {
			continue
		}
		s.copied = s.mirror.Moment
		if err := storage.KeepCopy(s.run.home.Games(), &s.mirror); err != nil {
			s.run.warnings = append(s.run.warnings, i18n.Errorf("your copy of a game could not be saved: %s", err))
		}
	}
	return updates
}
