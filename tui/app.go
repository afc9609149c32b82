package tui

import (
	"cmp"
	"context"
	"image"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/i18n"
	"jadewar/tui/internal/console"
	"jadewar/tui/internal/warboard"
)

// The least terminal that the screens are drawn in, and the most of one that they use.
const (
	minWidth, minHeight = 80, 24
	maxWidth, maxHeight = 1000, 400
)

// A screen owns its state, its keys and its drawing. The one on top gets the input.
type screen interface {
	commands() []command
	draw(*frame)
}

// What a screen may do besides.
type (
	// A typist sees each key before the commands do, and reports whether it took it.
	typist interface{ key(tea.KeyMsg) bool }
	// A pointer gets the mouse events that no button takes.
	pointer interface{ mouse(tea.MouseMsg) }
	// An overlay is drawn over the screen beneath it.
	overlay interface{ overlays() }
	closer  interface{ close() }
)

// app is the root model: it routes messages to the top screen.
type app struct {
	i18n.Language
	ctx        context.Context
	fail       func(error) // ends the screens, from any goroutine
	terminal   Terminal
	local      *console.Local // nil for a guest's terminal
	output     *console.Output
	background console.Background
	desk       Desk
	settings   Settings
	mouseOff   bool // as the terminal was last told
	names      warboard.Names

	screens []screen
	frame   frame
	size    image.Point
	notice  string // takes the status line until the next key, click or news
	warning string // a notice that news of the game does not replace
	title   string
	echo    echo
	pending []tea.Cmd
}

func newApp(ctx context.Context, fail func(error), terminal Terminal, output *console.Output, options Options) *app {
	a := &app{ctx: ctx, fail: fail, terminal: terminal, output: output, desk: options.Desk, settings: options.Settings, mouseOff: options.Settings.NoMouse}
	a.background = terminal.background()
	a.applySettings()
	a.setTitle("")
	switch {
	case options.Sitting != nil:
		a.sit(options.Sitting)
	case options.Replay != nil:
		a.push(newReplay(a, options.Replay))
	case options.Join != nil:
		a.push(newJoin(a, *options.Join))
	default:
		a.push(newMenu(a))
	}
	a.warn(cmp.Or(options.Warning, when(a.warning == "", a.charsetWarning())))
	return a
}

// A sequel is the part of some background work that runs in Update.
type sequel func()

// work runs a job in the background, and then its sequel, if any, in Update.
func (a *app) work(job func() sequel) {
	a.pending = append(a.pending, func() (msg tea.Msg) {
		a.catch(func() {
			if then := job(); then != nil {
				msg = then
			}
		})
		return msg
	})
}

func (a *app) after(delay time.Duration, then sequel) {
	a.work(func() sequel {
		select {
		case <-time.After(delay):
			return then
		case <-a.ctx.Done():
			return nil
		}
	})
}

func (a *app) push(s screen) { a.screens = append(a.screens, s) }

// pop closes a screen and all above it. Closing the last one ends the program.
func (a *app) pop(s screen) {
	for slices.Contains(a.screens, s) {
		top := a.top()
		a.screens = a.screens[:len(a.screens)-1]
		closeScreen(top)
	}
}

func (a *app) top() screen { return a.screens[len(a.screens)-1] }

func closeScreen(s screen) {
	if c, ok := s.(closer); ok {
		c.close()
	}
}

// refuse shows an error, and reports whether there was one.
func (a *app) refuse(err error) bool {
	if err != nil {
		a.notice = a.Error(err)
	}
	return err != nil
}

// warn shows an error until the player has had time to read it.
func (a *app) warn(err error) {
	if a.refuse(err) {
		a.warning = a.notice
	}
}

func (a *app) setTitle(news string) {
	title := "jadewar"
	if news != "" && !a.frame.OnlyASCII {
		title = news + " - jadewar"
	}
	if title != a.title {
		a.title = title
		// Bubble Tea's own command for this runs in the background, out of order.
		a.output.SetTitle(title)
	}
}

func (a *app) Init() tea.Cmd { return a.flush() }

func (a *app) flush() tea.Cmd {
	if len(a.screens) == 0 {
		return tea.Quit
	}
	batch := tea.Batch(a.pending...)
	a.pending = nil
	return batch
}

func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case sequel:
		if len(a.screens) > 0 {
			msg()
		}
	case tea.WindowSizeMsg:
		// A serial line, or a bare pty, has no size.
		a.size = image.Pt(min(cmp.Or(msg.Width, minWidth), maxWidth), min(cmp.Or(msg.Height, minHeight), maxHeight))
	case tea.KeyMsg:
		if msg.Type == tea.KeyCtrlC {
			return a, tea.Quit
		}
		for _, single := range console.SingleKeys(msg) {
			a.hearKey(single)
		}
	case console.Background:
		a.background = msg
		a.applySettings()
	case console.Stopping:
		a.suspend()
	case console.Continued:
		a.resume()
	case tea.MouseMsg:
		if a.listens() {
			a.routeMouse(msg)
		}
	}
	return a, a.flush()
}

func (a *app) fits() bool    { return a.size.X >= minWidth && a.size.Y >= minHeight }
func (a *app) listens() bool { return len(a.screens) > 0 && (a.fits() || a.size == image.Point{}) }

func (a *app) View() string {
	f := &a.frame
	f.begin(a.size)
	switch {
	case len(a.screens) == 0:
	case a.fits():
		a.drawScreens(f)
	default:
		need := a.T("jadewar needs a terminal of %dx%d, and this one is %dx%d.", minWidth, minHeight, a.size.X, a.size.Y)
		f.paragraph(f.Bounds(), need+"\n"+a.T("Make it larger, or press Ctrl-C to leave."), f.Accent)
	}
	a.output.SetCaret(f.caret)
	return f.String()
}

func (a *app) drawScreens(f *frame) {
	base := len(a.screens) - 1
	for ; base > 0; base-- {
		if _, over := a.screens[base].(overlay); !over {
			break
		}
	}
	for _, s := range a.screens[base:] {
		f.zones, f.caret = f.zones[:0], nil
		s.draw(f)
	}
	if a.notice != "" {
		f.notice(a.notice)
	}
	a.drawKeys(f, a.top().commands())
}
