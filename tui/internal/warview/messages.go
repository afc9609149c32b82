package warview

import (
	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
)

// A wording is a way to write a message.
type wording uint8

const (
	fullWording  wording = iota // It has tiles, both owners and the place.
	briefWording                // It has tiles and the mover's owner, and a fight fits in one row of a small terminal.
	plainWording                // It has the pieces' names in place of tiles, for the status line.
)

const (
	narrowTileWidth = 3
	wideTileWidth   = 4
	briefNameWidth  = 8
	lastFieldRow    = 5
)

// relation says what a seat is to the viewer, or is "" if the viewer has no seat.
func (b *board) relation(seat fourstate.Seat) string {
	switch me := b.me(); {
	case me < 0:
		return ""
	case seat == me:
		return b.T("you")
	case b.view.Rules().Two:
		return b.T("enemy")
	case seat == me.Ally():
		return b.T("ally")
	case seat == (me+1)%table.MaxSeats:
		return b.T("enemy|who moves next")
	}
	return b.T("enemy|who moves before")
}

// called returns what the viewer calls a seat. In Chinese, players are called by where they sit.
func (b *board) called(seat fourstate.Seat) string {
	if b.InChinese && b.me() >= 0 {
		return b.relation(seat)
	}
	return b.player(seat).Name
}

// destination says where a move without a fight goes.
func (b *board) destination(mover fourstate.Seat, to fourstate.Point) string {
	owner := fourstate.Seat(to.Field())
	_, row, _ := to.Coords()
	switch {
	case to.Field() == fourstate.Middle:
		return b.T("to the middle")
	case owner != mover && owner == b.me():
		return b.T("into your field")
	case owner != mover:
		return b.T("into %s's field", b.called(owner))
	case to.Terrain() == fourstate.SafeDepot:
		return b.T("into a safe-depot")
	case to.Terrain() == fourstate.BaseDepot:
		return b.T("into a base-depot")
	case row == 0:
		return b.T("to the front row")
	case row == lastFieldRow:
		return b.T("to the back row")
	}
	return b.T("to row %d", row+1)
}

// fightPlace says where a fight is.
func (b *board) fightPlace(p fourstate.Point) string {
	switch owner := fourstate.Seat(p.Field()); {
	case p.Field() == fourstate.Middle:
		return b.T("in the middle")
	case owner == b.me():
		return b.T("in your field")
	default:
		return b.T("in %s's field", b.called(owner))
	}
}

// A knownPiece is a piece with the kinds that the viewer knows it can be. They are empty if nothing is known.
type knownPiece struct {
	seat  fourstate.Seat
	kinds fourstate.Kinds
}

func (p knownPiece) is(kind fourstate.Kind) bool { return p.kinds == 1<<kind }

// pieceFrom returns what the viewer knows of the piece that was deployed on a point.
func (b *board) pieceFrom(home fourstate.Point) knownPiece {
	return knownPiece{seat: fourstate.Seat(home.Field()), kinds: b.deployed(home)}
}

// A narrator writes messages in one wording.
type narrator struct {
	*board
	theme   *theme.Theme
	wording wording
	// omitsDefender leaves out the owner of a piece that is attacked. Its tile still has their colour.
	omitsDefender bool
	// omitsVerb leaves "moved" out of a move without a fight.
	omitsVerb bool
}

// piece writes a piece without its owner.
func (n narrator) piece(p knownPiece) sentence {
	switch n.wording {
	case fullWording:
		return n.tileOf(n.theme, p.seat, p.kinds, n.lineTileWidth(), false).sentence()
	case briefWording:
		return n.tileOf(n.theme, p.seat, p.kinds, narrowTileWidth, false).sentence()
	case plainWording:
	}
	if kinds := p.kinds.List(); len(kinds) == 1 {
		return styled(n.kindName(kinds[0]), n.theme.Normal)
	}
	return styled(n.T("piece"), n.theme.Normal)
}

// lineTileWidth returns the width of a tile in a panel, which follows that of the pieces on the map.
func (b *board) lineTileWidth() int { return min(max(b.layout.tile, narrowTileWidth), wideTileWidth) }

// isUnknown reports whether a piece is another player's, and its tile would say nothing about its rank.
func (n narrator) isUnknown(p knownPiece) bool {
	return p.seat != n.me() && namesFor(n.Context).Guess(p.kinds, narrowTileWidth, n.ASCIISymbols) == ""
}

func (n narrator) briefName(seat fourstate.Seat) string {
	return canvas.Fit(n.called(seat), briefNameWidth)
}

// subject writes the piece that begins a sentence, with its owner.
func (n narrator) subject(p knownPiece) sentence {
	style := Game{}.Ink(n.theme, n.player(p.seat)).Text
	switch {
	case p.seat == n.me():
		return fillSlots(n.T("Your %s", slotA), style, n.piece(p))
	case n.wording == briefWording:
		return append(styled(n.briefName(p.seat)+" ", style), n.piece(p)...)
	}
	return fillSlots(n.T("%s's %s", n.called(p.seat), slotA), style, n.piece(p))
}

