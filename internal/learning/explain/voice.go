package explain

import (
	"fmt"
	"strings"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/table"
)

// Nobody is the [Voice.You] of a text that calls every player by name.
const Nobody = -1

// A Voice says how to word facts for one reader.
type Voice struct {
	i18n.Language
	Players []table.Player
	// You is the seat that is called "you", or [Nobody].
	You int
	// Tiles writes each piece as a marker, which a screen replaces with the piece's tile. See [SplitTiles].
	Tiles bool
}

// NewVoice returns a voice that writes plain text. In English it uses the screens' names for the pieces.
func NewVoice(l i18n.Language, players []table.Player, you int) Voice {
	if !l.IsChinese() {
		l = i18n.ScreenEnglish()
	}
	return Voice{Language: l, Players: players, You: you}
}

// Name returns the name of a seat's player, even if that is the reader.
func (v Voice) Name(seat int) string {
	for _, player := range v.Players {
		if player.Seat == seat && player.Name != "" {
			return player.Name
		}
	}
	return v.T("seat %d", seat)
}

// Player returns the words for a player in the middle of a sentence.
func (v Voice) Player(seat int) string {
	if seat == v.You {
		return v.T("you")
	}
	return v.Name(seat)
}

// Subject returns the words for a player at the start of a sentence.
func (v Voice) Subject(seat int) string {
	if seat == v.You {
		return v.T("You")
	}
	return v.Name(seat)
}

// Owned puts the words for a seat's player before a thing that is theirs, as in "your flag".
func (v Voice) Owned(seat int, thing string) string {
	if seat == v.You {
		return v.T("your %s", thing)
	}
	return v.T("%s's %s", v.Name(seat), thing)
}

// OwnedSubject is like [Voice.Owned], for the start of a sentence.
func (v Voice) OwnedSubject(seat int, thing string) string {
	if seat == v.You {
		return v.T("Your %s", thing)
	}
	return v.Owned(seat, thing)
}

// NumMoves returns the words for a number of moves.
func (v Voice) NumMoves(count int) string {
	if count == 1 {
		return v.T("one move")
	}
	return v.T("%d moves|a count", count)
}

// Piece returns the words for a piece and its owner. Without tiles, they also say where it stands.
func (v Voice) Piece(p Piece) string { return v.Owned(int(p.Seat), v.placed(p)) }

// PieceSubject is like [Voice.Piece], for the start of a sentence.
func (v Voice) PieceSubject(p Piece) string { return v.OwnedSubject(int(p.Seat), v.placed(p)) }

func (v Voice) placed(p Piece) string {
	if v.Tiles {
		return v.Kind(p)
	}
	return v.T("%s at %s", v.Kind(p), p.At)
}

// Kind returns the words for what is known of a piece, without its owner.
func (v Voice) Kind(p Piece) string {
	if v.Tiles {
		return fmt.Sprintf(tileMark+tileFormat+tileMark, p.Seat, p.Kinds)
	}
	kinds := p.Kinds.List()
	lowest, highest := kinds[0], kinds[len(kinds)-1]
	switch {
	case lowest == highest:
		return v.Translate(lowest.String())
	case highest <= fourstate.Marshal && lowest > fourstate.Lieutenant:
		return v.T("%s or higher", v.Translate(lowest.String()))
	}
	return v.T("face-down piece")
}

// tileMark surrounds the description of a tile. It is a control character, so no player's name contains it.
const (
	tileMark   = "\x03"
	tileFormat = "%d %d"
)

// SplitTiles splits a text that was written with [Voice.Tiles]. There is one more run of words than there are pieces,
// and each piece stands between two runs.
func SplitTiles(text string) (words []string, pieces []Piece) {
	for i, part := range strings.Split(text, tileMark) {
		if i%2 == 0 {
			words = append(words, part)
			continue
		}
		var p Piece
		_, _ = fmt.Sscanf(part, tileFormat, &p.Seat, &p.Kinds) // This cannot fail, because Kind wrote the part.
		pieces = append(pieces, p)
	}
	return words, pieces
}
