package club

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"jadewar/internal/base/i18n"
	"jadewar/internal/engine"
	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/ui"
)

// An OpenTable opens the play screen, with the club's commands added to its own. That screen takes its seat's updates
// when drain is called.
type OpenTable func(s *backend.Sitting, commands func() []boardui.Command) (drain func())

// openTableMsg opens the play screen, once the screens above the hall have closed.
type openTableMsg struct {
	seat    *tableSeat
	sitting *backend.Sitting
}

// A tableSeat is the [table.Seat] that the hall gives to the play screen, for a table or a correspondence board.
// Only the screens' goroutine uses it, so it needs no lock.
type tableSeat struct {
	club       *Screen
	at         hall.Location
	isOnlooker bool
	state      *table.State
	updates    []table.Update
	drain      func() // This is nil until the play screen has opened.
}

// Ready returns a channel that never receives, because the hall calls flush instead.
func (*tableSeat) Ready() <-chan struct{} { return nil }

// flush makes the play screen take the updates that are waiting.
func (t *tableSeat) flush() {
	if t.drain != nil && len(t.updates) > 0 {
		t.drain()
	}
}

func (t *tableSeat) Take() []table.Update {
	taken := t.updates
	t.updates = nil
	return taken
}

// Send sends an action under one of the hall's IDs, and gives its answer the play screen's ID again.
func (t *tableSeat) Send(action table.Action) {
	t.club.send(action, func(answer table.Answer) {
		t.updates = append(t.updates, table.Update{Answer: &table.Answer{ID: action.ID, Refusal: answer.Refusal}})
	})
}

// Close takes an onlooker back to the hall. A player whose screen closes keeps their seat, and is only marked as away.
func (t *tableSeat) Close() {
	s := t.club
	if s.table != t {
		return
	}
	s.table = nil
	if t.isOnlooker && s.Lifetime().Err() == nil {
		t.leave()
	}
}

// leave asks to go back to the hall. It says what the member was looking at, because a tournament may have taken them
// to another game by the time that the club hears of it.
func (t *tableSeat) leave() {
	t.club.send(table.Action{Verb: hall.Leave, Seen: t.state.Moment}, func(table.Answer) {})
}

// moveTo records where the club has put the member. The play screen opens later, with the table's first state.
func (s *Screen) moveTo(location hall.Location) {
	reason := table.ErrLeft
	if location.Reason != nil {
		reason = location.Reason
	}
	s.whyUnrated = location.Unrated
	// Locations are compared, so they must hold no pointers.
	location.Reason = nil
	location.Unrated = nil
	if location != s.at {
		s.onlookerTalk = nil
	}
	s.onlookers = nil
	s.at = location
	s.arriving = location != hall.Location{}
	s.setDisconnected(false)
	if s.arriving {
		s.forgetHall()
		return
	}
	if left := s.table; left != nil {
		s.table = nil
		left.updates = append(left.updates, table.Update{End: reason})
		left.flush()
	}
	s.requestListing()
}

// forgetHall lets go of the view of the hall, which is not kept up to date at a table. In a large club it takes much
// memory. Only a few members are remembered, to suggest whom to invite.
func (s *Screen) forgetHall() {
	const maxSuggestions = 8
	var free []hall.MemberInfo
	for _, person := range s.hall.Online {
		if person.Table == 0 && person.Name != s.you.Name && len(free) < maxSuggestions {
			free = append(free, person)
		}
	}
	s.hall = hall.Hall{Name: s.hall.Name, Online: free}
	s.tables.setTables(nil)
	s.cache = viewCache{}
}

// forwardToTable queues a table's update for the play screen, which it opens if necessary.
func (s *Screen) forwardToTable(update table.Update) {
	if s.arriving && update.State != nil {
		s.arriving = false
		s.arrive(update.State.Seat == table.Onlooker)
	}
	if s.table == nil {
		return
	}
	s.table.updates = append(s.table.updates, update)
	if update.State != nil {
		s.table.state = update.State
		s.checkInvitationAtTable(update.State)
	}
}

// arrive opens the play screen for the member's location. After a reconnection, the right one may be open already.
func (s *Screen) arrive(isOnlooker bool) {
	if s.table != nil && s.table.at == s.at && s.table.isOnlooker == isOnlooker {
		return
	}
	s.stopTalking()
	s.table = &tableSeat{club: s, at: s.at, isOnlooker: isOnlooker}
	s.Send(ui.CloseAboveMsg{Screen: s})
	s.Send(s.own(openTableMsg{seat: s.table, sitting: s.table.newSitting()}))
}

