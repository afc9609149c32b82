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

var (
	likeSize  = regexp.MustCompile(`^\d+x\d+$`)
	stepWords = []string{"resign", "surrender", "skip", "undo"}
)

// isTitle reports whether a line above the header is there for people alone.
// A line that may be a header, a step or a typing mistake for either is not. given reports
// whether the file has a proper header with a key further down.
func isTitle(line string, given func(key string) bool) bool {
	folded := cutNumber(text.Fold(line))
	words := wordsOf(folded)
	if len(words) == 0 {
		return true
	}
	if likeMoves(folded, words) || isPunctuatedList(line) {
		return false
	}
	key := likeHeader(words)
	// "Game 3" and "Jade 9x11" are titles when the real header follows.
	last := words[len(words)-1]
	return key == "" || (key != words[0] || key == "game" && catalog.Find(last) == nil) && given(key)
}

// isPunctuatedList reports whether a line is mostly moves, once its bullets, numbers and remarks are left out.
func isPunctuatedList(line string) bool {
	beforeRemark, _, _ := cutRemark(line)
	folded := skipToStep(text.Fold(beforeRemark))
	if strings.HasPrefix(folded, "(") {
		return likeMoves(folded, wordsOf(folded))
	}
	endsWord := func(r rune) bool { return strings.ContainsRune(betweenSteps+catalog.Marks+"{}", r) }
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

// likeMoves reports whether a line is meant as steps of any game, even mistyped ones.
func likeMoves(folded string, words []string) bool {
	if len(words) == 3 && (words[2] == table.TimedOut || words[2] == table.Fled || strings.HasPrefix(words[2], "[")) {
		words = words[:2]
	}
	return slices.ContainsFunc(catalog.All, func(e *catalog.Entry) bool { return e.LikeMoves != nil && e.LikeMoves(folded, words) }) ||
		len(words) == 1 && isResignation(words[0]) ||
		len(words) == 2 && len(words[1]) == 1 && slices.ContainsFunc(stepWords, func(w string) bool { return near(words[0], w) })
}

// likeHeader returns the key of the header that words have the shape of, or "".
func likeHeader(words []string) string {
	first, numbered := words[0], len(words) > 1 && len(words[1]) == 1 && strings.Contains(digits, words[1])
	value := strings.Join(words[1:], "")
	for _, key := range slices.Concat(seatKeys, plainKeys) {
		var fits bool
		switch key {
		case "player", "colour":
			fits = numbered && len(words) > 2
		case "layout":
			fits = numbered || strings.Contains(value, "/")
		case "house":
			fits = strings.Contains(value, "-") || len(words) == 2 && first == key
		case "fair":
			fits = len(words) > 1 && slices.Contains(append([]string{"all", "none"}, fairNames...), words[1])
		case "size":
			fits = len(words) <= 2 || likeSize.MatchString(value) || likeSize.MatchString(words[1])
		case "date":
			_, err := parseDate(strings.Join(words[1:min(2, len(words))], ""))
			fits = err == nil && first == key
		default:
			fits = len(words) == 2
		}
		after, starts := strings.CutPrefix(first, key)
		glued := starts && (strings.IndexAny(after, digits) == 0 || len(words) == 1 && strings.IndexAny(after, "-_.") == 0)
		if fits && near(first, key) || glued || key == "size" && len(words) == 2 && likeSize.MatchString(value) {
			return key
		}
	}
	return ""
}

// near reports whether a is b but for one letter added, dropped, changed or swapped with the next.
func near(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a)+len(b) <= 1
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
	return swapped || a[1:] == b[1:] || a[1:] == b || a == b[1:]
}
