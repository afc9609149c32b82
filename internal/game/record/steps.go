package record

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/game/catalog"
	"jadewar/table"
)

// This file has the notation of steps. A "folded" line is one that [text.Fold] has normalised.

const digits = "0123456789"

// stepSeparators are the characters that people put between the steps of a list, or before an item of it.
const stepSeparators = catalog.Separators + "./|+->→*•·…"

// FormatSteps returns steps in the notation of a game file, one on each line.
func FormatSteps(setup table.Setup, steps []table.Step) string {
	var b strings.Builder
	game := catalog.Find(setup.Game)
	for _, step := range steps {
		switch {
		case step.Verb == table.Move && (step.Outcome == "" || step.Outcome == game.DefaultOutcome):
			b.WriteString(step.Move)
		case step.Verb == table.Move:
			b.WriteString(step.Move + " " + step.Outcome)
		case step.Verb == table.Peace:
			b.WriteString(string(step.Verb))
		case step.Verb == table.Surrender:
			b.WriteString(strings.TrimSpace(fmt.Sprintf("%s %d %s", game.ResignWord, step.Seat, step.Outcome)))
		default:
			fmt.Fprintf(&b, "%s %d", step.Verb, step.Seat)
		}
		if step.LeftMillis > 0 {
			fmt.Fprintf(&b, " [%s]", time.Duration(step.LeftMillis)*time.Millisecond)
		}
		b.WriteByte('\n')
	}
	return b.String()
}

var (
	// resignationWords are the ways in which people write a resignation.
	resignationWords = []string{
		"resign", "resigns", "resigned", "surrender", "surrenders", "surrendered", "认输", "認輸", "投降",
	}
	// seatVerbs are the words that start a step and are followed by a seat.
	seatVerbs = []string{"resign", "surrender", "skip", "undo"}
)

func isResignation(folded string) bool {
	return slices.Contains(resignationWords, strings.TrimRight(folded, ".!。"))
}

// isStepWord reports whether a word starts a step that is not a move.
func isStepWord(word string) bool {
	return isResignation(word) || word == string(table.Peace) || slices.Contains(seatVerbs, word)
}

// cutStepWord splits off the first word of a folded line. It leaves the punctuation that ends the word in rest.
func cutStepWord(line string) (word, rest string) {
	end := strings.IndexAny(line, stepSeparators+catalog.Marks+"{}[")
	if end <= 0 {
		return catalog.CutWord(line)
	}
	return line[:end], strings.TrimLeft(line[end:], catalog.Separators)
}

// cutStep parses the step at the start of a folded line. Any text that is not another kind of step is returned as
// a move, for the game to check. A resignation that names no seat is made by the seat on turn.
func cutStep(line string, turn int) (step table.Step, rest string, err error) {
	// Every game's notation is tried, so that the error for a move of the wrong game quotes all of that move.
	for _, game := range catalog.All {
		if game.CutMove == nil {
			continue
		}
		if step, rest, found := game.CutMove(line); found {
			return step, rest, nil
		}
	}
	word, rest := cutStepWord(line)
	verb := table.Verb(word)
	if isResignation(word) {
		if endsSteps(rest) {
			return table.Step{Verb: table.Surrender, Seat: turn}, rest, nil
		}
		verb = table.Surrender
	}
	switch verb {
	case table.Peace:
		return table.Step{Verb: verb}, rest, nil
	case table.Surrender, table.Skip, table.Undo:
		number, rest := cutStepWord(rest)
		seat, err := strconv.Atoi(number)
		if err != nil {
			return step, "", i18n.Errorf("%s needs the number of a seat, such as %s 0", text.Quote(line), word)
		}
		step = table.Step{Verb: verb, Seat: seat}
		if verb == table.Surrender {
			step.Outcome, rest = cutSurrenderReason(rest)
		}
		return step, rest, nil
	}
	return table.Step{Verb: table.Move, Move: word}, rest, nil
}

// cutSurrenderReason splits off the reason that may follow the seat of a surrender.
func cutSurrenderReason(line string) (reason, rest string) {
	for _, reason := range [...]string{table.TimedOut, table.Fled} {
		if rest, found := strings.CutPrefix(line, reason); found {
			return reason, strings.TrimLeft(rest, catalog.Separators)
		}
	}
	return "", line
}

// endsSteps reports whether no step of the same game or variation is left on a folded line.
func endsSteps(rest string) bool {
	rest = strings.TrimLeft(rest, stepSeparators+catalog.Marks)
	score, _ := cutAnnotation(rest)
	return rest == "" || rest[0] == '}' || score != ""
}

// scores are the results that chess players write after the last move.
var scores = [...]string{"1-0", "0-1", "1/2-1/2", "½-½"}

// cutAnnotation splits off the marks, such as ?!, or the score with which a folded line starts.
func cutAnnotation(line string) (annotation, rest string) {
	for _, score := range scores {
		if rest, found := strings.CutPrefix(line, score); found {
			return score, rest
		}
	}
	return catalog.CutMarks(line)
}

// cutTimeLeft splits off the remaining time that may follow a step, such as [4m57.3s].
func cutTimeLeft(line string) (millis int64, rest string) {
	if !strings.HasPrefix(line, "[") {
		return 0, line
	}
	inside, rest, _ := strings.Cut(line[1:], "]")
	left, err := time.ParseDuration(inside)
	if err != nil || left < time.Millisecond {
		return 0, line
	}
	return left.Milliseconds(), strings.TrimLeft(rest, catalog.Separators)
}

// trimMoveNumber drops a move number, such as "12.", "(12)" or "第12手", from the start of a folded line.
func trimMoveNumber(line string) string {
	const afterNumber = ".):-…" + catalog.Separators
	number := strings.TrimLeft(line, "([第")
	afterDigits := strings.TrimLeft(number, digits)
	if len(afterDigits) == len(number) {
		return line
	}
	if len(number) < len(line) {
		// A number that was opened by a bracket or by 第 must also be closed.
		closed := strings.TrimLeft(afterDigits, ")]手步")
		if len(closed) == len(afterDigits) {
			return line
		}
		return strings.TrimLeft(closed, afterNumber)
	}
	rest := strings.TrimLeft(afterDigits, afterNumber)
	if len(rest) == len(afterDigits) {
		return line // A move number needs a space or punctuation after it.
	}
	if afterDigits[0] == ',' && strings.IndexAny(rest, digits) == 0 {
		return line // Text such as 0,1,2 is a point on the war's board without its brackets, and not a move number.
	}
	return rest
}

// skipToStep drops the punctuation and the move number from the start of a folded line.
func skipToStep(line string) string {
	return strings.TrimLeft(trimMoveNumber(strings.TrimLeft(line, stepSeparators)), stepSeparators)
}

// truncatedTimeLeft matches the end of a line whose remaining time lacks its closing bracket.
var truncatedTimeLeft = regexp.MustCompile(` \[[\d.hms]*$`)

// isTruncatedStep reports whether a last line with no newline is an incomplete step, as this package would write it.
func isTruncatedStep(line string) bool {
	// After a crash, some file systems fill the unwritten end of a file with zero bytes.
	if strings.HasSuffix(line, "\x00") {
		return true
	}
	if len(line) > lookahead { // No step that this package writes is this long.
		return false
	}
	return truncatedTimeLeft.MatchString(line) || slices.ContainsFunc(catalog.All, func(game *catalog.Entry) bool {
		return game.IsPartialMove != nil && game.IsPartialMove(line) ||
			catalog.IsProperPrefix(line, game.ResignWord+" 0", "skip 0", "undo 0", "peace")
	})
}
