package club

import (
	"fmt"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
)

const offer = "ctrl+o accept"

var invitedToFour = hall.News{Invited: &hall.Invitation{By: "Bo", Table: 4}}

func hallWith(tables ...hall.Table) table.Update {
	return hall.News{Club: &hall.Hall{Tables: tables}}.Update()
}

func arrivalAt(number, seat int) []table.Update {
	return []table.Update{hall.News{At: &hall.Location{Table: number}}.Update(), {State: &table.State{Seat: seat}}}
}

func TestAnInvitationIsAcceptedFromAnotherScreen(t *testing.T) {
	r, d := openHall(t, war(4, 2))
	r.Send(ui.OpenMsg{Screen: component.NewPager(r.Env, "A lesson", "Some text")})
	d.queue(invitedToFour)
	d.updates = append(d.updates, hallWith(war(4, 2), war(5)))
	r.Shows("A lesson", "Bo invites you to table 4.", offer)
	r.Send(ui.KeyMsg("ctrl+o"))
	d.wasAsked(t, "enter 4")
	d.updates = append(d.updates, arrivalAt(4, 2)...)
	r.Shows("!A lesson", "!"+offer)
	if r.Device.Bells != 1 {
		t.Errorf("the bell rang %d times", r.Device.Bells)
	}
}

func TestAnInvitationToAFullTableIsToWatch(t *testing.T) {
	r, d := openHall(t, war(4))
	d.queue(invitedToFour)
	r.ClickOn(offer)
	d.wasAsked(t, "watch 4")
}

func TestAnInvitationIsWithdrawnWhenItNoLongerHolds(t *testing.T) {
	withoutBo := war(4, 2)
	for i := range withoutBo.Players {
		withoutBo.Players[i].Name = "Cy"
	}
	for name, updates := range map[string][]table.Update{
		"the table closes":      {hallWith()},
		"the table fills up":    {hallWith(war(4))},
		"the sender leaves":     {hallWith(withoutBo)},
		"the member sits down":  arrivalAt(5, 0),
		"the member is put out": {{End: table.ErrClosed}},
	} {
		t.Run(name, func(t *testing.T) {
			r, d := openHall(t, war(4, 2))
			d.queue(invitedToFour)
			r.Shows(offer)
			d.updates = append(d.updates, updates...)
			r.Shows("!" + offer)
		})
	}
}

func TestAnInvitationStaysWhileWatchingUntilItExpires(t *testing.T) {
	r, d := openHall(t, war(4, 2), war(5))
	d.queue(invitedToFour)
	d.updates = append(d.updates, arrivalAt(5, table.Onlooker)...)
	r.Shows(offer)
	r.Pass(hall.InvitationLifetime / 2)
	d.queue(invitedToFour)
	r.Shows(offer)
	r.Pass(hall.InvitationLifetime / 2)
	r.Shows(offer)
	r.Pass(hall.InvitationLifetime / 2)
	r.Shows("!" + offer)
}

func TestTalkWrapsAndScrolls(t *testing.T) {
	r, d := openHall(t)
	say := func(text string) { d.queue(hall.News{Talk: &table.Talk{Name: "Bo", Text: text}}) }
	for i := range 8 {
		say(fmt.Sprint("line ", i))
	}
	say(strings.Repeat("word ", 20) + "end")
	r.Shows("word end", "line 7", "!line 5")
	r.Press("t↑↑↑↑↑↑↑↑↑↑")
	r.Shows("line 0", "7 more")
	say("newer")
	r.Shows("line 0", "8 more")
	r.Press("q?\r")
	d.wasAsked(t, "say q?")
	r.Shows("newer", "!more")
}

