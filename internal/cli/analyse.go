package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"jadewar/internal/base/text"
	"jadewar/internal/engine"
	"jadewar/internal/record"
	"jadewar/table"
)

func checkLimits(limits engine.Limits) error {
	switch {
	case limits.Time < 0 || limits.Sims < 0:
		return usagef("-time and -sims cannot be negative")
	case limits.Time > 0 && limits.Sims > 0:
		return usagef("give -time or -sims, not both")
	}
	return nil
}

// mirrorOf returns all that a seat has been told of a game.
func mirrorOf(rec *record.Record, seat int) (*table.Mirror, error) {
	replay, err := rec.Replay()
	if err != nil {
		return nil, err
	}
	return &table.Mirror{State: *rec.State(seat), Events: replay.Events()}, nil
}

func (r *run) hint(args []string) error {
	if err := checkLimits(r.flags.limits); err != nil {
		return err
	}
	rec, err := r.read(args[0])
	if err != nil {
		return err
	}
	seat, playing := rec.Match.Turn()
	if !playing {
		return fmt.Errorf("%s: the game is over, so there is no move to make", args[0])
	}
	if rec.Match.Stuck() {
		return r.print(fmt.Sprintln(table.Skip, seat))
	}
	mirror, err := mirrorOf(rec, seat)
	if err != nil {
		return err
	}
	move, reason, err := engine.Hint(r.ctx, mirror, r.flags.level, r.flags.limits, r.flags.seed)
	if err != nil {
		return err
	}
	// A program that reads the move gets that alone.
	if reason != "" && isTerminal(r.out) {
		move += "  # " + reason
	}
	return r.print(move + "\n")
}

func advise(ctx context.Context, m *table.Mirror) (move, reason string, err error) {
	return engine.Hint(ctx, m, table.BotHard, engine.Limits{}, rand.Uint64())
}

func (r *run) analyse(args []string) error {
	limits, as := r.flags.limits, text.Fold(r.flags.as)
	if err := checkLimits(limits); err != nil {
		return err
	}
	seat, err := parseSeat(as)
	if as != "" && err != nil {
		return usagef("-as: %w", err)
	}
	rec, err := r.read(args[0])
	if err != nil {
		return err
	}
	switch {
	case as == "" && rec.Secret():
		return usagef("%s is not over: say whose knowledge to use, with -as=SEAT", args[0])
	case as == "":
		seat, _ = rec.Match.Turn()
	case !slices.Contains(rec.Game.Traits().Seats, seat):
		return fmt.Errorf("-as: seat %d does not play in %s", seat, args[0])
	}
	mirror, err := mirrorOf(rec, seat)
	if err != nil {
		return err
	}
	limits.Time = cmp.Or(limits.Time, time.Second)
	a, err := engine.Analyse(r.ctx, mirror, limits, r.flags.seed, nil)
	switch {
	case err != nil:
		return err
	case r.flags.json:
		return json.NewEncoder(r.out).Encode(a)
	}
	return r.print(describe(a, mirror))
}

// percent shows 0% and 100% only for what is certain.
func percent(chance float64) string {
	if chance > 0 && chance < 1 {
		chance = min(max(chance, 0.01), 0.99)
	}
	return fmt.Sprintf("%.0f%%", 100*chance)
}

func describe(a engine.Analysis, m *table.Mirror) string {
	const movesShown, kindsShown = 5, 4
	var b strings.Builder
	verdict := "has a " + percent(a.Chance) + " chance of winning"
	switch {
	case m.Over():
		verdict = cmp.Or(map[engine.Proof]string{engine.Win: "has won", engine.Loss: "has lost"}[a.Proved], "has drawn")
	case a.Proved != "":
		verdict = "has a proved " + string(a.Proved)
	}
	fmt.Fprintf(&b, "Seat %d %s.\n", a.Seat, verdict)
	// Writing to a Builder cannot fail.
	columns := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		_, _ = fmt.Fprintln(columns, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
	}
	if len(a.Moves) > 0 {
		row("\nmove", "chance", "which", "and then")
	}
	for _, c := range a.Moves[:min(len(a.Moves), movesShown)] {
		row(c.Move, cmp.Or(string(c.Proved), percent(c.Chance)), c.Reason, strings.Join(c.Line, ", "))
	}
	if len(a.Odds) > 0 {
		row("\nface down", "most likely")
	}
	for _, odds := range a.Odds {
		cells := []string{odds.At}
		for _, kind := range slices.SortedFunc(maps.Keys(odds.Kinds), func(x, y string) int {
			return cmp.Or(cmp.Compare(odds.Kinds[y], odds.Kinds[x]), cmp.Compare(x, y))
		})[:min(len(odds.Kinds), kindsShown)] {
			cells = append(cells, fmt.Sprintf("%s %4s", kind+":", percent(odds.Kinds[kind])))
		}
		row(cells...)
	}
	_ = columns.Flush()
	return b.String()
}
