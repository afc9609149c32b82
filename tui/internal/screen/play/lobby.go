package play

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"
	"time"

	"jadewar/internal/base/i18n"
	"jadewar/table"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// lobby shows who has which seat at a table with guests, and how others can join.
type lobby struct {
	screen.Context
	list *ui.List
	play *Screen
	// gathering closes the lobby when the last seat is taken.
	gathering bool
	early     bool // it was opened before the game began
}

func (*lobby) Overlay() {}

func hasFreeSeat(s *table.State) bool {
	return slices.ContainsFunc(s.Players, func(p table.Player) bool { return p.Open })
}

func (p *Screen) openLobby() {
	if p.sitting.Reinvite != nil {
		p.sitting.Invitation = p.sitting.Reinvite()
	}
	s := &p.public.State
	wanted := slices.IndexFunc(s.Players, func(p table.Player) bool { return p.Open || p.Away })
	p.lobby = &lobby{Context: p.Context, play: p, gathering: hasFreeSeat(s), early: s.View == nil, list: ui.NewList()}
	p.lobby.fill()
	p.lobby.list.Select(max(wanted, 0))
	p.Push(p.lobby)
}

// greet opens the lobby for whoever has come to a table that is still gathering. A guest with a game going on gets the board.
func (p *Screen) greet() {
	s, hosts := &p.public.State, p.sitting.Hold != nil
	if p.sitting.Rated && len(p.seats) > 0 && !hasFreeSeat(s) && !s.Over() {
		p.Notify(p.T("This game is rated. Once both sides have played, leaving it loses."))
	}
	switch {
	case p.sitting.Word != "" && s.View == nil && s.Layout == "":
		p.openLobby()
		p.lobby.gathering = false
	case p.sitting.Word != "":
		p.showWord()
	case hasFreeSeat(s) && (hosts || s.View == nil) && (p.club == nil || len(p.seats) > 0):
		p.openLobby()
	}
}

func (p *Screen) showWord() {
	p.Announce(i18n.JoinSentences(p.T("To get your seat back, you will need this word:"), p.sitting.Word))
}

// syncLobby gets the lobby out of the way when the game needs the screen.
func (p *Screen) syncLobby() {
	l, s := p.lobby, &p.public.State
	if l == nil {
		return
	}
	hasBegun := l.early && s.View != nil
	if l.gathering && !hasFreeSeat(s) || p.asked() != nil || hasBegun {
		p.Pop(l)
	}
	if hasBegun && p.sitting.Word != "" {
		p.showWord()
	}
}

func (l *lobby) Close() { l.play.lobby = nil }

func (l *lobby) fill() {
	var entries []ui.Entry
	for _, player := range l.play.public.Players {
		name, state := player.Name, view.DisplayName(l.Language, player.Display)
		switch {
		case player.Open && l.play.public.Playing():
			state = l.T("free")
		case player.StandIn:
			state = l.T("away; a bot plays")
		case player.Open:
			name, state = l.T("(free)"), l.T("waiting for a guest")
		case player.Away:
			state = l.T("away")
		case slices.ContainsFunc(l.play.seats, func(c *localSeat) bool { return c.Seat == player.Seat }):
			state = l.T("you")
		case player.Display == table.Here:
			state = l.T("the host")
		}
		if player.Claimed {
			state += l.T(", ") + l.T("took over")
		}
		role := l.play.view.Role(l.Language, &l.play.public.State, player.Seat)
		entries = append(entries, ui.Entry{Label: strconv.Itoa(player.Seat) + "  " + name, Detail: canvas.Pad(role, 17) + state, Open: func() { l.offer(player) }})
	}
	l.list.SetEntries(entries)
}

// whyNot returns why nothing can be done with a seat, or nil.
func (l *lobby) whyNot(player table.Player) error {
	return cmp.Or(ui.ErrIf(len(l.play.seats) == 0, table.ErrOnlooker),
		ui.ErrIf(!player.Open && !player.Away && !player.StandIn && !l.canTrade(player), table.ErrSeatTaken.With(strconv.Itoa(player.Seat), player.Name)))
}

func (l *lobby) canTrade(player table.Player) bool {
	p := l.play
	return p.public.View == nil && len(p.seats) == 1 && p.seats[0].Seat != player.Seat && !player.Open && !player.Away
}

