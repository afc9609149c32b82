package view

import (
	"strings"
	"time"

	"jadewar/internal/base/i18n"
	"jadewar/internal/game/record"
	"jadewar/table"
	"jadewar/tui/internal/ui"
)

// ClockField returns the field that chooses a clock, as a game file writes it. none words the empty one.
func ClockField(l i18n.Language, clock *string, none string) ui.Field {
	clocks := []string{"", "15s", "30s", "1m0s", "2m0s", "5m0s", "3m+2s", "5m+3s", "10m+5s", "20m+10s"}
	name := func(clock string) string {
		var s table.Sitting
		_ = record.SetClock(&s, clock)
		return ui.Pick(clock == "", none, ClockName(l, s.Clock, s.Terms))
	}
	return ui.Choice(clock, clocks, name, 28, l.T("Running out loses, but a war's time for one move only skips that turn."))
}

// ClockName words a clock, or returns "" for none.
func ClockName(l i18n.Language, each time.Duration, terms table.Terms) string {
	if game, increment, found := strings.Cut(record.FormatClock(each, terms), "+"); found {
		units := strings.NewReplacer("h", l.T("h|hours"), "m", l.T("m|minutes"), "s", l.T("s|seconds"))
		return l.T("%s a game, +%s a move", units.Replace(game), units.Replace(increment))
	}
	return ui.Pick(each > 0, l.T("%d s a move", int(each.Seconds())), "")
}
