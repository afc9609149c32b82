package canvas

// A Colour is one that the terminal can show. The zero Colour is the terminal's own.
type Colour uint32

const (
	numbered Colour = 1 << 24
	direct   Colour = 2 << 24
)

// Numbered returns a colour of the terminal's palette of 16 or 256.
func Numbered(n uint8) Colour { return numbered | Colour(n) }

// RGB returns a true colour.
func RGB(r, g, b uint8) Colour { return direct | Colour(r)<<16 | Colour(g)<<8 | Colour(b) }

// Number returns c's place in the terminal's palette, if it has one.
func (c Colour) Number() (n uint8, ok bool) { return uint8(c), c&numbered != 0 }

// Parts returns the red, green and blue of a true colour.
func (c Colour) Parts() (r, g, b uint8) { return uint8(c >> 16), uint8(c >> 8), uint8(c) }

// A Style is how a cell is drawn. With no BG it stands on whatever the cell is tinted with.
type Style struct {
	FG, BG                          Colour
	Bold, Faint, Underline, Reverse bool
}

// sameBlank reports whether a space looks the same in two styles.
func (s Style) sameBlank(other Style) bool {
	return s.BG == other.BG && !s.Underline && !s.Reverse && !other.Underline && !other.Reverse
}

// appendSGR adds the escape sequence that changes any style to s.
func (s Style) appendSGR(out []byte) []byte {
	out = append(out, "\x1b[0"...)
	for i, on := range [...]bool{s.Bold, s.Faint, s.Underline, s.Reverse} {
		if on {
			out = append(out, ';', "1247"[i])
		}
	}
	return append(s.BG.appendCodes(s.FG.appendCodes(out, 3), 4), 'm')
}

// appendCodes adds c as a foreground, if layer is 3, or as a background, if it is 4.
func (c Colour) appendCodes(out []byte, layer byte) []byte {
	r, g, b := c.Parts()
	switch n, isNumbered := c.Number(); {
	case c == 0:
		return out
	case !isNumbered:
		return appendCode(appendCode(appendCode(append(out, ';', '0'+layer, '8', ';', '2'), r), g), b)
	case n < 8:
		return appendCode(out, 10*layer+n)
	case n < 16:
		return appendCode(out, 10*layer+52+n)
	default:
		return appendCode(append(out, ';', '0'+layer, '8', ';', '5'), n)
	}
}

func appendCode(out []byte, n byte) []byte {
	switch {
	case n >= 100:
		return append(out, ';', '0'+n/100, '0'+n/10%10, '0'+n%10)
	case n >= 10:
		return append(out, ';', '0'+n/10, '0'+n%10)
	}
	return append(out, ';', '0'+n)
}
