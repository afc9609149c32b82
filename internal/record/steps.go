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
	"jadewar/internal/catalog"
	"jadewar/table"
)

const digits = "0123456789"

// Lines writes steps, one to a line.
func Lines(setup table.Setup, steps []table.Step) string {
	var b strings.Builder
	game := catalog.Find(setup.Game)
	for _, step := range steps {
		switch {
		case step.Verb == table.Move && (step.Outcome == "" || step.Outcome == game.PlainOutcome):
			b.WriteString(step.Move)
		case step.Verb == table.Move:
			b.WriteString(step.Move + " " + step.Outcome)
		case step.Verb == table.Peace:
			b.WriteString(string(step.Verb))
		case step.Verb == table.Surrender:
			b.WriteString(strings.TrimSpace(fmt.Sprintf("%s %d %s", game.Resign, step.Seat, step.Outcome)))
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

func isResignation(folded string) bool {
	return slices.Contains([]string{"resign", "resigns", "resigned", "surrender", "surrenders", "surrendered", "认输", "認輸", "投降"},
		strings.TrimRight(folded, ".!。"))
}

// cutStep reads the step with which a folded line starts. What is no other step
// is taken for a move, which the game then reads. A resignation that names no
// seat is that of the seat on turn.
func cutStep(line string, turn int) (step table.Step, rest string, err error) {
	line = cutNumber(line)
	// Another game's move is cut whole too, so that its refusal quotes all of it.
	for _, game := range catalog.All {
		if game.CutMove == nil {
			continue
		}
		if step, rest, found := game.CutMove(line); found {
			return step, rest, nil
		}
	}
	typed, rest := catalog.CutWord(line)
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
		number, rest := catalog.CutWord(rest)
		seat, err := strconv.Atoi(number)
		if err != nil {
			return step, "", i18n.Errorf("%s needs the number of a seat, such as %s 0", text.Quote(line), typed)
		}
		if why, after := catalog.CutWord(rest); verb == table.Surrender && (why == table.TimedOut || why == table.Fled) {
			return table.Step{Verb: verb, Seat: seat, Outcome: why}, after, nil
		}
		return table.Step{Verb: verb, Seat: seat}, rest, nil
	}
	return table.Step{Verb: table.Move, Move: word}, rest, nil
}

// cutTimeLeft reads a clock such as [4m57.3s] that follows a step, if one does.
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

var halfTimeLeft = regexp.MustCompile(` \[[\d.hms]*$`)

// cutNumber drops a move number such as "12." from before a step.
func cutNumber(s string) string {
	afterDigits := strings.TrimLeft(s, digits)
	rest := strings.TrimLeft(afterDigits, ".):。"+catalog.Separators)
	if len(afterDigits) == len(s) || len(rest) == len(afterDigits) || rest == "" {
		return s
	}
	return rest
}

// torn reports whether a last line with no newline is the start, and only the
// start, of a step as this package writes it.
func torn(line string) bool {
	halfStep := func(e *catalog.Entry) bool {
		return e.HalfMove != nil && e.HalfMove(line) || catalog.IsStartOf(line, e.Resign+" 0", "skip 0", "undo 0", "peace")
	}
	return strings.HasSuffix(line, "\x00") || len(line) <= lookahead && (halfTimeLeft.MatchString(line) || slices.ContainsFunc(catalog.All, halfStep))
}
