// Package colour reads the colours that players choose for their pieces.
package colour

import (
	_ "embed"
	"strconv"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"github.com/muesli/termenv"

	"jadewar/internal/base/text"
	"jadewar/internal/refusal"
)

// x11 has a line for each of X11's colour names: the name, and its rrggbb.
//
//go:embed x11.txt
var x11 string

var errColour = refusal.New("colour", "%s is not a colour: give an X11 name, #rrggbb, or 0 to 255")

// Parse reads an X11 name, #rrggbb, or a number in the terminal's 256-colour palette.
func Parse(s string) (colorful.Color, error) {
	name := strings.Join(strings.Fields(text.Fold(s)), "")
	if n, err := strconv.ParseUint(name, 10, 8); err == nil {
		return termenv.ConvertToRGB(termenv.ANSI256Color(n)), nil
	}
	if _, rest, found := strings.Cut("\n"+x11, "\n"+name+" "); found {
		name = "#" + rest[:6]
	}
	if c, err := colorful.Hex(name); err == nil && (len(name) == 4 || len(name) == 7) {
		return c, nil
	}
	return colorful.Color{}, errColour.With(text.Quote(s))
}
