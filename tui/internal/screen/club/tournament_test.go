package club

import (
	"testing"
	"time"

	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/table/games"
)

func TestATournamentFromItsFormToItsPodium(t *testing.T) {
	r, d := openHall(t)
	r.ClickOn("Tournaments")
	r.Press("nj↓→→")
	r.ClickOn("Create tournament")
	d.wasAsked(t, "tournament jade -size=8x11 -first=cross -rated=false -no-deductions=false -rounds=2 -break=1m0s")

	news := hall.Tournament{
		Number: 1, Organiser: "Ann", Setup: table.Setup{Game: games.JadeName}, Stage: hall.SigningUp, Rounds: 2,
	}
	d.queue(hall.News{Tournament: &news})
	d.queue(hall.News{Created: 1})
	r.ClickOn("J sign up")
	d.wasAsked(t, "signup 1")
	r.Press("s")
	d.wasAsked(t, "begin 1")

	news.Stage, news.Round = hall.Playing, 1
	news.Entrants = []hall.Entrant{{Name: "Bo", Place: 1, Points: 2.5}, {Name: "Ann", Place: 2}, {Name: "Cy", Place: 3}}
	news.Pairings = []hall.Pairing{{Players: []string{"Bo", "Cy"}, Table: 4}, {Players: []string{"Ann"}, Done: true}}
	d.queue(hall.News{Tournament: &news})
	r.Shows("Round 1 of 2", "2.5", "bye", "You have no game in it")
	r.ClickOn("Bo v Cy")
	d.wasAsked(t, "watch 4")

	news.Stage, news.BreakLeftMillis = hall.OnBreak, 12_000
	d.queue(hall.News{Tournament: &news})
	r.Shows("Round 2 starts in 0:12")
	bells := r.Device.Bells
	for range 5 {
		r.Pass(time.Second)
	}
	r.Shows("Round 2 starts in 0:07")
	if r.Device.Bells != bells+1 {
		t.Errorf("the countdown rang %d times", r.Device.Bells-bells)
	}

	news.Stage = hall.Finished
	d.queue(hall.News{Tournament: &news})
	r.Shows("Podium", "It is over. Bo won.", "!J withdraw")
}