// offer asks what to do with a seat.
func (l *lobby) offer(player table.Player) {
	seat, p := strconv.Itoa(player.Seat), l.play
	do := func(verb table.Verb, text string) func() {
		return func() { p.do(table.Action{Verb: verb, Text: text}, false) }
	}
	var answers []ui.Command
	switch {
	case l.whyNot(player) != nil:
		l.Refuse(l.whyNot(player))
		return
	case l.canTrade(player):
		l.Confirm(l.T("Seat %d", player.Seat), l.T("Ask %s to change seats with you?", player.Name), do(table.Trade, seat))
		return
	case !player.Open:
		answers = append(answers, ui.Bind("o", l.T("open it to someone else"), do(table.Release, seat)))
	case p.public.View == nil && len(p.seats) == 1:
		answers = append(answers, ui.Bind("s", l.T("sit here"), do(table.Sit, seat)))
	}
	if armyInField := p.public.Playing() && p.game.Traits().HasSecrets(); !player.StandIn && !armyInField {
		answers = append(answers,
			ui.Bind("e", view.DisplayName(l.Language, table.BotEasy), do(table.SeatBot, seat+" easy")),
			ui.Bind("n", view.DisplayName(l.Language, table.BotNormal), do(table.SeatBot, seat+" normal")))
	}
	if !player.StandIn {
		answers = append(answers, ui.Bind("h", view.DisplayName(l.Language, table.BotHard), do(table.SeatBot, seat+" hard")))
	}
	if !player.StandIn && p.public.Playing() {
		answers = append(answers, ui.Bind("R", l.T("have it surrender"), do(table.Forfeit, seat)))
	}
	l.Ask(l.T("Seat %d", player.Seat), l.T("What shall be done with this seat?"), append(answers, l.Cancel())...)
}

func (l *lobby) Commands() []ui.Command {
	l.fill()
	commands := l.list.Commands(l.Context.Context, l.T("sit, or add a bot"))
	if chosen := l.list.Index(); commands != nil {
		commands[1] = commands[1].Unless(l.whyNot(l.play.public.Players[chosen]))
	}
	commands = append(commands, ui.Bind("esc L", l.T("to the board"), func() { l.Pop(l) }))
	commands = append(commands, l.play.clubCommands()...)
	for _, c := range l.play.tableCommands() {
		if key := c.Keys()[0]; key == "t" || key == ":" || key == "q" {
			commands = append(commands, c.Before(func() { l.Pop(l) }))
		}
	}
	return append(commands, l.HelpCommand(l, nil))
}

func (l *lobby) Draw(f *ui.Frame) {
	const width = 68
	l.fill()
	s, sitting := &l.play.public.State, l.play.sitting
	rules := l.Translate(l.play.view.About().Title) + "  " + l.play.view.Rules(l.Language, s.Setup)
	if clock := view.ClockName(l.Language, time.Duration(s.ClockMillis)*time.Millisecond, s.Terms); clock != "" {
		rules += l.T(", ") + clock
	}
	for _, term := range []struct {
		on    bool
		words string
	}{
		{sitting.Rated, l.T("rated")},
		{s.Terms.Forfeit, l.T("leaving loses")},
		{s.Terms.Strict, l.T("no undo or hints")},
		{s.Terms.NoTalk && l.play.game.Traits().HasSecrets(), l.T("no talk during the war")},
		{s.Terms.Swap && l.play.game.Traits().Swaps, l.T("with a swap")},
	} {
		rules += ui.Pick(term.on, l.T(", ")+term.words, "")
	}
	var notes []string
	if len(sitting.Invitation) > 0 {
		notes = []string{"", l.T("To join, others type:")}
		for _, line := range sitting.Invitation {
			if strings.HasPrefix(line, "ssh ") {
				line += "   " + l.T("(and then the code)")
			}
			notes = append(notes, line)
		}
	}
	if sitting.Word != "" {
		notes = append(notes, "", l.T("To get your seat back, you will need this word:"), sitting.Word)
	}
	waiting := ui.Pick(hasFreeSeat(s), l.T("Waiting for guests. Press esc to see the board meanwhile."), "")
	f.Status(ui.Pick(s.Held(), l.play.status(), waiting), f.Accent)
	head := canvas.Wrap(rules, width)
	r := f.Window(width, len(head)+len(s.Players)+len(notes)+3, l.T("The table"))
	f.Paragraph(r.Add(image.Pt(0, 1)), rules, f.Strong)
	top := r.Min.Y + len(head) + 2
	l.list.Draw(f, image.Rect(r.Min.X, top, r.Max.X, top+len(s.Players)), 22)
	for i, note := range notes {
		at, style := r, f.Normal
		if i > 0 && notes[i-1] != "" {
			at, style = r.Add(image.Pt(2, 0)).Intersect(r), f.Accent
		}
		f.Line(at, top+len(s.Players)+i, note, style)
	}
}
