package catalog

import (
	"regexp"
	"strings"
	"unicode"

	"jadewar/jade"
)

var (
	// roughJadeMove matches a word that is a move, or a likely typing mistake for one.
	roughJadeMove = regexp.MustCompile(`^\W?([a-z]{1,2}\W?\d{1,3}.{0,3}|\d{1,2}[a-z]?[xo])$`)
	// partialJadeMove matches the start of a move, without its colour.
	partialJadeMove = regexp.MustCompile(`^[A-Z]\d{0,2}$`)
)

// looksLikeJadeMoves reports whether a line is one move with spaces in it, starts with a move, or is largely moves:
// more than half of its words resemble moves, or at least a third are valid ones.
func looksLikeJadeMoves(_ string, words []string) bool {
	if isSpacedJadeMove(words) {
		return true
	}
	var rough, valid int // The numbers of words that resemble moves, and that are moves.
	for i, word := range words {
		if roughJadeMove.MatchString(word) {
			rough++
		}
		if _, err := jade.ParseMove(strings.TrimFunc(word, unicode.IsPunct)); err == nil {
			if i == 0 {
				return true
			}
			valid++
		}
	}
	return 2*rough > len(words) || valid > 0 && 3*valid >= len(words)
}

// isSpacedJadeMove reports whether some words together look like one move, as "f 6 o" does.
func isSpacedJadeMove(words []string) bool {
	const maxWords = 3 // A move has a column, a row and a colour.
	return len(words) <= maxWords && roughJadeMove.MatchString(strings.Join(words, "")) &&
		len(words[0]) <= len("f10") && len(words[len(words)-1]) <= len("6o")
}
