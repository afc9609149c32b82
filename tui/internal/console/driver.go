package console

import (
	"context"
	"image"
	"io"
	"math"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/crash"
)

// A Model is a root model that the driver can run.
type Model interface {
	tea.Model
	// Picture returns the view, together with the cursor's position and the other state of the terminal.
	Picture() Picture
	// NextTick returns when the model needs a [TickMsg], or the zero time if it needs none.
	NextTick() time.Time
	// Close releases whatever the model still holds when the program ends.
	Close()
}

// A TickMsg says that the time that the model asked for has come.
type TickMsg struct{}

// A Device is what a model can ask of its terminal, apart from showing its picture.
type Device interface {
	Now() time.Time
	Bell()
	Copy(text string)
	// CanSuspend reports whether Ctrl-Z would return to a shell. If not, the model is sent that key.
	CanSuspend() bool
	// Fail ends the program with an error. It may be called from any goroutine.
	Fail(error)
}

// Config describes the terminal that the driver runs on.
type Config struct {
	In  io.Reader
	Out io.Writer
	// Sizes brings the terminal's size and each change of it, when Out is not a file. It may be nil.
	Sizes <-chan image.Point
	// AskBackground says that the terminal can be asked for its background colour without printing the question.
	AskBackground bool
}

// Run runs the model that newModel returns, until it quits, the terminal closes or ctx ends.
// However it ends, it leaves the terminal as it found it. A panic is returned as an error.
func Run(ctx context.Context, config Config, newModel func(context.Context, Device) Model) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	d := &driver{ctx: ctx, stop: stop, failures: make(chan error, 1)}
	d.Fail(crash.Run(func() error { return d.run(config, newModel) }))
	select {
	case err := <-d.failures:
		return err
	default:
		return nil
	}
}

// A driver is the model that Bubble Tea runs. It wraps the program's root model, and does all the input and output.
type driver struct {
	ctx      context.Context
	stop     context.CancelFunc
	failures chan error
	model    Model
	output   *Output
	local    *Local // This is nil for a guest's terminal.
	timer    *time.Timer
	size     tea.WindowSizeMsg
}

func (d *driver) run(config Config, newModel func(context.Context, Device) Model) error {
	d.output = NewOutput(config.Out, d.Fail)
	var err error
	d.local, err = OpenLocal(config.In, d.output)
	if err != nil {
		d.output.Close()
		return err
	}
	keyboard := config.In
	if d.local != nil {
		defer d.local.Close()
		keyboard = d.local
	}
	defer d.output.Close()
	input := NewInput(d.ctx, keyboard, d.Fail)
	if config.AskBackground {
		input.AskBackground(config.Out)
	}
	d.output.Enter()

	d.model = newModel(d.ctx, d)
	defer func() {
		d.stop()
		d.model.Close()
	}()
	program := tea.NewProgram(d,
		tea.WithInput(input), tea.WithOutput(io.Discard), tea.WithoutRenderer(), tea.WithoutSignalHandler())
	input.Send = program.Send
	d.timer = time.AfterFunc(math.MaxInt64, func() { program.Send(TickMsg{}) })
	defer d.timer.Stop()
	if d.local != nil {
		go d.catch(func() { d.local.Watch(d.ctx, program.Send) })
	}
	go d.forwardSizes(config.Sizes, program)
	_, err = program.Run()
	return err
}

// forwardSizes sends a guest's window sizes to the program, and ends the program when the context ends.
func (d *driver) forwardSizes(sizes <-chan image.Point, program *tea.Program) {
	for {
		select {
		case size := <-sizes:
			program.Send(tea.WindowSizeMsg{Width: size.X, Height: size.Y})
		case <-d.ctx.Done():
			program.Quit()
			return
		}
	}
}

// catch ends the program if do panics. Bubble Tea would print the panic's value, which could hold a hidden rank.
func (d *driver) catch(do func()) {
	if err := crash.Catch(do); err != nil {
		d.Fail(err)
	}
}

// Init implements [tea.Model].
func (d *driver) Init() (cmd tea.Cmd) {
	d.catch(func() { cmd = tea.Batch(d.model.Init(), d.repaint()) })
	return cmd
}

// Update implements [tea.Model].
func (d *driver) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	d.catch(func() { cmd = d.update(msg) })
	return d, cmd
}

func (d *driver) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return d.handleKey(msg)
	case tea.WindowSizeMsg:
		if msg != d.size {
			// Terminals do different things with the picture when they are resized.
			d.output.Forget()
			d.size = msg
		}
	case Stopping:
		return d.handleKey(tea.KeyMsg{Type: tea.KeyCtrlZ})
	case Continued:
		if err := d.local.Resume(d.ctx); err != nil {
			d.Fail(err)
		}
		return d.repaint()
	}
	_, cmd := d.model.Update(msg)
	return cmd
}

func (d *driver) handleKey(msg tea.KeyMsg) tea.Cmd {
	switch {
	case msg.Type == tea.KeyCtrlL:
		return d.repaint()
	case msg.Type == tea.KeyCtrlZ && d.CanSuspend():
		d.local.Suspend()
		return nil
	case msg.Type == tea.KeyCtrlJ:
		// This is Enter, typed before the terminal was put in raw mode.
		msg.Type = tea.KeyEnter
	}
	_, cmd := d.model.Update(msg)
	return cmd
}

// repaint assumes nothing about what the terminal shows, or about its size.
func (d *driver) repaint() tea.Cmd {
	d.output.Forget()
	if size, known := d.output.Size(); known {
		return d.update(size)
	}
	return nil
}

// View implements [tea.Model]. Bubble Tea calls it after each Update. Its own renderer is switched off, because that
// cannot place the cursor and wakes an idle program, so the picture is written here.
func (d *driver) View() string {
	if due := d.model.NextTick(); due.IsZero() {
		d.timer.Stop()
	} else {
		d.timer.Reset(time.Until(due))
	}
	picture := d.model.Picture()
	d.output.Show(picture)
	return picture.Lines
}

func (*driver) Now() time.Time     { return time.Now() }
func (d *driver) Bell()            { d.output.Bell() }
func (d *driver) Copy(text string) { d.output.Copy(text) }
func (d *driver) CanSuspend() bool { return d.local.CanSuspend() }

// Fail implements [Device]. With nil, it ends the program normally.
func (d *driver) Fail(err error) {
	if err != nil {
		select {
		case d.failures <- err:
		default:
		}
	}
	d.stop()
}
