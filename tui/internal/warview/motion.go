package warview

import (
	"image"
	"math"
	"time"

	"jadewar/fourstate"
	"jadewar/table/games"
	"jadewar/tui/internal/boardui"
)

// Every move takes the same time, whatever the pieces and however far, so that its timing tells nothing.
const (
	slideTime = 160 * time.Millisecond
	flashTime = 120 * time.Millisecond
	frameTime = 16 * time.Millisecond
)

// A motion is the latest move, being played out.
type motion struct {
	began  time.Time
	before *fourstate.View
	trace  fourstate.Trace
}

// startMotion plays the latest event out, if it is a move.
func (b *board) startMotion(before *fourstate.View) {
	report := games.ReportOf(b.mirror.Events[len(b.mirror.Events)-1])
	trace := fourstate.Trace{Route: []fourstate.Point{report.Move.From, report.Move.To}, Outcome: report.Outcome}
	if b.timeline.history != nil {
		trace = b.timeline.history.Latest(report.Seat)
	}
	b.motion = nil
	if report.Moved && len(trace.Route) > 1 && before.At(trace.Route[0]).Kind != fourstate.None {
		b.motion = &motion{b.Now(), before, trace}
	}
}

// drawMap draws the scene, or the way to it from the position before.
func (b *board) drawMap(f *boardui.Frame, s *scene) {
	m, l := b.motion, b.layout
	if m == nil || f.Now.Sub(m.began) >= slideTime+boardui.Pick(m.trace.Outcome == fourstate.Moves, 0, flashTime) {
		l.draw(f, s)
		return
	}
	f.RedrawIn(frameTime)
	elapsed, route := f.Now.Sub(m.began), m.trace.Route
	from, to := route[0], route[len(route)-1]
	if elapsed >= slideTime {
		l.draw(f, s)
		l.drawTile(f, l.Centre(to), "* *", boardui.Pick(elapsed < slideTime+flashTime/2, f.Focus, f.Danger))
		return
	}
	mover, seen := m.before.At(
		from,
	), fourstate.Sighting{
		Rules:  s.view.Rules(),
		Viewer: s.view.Viewer(),
		Turn:   s.view.Turn(),
	}
	for p := range fourstate.Point(fourstate.Points) {
		seen.Pieces[p] = boardui.Pick(p == from, fourstate.Piece{}, m.before.At(p))
	}
	moverNote := boardui.Pick(m.trace.Outcome == fourstate.Moves, s.notes[to], note{})
	s.view, s.traces[mover.Seat], s.notes[to] = seen.View(), fourstate.Trace{}, note{}
	l.draw(f, s)
	// It sets off quickly, and slows as it arrives.
	left := 1 - float64(elapsed)/float64(slideTime)
	leg, part := math.Modf((1 - left*left) * float64(len(route)-1))
	start := l.Centre(route[int(leg)])
	way := l.Centre(route[min(int(leg)+1, len(route)-1)]).Sub(start)
	at := start.Add(image.Pt(int(math.Round(part*float64(way.X))), int(math.Round(part*float64(way.Y)))))
	l.drawTile(f, at, s.label(f, l, mover, moverNote), s.inks[mover.Seat].Face)
}
