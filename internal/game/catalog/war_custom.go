package catalog

import (
	"strconv"
	"strings"

	"jadewar/fourstate"
	"jadewar/internal/base/text"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// A war that is set up by hand has the option setBy. Each of its layouts is then a
// list of pieces and their points, such as 9(4,1,1) F(0,5,1), or noArmy for a seat that is out.
const (
	setBy  = "set-by"
	hand   = "hand"
	noArmy = "none"
)

var (
	errSetBy     = refusal.New("set-by", "set-by can only be hand, not %s")
	errPlaced    = refusal.New("placed", "%s is not a piece on an open point, such as 9(4,1,1)")
	errCrowded   = refusal.New("crowded", "there are two pieces on %s")
	errTooMany   = refusal.AboutPiece("too-many-by-hand", "there is one %s too many in the army of seat %s")
	errAway      = refusal.AboutPiece("away-from-home", "a %s cannot be outside its own field, as at %s")
	errNoColours = refusal.New("no-colours-by-hand", "seat %s needs its COLOURS, and a piece that can move")
	errNoEnemy   = refusal.New("no-enemy", "each side needs an army, and so does the seat on turn")
)

// ByHand reports whether a game starts from a position that was set up by hand, and so has no history before it.
func ByHand(setup table.Setup) bool { return setup.Options[setBy] != "" }

// WarByHand returns a war that starts with some pieces, and the layouts to begin it with. The seat on turn is rules.First.
func WarByHand(rules fourstate.Rules, pieces *[fourstate.Points]fourstate.Piece) (game table.Game, layouts [table.MaxSeats]string) {
	for _, seat := range rules.Seats() {
		layouts[seat] = writeArmy(seat, pieces)
	}
	return warGame{rules, true}, layouts
}

func writeArmy(seat fourstate.Seat, pieces *[fourstate.Points]fourstate.Piece) string {
	var words []string
	for p, piece := range pieces {
		if piece.Kind != fourstate.None && piece.Seat == seat {
			words = append(words, piece.Kind.Code()+fourstate.Point(p).String())
		}
	}
	if words == nil {
		return noArmy
	}
	return strings.Join(words, " ")
}

// placeArmy adds a seat's pieces to a position.
func placeArmy(seen *fourstate.Sighting, seat fourstate.Seat, army string) error {
	if army == noArmy {
		seen.Defeats[seat] = fourstate.Surrendered
		return nil
	}
	spare, mobile, number := seen.Rules.Army(), false, strconv.Itoa(int(seat))
	for word := range strings.FieldsSeq(strings.ToUpper(army)) {
		kind, known := fourstate.ParseKind(word[:1])
		p, err := fourstate.ParsePoint(word[1:])
		switch {
		case err != nil || !known || kind == fourstate.None || kind == fourstate.Hidden || seen.Rules.Closed(p):
			return errPlaced.With(text.Quote(word))
		case seen.Pieces[p].Kind != fourstate.None:
			return errCrowded.With(p.String())
		case spare[kind] == 0:
			return errTooMany.With(kind.String(), number)
		case !kind.Movable() && p.Field() != int(seat):
			return errAway.With(kind.String(), p.String())
		case !kind.Movable():
			err = seen.Rules.CheckPlace(kind, p)
		}
		if err != nil {
			return err
		}
		spare[kind]--
		seen.Pieces[p], mobile = fourstate.Piece{Seat: seat, Kind: kind}, mobile || kind.Movable() && p.Terrain() != fourstate.BaseDepot
	}
	if spare[fourstate.Colours] > 0 || !mobile {
		return errNoColours.With(number)
	}
	seen.Shown[seat] = spare[fourstate.Marshal] > 0
	return nil
}

func (g warGame) checkArmy(seat int, army string) (string, error) {
	seen := fourstate.Sighting{Rules: g.rules}
	err := placeArmy(&seen, fourstate.Seat(seat), army)
	return writeArmy(fourstate.Seat(seat), &seen.Pieces), err
}

func (g warGame) beginByHand(armies [table.MaxSeats]string) (table.Match, error) {
	seen := fourstate.Sighting{Rules: g.rules, Turn: g.rules.First}
	var sides [2]bool
	for i, seat := range g.rules.Seats() {
		if err := placeArmy(&seen, seat, armies[seat]); err != nil {
			return nil, err
		}
		sides[i%2] = sides[i%2] || armies[seat] != noArmy
	}
	if !sides[0] || !sides[1] || armies[seen.Turn] == noArmy {
		return nil, errNoEnemy
	}
	return &warMatch{war: seen.View().Suppose(nil), layouts: armies}, nil
}
