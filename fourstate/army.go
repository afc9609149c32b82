package fourstate

import "strings"

// A Kind is a type of piece. The kinds from Sapper to Marshal are ranks, and a higher rank beats a lower one.
type Kind uint8

// The kinds of piece.
const (
	None Kind = iota // no piece at all
	Sapper
	Lieutenant
	Captain
	Major
	Colonel
	Brigadier
	MajorGeneral
	General
	Marshal
	Mine
	Bomb
	Colours // the flag
	Hidden  // a piece that the viewer sees face down
)

// kindCodes holds the character for each Kind.
const kindCodes = ".123456789MBF?"

// kindNames holds the name of each Kind. The pieces have the names that the game x4war gives them, including its
// abbreviations F_LIEUTENANT (first lieutenant) and M_GENERAL (major general).
var kindNames = [...]string{
	"nothing", "SAPPER", "F_LIEUTENANT", "CAPTAIN", "MAJOR", "COLONEL", "BRIGADIER",
	"M_GENERAL", "GENERAL", "MARSHAL", "MINE", "BOMB", "COLOURS", "hidden piece",
}

func (k Kind) String() string { return kindNames[k] }

// Code returns the character that stands for k in a layout.
func (k Kind) Code() string { return kindCodes[k : k+1] }

// Movable reports whether a piece of this kind may ever move.
func (k Kind) Movable() bool { return k != Mine && k != Colours && k != None }

// An Army counts pieces by [Kind]. Hidden is the last Kind, so the array has an element for each of the others.
type Army [Hidden]int

// List returns one entry for each piece: the COLOURS, then the ranks from the
// MARSHAL down, the MINEs and the BOMBs.
func (a Army) List() []Kind {
	var list []Kind
	for _, k := range [...]Kind{
		Colours, Marshal, General, MajorGeneral, Brigadier, Colonel, Major, Captain, Lieutenant, Sapper, Mine, Bomb,
	} {
		for range a[k] {
			list = append(list, k)
		}
	}
	return list
}

// A Piece is a kind and its owner. The zero Piece is an empty point.
type Piece struct {
	Seat Seat
	Kind Kind
}

// ParseKind returns the kind whose [Kind.Code] is code, in any letter case, and whether there is one.
func ParseKind(code string) (Kind, bool) {
	i := strings.Index(kindCodes, strings.ToUpper(code))
	if len(code) != 1 || i < 0 {
		return None, false
	}
	return Kind(i), true
}
