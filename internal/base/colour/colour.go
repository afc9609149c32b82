// Package colour parses the colours that players choose for their pieces. See [Parse].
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

// x11Colours has one line for each X11 colour, in the form "name rrggbb".
//
//go:embed x11.txt
var x11Colours string

var errInvalid = refusal.New("colour", "%s is not a colour: give an X11 name, #rrggbb, or 0 to 255")

// Parse parses an X11 colour name, #rgb, #rrggbb, or an index into the terminal's 256-colour palette.
// It ignores case and spaces.
func Parse(s string) (colorful.Color, error) {
	name := strings.Join(strings.Fields(text.Fold(s)), "")
	if index, err := strconv.ParseUint(name, 10, 8); err == nil {
		return termenv.ConvertToRGB(termenv.ANSI256Color(index)), nil
	}
	hex := name
	if _, rest, found := strings.Cut("\n"+x11Colours, "\n"+name+" "); found {
		hex = "#" + rest[:len("rrggbb")]
	}
	if len(hex) != len("#rgb") && len(hex) != len("#rrggbb") {
		return colorful.Color{}, errInvalid.With(text.Quote(s))
	}
	parsed, err := colorful.Hex(hex)
	if err != nil {
		return colorful.Color{}, errInvalid.With(text.Quote(s))
	}
	return parsed, nil
}
