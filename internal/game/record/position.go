package record

import (
	"fmt"
	"regexp"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/game/catalog"
	"jadewar/table"
)

// A position text is a game file on one line that needs no quoting in a shell, such as
//
//	jade:size=9x11:first=cross:F6o+E5x
//
// It has the game, its options, its layouts and its steps, with colons between them. It keeps the steps, and not
// only the pieces, because in the war they decide what each seat knows. A point such as (0,1,2) is written @012.

var (
	longPoint    = regexp.MustCompile(`\((\d),(\d),(\d)\) ?`)
	shortPoint   = regexp.MustCompile(`@(\d)(\d)(\d)`)
	shellEscaper = strings.NewReplacer("\n", "+", ",", "+", " ", "_")
)

// PositionText returns the position text of the last position. It reveals every rank, and has no player's name.
func (r *Record) PositionText() string {
	setup := r.Sitting.Setup
	fields := []string{setup.Game}
	for _, option := range catalog.Find(setup.Game).Options {
		if value := setup.Options[option.Name]; value != "" && option.ImpliedBySeats == nil {
			fields = append(fields, option.Name+"="+value)
		}
	}
	for _, p := range r.Sitting.Places {
		if p.Layout != "" {
			fields = append(fields, fmt.Sprintf("%d=%s", p.Seat, p.Layout))
		}
	}
	// Outcomes and times are left out, to keep the text short.
	steps := make([]table.Step, len(r.Steps))
	for i, step := range r.Steps {
		steps[i] = table.Step{Verb: step.Verb, Seat: step.Seat, Move: step.Move}
	}
	if len(steps) > 0 {
		fields = append(fields, strings.TrimSuffix(FormatSteps(setup, steps), "\n"))
	}
	return shellEscaper.Replace(longPoint.ReplaceAllString(strings.Join(fields, ":"), "@$1$2$3"))
}

// IsPositionText reports whether s starts like a position text.
func IsPositionText(s string) bool {
	game, rest, _ := strings.Cut(strings.TrimSpace(lineStart(s)), ":")
	key, _, found := strings.Cut(rest, "=")
	entry := catalog.Find(game)
	return found && entry != nil && catalog.HasOption(entry.Options, key)
}

// ParsePosition parses a position text, which an email may have broken over lines. The record is a study.
func ParsePosition(s string) (*Record, error) {
	if !IsPositionText(s) {
		return nil, i18n.Errorf("%s is not the text of a position", text.Quote(s))
	}
	fields := strings.Split(strings.Join(strings.Fields(s), ""), ":")
	lines := []string{"game " + fields[0]}
	for _, field := range fields[1:] {
		key, value, isHeader := strings.Cut(field, "=")
		switch {
		case !isHeader:
			lines = append(lines, strings.ReplaceAll(field, "+", "\n"))
		case len(key) == 1: // The key is a seat's number.
			lines = append(lines, "layout "+key+" "+value)
		default:
			lines = append(lines, key+" "+strings.ReplaceAll(value, "+", ","))
		}
	}
	source := strings.ReplaceAll(strings.Join(lines, "\n"), "_", " ")
	source = shortPoint.ReplaceAllString(source, "($1,$2,$3) ")
	r, err := newParser(source).parse()
	if err == nil && r.Match == nil {
		err = ErrNoLayouts
	}
	if err != nil {
		return nil, i18n.Errorf("the position's text has a fault: %s", withoutLineNumber(err))
	}
	r.IsStudy = true
	return r, nil
}
