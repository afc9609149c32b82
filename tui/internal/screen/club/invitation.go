package club

import (
	"slices"
	"strconv"

	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/ui"
)

// An invitation is offered on the status line of every screen, until it is accepted or no longer holds.
type invitation struct {
	hall.Invitation
	// toWatch says that the table was already full when the invitation came.
	toWatch bool
	// at is where the member was when it came.
	at hall.Location
}

type (
	acceptInvitationMsg struct{}
	expireInvitationMsg struct{ invitation *invitation }
)

func (s *Screen) offerInvitation(invited hall.Invitation) {
	t, known := s.findTable(invited.Table)
	isFull := known && len(openSeats(t)) == 0
	s.invitation = &invitation{Invitation: invited, toWatch: isFull, at: s.at}
	s.tables.selectNumber(invited.Table)
	s.cache.main = ""
	s.Send(ui.BellMsg{})
	// An older status would hide the offer.
	s.Send(ui.StatusMsg{})
	s.Send(ui.OfferMsg{Text: s.describeInvitation(invited), Accept: s.own(acceptInvitationMsg{})})
	s.Send(ui.AfterMsg{Delay: hall.InvitationLifetime, Msg: s.own(expireInvitationMsg{invitation: s.invitation})})
}

func (s *Screen) acceptInvitation() {
	accepted := s.invitation
	s.invitation = nil
	switch {
	case accepted == nil:
	case s.table != nil && !s.table.isOnlooker && s.at.Table != 0:
		// Leaving may lose a game, so the member must do that themselves. The invitation then still holds.
		s.invitation = accepted
		s.Send(ui.OfferMsg{Text: s.describeInvitation(accepted.Invitation), Accept: s.own(acceptInvitationMsg{})})
		s.Send(ui.StatusMsg{Text: s.T("Leave this table first, with q."), Level: ui.Warning})
	case accepted.toWatch:
		s.sendRequest(hall.Watch, strconv.Itoa(accepted.Table))
	default:
		s.sendRequest(hall.Enter, strconv.Itoa(accepted.Table))
	}
}

func (s *Screen) withdrawInvitation() {
	if s.invitation != nil {
		s.invitation = nil
		s.Send(ui.OfferMsg{})
	}
}

// checkInvitation withdraws the invitation if its table has closed or filled up, or if its sender has left that table.
func (s *Screen) checkInvitation() {
	if s.invitation == nil {
		return
	}
	sender := s.invitation.By
	t, _ := s.findTable(s.invitation.Table)
	senderIsThere := slices.Contains(t.Onlookers, sender) ||
		slices.ContainsFunc(t.Players, func(p table.Player) bool { return !p.Open && p.Name == sender })
	hasRoom := s.invitation.toWatch || len(openSeats(t)) > 0
	if !senderIsThere || !hasRoom {
		s.withdrawInvitation()
	}
}

// checkInvitationAtTable withdraws the invitation if the member has since sat down anywhere, or is watching the table
// of the invitation and has no seat to take there.
func (s *Screen) checkInvitationAtTable(state *table.State) {
	if s.invitation == nil || s.at.Table == 0 {
		return
	}
	hasSatDown := state.Seat != table.Onlooker && (s.at != s.invitation.at || s.at.Table == s.invitation.Table)
	if hasSatDown || s.at.Table == s.invitation.Table && !hasFreeSeat(state) {
		s.withdrawInvitation()
	}
}

func (s *Screen) findTable(number int) (t hall.Table, found bool) {
	i := slices.IndexFunc(s.hall.Tables, func(t hall.Table) bool { return t.Number == number })
	if i < 0 {
		return hall.Table{}, false
	}
	return s.hall.Tables[i], true
}
