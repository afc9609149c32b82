package view

import (
	"fmt"
	"math"
	"strings"
	"time"

	"jadewar/internal/base/i18n"
	"jadewar/internal/game/record"
	"jadewar/table"
	"jadewar/tui/internal/component"
)

// clocks are the clocks that a set-up offers, as a game file writes them.
var clocks = []string{"", "15s", "30s", "1m0s", "2m0s", "5m0s", "3m+2s", "5m+3s", "10m+5s", "20m+10s"}

// ClockRow returns the row that chooses a clock, as a game file writes it. The empty clock is shown as emptyName.
func ClockRow(l i18n.Language, clock *string, emptyName string) component.FormRow {
	name := func(clock string) string {
		var s table.Sitting
		if err := record.SetClock(&s, clock); clock == "" || err != nil {
			return emptyName
		}
		return ClockName(l, s.Clock, s.Terms)
	}
	help := l.T("Running out loses, but a war's time for one move only skips that turn.")
	return component.NewFormRow(l.T("Clock"), component.Choice(clock, clocks, name, FieldWidth, help))
}

// ClockName describes a clock in words. It returns "" if there is no clock.
func ClockName(l i18n.Language, perMove time.Duration, terms table.Terms) string {
	if game, increment, found := strings.Cut(record.FormatClock(perMove, terms), "+"); found {
		units := strings.NewReplacer("h", l.T("h|hours"), "m", l.T("m|minutes"), "s", l.T("s|seconds"))
		return l.T("%s a game, +%s a move", units.Replace(game), units.Replace(increment))
	}
	if perMove <= 0 {
		return ""
	}
	return l.T("%d s a move", int(perMove.Seconds()))
}

// TimeLeft describes the time up to the deadline of a game by correspondence.
func TimeLeft(l i18n.Language, left time.Duration) string {
	const hoursPerDay = 24
	if left.Hours() < 2*hoursPerDay {
		return l.T("%d h left", max(int(left.Hours()), 0))
	}
	return l.T("%d days left", int(math.Round(left.Hours()/hoursPerDay)))
}

// Minutes writes a time as minutes and seconds, rounded up. A time that has passed is 0:00.
func Minutes(left time.Duration) string {
	seconds := int((max(left, 0) + time.Second - 1) / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
