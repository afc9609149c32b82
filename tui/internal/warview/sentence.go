package warview

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jadewar/tui/internal/canvas"
)

// A span is some words in one style, or a tile.
type span struct {
	text   string
	style  canvas.Style
	isTile bool
	// followsOwner keeps a tile on the same line as the word before it.
	followsOwner bool
}

// A sentence is words and tiles in several styles.
type sentence []span

// The slots stand for parts of a sentence while its phrase is translated. No player's name can contain one.
const (
	slotA = "\x01"
	slotB = "\x02"
)

func (t tile) sentence() sentence { return sentence{{text: t.label, style: t.style, isTile: true}} }

func styled(text string, style canvas.Style) sentence { return sentence{{text: text, style: style}} }

// fillSlots puts parts in the slots of a phrase, whose own words get the style.
func fillSlots(phrase string, style canvas.Style, parts ...sentence) sentence {
	var s sentence
	for {
		at := strings.IndexAny(phrase, slotA+slotB)
		if at < 0 {
			return append(s, span{text: phrase, style: style})
		}
		s = append(s, span{text: phrase[:at], style: style})
		s = append(s, parts[phrase[at]-slotA[0]]...)
		phrase = phrase[at+1:]
	}
}

func (s sentence) String() string {
	var text strings.Builder
	for _, part := range s {
		text.WriteString(part.text)
	}
	return text.String()
}

func (s sentence) width() int { return canvas.Width(s.String()) }

// render returns the sentence as a styled string.
func (s sentence) render() string {
	var text strings.Builder
	for _, part := range s {
		text.WriteString(part.style.Render(part.text))
	}
	return text.String()
}

func (s sentence) hasTile() bool {
	return slices.ContainsFunc(s, func(part span) bool { return part.isTile })
}

// afterOwner marks the tile of a piece as one that follows its owner's name.
func afterOwner(piece sentence) sentence {
	piece[0].followsOwner = piece[0].isTile
	return piece
}

// tileColumns returns the columns that the tiles of a line cover.
func (s sentence) tileColumns() (columns []int) {
	x := 0
	for _, part := range s {
		for range canvas.Width(part.text) {
			if part.isTile {
				columns = append(columns, x)
			}
			x++
		}
	}
	return columns
}

// touches reports whether a tile of a line would merge with a tile of the line below it.
func (s sentence) touches(below sentence) bool {
	lower := below.tileColumns()
	return slices.ContainsFunc(s.tileColumns(), func(x int) bool { return slices.Contains(lower, x) })
}

func (t tile) render() string { return t.style.Render(t.label) }

// maxChineseRun is the most columns of Chinese that are kept together. Chinese has no spaces at which to break a line.
const maxChineseRun = 8

// words splits a sentence into the spans that must not be broken. Each keeps the space that follows it.
func (s sentence) words(maxWidth int) []span {
	var words []span
	for _, part := range s {
		if part.isTile {
			words = append(words, part)
			continue
		}
		for word := range strings.SplitAfterSeq(part.text, " ") {
			pieces := []string{word}
			if canvas.Width(word) > utf8.RuneCountInString(word) {
				run, hasSpace := strings.CutSuffix(word, " ")
				pieces = canvas.Wrap(run, min(maxWidth, maxChineseRun))
				if hasSpace {
					pieces[len(pieces)-1] += " "
				}
			} else if canvas.Width(word) > maxWidth+1 {
				pieces = canvas.Wrap(word, maxWidth)
			}
			for _, piece := range pieces {
				words = append(words, span{text: piece, style: part.style})
			}
		}
	}
	return words
}

// breakBefore returns how many spans stay on a full line. A tile takes its owner's name with it to the next line,
// and punctuation takes the span before it.
func (s sentence) breakBefore(next span, width int) int {
	last := len(s) - 1
	for last > 0 && s[last].text == "" {
		last--
	}
	first, _ := utf8.DecodeRuneInString(next.text)
	isAttached := next.followsOwner || !next.isTile && unicode.Is(unicode.Terminal_Punctuation, first)
	if isAttached && last > 0 && s[last:].width()+canvas.Width(next.text) <= width {
		return last
	}
	return len(s)
}

// wrap breaks a sentence into lines, and never breaks a tile.
func (s sentence) wrap(width int) []sentence {
	var lines []sentence
	var line sentence
	used := 0
	for _, word := range s.words(width) {
		visible := word.text
		if !word.isTile {
			visible = strings.TrimRight(visible, " ")
		}
		if visible != "" && used > 0 && used+canvas.Width(visible) > width {
			end := line.breakBefore(word, width)
			lines = append(lines, line[:end].trimmed())
			line = line[end:]
			used = line.width()
		}
		line = append(line, word)
		used += canvas.Width(word.text)
	}
	return append(lines, line.trimmed())
}

// trimmed returns a copy of a line without the spaces after its last word.
func (s sentence) trimmed() sentence {
	line := slices.Clone(s)
	for i := len(line) - 1; i >= 0 && !line[i].isTile; i-- {
		line[i].text = strings.TrimRight(line[i].text, " ")
		if line[i].text != "" {
			break
		}
	}
	return line
}
