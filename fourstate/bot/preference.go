package bot

import (
	"slices"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/model"
)

// This file has the preferences that the bot applies on top of its nets. Where the nets see little difference between
// two moves, a person who watches may see a great one: leaving a face-up flag alone looks senseless, and so does moving
// one piece to and fro.

// Preferences are whole numbers. One unit multiplies a move's probability by e where a level samples from a policy, and
// is worth advantagePerPreference in a search.
const (
	// takeColoursPreference is so large that only a threat to the side's own COLOURS should outweigh it.
	takeColoursPreference = 36
	// An attack gets one unit for each gainPerPreference of material that it is certain to gain. A search is too ready
	// to put such an attack off, because its playouts usually make the attack a turn later.
	gainPerPreference = 6
	// undoPreference applies to a move that takes back the seat's last one. It is small, because waiting is often
	// right. The levels that imitate people do not use it, because they undo a move about as often as people do.
	undoPreference = -1
	// repeatPreference applies each time that the seat has made the same move within its last recentMoves.
	repeatPreference = -3
	recentMoves      = 6
	// expertRequestWeight multiplies the preference for an ally's request, because the expert policy is much surer of
	// its moves than the human one.
	expertRequestWeight = 2
)

// A legalMove is a move together with what the bot knows about it before any search.
type legalMove struct {
	move       fourstate.Move
	facts      model.Facts
	logit      int32 // from a policy, in units of nn.One
	preference int32
}

// listMoves returns the viewer's legal moves, with their logits under the given policy. Their only preferences are for
// taking COLOURS and, with the expert policy, for gaining material.
func listMoves(e *model.Evaluator, position *model.Position, isExpert bool) []legalMove {
	policy := e.Nets.HumanPolicy
	if isExpert {
		policy = e.Nets.ExpertPolicy
	}
	moves := e.PrepareMoves(&position.Board, &position.Belief)
	logits := e.Policy(policy)
	list := make([]legalMove, len(moves))
	for i, move := range moves {
		list[i] = legalMove{move: move, facts: e.Facts(move), logit: logits[i]}
		if list[i].facts.TakesColours {
			list[i].preference = takeColoursPreference
		} else if isExpert {
			list[i].preference = max(list[i].facts.CertainGain, 0) / gainPerPreference
		}
	}
	return list
}

// applyPreferences prepares the result of listMoves for play, as opposed to analysis. It adds the preferences against
// repetition and for the field that the ally asked for, and removes the attacks that must lose.
func (p *Player) applyPreferences(moves []legalMove, s Situation, e *model.Evaluator) []legalMove {
	recent := countRecentMoves(s)
	for i := range moves {
		m := &moves[i]
		requested := e.FieldBonus(p.favouredField, m.move)
		if p.style.isExpert {
			requested *= expertRequestWeight
		}
		m.preference += requested
		if p.style.isExpert && m.facts.Undoes {
			m.preference += undoPreference
		}
		isQuiet := s.View.At(m.move.To).Kind == fourstate.None
		if repeats := recent[m.move]; isQuiet && repeats > p.style.freeRepeats {
			m.preference += repeatPreference * repeats
		}
	}
	return withoutLosingAttacks(moves, s)
}

// countRecentMoves returns how often each move is among the viewer's own last recentMoves.
func countRecentMoves(s Situation) map[fourstate.Move]int32 {
	counts := map[fourstate.Move]int32{}
	if s.History == nil {
		return counts
	}
	total := 0
	for _, report := range slices.Backward(s.History.Reports()) {
		if report.Moved && report.Seat == s.View.Viewer() {
			counts[report.Move]++
			total++
		}
		if total == recentMoves {
			break
		}
	}
	return counts
}

// withoutLosingAttacks removes the attacks that lose against every kind that the target can be, unless there is no
// other move. Such an attack gains nothing, not even information. It uses the deductions that a player's screen shows,
// so that even a level that forgets never makes one.
func withoutLosingAttacks(moves []legalMove, s Situation) []legalMove {
	history := s.History
	if history == nil {
		history = fourstate.NewHistory(s.View.Rules())
	}
	known := fourstate.Deduce(s.View, history, s.Layouts)
	mustLose := func(m legalMove) bool {
		attacker := s.View.At(m.move.From).Kind
		defenders := known.Possible(m.move.To).List()
		isHarmed := func(defender fourstate.Kind) bool {
			return s.View.Rules().Fight(attacker, defender) != fourstate.Loses
		}
		return len(defenders) > 0 && !slices.ContainsFunc(defenders, isHarmed)
	}
	sensible := slices.DeleteFunc(slices.Clone(moves), mustLose)
	if len(sensible) == 0 {
		return moves
	}
	return sensible
}
