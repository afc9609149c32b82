package rating

import (
	"math"
	"math/rand/v2"
	"testing"
)

// The paper has no worked example. These figures are the one that OpenSkill publishes for its method, with no drift.
func TestPublishedFigures(t *testing.T) {
	got := update(
		[]Player{
			{New(), 0, 1},
			{Skill{32.444, 5.123}, 0, 1},
			{Skill{43.381, 2.421}, 1, 0},
			{Skill{25.188, 6.211}, 1, 0},
		},
		0,
	)
	for i, want := range []Skill{
		{28.669648436582808, 8.071520788025197},
		{33.83086971107981, 5.062772998705765},
		{43.071274808241974, 2.4166900452721256},
		{23.149503312339064, 6.1378606973362135},
	} {
		if math.Abs(got[i].Mean-want.Mean) > 1e-9 || math.Abs(got[i].Deviation-want.Deviation) > 1e-9 {
			t.Errorf("player %d: got %v, want %v", i, got[i], want)
		}
	}
}

func TestChangingPartnersRevealEachPlayer(t *testing.T) {
	rng, skills := rand.New(rand.NewPCG(1, 2)), make([]Skill, 6)
	for i := range skills {
		skills[i] = New()
	}
	for range 1500 {
		// A player's true skill is their number.
		who := rng.Perm(len(skills))[:4]
		won := math.Floor(rng.Float64() + 1/(1+math.Exp(float64(who[1]+who[3]-who[0]-who[2])/1.5)))
		var players []Player
		for seat, i := range who {
			players = append(players, Player{skills[i], seat % 2, math.Abs(float64(seat%2) - won)})
		}
		for seat, skill := range Update(players) {
			if rose := skill.Mean > players[seat].Mean; rose != (players[seat].Score == 1) {
				t.Fatalf("%v became %v", players[seat], skill)
			}
			skills[who[seat]] = skill
		}
	}
	for i := 1; i < len(skills); i++ {
		if skills[i].Rating() <= skills[i-1].Rating() || skills[i].IsProvisional() {
			t.Errorf("the skills are %v", skills)
		}
	}
}
