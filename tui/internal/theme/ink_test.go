package theme

import (
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"
	"github.com/lucasb-eyer/go-colorful"
	"github.com/muesli/termenv"

	"jadewar/internal/base/colour"
	"jadewar/tui/internal/canvas"
)

func TestAChosenColourStaysReadable(t *testing.T) {
	for _, profile := range []termenv.Profile{termenv.TrueColor, termenv.ANSI256, termenv.ANSI} {
		for _, dark := range []bool{false, true} {
			theme := New(profile, dark, false)
			background, _ := colorful.Hex(theme.palette.backgrounds[0])
			for name := range strings.FieldsSeq("black white navy yellow gray50 #16181d red 0 15 232") {
				c, _ := colour.Parse(name)
				shown := func(least float64) (colorful.Color, bool) {
					hex := theme.readable(c, least).Hex()
					return theme.shown(shade(hex, hex, hex)), theme.isDark(shade(hex, hex, hex))
				}
				text, _ := shown(textContrast)
				face, whiteLettering := shown(faceContrast)
				lettering := map[bool]colorful.Color{true: {R: 1, G: 1, B: 1}}[whiteLettering]
				if contrast(text, background) < textContrast || contrast(face, background) < faceContrast || contrast(face, lettering) < 3 {
					t.Errorf("%s on profile %d, dark %t: text %s, face %s", name, profile, dark, text.Hex(), face.Hex())
				}
			}
		}
	}
}

func TestTheNeutralThemeReadsOnBlackAndOnWhite(t *testing.T) {
	for _, profile := range []termenv.Profile{termenv.TrueColor, termenv.ANSI256} {
		for _, colourBlind := range []bool{false, true} {
			theme := Neutral(profile, colourBlind)
			p := theme.palette
			texts := []lipgloss.CompleteColor{p.faint, p.line, p.accent, p.warning}
			for _, face := range append(p.seats[:], black, white) {
				c, _ := colorful.Hex(face.TrueColor)
				hex := theme.readable(c, textContrast).Hex()
				texts = append(texts, shade(hex, hex, hex))
			}
			for _, text := range texts {
				for _, hex := range []string{paper, night, "#000000"} {
					if background, _ := colorful.Hex(hex); contrast(theme.shown(text), background) < 3 {
						t.Errorf("%v on %s, profile %d", text, hex, profile)
					}
				}
			}
		}
	}
}

func TestBlend(t *testing.T) {
	if got := New(termenv.TrueColor, false, false).Blend(0, canvas.RGB(55, 155, 255), 0.5); got != canvas.RGB(155, 205, 255) {
		t.Errorf("halfway from a white background is %x", got)
	}
	if _, numbered := New(termenv.ANSI256, true, false).Blend(canvas.Numbered(21), canvas.Numbered(196), 0.5).Number(); !numbered {
		t.Error("a terminal of 256 colours is given a true one")
	}
}
