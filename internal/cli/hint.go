package cli

import (
	"context"
	"fmt"
	"math/rand/v2"

	"jadewar/internal/computer"
	"jadewar/table"
)

func (r *run) hint(args []string) error {
	switch limits := r.flags.limits; {
	case limits.Time < 0 || limits.Sims < 0:
		return usagef("-time and -sims cannot be negative")
	case limits.Time > 0 && limits.Sims > 0:
		return usagef("give -time or -sims, not both")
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
	film, err := rec.Film()
	if err != nil {
		return err
	}
	move, err := computer.Hint(r.ctx, &table.Mirror{State: *rec.State(seat), Events: film.Events()}, r.flags.level, r.flags.limits, r.flags.seed)
	if err != nil {
		return err
	}
	return r.print(move + "\n")
}

func hint(ctx context.Context, m *table.Mirror) (string, error) {
	return computer.Hint(ctx, m, table.BotHard, computer.Limits{}, rand.Uint64())
}
