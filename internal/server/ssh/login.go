package ssh

import (
	"context"
	"errors"

	"jadewar/internal/base/words"
	"jadewar/internal/refusal"
	"jadewar/net"
	"jadewar/table"
	"jadewar/tui"
)

var (
	errCodeOrWord = refusal.New("code-or-word", "wrong join code, or that word holds no seat here")
	errFull       = refusal.New("full-by-ssh", "the table is full: if a seat is yours, type its seat word; or else press Watch")
)

// enter answers the screen that asks for the code.
func (v *visit) enter(_ context.Context, in tui.Invitation) (_ *tui.Sitting, err error) {
	s, token := v.server, words.Plain(in.Word)
	defer func() { s.log.Refused(v.link.RemoteAddr(), in.Name, in.Seat, err) }()
	err = s.checkCode(v.link.RemoteAddr(), in.Code, token)
	switch {
	case errors.Is(err, net.ErrCode) && token != "":
		return nil, errCodeOrWord
	case err != nil:
		return nil, err
	case in.Watch:
		return v.watch(in.Name)
	}
	word := in.Word
	if token == "" {
		word = words.New(2)
	}
	return v.sit(table.Guest{Name: in.Name, Seat: in.Seat, Token: words.Plain(word), Returning: token != ""}, word)
}

func (v *visit) follow(held table.Seat, name string) table.Seat {
	return v.server.log.Follow(held, v.link.RemoteAddr(), name)
}

func (v *visit) watch(name string) (*tui.Sitting, error) {
	if err := v.server.admit(v, onlooker, ""); err != nil {
		return nil, err
	}
	return &tui.Sitting{Onlooker: v.hold(v.follow(v.server.table.Watch(), name), "", nil)}, nil
}

func (v *visit) sit(guest table.Guest, word string) (*tui.Sitting, error) {
	s := v.server
	s.seating.Lock()
	defer s.seating.Unlock()
	held, err := s.table.Join(guest)
	if errors.Is(err, table.ErrFull) {
		return nil, errFull
	} else if err != nil {
		return nil, err
	}
	if err := s.admit(v, player, guest.Token); err != nil {
		held.Close()
		return nil, err
	}
	again := func() (table.Seat, error) {
		held, err := s.table.Join(table.Guest{Seat: table.AnySeat, Token: guest.Token, Returning: true})
		return v.follow(held, ""), err
	}
	return &tui.Sitting{Seats: []table.Seat{v.hold(v.follow(held, guest.Name), word, again)}, Word: word}, nil
}

// sitAgain takes up a seat that was let go of in a stall.
func (v *visit) sitAgain(again func() (table.Seat, error)) (table.Seat, error) {
	s := v.server
	s.seating.Lock()
	defer s.seating.Unlock()
	if v.ctx.Err() != nil {
		return nil, context.Cause(v.ctx)
	}
	return again()
}
