package warview

import (
	"jadewar/fourstate"
	"jadewar/internal/engine"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
)

// This file decides the label and the colours of a piece, both on the map and in a line of text.

const (
	movedMark   = "·" // on a face-down piece that has moved
	unknownMark = "?" // on a piece in a line of text, if nothing is known of it
)

// A tile is a piece as it is drawn in a line of text.
type tile struct {
	label string
	style canvas.Style
}

// A note is what the viewer knows or guesses about a face-down piece.
type note struct {
	mark      string // the viewer's own
	possible  fourstate.Kinds
	likeliest fourstate.Kind // by an engine's odds, if there are any
	chance    float64
	moved     bool
}

// tileOf returns the tile of a seat's piece, of which the viewer knows only that it is one of some kinds.
// Its label has exactly the width, which is at least 3. A dead piece is dimmed.
func (b *board) tileOf(t *theme.Theme, seat fourstate.Seat, possible fourstate.Kinds, width int, dead bool) tile {
	ink := Game{}.Ink(t, b.player(seat))
	faceUp := b.isFaceUp(seat, possible)
	sign := ""
	if needsSigns(t, b.ASCIISymbols) && (!faceUp || seat != b.bottom()) {
		sign = Sign(b.view.Rules(), b.bottom(), seat)
	}
	text := namesFor(b.Context).Guess(possible, width-canvas.Width(sign), b.ASCIISymbols)
	if text == "" {
		text = unknownMark
	}
	style := ink.Hidden
	if dead {
		style = ink.Dead
	} else if faceUp {
		style = ink.Face
	}
	return tile{label: canvas.Centred(sign+text, width), style: style}
}

// isFaceUp reports whether the viewer sees a piece's rank. A rank that has only been deduced does not count.
func (b *board) isFaceUp(seat fourstate.Seat, possible fourstate.Kinds) bool {
	seesArmy := seat == b.me() || b.byHand || b.layouts[seat] != fourstate.Layout{}
	return len(possible.List()) == 1 && (seesArmy || possible.Has(fourstate.Colours))
}

// needsSigns reports whether pieces must show their owner's sign, because colours cannot be relied on.
func needsSigns(t *theme.Theme, ascii bool) bool { return !t.Coloured() || t.ColourBlind || ascii }

// tileAt returns the tile of a piece on the map. Its label is not padded.
func (s *scene) tileAt(t *theme.Theme, ascii bool, l Layout, piece fourstate.Piece, n note) tile {
	sign := Sign(s.view.Rules(), l.bottom, piece.Seat)
	faceUp := piece.Kind != fourstate.Hidden
	prefix := ""
	if needsSigns(t, ascii) && (!faceUp || piece.Seat != l.bottom) {
		prefix = sign
	}
	width := l.tile - canvas.Width(prefix)
	if faceUp {
		return tile{label: prefix + s.names.Of(piece.Kind, width), style: s.inks[piece.Seat].Face}
	}
	label := prefix + n.text(s.names, width, ascii)
	if label == "" && !t.Shaded() {
		// Without a darker shade, a blank tile would look like a gap between the face-up ones.
		label = sign
	}
	if n.moved && canvas.Width(label) < l.tile {
		label += movedMark
	}
	return tile{label: label, style: s.inks[piece.Seat].Hidden}
}

// text returns the engine's guess, or else the viewer's mark, or else what has been deduced.
func (n note) text(names Names, width int, ascii bool) string {
	const minWidthForChance = 5
	hasOdds := n.likeliest != fourstate.None && n.chance < 1
	switch {
	case hasOdds && width < minWidthForChance:
		return canvas.Head(names.initial(n.likeliest)+"?", width)
	case hasOdds:
		name := names.initial(n.likeliest)
		return name + canvas.Tail(" "+engine.FormatPercent(n.chance), width-canvas.Width(name))
	case kindMarks[n.mark]:
		// A guess must not look like a rank that is known.
		return canvas.Head(n.mark+"?", width)
	case n.mark != "":
		return n.mark
	}
	return names.Guess(n.possible, width, ascii)
}

// kindMarks has the marks that are a piece's name, in either language.
var kindMarks = func() map[string]bool {
	marks := map[string]bool{}
	for _, kind := range kindsByRank {
		marks[Numbers.initial(kind)] = true
		marks[Chinese.initial(kind)] = true
	}
	return marks
}()

// noteMoves records which face-down pieces have ever moved. A table without deductions leaves that to memory too.
func (b *board) noteMoves() {
	for p := range fourstate.Point(fourstate.Points) {
		career, hidden := b.hiddenAt(p)
		b.notes[p].moved = hidden && career.Moves > 0 && !b.mirror.NoDeductions
	}
}
