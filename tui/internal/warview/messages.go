package warview

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/view"
)

// A span is some words in one style.
type span struct {
	text  string
	style canvas.Style
}

// A sentence is words in several styles.
type sentence []span

func (s sentence) String() (text string) {
	for _, part := range s {
		text += part.text
	}
	return text
}

// slots stand for spans in a phrase. No name can hold one.
const slotA, slotB = "\x01", "\x02"

// fill puts spans in the slots of a phrase, whose own words have a style.
func fill(phrase string, style canvas.Style, spans ...span) (s sentence) {
	for {
		at := strings.IndexAny(phrase, slotA+slotB)
		if at < 0 {
			return append(s, span{phrase, style})
		}
		s, phrase = append(s, span{phrase[:at], style}, spans[phrase[at]-1]), phrase[at+1:]
	}
}

// wrap breaks a sentence into lines.
func (s sentence) wrap(width int) (lines []sentence) {
	text, rest := s.String(), slices.Clone(s)
	take := func(bytes int) (taken sentence) {
		for text = text[bytes:]; bytes > 0; {
			n := min(bytes, len(rest[0].text))
			taken, rest[0].text, bytes = append(taken, span{rest[0].text[:n], rest[0].style}), rest[0].text[n:], bytes-n
			rest = rest[boardui.Pick(rest[0].text == "", 1, 0):]
		}
		return taken
	}
	for _, line := range canvas.Wrap(text, width) {
		take(strings.Index(text, line))
		lines = append(lines, take(len(line)))
	}
	return lines
}

// relation says what a seat is to the viewer, or is "" if they have none.
func (b *board) relation(seat fourstate.Seat) string {
	switch me := b.me(); {
	case me < 0:
		return ""
	case seat == me:
		return b.T("you")
	case b.view.Rules().Two:
		return b.T("enemy")
	default:
		return [...]string{1: b.T("enemy|who moves next"), 2: b.T("ally"), 3: b.T("enemy|who moves before")}[(seat-me)&3]
	}
}

// called returns what the viewer calls a seat. In Chinese, players go by where they sit.
func (b *board) called(seat fourstate.Seat) string {
	return boardui.Pick(b.InChinese && b.me() >= 0, b.relation(seat), b.player(seat).Name)
}

// piece names a piece by as much as the viewer knows of it, to begin a sentence or inside one.
func (b *board) piece(seat fourstate.Seat, known fourstate.Kinds, begins bool) string {
	kinds, owner, mine := known.List(), b.called(seat), seat == b.me()
	switch {
	case len(kinds) != 1 && mine:
		return boardui.Pick(begins, b.T("You"), b.T("your piece"))
	case len(kinds) != 1:
		return boardui.Pick(begins, owner, b.T("%s's piece", owner))
	case mine:
		return boardui.Pick(begins, b.T("Your %s", b.kindName(kinds[0])), b.T("your %s", b.kindName(kinds[0])))
	case b.InChinese && b.me() < 0:
		return b.kindName(kinds[0])
	}
	return b.T("%s's %s", owner, b.kindName(kinds[0]))
}

// moveSentence words a move.
func (b *board) moveSentence(t *theme.Theme, report fourstate.Report, e entry) sentence {
	attacker, defender, victim := b.deployed(e.attacker), b.deployed(e.defender), fourstate.Seat(e.defender.Field())
	if b.byHand {
		attacker, defender, victim = 0, 0, report.Seat^2
	}
	const bomb = 1 << fourstate.Bomb
	mover, fight := report.Seat, report.Outcome != fourstate.Moves
	if report.Outcome == fourstate.Both && defender == bomb && attacker != bomb {
		mover, victim, attacker, defender = victim, mover, defender, attacker
	}
	phrase := [...]string{
		fourstate.Moves: b.T("%s moved", slotA), fourstate.Wins: b.T("%s took %s", slotA, slotB),
		fourstate.Loses: b.T("%s fell to %s", slotA, slotB), fourstate.Both: b.T("%s traded with %s", slotA, slotB),
	}[report.Outcome]
	first := span{b.piece(mover, attacker, true), Game{}.Ink(t, b.player(mover)).Text}
	second := span{b.piece(victim, defender, false), Game{}.Ink(t, b.player(victim)).Text}
	switch {
	case report.Outcome == fourstate.Both && attacker == bomb:
		phrase = b.T("%s blew up %s", slotA, slotB)
	case report.Outcome == fourstate.Wins && defender == 1<<fourstate.Mine:
		phrase = b.T("%s cleared %s", slotA, slotB)
	case defender == 1<<fourstate.Colours:
		phrase = b.T("%s captured %s", slotA, slotB)
	case report.Outcome == fourstate.Loses && len(attacker.List()) != 1:
		phrase = b.T("%s lost a piece to %s", slotA, slotB)
	}
	if len(defender.List()) != 1 && victim != b.me() && report.Outcome != fourstate.Wins && attacker != bomb {
		second.text = b.called(victim)
	}
	if b.byHand && !b.view.Rules().Two {
		second = span{b.T("an enemy"), t.Strong}
	}
	first.style.Bold, second.style.Bold = fight, fight
	words := fill(phrase, boardui.Pick(fight, t.Strong, t.Faint), first, second)
	if owner := b.called(mover); !strings.Contains(first.text, owner) && b.me() < 0 {
		words = append(sentence{{b.T("%s: %s", owner, ""), first.style}}, words...)
	}
	return words
}