func TestTheHallWorksWithTheMouseAlone(t *testing.T) {
	r, d := openHall(t)
	here := []hall.MemberInfo{{Name: "Cy", Table: 1}, {Name: "Dee"}}
	d.queue(hall.News{Club: &hall.Hall{Tables: []hall.Table{war(1), war(2, 3)}, Online: here}})
	r.ClickOn("1 free")
	d.wasAsked(t, " ")
	r.ClickOn("sit here")
	d.wasAsked(t, "enter 2 3")
	r.ClickOn("Dee")
	d.wasAsked(t, "member Dee")
	r.ClickOn("Ladder")
	d.wasAsked(t, "ladder war")
	r.ClickOn("Jade")
	d.wasAsked(t, "ladder jade")
	rating := hall.Rating{Rating: 1620, Games: 3}
	d.queue(hall.News{Ladder: []hall.Standing{{Name: "Cy", Rating: rating}}})
	r.ClickOn("1620")
	d.wasAsked(t, "member Cy")
	scores := []hall.Score{{Name: "Cy", Score: 1}, {Name: "Bo"}}
	d.queue(hall.News{Member: &hall.Profile{
		MemberInfo: hall.MemberInfo{Name: "Cy", Ratings: map[string]hall.Rating{games.JadeName: rating}},
		History:    map[string][]int{games.JadeName: {1550, 1620}},
		Partners:   []hall.Partner{{Name: "Dee", Games: 2, Won: 1}},
		Games:      []hall.Game{{Number: 9, Name: games.JadeName, Players: scores}},
	}})
	r.Shows("games: 3", "no rated games", "Dee (won 1 of 2)")
	r.ClickOn("Cy beat Bo")
	d.wasAsked(t, "record 9")
	r.ClickOn("n challenge")
	r.ClickOn("enter OK")
	d.wasAsked(t, "jade challenge Cy")
	r.Shows("Jade can be played here")
}

// fullHall returns the hall of a club with a thousand members.
func fullHall() table.Update {
	view := hall.Hall{Name: "Friday"}
	for number := 1; number <= 250; number++ {
		t := war(number)
		t.Begun = true
		t.Moves = number
		view.Tables = append(view.Tables, t)
		for seat := range table.MaxSeats {
			ratings := map[string]hall.Rating{games.WarName: {Rating: 1000 + number*37%900, Games: 9}}
			person := hall.MemberInfo{Name: fmt.Sprint("m", number, seat), Table: number, Ratings: ratings}
			view.Online = append(view.Online, person)
		}
	}
	return hall.News{Club: &view}.Update()
}

// BenchmarkHall times a whole frame at 200x55, in a club with a thousand members.
func BenchmarkHall(b *testing.B) {
	full := fullHall()
	talk := hall.News{Talk: &table.Talk{Name: "Bo", Text: "Who is up for a war?"}}.Update()
	for name, updates := range map[string][]table.Update{"unchanged": nil, "talk": {talk}, "tables": {full}} {
		b.Run(name, func(b *testing.B) {
			r, d := openHall(b)
			d.updates = []table.Update{full}
			r.Send(tea.WindowSizeMsg{Width: 200, Height: 55})
			ready := r.Top().(*Screen).own(updatesReadyMsg{})
			for b.Loop() {
				d.updates = updates
				r.Update(ready)
			}
		})
	}
}

func TestAReservedSeatIsOfferedOnlyToItsMember(t *testing.T) {
	forCy, forAnn := war(1, 2), war(2, 3)
	forCy.Reserved = []hall.Reservation{{Seat: 2, Name: "Cy"}}
	forAnn.Reserved = []hall.Reservation{{Seat: 3, Name: "Ann"}}
	r, d := openHall(t, forCy, forAnn)
	r.Shows("for Cy", "reserved")
	r.Press("\r")
	d.wasAsked(t, "watch 1")
	r.Press("↓\r")
	d.wasAsked(t, "enter 2 3")
}

func TestAnInvitationWaitsUntilTheMemberHasLeftTheirTable(t *testing.T) {
	r, d := openHall(t, war(4, 2), war(5, 0))
	d.updates = append(d.updates, arrivalAt(5, 0)...)
	d.queue(invitedToFour)
	d.updates = append(d.updates, table.Update{State: &table.State{}})
	r.Shows(offer)
	r.Send(ui.KeyMsg("ctrl+o"))
	r.Shows("Leave this table first")
	d.queue(hall.News{At: &hall.Location{}})
	r.Press("↓")
	r.Send(ui.KeyMsg("ctrl+o"))
	d.wasAsked(t, "enter 4")
}

func TestAChallengeIsDeclinedAndItsSenderMuted(t *testing.T) {
	r, d := openHall(t)
	boards := []hall.Board{{Number: 7, Opponent: "Bo", Challenge: true}}
	d.queue(hall.News{You: &hall.You{MemberInfo: hall.MemberInfo{Name: "Ann"}, Boards: boards}})
	r.Press("\tX")
	r.Shows("Decline the challenge from Bo?")
	r.Press("y")
	d.wasAsked(t, "jade decline 7")
	d.queue(hall.News{Member: &hall.Profile{MemberInfo: hall.MemberInfo{Name: "Bo"}}})
	r.Shows("U mute")
	r.Press("U")
	d.wasAsked(t, "mute Bo")
}
