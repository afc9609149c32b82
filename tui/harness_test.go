package tui

import (
	"image"
	"io"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/console"
)

// A rig drives the screens with no terminal and no background work.
type rig struct {
	testing.TB
	*app
}

func newRig(t testing.TB, width, height int, options Options, env ...string) *rig {
	fail := func(err error) { t.Error(err) }
	output, _ := console.NewOutput(io.Discard, fail)
	terminal := Terminal{Env: append(env, "TERM=xterm-256color")}
	r := &rig{t, newApp(t.Context(), fail, terminal, output, options)}
	r.send(tea.WindowSizeMsg{Width: width, Height: height})
	return r
}

// send updates the screens, lets them take in what the table has for them, and returns the frame.
func (r *rig) send(msg tea.Msg) string {
	r.Update(msg)
	for _, s := range r.screens {
		if p, ok := s.(*play); ok {
			p.drain()
			break
		}
	}
	return r.View()
}

var namedKeys = map[rune]tea.KeyType{
	'\r': tea.KeyEnter, '\x1b': tea.KeyEsc, '\t': tea.KeyTab, ' ': tea.KeySpace, '\b': tea.KeyBackspace,
	'↑': tea.KeyUp, '↓': tea.KeyDown, '←': tea.KeyLeft, '→': tea.KeyRight,
}

func keyOf(char rune) tea.KeyMsg {
	msg := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{char}}
	if named, found := namedKeys[char]; found {
		if msg.Type = named; named != tea.KeySpace {
			msg.Runes = nil
		}
	}
	return msg
}

func (r *rig) press(keys string) {
	for _, char := range keys {
		r.send(keyOf(char))
	}
}

func (r *rig) point(action tea.MouseAction, at image.Point) {
	r.send(tea.MouseMsg{X: at.X, Y: at.Y, Action: action, Button: tea.MouseButtonLeft})
}

func (r *rig) text() string {
	r.send(nil)
	return r.frame.Plain()
}

// shows checks for texts on the screen. One that starts with ! must be absent.
func (r *rig) shows(texts ...string) {
	r.Helper()
	for _, text := range texts {
		wanted, absent := strings.CutPrefix(text, "!")
		if strings.Contains(r.text(), wanted) == absent {
			r.Fatalf("want %q:\n%s", text, r.text())
		}
	}
}

func (r *rig) war() *warBoard { return r.screens[0].(*play).board.(*warBoard) }

func (r *rig) at(point string) image.Point {
	p, _ := fourstate.ParsePoint(point)
	return r.war().layout.Centre(p)
}

const (
	layoutA = "73618/2.5.4/B2.13/9.4.5/6M7B2/MFM13"
	layoutB = "71638/4.5.2/31.2B/5.4.9/2B7M6/31MFM"
)

// openWar opens a table whose armies are deployed, and ready if the war is to have begun.
func openWar(t testing.TB, rules fourstate.Rules, ready bool, layouts ...string) *table.Table {
	config := table.Config{Game: games.War(rules)}
	for i, seat := range rules.Seats() {
		player := table.Player{Seat: int(seat), Name: []string{"Ann", "Bo", "Chen", "Dee"}[i], Ready: ready}
		config.Sitting.Places = append(config.Sitting.Places, table.Place{Player: player, Layout: layouts[i%len(layouts)]})
	}
	tab, err := table.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.Close)
	return tab
}

func hotSeat(tab *table.Table) Options {
	return Options{Sitting: &Sitting{Seats: tab.Here(), Onlooker: tab.Watch(), Hold: tab.Hold}}
}

// alone gives the screens seat 0, and returns every seat.
func alone(tab *table.Table) (Options, []table.Seat) {
	seats := tab.Here()
	return Options{Sitting: &Sitting{Seats: seats[:1]}}, seats
}
