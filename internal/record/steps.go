package record

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jadewar/fourstate"
	"jadewar/internal/base/text"
	"jadewar/table"
	"jadewar/table/games"
)

const (
	resign     = "resign"
	separators = " \t,;"
	digits     = "0123456789"
)

// lines writes steps, one to a line.
func lines(setup table.Setup, steps []table.Step) string {
	var b strings.Builder
	for _, step := range steps {
		switch {
		case step.Verb == table.Move && (step.Outcome == "" || step.Outcome == fourstate.Moves.String()):
			b.WriteString(step.Move)
		case step.Verb == table.Move:
			b.WriteString(step.Move + " " + step.Outcome)
		case step.Verb == table.Peace:
			b.WriteString(string(step.Verb))
		case step.Verb == table.Surrender:
			fmt.Fprintf(&b, "%s %d", resignation(setup), step.Seat)
		default:
			fmt.Fprintf(&b, "%s %d", step.Verb, step.Seat)
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// resignation returns the word that is written for giving up a game.
func resignation(setup table.Setup) string {
	if setup.Game == games.JadeName {
		return resign
	}
	return string(table.Surrender)
}

func isResignation(folded string) bool {
	return slices.Contains([]string{resign, "resigns", "resigned", "surrender", "surrenders", "surrendered", "认输", "認輸", "投降"},
		strings.TrimRight(folded, ".!。"))
}

// cutStep reads the step with which a folded line starts. What is no other step
// is taken for a move, which the game then reads. A resignation that names no
// seat is that of the seat on turn.
func cutStep(line string, turn int) (step table.Step, rest string, err error) {
	line = cutNumber(line)
	if strings.HasPrefix(line, "(") {
		return cutWarMove(line)
	}
	typed, rest := cutWord(line)
	word := typed
	if isResignation(word) {
		if rest == "" {
			return table.Step{Verb: table.Surrender, Seat: turn}, "", nil
		}
		word = string(table.Surrender)
	}
	switch verb := table.Verb(word); verb {
	case table.Peace:
		return table.Step{Verb: verb}, rest, nil
	case table.Surrender, table.Skip, table.Undo:
		number, rest := cutWord(rest)
		seat, err := strconv.Atoi(number)
		if err != nil {
			return step, "", fmt.Errorf("%s needs the number of a seat, such as %s 0", text.Quote(line), typed)
		}
		return table.Step{Verb: verb, Seat: seat}, rest, nil
	}
	return table.Step{Verb: table.Move, Move: word}, rest, nil
}

func cutWarMove(line string) (step table.Step, rest string, err error) {
	end := len(line)
	if first := strings.IndexByte(line, ')') + 1; first > 0 {
		if second := strings.IndexByte(line[first:], ')') + 1; second > 0 {
			end = first + second
		}
	}
	step, rest = table.Step{Verb: table.Move, Move: line[:end]}, strings.TrimLeft(line[end:], separators)
	word, after := cutWord(rest)
	if _, isOutcome := fourstate.ParseOutcome(word); isOutcome {
		step.Outcome, rest = word, after
	}
	return step, rest, nil
}

func cutWord(s string) (word, rest string) {
	if i := strings.IndexAny(s, separators); i >= 0 {
		return s[:i], strings.TrimLeft(s[i:], separators)
	}
	return s, ""
}

// cutNumber drops a move number such as "12." from before a step.
func cutNumber(s string) string {
	afterDigits := strings.TrimLeft(s, digits)
	rest := strings.TrimLeft(afterDigits, ".):。"+separators)
	if len(afterDigits) == len(s) || len(rest) == len(afterDigits) || rest == "" {
		return s
	}
	return rest
}

var halfJadeMove = regexp.MustCompile(`^[A-Z]\d{0,2}$`)

// torn reports whether a last line with no newline is the start, and only the
// start, of a step as this package writes it.
func torn(line string) bool {
	if strings.HasSuffix(line, "\x00") || halfJadeMove.MatchString(line) {
		return true
	}
	if len(line) > glance {
		return false
	}
	shape := strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return '0'
		}
		return r
	}, line)
	const move = "(0,0,0) (0,0,0)"
	if shape == "" || strings.TrimSpace(shape) == move {
		return false
	}
	for _, whole := range [...]string{
		move + " moves", move + " wins", move + " loses", move + " both", "resign 0", "surrender 0", "skip 0", "undo 0", "peace",
	} {
		if shape != whole && strings.HasPrefix(whole, shape) {
			return true
		}
	}
	return false
}
