package warview

import (
	"cmp"
	"slices"
	"strings"

	"github.com/muesli/termenv"

	"jadewar/fourstate"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/view"
)

// aimsAttack reports whether the cursor is on an enemy that the picked piece can reach.
func (b *board) aimsAttack() bool {
	return b.fighting() && b.cursor.onMap && b.view.At(b.cursor.point).Kind != fourstate.None &&
		slices.Contains(b.targets(), b.cursor.point)
}

func (b *board) PointedAt() string {
	switch {
	case b.picked.inRIP:
		return b.T("%s: put it on a lit depot.", b.kindTitle(b.picked.kind))
	case b.picked.onMap:
		return b.pickedStatus()
	case b.cursor.inRIP && b.cursor.kind != fourstate.None:
		return b.T("%s: key %s.", b.kindTitle(b.cursor.kind), b.cursor.kind.Code())
	case b.cursor.onMap && b.cursor != b.stale:
		return b.describe(b.cursor.point)
	}
	return cmp.Or(b.pointedMessage(), b.pointedLosses())
}

// pickedStatus says what can be done with the piece that is picked on the map. Its points come after the words.
func (b *board) pickedStatus() string {
	name := b.kindTitle(b.pickedKind())
	points := b.picked.point.String()
	if b.cursor.onMap && b.cursor != b.picked {
		points += "→" + b.cursor.point.String()
	}
	switch {
	case b.deploying():
		return b.T("%s: put it on another piece to swap them.", name) + "  " + points
	case b.aimsAttack():
		words, _ := b.forecast(b.cursor.point)
		return b.T("%s attacks %s: %s.", name, b.cursor.point, words)
	case len(b.targets()) == 0:
		return b.T("%s: it has nowhere to go.", name) + "  " + points
	}
	return b.T("%s: choose where it goes.", name) + "  " + points
}

func (b *board) Status() string {
	switch m, pointedAt := b.mirror, b.PointedAt(); {
	case b.past > 0 && pointedAt == "":
		return b.lookingBackStatus()
	case m.Over() && b.past == 0 && (!b.keyboard || pointedAt == "") && b.pointedMessage() == "":
		return view.Ending(b.Language, Game{}, &m.State)
	case pointedAt != "":
		return pointedAt
	case b.deploying() && b.checkDraft() == nil:
		return b.T("Drag pieces to swap them, or press s to START WAR.")
	case b.deploying():
		return b.T("Drag your pieces from the RIP to your field, or press f to fill it.")
	case m.View == nil:
		var waiting []int
		for _, p := range m.Players {
			if !p.Ready {
				waiting = append(waiting, p.Seat)
			}
		}
		return b.T("Still to deploy: %s.", view.Names(b.Language, &m.State, waiting))
	case len(m.Events) == 0:
		return b.T("The war has begun. %s moves first.", b.player(b.view.Turn()).Name)
	}
	return b.plainMessage(len(b.mirror.Events) - 1)
}

// lookingBackStatus says which move the viewer has stepped back to, with its points.
func (b *board) lookingBackStatus() string {
	events := b.events()
	status := b.T("Looking back at move %d of %d.", b.timeline.after(len(events)).move, b.mirror.View.Moves)
	if len(events) == 0 {
		return status
	}
	return status + "  " + view.Written(events[len(events)-1].Move)
}

// plainMessage returns the message of an event as one line without tiles.
func (b *board) plainMessage(event int) string {
	m := narrator{board: b, theme: plainTheme, wording: plainWording}.message(event)
	var parts []string
	switch {
	case m.where != nil:
		parts = append(parts, b.T("%s %s|a fight and its place", m.what.String(), m.where.String()))
	case m.what != nil:
		parts = append(parts, m.what.String())
	}
	for _, consequence := range m.consequences {
		parts = append(parts, consequence.String())
	}
	return b.T("%s.", strings.Join(parts, b.T("; ")))
}

var plainTheme = theme.New(theme.Choice{Profile: termenv.Ascii})

// describe says what is at a point.
func (b *board) describe(p fourstate.Point) string {
	line := p.String()
	switch p.Terrain() {
	case fourstate.SafeDepot:
		line += " " + b.T("safe-depot")
	case fourstate.BaseDepot:
		line += " " + b.T("base-depot")
	case fourstate.Depot:
	}
	piece := b.drawn.At(p)
	if piece.Kind == fourstate.None {
		return line
	}
	what := b.kindName(piece.Kind)
	if piece.Kind == fourstate.Hidden && b.knowledge != nil {
		what = b.canBe(p)
	}
	if odds := b.oddsAt(p); odds != nil && piece.Kind == fourstate.Hidden {
		what = strings.Join(odds, b.T(", "))
	}
	return line + " " + b.T("%s: %s", b.player(piece.Seat).Name, what)
}
