package record

import (
	"regexp"
	"slices"
	"strings"

	"jadewar/internal/base/text"
	"jadewar/internal/game/catalog"
	"jadewar/jade"
	"jadewar/table"
)

// This file guesses what a line is meant to be. A file may start with titles, which the parser keeps as comments.
// A mistyped header or move must not be taken for a title, because the game would silently be a different one.

var sizePattern = regexp.MustCompile(`^\d+x\d+$`)

// isTitle reports whether a line above the headers is free text, and not a header, a step or a typing mistake for
// either. hasLaterHeader reports whether the file has a valid header with some key further down.
func isTitle(line string, hasLaterHeader func(key string) bool) bool {
	folded := trimMoveNumber(text.Fold(line))
	words := wordsOf(folded)
	if len(words) == 0 {
		return true
	}
	if looksLikeMoves(folded, words) || isPunctuatedList(line) {
		return false
	}
	key := guessHeaderKey(words)
	if key == "" {
		return true
	}
	// "Game 3" and "Jade 9x11" resemble headers, but are titles when the real header follows.
	namesNoGame := key == "game" && catalog.Find(words[len(words)-1]) == nil
	startsWithOtherWord := key != words[0]
	return (startsWithOtherWord || namesNoGame) && hasLaterHeader(key)
}

// isPunctuatedList reports whether a line is mostly moves, once its bullets, numbers and remarks are left out.
func isPunctuatedList(line string) bool {
	beforeRemark, _, _ := cutRemark(line)
	folded := skipToStep(text.Fold(beforeRemark))
	if strings.HasPrefix(folded, "(") {
		return looksLikeMoves(folded, wordsOf(folded))
	}
	endsWord := func(r rune) bool { return strings.ContainsRune(stepSeparators+catalog.Marks+"{}", r) }
	moves, others := 0, 0
	for word := range strings.FieldsFuncSeq(folded, endsWord) {
		_, err := jade.ParseMove(word)
		switch {
		case err == nil:
			moves++
		case strings.Trim(word, digits) != "":
			others++
		}
	}
	return moves > others
}

func wordsOf(folded string) []string {
	return strings.FieldsFunc(folded, func(r rune) bool { return strings.ContainsRune(catalog.Separators+":=", r) })
}

// looksLikeMoves reports whether a line is meant as steps of any game, even mistyped ones.
func looksLikeMoves(folded string, words []string) bool {
	// Ignore a reason or a time after a step of two words, as in "resign 0 fled" and "skip 1 [30s]".
	if len(words) == 3 && (words[2] == table.TimedOut || words[2] == table.Fled || strings.HasPrefix(words[2], "[")) {
		words = words[:2]
	}
	for _, game := range catalog.All {
		if game.LooksLikeMoves != nil && game.LooksLikeMoves(folded, words) {
			return true
		}
	}
	if len(words) == 1 {
		return isResignation(words[0])
	}
	// This is a verb, perhaps misspelt, and then one character for its seat, as in "resgin 0".
	return len(words) == 2 && len(words[1]) == 1 &&
		slices.ContainsFunc(seatVerbs, func(verb string) bool { return withinOneEdit(words[0], verb) })
}

// guessHeaderKey returns the key of the header that some words resemble, or "" if there is none.
func guessHeaderKey(words []string) string {
	for _, key := range slices.Concat(seatKeys, plainKeys) {
		// A size is recognised by its value alone, as in "board 9x11".
		isSize := key == "size" && len(words) == 2 && sizePattern.MatchString(words[1])
		isNearlyKey := withinOneEdit(words[0], key) && valueSuitsKey(key, words)
		if isSize || isNearlyKey || lacksSpaceAfterKey(key, words) {
			return key
		}
	}
	return ""
}

// lacksSpaceAfterKey reports whether the first word is a key joined to its value, as in "size9x11" or "game-jade".
func lacksSpaceAfterKey(key string, words []string) bool {
	value, found := strings.CutPrefix(words[0], key)
	digitFollows := strings.IndexAny(value, digits) == 0
	joinedByPunctuation := len(words) == 1 && strings.IndexAny(value, "-_.") == 0
	return found && (digitFollows || joinedByPunctuation)
}

// valueSuitsKey reports whether the words after the first could be the value of a header with the given key.
func valueSuitsKey(key string, words []string) bool {
	hasSeat := len(words) > 1 && len(words[1]) == 1 && strings.Contains(digits, words[1])
	value := strings.Join(words[1:], "")
	switch key {
	case "player", "colour":
		return hasSeat && len(words) > 2
	case "layout":
		return hasSeat || strings.Contains(value, "/")
	case "house":
		return strings.Contains(value, "-") || len(words) == 2 && words[0] == key
	case "fair":
		return len(words) > 1 && (words[1] == "all" || words[1] == "none" || slices.Contains(termNames, words[1]))
	case "size":
		return len(words) <= 2 || sizePattern.MatchString(value) || sizePattern.MatchString(words[1])
	case "date":
		if len(words) < 2 || words[0] != key {
			return false
		}
		_, err := parseDate(words[1])
		return err == nil
	}
	return len(words) == 2
}

// withinOneEdit reports whether the Damerau–Levenshtein distance between a and b is at most 1: they are equal,
// or differ by one letter that is added, dropped, changed or swapped with the next.
func withinOneEdit(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a)+len(b) <= 1
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
	return swapped || a[1:] == b[1:] || a[1:] == b || a == b[1:]
}
