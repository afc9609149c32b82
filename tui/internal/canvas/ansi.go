package canvas

import (
	"image"
	"strconv"
	"strings"
)

// A marker is an invisible label inside a styled string. It is an APC escape sequence, which Lip Gloss counts as having
// no width, so a marker keeps its place through any layout. It never reaches the terminal.
const (
	markerStart = "\x1b_"
	markerEnd   = "\x1b\\"
)

// Marker returns the invisible form of a label. The label must be printable ASCII without spaces.
func Marker(label string) string { return markerStart + label + markerEnd }

// DrawStyled draws a string of lines with SGR escape sequences, such as Lip Gloss renders, from a top left corner.
// It calls onMarker with the position of each [Marker], and ignores every other escape sequence.
func (c *Canvas) DrawStyled(corner image.Point, s string, onMarker func(label string, at image.Point)) {
	at := corner
	var style Style
	for s != "" {
		end := strings.IndexAny(s, "\x1b\n")
		if end < 0 {
			end = len(s)
		}
		at.X = c.Text(at.X, at.Y, s[:end], style)
		s = s[end:]
		switch {
		case s == "":
		case s[0] == '\n':
			at = image.Pt(corner.X, at.Y+1)
			s = s[1:]
		case strings.HasPrefix(s, markerStart):
			var label string
			label, s, _ = strings.Cut(s[len(markerStart):], markerEnd)
			onMarker(label, at)
		default:
			s = style.applySequence(s)
		}
	}
}

// applySequence reads the escape sequence with which a text starts, and returns the rest.
func (s *Style) applySequence(text string) string {
	parameters, isCSI := strings.CutPrefix(text, "\x1b[")
	end := strings.IndexFunc(parameters, func(r rune) bool { return r >= '@' })
	if !isCSI || end < 0 {
		return text[1:]
	}
	if parameters[end] == 'm' {
		s.applySGR(parameters[:end])
	}
	return parameters[end+1:]
}

func (s *Style) applySGR(parameters string) {
	// next returns the next parameter. An empty parameter counts as 0.
	next := func() int {
		var parameter string
		parameter, parameters, _ = strings.Cut(parameters, ";")
		code, _ := strconv.Atoi(parameter)
		return code
	}
	for first := true; first || parameters != ""; first = false {
		switch code := next(); {
		case code == sgrReset:
			*s = Style{}
		case code == sgrBold:
			s.Bold = true
		case code == sgrFaint:
			s.Faint = true
		case code == sgrUnderline:
			s.Underline = true
		case code == sgrReverse:
			s.Reverse = true
		case code >= sgrBrightBackground, code >= sgrBackground && code < sgrBrightForeground:
			s.BG = readColour(code-backgroundOffset, next)
		case code >= sgrForeground:
			s.FG = readColour(code, next)
		}
	}
}

// readColour returns the colour that starts with a foreground's SGR code.
func readColour(code int, next func() int) Colour {
	switch {
	case code >= sgrBrightForeground:
		return Numbered(uint8(code - sgrBrightForeground + basicColours))
	case code < sgrExtended:
		return Numbered(uint8(code - sgrForeground))
	case code > sgrExtended:
		return 0
	}
	if form := next(); form == sgrPalette {
		return Numbered(uint8(next()))
	}
	red := next()
	green := next()
	blue := next()
	return RGB(uint8(red), uint8(green), uint8(blue))
}

// StyledWidth returns how many cells [Canvas.DrawStyled] takes for one line. Lip Gloss measures some emoji differently.
func StyledWidth(line string) (width int) {
	for {
		text, sequence, found := strings.Cut(line, "\x1b")
		width += Width(text)
		if !found {
			return width
		}
		end := "m"
		if strings.HasPrefix(sequence, "_") {
			end = markerEnd
		}
		_, line, _ = strings.Cut(sequence, end)
	}
}

// Render returns one line of text in a style. It is the fast equivalent of a Lip Gloss style with only colours and
// attributes, for the many small pieces of text round a board.
func (s Style) Render(text string) string {
	const reset, typicalLength = "\x1b[0m", 128
	if text == "" || s == (Style{}) {
		return text
	}
	out := s.appendSGR(make([]byte, 0, typicalLength))
	out = append(out, text...)
	return string(append(out, reset...))
}
