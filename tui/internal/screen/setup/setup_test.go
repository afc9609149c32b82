package setup

import (
	"fmt"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/fourstate"
	"jadewar/internal/game/catalog"
	"jadewar/internal/profile/settings"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

// A fixture is a set-up screen whose desk only records the latest plan.
type fixture struct {
	*rig.Alone
	screen *Screen
	plan   backend.Plan
}

func newFixture(t testing.TB, game string, last backend.Plan, opponents screen.Opponents) *fixture {
	f := &fixture{plan: last}
	f.Alone = rig.NewAlone(t, settings.Settings{Name: "Me"}, func(c screen.Context) {
		c.Desk.LastPlan = func(string) backend.Plan { return f.plan }
		c.Desk.Start = func(p backend.Plan) (*backend.Sitting, error) {
			f.plan = p
			return new(backend.Sitting), nil
		}
		f.screen = New(c, c.Games.Of(game))
		f.screen.Show(screen.SetupMsg{Opponents: opponents})
	})
	return f
}

func (f *fixture) checkSeating(want string) {
	f.Helper()
	var seats []string
	for _, player := range f.plan.Players {
		seats = append(seats, fmt.Sprintf("%s/%s/%d", player.Name, player.Display, player.Wins))
	}
	if got := strings.Join(seats, " "); got != want {
		f.Errorf("the seating is %s, want %s", got, want)
	}
}

// finish leaves the latest game after the player in seat 0 has won it.
func (f *fixture) finish() {
	f.Send(nil)
	f.plan.Players[0].Wins++
	over := &table.View{Position: table.Position{Over: true}}
	f.Play.OnLeave(&table.State{Setup: f.plan.Setup, Players: f.plan.Players, View: over})
	f.Send(ui.ShownMsg{})
}

func jadePlan(players ...table.Player) backend.Plan {
	return backend.Plan{Setup: table.Setup{Game: games.JadeName}, Players: players}
}

func TestThePlayerKeepsTheirSeatAndScoreAgainstBots(t *testing.T) {
	f := newFixture(t, games.JadeName, backend.Plan{}, screen.AsLastTime)
	f.ClickOn("normal bot")
	f.Press("s")
	f.checkSeating("Me/here/0 BOT 1/bot:6/0")
	f.finish()
	f.Shows("1 won")
	f.Send(ui.ApplySettingsMsg{Settings: settings.Settings{Name: "Ann"}})
	f.ClickOn("Start")
	f.checkSeating("BOT 0/bot:6/0 Ann/here/1")
}

func TestTermsForStrangersApplyOnlyWithGuests(t *testing.T) {
	for opponents, button := range map[screen.Opponents]string{screen.AsLastTime: "Start", screen.Guests: "Host"} {
		last := backend.Plan{Setup: table.Setup{Game: games.WarName}, Clock: 30 * time.Second}
		last.Terms.Strict = true
		f := newFixture(t, games.WarName, last, opponents)
		f.Shows(button)
		f.Press("\r")
		guests := opponents == screen.Guests
		p := f.plan
		if p.Terms.Forfeit != guests || p.Terms.Strict != guests || p.Clock != last.Clock || len(p.Players) != 4 {
			t.Errorf("with guests %v: %+v", guests, p)
		}
	}
}

func TestFromTwoPlayersToFourTheRowsStayAndTheBotsSpread(t *testing.T) {
	last := backend.Plan{
		Setup:   games.War(fourstate.Rules{Two: true}).Setup(),
		Players: []table.Player{{Display: table.Here}, {Seat: 2, Display: table.BotEasy}},
	}
	f := newFixture(t, games.WarName, last, screen.AsLastTime)
	f.Send(tea.WindowSizeMsg{Width: 120, Height: 30})
	f.ClickOn("More")
	before := f.Find("Seat 0")
	f.ClickOn("two  ")
	if f.Find("Seat 0") != before {
		t.Errorf("the rows moved:\n%s", f.Text())
	}
	f.ClickOn("Start")
	f.checkSeating("Me/here/0 BOT 1/bot:easy/0 BOT 2/bot:hard/0 BOT 3/bot:easy/0")
}

func TestALastPlanThatMakesNoSenseIsPassedOver(t *testing.T) {
	unknown := table.Player{Seat: 1, Name: "Bo", Display: "lab2:0"}
	last := jadePlan(table.Player{Seat: 9, Display: table.BotHard}, unknown)
	f := newFixture(t, games.JadeName, last, screen.AsLastTime)
	f.Press("\r")
	f.checkSeating("Me/here/0 PLAYER 1/here/0")
}

func TestStartAtOnceHonoursTheWholeMessage(t *testing.T) {
	f := newFixture(t, games.WarName, backend.Plan{}, screen.AsLastTime)
	for _, step := range []struct {
		msg  screen.StartMsg
		want string
	}{
		{screen.StartMsg{Opponents: screen.Guests, Players: 2}, "Me/here/0 PLAYER 2/lan/0"},
		{screen.StartMsg{Opponents: screen.Bots}, "Me/here/0 BOT 2/bot:normal/0"},
		{screen.StartMsg{Opponents: screen.Bots, Level: table.BotEasy}, "Me/here/0 BOT 2/bot:easy/0"},
		{screen.StartMsg{Players: 4}, "Me/here/0 BOT 1/bot:easy/0 BOT 2/bot:hard/0 BOT 3/bot:easy/0"},
		{screen.StartMsg{Opponents: screen.HotSeat, Players: 2}, "Me/here/0 PLAYER 2/here/0"},
	} {
		f.screen.StartAtOnce(step.msg)
		f.checkSeating(step.want)
	}
}

func TestALevelThatWasChosenButNotPlayedIsNotUsedAtOnce(t *testing.T) {
	last := jadePlan(table.Player{Display: table.Here}, table.Player{Seat: 1, Display: table.BotEasy})
	f := newFixture(t, games.JadeName, last, screen.AsLastTime)
	f.Press("↓→→")
	f.Shows("level 4 bot")
	f.screen.StartAtOnce(screen.StartMsg{Opponents: screen.Bots})
	f.checkSeating("Me/here/0 BOT 1/bot:easy/0")
}

func TestTheAllyIsAlwaysTheStrongestBot(t *testing.T) {
	f := newFixture(t, games.WarName, backend.Plan{}, screen.AsLastTime)
	f.screen.StartAtOnce(screen.StartMsg{Opponents: screen.Bots, Level: table.BotOfLevel(1)})
	f.checkSeating("Me/here/0 BOT 1/bot:1/0 BOT 2/bot:hard/0 BOT 3/bot:1/0")
	f.ClickOn("four  ")
	f.ClickOn("Start")
	f.checkSeating("Me/here/0 BOT 2/bot:1/0")
}

func TestANewcomersFirstJadeGamesAreOnASmallBoard(t *testing.T) {
	f := newFixture(t, games.JadeName, backend.Plan{}, screen.AsLastTime)
	for i, want := range []jade.Size{catalog.SmallJadeSize, catalog.SmallJadeSize, catalog.FairJadeSize} {
		f.screen.StartAtOnce(screen.StartMsg{Opponents: screen.Bots, Level: table.BotOfLevel(i + 1)})
		if got := f.plan.Setup.Options["size"]; got != want.String() {
			t.Errorf("level %d is played on %s, want %v", i+1, got, want)
		}
	}
}

func TestTheLoginNamesAPlayerWhoHasNoNameUntilTheyChooseOne(t *testing.T) {
	f := newFixture(t, games.JadeName, backend.Plan{}, screen.Guests)
	f.Env.Chosen.Name = ""
	f.Env.Login = "ann"
	f.Press("\r")
	f.checkSeating("ann/here/0 PLAYER 1/lan/0")
	f.Env.Chosen.Name = "Annie"
	New(f.screen.Context, f.screen.game).StartAtOnce(screen.StartMsg{})
	f.checkSeating("Annie/here/0 PLAYER 1/lan/0")
}

func TestThePlayerKeepsTheirNameWhenAHotSeatIsSwapped(t *testing.T) {
	friend := table.Player{Seat: 1, Name: "Bo", Display: table.Here}
	last := jadePlan(table.Player{Name: "Me", Display: table.Here}, friend)
	f := newFixture(t, games.JadeName, last, screen.AsLastTime)
	f.Press("↓→→→→→→→→→→s")
	f.checkSeating("Me/here/0 Bo/here/0")
	f.finish()
	f.screen.StartAtOnce(screen.StartMsg{Opponents: screen.Bots})
	f.checkSeating("BOT 0/bot:normal/0 Me/here/1")
}

func TestMoreOpensOnlyForAChoiceThatIsNotTheDefault(t *testing.T) {
	war := func(rules fourstate.Rules) backend.Plan { return backend.Plan{Setup: games.War(rules).Setup()} }
	parallelFirst := games.Jade(jade.Rules{Size: jade.DefaultSize(), First: jade.Parallel}).Setup()
	for _, c := range []struct {
		last backend.Plan
		want string
	}{
		{jadePlan(table.Player{Name: "Me", Display: table.Here}), "More ▼"},
		{war(fourstate.Rules{Two: true, Modern: true}), "More ▼"},
		{jadePlan(table.Player{Display: table.Here, Colour: "pink"}), "Less ▲"},
		{backend.Plan{Setup: parallelFirst}, "Less ▲"},
		{backend.Plan{Setup: table.Setup{Game: games.JadeName}, NoDeductions: true}, "Less ▲"},
		{war(fourstate.Rules{House: fourstate.House{ThreeBombs: true}}), "Less ▲"},
	} {
		newFixture(t, c.last.Setup.Game, c.last, screen.AsLastTime).Shows(c.want)
	}
}

func TestTheLastRowCanBeReachedAndTickedWithTheMouse(t *testing.T) {
	f := newFixture(t, games.WarName, backend.Plan{}, screen.AsLastTime)
	f.ClickOn("More")
	f.ClickOn("↓ 12 more")
	f.ClickOn("↓ 4 more")
	at := f.Find("[ ] three bombs")
	f.ClickOn("three bombs")
	if f.Find("[x] three bombs") != at {
		t.Errorf("the row moved from under the pointer:\n%s", f.Text())
	}
	f.ClickOn("no deductions")
	f.ClickOn("s start")
	if !f.plan.NoDeductions {
		t.Errorf("started %+v", f.plan)
	}
}

func TestTheFocusStaysOnASeatWhenItBringsTheRowsForGuests(t *testing.T) {
	f := newFixture(t, games.JadeName, backend.Plan{}, screen.HotSeat)
	f.Press("↑\r↓↓↓→")
	f.Shows("Parallel    ▶‹ network guest", "may come by ssh")
	f.Press("→")
	f.Shows("Parallel    ▶‹ level 1 bot", "!may come by ssh")
}

func TestThePreviewFollowsTheChoices(t *testing.T) {
	const formWidth = 45
	preview := func(f *fixture) (cells int) {
		for y := range f.Size.Y - 2 {
			for x := formWidth; x < f.Size.X; x++ {
				if char, style := f.Frame().At(x, y); style.BG != 0 || char == '░' || char == '▆' {
					cells++
				}
			}
		}
		return cells
	}
	f := newFixture(t, games.JadeName, backend.Plan{}, screen.AsLastTime)
	before := preview(f)
	f.Press("↓↓←")
	if after := preview(f); after != before/8*7 {
		t.Errorf("8 rows take %d cells of the screen, and 7 take %d", before, after)
	}
	f.Press("←←←←←↓←←←←←←←←←")
	f.Shows("‹ 26", "░")

	f = newFixture(t, games.WarName, backend.Plan{}, screen.AsLastTime)
	before = preview(f)
	f.ClickOn("four  ")
	if after := preview(f); after == 0 || after >= before {
		t.Errorf("four armies take %d cells of the screen, and two take %d", before, after)
	}
}

func TestEveryRowAndItsHelpFit(t *testing.T) {
	for _, language := range settings.Languages[1:] {
		for _, game := range []string{games.JadeName, games.WarName} {
			f := newFixture(t, game, backend.Plan{}, screen.Guests)
			f.Send(ui.ApplySettingsMsg{Settings: settings.Settings{Language: language}})
			f.Press("↑\r")
			// The longest choice has ten values, and the longest form has fewer than thirty rows.
			for range 30 {
				for range 10 {
					f.Press("→")
					f.Shows("!…")
				}
				f.Press("↓")
			}
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	f := newFixture(b, games.WarName, backend.Plan{}, screen.Guests)
	f.Send(tea.WindowSizeMsg{Width: 200, Height: 55})
	f.ClickOn("More")
	for b.Loop() {
		f.Send(nil)
	}
}

func BenchmarkKey(b *testing.B) {
	f := newFixture(b, games.WarName, backend.Plan{}, screen.Guests)
	f.Send(tea.WindowSizeMsg{Width: 200, Height: 55})
	f.ClickOn("More")
	for b.Loop() {
		f.Press("↓")
	}
}
