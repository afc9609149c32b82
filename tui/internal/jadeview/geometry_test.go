package jadeview

import (
	"image"
	"slices"
	"testing"
	"time"

	"github.com/muesli/termenv"

	"jadewar/jade"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
)

func TestAClickFindsTheCellThatIsDrawnThere(t *testing.T) {
	for _, s := range scales {
		for _, labels := range []labelling{allLabels, tightLabels} {
			l := layout{scale: s, size: jade.Size{Rows: 4, Cols: 5}, origin: image.Pt(2, 1), labels: labels}
			for cell := range l.size.Cells() {
				r := l.rect(cell)
				centre := l.centre(cell)
				for _, at := range []image.Point{centre, image.Pt(centre.X, r.Min.Y), r.Max.Sub(image.Pt(1, 1))} {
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

func TestTheUsualBoardHasHexagonsBesideTheTalk(t *testing.T) {
	f := &boardui.Frame{Theme: theme.New(theme.Choice{Profile: termenv.ANSI256})}
	for _, screen := range []image.Point{{X: 80, Y: 24}, {X: 120, Y: 30}, {X: 160, Y: 45}, {X: 200, Y: 55}} {
		f.Begin(screen, time.Time{})
		p, _ := arrange(f, jade.Size{Rows: 9, Cols: 11}, request{area: f.Body(), talk: true, counts: true})
		if p.layout.shape != hexagon || p.counts.Empty() {
			t.Errorf("on %v, the cells are %+v and the counts are at %v", screen, p.layout.scale, p.counts)
		}
	}
}

func TestHexagonsAreSymmetricAndShareNoCharacter(t *testing.T) {
	f := &boardui.Frame{Theme: theme.New(theme.Choice{Profile: termenv.TrueColor})}
	for _, s := range scales {
		if s.shape != hexagon {
			continue
		}
		l := layout{scale: s, size: jade.Size{Rows: 3, Cols: 3}}
		p := &painter{layout: l, Frame: f, scene: scene{at: func(jade.Cell) jade.Stone { return jade.Empty }}}
		owners := map[image.Point]jade.Cell{}
		for cell := range l.size.Cells() {
			f.Begin(l.bounds().Size(), time.Time{})
			p.drawShape(cell)
			checkHexagon(t, l, cell, drawnCharacters(f), owners)
		}
	}
}

// checkHexagon adds the characters of a cell to the owners of all that have been drawn.
func checkHexagon(t *testing.T, l layout, cell jade.Cell, drawn []image.Point, owners map[image.Point]jade.Cell) {
	s := l.scale
	for _, at := range drawn {
		if other, isTaken := owners[at]; isTaken {
			t.Fatalf("at %+v, %v and %v are both drawn at %v", s, cell, other, at)
		}
		if opposite := l.centre(cell).Mul(2).Sub(at); !slices.Contains(drawn, opposite) {
			t.Fatalf("at %+v, the letter of %v is not in its middle", s, cell)
		}
		if clicked, _ := l.cellAt(at); clicked != cell {
			t.Fatalf("at %+v, a click on %v at %v finds %v", s, cell, at, clicked)
		}
		owners[at] = cell
	}
}

func drawnCharacters(f *boardui.Frame) (drawn []image.Point) {
	for y := range f.Height {
		for x := range f.Width {
			if _, style := f.At(x, y); style != (canvas.Style{}) {
				drawn = append(drawn, image.Pt(x, y))
			}
		}
	}
	return drawn
}

func checkPlan(t *testing.T, f *boardui.Frame, size jade.Size, over bool) {
	r := request{area: f.Body(), talk: true, counts: true, over: over, talkBoxes: [2]bool{true, true}}
	p, _ := arrange(f, size, r)
	if p.talk.Dx() < minCornerTalkWidth || p.talk.Dy() < 4 {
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
