package arena

import (
	"math/rand/v2"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/internal/arena/protocol"
	"jadewar/internal/arena/wargame"
)

// War is the [Game] of the four-state war. Role 0 is seat 0 and its ally, and seat 0 moves first.
//
// Each player deploys its own armies, because that is part of its skill. In both games of a pair, a seat has the same
// seeds for its layout and its moves. Two players that deploy in the same way therefore swap armies.
type War struct {
	Modern bool // the modern rules instead of the classic ones
	Two    bool // two armies instead of four
	House  fourstate.House
}

// String describes the rules.
func (w War) String() string {
	text := "war, classic"
	if w.Modern {
		text = "war, modern"
	}
	if w.Two {
		text += ", two players"
	}
	if w.House != (fourstate.House{}) {
		text += ", " + w.House.String()
	}
	return text
}

// Baseline returns the name of the player with hand-written rules.
func (War) Baseline() string { return "rules" }

// Roles returns the names of the two sides.
func (War) Roles() [2]string { return [2]string{"the first side", "the second side"} }

// Play plays one war, and returns the result for seat 0's side. A war that reaches [wargame.MaxMoves] is a draw.
func (w War) Play(contestants [2]Contestant, seeds Seeds) (Result, error) {
	rules := fourstate.Rules{Modern: w.Modern, Two: w.Two, House: w.House}
	rng := rand.New(rand.NewPCG(seeds.Match, seeds.Pair))
	seats := rules.Seats() // The sides alternate in this list.
	var layouts [4]fourstate.Layout
	for i, seat := range seats {
		layout, err := chooseLayout(contestants[i%2], rules, rng.Uint64())
		if err != nil {
			return Loss, err
		}
		layouts[seat] = layout
	}
	game, err := wargame.New(rules, layouts)
	if err != nil {
		return Loss, err
	}
	first := newWarMover(contestants[0], rng.Uint64())
	second := newWarMover(contestants[1], rng.Uint64())
	if err := game.Finish(first, second); err != nil {
		return Loss, err
	}
	switch {
	case game.Won(seats[0]):
		return Win, nil
	case game.Won(seats[1]):
		return Loss, nil
	}
	return Draw, nil
}

func chooseLayout(c Contestant, rules fourstate.Rules, seed uint64) (fourstate.Layout, error) {
	if c.isBaseline() {
		return rules.Fill(fourstate.Layout{}, rand.New(rand.NewPCG(seed, 0))), nil
	}
	request := &protocol.WarLayout{Level: bot.Level(c.level()), Seed: seed, Rules: rules}
	response, err := c.Engine.Handle(protocol.Request{WarLayout: request})
	return response.WarLayout, err
}

// newWarMover returns the function that chooses a contestant's moves in a war.
func newWarMover(c Contestant, seed uint64) wargame.Mover {
	if c.isBaseline() {
		return wargame.RuleBased(rand.New(rand.NewPCG(seed, 0)))
	}
	return func(s bot.Situation) (fourstate.Move, error) {
		reports := s.History.Reports()
		response, err := c.Engine.Handle(protocol.Request{WarMove: &protocol.WarMove{
			Level:    bot.Level(c.level()),
			Seed:     seed,
			Limits:   bot.Limits{Time: c.Limits.Time, Sims: c.Limits.Sims},
			Sighting: toSighting(s.View, reports),
			Reports:  reports,
			Layouts:  s.Layouts,
		}})
		return response.WarMove, err
	}
}

// toSighting converts the view of an unfinished war to the form that can be sent to a worker.
func toSighting(v *fourstate.View, reports []fourstate.Report) fourstate.Sighting {
	sighting := fourstate.Sighting{Rules: v.Rules(), Viewer: v.Viewer(), Turn: v.Turn(), Quiet: v.Quiet()}
	for p := range fourstate.Point(fourstate.Points) {
		sighting.Pieces[p] = v.At(p)
	}
	for seat := range fourstate.Seat(4) {
		sighting.Defeats[seat] = v.Defeat(seat)
		for _, report := range reports {
			// A report holds the point on which a seat's COLOURS turned face up, or 0 if they did not.
			sighting.Shown[seat] = sighting.Shown[seat] || report.Shown[seat] != 0
		}
	}
	return sighting
}
