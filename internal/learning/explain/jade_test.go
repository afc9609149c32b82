package explain

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"jadewar/internal/base/i18n"
	"jadewar/internal/game/hex"
	"jadewar/jade"
	"jadewar/jade/bot"
)

var numGames = flag.Int("games", 6, "the number of games of each kind whose facts are checked")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var english = NewVoice(i18n.Language{}, nil, 0)

// jadeGame plays some moves on an empty board. Who makes them does not matter to most shapes.
func jadeGame(size, moves string) *jade.Game {
	game := must(jade.New(jade.Rules{Size: must(jade.ParseSize(size)), First: jade.Parallel}))
	for _, move := range strings.Fields(moves) {
		must(0, game.Play(must(jade.ParseMove(move))))
	}
	return game
}

func TestJadeMovesAreExplainedInTheLessonsTerms(t *testing.T) {
	for _, c := range []struct{ moves, move, want string }{
		{"", "D4x", ""},
		{"D3x C5x", "C4o", "enters the x bridge from D3 to C5, and threatens to cut it at D4"},
		{"D3x C5x C4o", "D4x", "saves the x bridge from C5 to D3"},
		{"D3x C5x C4o", "D4o", "cuts the x bridge from C5 to D3"},
		{"D3x C5x", "C4x", "fills the x bridge from D3 to C5 before anything has entered it"},
		{"D4x", "C6x", "secures the bottom for the x chain at D4, with a bridge"},
		{"C7o D5x", "D6x", "starts a ladder along the bottom, by threatening D7x"},
		{"B7o C7o D7o C6x C5x D6x", "E6x", "pushes a ladder along the bottom, by threatening E7x"},
		{"B7o C7o D7o C6x C5x D6x F6x", "E6x", "escapes from the ladder at D6, and secures the bottom"},
		{
			"D1x D2x D3x D5x D6x D7x", "D4x",
			"joins the top and the bottom with x, so that Cross can no longer win with o",
		},
		{
			"D2x D3x D5x D6x E3o C5o C4o", "D4o",
			"takes the cell where an x would connect the top and the bottom, counting bridges",
		},
		{"D3x E3x E4x D5x", "D4o", "is a waiting move, on a cell whose colour cannot matter"},
	} {
		got := ""
		if fact := NewJadePosition(jadeGame("7x7", c.moves)).Explain(c.move); fact != nil {
			got = fact.Describe(english)
		}
		if got != c.want {
			t.Errorf("after %s, %s %q", c.moves, c.move, got)
		}
	}
}

// A jadeCheck tests one fact against the rules. It does not use the code that found the fact.
type jadeCheck struct {
	JadeFact
	before, after *jade.Game
	rng           *rand.Rand
}

func after(game *jade.Game, move jade.Move) *jade.Game {
	next := game.Clone()
	must(0, next.Play(move))
	return next
}

func winsFor(game *jade.Game, move jade.Move, role jade.Role) bool {
	winner, over := after(game, move).Winner()
	return over && winner == role
}

// flood returns the cells that can be reached from a cell through cells that pass a test, and the sides that they
// touch.
func flood(size jade.Size, from jade.Cell, passes func(jade.Cell) bool) (cells []jade.Cell, sides jade.Sides) {
	cells = []jade.Cell{from}
	for i := 0; i < len(cells); i++ {
		sides |= hex.SidesOf(size, cells[i])
		for _, next := range hex.Neighbours(cells[i]) {
			if size.Has(next) && passes(next) && !slices.Contains(cells, next) {
				cells = append(cells, next)
			}
		}
	}
	return cells, sides
}

func touch(a, b jade.Cell) bool {
	neighbours := hex.Neighbours(a)
	return slices.Contains(neighbours[:], b)
}

// between returns the cells that touch a stone, and also touch a second stone or else a side.
func between(size jade.Size, stones []jade.Cell, side jade.Sides) (cells []jade.Cell) {
	for c := range size.Cells() {
		if touch(c, stones[0]) && (len(stones) == 2 && touch(c, stones[1]) || hex.SidesOf(size, c)&side != 0) {
			cells = append(cells, c)
		}
	}
	return cells
}

// withBridges returns the cells and the sides that a stone reaches if every bridge of its colour is saved.
func withBridges(game *jade.Game, from jade.Cell) (cells []jade.Cell, sides jade.Sides) {
	size, stone := game.Rules().Size, game.At(from)
	areTwoEmpty := func(gaps []jade.Cell) bool {
		return len(gaps) == 2 && game.At(gaps[0]) == jade.Empty && game.At(gaps[1]) == jade.Empty
	}
	cells = []jade.Cell{from}
	for i := 0; i < len(cells); i++ {
		for _, side := range allSides {
			if hex.SidesOf(size, cells[i]).Has(side) || areTwoEmpty(between(size, cells[i:i+1], side)) {
				sides |= side
			}
		}
		for _, m := range game.Moves() {
			isNew := m.Stone == stone && !slices.Contains(cells, m.Cell)
			if isNew && (touch(cells[i], m.Cell) || areTwoEmpty(between(size, []jade.Cell{cells[i], m.Cell}, 0))) {
				cells = append(cells, m.Cell)
			}
		}
	}
	return cells, sides
}

