package tui

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/canvas"
)

// lobby shows who has which seat at a table with guests, and how others can join.
type lobby struct {
	*app
	list
	play *play
	// gathering closes the lobby when the last seat is taken.
	gathering bool
	early     bool // it was opened before the game began
}

func (*lobby) overlays() {}

func hasFreeSeat(s *table.State) bool {
	return slices.ContainsFunc(s.Players, func(p table.Player) bool { return p.Open })
}

func (p *play) openLobby() {
	if p.sitting.Reinvite != nil {
		p.sitting.Invitation = p.sitting.Reinvite()
	}
	s := &p.public.State
	wanted := slices.IndexFunc(s.Players, func(p table.Player) bool { return p.Open || p.Away })
	p.lobby = &lobby{app: p.app, play: p, gathering: hasFreeSeat(s), early: s.View == nil, list: list{chosen: max(wanted, 0)}}
	p.push(p.lobby)
}

// greet opens the lobby for whoever has come to a table that is still gathering. A guest with a game going on gets the board.
func (p *play) greet() {
	s, hosts := &p.public.State, p.sitting.Hold != nil
	switch {
	case p.sitting.Word != "" && s.View == nil && s.Layout == "":
		p.openLobby()
		p.lobby.gathering = false
	case p.sitting.Word != "":
		p.showWord()
	case hasFreeSeat(s) && (hosts || s.View == nil):
		p.openLobby()
	}
}

func (p *play) showWord() {
	p.notice = p.T("To get your seat back, you will need this word:") + " " + p.sitting.Word
	p.warning = p.notice
}

// syncLobby gets the lobby out of the way when the game needs the screen.
func (p *play) syncLobby() {
	l, s := p.lobby, &p.public.State
	if l == nil {
		return
	}
	hasBegun := l.early && s.View != nil
	if l.gathering && !hasFreeSeat(s) || p.asked() != nil || hasBegun {
		p.pop(l)
	}
	if hasBegun && p.sitting.Word != "" {
		p.showWord()
	}
}

func (l *lobby) close() { l.play.lobby = nil }

func (l *lobby) seatName(seat int) string {
	s := &l.play.public.State
	switch {
	case s.Setup.Game == games.JadeName:
		return l.roleName(jade.Role(seat))
	case len(s.Players) == table.MaxSeats:
		return l.T("ally of seat %d", seat^2)
	}
	return ""
}

func (l *lobby) fill() {
	l.entries = l.entries[:0]
	for _, player := range l.play.public.Players {
		name, state := player.Name, l.displayName(player.Display)
		switch {
		case player.Open && l.play.public.Playing():
			state = l.T("free")
		case player.StandIn:
			state = l.T("away; a bot plays")
		case player.Open:
			name, state = l.T("(free)"), l.T("waiting for a guest")
		case player.Away:
			state = l.T("away")
		case slices.ContainsFunc(l.play.chairs, func(c *chair) bool { return c.Seat == player.Seat }):
			state = l.T("you")
		case player.Display == table.Here:
			state = l.T("the host")
		}
		if player.Claimed {
			state += l.T(", ") + l.T("took over")
		}
		l.entries = append(l.entries, entry{
			strconv.Itoa(player.Seat) + "  " + name, canvas.Pad(l.seatName(player.Seat), 17) + state, func() { l.offer(player) },
		})
	}
}

// offer asks what to do with a seat that is free or abandoned.
func (l *lobby) offer(player table.Player) {
	seat, p := strconv.Itoa(player.Seat), l.play
	do := func(verb table.Verb, text string) func() {
		return func() { p.do(table.Action{Verb: verb, Text: text}, false) }
	}
	var answers []command
	switch {
	case len(p.chairs) == 0 || !player.Open && !player.Away && !player.StandIn:
		return
	case !player.Open:
		answers = append(answers, does("o", l.T("open it to someone else"), do(table.Release, seat)))
	case p.public.View == nil && len(p.chairs) == 1:
		answers = append(answers, does("s", l.T("sit here"), do(table.Sit, seat)))
	}
	if armyInField := p.public.Playing() && p.traits.HasSecrets(); !player.StandIn && !armyInField {
		answers = append(answers,
			does("e", l.displayName(table.BotEasy), do(table.SeatBot, seat+" easy")),
			does("n", l.displayName(table.BotNormal), do(table.SeatBot, seat+" normal")))
	}
	if !player.StandIn {
		answers = append(answers, does("h", l.displayName(table.BotHard), do(table.SeatBot, seat+" hard")))
	}
	if !player.StandIn && p.public.Playing() {
		answers = append(answers, does("r", l.T("have it surrender"), do(table.Forfeit, seat)))
	}
	l.ask(l.T("Seat %d", player.Seat), l.T("What shall be done with this seat?"), append(answers, does("esc", l.T("cancel"), func() {}))...)
}

func (l *lobby) commands() []command {
	l.fill()
	commands := append(l.listCommands(l.app, l.T("change seat, or add a bot")), does("esc L", l.T("to the board"), func() { l.pop(l) }))
	for _, c := range l.play.tableCommands() {
		if key := c.binding.Keys()[0]; key == "t" || key == ":" || key == "q" {
			run := c.run
			c.run = func(pressed string) {
				l.pop(l)
				run(pressed)
			}
			commands = append(commands, c)
		}
	}
	return append(commands, l.helpCommand(l, nil))
}

func (l *lobby) draw(f *frame) {
	const width = 68
	l.fill()
	s, sitting := &l.play.public.State, l.play.sitting
	rules := l.gameName(s.Setup.Game) + "  " + l.rulesOf(s.Setup)
	if s.ClockMillis > 0 {
		rules += l.T(", ") + l.T("%d s a move", s.ClockMillis/1000)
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
	if f.status("", ""); hasFreeSeat(s) {
		f.status(l.T("Waiting for guests. Press esc to see the board meanwhile."), f.Accent)
	}
	head := canvas.Wrap(rules, width)
	r := f.window(width, len(head)+len(l.entries)+len(notes)+3, l.T("The table"))
	f.paragraph(r.Add(image.Pt(0, 1)), rules, f.Strong)
	top := r.Min.Y + len(head) + 2
	l.drawList(f, image.Rect(r.Min.X, top, r.Max.X, top+len(l.entries)), 22)
	for i, note := range notes {
		at, style := r, canvas.Style("")
		if i > 0 && notes[i-1] != "" {
			at, style = r.Add(image.Pt(2, 0)).Intersect(r), f.Accent
		}
		f.write(at, top+len(l.entries)+i, note, style)
	}
}
