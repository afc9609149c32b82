package canvas

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// agreedWidth returns the width of a character on which all terminals agree, or 0 for any other character.
// The narrow ones are Latin letters, punctuation, arrows, mathematical signs and the characters for drawing boxes.
// The wide ones are Chinese characters and their punctuation.
func agreedWidth(r rune) int {
	switch {
	case r >= ' ' && r <= '~', r >= 0xa0 && r < 0x300 && r != 0xad, r >= 0x2010 && r <= 0x2027,
		r >= 0x2039 && r <= 0x203a, r >= 0x2190 && r <= 0x22ff, r >= 0x2500 && r <= 0x25fc, r == '★':
		return 1
	case r >= 0x4e00 && r <= 0x9fff, r >= 0x3000 && r <= 0x301f, r >= 0xff01 && r <= 0xff60:
		return 2
	}
	return 0
}

const (
	firstSkinTone, lastSkinTone = 0x1f3fb, 0x1f3ff
	regionalIndicatorA          = 0x1f1e6
)

// measure returns what to draw for r and its width. Terminals disagree on emoji
// made of several characters, so their joiners and modifiers are left out.
func measure(r rune) (char rune, width int) {
	if width := agreedWidth(r); width > 0 {
		return r, width
	}
	switch {
	case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Variation_Selector, unicode.Me),
		r >= firstSkinTone && r <= lastSkinTone:
		return 0, 0
	case unicode.Is(unicode.Regional_Indicator, r):
		return 'A' + r - regionalIndicatorA, 1
	case unicode.Is(unicode.Mn, r):
		return r, 0
	}
	return r, min(max(ansi.StringWidth(string(r)), 1), 2)
}

// Width returns how many cells s takes.
func Width(s string) (width int) {
	for _, r := range s {
		_, w := measure(r)
		width += w
	}
	return width
}

// Head returns as much of the start of s as fits in width.
func Head(s string, width int) string {
	for i, r := range s {
		_, w := measure(r)
		width -= w
		if width < 0 {
			return s[:i]
		}
	}
	return s
}

// Fit returns s, cut short with an ellipsis if it is wider than width.
func Fit(s string, width int) string {
	if Width(s) <= width {
		return s
	}
	return Head(Head(s, width-1)+"…", width)
}

// Tail returns as much of the end of s as fits in width.
func Tail(s string, width int) string {
	extra := Width(s) - width
	for i, r := range s {
		if extra <= 0 {
			return s[i:]
		}
		_, w := measure(r)
		extra -= w
	}
	return ""
}

// Pad returns s fitted to exactly width cells.
func Pad(s string, width int) string {
	s = Fit(s, width)
	return s + strings.Repeat(" ", max(width-Width(s), 0))
}

// Centred returns s in the middle of exactly width cells. If the padding is uneven, there is less on the left.
func Centred(s string, width int) string {
	return Pad(strings.Repeat(" ", max(width-Width(s), 0)/2)+s, width)
}

// Wrap breaks s into lines no wider than width: at newlines, at spaces, and between Chinese characters.
func Wrap(s string, width int) (lines []string) {
	width = max(width, 2)
	for paragraph := range strings.SplitSeq(s, "\n") {
		for Width(paragraph) > width {
			cut := breakPoint(paragraph, len(Head(paragraph, width)))
			lines = append(lines, strings.TrimRight(paragraph[:cut], " "))
			paragraph = strings.TrimLeft(paragraph[cut:], " ")
		}
		lines = append(lines, paragraph)
	}
	return lines
}

// breakPoint returns the last place up to limit where a line may end.
func breakPoint(s string, limit int) int {
	best, before := limit, rune(0)
	for i, r := range s {
		if i > limit {
			break
		}
		chinese := agreedWidth(r) == 2 || agreedWidth(before) == 2
		if i > 0 && (r == ' ' || before == ' ' || chinese && !strings.ContainsRune("，。、；：！？）", r)) {
			best = i
		}
		before = r
	}
	return best
}