// object writes the piece that is attacked.
func (n narrator) object(p knownPiece) sentence {
	style := Game{}.Ink(n.theme, n.player(p.seat)).Text
	switch {
	case n.byHand && !n.view.Rules().Two:
		return styled(n.T("an enemy"), n.theme.Normal)
	case n.wording == briefWording || n.omitsDefender:
		return n.piece(p)
	case p.seat == n.me():
		return fillSlots(n.T("your %s", slotA), style, afterOwner(n.piece(p)))
	}
	return fillSlots(n.T("%s's %s", n.called(p.seat), slotA), style, afterOwner(n.piece(p)))
}

// fightVerb says what the attacker did to the defender.
func (b *board) fightVerb(outcome fourstate.Outcome, attacker, defender knownPiece) string {
	switch {
	case defender.is(fourstate.Colours):
		return b.T("captured")
	case outcome == fourstate.Both && attacker.is(fourstate.Bomb):
		return b.T("blew up")
	case outcome == fourstate.Both:
		return b.T("traded with")
	case outcome == fourstate.Loses:
		return b.T("fell to")
	case defender.is(fourstate.Mine):
		return b.T("cleared")
	}
	return b.T("took")
}

// move returns what happened in a move, and for a fight also where it happened.
func (n narrator) move(report fourstate.Report, e entry) (what, where sentence) {
	attacker, defender := n.pieceFrom(e.attacker), n.pieceFrom(e.defender)
	if n.byHand {
		// A position that was set up by hand has no history that identifies its pieces.
		attacker = knownPiece{seat: report.Seat}
		defender = knownPiece{seat: report.Seat.Ally()}
	}
	subject := n.subject(attacker)
	if report.Outcome == fourstate.Moves {
		if n.wording == briefWording && n.isUnknown(attacker) {
			subject = styled(n.briefName(attacker.seat), Game{}.Ink(n.theme, n.player(attacker.seat)).Text)
		}
		words := n.destination(report.Seat, report.Move.To)
		if n.wording == plainWording {
			return fillSlots(n.T("%s moved %s", slotA, words), n.theme.Normal, subject), nil
		}
		if n.omitsVerb || n.InChinese {
			// In Chinese, the destination has a verb of its own.
			return fillSlots(slotA+" "+words, n.theme.Faint, subject), nil
		}
		return fillSlots(n.T("%s moved %s", slotA, words), n.theme.Faint, subject), nil
	}
	verb := n.fightVerb(report.Outcome, attacker, defender)
	what = fillSlots(n.T("%s %s %s|a fight", slotA, verb, slotB), n.theme.Normal, subject, n.object(defender))
	if n.wording == briefWording {
		return what, nil
	}
	return what, styled(n.fightPlace(report.Move.To), n.theme.Faint)
}

// A message is what is said of one event.
type message struct {
	what, where  sentence // Either may be empty.
	consequences []sentence
}

func (n narrator) message(index int) message {
	var m message
	event := n.mirror.Events[index]
	report := games.ReportOf(event)
	add := func(text string) { m.consequences = append(m.consequences, styled(text, n.theme.Accent)) }
	switch {
	case report.Moved:
		m.what, m.where = n.move(report, n.timeline.after(index+1))
		if n.view.Rules().Perishes(report.Move.To) && report.Outcome <= fourstate.Wins {
			add(n.T("dies in the base-depot"))
		}
	case event.Verb == table.Skip:
		add(n.T("%s missed a turn", n.called(report.Seat)))
	case event.Verb == table.Peace:
		add(n.T("all agreed to PEACE"))
	}
	for seat, at := range report.Shown {
		if at != 0 {
			add(n.T("%s's %s fell", n.called(fourstate.Seat(seat)), n.kindName(fourstate.Marshal)))
		}
	}
	for _, defeat := range event.Defeats {
		add(Game{}.Defeat(n.Language, n.called(fourstate.Seat(defeat.Seat)), defeat.Cause))
	}
	return m
}

// lines wraps the message of an event. It leaves out the defender's owner where that would cost a row, or make two
// tiles touch.
func (n narrator) lines(event, width int) []sentence {
	const minWidthForVerb = 32
	n.omitsVerb = width < minWidthForVerb
	lines := n.message(event).lines(width)
	if len(lines) <= 1 {
		return lines
	}
	n.omitsDefender = true
	shorter := n.message(event).lines(width)
	if len(shorter) < len(lines) || lines[0].touches(lines[1]) {
		return shorter
	}
	return lines
}

// lines wraps a message. The place of a fight is kept whole, on a line of its own if need be.
func (m message) lines(width int) []sentence {
	var lines []sentence
	if m.what != nil {
		lines = m.what.wrap(width)
	}
	if last := len(lines) - 1; m.where != nil && lines[last].width()+1+m.where.width() <= width {
		lines[last] = append(append(lines[last], span{text: " "}), m.where...)
	} else if m.where != nil {
		lines = append(lines, m.where.wrap(width)...)
	}
	for _, consequence := range m.consequences {
		lines = append(lines, consequence.wrap(width)...)
	}
	return lines
}
