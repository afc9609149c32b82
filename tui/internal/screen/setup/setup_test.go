package setup

import (
	"fmt"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/fourstate"
	"jadewar/internal/profile/settings"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

// show opens the screen for a game, and returns where each plan that it starts is put.
func show(t *testing.T, game string, last backend.Plan, forGuests bool) (*rig.Alone, *backend.Plan) {
	started := new(backend.Plan)
	return rig.NewAlone(t, settings.Settings{Name: "Me"}, func(c screen.Context) {
		c.Desk.LastPlan = func(string) backend.Plan { return last }
		c.Desk.Start = func(p backend.Plan) (*backend.Sitting, error) {
			*started = p
			return new(backend.Sitting), nil
		}
		msg := screen.SetupMsg{}
		if forGuests {
			msg.Opponents = screen.Guests
		}
		New(c, c.Games.Of(game)).Show(msg)
	}), started
}

func seating(p *backend.Plan) (text string) {
	for _, player := range p.Players {
		text += fmt.Sprintf("%s/%s/%d ", player.Name, player.Display, player.Wins)
	}
	return text
}

func TestThePlayerKeepsTheirSeatAndScoreAgainstBots(t *testing.T) {
	r, started := show(t, games.JadeName, backend.Plan{}, false)
	r.ClickOn("AGAINST BOTS")
	r.Press("h")
	if got := seating(started); got != "Me/here/0 BOT 1/bot:hard/0 " {
		t.Fatal(got)
	}
	started.Players[0].Wins = 1
	r.Play.OnLeave(&table.State{Setup: started.Setup, Players: started.Players, View: &table.View{Position: table.Position{Over: true}}})
	r.Shows("1 won")
	r.Send(ui.ApplySettingsMsg{Settings: settings.Settings{Name: "Ann"}})
	r.ClickOn("START")
	if got := seating(started); got != "BOT 0/bot:hard/0 Ann/here/1 " {
		t.Errorf("the rematch has %s", got)
	}
}

func TestTermsForStrangersApplyOnlyWithGuests(t *testing.T) {
	for _, guests := range []bool{false, true} {
		last := backend.Plan{Setup: table.Setup{Game: games.WarName}, Clock: 30 * time.Second, Terms: table.Terms{Strict: true}}
		r, started := show(t, games.WarName, last, guests)
		r.Shows(boardui.Pick(guests, "HOST", "START"))
		r.Press("\r")
		if started.Terms.Forfeit != guests || started.Terms.Strict != guests || started.Clock != last.Clock || len(started.Players) != 4 {
			t.Errorf("with guests %v: %+v", guests, started)
		}
	}
}

func TestFromTwoPlayersToFourTheRowsStayAndTheBotsSpread(t *testing.T) {
	two := games.War(fourstate.Rules{Two: true}).Setup()
	r, started := show(t, games.WarName, backend.Plan{Setup: two, Players: []table.Player{{Display: table.Here}, {Seat: 2, Display: table.BotEasy}}}, false)
	r.Send(tea.WindowSizeMsg{Width: 120, Height: 30})
	before := r.Find("Seat 0")
	r.ClickOn("two  ")
	r.ClickOn("START")
	if got := seating(started); r.Find("Seat 0") != before || got != "Me/here/0 BOT 1/bot:easy/0 BOT 2/bot:easy/0 BOT 3/bot:easy/0 " {
		t.Errorf("started %s from\n%s", got, r.Text())
	}
}

func TestALastPlanThatMakesNoSenseIsPassedOver(t *testing.T) {
	players := []table.Player{{Seat: 9, Display: table.BotHard}, {Seat: 1, Name: "Bo", Display: "lab2:0"}}
	r, started := show(t, games.JadeName, backend.Plan{Setup: table.Setup{Game: games.JadeName}, Players: players}, false)
	if r.Press("\r"); seating(started) != "Me/here/0 PLAYER 1/here/0 " {
		t.Error(seating(started))
	}
}
