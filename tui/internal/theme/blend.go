package theme

import (
	"github.com/charmbracelet/x/ansi"
	"github.com/lucasb-eyer/go-colorful"
	"github.com/muesli/termenv"

	"jadewar/tui/internal/canvas"
)

// Blend returns the colour that is a share of the way from one colour to another, as nearly as the terminal can show
// it. The zero colour stands for the background.
func (t *Theme) Blend(from, to canvas.Colour, share float64) canvas.Colour {
	switch {
	case t.Profile == termenv.TrueColor:
		return canvas.RGB(t.mix(from, to, share).RGB255())
	case t.Profile == termenv.ANSI256:
		if number, found := t.blendFromRamps(from, to, share); found {
			return canvas.Numbered(number)
		}
		return canvas.Numbered(nearestOf256(t.mix(from, to, share)))
	case share < 0.5:
		return from
	default:
		return to
	}
}

func (t *Theme) mix(from, to canvas.Colour, share float64) colorful.Color {
	return t.rgb(from).BlendRgb(t.rgb(to), share).Clamped()
}

// blendFromRamps returns the variant of a seat's colour that stands for a blend. It reports false if the blend does
// not involve a seat's colour.
func (t *Theme) blendFromRamps(from, to canvas.Colour, share float64) (number uint8, found bool) {
	for _, seat := range t.palette.seats {
		r := seat.ramp
		face := canvas.Numbered(r.face)
		switch {
		case from == 0 && to == face && share < dimShare:
			return r.faded, true
		case from == 0 && to == face:
			return r.dim, true
		case from == face && to != 0 && luminance(t.rgb(to)) > luminance(t.rgb(from)):
			return r.lit, true
		case from == face, from == canvas.Numbered(r.faded):
			return r.shade, true
		case from == canvas.Numbered(r.lit):
			return r.face, true
		}
	}
	return 0, false
}

// nearestOf256 returns the number of a similar colour. A colour that has a clear hue is always taken from the colour
// cube, even if a grey is nearer, because the hue says whose it is.
func nearestOf256(c colorful.Color) uint8 {
	const (
		minChroma = 0.15
		cubeStart = 16
		cubeSide  = 6
	)
	if max(c.R, c.G, c.B)-min(c.R, c.G, c.B) <= minChroma {
		return uint8(ansi.Convert256(c))
	}
	r, g, b := c.RGB255()
	return cubeStart + (cubeLevel(r)*cubeSide+cubeLevel(g))*cubeSide + cubeLevel(b)
}

// cubeLevel returns the index of a channel's value among the levels of the colour cube: 0, 95, 135, 175, 215 and 255.
func cubeLevel(value uint8) uint8 {
	level := uint8(0)
	// Each threshold is the lowest value that is rounded up to the next level.
	thresholds := [...]uint8{60, 115, 155, 195, 235}
	for _, threshold := range thresholds {
		if value >= threshold {
			level++
		}
	}
	return level
}
