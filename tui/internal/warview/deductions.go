package warview

import (
	"strconv"
	"strings"

	"jadewar/fourstate"
	"jadewar/table/games"
	"jadewar/tui/internal/canvas"
)

// deductions are what the viewer can tell of the face-down pieces, from their own seat's knowledge alone.
type deductions struct {
	layouts   [4]fourstate.Layout
	knowledge *fourstate.Knowledge       // nil if deductions are off
	marks     map[fourstate.Point]string // by the piece's Home
	log       messageLog
	counter   counterView
	losses    map[lossesKey][]string // the lines that list the dead pieces
	counts    [4][fourstate.Hidden]count
	notes     [fourstate.Points]note
}

// deduce works the deductions out afresh.
func (b *board) deduce() {
	b.deductions = deductions{
		marks:  map[fourstate.Point]string{},
		losses: map[lossesKey][]string{},
	}
	if b.timeline.history == nil {
		return
	}
	b.layouts = games.LayoutsOf(b.mirror.View)
	if !b.mirror.NoDeductions {
		b.knowledge = fourstate.Deduce(b.drawn, b.timeline.history, b.layouts)
	}
	b.tally()
	for word := range strings.FieldsSeq(b.mirror.Notes) {
		number, mark, _ := strings.Cut(word, "=")
		if home, err := strconv.ParseUint(number, 10, 8); err == nil {
			b.marks[fourstate.Point(home)] = canvas.Head(mark, markWidth)
		}
	}
	for p := range fourstate.Point(fourstate.Points) {
		if career, hidden := b.hiddenAt(p); hidden {
			b.notes[p].mark = b.marks[career.Home]
			if b.knowledge != nil {
				b.notes[p].possible = b.knowledge.Possible(p)
			}
		}
	}
}

// hiddenAt returns the career of the face-down piece on p, if there is one.
func (b *board) hiddenAt(p fourstate.Point) (fourstate.Career, bool) {
	if b.timeline.history == nil || b.drawn.At(p).Kind != fourstate.Hidden {
		return fourstate.Career{}, false
	}
	return b.timeline.history.Career(p)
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

// deployed returns what the piece deployed on a point can be, living or dead. It is empty if nothing is known.
func (b *board) deployed(home fourstate.Point) fourstate.Kinds {
	seat := fourstate.Seat(home.Field())
	if kind := b.layouts[seat][home.Slot()]; kind != fourstate.None {
		return 1 << kind
	}
	if b.knowledge == nil {
		return 0
	}
	return b.knowledge.Deployed(seat, home.Slot())
}

// A count is the range of how many pieces of a kind an army can still have.
type count struct{ min, max int }

// kindCounts has a count for each kind.
type kindCounts [fourstate.Hidden]count

// add counts a piece that is one of some kinds.
func (c *kindCounts) add(possible fourstate.Kinds) {
	kinds := possible.List()
	for _, kind := range kinds {
		c[kind].max++
	}
	if len(kinds) == 1 {
		c[kinds[0]].min++
	}
}

// tally counts each army's living pieces from what they can be, and from what its dead can have been.
func (b *board) tally() {
	var isAlive [fourstate.Points]bool
	for p := range fourstate.Point(fourstate.Points) {
		if career, isOccupied := b.timeline.history.Career(p); isOccupied {
			isAlive[career.Home] = true
		}
	}
	// With three bombs, one piece of some kind was never deployed.
	undeployed := 0
	if b.view.Rules().House.ThreeBombs {
		undeployed = 1
	}
	for _, seat := range b.view.Rules().Seats() {
		var living, dead kindCounts
		for slot := range len(fourstate.Layout{}) {
			if home := seat.Home(slot); isAlive[home] {
				living.add(b.deployed(home))
			} else {
				dead.add(b.deployed(home))
			}
		}
		for kind, total := range b.view.Rules().Army() {
			b.counts[seat][kind] = count{
				min: max(living[kind].min, total-undeployed-dead[kind].max),
				max: min(living[kind].max, total-dead[kind].min),
			}
		}
	}
}

// forecast says what is certain if the picked piece attacks the one on p.
func (b *board) forecast(p fourstate.Point) (words string, bad bool) {
	rules, defenders := b.view.Rules(), []fourstate.Kind{b.view.At(p).Kind}
	if defenders[0] == fourstate.Hidden && b.knowledge != nil {
		defenders = b.knowledge.Possible(p).List()
	} else if defenders[0] == fourstate.Hidden {
		defenders = rules.Army().List()
	}
	var can [fourstate.Both + 1]bool
	for _, defender := range defenders {
		can[rules.Fight(b.pickedKind(), defender)] = true
	}
	switch wins, loses, both := can[fourstate.Wins], can[fourstate.Loses], can[fourstate.Both]; {
	case rules.Perishes(p):
		return b.T("it dies in the base-depot, whatever it meets"), true
	case wins && loses:
		return b.T("nothing is certain"), false
	case wins && both:
		return b.T("it wins, or both fall"), false
	case loses && both:
		return b.T("it cannot win"), true
	case wins:
		return b.T("it wins for certain"), false
	case loses:
		return b.T("it loses for certain"), true
	}
	return b.T("both fall for certain"), false
}
