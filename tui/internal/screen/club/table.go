package club

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/engine"
	"jadewar/internal/game/record"
	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// A tableSeat is the [table.Seat] of the screen of a table or a board. It is used only among the screens, and so needs no lock.
type tableSeat struct {
	club    *Screen
	at      hall.Location
	looksOn bool
	state   *table.State
	updates []table.Update
	drain   func() // has its screen take the updates
}

// Ready never receives: the hall calls drain instead.
func (t *tableSeat) Ready() <-chan struct{} { return nil }

func (t *tableSeat) Take() []table.Update {
	taken := t.updates
	t.updates = nil
	return taken
}

func (t *tableSeat) Send(a table.Action) {
	own := a.ID
	t.club.send(a, func(answer table.Answer) {
		t.updates = append(t.updates, table.Update{Answer: &table.Answer{ID: own, Refusal: answer.Refusal}})
	})
}

// Close leaves only an onlooker's place. A player whose screen closes is away, and has not given up.
func (t *tableSeat) Close() {
	if s := t.club; s.table == t {
		if s.table = nil; t.looksOn && s.Lifetime().Err() == nil {
			s.ask(hall.Leave, "")
		}
	}
}

// move notes where the club has put the member. The screen of a table opens with its first state.
func (s *Screen) move(to hall.Location) {
	why := to.Reason
	s.whyUnrated = to.Unrated
	// Places are compared, so they must hold no pointers.
	to.Reason, to.Unrated = nil, nil
	if to != s.at {
		s.gallery = nil
	}
	s.onlookers = nil
	s.at, s.arriving, s.lost = to, to != (hall.Location{}), false
	if t := s.table; t != nil && !s.arriving {
		s.table, t.updates = nil, append(t.updates, table.Update{End: cmp.Or(why, table.ErrLeft)})
		t.drain()
	}
	if !s.arriving {
		s.show(s.tab)
	}
}

// passOn hands a table's update to its screen, which it opens if need be.
func (s *Screen) passOn(u table.Update) {
	opens := s.arriving && u.State != nil
	if opens {
		looksOn := u.State.Seat == table.Onlooker
		s.arriving, opens = false, s.table == nil || s.table.at != s.at || s.table.looksOn != looksOn
		if opens {
			s.table, s.talk = nil, nil
			s.PopAbove(s)
			s.table = &tableSeat{club: s, at: s.at, looksOn: looksOn}
		}
	}
	t := s.table
	if t == nil {
		return
	}
	t.updates, t.state = append(t.updates, u), cmp.Or(u.State, t.state)
	if opens {
		t.drain = s.Go.PlayAtClub(t.sitting(), t.commands)
	}
}

func (t *tableSeat) sitting() *backend.Sitting {
	switch {
	case t.looksOn:
		return &backend.Sitting{Onlooker: t, Rated: t.at.Rated}
	case t.at.Board != 0:
		return &backend.Sitting{Seats: []table.Seat{t}, Verbs: []table.Verb{table.Move, table.Undo, table.Surrender, table.Say, table.NewGame, table.Quit}}
	}
	sitting := &backend.Sitting{Seats: []table.Seat{t}, Advise: engine.DefaultHint, Rated: t.at.Rated}
	if reason := t.club.whyUnrated; reason != nil {
		sitting.Warning = i18n.Errorf("this game is not rated: %s", reason)
	}
	return sitting
}

// commands are those that a club adds to a table's.
func (t *tableSeat) commands() (commands []ui.Command) {
	s := t.club
	if t.at.Table == 0 {
		return nil
	}
	free := slices.ContainsFunc(t.state.Players, func(p table.Player) bool { return p.Open })
	if t.looksOn {
		commands = append(commands, ui.Bind("t", s.T("talk"), func() {
			s.Prompt(s.T("Talk"), s.T("Only the other onlookers will hear this:"), ui.NewInput("", table.MaxTalk), func(said string) { s.ask(table.Say, said) })
		}))
	}
	if t.looksOn && free {
		commands = append(commands, ui.Bind("enter", s.T("take the free seat"), func() { s.ask(hall.Enter, strconv.Itoa(t.at.Table)) }))
	}
	invite := ui.Bind("I", s.T("invite"), s.invite)
	who := ui.Bind("w", s.T("%d watching", len(s.onlookers)), func() {
		s.ShowLog(s.T("Onlookers"), cmp.Or(view.Join(s.Language, s.onlookers), s.T("Nobody is looking on."))+"\n\n"+strings.Join(s.gallery, "\n"))
	})
	invite.Hidden, who.Hidden = !free, len(s.onlookers) == 0
	return append(commands, invite, who)
}

// invite offers some of those who were in the hall when the member left it, or takes any name.
func (s *Screen) invite() {
	const mostOffered = 8
	send := func(name string) {
		s.send(table.Action{Verb: hall.Invite, Text: name}, func(a table.Answer) {
			if s.Notify(s.T("%s has been invited.", name)); a.Refusal != nil {
				s.Refuse(a.Refusal)
			}
		})
	}
	ask := func() {
		s.Prompt(s.T("Invite"), s.T("The name of a member who is in the hall:"), ui.NewInput("", table.MaxName), send)
	}
	var answers []ui.Command
	for _, p := range s.hall.Online {
		if p.Table == 0 && p.Name != s.you.Name && len(answers) < mostOffered {
			answers = append(answers, ui.Bind(strconv.Itoa(len(answers)+1), p.Name, func() { send(p.Name) }))
		}
	}
	if answers == nil {
		ask()
		return
	}
	s.Ask(s.T("Invite"), s.T("Whom?"), append(answers, ui.Bind(":", s.T("another member"), ask), s.Cancel())...)
}

// overhear shows what an onlooker has said.
func (s *Screen) overhear(said table.Talk) {
	line := said.Name + ": " + said.Text
	s.gallery = append(s.gallery[max(len(s.gallery)+1-keptLines, 0):], line)
	s.Report(line)
}

// study opens a finished game, from the member's own side if they played in it.
func (s *Screen) study(file string) {
	visit := screen.Browse
	if r, err := record.Parse([]byte(file)); err == nil {
		if r.HasHiddenInfo() {
			s.Refuse(i18n.Errorf("the club has sent a war that is not over, so it is not shown"))
			return
		}
		for _, p := range r.Players() {
			visit.Seat = ui.Pick(p.Name == s.you.Name, p.Seat, visit.Seat)
		}
	}
	s.Go.Study(&backend.Replay{Text: file}, visit)
}
