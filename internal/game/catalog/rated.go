package catalog

import (
	"strconv"
	"strings"
	"time"

	"jadewar/internal/refusal"
	"jadewar/table"
)

// RatedPlay describes how one game is played in a club's rated games.
type RatedPlay struct {
	// Clock is the clock of a rated table that names none.
	Clock string
	// FindFlags are the game's flags for a table that the club opens for a member who asks for any game.
	FindFlags string
	// AddRules adds the rules that every rated table has to a set-up's options. It may be nil.
	AddRules func(table.Setup)
	// Check returns the reason why a set-up is not suitable for rated play, or nil.
	Check func(table.Setup) *table.Refusal
	// DeployTime is how long the players have for their layouts. It is 0 for a game that has none.
	DeployTime time.Duration
}

var (
	ratedJade = RatedPlay{Clock: "10m+5s", FindFlags: "-size=" + FairJadeSize.String(), Check: checkRatedJade}
	ratedWar  = RatedPlay{Clock: "30s", AddRules: addRatedWarRules, Check: checkRatedWar, DeployTime: 5 * time.Minute}
)

const (
	// A board with a shorter side than this can be won from memory.
	minRatedSide = 7
	// On a board that is longer than this ratio, Parallel wins so often that even a swap does not help Cross.
	maxRatedLengthToWidth = 1.5

	// A war needs a limit on moves without a fight in order to end. With a very low limit, anyone could force a draw.
	minRatedQuietLimit     = 50
	defaultRatedQuietLimit = 70
	maxRatedQuietLimit     = 200
)

var (
	errRatedBoard = refusal.New("unrated-board",
		"a rated board is at least 7 cells each way, and at most half as long again as it is wide")
	errRatedQuietLimit = refusal.New("unrated-quiet-limit",
		"a rated war is drawn after 50 to 200 moves without a fight")
)

func checkRatedJade(setup table.Setup) *table.Refusal {
	rules, err := JadeRules(setup)
	if err != nil {
		return refusal.From(err)
	}
	width := min(rules.Size.Rows, rules.Size.Cols)
	length := max(rules.Size.Rows, rules.Size.Cols)
	if width < minRatedSide || float64(length) > maxRatedLengthToWidth*float64(width) {
		return errRatedBoard
	}
	return nil
}

// addRatedWarRules keeps a defeated player from seeing every piece, and makes sure that the war ends.
func addRatedWarRules(setup table.Setup) {
	house := setup.Options["house"] + ",defeated-blind"
	// An error in the set-up is reported when the game is opened.
	if rules, err := WarRules(setup); err == nil && rules.QuietLimit() == 0 {
		house += ",quiet-limit=" + strconv.Itoa(defaultRatedQuietLimit)
	}
	setup.Options["house"] = strings.TrimPrefix(house, ",")
}

func checkRatedWar(setup table.Setup) *table.Refusal {
	rules, err := WarRules(setup)
	if err != nil {
		return refusal.From(err)
	}
	if limit := rules.QuietLimit(); limit < minRatedQuietLimit || limit > maxRatedQuietLimit {
		return errRatedQuietLimit
	}
	return nil
}
