package explain

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"jadewar/fourstate"
	"jadewar/internal/game/record"
	"jadewar/internal/learning/samplewar"
	"jadewar/table"
	"jadewar/table/games"
)

func TestWarMovesAreExplainedFromWhatThePlayerKnows(t *testing.T) {
	const backdrop = "game war\nrules modern\nplayers 2\nset-by hand\nhouse open\n"
	for _, c := range []struct{ own, enemy, move, want string }{
		{"5(0,4,1) 3(0,0,4)", "3(0,4,4)", "(0,0,4) (0,0,3)", ""},
		{"5(0,4,1)", "3(0,4,4)", "(0,4,1) (0,3,1)", "lets seat 2's Captain at (0,4,4) reach your flag in 2 moves"},
		{"5(0,3,1)", "3(0,4,4)", "(0,3,1) (0,4,1)", "blocks seat 2's Captain at (0,4,4), 2 moves away from your flag"},
		{
			"5(0,4,1)", "7(0,4,4)", "(0,4,1) (0,4,4)",
			"attacks seat 2's Major General at (0,4,4), and is certain to lose the fight",
		},
		{
			"6(0,0,0) M(0,4,1)", "8(0,0,4)", "(0,0,0) (0,1,1)",
			"gets out of reach of seat 2's General at (0,0,4), a higher rank",
		},
		{
			"B(0,1,1) M(0,4,1)", "9(0,0,4) M(2,4,1) M(2,5,0) M(2,5,2)", "(0,1,1) (0,0,0)",
			"aims the bomb at seat 2's Marshal at (0,0,4)",
		},
		{"4(2,3,0) M(0,4,1)", "2(2,0,4)", "(2,3,0) (2,4,0)", "comes within 2 moves of seat 2's flag"},
	} {
		file := backdrop + "layout 0 F(0,5,1) M(0,5,0) M(0,5,2) " + c.own + "\nlayout 2 F(2,5,1) " + c.enemy + "\n"
		state := must(record.Parse([]byte(file))).State(0)
		got := ""
		if fact := must(NewPosition(&table.Mirror{State: *state})).Explain(c.move); fact != nil {
			got = fact.Describe(english)
		}
		if got != c.want {
			t.Errorf("with %s against %s, %s %q", c.own, c.enemy, c.move, got)
		}
	}
}

// A warCheck tests one fact against the true ranks.
type warCheck struct {
	WarFact
	before, after samplewar.Board
}

func (c warCheck) isTrue(board samplewar.Board, p Piece) bool {
	truth := board.Pieces[p.At]
	return truth.Seat == p.Seat && p.Kinds.Has(truth.Kind)
}

// isPossible reports whether a chance is not contradicted by what was really the case.
func isPossible(chance float64, isCase bool) bool {
	return chance >= 0 && chance <= 1 && (chance > 0 || !isCase) && (chance < 1 || isCase)
}

func (c warCheck) holds() bool {
	if !c.isTrue(c.before, c.Piece) || c.Other.Kinds != 0 && !c.isTrue(c.before, c.Other) {
		return false
	}
	rules := c.before.Rules
	own, other := c.before.Pieces[c.Move.From].Kind, c.before.Pieces[c.Other.At].Kind
	wins, isBeaten := rules.Fight(own, other) == fourstate.Wins, rules.Fight(other, own) == fourstate.Wins
	switch c.Idea {
	case TakesFlag:
		return other == fourstate.Colours
	case TriesForFlag:
		return isPossible(c.Chance, other == fourstate.Colours)
	case AttacksInVain:
		return rules.Fight(own, other) == fourstate.Loses
	case AttacksRaider:
		return c.Raid.Raider.At == c.Move.To && c.before.CanTakeFlag(c.Raid.Route)
	case Bombs:
		return own == fourstate.Bomb && isPossible(c.Chance, isHighRank(other))
	case DigsMine, RisksMine:
		return isPossible(c.Chance, other == fourstate.Mine) && (own == fourstate.Sapper) == (c.Idea == DigsMine)
	case Attacks:
		return isPossible(c.Chance, wins)
	case OpensRaid:
		return c.after.CanTakeFlag(c.Raid.Route) && rules.Allied(c.Raid.Flag.Seat, c.Piece.Seat)
	case BlocksRaid:
		isInTheWay := !c.after.CanTakeFlag(c.Raid.Route) || slices.Contains(c.Raid.Points(), c.Move.To.String())
		return c.before.CanTakeFlag(c.Raid.Route) && isInTheWay && rules.Allied(c.Raid.Flag.Seat, c.Piece.Seat)
	case Raids:
		return c.Raid.Raider.At == c.Move.To && c.after.CanTakeFlag(c.Raid.Route)
	case Exposes:
		return c.after.CanMove(c.Other.At, c.Move.To) && isPossible(c.Chance, isBeaten)
	case Escapes:
		// A Sapper could still follow round a corner, but it is not the higher rank that the fact is about.
		isOutOfReach := !c.after.CanMove(c.Other.At, c.Move.To) || other == fourstate.Sapper
		return c.before.CanMove(c.Other.At, c.Move.From) && isOutOfReach && isPossible(c.Chance, isBeaten)
	case Hunts:
		return own == fourstate.Bomb && isHighRank(other) && c.after.CanMove(c.Move.To, c.Other.At)
	case ThreatensPiece:
		return c.after.CanMove(c.Move.To, c.Other.At) && isPossible(c.Chance, wins)
	}
	return c.Idea == Shelters && c.Move.To.Terrain() == fourstate.SafeDepot &&
		!rules.Allied(c.Piece.Seat, fourstate.Seat(c.Move.To.Field()))
}

func TestEveryWarFactIsTrue(t *testing.T) {
	t.Parallel()
	counts := map[WarIdea]int{}
	for number := range *numGames {
		rng := rand.New(rand.NewPCG(uint64(number), 2))
		game := samplewar.Play(number)
		replay := must(game.Replay())
		for steps, step := range game.Steps {
			if step.Verb != table.Move || rng.IntN(3) > 0 {
				continue
			}
			mirror := &table.Mirror{State: *replay.StateAt(steps, step.Seat), Events: replay.Events()[:steps]}
			position := must(NewPosition(mirror))
			legal := must(games.WarOf(&mirror.State)).Legal()
			truth := samplewar.BoardOf(replay.StateAt(steps, table.Referee))
			for _, move := range []fourstate.Move{must(fourstate.ParseMove(step.Move)), legal[rng.IntN(len(legal))]} {
				fact, found := position.Explain(move.String()).(WarFact)
				if !found {
					continue
				}
				counts[fact.Idea]++
				checkWords(t, fact)
				if !(warCheck{WarFact: fact, before: truth, after: truth.Moved(move)}).holds() {
					t.Errorf("war %d, step %d: it is not true that %v %s", number, steps, move, fact.Describe(english))
				}
			}
		}
	}
	t.Logf("the facts that were checked, by idea: %v", counts)
	if len(counts) < int(Shelters)/2 {
		t.Errorf("only these ideas were met: %v", counts)
	}
}

func TestTilesCanBeTakenOutOfAText(t *testing.T) {
	voice := english
	voice.Tiles = true
	piece := Piece{Seat: 3, Kinds: 1<<fourstate.General | 1<<fourstate.Marshal}
	words, pieces := SplitTiles("It met " + voice.Piece(piece) + ".")
	if !slices.Equal(words, []string{"It met seat 3's ", "."}) || !reflect.DeepEqual(pieces, []Piece{piece}) {
		t.Errorf("got %q and %v", words, pieces)
	}
}
