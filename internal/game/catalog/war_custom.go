package catalog

import (
	"strconv"
	"strings"

	"jadewar/fourstate"
	"jadewar/internal/base/text"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// This file has wars that start from a custom position, which a user has set up piece by piece.
//
// Such a war has the option "set-by hand". Each seat's layout is then a list of pieces and their points,
// such as "9(4,1,1) F(0,5,1)", or "none" for a seat that is already defeated.

const (
	positionSourceOption = "set-by"
	customPositionSource = "hand"
	noArmy               = "none"
)

var (
	errBadSetBy        = refusal.New("set-by", "set-by can only be hand, not %s")
	errBadPlacement    = refusal.New("placed", "%s is not a piece on an open point, such as 9(4,1,1)")
	errPointOccupied   = refusal.New("crowded", "there are two pieces on %s")
	errTooMany         = refusal.AboutPiece("too-many-by-hand", "there is one %s too many in the army of seat %s")
	errOutsideOwnField = refusal.AboutPiece("away-from-home", "a %s cannot be outside its own field, as at %s")
	errNoColours       = refusal.New("no-colours-by-hand", "seat %s needs its COLOURS, and a piece that can move")
	errMissingArmy     = refusal.New("no-enemy", "each side needs an army, and so does the seat on turn")
)

// IsCustomPosition reports whether a game starts from a custom position instead of from ordinary layouts.
func IsCustomPosition(setup table.Setup) bool { return setup.Options[positionSourceOption] != "" }

// CustomWar returns a war that starts from a custom position, and the layouts to begin it with.
// The seat on turn is rules.First.
func CustomWar(
	rules fourstate.Rules, pieces *[fourstate.Points]fourstate.Piece,
) (game table.Game, layouts [table.MaxSeats]string) {
	for _, seat := range rules.Seats() {
		layouts[seat] = formatArmy(seat, pieces)
	}
	return warGame{rules: rules, isCustom: true}, layouts
}

func formatArmy(seat fourstate.Seat, pieces *[fourstate.Points]fourstate.Piece) string {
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

// placeArmy parses a seat's list of pieces, and adds them to a position.
func placeArmy(position *fourstate.Sighting, seat fourstate.Seat, army string) error {
	if army == noArmy {
		position.Defeats[seat] = fourstate.Surrendered
		return nil
	}
	spare := position.Rules.Army()
	canMove := false
	for word := range strings.FieldsSeq(strings.ToUpper(army)) {
		kind, known := fourstate.ParseKind(word[:1])
		p, err := fourstate.ParsePoint(word[1:])
		switch {
		case err != nil || !known || kind == fourstate.None || kind == fourstate.Hidden || position.Rules.Closed(p):
			return errBadPlacement.With(text.Quote(word))
		case position.Pieces[p].Kind != fourstate.None:
			return errPointOccupied.With(p.String())
		case spare[kind] == 0:
			return errTooMany.With(kind.String(), strconv.Itoa(int(seat)))
		case kind.Movable():
			canMove = canMove || p.Terrain() != fourstate.BaseDepot
		case p.Field() != int(seat):
			return errOutsideOwnField.With(kind.String(), p.String())
		default:
			// A piece that cannot move must stand where it could have been deployed.
			if err := position.Rules.CheckPlace(kind, p); err != nil {
				return err
			}
		}
		spare[kind]--
		position.Pieces[p] = fourstate.Piece{Seat: seat, Kind: kind}
	}
	if spare[fourstate.Colours] > 0 || !canMove {
		return errNoColours.With(strconv.Itoa(int(seat)))
	}
	// A missing MARSHAL counts as dead, and its death turns the COLOURS face up.
	position.Shown[seat] = spare[fourstate.Marshal] > 0
	return nil
}

// checkArmy checks a seat's list of pieces, and returns it in its standard form.
func (g warGame) checkArmy(seat int, army string) (string, error) {
	position := fourstate.Sighting{Rules: g.rules}
	err := placeArmy(&position, fourstate.Seat(seat), army)
	return formatArmy(fourstate.Seat(seat), &position.Pieces), err
}

func (g warGame) beginCustom(armies [table.MaxSeats]string) (table.Match, error) {
	position := fourstate.Sighting{Rules: g.rules, Turn: g.rules.First}
	var sideHasArmy [2]bool // The seats that play belong to the two sides alternately.
	for i, seat := range g.rules.Seats() {
		if err := placeArmy(&position, seat, armies[seat]); err != nil {
			return nil, err
		}
		sideHasArmy[i%2] = sideHasArmy[i%2] || armies[seat] != noArmy
	}
	if !sideHasArmy[0] || !sideHasArmy[1] || armies[position.Turn] == noArmy {
		return nil, errMissingArmy
	}
	// No piece is hidden, so Suppose has nothing to guess.
	return &warMatch{war: position.View().Suppose(nil), layouts: armies}, nil
}
