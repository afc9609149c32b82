package bot_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/internal/arena/wargame"
)

// A tactic is a position in which seat 0 is to move, and whose answer is certain.
type tactic struct {
	name string
	// pieces are added to the backdrop. Each is a seat, a code and a point, and the code "-" empties the point.
	pieces string
	// Exactly one of these is set. A move is two points. A single point stands for any move to it.
	want, avoid string
}

// backdrop is an even war, in which every army has its back row and two pieces in safe-depots.
const backdrop = `
	0M(0,5,0) 0F(0,5,1) 0M(0,5,2) 02(0,5,3) 03(0,5,4) 07(0,2,2) 04(0,1,1)
	1?(1,5,0) 1?(1,5,1) 1?(1,5,2) 1?(1,5,3) 1?(1,5,4) 1?(1,2,2) 1?(1,1,1) 1?(1,1,3)
	2?(2,5,0) 2?(2,5,1) 2?(2,5,2) 2?(2,5,3) 2?(2,5,4) 2?(2,2,2) 2?(2,1,1) 2?(2,1,3)
	3?(3,5,0) 3?(3,5,1) 3?(3,5,2) 3?(3,5,3) 3?(3,5,4) 3?(3,2,2) 3?(3,1,1) 3?(3,1,3)`

var tactics = []tactic{
	{name: "take a flag from the front", pieces: "3F(3,5,1) 05(3,4,1)", want: "(3,5,1)"},
	{name: "take a flag from the side", pieces: "1F(1,5,1) 06(1,5,2)", want: "(1,5,1)"},
	{name: "take a flag with the Marshal", pieces: "3F(3,5,1) 09(3,4,1)", want: "(3,5,1)"},
	{name: "take a flag with a Sapper", pieces: "1F(1,5,1) 01(1,4,1)", want: "(1,5,1)"},
	{name: "take a flag with a bomb", pieces: "3F(3,5,1) 0B(3,4,1)", want: "(3,5,1)"},
	{name: "take a flag before a piece", pieces: "3F(3,5,1) 08(3,4,1) 36(3,4,3)", want: "(3,5,1)"},
	{name: "take a flag that must be there", pieces: "3-(3,5,3) 05(3,4,1)", want: "(3,5,1)"},
	{name: "take a flag with a Lieutenant", pieces: "1F(1,5,3) 02(1,4,3)", want: "(1,5,3)"},
	{name: "take a flag from the corner", pieces: "3F(3,5,3) 07(3,5,4)", want: "(3,5,3)"},
	{name: "take a flag before bombing the Marshal", pieces: "1F(1,5,1) 0B(1,4,1) 19(1,4,3)", want: "(1,5,1)"},
	{name: "take a flag before escaping", pieces: "3F(3,5,1) 06(3,4,1) 39(3,4,0)", want: "(3,5,1)"},
	{name: "take the raider's own flag", pieces: "1F(1,5,1) 05(1,4,1) 19(0,4,1)", want: "(1,5,1)"},
	{name: "save the ally by taking a flag", pieces: "3F(3,5,1) 05(3,4,1) 2F(2,5,1) 39(2,4,1)", want: "(3,5,1)"},

	{name: "stop a raider before a flag", pieces: "1?(0,4,1) 09(0,4,4) 3F(3,5,1) 05(3,4,1)", want: "(0,4,1)"},
	{name: "stop a raider in front", pieces: "1?(0,4,1) 09(0,4,4)", want: "(0,4,1)"},
	{name: "stop a raider at the side", pieces: "3?(0,5,2) 09(0,4,2)", want: "(0,5,2)"},
	{name: "stop a raider with a bomb", pieces: "18(0,4,1) 0B(0,3,1)", want: "(0,4,1)"},
	{name: "stop a raider with its equal", pieces: "36(0,4,1) 06(0,4,0)", want: "(0,4,1)"},
	{name: "stop a raider with the higher rank", pieces: "17(0,4,1) 05(0,4,0) 08(0,4,3)", want: "(0,4,3) (0,4,1)"},
	{name: "stop a raider before a capture", pieces: "13(0,4,1) 09(0,4,4) 38(0,0,4)", want: "(0,4,1)"},
	{name: "stop a raider from the corner", pieces: "15(0,5,0) 08(0,4,0)", want: "(0,5,0)"},
	{name: "stop a raider from a safe-depot", pieces: "35(0,4,1) 08(0,3,1)", want: "(0,4,1)"},
	{name: "stop a raider from far up the railway", pieces: "36(0,4,1) 09(0,4,3)", want: "(0,4,1)"},
	{name: "stop a raiding Sapper", pieces: "11(0,4,1) 03(0,4,0)", want: "(0,4,1)"},
	{name: "stop a raiding Sapper with a Sapper", pieces: "31(0,4,1) 01(0,0,4)", want: "(0,4,1)"},
	{name: "stop a raiding bomb", pieces: "1B(0,4,1) 02(0,4,4)", want: "(0,4,1)"},
	{name: "stop a raiding Marshal with a bomb", pieces: "39(0,4,1) 08(0,4,0) 0B(0,4,3)", want: "(0,4,3) (0,4,1)"},
	{name: "stop the nearer of two raiders", pieces: "15(0,4,1) 37(0,0,4) 09(0,4,4)", want: "(0,4,1)"},
	{name: "save the ally from the next enemy", pieces: "2F(2,5,1) 1?(2,4,1) 09(2,4,4)", want: "(2,4,1)"},
	{name: "save the ally from the last enemy", pieces: "2F(2,5,1) 3?(2,4,1) 09(2,4,0)", want: "(2,4,1)"},
	{name: "save the ally with a bomb", pieces: "2F(2,5,1) 18(2,4,1) 0B(2,4,4)", want: "(2,4,1)"},
	{name: "save the ally before a capture", pieces: "2F(2,5,1) 13(2,4,1) 09(2,4,4) 37(2,0,4)", want: "(2,4,1)"},
	{name: "save the ally from the side", pieces: "2F(2,5,1) 15(2,5,2) 08(2,4,2)", want: "(2,5,2)"},
	{name: "save the ally with an equal", pieces: "2F(2,5,3) 16(2,4,3) 06(2,4,0)", want: "(2,4,3)"},

	{name: "capture a Major General for nothing", pieces: "37(0,0,0) 09(0,0,4)", want: "(0,0,0)"},
	{name: "capture the higher of two pieces", pieces: "18(0,0,4) 33(0,0,0) 09(0,0,2)", want: "(0,0,4)"},
	{name: "capture a General for nothing", pieces: "18(0,0,4) 09(0,0,0)", want: "(0,0,4)"},
	{name: "bomb the Marshal", pieces: "39(0,0,0) 0B(0,2,0)", want: "(0,0,0)"},
	{name: "clear the mine in front of a flag", pieces: "3F(3,5,1) 3M(3,4,1) 01(3,4,4)", want: "(3,4,1)"},
	{name: "leave a higher rank alone", pieces: "19(0,0,4) 05(0,0,0)", avoid: "(0,0,4)"},
	{name: "keep the General off the Marshal", pieces: "39(0,0,0) 08(0,0,4)", avoid: "(0,0,4) (0,0,0)"},
	{name: "keep a bomb off a Lieutenant", pieces: "12(0,0,4) 0B(0,0,0)", avoid: "(0,0,0) (0,0,4)"},
	{name: "keep a Sapper off an officer", pieces: "14(0,0,4) 01(0,0,0)", avoid: "(0,0,0) (0,0,4)"},
	{name: "leave a mine alone", pieces: "3F(3,5,1) 3M(3,4,1) 09(3,4,4)", avoid: "(3,4,1)"},
	{name: "keep the Marshal off a bomb", pieces: "1B(0,0,4) 09(0,0,0)", avoid: "(0,0,0) (0,0,4)"},

	{name: "do not attack the wrong base-depot", pieces: "3F(3,5,1) 08(3,4,3)", avoid: "(3,5,3)"},
	{name: "do not attack it from the side", pieces: "1F(1,5,1) 09(1,5,4)", avoid: "(1,5,3)"},
	{name: "do not bomb the wrong base-depot", pieces: "1F(1,5,1) 0B(1,4,3)", avoid: "(1,5,3)"},
	{name: "do not enter an empty base-depot", pieces: "1-(1,5,3) 08(1,4,3)", avoid: "(1,5,3)"},
	{name: "do not enter your own base-depot", pieces: "0-(0,5,3) 09(0,4,3)", avoid: "(0,5,3)"},
}

