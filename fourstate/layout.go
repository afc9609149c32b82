package fourstate

import (
	"slices"
	"strconv"
	"strings"
)

// A Layout is an army deployed on a field: six rows of five, front row first,
// from its owner's left. An index into it is called a slot. A draft is an unfinished
// layout, in which some depots hold None.
type Layout [fieldPoints]Kind

const defaultLayout = "73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13"

// DefaultLayout returns a layout that every set of rules allows.
func DefaultLayout() Layout {
	l, _ := ParseLayout(defaultLayout)
	return l
}

func (l Layout) String() string {
	var b strings.Builder
	for slot, kind := range l {
		if slot > 0 && slot%FieldCols == 0 {
			b.WriteByte('/')
		}
		b.WriteString(kind.Code())
	}
	return b.String()
}

// Mirror returns l with left and right exchanged.
func (l Layout) Mirror() Layout {
	for row := range slices.Chunk(l[:], FieldCols) {
		slices.Reverse(row)
	}
	return l
}

// Spare returns the pieces of the army that l does not deploy.
func (r Rules) Spare(l Layout) Army {
	spare := r.Army()
	for _, kind := range l {
		if kind != None {
			spare[kind]--
		}
	}
	return spare
}

// CheckPlace returns the reason why a piece may not be deployed on a point, or nil.
func (r Rules) CheckPlace(kind Kind, p Point) error {
	_, row, _ := p.Coords()
	switch {
	case kind == None:
		return nil
	case p.Terrain() == SafeDepot:
		return ErrOnSafeDepot.With(kind.String(), p.String())
	case kind == Colours && p.Terrain() != BaseDepot:
		return ErrColoursPlace.With(kind.String(), p.String())
	case kind == Mine && row < FieldRows-2:
		return ErrMinePlace.With(kind.String(), p.String())
	case kind == Bomb && row == 0 && (r.Modern || r.House.NoFrontBomb):
		return ErrFrontBomb.With(kind.String(), p.String())
	}
	return nil
}

// CheckDraft returns an error for the first piece of an unfinished layout that breaks a rule, or nil.
func (r Rules) CheckDraft(s Seat, l Layout) error {
	if !r.Plays(s) {
		return ErrSeat.With(strconv.Itoa(int(s)))
	}
	spare := r.Army()
	for slot, kind := range l {
		if kind == None {
			continue
		}
		if kind >= Hidden {
			return ErrPieceCode.With(Hidden.Code())
		}
		if err := r.CheckPlace(kind, s.Home(slot)); err != nil {
			return err
		}
		spare[kind]--
		if spare[kind] < 0 {
			return ErrTooMany.With(kind.String(), s.Home(slot).String())
		}
	}
	return nil
}

// CheckLayout returns the reason why s may not start a war with l, or nil.
func (r Rules) CheckLayout(s Seat, l Layout) error {
	if err := r.CheckDraft(s, l); err != nil {
		return err
	}
	for slot, kind := range l {
		if p := s.Home(slot); kind == None && p.Terrain() != SafeDepot {
			return ErrUnfinished.With(p.String())
		}
	}
	if r.Spare(l)[Colours] > 0 {
		return ErrNoColours
	}
	return nil
}
