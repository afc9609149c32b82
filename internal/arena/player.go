package arena

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"jadewar/jade/bot"
)

// levels maps the name of each level to its value as a Level, which is the same in both bot packages.
var levels = map[string]int{
	"easy": int(bot.Easy), "normal": int(bot.Normal), "hard": int(bot.Hard),
	"1": int(bot.Numbered(1)), "2": int(bot.Numbered(2)), "3": int(bot.Numbered(3)), "4": int(bot.Numbered(4)),
	"5": int(bot.Numbered(5)), "6": int(bot.Numbered(6)), "7": int(bot.Numbered(7)), "8": int(bot.Numbered(8)),
}

// Limits bound the search for one move. If Sims is above zero, the bots ignore Time.
type Limits struct {
	Time time.Duration
	Sims int
}

// String returns the limit that applies, in the form that [ParsePlayer] reads.
func (l Limits) String() string {
	if l.Sims > 0 {
		return fmt.Sprintf("%dsims", l.Sims)
	}
	return l.Time.String()
}

// A Player is one side of a match: either a level of the bot, or a game's baseline.
type Player struct {
	Name   string // a level, or the name of the baseline
	Commit string // empty for the working tree
	Limits Limits
	worker string // the program that Build made; without it, the bot runs in this process
}

// ParsePlayer reads a player in the form NAME[@COMMIT][:LIMIT], such as hard@HEAD:200ms or hard:64sims. The player has
// the default limits unless it gives its own.
func ParsePlayer(game Game, text string, defaults Limits) (Player, error) {
	version, limit, hasLimit := strings.Cut(text, ":")
	name, commit, hasCommit := strings.Cut(version, "@")
	p := Player{Name: name, Commit: commit, Limits: defaults}
	switch {
	case p.isBaseline() && name != game.Baseline():
		return Player{}, fmt.Errorf("%q is not a player: give 1 to 8, easy, normal, hard or %s", name, game.Baseline())
	case p.isBaseline() && (hasCommit || hasLimit):
		return Player{}, fmt.Errorf("%s takes no commit and no limit", name)
	case hasCommit && commit == "":
		return Player{}, fmt.Errorf("%q has no commit after the @", text)
	case !hasLimit:
		return p, nil
	}
	limits, ok := parseLimits(limit)
	if !ok {
		return Player{}, fmt.Errorf("%q is not a limit: give one such as 200ms or 64sims", limit)
	}
	p.Limits = limits
	return p, nil
}

func parseLimits(text string) (limits Limits, ok bool) {
	if number, isSims := strings.CutSuffix(text, "sims"); isSims {
		sims, err := strconv.Atoi(number)
		return Limits{Sims: sims}, err == nil && sims > 0
	}
	duration, err := time.ParseDuration(text)
	return Limits{Time: duration}, err == nil && duration > 0
}

// String returns the player in the form that [ParsePlayer] reads.
func (p Player) String() string {
	switch {
	case p.isBaseline():
		return p.Name
	case p.Commit == "":
		return fmt.Sprintf("%s:%v", p.Name, p.Limits)
	}
	return fmt.Sprintf("%s@%s:%v", p.Name, p.Commit, p.Limits)
}

func (p Player) level() int { return levels[p.Name] }

func (p Player) isBaseline() bool {
	_, isLevel := levels[p.Name]
	return !isLevel
}

// Build returns the player with a worker program, which it compiles into dir. It also replaces the commit with its
// hash, so that a log is not resumed after a name such as HEAD has moved.
func (p Player) Build(ctx context.Context, dir string) (Player, error) {
	const hashLength = 12
	if p.isBaseline() {
		return p, nil
	}
	if p.Commit != "" {
		hash, err := resolveCommit(ctx, p.Commit)
		if err != nil {
			return Player{}, err
		}
		p.Commit = hash[:hashLength]
	}
	worker, err := buildWorker(ctx, p.Commit, dir)
	if err != nil {
		return Player{}, fmt.Errorf("building %v: %w", p, err)
	}
	p.worker = worker
	return p, nil
}

// A Contestant is a player in one game, with its running engine.
type Contestant struct {
	Player
	Engine Engine
}

// start returns the player with a new engine, which the caller must close.
func (p Player) start(ctx context.Context) (Contestant, error) {
	if p.worker != "" {
		engine, err := startWorker(ctx, p.worker)
		return Contestant{Player: p, Engine: engine}, err
	}
	if p.Commit != "" {
		return Contestant{}, fmt.Errorf("%v has not been built", p)
	}
	return Contestant{Player: p, Engine: &localEngine{}}, nil
}