// parsePoint parses a point in one of the four fields, and reflects it from left to right if mirror is true.
func parsePoint(text string, mirror bool) fourstate.Point {
	p := must(fourstate.ParsePoint(text))
	if mirror {
		row, col := p.Slot()/fourstate.FieldCols, p.Slot()%fourstate.FieldCols
		return fourstate.At(p.Field(), row, fourstate.FieldCols-1-col)
	}
	return p
}

// setUp returns seat 0's turn in a position that has no history. The pieces are written as in a tactic.
// Seat 0's flag is face up if an enemy is in its last two rows, so that the enemy's next move is certain.
func setUp(rules fourstate.Rules, pieces string, mirror bool) bot.Situation {
	seen := fourstate.Sighting{Rules: rules}
	for _, piece := range strings.Fields(pieces) {
		at := parsePoint(piece[2:], mirror)
		seen.Pieces[at] = fourstate.Piece{}
		if kind, isKind := fourstate.ParseKind(piece[1:2]); isKind {
			seen.Pieces[at] = fourstate.Piece{Seat: fourstate.Seat(piece[0] - '0'), Kind: kind}
			isNearFlag := at.Field() == 0 && at.Slot()/fourstate.FieldCols >= fourstate.FieldRows-2
			seen.Shown[0] = seen.Shown[0] || isNearFlag && !rules.Allied(0, seen.Pieces[at].Seat)
		}
	}
	return bot.Situation{View: seen.View(), History: fourstate.NewHistory(rules)}
}

