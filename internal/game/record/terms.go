package record

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"jadewar/internal/base/text"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// longestGame is the most time that a clock may give for a whole game, or after a move.
const longestGame = 1000 * time.Hour

var (
	errClock = refusal.New("clock", "%s is not a time for each move: give one such as 60s or 2m, or a time for the game such as 5m+3s")
	errFair  = refusal.New("fair", "%s is not a term of fair play: give forfeit, no-talk, etiquette, swap, strict, all or none")
)

// parseTime reads 60s, 2m or plain seconds.
func parseTime(s string) (d time.Duration, ok bool) {
	s = strings.TrimSpace(s)
	d, err := time.ParseDuration(s)
	if err != nil {
		d, err = time.ParseDuration(s + "s")
	}
	return d, err == nil && d >= 0
}

// SetClock reads a sitting's clock: the time for a move, 0 for none, or the time for the game and that added after each move, as in 5m+3s.
func SetClock(s *table.Sitting, clock string) error {
	if each, ok := parseTime(clock); ok {
		s.Clock, s.Terms.GameMillis, s.Terms.IncrementMillis = each, 0, 0
		return nil
	}
	first, second, _ := strings.Cut(clock, "+")
	if first = strings.TrimSpace(first); strings.Trim(first, digits) == "" {
		first += "m" // as chess players write 5+3
	}
	game, gameOK := parseTime(first)
	increment, incrementOK := parseTime(second)
	if !gameOK || !incrementOK || game < time.Millisecond || max(game, increment) > longestGame {
		return errClock.With(text.Quote(clock))
	}
	s.Clock, s.Terms.GameMillis, s.Terms.IncrementMillis = 0, game.Milliseconds(), increment.Milliseconds()
	return nil
}

// ClockText writes a clock as SetClock reads it, or returns "" for none.
func ClockText(each time.Duration, terms table.Terms) string {
	short := func(millis int64) string {
		return strings.Replace(strings.Replace((time.Duration(millis)*time.Millisecond).String(), "m0s", "m", 1), "h0m", "h", 1)
	}
	switch {
	case terms.GameMillis > 0:
		return fmt.Sprintf("%s+%s", short(terms.GameMillis), short(terms.IncrementMillis))
	case each > 0:
		return each.String()
	}
	return ""
}

var fairNames = []string{"forfeit", "no-talk", "etiquette", "swap", "strict"}

func fairSwitches(t *table.Terms) []*bool {
	return []*bool{&t.Forfeit, &t.NoTalk, &t.Etiquette, &t.Swap, &t.Strict}
}

// SetFair reads the terms other than the clock, as a list of their names, all or none.
func SetFair(terms *table.Terms, list string) error {
	names := strings.FieldsFunc(text.Fold(list), func(r rune) bool { return r == ',' || r == ' ' })
	for _, name := range names {
		if name != "all" && name != "none" && !slices.Contains(fairNames, name) {
			return errFair.With(text.Quote(name))
		}
	}
	for i, on := range fairSwitches(terms) {
		*on = slices.Contains(names, fairNames[i]) || slices.Contains(names, "all")
	}
	return nil
}

// FairText writes the terms as SetFair reads them, or returns "" for none.
func FairText(terms table.Terms) string {
	var names []string
	for i, on := range fairSwitches(&terms) {
		if *on {
			names = append(names, fairNames[i])
		}
	}
	return strings.Join(names, ",")
}
