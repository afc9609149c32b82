package desk

import (
	"cmp"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/profile/home"
	"jadewar/internal/profile/tokens"
	"jadewar/internal/server/hall"
	"jadewar/internal/server/hosting"
	"jadewar/net"
	"jadewar/table"
	"jadewar/tui"
)

// This file identifies the user to a club on another machine.

// IsMemberAt reports whether the user has a membership of a club at address, and so needs no code to join it.
func IsMemberAt(h home.Home, address string) bool {
	return tokens.MembershipStore(h.MembershipsDir()).HasAddress(net.WithPort(address, net.DefaultPort))
}

func (l *Local) memberships() tokens.MembershipStore {
	return tokens.MembershipStore(l.config.Home.MembershipsDir())
}

// A clubLogin is one attempt to log in to a club.
type clubLogin struct {
	desk       *Local
	invitation tui.Invitation
	membership tokens.Membership // It is empty until chooseMembership is called.
	isNew      bool              // The membership was created for this attempt.
}

// chooseMembership returns the membership to log in with. It creates and stores one if none is suitable.
// net.Dial calls it when the host turns out to be a club.
func (c *clubLogin) chooseMembership(clubID string) (net.Membership, error) {
	membership, found := c.findStored(clubID)
	// A passphrase adds this machine to an existing member, and that needs a new token.
	if !found || c.invitation.Word != "" {
		name := cmp.Or(c.invitation.Name, c.desk.config.FallbackName)
		membership = tokens.Membership{Club: clubID, Token: net.NewToken(), Name: name}
		c.isNew = true
	}
	membership.Address = net.WithPort(c.invitation.Address, net.DefaultPort)
	membership.Code = cmp.Or(strings.ToUpper(c.invitation.Code), membership.Code)
	c.membership = membership
	if c.isNew {
		// The token is stored before it is used. The club binds the member's name to it, so a user who lost the
		// token would also lose the name.
		if err := c.desk.memberships().Save(membership); err != nil {
			return net.Membership{}, i18n.Errorf(
				"the club could not know you again, as its token cannot be stored: %s", err)
		}
	}
	return net.Membership{Code: membership.Code, Token: membership.Token, Name: membership.Name}, nil
}

// findStored returns the stored membership with the invitation's name. If that name only came from the settings,
// any other membership of the club will do, so that changing the settings does not create a second member.
func (c *clubLogin) findStored(clubID string) (tokens.Membership, bool) {
	store := c.desk.memberships()
	if membership, found := store.Find(clubID, c.invitation.Name); found {
		return membership, true
	}
	if c.desk.config.NameIsExplicit || c.invitation.Name != PlayerName(c.desk.config.Home) {
		return tokens.Membership{}, false
	}
	return store.Find(clubID, "")
}

// reachedClub reports whether the host turned out to be a club.
func (c *clubLogin) reachedClub() bool { return c.membership.Token != "" }

// deleteIfNew deletes the membership if it was created for this attempt.
func (c *clubLogin) deleteIfNew() {
	if c.isNew {
		c.desk.memberships().Delete(c.membership)
	}
}

// sitting returns the sitting of a member who has logged in.
func (c *clubLogin) sitting(seat table.Seat) *tui.Sitting {
	return &tui.Sitting{
		Club:       &archivingSeat{Seat: &memberSeat{Seat: seat, login: c}, desk: c.desk},
		Invitation: []string{hosting.JoinCommand(c.membership.Address, c.membership.Code)},
	}
}

// complete stores the membership under the name that the club has for the member, and uploads their profile.
// That name differs from the requested one if a passphrase added this machine to an existing member.
func (c *clubLogin) complete(club table.Seat, memberName string) {
	c.membership.Name = memberName
	// A failure is harmless, because the token is already stored.
	_ = c.desk.memberships().Save(c.membership)
	if !c.desk.config.NoProfileUpload {
		uploadProfile(c.desk.config.Home, club, memberName)
	}
}

// A memberSeat wraps a member's seat at a club, and completes the login when the club first says who the member is.
type memberSeat struct {
	table.Seat
	login    *clubLogin
	loggedIn bool
}

func (s *memberSeat) Take() []table.Update {
	updates := s.Seat.Take()
	for _, update := range updates {
		if s.loggedIn {
			break
		}
		if news, _ := hall.ReadNews(update); news.You != nil {
			s.loggedIn = true
			s.login.complete(s.Seat, news.You.Name)
		}
	}
	return updates
}
