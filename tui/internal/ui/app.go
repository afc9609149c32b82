package ui

import (
	"cmp"
	"context"
	"image"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/text"
	"jadewar/internal/profile/settings"
	"jadewar/tui/internal/console"
)

// The least terminal that the screens are drawn in, and the most of one that they use.
const (
	MinWidth            = 80
	MinHeight           = 24
	maxWidth, maxHeight = 1000, 400
)

// An App is the Bubble Tea model: a stack of screens on a terminal.
type App struct {
	*Context
	ctx        context.Context
	fail       func(error) // ends the screens, from any goroutine
	clock      Clock
	terminal   Terminal
	local      *console.Local // nil for a guest's terminal
	output     *console.Output
	background console.Background
	settings   settings.Settings
	chinese    bool

	screens []Screen
	frame   Frame
	size    image.Point
	notice  notice
	title   string
	latest  press
	alarms  []alarm
	pending []tea.Cmd
}

// NewApp returns an App with no screens yet. It calls fail if anything in it panics.
func NewApp(ctx context.Context, fail func(error), clock Clock, terminal Terminal, output *console.Output, chosen settings.Settings) *App {
	a := &App{ctx: ctx, fail: fail, clock: clock, terminal: terminal, output: output, settings: chosen, background: terminal.background()}
	a.Context = &Context{app: a}
	a.SetSettings(chosen)
	a.SetTitle("")
	a.Warn(ErrIf(a.frame.OnlyASCII, errCharset.With(text.Quote(terminal.env().NonUTF8Charset()))))
	return a
}

// Screens returns the stack, from the bottom up.
func (a *App) Screens() []Screen { return a.screens }

// Frame returns what was last drawn.
func (a *App) Frame() *Frame { return &a.frame }

// Top returns the screen that has the input, or nil.
func (a *App) Top() Screen {
	if len(a.screens) == 0 {
		return nil
	}
	return a.screens[len(a.screens)-1]
}

// Init implements [tea.Model].
func (a *App) Init() tea.Cmd {
	if len(a.screens) == 0 {
		return tea.Quit
	}
	batch := tea.Batch(a.pending...)
	a.pending = nil
	return batch
}

// Update implements [tea.Model]. It catches panics, whose values Bubble Tea would print, hidden ranks and all.
func (a *App) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if key, isKey := msg.(tea.KeyMsg); len(a.screens) == 0 || isKey && key.Type == tea.KeyCtrlC {
		return a, tea.Quit
	}
	a.Catch(func() { a.handle(msg) })
	return a, a.Init()
}

func (a *App) handle(msg tea.Msg) {
	switch msg := msg.(type) {
	case Then:
		msg()
	case Tick:
		a.ringAlarms()
	case tea.WindowSizeMsg:
		old := a.size
		// A serial line, or a bare pty, has no size.
		a.size = image.Pt(min(cmp.Or(msg.Width, MinWidth), maxWidth), min(cmp.Or(msg.Height, MinHeight), maxHeight))
		if a.size != old {
			// Terminals do as they like with the picture when they are resized.
			a.output.Forget()
		}
	case tea.KeyMsg:
		for _, single := range console.SingleKeys(msg) {
			a.handleKey(single)
		}
	case tea.MouseMsg:
		a.handleMouse(msg)
	case console.Background:
		a.background = msg
		a.SetSettings(a.settings)
	case console.Stopping:
		a.suspend()
	case console.Continued:
		a.resume()
	}
}

func (a *App) fits() bool { return a.size.X >= MinWidth && a.size.Y >= MinHeight }

// View implements [tea.Model]. It also shows the frame, as the program has no renderer.
func (a *App) View() string {
	f := &a.frame
	f.Begin(a.size, a.Now())
	switch {
	case len(a.screens) == 0:
	case a.fits():
		a.Catch(func() { a.drawScreens(f) })
	default:
		need := a.T("jadewar needs a terminal of %dx%d, and this one is %dx%d.", MinWidth, MinHeight, a.size.X, a.size.Y)
		f.Paragraph(f.Bounds(), need+"\n"+a.T("Make it larger, or press Ctrl-C to leave."), f.Accent)
	}
	for _, alarm := range a.alarms {
		f.RedrawIn(alarm.due.Sub(f.Now))
	}
	a.clock.WakeAt(f.redraw)
	picture := console.Picture{Lines: f.String(), Caret: f.Caret, Title: a.title, Mouse: !a.settings.NoMouse}
	a.output.Show(picture)
	return picture.Lines
}

func (a *App) drawScreens(f *Frame) {
	base := len(a.screens) - 1
	for ; base > 0; base-- {
		if _, over := a.screens[base].(Overlay); !over {
			break
		}
	}
	for _, s := range a.screens[base:] {
		f.zones, f.Caret = f.zones[:0], nil
		f.exceededLimit = 0
		s.Draw(f)
	}
	if a.notice.text != "" {
		f.Alert(a.notice.text, Pick(a.notice.bad, f.Warning, f.Accent))
	}
	if f.exceededLimit > 0 {
		a.drawOverflow(f)
	}
	a.drawKeys(f, a.Top().Commands())
}

// drawOverflow warns that an input is full. The warning does not cover an input that is on the status line.
func (a *App) drawOverflow(f *Frame) {
	r := f.StatusRow()
	if f.Caret != nil && f.Caret.Y == r.Min.Y {
		r = r.Sub(image.Pt(0, 1))
	}
	f.Clear(r, 0)
	f.Line(r, r.Min.Y, a.T("Only %d characters fit here, so the rest was left out.", f.exceededLimit), f.Warning)
}
