package canvas

import (
	"image"
	"testing"
)

func TestABlockIsReadBackAsItWasDrawn(t *testing.T) {
	var drawn, read Canvas
	drawn.Reset(12, 2)
	drawn.Text(0, 0, "a军", Style{FG: RGB(1, 2, 3), BG: Numbered(200), Bold: true})
	drawn.Text(4, 0, "b", Style{FG: Numbered(3), BG: Numbered(12), Underline: true})
	drawn.Text(2, 1, "c", Style{FG: Numbered(9), BG: Numbered(1), Faint: true, Reverse: true})
	read.Reset(12, 2)
	markers := map[string]image.Point{}
	read.DrawStyled(
		image.Point{},
		drawn.Block()+Marker("end"),
		func(label string, at image.Point) { markers[label] = at },
	)
	if read.String() != drawn.String() || markers["end"] != image.Pt(12, 1) {
		t.Errorf("got %q with markers %v, want %q", read.String(), markers, drawn.String())
	}
}