func (t *tableSeat) newSitting() *backend.Sitting {
	switch {
	case t.isOnlooker:
		return &backend.Sitting{Onlooker: t, Rated: t.at.Rated, Tournament: t.at.Tournament != 0}
	case t.at.Board != 0:
		verbs := []table.Verb{table.Move, table.Undo, table.Surrender, table.Say, table.NewGame, table.Quit}
		return &backend.Sitting{Seats: []table.Seat{t}, Verbs: verbs, Due: t.deadline}
	}
	sitting := &backend.Sitting{Seats: []table.Seat{t}, Advise: engine.DefaultHint, Rated: t.at.Rated}
	sitting.Tournament = t.at.Tournament != 0
	if reason := t.club.whyUnrated; reason != nil {
		sitting.Warning = i18n.Errorf("this game is not rated: %s", reason)
	}
	return sitting
}

// deadline returns the time by which the player on turn at a correspondence board must move.
func (t *tableSeat) deadline() time.Time {
	for _, board := range t.club.you.Boards {
		if board.Number == t.at.Board {
			return board.Due
		}
	}
	return time.Time{}
}

func hasFreeSeat(state *table.State) bool {
	return slices.ContainsFunc(state.Players, func(p table.Player) bool { return p.Open })
}

// commands returns the commands that a club adds to the play screen.
func (t *tableSeat) commands() []boardui.Command {
	if t.at.Table == 0 {
		return nil
	}
	s := t.club
	var commands []boardui.Command
	if t.isOnlooker {
		commands = append(commands, boardui.Bind("t", s.T("talk"), s.talkToOnlookers))
	}
	isJoinable := hasFreeSeat(t.state) && t.at.Tournament == 0
	if t.isOnlooker && isJoinable {
		sit := func() { s.sendRequest(hall.Enter, strconv.Itoa(t.at.Table)) }
		commands = append(commands, boardui.Bind("enter", s.T("take the free seat"), sit))
	}
	invite := boardui.Bind("I", s.T("invite"), s.askWhomToInvite)
	invite.Hidden = !isJoinable
	if len(s.listedTournaments()) > 0 {
		tournament := boardui.Bind("E", s.T("tournament"), func() { s.Send(s.tournamentMsg()) })
		tournament.Hidden = t.at.Tournament == 0
		commands = append(commands, tournament)
	}
	// The club decides whether both sides have played. That can hardly be otherwise after two moves.
	if !t.isOnlooker && t.at.Tournament == 0 && t.state.Playing() && t.state.View.Moves < 2 {
		commands = append(commands, boardui.Bind("X", s.T("abort"), s.confirmAbort).HelpOnly())
	}
	onlookers := boardui.Bind("w", s.T("%d watching", len(s.onlookers)), s.showOnlookers)
	onlookers.Hidden = len(s.onlookers) == 0
	return append(commands, invite, onlookers)
}

func (s *Screen) confirmAbort() {
	s.Confirm(s.T("Abort"), s.T("Cancel this game, and close the table? It will have no result."),
		func() { s.sendRequest(hall.Abort, "") })
}

func (s *Screen) talkToOnlookers() {
	question := s.T("Only the other onlookers will hear this:")
	say := func(line string) { s.sendRequest(table.Say, line) }
	s.Prompt(s.T("Talk"), question, boardui.NewInput("", table.MaxTalk), say)
}

func (s *Screen) showOnlookers() {
	names := s.T("Nobody is looking on.")
	if len(s.onlookers) > 0 {
		names = s.JoinWords(s.onlookers)
	}
	s.ShowLog(s.T("Onlookers"), names+"\n\n"+strings.Join(s.onlookerTalk, "\n"))
}

func (s *Screen) showOnlookerTalk(talk table.Talk) {
	line := talk.Name + ": " + talk.Text
	s.onlookerTalk = appendToLog(s.onlookerTalk, line)
	s.Send(ui.StatusMsg{Text: line, Sticky: true})
}

// askWhomToInvite suggests some of the members who were in the hall when this member left it.
func (s *Screen) askWhomToInvite() {
	var answers []boardui.Command
	for i, person := range s.hall.Online {
		answers = append(answers, boardui.Bind(strconv.Itoa(i+1), person.Name, func() { s.invite(person.Name) }))
	}
	if len(answers) == 0 {
		s.askNameToInvite()
		return
	}
	answers = append(answers, boardui.Bind(":", s.T("another member"), s.askNameToInvite), s.Cancel())
	s.Ask(s.T("Invite"), s.T("Whom?"), answers...)
}

func (s *Screen) askNameToInvite() {
	question := s.T("The name of a member who is at the club:")
	s.Prompt(s.T("Invite"), question, boardui.NewInput("", table.MaxName), s.invite)
}

func (s *Screen) invite(name string) {
	s.send(table.Action{Verb: hall.Invite, Text: name}, func(answer table.Answer) {
		if answer.Refusal != nil {
			s.ShowError(answer.Refusal)
			return
		}
		s.Send(ui.StatusMsg{Text: s.T("%s has been invited. Any free seat is kept for five minutes.", name)})
	})
}
