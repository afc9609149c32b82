package jadeview

import (
	"image"
	"testing"
	"time"

	"github.com/muesli/termenv"

	"jadewar/jade"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/theme"
)

func TestAClickFindsTheCellThatIsDrawnThere(t *testing.T) {
	for _, s := range scales {
		for _, labels := range []labelling{allLabels, tightLabels} {
			l := layout{scale: s, size: jade.Size{Rows: 4, Cols: 5}, origin: image.Pt(2, 1), labels: labels}
			for cell := range l.size.Cells() {
				r := l.rect(cell)
				for _, at := range []image.Point{l.centre(cell), r.Min, r.Max.Sub(image.Pt(1, 1))} {
					if got, found := l.visibleCellAt(at, l.bounds()); !found || got != cell || !r.In(l.bounds()) {
						t.Fatalf("at %v, %v is in %v, but finds %v", s, at, cell, got)
					}
				}
			}
		}
	}
}

func TestPanelsNeverCoverTheBoard(t *testing.T) {
	for _, profile := range []termenv.Profile{termenv.ANSI256, termenv.Ascii} {
		f := &boardui.Frame{Theme: theme.New(theme.Choice{Profile: profile})}
		for _, screen := range []image.Point{{X: 80, Y: 24}, {X: 120, Y: 30}, {X: 160, Y: 45}, {X: 200, Y: 55}} {
			f.Begin(screen, time.Time{})
			for c := range (jade.Size{Rows: 24, Cols: 24}).Cells() {
				size := jade.Size{Rows: c.Row + jade.MinSide, Cols: c.Col + jade.MinSide}
				checkPlan(t, f, size, false)
				checkPlan(t, f, size, true)
			}
		}
	}
}

func checkPlan(t *testing.T, f *boardui.Frame, size jade.Size, over bool) {
	r := request{area: f.Body(), talk: true, counts: true, over: over, talkBoxes: [2]bool{true, true}}
	p, _ := arrange(f, size, r)
	if p.talk.Dx() < 28 || p.talk.Dy() < 4 {
		t.Fatalf("%v on %v: the talk is only %v", size, f.Bounds(), p.talk)
	}
	for _, panel := range []image.Rectangle{p.heading, p.cards[0], p.cards[1], p.counts, p.moves, p.talk, p.result} {
		for c := range size.Cells() {
			if !panel.In(r.area) || panel.Overlaps(p.layout.rect(c).Intersect(p.window)) {
				t.Fatalf("%v on %v: the panel %v is off the screen or covers %v", size, f.Bounds(), panel, c)
			}
		}
	}
}
