package explain

import (
	"slices"

	"jadewar/fourstate"
)

// A Piece is a piece of the war, as far as one viewer knows it.
type Piece struct {
	Seat  fourstate.Seat
	Kinds fourstate.Kinds // the kinds that it can be
	At    fourstate.Point
}

// Is reports whether the piece is known to be of a kind.
func (p Piece) Is(kind fourstate.Kind) bool { return p.Kinds == 1<<kind }

// lowest returns the first of the kinds that the piece can be.
func (p Piece) lowest() fourstate.Kind { return p.Kinds.List()[0] }

// canSurelyMove reports whether the piece is known to be neither a mine nor the flag, nor stuck on a base-depot.
func (p Piece) canSurelyMove() bool {
	isImmobile := p.Kinds.Has(fourstate.Mine) || p.Kinds.Has(fourstate.Colours)
	return p.Kinds != 0 && !isImmobile && p.At.Terrain() != fourstate.BaseDepot
}

// A warBoard holds what one viewer knows of the piece on each point. An empty point has no kinds. It is small enough to
// be copied for each move that is tried.
type warBoard struct {
	rules  fourstate.Rules
	pieces [fourstate.Points]Piece
}

// after returns the board after a move that is not a fight, or that wins its fight.
func (b warBoard) after(m fourstate.Move) *warBoard {
	b.pieces[m.To] = b.pieces[m.From]
	b.pieces[m.To].At = m.To
	b.pieces[m.From] = Piece{}
	return &b
}

// view returns the board in the form that can list moves. A piece whose kind is not known is face down, so its moves
// are those that any movable piece could make.
func (b *warBoard) view() *fourstate.View {
	seen := fourstate.Sighting{Rules: b.rules, Viewer: fourstate.Onlooker}
	for at, p := range b.pieces {
		switch {
		case p.Kinds == 0:
		case p.Is(fourstate.Sapper):
			seen.Pieces[at] = fourstate.Piece{Seat: p.Seat, Kind: fourstate.Sapper}
		default:
			seen.Pieces[at] = fourstate.Piece{Seat: p.Seat, Kind: fourstate.Hidden}
		}
	}
	return seen.View()
}

// movesOf returns the moves that the piece on a point is certain to have on its owner's turn.
func (b *warBoard) movesOf(from fourstate.Point) []fourstate.Move {
	if !b.pieces[from].canSurelyMove() {
		return nil
	}
	return b.view().AppendMovesFrom(nil, from)
}

// attackersOf returns the enemy pieces that are certain to be able to attack the piece on a point.
func (b *warBoard) attackersOf(target fourstate.Point) (attackers []Piece) {
	view := b.view()
	for _, p := range b.pieces {
		if p.canSurelyMove() && view.CheckMove(p.Seat, fourstate.Move{From: p.At, To: target}) == nil {
			attackers = append(attackers, p)
		}
	}
	return attackers
}

// isCertain reports whether a fight has an outcome whatever kinds the two pieces are.
func (b *warBoard) isCertain(attacker, defender Piece, outcome fourstate.Outcome) bool {
	for _, attackerKind := range attacker.Kinds.List() {
		for _, defenderKind := range defender.Kinds.List() {
			if b.rules.Fight(attackerKind, defenderKind) != outcome {
				return false
			}
		}
	}
	return true
}

// MaxRaidMoves is the length of the longest route to a flag that counts as a raid.
const MaxRaidMoves = 3

// A Raid is a way for a piece to take a flag, if nobody else moved. Every fight on the way is certain to be won.
type Raid struct {
	Raider, Flag Piece
	Route        []fourstate.Move // It is empty if there is no raid.
}

// IsFasterThan reports whether r exists, and either takes fewer moves than other or other does not exist.
func (r Raid) IsFasterThan(other Raid) bool {
	return len(r.Route) > 0 && (len(other.Route) == 0 || len(r.Route) < len(other.Route))
}

// Points returns the points along the route.
func (r Raid) Points() []string {
	points := []fourstate.Point{r.Raider.At}
	for _, m := range r.Route {
		points = append(points, m.To)
	}
	return formatPoints(points)
}

// fastestRaidOn returns the fastest raid on a flag of a seat's side whose place is known.
func (b *warBoard) fastestRaidOn(seat fourstate.Seat) (fastest Raid) {
	for _, p := range b.pieces {
		if !p.canSurelyMove() || b.rules.Allied(p.Seat, seat) {
			continue
		}
		if raid := b.fastestRaidBy(p); raid.IsFasterThan(fastest) {
			fastest = raid
		}
	}
	return fastest
}

// fastestRaidBy returns a piece's fastest raid on an enemy flag whose place is known. It is a breadth-first search.
func (b *warBoard) fastestRaidBy(raider Piece) Raid {
	if !b.hasOpenFlag(raider) {
		return Raid{}
	}
	type node struct {
		board *warBoard
		at    fourstate.Point
		route []fourstate.Move
	}
	visited := map[fourstate.Point]bool{raider.At: true}
	for queue := []node{{board: b, at: raider.At}}; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		for _, m := range n.board.movesOf(n.at) {
			route := append(slices.Clip(n.route), m)
			if target := n.board.pieces[m.To]; target.Is(fourstate.Colours) {
				return Raid{Raider: raider, Flag: target, Route: route}
			}
			if len(route) < MaxRaidMoves && !visited[m.To] && n.board.canPass(raider, m.To) {
				visited[m.To] = true
				queue = append(queue, node{board: n.board.after(m), at: m.To, route: route})
			}
		}
	}
	return Raid{}
}

// canPass reports whether a raider is certain to survive on a point, and to be able to move on from it.
func (b *warBoard) canPass(raider Piece, p fourstate.Point) bool {
	other := b.pieces[p]
	if p.Terrain() == fourstate.BaseDepot {
		return false
	}
	return other.Kinds == 0 || !b.rules.Allied(raider.Seat, other.Seat) && b.isCertain(raider, other, fourstate.Wins)
}

// hasOpenFlag reports whether a raider could stand next to a known enemy flag. It saves most of the searches.
func (b *warBoard) hasOpenFlag(raider Piece) bool {
	isOpen := func(link fourstate.Link) bool { return link.To == raider.At || b.canPass(raider, link.To) }
	return slices.ContainsFunc(b.pieces[:], func(p Piece) bool {
		return p.Is(fourstate.Colours) && !b.rules.Allied(p.Seat, raider.Seat) &&
			slices.ContainsFunc(p.At.Links(), isOpen)
	})
}
