package tui

import (
	"image"
	"io"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/fourstate"
	"jadewar/internal/settings"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/console"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/warview"
)

// A rig drives the screens with no terminal, on a clock that stands still until it is moved. Background work waits for await.
type rig struct {
	testing.TB
	*ui.App
	routes    screen.Routes
	rules     fourstate.Rules // of the war that the test points at
	size      image.Point
	now, wake time.Time
	work      []tea.Cmd
	done      chan tea.Msg
}

func (r *rig) Now() time.Time       { return r.now }
func (r *rig) WakeAt(due time.Time) { r.wake = due }

// pass lets some time go by, and returns how many frames the clock asked for in it.
func (r *rig) pass(d time.Duration) (ticks int) {
	end := r.now.Add(d)
	for ; !r.wake.IsZero() && !r.wake.After(end); ticks++ {
		r.now = r.wake
		r.send(ui.Tick{})
	}
	r.now = end
	return ticks
}

func newRig(t testing.TB, width, height int, options Options, env ...string) *rig {
	fail := func(err error) { t.Error(err) }
	output := console.NewOutput(io.Discard, fail)
	t.Cleanup(output.Close)
	terminal := Terminal{Env: append(env, "TERM=xterm-256color")}
	r := &rig{TB: t, now: time.Unix(0, 0), done: make(chan tea.Msg)}
	r.App = ui.NewApp(t.Context(), fail, r, ui.Terminal(terminal), output, settings.Settings(options.Settings))
	r.routes = start(r.App.Context, options)
	r.send(tea.WindowSizeMsg{Width: width, Height: height})
	return r
}

// send updates the screens, lets them take in what the table has for them, and returns the frame.
func (r *rig) send(msg tea.Msg) string {
	if size, resized := msg.(tea.WindowSizeMsg); resized {
		r.size = image.Pt(size.Width, size.Height)
	}
	if _, work := r.Update(msg); work != nil {
		r.work = append(r.work, work)
	}
	for _, s := range r.Screens() {
		if p, ok := s.(interface{ Drain() }); ok {
			p.Drain()
			break
		}
	}
	return r.View()
}

// await does the background work until a text is on the screen, or with a ! before it, until it has gone.
func (r *rig) await(text string) {
	r.Helper()
	for wanted, absent := strings.CutPrefix(text, "!"); strings.Contains(r.text(), wanted) == absent; {
		for _, work := range r.work {
			go func() {
				select {
				case r.done <- work():
				case <-r.Lifetime().Done():
				}
			}()
		}
		r.work = nil
		select {
		case msg := <-r.done:
			if batch, isBatch := msg.(tea.BatchMsg); isBatch {
				r.work = batch
			} else {
				r.send(msg)
			}
		case <-time.After(time.Minute):
			r.Fatalf("never %q:\n%s", text, r.text())
		}
	}
}

var namedKeys = map[rune]tea.KeyType{
	'\r': tea.KeyEnter, '\x1b': tea.KeyEsc, '\t': tea.KeyTab, ' ': tea.KeySpace, '\b': tea.KeyBackspace,
	'↑': tea.KeyUp, '↓': tea.KeyDown, '←': tea.KeyLeft, '→': tea.KeyRight,
}

func keyOf(char rune) tea.KeyMsg {
	msg := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{char}}
	if named, found := namedKeys[char]; found {
		msg.Type = named
		if named != tea.KeySpace {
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
	return r.Frame().Plain()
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

// warMap returns where the map is for seat 0.
func (r *rig) warMap() warview.Layout {
	area, sidebar := warview.Arrange(r.Frame().Body())
	area.Max.Y -= ui.Pick(sidebar.Empty(), 1, 0) // for the buttons
	return warview.Fit(area, r.rules, 0)
}

// find returns where a text starts on the screen.
func (r *rig) find(text string) image.Point {
	r.shows(text)
	before, _, _ := strings.Cut(r.text(), text)
	return image.Pt(canvas.Width(before[strings.LastIndexByte(before, '\n')+1:]), strings.Count(before, "\n"))
}

func (r *rig) at(point string) image.Point {
	p, _ := fourstate.ParsePoint(point)
	return r.warMap().Centre(p)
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

// A tapped seat keeps a copy of all that it is told.
type tapped struct {
	table.Seat
	table.Mirror
}

func (s *tapped) Take() []table.Update {
	updates := s.Seat.Take()
	for _, u := range updates {
		s.Apply(u)
	}
	return updates
}

func tap(options Options) *tapped {
	s := &tapped{Seat: options.Sitting.Seats[0]}
	options.Sitting.Seats[0] = s
	return s
}
