package tui

import (
	"context"
	"image"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"

	"jadewar/fourstate"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/console"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/theme"
)

func jadeProgram(t *testing.T, env ...string) *program {
	sitting, err := testDesk(t).Start(Plan{Setup: games.Jade(jade.Rules{Size: jade.Size{Rows: 9, Cols: 11}}).Setup()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(sitting.Close)
	return newProgram(t, 80, 24, Options{Sitting: sitting}, env...)
}

func TestKeysWithCapsLockOrAnInputMethod(t *testing.T) {
	r := jadeProgram(t)
	for _, keys := range []string{"XU", "ｘｕ", "ＸＵ"} {
		placeAndUndo := []rune(keys)
		r.Press(string(placeAndUndo[0]))
		r.Shows("Last move")
		r.Press(string(placeAndUndo[1]))
		r.Shows("!Last move")
	}
	r.Press("？")
	r.Shows("ctrl+l", "!ctrl+z")
	r.Press("QT")
	r.Shows("Nobody has said anything")
	r.Press("\x1bｔ０Ａ。？")
	r.Shows("Ａ。？")
}

func TestAltAndAKeyIsNeitherTheKeyNorEsc(t *testing.T) {
	options, _ := alone(openWar(t, fourstate.Rules{}, false, layoutA))
	ann := tap(options)
	r := newProgram(t, 80, 24, options)
	alt := func(keys string) {
		for _, char := range keys {
			msg := rig.Key(char)
			msg.Alt = true
			r.Send(msg)
		}
	}
	alt("fs")
	r.Press("tone two")
	alt("bbfx\r")
	r.Press("!")
	r.Shows("one! two")
	if got := ann.Layout; got != layoutA {
		t.Errorf("the layout became %s", got)
	}
}

func TestTheJoinScreenNarrowsAllButTheName(t *testing.T) {
	desk := Desk{Find: func(context.Context) []Found { return nil }}
	r := newProgram(t, 80, 24, Options{Desk: desk, Join: &Invitation{}})
	r.Send(tea.KeyMsg{Type: tea.KeyF1})
	r.Shows("Keys")
	r.Press("\x1b１０。０。０。１：９\tａｂ—ｃ")
	r.ClickOn("More")
	r.Point(tea.MouseActionPress, r.Find("Your name").Add(image.Pt(component.FormLabelWidth, 0)))
	r.Press("Ａ。")
	r.Shows("10.0.0.1:9", "ab-c", "Ａ。")
}

func TestAGuestCannotSuspend(t *testing.T) {
	r := jadeProgram(t)
	r.Send(tea.KeyMsg{Type: tea.KeyCtrlZ})
	r.Shows("no shell")
}

func TestALocaleThatIsNotUTF8GetsOnlyASCII(t *testing.T) {
	options, seats := alone(openWar(t, fourstate.Rules{}, true, layoutA))
	options.Settings = Settings{Language: "zh", Pieces: "chinese"}
	r := newProgram(t, 80, 24, options, "LANG=zh_CN.GBK")
	r.Shows("UTF-8", "GBK", "BMB")
	seats[1].Send(table.ParseAction("say 好e\u0301"))
	r.Press("→")
	r.Shows("??e")
	if strings.ContainsFunc(r.View(), func(c rune) bool { return c > '~' }) {
		t.Error(r.View())
	}
	options.Settings.Drawing = "unicode"
	options.Sitting.Seats = seats[2:3]
	newProgram(t, 80, 24, options, "LANG=zh_CN.GBK").Shows("司", "!UTF-8")
}

func TestTheThemeFollowsWhatIsKnownOfTheBackground(t *testing.T) {
	r := jadeProgram(t)
	profile := termenv.ANSI256
	has := func(r *program, when string, want theme.Choice) {
		if r.Frame().Choice != want {
			t.Errorf("%s, the theme is %+v", when, r.Frame().Choice)
		}
	}
	has(r, "with no answer", theme.Choice{Profile: profile, Dark: true, Painted: true})
	r.Send(console.Light)
	has(r, "after an answer", theme.Choice{Profile: profile})
	has(jadeProgram(t, "COLORFGBG=15;default;0"), "with COLORFGBG", theme.Choice{Profile: profile, Dark: true})
}
