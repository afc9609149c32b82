package home

import (
	"errors"
	"slices"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/game/record"
	"jadewar/internal/profile/settings"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

// A loggingPage records when it is shown and hidden.
type loggingPage struct {
	name string
	log  *[]string
}

func (loggingPage) Init() tea.Cmd    { return nil }
func (loggingPage) SetSize(int, int) {}
func (loggingPage) Keys() []ui.Key   { return nil }
func (p loggingPage) View() string   { return "page " + p.name }

func (p loggingPage) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg.(type) {
	case ui.ShownMsg:
		*p.log = append(*p.log, "show "+p.name)
	case ui.HiddenMsg:
		*p.log = append(*p.log, "hide "+p.name)
	}
	return p, nil
}

func TestAPageKnowsWhenItIsInView(t *testing.T) {
	var log []string
	r := rig.NewAlone(t, settings.Settings{}, func(c screen.Context) {
		c.Open(New(c, []Page{{"Play", loggingPage{"one", &log}}, {"Learn", loggingPage{"two", &log}}}))
	})
	r.Press("\t")
	r.Shows("page two")
	r.Press("?\x1b")
	r.Send(ui.OpenMsg{Screen: loggingPage{"above", &log}})
	r.Send(ui.CloseMsg{})
	r.ClickOn("Play")
	r.Shows("page one")
	want := []string{"show one", "hide one", "show two", "hide two", "show two", "hide two", "show one"}
	if !slices.Equal(log, want) {
		t.Errorf("got %q, want %q", log, want)
	}
}

func openPlayPage(t *testing.T, desk backend.Desk) *rig.Alone {
	return rig.NewAlone(t, settings.Settings{Name: "Ann"}, func(c screen.Context) {
		c.Desk = desk
		c.Open(New(c, []Page{{"Play", NewPlayPage(c)}}))
	})
}

func TestANewcomerIsOfferedTheLessonsAndAPlayerTheNextGame(t *testing.T) {
	r := openPlayPage(t, backend.Desk{})
	r.Press("\r")
	if r.Lesson.Game == nil || r.Lesson.Game.About().Name != "jade" {
		t.Errorf("Enter asked for %+v", r.Lesson)
	}

	last := backend.Plan{
		Setup:   table.Setup{Game: "jade", Options: map[string]string{"size": "7x10"}},
		Players: []table.Player{{Seat: 0, Display: table.Here}, {Seat: 1, Display: table.BotHard}},
	}
	r = openPlayPage(t, backend.Desk{LastPlan: func(string) backend.Plan { return last }})
	r.Shows("7x10", "1 play: level 8")
	r.Press("\r")
	if r.Start.Game == nil || r.Start.Opponents != screen.Bots {
		t.Errorf("Enter asked for %+v", r.Start)
	}
}

func TestTwoWinsMoveThePlayerUpALevel(t *testing.T) {
	game, err := record.Parse([]byte("game jade\nplayer 0 Ann\n# seat 1 is played by the level 3 bot\nF6o resign 1"))
	if err != nil {
		t.Fatal(err)
	}
	resume := func() (*backend.Sitting, error) { return new(backend.Sitting), nil }
	win := backend.Saved{State: game.State(table.Onlooker), Resume: resume}
	last := backend.Plan{Setup: win.State.Setup, Players: win.State.Players}
	r := openPlayPage(t, backend.Desk{
		LastPlan: func(string) backend.Plan { return last },
		Saved:    func() ([]backend.Saved, error) { return []backend.Saved{win, win}, nil },
	})
	r.Await("Two wins! You move up to level 4.")
	r.Shows("1 play: level 4")
	r.Press("\r")
	if r.Start.Level != table.BotOfLevel(4) {
		t.Errorf("Enter asked for %+v", r.Start)
	}
}

func TestTheCursorRestsOnTheFocusedItem(t *testing.T) {
	r := openPlayPage(t, backend.Desk{})
	for _, label := range []string{" learn it", " 1 play", " set up"} {
		if want := r.Find(label); *r.Frame().Caret != want {
			t.Errorf("the cursor is at %v, and %q is at %v", *r.Frame().Caret, label, want)
		}
		r.Press("→")
	}
}

func TestOnlyUnfinishedGamesAreOfferedAndOneIsContinued(t *testing.T) {
	resumed := new(backend.Sitting)
	saved := []backend.Saved{{Err: errors.New("damaged")}}
	for _, text := range []string{"player 1 Dee\nF6o resign 1", "player 1 Bo\nF6o A4x"} {
		game, err := record.Parse([]byte("game jade\nplayer 0 Ann\n" + text))
		if err != nil {
			t.Fatal(err)
		}
		replay, _ := game.Replay()
		state := replay.StateAt(len(replay.Events()), table.Onlooker)
		resume := func() (*backend.Sitting, error) { return resumed, nil }
		saved = append(saved, backend.Saved{State: state, Date: time.Unix(0, 0).Add(-3 * time.Hour), Resume: resume})
	}
	r := openPlayPage(t, backend.Desk{Saved: func() ([]backend.Saved, error) { return saved, nil }})
	r.Await("Jade with Bo")
	r.Shows("move 3, your turn", "3 hours ago", "!Dee")
	r.Press("↓\r")
	if r.Play.Sitting != resumed {
		t.Error("the game was not continued")
	}
}

func TestTheFirstRunSavesANameHoweverItIsLeft(t *testing.T) {
	for keys, want := range map[string]string{"\r": "ann", "Bo\r": "Bo", "\bie\r": "anie", "Bo\x1b": "ann"} {
		var saved settings.Settings
		r := rig.NewAlone(t, settings.Settings{}, func(c screen.Context) {
			c.Login = "ann"
			c.Desk.SaveSettings = func(s settings.Settings) error {
				saved = s
				return nil
			}
			c.Open(New(c, []Page{{"Play", NewPlayPage(c)}}))
			c.Open(NewWelcome(c))
		})
		r.Env.Login = "ann"
		r.Press(keys)
		r.Shows(want, "!What is your name?")
		if saved.Name != want {
			t.Errorf("%q saved the name %q, want %q", keys, saved.Name, want)
		}
	}
}
