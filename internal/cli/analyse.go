package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"jadewar/internal/base/text"
	"jadewar/internal/engine"
	"jadewar/internal/record"
	"jadewar/internal/study"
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

// readAs returns a game, and the seat that -as names, or study.EverySeat.
func (r *run) readAs(path string) (*record.Record, int, error) {
	as := text.Fold(r.flags.as)
	if err := checkLimits(r.flags.limits); err != nil {
		return nil, 0, err
	}
	seat, err := parseSeat(as)
	if as != "" && err != nil {
		return nil, 0, usagef("-as: %w", err)
	}
	rec, err := r.read(path)
	switch {
	case err != nil:
	case as == "" && rec.Secret():
		err = usagef("this war is not over: say whose knowledge to use, with -as=SEAT")
	case as == "":
		seat = study.EverySeat
	case !slices.Contains(rec.Game.Traits().Seats, seat):
		err = fmt.Errorf("-as: seat %d does not play in %s", seat, path)
	}
	return rec, seat, err
}

func (r *run) analyse(args []string) error {
	rec, seat, err := r.readAs(args[0])
	if err != nil {
		return err
	}
	if seat == study.EverySeat {
		seat, _ = rec.Match.Turn()
	}
	limits := r.flags.limits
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

// columns lines rows of cells up.
type columns struct{ rows strings.Builder }

func (c *columns) add(cells ...string) { c.rows.WriteString(strings.Join(cells, "\t") + "\n") }

func (c *columns) String() string {
	var out strings.Builder
	// Writing to a Builder cannot fail.
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	_, _ = w.Write([]byte(c.rows.String()))
	_ = w.Flush()
	return endSpaces.ReplaceAllString(out.String(), "")
}

var endSpaces = regexp.MustCompile(`(?m) +$`)

func describe(a engine.Analysis, m *table.Mirror) string {
	const movesShown, kindsShown = 5, 4
	verdict := "has a " + engine.Percent(a.Chance) + " chance of winning"
	switch {
	case m.Over():
		verdict = cmp.Or(map[engine.Proof]string{engine.Win: "has won", engine.Loss: "has lost"}[a.Proved], "has drawn")
	case a.Proved != "":
		verdict = "has a proved " + string(a.Proved)
	}
	var out columns
	if len(a.Moves) > 0 {
		out.add("\nmove", "chance", "which", "and then")
	}
	for _, c := range a.Moves[:min(len(a.Moves), movesShown)] {
		out.add(c.Move, cmp.Or(string(c.Proved), engine.Percent(c.Chance)), c.Reason, strings.Join(c.Line, ", "))
	}
	if len(a.Odds) > 0 {
		out.add("\nface down", "most likely")
	}
	for _, odds := range a.Odds {
		cells := []string{odds.At}
		for _, kind := range odds.Likeliest()[:min(len(odds.Kinds), kindsShown)] {
			cells = append(cells, fmt.Sprintf("%s %4s", kind+":", engine.Percent(odds.Kinds[kind])))
		}
		out.add(cells...)
	}
	return fmt.Sprintf("Seat %d %s.\n%s", a.Seat, verdict, &out)
}