// stonesNeeded returns how many stones would join some stones to a side. It grows them by one layer at a time.
func stonesNeeded(game *jade.Game, from []jade.Cell, side jade.Sides) int {
	size, stone := game.Rules().Size, game.At(from[0])
	filled := map[jade.Cell]bool{}
	for count := range size.Rows * size.Cols {
		var reached []jade.Cell
		for _, start := range from {
			cells, sides := flood(size, start, func(c jade.Cell) bool { return filled[c] || game.At(c) == stone })
			if sides.Has(side) {
				return count
			}
			reached = append(reached, cells...)
		}
		for _, c := range reached {
			for _, next := range hex.Neighbours(c) {
				filled[next] = game.At(next) == jade.Empty
			}
		}
	}
	return unreachable
}

func (c jadeCheck) holds() bool {
	if len(c.Group.Cells) > 0 {
		cells, sides := withBridges(c.before, c.Group.Cells[0])
		if sides != c.Group.Sides || len(cells) != len(c.Group.Cells) {
			return false
		}
	}
	switch opponent := c.Role.Other(); c.Idea {
	case Wins:
		return winsFor(c.before, c.Move, c.Role)
	case CompletesLoss:
		return winsFor(c.before, c.Move, opponent)
	case AllowsWin:
		return winsFor(c.after, c.Threats[0], opponent)
	case DoubleThreat, LeavesNoSafeMove:
		isIdle := func(threat jade.Move) bool { return !winsFor(c.after, threat, c.Role) }
		return slices.Contains(bot.WinningMoves(c.before, 2), c.Move) && !slices.ContainsFunc(c.Threats, isIdle)
	case StopsThreat:
		return winsFor(c.before, c.Threats[0], opponent) && len(bot.WinningMoves(c.after, 1)) == 0
	case Threatens:
		return winsFor(c.after, c.Threats[0], c.Role)
	case CutsBridge, SavesBridge, EntersBridge, FillsBridge:
		return c.isInBridge()
	case Waits:
		return c.cannotMatter()
	case Prevents:
		other := c.Prevented.Move
		prevented := jadeCheck{JadeFact: *c.Prevented, before: c.before, after: after(c.before, other)}
		return other.Cell == c.Move.Cell && other.Stone != c.Move.Stone && prevented.holds()
	}
	return c.connectionHolds()
}

func (c jadeCheck) isInBridge() bool {
	stone := c.before.At(c.Cells[0])
	gaps := between(c.before.Rules().Size, c.Cells, c.Sides)
	isBridge := len(gaps) == 2 && slices.Contains(gaps, c.Move.Cell) && slices.Contains(gaps, c.Gap) &&
		c.before.At(c.Cells[len(c.Cells)-1]) == stone
	want := map[JadeIdea][2]jade.Stone{
		CutsBridge: {stone.Other(), stone.Other()}, SavesBridge: {stone, stone.Other()},
		EntersBridge: {stone.Other(), jade.Empty}, FillsBridge: {stone, jade.Empty},
	}
	return isBridge && want[c.Idea] == [2]jade.Stone{c.Move.Stone, c.before.At(c.Gap)}
}

// cannotMatter fills the board at random many times, and reports whether the move's colour never changed the winner.
func (c jadeCheck) cannotMatter() bool {
	for range 50 {
		other := jade.Move{Cell: c.Move.Cell, Stone: c.Move.Stone.Other()}
		games := [2]*jade.Game{c.after.Clone(), after(c.before, other)}
		for cell := range c.before.Rules().Size.Cells() {
			move := jade.Move{Cell: cell, Stone: jade.X + jade.Stone(c.rng.IntN(2))}
			_, _ = games[0].Play(move), games[1].Play(move) // The cell may be taken, or the game over.
		}
		first, _ := games[0].Winner()
		if second, _ := games[1].Winner(); first != second {
			return false
		}
	}
	return true
}

