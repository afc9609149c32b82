package theme

import (
	"strings"
	"testing"

	"github.com/lucasb-eyer/go-colorful"
	"github.com/muesli/termenv"

	"jadewar/internal/colour"
)

func TestAChosenColourStaysReadable(t *testing.T) {
	for _, profile := range []termenv.Profile{termenv.TrueColor, termenv.ANSI256, termenv.ANSI} {
		for _, dark := range []bool{false, true} {
			theme := New(profile, dark, false)
			for name := range strings.FieldsSeq("black white navy yellow gray50 #16181d red 0 15 232") {
				c, _ := colour.Parse(name)
				shown := func(least float64) (colorful.Color, bool) {
					hex := theme.readable(c, least).Hex()
					return theme.shown(shade(hex, hex, hex)), theme.isDark(shade(hex, hex, hex))
				}
				text, _ := shown(textContrast)
				face, whiteLettering := shown(faceContrast)
				lettering := map[bool]colorful.Color{true: {R: 1, G: 1, B: 1}}[whiteLettering]
				if contrast(text, theme.background()) < textContrast || contrast(face, theme.background()) < faceContrast || contrast(face, lettering) < 3 {
					t.Errorf("%s on profile %d, dark %t: text %s, face %s", name, profile, dark, text.Hex(), face.Hex())
				}
			}
		}
	}
}
