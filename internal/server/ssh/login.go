package ssh

import (
	"context"
	"errors"

	"jadewar/internal/base/passphrase"
	"jadewar/internal/refusal"
	"jadewar/net"
	"jadewar/table"
	"jadewar/tui"
)

var (
	errCodeOrWord = refusal.New("code-or-word", "wrong join code, or that word holds no seat here")
	errFull       = refusal.New("full-by-ssh",
		"the table is full: if a seat is yours, type its seat word; or else press Watch")
)

// seatWordParts is the length, in parts, of a seat word. An ssh guest has no program to store a token for them, so they
// are shown this word, and type it to get their seat back.
const seatWordParts = 2

// logInToTable handles the login screen, where the guest types the join code and perhaps a seat word.
func (sess *session) logInToTable(_ context.Context, form tui.Invitation) (_ *tui.Sitting, err error) {
	s := sess.server
	defer func() { s.log.Refused(sess.connection.RemoteAddr(), form.Name, form.Seat, err) }()
	token := passphrase.Normalise(form.Word)
	returning := token != ""
	err = s.checkCode(sess.connection.RemoteAddr(), form.Code, token)
	switch {
	case errors.Is(err, net.ErrCode) && returning:
		return nil, errCodeOrWord
	case err != nil:
		return nil, err
	case form.Watch:
		return sess.watch(form.Name)
	}
	word := form.Word
	if !returning {
		word = passphrase.New(seatWordParts)
	}
	guest := table.Guest{Name: form.Name, Seat: form.Seat, Token: passphrase.Normalise(word), Returning: returning}
	return sess.sit(guest, word)
}

// logged wraps a seat so that the guest's arrival and departure are logged.
func (sess *session) logged(inner table.Seat, name string) table.Seat {
	return sess.server.log.WrapSeat(inner, sess.connection.RemoteAddr(), name)
}

func (sess *session) watch(name string) (*tui.Sitting, error) {
	if err := sess.server.admit(sess, onlooker, ""); err != nil {
		return nil, err
	}
	inner := sess.logged(sess.server.table.Watch(), name)
	return &tui.Sitting{Onlooker: sess.newSeat(inner, "", nil)}, nil
}

func (sess *session) sit(guest table.Guest, word string) (*tui.Sitting, error) {
	s := sess.server
	s.joinMu.Lock()
	defer s.joinMu.Unlock()
	inner, err := s.table.Join(guest)
	if errors.Is(err, table.ErrFull) {
		return nil, errFull
	}
	if err != nil {
		return nil, err
	}
	if err := s.admit(sess, player, guest.Token); err != nil {
		inner.Close()
		return nil, err
	}
	joinAgain := func() (table.Seat, error) {
		inner, err := s.table.Join(table.Guest{Seat: table.AnySeat, Token: guest.Token, Returning: true})
		return sess.logged(inner, ""), err
	}
	guestSeat := sess.newSeat(sess.logged(inner, guest.Name), word, joinAgain)
	return &tui.Sitting{Seats: []table.Seat{guestSeat}, Word: word}, nil
}

// rejoin takes back the seat that was released during a stall, unless the session has been dismissed since.
func (sess *session) rejoin(join func() (table.Seat, error)) (table.Seat, error) {
	s := sess.server
	s.joinMu.Lock()
	defer s.joinMu.Unlock()
	if sess.ctx.Err() != nil {
		return nil, context.Cause(sess.ctx)
	}
	return join()
}
