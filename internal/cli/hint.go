package cli

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"

	"jadewar/internal/computer"
	"jadewar/internal/text"
	"jadewar/table"
)

func hintFlags(set *flag.FlagSet, f *flags) {
	f.level = table.BotHard
	set.Func("level", "the bot's `LEVEL`: easy, normal or hard (hard)", func(value string) (err error) {
		if f.level, err = table.ParseDisplay("bot:" + strings.TrimPrefix(value, "bot:")); err != nil {
			return fmt.Errorf("%s is not a level: give easy, normal or hard", text.Quote(value))
		}
		return nil
	})
	set.DurationVar(&f.limits.Time, "time", 0, "think for this `TIME` (the level's own; at most 1s)")
	set.IntVar(&f.limits.Sims, "sims", 0, "think for `N` simulations, which with -seed gives the same move every time")
	set.Uint64Var(&f.seed, "seed", rand.Uint64(), "the `SEED` of the bot's randomness (a random one)")
}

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