// messages words an event: its step first, then whatever followed from it.
func (b *board) messages(t *theme.Theme, index int) (all []sentence) {
	event := b.mirror.Events[index]
	report := games.ReportOf(event)
	add := func(text string) { all = append(all, sentence{{text, t.Accent}}) }
	switch {
	case report.Moved:
		all = append(all, b.moveSentence(t, report, b.timeline.after(index+1)))
		if b.view.Rules().Perishes(report.Move.To) && report.Outcome <= fourstate.Wins {
			add(b.T("dies in the base-depot"))
		}
	case event.Verb == table.Skip:
		add(b.T("%s missed a turn", b.called(report.Seat)))
	case event.Verb == table.Peace:
		add(b.T("all agreed to PEACE"))
	}
	for seat, at := range report.Shown {
		if at != 0 {
			add(b.T("%s's MARSHAL fell", b.called(fourstate.Seat(seat))))
		}
	}
	for _, d := range event.Defeats {
		add(Game{}.Defeat(b.Language, b.called(fourstate.Seat(d.Seat)), d.Cause))
	}
	return all
}

// A wrapping is all that the lines of an event's messages depend on, besides what the viewer knows.
type wrapping struct {
	theme        *theme.Theme
	event, width int
}

func (b *board) wrapped(t *theme.Theme, event, width int) []sentence {
	key := wrapping{t, event, width}
	if _, known := b.lines[key]; !known {
		for _, message := range b.messages(t, event) {
			b.lines[key] = append(b.lines[key], message.wrap(width)...)
		}
	}
	return b.lines[key]
}

// drawMessages draws the latest messages, or just those of fights, and returns the points of the move that is pointed
// at.
// Each move's points stand beside it where there is room. Otherwise the heading has those of the one pointed at, or of
// the latest.
func (b *board) drawMessages(f *boardui.Frame, r image.Rectangle, onlyFights bool) (lit []fourstate.Point) {
	const routeWidth, mostSkimmed = 16, 500
	type line struct {
		event int
		words sentence
		first bool
	}
	events, width := b.events(), r.Dx()-2
	numberWidth, beside := boardui.Pick(width >= 30, 4, 0), width >= 42 && !onlyFights
	var lines []line // the latest first
	last := len(events) - 1 - boardui.Pick(onlyFights, 0, b.scrolled)
	for i := last; i > max(last-mostSkimmed, -1) && len(lines) < r.Dy()-1; i-- {
		if onlyFights && !(Game{}).IsFight(events[i]) {
			continue
		}
		for n, words := range slices.Backward(b.wrapped(f.Theme, i, width-numberWidth-boardui.Pick(beside, routeWidth, 0))) {
			lines = append(lines, line{i, words, n == 0})
		}
	}
	lines = lines[:min(len(lines), r.Dy()-1)]
	slices.Reverse(lines)
	// Half a sentence at the top would only mislead.
	lines = lines[max(slices.IndexFunc(lines, func(l line) bool { return l.first }), 0):]
	pointed, note := -1, ""
	if row := b.mouseAt.Y - r.Min.Y - 1; !b.keyboard && b.mouseAt.In(r) && row >= 0 && row < len(lines) {
		pointed = lines[row].event
	}
	if about := boardui.Pick(pointed >= 0, pointed, last); about >= 0 && !beside && (pointed >= 0 || !onlyFights) {
		note = view.Written(events[about].Move)
	}
	inside := f.Card(r, boardui.Pick(onlyFights, b.T("Fights"), b.T("Messages")), note)
	if len(events) == 0 && b.mirror.View != nil {
		f.Paragraph(inside, b.T("Every move and fight is told here."), f.Faint)
	}
	f.OnWheel(r, func(by int) { b.scrolled = max(min(b.scrolled-by, len(events)-1), 0) })
	for i, l := range lines {
		y, event := inside.Min.Y+i, events[l.event]
		moved := event.Verb == table.Move
		if l.event == pointed && moved {
			report := games.ReportOf(event)
			lit = []fourstate.Point{report.Move.From, report.Move.To}
			f.Tint(boardui.Row(r.Min.X, y, r.Dx()), f.Button.BG)
		}
		if l.first && (Game{}).IsFight(event) {
			f.Set(r.Min.X, y, '*', f.Warning)
		}
		if l.first && moved && numberWidth > 0 && !b.byHand {
			f.Right(
				boardui.Row(inside.Min.X, y, numberWidth-1),
				y,
				strconv.Itoa(b.timeline.after(l.event+1).move),
				f.Faint,
			)
		}
		if l.first && beside {
			f.Right(inside, y, view.Written(event.Move), f.Faint)
		}
		x := inside.Min.X + numberWidth
		for _, part := range l.words {
			x = f.Text(x, y, part.text, part.style)
		}
		if b.stage.CanAct() && b.stage.Annotations() == nil {
			f.OnClick(boardui.Row(r.Min.X, y, r.Dx()), func() { b.lookBack(l.event + 1) })
		}
	}
	if b.mirror.View == nil {
		f.Paragraph(inside, b.deployingNote(), f.Faint)
	}
	return lit
}

func (b *board) deployingNote() string {
	if b.view.Rules().CheckPlace(fourstate.Bomb, 0) != nil {
		return b.T("COLOURS on a { }.\nMINEs in the back two rows. No BOMB in front.\nNothing on a ( ).")
	}
	return b.T("COLOURS on a { }.\nMINEs in the back two rows.\nNothing on a ( ).")
}
