package jadeview

import (
	"jadewar/internal/base/i18n"
	"jadewar/jade"
	"jadewar/tui/internal/view"
)

func sideNames(l i18n.Language, sides jade.Sides) string {
	var names []string
	for i, name := range [...]string{l.T("top"), l.T("bottom"), l.T("left"), l.T("right")} {
		if sides.Has(jade.Top << i) {
			names = append(names, name)
		}
	}
	if names == nil {
		return l.T("no side")
	}
	return l.JoinWords(names)
}

// PointedAt implements [view.Board].
func (b *board) PointedAt() string {
	opponent := b.state.Player(int(b.game.Turn().Other())).Name
	chain := b.game.ChainAt(b.cursor)
	switch risky := b.dangers(); {
	case len(risky) == 1:
		return b.T("Careful: %s lets %s win at once.", jade.Move{Cell: b.cursor, Stone: risky[0]}, opponent)
	case len(risky) == len(stones):
		return b.T("Careful: either stone at %s lets %s win at once.", b.cursor, opponent)
	case !b.pointing:
		return ""
	case chain.Stone == jade.Empty:
		return b.cursor.String()
	default:
		sides := sideNames(b.Language, chain.Sides)
		return b.T("%s: the %s chain of %d touches %s.", b.cursor, chain.Stone, len(chain.Cells), sides)
	}
}

// Status implements [view.Board].
func (b *board) Status() string {
	switch {
	case b.state.View == nil:
		return b.T("Waiting for an opponent to join.")
	case b.movesBack > 0:
		return b.T("Looking back at move %d of %d.", b.game.Played(), len(b.moves))
	case b.state.Over():
		return view.Ending(b.Language, Game{}, b.state)
	case b.pointing && b.game.At(b.cursor) != jade.Empty, b.dangers() != nil:
		return b.PointedAt()
	case b.banAt(b.cursor) != nil:
		return "# " + b.TranslateError(b.banAt(b.cursor))
	case b.barred != nil:
		return "# " + b.TranslateError(b.ban)
	}
	turn := b.game.Turn()
	line := b.T("%s to move, as %s.", b.state.Player(int(turn)).Name, roleName(b.Language, turn))
	if len(b.moves) > 0 {
		line = i18n.JoinSentences(line, b.T("Last move: %s.", b.moves[len(b.moves)-1]))
	}
	if b.pointing {
		line += " → " + b.cursor.String()
	}
	return line
}

// Legend implements [view.Board].
func (b *board) Legend() string {
	marks := b.T("The last move is marked, and so is a cell that an opening ban bars (#). " +
		"Pointing at a stone lights its chain. A side shows every colour that touches it. " +
		"The counts are the stones that a colour still needs to join top and bottom (↕), " +
		"left and right (↔), or all four.")
	if !b.stage.CanAct() {
		return marks
	}
	return b.T("A left click places the stone in hand, and a right click the other one. "+
		"With one button, click x or o beside the board first.") + "\n\n" + marks
}