// isSolvedBy reports whether a move is a right answer.
func (c tactic) isSolvedBy(move fourstate.Move, mirror bool) bool {
	var points []fourstate.Point
	for _, text := range strings.Fields(c.want + c.avoid) {
		points = append(points, parsePoint(text, mirror))
	}
	matches := slices.Equal(points, []fourstate.Point{move.From, move.To}[2-len(points):])
	return matches == (c.want != "")
}

func TestHardSolvesTacticsAndTheirMirrorImages(t *testing.T) {
	for i, c := range tactics {
		if testing.Short() && i%10 != 0 {
			continue
		}
		for _, mirror := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, mirrored %v", c.name, mirror), func(t *testing.T) {
				for _, rules := range []fourstate.Rules{{}, {Modern: true}} {
					s := setUp(rules, backdrop+" "+c.pieces, mirror)
					move := must(wargame.Bot(bot.Hard, 1, bot.Limits{Sims: 64})(s))
					if !c.isSolvedBy(move, mirror) {
						t.Errorf("%v: played %v", rules, move)
					}
				}
			})
		}
	}
}

// lastFlagInReach is a war for two that seat 0 can win at once.
const lastFlagInReach = "0F(0,5,1) 05(0,0,0) 02(2,4,1) 2F(2,5,1) 2?(2,0,0) 2?(2,5,3)"

func TestEveryLevelTakesTheLastFlag(t *testing.T) {
	s := setUp(modernForTwo, lastFlagInReach, false)
	for number := 1; number <= 8; number++ {
		for seed := range uint64(20) {
			move := must(wargame.Bot(bot.Numbered(number), seed, oneSim)(s))
			if move.String() != "(2,4,1) (2,5,1)" {
				t.Errorf("level %d played %v", number, move)
			}
		}
	}
}

func TestNoLevelShufflesOrMakesAnAttackThatMustLose(t *testing.T) {
	const enoughChoices = 8 // A seat that has very few legal moves may be forced to do either.
	for number := 1; number <= 8; number++ {
		if testing.Short() && number > 6 {
			break // The levels that search are slow.
		}
		g := newGame(fourstate.Rules{Modern: number%2 == 0}, number)
		level := wargame.Bot(bot.Numbered(number), 1, bot.Limits{Sims: 4})
		var movesBySeat [4][]fourstate.Move
		checkedLevel := func(s bot.Situation) (fourstate.Move, error) {
			move := must(level(s))
			movesBySeat[g.Turn()] = append(movesBySeat[g.Turn()], move)
			moves := movesBySeat[g.Turn()]
			if len(s.View.Legal()) > enoughChoices && (mustLose(s, move) || endsInShuffle(moves)) {
				t.Errorf("level %d, move %d: %v must lose, or is a shuffle", number, g.Moves, move)
			}
			return move, nil
		}
		for !g.Over() && g.Moves < 400 {
			step(t, g, checkedLevel)
		}
	}
}

// endsInShuffle reports whether a seat's moves end with the same two moves, three times over.
func endsInShuffle(moves []fourstate.Move) bool {
	const length = 6
	last := moves[max(len(moves)-length, 0):]
	return len(last) == length && slices.Equal(last[2:], last[:length-2])
}

// mustLose reports whether a move attacks a piece that is known to beat the attacker.
func mustLose(s bot.Situation, move fourstate.Move) bool {
	defenders := fourstate.Deduce(s.View, s.History, s.Layouts).Possible(move.To).List()
	for _, defender := range defenders {
		if s.View.Rules().Fight(s.View.At(move.From).Kind, defender) != fourstate.Loses {
			return false
		}
	}
	return len(defenders) > 0
}
