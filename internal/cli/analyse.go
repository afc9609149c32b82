package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/engine"
	"jadewar/internal/game/record"
	"jadewar/internal/learning/study"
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
		return i18n.Errorf("%s: the game is over, so there is no move to make", args[0])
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
		move += "  # " + r.language().Phrase(reason)
	}
	return r.print(move + "\n")
}

// readAs returns a game, and the seat that -as names, or study.EverySeat.
func (r *run) readAs(path string) (*record.Record, int, error) {
	as := text.Fold(r.flags.as)
	if err := checkLimits(r.flags.limits); err != nil {
		return nil, 0, err
	}
	seat, err := parseSeat(as)
	if as != "" && err != nil {
		return nil, 0, usagef("-as: %s", err)
	}
	rec, err := r.read(path)
	switch {
	case err != nil:
	case as == "" && rec.Secret():
		err = usagef("this war is not over: say whose knowledge to use, with -as=SEAT")
	case as == "":
		seat = study.EverySeat
	case !slices.Contains(rec.Game.Traits().Seats, seat):
		err = i18n.Errorf("-as: seat %d does not play in %s", seat, path)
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
	return r.print(describe(r.language(), a, mirror))
}

func describe(l i18n.Language, a engine.Analysis, m *table.Mirror) string {
	const movesShown, kindsShown = 5, 4
	verdicts := map[engine.Proof]string{
		"":         l.T("Seat %d's chance of winning is %s.", a.Seat, engine.Percent(a.Chance)),
		engine.Win: l.T("Seat %d has a proved win.", a.Seat), engine.Loss: l.T("Seat %d has a proved loss.", a.Seat),
	}
	if m.Over() {
		verdicts = map[engine.Proof]string{"": l.T("Seat %d has drawn.", a.Seat), engine.Win: l.T("Seat %d has won.", a.Seat), engine.Loss: l.T("Seat %d has lost.", a.Seat)}
	}
	var moves, hidden columns
	if len(a.Moves) > 0 {
		moves.add()
		moves.add(l.T("move|a column's heading"), l.T("chance"), l.T("which"), l.T("and then"))
	}
	for _, c := range a.Moves[:min(len(a.Moves), movesShown)] {
		moves.add(c.Move, engine.Standing(l, c.Chance, c.Proved), l.Phrase(c.Reason), strings.Join(c.Line, ", "))
	}
	if len(a.Odds) > 0 {
		hidden.add()
		hidden.add(l.T("face down|a column's heading"), l.T("most likely"))
	}
	for _, odds := range a.Odds {
		var kinds []string
		for _, kind := range odds.Likeliest()[:min(len(odds.Kinds), kindsShown)] {
			kinds = append(kinds, fmt.Sprintf("%s %4s", kind+":", engine.Percent(odds.Kinds[kind])))
		}
		hidden.add(odds.At, strings.Join(kinds, "  "))
	}
	return verdicts[a.Proved] + "\n" + moves.String() + hidden.String()
}
