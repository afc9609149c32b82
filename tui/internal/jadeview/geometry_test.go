package jadeview

import (
	"image"
	"testing"

	"jadewar/jade"
)

func TestAClickFindsTheCellThatIsDrawnThere(t *testing.T) {
	for _, s := range scales {
		for _, tight := range []bool{false, true} {
			l := layout{scale: s, size: jade.Size{Rows: 4, Cols: 5}, origin: image.Pt(2, 1), tight: tight}
			for cell := range l.size.Cells() {
				r := l.rect(cell)
				for _, at := range []image.Point{r.Min.Add(r.Size().Div(2)), {r.Min.X, (r.Min.Y + r.Max.Y) / 2}, {r.Max.X - 1, (r.Min.Y + r.Max.Y) / 2}} {
					if got, found := l.cellAt(at); !found || got != cell || !r.In(l.bounds()) {
						t.Fatalf("at %v, %v is in %v, but finds %v", s, at, cell, got)
					}
				}
			}
		}
	}
}
