package warview

import (
	"strings"

	"jadewar/fourstate"
	"jadewar/table/games"
	"jadewar/tui/internal/view"
)

func (b *board) PointedAt() string {
	switch {
	case b.picked.inRIP:
		return b.T("%s: put it on a lit depot.", b.kindName(b.picked.kind))
	case b.picked.onMap:
		line := b.T("%s at %s. Places to go: %d.", b.kindName(b.pickedKind()), b.picked.point, len(b.targets()))
		if b.cursor.onMap && b.cursor != b.picked {
			line += " → " + b.cursor.point.String()
		}
		return line
	case b.cursor.inRIP && b.cursor.kind != fourstate.None:
		return b.T("%s: key %s.", b.kindName(b.cursor.kind), b.cursor.kind.Code())
	case b.cursor.onMap && b.cursor != b.stale:
		return b.describe(b.cursor.point)
	}
	return ""
}

func (b *board) Status() string {
	switch m, pointedAt := b.mirror, b.PointedAt(); {
	case m.Over() && (!b.keyboard || pointedAt == ""):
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
	return b.latest()
}

// latest tells the last event in full.
func (b *board) latest() string {
	event := b.mirror.Events[len(b.mirror.Events)-1]
	lines, report := b.messages(event), games.ReportOf(event)
	if report.Moved {
		name, from, to := b.player(report.Seat).Name, report.Move.From, report.Move.To
		lines[0] = [...]string{
			b.T("%s moves %s to %s", name, from, to), b.T("%s attacks from %s and wins at %s", name, from, to),
			b.T("%s attacks from %s and loses at %s", name, from, to), b.T("%s attacks from %s, and both die at %s", name, from, to),
		}[report.Outcome]
	}
	return b.T("%s.", strings.Join(lines, b.T("; ")))
}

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
	return line + " " + b.T("%s: %s", b.player(piece.Seat).Name, what)
}
