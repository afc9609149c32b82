package console

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

const (
	// longestSequence is far more than any key or report needs.
	longestSequence = 64
	x10Report       = "\x1b[M"
)

// unit returns the length of the key, character or report that b starts with, or 0 if it is unfinished.
func unit(b []byte) int {
	switch {
	case b[0] != ansi.ESC:
		return character(b)
	case len(b) < len(backgroundReport) && strings.HasPrefix(backgroundReport, string(b)):
		return 0
	case bytes.HasPrefix(b, []byte(backgroundReport)):
		return terminated(b)
	case bytes.HasPrefix(b, []byte(x10Report)):
		return whole(b, 6)
	case b[1] == '[':
		return controlSequence(b)
	case b[1] == 'O':
		return whole(b, 3)
	case b[1] == ansi.ESC:
		return twoEscapes(b)
	case character(b[1:]) == 0:
		return 0
	}
	return 1 + character(b[1:]) // Alt and a key
}

func character(b []byte) int {
	if !utf8.FullRune(b) {
		return 0
	}
	_, size := utf8.DecodeRune(b)
	return size
}

// twoEscapes tells Alt and an arrow, as some terminals send it, from Esc and whatever came next.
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

func controlSequence(b []byte) int {
	for i := 2; i < len(b); i++ {
		if b[i] < ' ' {
			return i
		}
		if b[i] >= '@' || i == longestSequence {
			return i + 1
		}
	}
	return 0
}

// terminated returns the length of a report that ends with BEL, or with ESC and a backslash.
func terminated(b []byte) int {
	for i := 2; i < len(b); i++ {
		if b[i] == ansi.BEL || b[i-1] == ansi.ESC || i == longestSequence {
			return i + 1
		}
	}
	return 0
}

func whole(b []byte, size int) int {
	if len(b) < size {
		return 0
	}
	return size
}
