package cli

import (
	"cmp"
	"errors"
	"os"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/locale"
	"jadewar/internal/profile/tokens"
	"jadewar/internal/server/hall"
	"jadewar/internal/server/hosting"
	"jadewar/net"
	"jadewar/table"
	"jadewar/tui"
)

func (r *run) memberships() tokens.Memberships { return tokens.Memberships(r.home.Memberships()) }

// A membership is the one with which this program comes to a club. Its Token is empty until a club has greeted it.
type membership struct {
	tokens.Membership
	run   *run
	in    tui.Invitation
	fresh bool
}

// choose returns the stored membership of a club, or else stores a new one. Only a name that was asked for sets a stored one aside.
func (m *membership) choose(club string) (net.Membership, error) {
	all := m.run.memberships()
	stored, found := all.Find(club, m.in.Name)
	if asked := m.in.Name != m.run.ownName() || m.run.flags.name != ""; !found && !asked {
		stored, found = all.Find(club, "")
	}
	if !found || m.in.Word != "" {
		stored = tokens.Membership{Club: club, Token: net.NewToken(), Name: m.in.Name}
		// A person is asked for a name, and a script cannot be.
		if m.run.flags.pipe {
			stored.Name = cmp.Or(stored.Name, locale.Env(append(loginName(), os.Environ()...)).Login())
		}
		m.fresh = true
	}
	stored.Address, stored.Code = net.WithPort(m.in.Address, net.DefaultPort), cmp.Or(strings.ToUpper(m.in.Code), stored.Code)
	m.Membership = stored
	if m.fresh {
		// A token that is lost would lose its name with it.
		if err := all.Keep(stored); err != nil {
			return net.Membership{}, i18n.Errorf("the club could not know you again, as its token cannot be stored: %s", err)
		}
	}
	return net.Membership{Code: stored.Code, Token: stored.Token, Name: stored.Name}, nil
}

// sitting keeps or forgets the membership, by how coming to the club went.
func (m *membership) sitting(seat table.Seat, err error) (*tui.Sitting, error) {
	if err != nil {
		// With no answer at all, the club may have taken the token.
		if m.fresh && !errors.Is(err, net.ErrUnreachable) {
			m.run.memberships().Forget(m.Membership)
		}
		return nil, err
	}
	return &tui.Sitting{
		Club:       &copyingSeat{Seat: &memberSeat{Seat: seat, membership: m}, run: m.run},
		Invitation: []string{hosting.JoinCommand(m.Address, m.Code)},
	}, nil
}

// A memberSeat stores its membership under the name that the club has for it, which a word may have made another. It also brings the club their belongings.
type memberSeat struct {
	table.Seat
	membership *membership
	named      bool
}

func (s *memberSeat) Take() []table.Update {
	updates := s.Seat.Take()
	for i := 0; i < len(updates) && !s.named; i++ {
		if news, _ := hall.Read(updates[i]); news.You != nil {
			s.named, s.membership.Name = true, news.You.Name
			// If this fails, the token is still stored as it was.
			_ = s.membership.run.memberships().Keep(s.membership.Membership)
			if !s.membership.run.flags.pipe {
				s.membership.run.bring(s.Seat, news.You.Name)
			}
		}
	}
	return updates
}
