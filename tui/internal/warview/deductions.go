package warview

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"jadewar/fourstate"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/ui"
)

var errNothingToMark = refusal.New("nothing-to-mark", "point at a face-down piece to mark it")

// markWidth is the room for a note on a face-down piece.
const markWidth = 2

// deductions are what the viewer can tell of the face-down pieces, from their own seat's knowledge alone.
type deductions struct {
	layouts   [4]fourstate.Layout
	knowledge *fourstate.Knowledge       // nil if deductions are off
	marks     map[fourstate.Point]string // by the piece's Home
	notes     [fourstate.Points]string
}

// deduce works the deductions out afresh.
func (b *board) deduce() {
	b.deductions = deductions{marks: map[fourstate.Point]string{}}
	if b.timeline.history == nil {
		return
	}
	b.layouts = games.LayoutsOf(b.mirror.View)
	if !b.mirror.NoDeductions {
		b.knowledge = fourstate.Deduce(b.view, b.timeline.history, b.layouts)
	}
	for word := range strings.FieldsSeq(b.mirror.Notes) {
		number, mark, _ := strings.Cut(word, "=")
		if home, err := strconv.ParseUint(number, 10, 8); err == nil {
			b.marks[fourstate.Point(home)] = canvas.Fit(mark, markWidth)
		}
	}
	for p := range fourstate.Point(fourstate.Points) {
		if career, hidden := b.hiddenAt(p); hidden {
			b.notes[p] = b.marks[career.Home]
			if b.notes[p] == "" && b.knowledge != nil {
				b.notes[p] = b.shortForm(b.knowledge.Possible(p))
			}
		}
	}
}

// hiddenAt returns the story of the face-down piece on p, if there is one.
func (b *board) hiddenAt(p fourstate.Point) (fourstate.Career, bool) {
	if b.timeline.history == nil || b.view.At(p).Kind != fourstate.Hidden {
		return fourstate.Career{}, false
	}
	return b.timeline.history.Career(p)
}

// shortForm fits what a piece can be into two cells, if it is worth the room.
func (b *board) shortForm(possible fourstate.Kinds) string {
	ascii, _ := b.Charset()
	switch kinds := possible.List(); {
	case len(kinds) == 1:
		return namesFor(b.Context).Of(kinds[0], markWidth)
	case len(kinds) == 0 || kinds[0] <= fourstate.Lieutenant || kinds[0] > fourstate.Marshal,
		possible.Has(fourstate.Bomb) || possible.Has(fourstate.Colours):
		return ""
	case possible.Has(fourstate.Mine):
		return kinds[0].Code() + fourstate.Mine.Code()
	case ascii:
		return kinds[0].Code() + "+"
	default:
		return "≥" + kinds[0].Code()
	}
}

// canBe words what the face-down piece on p can be.
func (b *board) canBe(p fourstate.Point) string {
	kinds := b.knowledge.Possible(p).List()
	var parts []string
	for len(kinds) > 0 {
		run := 1
		for run < len(kinds) && kinds[run] == kinds[run-1]+1 && kinds[run] <= fourstate.Marshal {
			run++
		}
		switch {
		case run > 2:
			parts = append(parts, b.T("%s to %s", b.kindName(kinds[0]), b.kindName(kinds[run-1])))
		default:
			run, parts = 1, append(parts, b.kindName(kinds[0]))
		}
		kinds = kinds[run:]
	}
	return strings.Join(parts, b.T(", "))
}

// pointedCareer returns the story of the face-down piece under the cursor, if it has one.
func (b *board) pointedCareer() (fourstate.Career, bool) {
	career, hidden := b.hiddenAt(b.cursor.point)
	return career, b.cursor.onMap && b.cursor != b.stale && hidden && b.knowledge != nil && career.Moves+len(career.Fights) > 0
}

func (b *board) drawCareer(f *ui.Frame, r image.Rectangle, career fourstate.Career) {
	inside := f.Box(r, b.T("this piece"), f.Accent, f.Accent)
	lines := []string{b.T("from %s, moves: %d", career.Home, career.Moves)}
	if career.Turned {
		lines = append(lines, b.T("turned on the railway"))
	}
	fights := career.Fights[max(len(career.Fights)+len(lines)-inside.Dy(), 0):]
	for _, fight := range fights {
		other := fourstate.Seat(fight.Against.Field())
		victim := b.T("a piece of %s", b.player(other).Name)
		if kind := b.layouts[other][fight.Against.Slot()]; kind != fourstate.None {
			victim = b.kindName(kind)
		}
		lines = append(lines, b.T("%d: beat %s", fight.Number, victim))
	}
	for i, line := range lines {
		f.Line(inside, inside.Min.Y+i, line, f.Normal)
	}
}

func (b *board) markCommand() ui.Command {
	_, hidden := b.hiddenAt(b.cursor.point)
	return ui.Bind("m", b.T("mark"), b.mark).Unless(ui.ErrIf(!hidden || !b.cursor.onMap, errNothingToMark))
}

// mark asks for a private mark for the piece under the cursor. The table keeps it with the seat.
func (b *board) mark() {
	career, hidden := b.hiddenAt(b.cursor.point)
	if !hidden || !b.cursor.onMap || !b.stage.CanAct() {
		return
	}
	b.overlay = b.Prompt(b.T("Mark"), b.T("Up to two characters that only you see. None removes it."), ui.NewInput(b.marks[career.Home], markWidth), func(mark string) {
		b.marks[career.Home] = strings.Join(strings.Fields(canvas.Tail(mark, markWidth)), "")
		var notes []string
		for _, home := range slices.Sorted(maps.Keys(b.marks)) {
			if b.marks[home] != "" {
				notes = append(notes, fmt.Sprintf("%d=%s", home, b.marks[home]))
			}
		}
		b.stage.Act(table.Action{Verb: table.Note, Text: strings.Join(notes, " ")})
	})
}
