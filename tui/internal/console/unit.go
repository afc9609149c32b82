package console

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

const (
	// maxSequenceLength is far more than any key or report needs. A longer sequence is read to its end and ignored.
	maxSequenceLength = 64
	// introducerSize is the length of the escape and the character after it, which says what kind of sequence follows.
	introducerSize = 2

	x10Report     = "\x1b[M"
	x10ReportSize = 6
	// linuxFunctionKey and one more letter are what the Linux console sends for F1 to F5.
	linuxFunctionKey = "\x1b[["
)

// unitLength returns the length of the key, character or report that b starts with, or 0 if it is unfinished.
func unitLength(b []byte) int {
	switch {
	case b[0] != ansi.ESC:
		return characterLength(b)
	case len(b) == 1:
		return 0
	case bytes.HasPrefix(b, []byte(x10Report)):
		return fixedLength(b, x10ReportSize)
	case bytes.HasPrefix(b, []byte(linuxFunctionKey)):
		return throughFinalByte(b, len(linuxFunctionKey))
	case b[1] == '[':
		return controlSequence(b)
	case b[1] == 'O':
		return throughFinalByte(b, introducerSize)
	case startsControlString(b):
		return controlString(b)
	case b[1] == ansi.ESC:
		return twoEscapes(b)
	case characterLength(b[1:]) == 0:
		return 0
	}
	return 1 + characterLength(b[1:]) // Alt and a key
}

func characterLength(b []byte) int {
	if !utf8.FullRune(b) {
		return 0
	}
	_, size := utf8.DecodeRune(b)
	return size
}

// twoEscapes returns the length of a unit that starts with two escapes, or 0 if it is unfinished. Some terminals send
// Alt with an arrow in that way. Otherwise the first escape is the Esc key by itself.
func twoEscapes(b []byte) int {
	introduced := len(b) > 2 && b[2] == '['
	switch {
	case len(b) == 2, len(b) == 3 && introduced:
		return 0
	case introduced && b[3] >= 'A' && b[3] <= 'D':
		return 4
	}
	return 1
}

// controlSequence returns the length of a sequence that starts with ESC and [, or 0 if it is unfinished.
func controlSequence(b []byte) int {
	// Against the standard, rxvt ends the number of a shifted key with a dollar sign.
	afterNumber := bytes.TrimLeft(b[introducerSize:], "0123456789")
	end := len(b) - len(afterNumber)
	if end > introducerSize && bytes.HasPrefix(afterNumber, []byte("$")) {
		return end + 1
	}
	// Some terminals send a shifted arrow as ESC, [, O and a letter, although the O should end the sequence.
	const arrowSize = introducerSize + 2
	if len(b) >= arrowSize && b[introducerSize] == 'O' && strings.IndexByte("ABCDabcd", b[arrowSize-1]) >= 0 {
		return arrowSize
	}
	return throughFinalByte(b, introducerSize)
}

// throughFinalByte returns the length of a sequence whose parameters begin at start, or 0 if it is unfinished.
// A byte that no sequence can contain, such as Ctrl-C, ends the sequence and is not part of it.
func throughFinalByte(b []byte, start int) int {
	for i := start; i < len(b); i++ {
		if b[i] < ' ' || b[i] > '~' {
			return i
		}
		if b[i] >= '@' {
			return i + 1
		}
	}
	return 0
}

// stringIntroducers are the characters that begin a DCS, SOS, PM or APC string after an escape.
const stringIntroducers = "PX^_"

// startsControlString reports whether an escape and what follows it begin a report that ends with a terminator.
func startsControlString(b []byte) bool {
	if b[1] == ']' {
		// An OSC report begins with a number, or with the letter for a window's title or label.
		return len(b) == introducerSize || strings.IndexByte("0123456789lL", b[introducerSize]) >= 0
	}
	return strings.IndexByte(stringIntroducers, b[1]) >= 0
}

// controlString returns the length of a report that ends with BEL, or with ESC and a backslash. It returns 0 if the
// report is unfinished. Any other control character ends the report and is not part of it.
func controlString(b []byte) int {
	for i := introducerSize; i < len(b); i++ {
		switch {
		case b[i] == ansi.BEL:
			return i + 1
		case b[i] == ansi.ESC && i+1 == len(b):
			return 0
		case b[i] == ansi.ESC && b[i+1] == '\\':
			return i + len("\x1b\\")
		case b[i] < ' ':
			return i
		}
	}
	return 0
}

// ambiguousKey returns the length of the key that an unfinished unit starts with if nothing more arrives at once.
// It returns 0 if the unit can only be part of a sequence or of a character.
func ambiguousKey(b []byte) int {
	switch {
	case len(b) == 0 || b[0] != ansi.ESC:
		return 0
	case len(bytes.TrimLeft(b, "\x1b")) == 0:
		return 1
	case len(b) == introducerSize && strings.IndexByte(stringIntroducers, b[1]) >= 0:
		return introducerSize // Alt and a key
	}
	return 0
}

// shorten drops the middle of an unfinished sequence that is too long, so that it takes little memory and time.
// What remains is still too long to be used, and ends where the whole sequence would have ended.
func shorten(unfinished []byte) []byte {
	if len(unfinished) <= maxSequenceLength {
		return unfinished
	}
	return append(unfinished[:maxSequenceLength], unfinished[len(unfinished)-1])
}

// fixedLength returns size, or 0 if b is not yet that long.
func fixedLength(b []byte, size int) int {
	if len(b) < size {
		return 0
	}
	return size
}
