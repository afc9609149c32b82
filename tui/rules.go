package tui

import (
	"fmt"
	"slices"
	"strings"

	"jadewar/fourstate"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/warboard"
)

func (a *app) rulesCommand(card func() string) command {
	return does("i", a.T("rules"), func() { a.push(newPage(a, a.T("Rules"), card())) })
}

func (a *app) jadeCard() string {
	return strings.Join([]string{
		a.T("In turn, each player puts an x or an o on an empty cell. Nobody owns a colour, and nobody may pass."),
		a.T("Cross wins when one chain, of either colour, touches all four sides. A corner touches two."),
		a.T("Parallel wins when an x chain and an o chain both join top to bottom, or both join left to right."),
		a.T("The position decides, not who placed the last stone. There are no draws."),
		a.T("When Cross starts, two openings are barred. On a square board with odd sides, Cross may not open on the short diagonal. On a board with an even side, Parallel may not answer with the other colour on the cell opposite."),
	}, "\n\n")
}

// ranksTable lists the army in three columns: the code, the faces, the name and how many there are.
func (a *app) ranksTable(rules fourstate.Rules) string {
	const rows = 4
	army := rules.Army()
	kinds := slices.Compact(army.List())
	kinds = append(kinds[1:], kinds[0])
	lines := make([]string, rows)
	for i, kind := range kinds {
		face := canvas.Pad(warboard.English.Of(kind, 3), 4) + warboard.English.Of(kind, 2)
		if a.names == warboard.Chinese {
			face = a.names.Of(kind, 3)
		}
		lines[i%rows] += canvas.Pad(fmt.Sprintf("%s %s %s ×%d", kind.Code(), face, a.kindName(kind), army[kind]), [...]int{25, 27, 22}[i/rows])
	}
	return strings.Join(lines, "\n")
}

func (a *app) warCard(rules fourstate.Rules) string {
	card := []string{
		a.ranksTable(rules), "",
		a.T("FIGHT  The higher number wins, and equals both die. A BOMB dies with anything. A SAPPER removes a MINE; other ranks die on it. Everyone learns the outcome, and nobody the ranks. When a MARSHAL dies, its COLOURS show."),
		a.T("MOVE  One step along a path, or any distance straight along a railway. Only a SAPPER turns. Nothing is jumped. MINEs and the COLOURS never move. Nobody is attacked in a safe-depot ( )."),
		either(
			a.T("BASE-DEPOT { }  A piece that enters one dies there, after any fight."),
			a.T("BASE-DEPOT { }  A piece on one never moves again."))(rules.Modern),
		a.T("WIN  Defeat every enemy. A player is defeated on losing the COLOURS, having no piece that can move, surrendering, or missing five turns."),
	}
	if limit := rules.QuietLimit(); limit > 0 {
		card = append(card, a.T("DRAW  %d moves in a row with no fight.", limit))
	}
	if house := rules.House.String(); house != "" {
		card = append(card, a.T("House rules")+"  "+strings.ReplaceAll(house, ",", ", "))
	}
	return strings.Join(card, "\n")
}
