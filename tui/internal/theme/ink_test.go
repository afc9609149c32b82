package theme

import (
	"strings"
	"testing"

	"github.com/lucasb-eyer/go-colorful"
	"github.com/muesli/termenv"

	"jadewar/internal/base/colour"
	"jadewar/tui/internal/canvas"
)

func TestAChosenColourStaysReadable(t *testing.T) {
	for _, profile := range []termenv.Profile{termenv.TrueColor, termenv.ANSI256, termenv.ANSI} {
		for _, dark := range []bool{false, true} {
			theme := New(Choice{Profile: profile, Dark: dark})
			background := theme.rgb(0)
			for name := range strings.FieldsSeq("black white navy yellow gray50 #16181d red 0 15 232") {
				c, _ := colour.Parse(name)
				text := theme.displayed(fromRGB(theme.withContrast(c, textContrast)))
				faceColour := fromRGB(theme.withContrast(c, faceContrast))
				face := theme.displayed(faceColour)
				var lettering colorful.Color
				if theme.needsWhiteText(faceColour) {
					lettering = colorful.Color{R: 1, G: 1, B: 1}
				}
				if contrast(text, background) < textContrast || contrast(face, background) < faceContrast ||
					contrast(face, lettering) < 3 {
					t.Errorf("%s on profile %d, dark %t: text %s, face %s", name, profile, dark, text.Hex(), face.Hex())
				}
			}
		}
	}
}

func TestBlend(t *testing.T) {
	light := New(Choice{Profile: termenv.TrueColor, Dark: false})
	if got := light.Blend(0, canvas.RGB(55, 155, 255), 0.5); got != canvas.RGB(155, 205, 255) {
		t.Errorf("halfway from a white background is %x", got)
	}
	dark := New(Choice{Profile: termenv.ANSI256, Dark: true})
	if _, numbered := dark.Blend(canvas.Numbered(21), canvas.Numbered(196), 0.5).Number(); !numbered {
		t.Error("a terminal of 256 colours is given a true one")
	}
}
