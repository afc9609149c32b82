package club

import (
	"testing"

	"jadewar/internal/profile/settings"
	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/screen"
)

// A fakeClub is a member's connection to a club. It delivers the news that a test queues, and records the last action.
type fakeClub struct {
	updates []table.Update
	asked   table.Action
}

func (d *fakeClub) Send(a table.Action)    { d.asked = a }
func (d *fakeClub) Ready() <-chan struct{} { return nil }
func (d *fakeClub) Close()                 {}
func (d *fakeClub) queue(n hall.News)      { d.updates = append(d.updates, n.Update()) }

func (d *fakeClub) Take() (taken []table.Update) {
	taken, d.updates = d.updates, nil
	return taken
}

func (d *fakeClub) wasAsked(t *testing.T, want string) {
	t.Helper()
	if got := string(d.asked.Verb) + " " + d.asked.Text; got != want {
		t.Errorf("the club was asked %q, want %q", got, want)
	}
}

func openHall(t testing.TB, tables ...hall.Table) (*rig.Alone, *fakeClub) {
	d := new(fakeClub)
	d.queue(hall.News{You: &hall.You{MemberInfo: hall.MemberInfo{Name: "Ann"}}})
	d.queue(hall.News{Club: &hall.Hall{Name: "Friday", Tables: tables}})
	// The play screen is replaced by nothing, so the hall stays in view.
	openTable := func(*backend.Sitting, func() []boardui.Command) func() { return func() {} }
	open := func(c screen.Context) { Open(c, &backend.Sitting{Club: d}, openTable) }
	return rig.NewAlone(t, settings.Settings{}, open), d
}

func war(number int, free ...int) hall.Table {
	t := hall.Table{Number: number, Setup: table.Setup{Game: games.WarName}}
	for seat := range table.MaxSeats {
		t.Players = append(t.Players, table.Player{Seat: seat, Name: "Bo"})
	}
	for _, seat := range free {
		t.Players[seat].Open = true
	}
	return t
}

func TestTheChoiceStaysOnItsTableAsOthersComeAndGo(t *testing.T) {
	r, d := openHall(t, war(1), war(2, 1, 3))
	r.Press("\r")
	d.wasAsked(t, "watch 1")
	r.Press("↓→")
	chess := hall.Table{Number: 3, Setup: table.Setup{Game: "chess"}}
	d.queue(hall.News{Club: &hall.Hall{Tables: []hall.Table{war(2, 1, 3), chess, war(4, 2)}}})
	r.Shows("▶ 2", "!chess")
	r.Press("\r")
	d.wasAsked(t, "enter 2 3")
	d.queue(hall.News{Invited: &hall.Invitation{By: "Bo", Table: 4}})
	r.Shows("Bo invites you to table 4.")
	r.Press("\r")
	d.wasAsked(t, "enter 4 2")
}

func TestAMemberIsToldOfANewRatingAndANewBoard(t *testing.T) {
	r, d := openHall(t)
	you := hall.You{MemberInfo: hall.MemberInfo{Name: "Ann"}, Boards: []hall.Board{{Number: 7, Opponent: "Bo"}}}
	d.queue(hall.News{You: &you})
	r.Shows("a new game by correspondence, with Bo")
	you.Ratings = map[string]hall.Rating{games.JadeName: {Rating: 1421, Games: 1, Provisional: true}}
	d.queue(hall.News{At: &hall.Location{Table: 1, Rated: true}})
	d.queue(hall.News{You: &you})
	r.Shows("Your rating at Jade is now 1421? (-79).")
}

func TestTheFormAsksForItsTableAndShowsARefusal(t *testing.T) {
	r, d := openHall(t)
	r.Press("nj↓←")
	r.ClickOn("[ ] rated")
	r.ClickOn("Open table")
	d.wasAsked(t, "open jade -size=8x11 -first=cross -rated=true -no-deductions=false -d1=bot:hard")
	d.updates = append(d.updates, table.Update{Answer: &table.Answer{ID: d.asked.ID, Refusal: table.ErrFull}})
	r.Shows(table.ErrFull.Error(), "Open table")
}

func TestResultsAreToldWithTheirChangesOfRating(t *testing.T) {
	r, d := openHall(t)
	players := []hall.Score{
		{Name: "Ann", Change: -9},
		{Name: "hard bot", Score: 1, Change: 4},
		{Name: "Bo", Change: -7},
		{Name: "hard bot", Score: 1, Change: 4},
	}
	d.queue(hall.News{Result: &hall.Game{Name: games.WarName, Rated: true, Players: players}})
	drawn := []hall.Score{{Name: "Cy", Score: 0.5}, {Name: "Dee", Score: 0.5}}
	d.queue(hall.News{Result: &hall.Game{Name: games.WarName, Players: drawn}})
	players[3] = hall.Score{Name: "Eve"}
	d.queue(hall.News{Result: &hall.Game{Name: games.WarName, Players: players}})
	r.Shows("!Eve", "war: hard bot beat Ann and Bo. Ann -9, hard bot +4, Bo -7", "war: Cy drew with Dee.", "!Cy +0")
}
