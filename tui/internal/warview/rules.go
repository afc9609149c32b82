package warview

import (
	"cmp"
	"fmt"
	"strings"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/tui/internal/canvas"
)

// ranksTable lists the army in three columns: the code, any short name, the name and how many there are.
func (b *board) ranksTable(rules fourstate.Rules) string {
	const rows = 4
	columnWidths := [...]int{26, 25, 22}
	army := rules.Army()
	names := namesFor(b.Context)
	lines := make([]string, rows)
	for i, kind := range kindsByRank {
		label := kind.Code()
		if names.isChinese() {
			label += " " + names.initial(kind)
		} else if names == English {
			label += " " + canvas.Pad(letters.Of(kind, 3), 3)
		}
		entry := fmt.Sprintf("%s %s ×%d", label, b.kindName(kind), army[kind])
		lines[i%rows] += canvas.Pad(entry, columnWidths[i/rows])
	}
	return strings.Join(lines, "\n")
}

func (b *board) rulesCard(rules fourstate.Rules) string {
	baseDepot := b.T("BASE-DEPOT { }  A piece that enters one dies there, after any fight.")
	if rules.Modern {
		baseDepot = b.T("BASE-DEPOT { }  A piece on one never moves again.")
	}
	card := []string{
		b.ranksTable(rules),
		"",
		b.T(
			"FIGHT  The higher number wins, and equals both die. A bomb dies with anything. A Sapper " +
				"removes a mine; other ranks die on it. Everyone learns the outcome, and nobody the ranks. When a " +
				"Marshal dies, its flag shows.",
		),
		b.T(
			"MOVE  One step along a path, or any distance straight along a railway. Only a Sapper turns. " +
				"Nothing is jumped. Mines and the flag never move. Nobody is attacked in a safe-depot ( ).",
		),
		baseDepot,
		b.T(
			"WIN  Defeat every enemy. A player is defeated on losing the flag, having no piece that can " +
				"move, surrendering, or missing five turns.",
		),
	}
	if limit := rules.QuietLimit(); limit > 0 {
		card = append(card, b.T("DRAW  %d moves in a row with no fight.", limit))
	}
	if house := houseNames(b.Language, rules.House); house != nil {
		card = append(card, b.T("House rules")+"  "+strings.Join(house, b.T(", ")))
	}
	return strings.Join(card, "\n")
}

// houseNames lists the house rules that are on. In English they read as the flag takes them.
func houseNames(l i18n.Language, house fourstate.House) (names []string) {
	for _, name := range strings.FieldsFunc(house.String(), func(r rune) bool { return r == ',' }) {
		if strings.HasPrefix(name, "quiet-limit=") {
			names = append(names, l.T("quiet-limit=%d", house.QuietLimit))
		} else {
			names = append(names, l.Translate(cmp.Or(housePhrases[name], name)))
		}
	}
	return names
}

var housePhrases = map[string]string{
	"no-front-bomb": i18n.N("no-front-bomb"), "three-bombs": i18n.N("three-bombs"), "allies-see": i18n.N("allies-see"),
	"defeated-blind": i18n.N("defeated-blind"), "open": i18n.N("open|all face up"),
}
