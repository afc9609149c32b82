package catalog

import (
	"regexp"
	"strings"
	"unicode"

	"jadewar/fourstate"
	"jadewar/table"
)

// roughWarMove matches a line that starts with a point, or with a likely typing mistake for one.
var roughWarMove = regexp.MustCompile(`^[(\[]?\s*\d\s*[,.]\s*\d\s*[,.]\s*\d|^\(\d,`)

func looksLikeWarMoves(line string, _ []string) bool { return roughWarMove.MatchString(line) }

func isPartialWarMove(line string) bool {
	const move = "(0,0,0) (0,0,0)"
	if zeroDigits(strings.TrimSpace(line)) == move {
		return false // A move is complete without its outcome.
	}
	return IsProperPrefix(line, move+" moves", move+" wins", move+" loses", move+" both")
}

// cutWarMove splits off the text up to the second closing bracket as a move, with the outcome if one follows.
// Marks that stand between the move and its outcome are left at the start of rest.
func cutWarMove(line string) (step table.Step, rest string, found bool) {
	if !strings.HasPrefix(line, "(") {
		return step, line, false
	}
	end := len(line)
	// Adding 1 gives the index after the bracket, or 0 if there is no bracket.
	if first := strings.IndexByte(line, ')') + 1; first > 0 {
		if second := strings.IndexByte(line[first:], ')') + 1; second > 0 {
			end = first + second
		}
	}
	step = table.Step{Verb: table.Move, Move: line[:end]}
	rest = strings.TrimLeft(line[end:], Separators)
	marks, afterMarks := CutMarks(rest)
	afterWord := strings.TrimLeftFunc(afterMarks, unicode.IsLetter)
	word := afterMarks[:len(afterMarks)-len(afterWord)]
	if _, isOutcome := fourstate.ParseOutcome(word); isOutcome {
		step.Outcome = word
		rest = marks + strings.TrimLeft(afterWord, Separators)
	}
	return step, rest, true
}
