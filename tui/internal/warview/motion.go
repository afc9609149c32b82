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
		b.motion = &motion{began: b.Now(), before: before, trace: trace}
	}
}

// drawMap draws the scene, or the way to it from the position before.
func (b *board) drawMap(f *boardui.Frame, s *scene) {
	m, l := b.motion, b.layout
	if m == nil || f.Now.Sub(m.began) >= m.duration() {
		l.draw(f, s)
		return
	}
	f.RedrawIn(frameTime)
	elapsed := f.Now.Sub(m.began)
	if elapsed < slideTime {
		m.drawSlide(f, l, s, float64(elapsed)/float64(slideTime))
		return
	}
	flash := f.Danger
	if elapsed < slideTime+flashTime/2 {
		flash = f.Focus
	}
	l.draw(f, s)
	l.drawTile(f, l.Centre(m.destination()), "* *", flash)
}

func (m *motion) duration() time.Duration {
	if m.trace.Outcome == fourstate.Moves {
		return slideTime
	}
	return slideTime + flashTime
}

func (m *motion) destination() fourstate.Point { return m.trace.Route[len(m.trace.Route)-1] }

// drawSlide draws the position before the move, with the moving piece on its way. Progress runs from 0 to 1.
func (m *motion) drawSlide(f *boardui.Frame, l Layout, s *scene, progress float64) {
	route := m.trace.Route
	mover := m.before.At(route[0])
	seen := fourstate.Sighting{Rules: s.view.Rules(), Viewer: s.view.Viewer(), Turn: s.view.Turn()}
	for p := range fourstate.Point(fourstate.Points) {
		seen.Pieces[p] = m.before.At(p)
	}
	seen.Pieces[route[0]] = fourstate.Piece{}
	// After a fight, the note at the destination may be about the defender.
	var moverNote note
	if m.trace.Outcome == fourstate.Moves {
		moverNote = s.notes[m.destination()]
	}
	s.view = seen.View()
	s.traces[mover.Seat] = fourstate.Trace{}
	s.notes[m.destination()] = note{}
	l.draw(f, s)

	// The piece sets off quickly, and slows as it arrives.
	left := 1 - progress
	leg, part := math.Modf((1 - left*left) * float64(len(route)-1))
	start := l.Centre(route[int(leg)])
	way := l.Centre(route[min(int(leg)+1, len(route)-1)]).Sub(start)
	at := start.Add(image.Pt(int(math.Round(part*float64(way.X))), int(math.Round(part*float64(way.Y)))))
	piece := s.tileAt(f.Theme, f.ASCII, l, mover, moverNote)
	l.drawTile(f, at, piece.label, piece.style)
}