func (c jadeCheck) connectionHolds() bool {
	size, cell := c.before.Rules().Size, c.Move.Cell
	grown, grownSides := withBridges(c.after, cell)
	gainsSides := slices.Contains(grown, c.Group.Cells[0]) && grownSides.Has(c.Sides) && !c.Group.Sides.Has(c.Sides)
	switch c.Idea {
	case JoinsSides:
		for start := range size.Cells() {
			isFree := func(next jade.Cell) bool { return c.after.At(next) != c.Move.Stone }
			if _, sides := flood(size, start, isFree); isFree(start) && sides == hex.AllSides {
				return false
			}
		}
		return c.after.ChainAt(cell).Sides.Has(c.Sides)
	case CutsOff:
		return stonesNeeded(c.after, c.Group.Cells, c.Sides) == unreachable &&
			stonesNeeded(c.before, c.Group.Cells, c.Sides) < unreachable
	case Blocks:
		return stonesNeeded(c.after, c.Group.Cells, c.Sides) > stonesNeeded(c.before, c.Group.Cells, c.Sides)
	case SpansBoard, SecuresSide:
		return gainsSides
	case EscapesLadder:
		below := between(size, c.Cells, c.Sides)
		return gainsSides && c.before.At(below[0]) == c.Move.Stone.Other() &&
			c.before.At(below[1]) == c.Move.Stone.Other()
	case ReachesSide:
		return gainsSides && c.after.ChainAt(c.Group.Cells[0]).Sides.Has(c.Sides)
	case StartsLadder, PushesLadder:
		threat := jade.Move{Cell: c.Gap, Stone: c.Move.Stone}
		return !grownSides.Has(c.Sides) && after(c.after, threat).ChainAt(cell).Sides.Has(c.Sides)
	case LinksGroups:
		separate, _ := withBridges(c.before, c.Cells[0])
		chain := c.after.ChainAt(cell).Cells
		touchesBoth := slices.Contains(chain, c.Cells[0]) && slices.Contains(chain, c.Cells[1])
		return (touchesBoth || c.IsByBridge) && !slices.Contains(separate, c.Cells[1]) &&
			slices.Contains(grown, c.Cells[0]) &&
			slices.Contains(grown, c.Cells[1])
	}
	gaps := between(size, []jade.Cell{cell, c.Cells[0]}, 0)
	return c.Idea == MakesBridge && len(gaps) == 2 && slices.Contains(grown, c.Cells[0]) &&
		stonesNeeded(c.after, []jade.Cell{cell}, c.Sides) < stonesNeeded(c.before, c.Group.Cells, c.Sides)
}

// checkJadeFact checks the fact about a move, and returns its idea, or 0 if it has none.
func checkJadeFact(t *testing.T, game *jade.Game, move jade.Move, rng *rand.Rand) JadeIdea {
	t.Helper()
	fact, found := NewJadePosition(game).Explain(move.String()).(JadeFact)
	if !found {
		return 0
	}
	if !(jadeCheck{JadeFact: fact, before: game, after: after(game, move), rng: rng}).holds() {
		t.Errorf("on %v after %v, it is not true that %v %s", game.Rules().Size, game.Moves(), move,
			fact.Describe(english))
	}
	checkWords(t, fact)
	return fact.Idea
}

// checkWords checks that a fact can be worded in both languages.
func checkWords(t *testing.T, fact Fact) {
	t.Helper()
	inEnglish, inChinese := fact.Describe(english), fact.Describe(NewVoice(i18n.Chinese(), nil, 0))
	if inEnglish == inChinese || strings.Contains(inEnglish+inChinese, "%!") || fact.Lesson() == "" {
		t.Errorf("%+v reads %q and %q", fact, inEnglish, inChinese)
	}
}

func TestEveryJadeFactIsTrueAndNoneIsAFiller(t *testing.T) {
	t.Parallel()
	sizes := []jade.Size{{Rows: 6, Cols: 8}, {Rows: 8, Cols: 11}, {Rows: 5, Cols: 5}, {Rows: 9, Cols: 11}}
	counts, total := map[JadeIdea]int{}, 0
	for number := range *numGames {
		rng := rand.New(rand.NewPCG(uint64(number), 1))
		game := must(jade.New(jade.Rules{Size: sizes[number%len(sizes)]}))
		player := bot.New(bot.Numbered(3+number%4), rng.Uint64())
		for legal := game.Legal(); len(legal) > 0; legal = game.Legal() {
			checkJadeFact(t, game, legal[rng.IntN(len(legal))], rng)
			move := must(player.Move(t.Context(), game, bot.Limits{}))
			counts[checkJadeFact(t, game, move, rng)]++
			total++
			must(0, game.Play(move))
		}
	}
	t.Logf("the ideas of %d moves, with 0 for none: %v", total, counts)
	for idea, count := range counts {
		if idea != 0 && count > total/4 {
			t.Errorf("idea %d explains %d of %d moves", idea, count, total)
		}
	}
	if counts[0] > total/2 {
		t.Errorf("%d of %d moves have no explanation", counts[0], total)
	}
}
