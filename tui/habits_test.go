package tui

import (
	"context"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"

	"jadewar/fourstate"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/console"
	"jadewar/tui/internal/theme"
)

func jadeRig(t *testing.T, env ...string) *rig {
	sitting, err := testDesk(t).Start(Plan{Setup: games.Jade(jade.Rules{Size: jade.Size{Rows: 9, Cols: 11}}).Setup()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(sitting.Close)
	return newRig(t, 80, 24, Options{Sitting: sitting}, env...)
}

func TestKeysWithCapsLockOrAnInputMethod(t *testing.T) {
	r := jadeRig(t)
	for _, keys := range []string{"XU", "ｘｕ", "ＸＵ"} {
		placeAndUndo := []rune(keys)
		r.press(string(placeAndUndo[0]))
		r.shows("Last move")
		r.press(string(placeAndUndo[1]))
		r.shows("!Last move")
	}
	r.press("？")
	r.shows("ctrl+l", "!ctrl+z")
	r.press("QT")
	r.shows("Nobody has said anything yet.")
	r.press("\x1bｔ０Ａ。？")
	r.shows("Ａ。？")
}

func TestAltAndAKeyIsNeitherTheKeyNorEsc(t *testing.T) {
	options, _ := alone(openWar(t, fourstate.Rules{}, false, layoutA))
	ann := tap(options)
	r := newRig(t, 80, 24, options)
	alt := func(keys string) {
		for _, char := range keys {
			msg := keyOf(char)
			msg.Alt = true
			r.send(msg)
		}
	}
	alt("fs")
	r.press("tone two")
	alt("bbfx\r")
	r.press("!")
	r.shows("one! two")
	if got := ann.Layout; got != layoutA {
		t.Errorf("the layout became %s", got)
	}
}

func TestTheJoinScreenNarrowsAllButTheName(t *testing.T) {
	desk := Desk{Find: func(context.Context) []Found { return nil }}
	r := newRig(t, 80, 24, Options{Desk: desk, Join: &Invitation{}})
	r.press("？")
	r.shows("Keys")
	r.press("\x1b１０。０。０。１：９\tａｂ—ｃ\tＡ。")
	r.shows("10.0.0.1:9", "ab-c", "Ａ。")
}

func TestAGuestCannotSuspend(t *testing.T) {
	r := jadeRig(t)
	r.send(tea.KeyMsg{Type: tea.KeyCtrlZ})
	r.shows("no shell")
}

func TestALocaleThatIsNotUTF8GetsOnlyASCII(t *testing.T) {
	options, seats := alone(openWar(t, fourstate.Rules{}, true, layoutA))
	options.Settings = Settings{Language: "zh", Pieces: "chinese"}
	r := newRig(t, 80, 24, options, "LANG=zh_CN.GBK")
	r.shows("UTF-8", "GBK", "FLG")
	seats[1].Send(table.ParseAction("say 好e\u0301"))
	r.press("→")
	r.shows("??e")
	if strings.ContainsFunc(r.View(), func(c rune) bool { return c > '~' }) {
		t.Error(r.View())
	}
	options.Settings.Drawing = "unicode"
	options.Sitting.Seats = seats[2:3]
	newRig(t, 80, 24, options, "LANG=zh_CN.GBK").shows("司", "!UTF-8")
}

func TestTheThemeFollowsWhatIsKnownOfTheBackground(t *testing.T) {
	r := jadeRig(t)
	profile := termenv.ANSI256
	has := func(r *rig, when string, want theme.Choice) {
		if r.Frame().Choice != want {
			t.Errorf("%s, the theme is %+v", when, r.Frame().Choice)
		}
	}
	has(r, "with no answer", theme.Choice{Profile: profile, Dark: true, Painted: true})
	r.send(console.Light)
	has(r, "after an answer", theme.Choice{Profile: profile})
	has(jadeRig(t, "COLORFGBG=15;default;0"), "with COLORFGBG", theme.Choice{Profile: profile, Dark: true})
}
