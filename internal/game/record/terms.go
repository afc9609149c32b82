package record

import (
	"slices"
	"strings"
	"time"

	"jadewar/internal/base/text"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// This file has the notation of a table's clock and fair-play terms, which game files and flags share.

// maxGameTime is the most time that a clock may give for a whole game, or after a move.
const maxGameTime = 1000 * time.Hour

var (
	errBadClock = refusal.New("clock",
		"%s is not a time for each move: give one such as 60s or 2m, or a time for the game such as 5m+3s")
	errUnknownTerm = refusal.New("fair",
		"%s is not a term of fair play: give forfeit, no-talk, etiquette, swap, strict, all or none")
)

// parseTime parses a duration such as 60s or 2m. A number with no unit is in seconds.
func parseTime(s string) (d time.Duration, ok bool) {
	s = strings.TrimSpace(s)
	d, err := time.ParseDuration(s)
	if err != nil {
		d, err = time.ParseDuration(s + "s")
	}
	return d, err == nil && d >= 0
}

// SetClock parses a clock, and stores it in a sitting. A clock is a time for each move such as 60s, 0 for none,
// or a time for the whole game and an increment after each move, such as 5m+3s.
func SetClock(s *table.Sitting, clock string) error {
	if perMove, ok := parseTime(clock); ok {
		s.Clock = perMove
		s.Terms.GameMillis = 0
		s.Terms.IncrementMillis = 0
		return nil
	}
	gameText, incrementText, _ := strings.Cut(clock, "+")
	gameText = strings.TrimSpace(gameText)
	if strings.Trim(gameText, digits) == "" {
		gameText += "m" // Chess players write 5+3 for five minutes and three seconds.
	}
	game, gameOK := parseTime(gameText)
	increment, incrementOK := parseTime(incrementText)
	if !gameOK || !incrementOK || game < time.Millisecond || max(game, increment) > maxGameTime {
		return errBadClock.With(text.Quote(clock))
	}
	s.Clock = 0
	s.Terms.GameMillis = game.Milliseconds()
	s.Terms.IncrementMillis = increment.Milliseconds()
	return nil
}

// FormatClock formats a clock in the form that [SetClock] parses. It returns "" for no clock.
func FormatClock(perMove time.Duration, terms table.Terms) string {
	switch {
	case terms.GameMillis > 0:
		return formatMillis(terms.GameMillis) + "+" + formatMillis(terms.IncrementMillis)
	case perMove > 0:
		return perMove.String()
	}
	return ""
}

// formatMillis formats a duration without its trailing zero units, as 5m and not 5m0s.
func formatMillis(millis int64) string {
	s := (time.Duration(millis) * time.Millisecond).String()
	s = strings.Replace(s, "m0s", "m", 1)
	return strings.Replace(s, "h0m", "h", 1)
}

var termNames = []string{"forfeit", "no-talk", "etiquette", "swap", "strict"}

// termFields returns the fields of t that termNames name, in the same order.
func termFields(t *table.Terms) []*bool {
	return []*bool{&t.Forfeit, &t.NoTalk, &t.Etiquette, &t.Swap, &t.Strict}
}

// SetTerms parses a list of fair-play terms, or "all" or "none", and stores it in terms. It leaves the clock as it is.
func SetTerms(terms *table.Terms, list string) error {
	names := strings.FieldsFunc(text.Fold(list), func(r rune) bool { return r == ',' || r == ' ' })
	for _, name := range names {
		if name != "all" && name != "none" && !slices.Contains(termNames, name) {
			return errUnknownTerm.With(text.Quote(name))
		}
	}
	for i, on := range termFields(terms) {
		*on = slices.Contains(names, termNames[i]) || slices.Contains(names, "all")
	}
	return nil
}

// FormatTerms formats fair-play terms in the form that [SetTerms] parses. It returns "" for none.
func FormatTerms(terms table.Terms) string {
	var names []string
	for i, on := range termFields(&terms) {
		if *on {
			names = append(names, termNames[i])
		}
	}
	return strings.Join(names, ",")
}
