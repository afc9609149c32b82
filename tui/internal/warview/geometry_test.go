package warview

import (
	"image"
	"testing"

	"jadewar/fourstate"
)

func TestEveryPointIsInSightAndFoundByAClick(t *testing.T) {
	for width := 80; width <= 240; width += 16 {
		for height := 18; height <= 70; height += 9 {
			area, _ := Arrange(image.Rect(0, 0, width, height))
			l := Fit(area, fourstate.Rules{}, fourstate.Seat(height&3))
			for p := range fourstate.Point(fourstate.Points) {
				if got, found := l.PointAt(l.Centre(p)); !found || got != p || !l.face(l.Centre(p)).In(area) {
					t.Fatalf("at %dx%d, %v is drawn at %v, which finds %v", width, height, p, l.Centre(p), got)
				}
			}
		}
	}
}

func TestTheArrowsReachEveryPoint(t *testing.T) {
	for bottom := range fourstate.Seat(4) {
		reached := map[fourstate.Point]bool{}
		var visit func(fourstate.Point)
		visit = func(p fourstate.Point) {
			reached[p] = true
			for _, way := range ways {
				if next := Step(p, bottom, way, func(fourstate.Point) bool { return true }); !reached[next] {
					visit(next)
				}
			}
		}
		if visit(bottom.Home(0)); len(reached) != fourstate.Points {
			t.Errorf("seat %d reaches %d points", bottom, len(reached))
		}
	}
}
