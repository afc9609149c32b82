package canvas

import "strconv"

// A Colour is one that the terminal can show. The zero Colour is the terminal's default.
type Colour uint32

const (
	numbered Colour = 1 << 24
	direct   Colour = 2 << 24
)

// Numbered returns a colour of the terminal's palette of 16 or 256.
func Numbered(n uint8) Colour { return numbered | Colour(n) }

// RGB returns a true colour.
func RGB(r, g, b uint8) Colour { return direct | Colour(r)<<16 | Colour(g)<<8 | Colour(b) }

// Number returns c's index in the terminal's palette, if it has one.
func (c Colour) Number() (n uint8, ok bool) { return uint8(c), c&numbered != 0 }

// Parts returns the red, green and blue of a true colour.
func (c Colour) Parts() (r, g, b uint8) { return uint8(c >> 16), uint8(c >> 8), uint8(c) }

// A Style is how a cell is drawn. If it has no BG, the cell's tint is the background.
type Style struct {
	FG, BG                          Colour
	Bold, Faint, Underline, Reverse bool
}

// sameBlank reports whether a space looks the same in two styles.
func (s Style) sameBlank(other Style) bool {
	return s.BG == other.BG && !s.Underline && !s.Reverse && !other.Underline && !other.Reverse
}

// These are the SGR codes of ECMA-48 that the screens use. A background's code is its foreground's plus ten.
const (
	sgrReset            = 0
	sgrBold             = 1
	sgrFaint            = 2
	sgrUnderline        = 4
	sgrReverse          = 7
	sgrForeground       = 30
	sgrExtended         = 38 // This is followed by one of the two forms below.
	sgrPalette          = 5  // A palette number follows.
	sgrTrueColour       = 2  // Red, green and blue follow.
	sgrBackground       = 40
	sgrBrightForeground = 90
	sgrBrightBackground = 100
	backgroundOffset    = sgrBackground - sgrForeground
	basicColours        = 8
)

// appendSGR adds the escape sequence that changes any style to s.
func (s Style) appendSGR(out []byte) []byte {
	out = append(out, "\x1b[0"...)
	if s.Bold {
		out = appendParameters(out, sgrBold)
	}
	if s.Faint {
		out = appendParameters(out, sgrFaint)
	}
	if s.Underline {
		out = appendParameters(out, sgrUnderline)
	}
	if s.Reverse {
		out = appendParameters(out, sgrReverse)
	}
	out = s.FG.appendAs(out, 0)
	out = s.BG.appendAs(out, backgroundOffset)
	return append(out, 'm')
}

// appendAs adds the parameters for a colour. The offset is 0 for a foreground, or else backgroundOffset.
func (c Colour) appendAs(out []byte, offset uint8) []byte {
	r, g, b := c.Parts()
	switch n, isNumbered := c.Number(); {
	case c == 0:
		return out
	case !isNumbered:
		return appendParameters(out, sgrExtended+offset, sgrTrueColour, r, g, b)
	case n < basicColours:
		return appendParameters(out, sgrForeground+offset+n)
	case n < 2*basicColours:
		return appendParameters(out, sgrBrightForeground+offset+n-basicColours)
	default:
		return appendParameters(out, sgrExtended+offset, sgrPalette, n)
	}
}

func appendParameters(out []byte, parameters ...uint8) []byte {
	for _, parameter := range parameters {
		out = strconv.AppendUint(append(out, ';'), uint64(parameter), 10)
	}
	return out
}
