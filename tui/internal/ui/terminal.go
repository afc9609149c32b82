package ui

import (
	"context"
	"image"
	"io"
	"math"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/crash"
	"jadewar/internal/profile/settings"
	"jadewar/tui/internal/console"
)

// A Terminal is where the screens are shown.
type Terminal struct {
	In  io.Reader
	Out io.Writer
	// Env is the terminal's environment, in the form of os.Environ. It gives the
	// colours and the language.
	Env []string
	// Light is set if the background is known to be light. The terminal is asked in any case.
	Light bool
	// Sizes brings the width and height, and each change of them, when Out is not a file.
	Sizes <-chan image.Point
}

// Run shows the screens that open pushes, until the last of them closes, the terminal does, or ctx ends.
func Run(ctx context.Context, terminal Terminal, chosen settings.Settings, open func(*Context)) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	failures := make(chan error, 1)
	end := func(failure error) {
		if failure != nil {
			select {
			case failures <- failure:
			default:
			}
		}
		stop()
	}
	var err error
	end(crash.Catch(func() { err = run(ctx, end, terminal, chosen, open) }))
	select {
	case err = <-failures:
	default:
	}
	return err
}

func run(ctx context.Context, end func(failure error), terminal Terminal, chosen settings.Settings, open func(*Context)) error {
	output := console.NewOutput(terminal.Out, end)
	local, err := console.OpenLocal(terminal.In, output)
	if err != nil {
		output.Close()
		return err
	}
	keyboard := terminal.In
	if local != nil {
		defer local.Close()
		keyboard = local
	}
	defer output.Close()
	input := console.NewInput(ctx, keyboard, end)
	if !terminal.basic() {
		input.AskBackground(terminal.Out)
	}
	output.Enter()
	terminals.Add(1)
	defer terminals.Add(-1)

	var program *tea.Program
	clock := realClock{time.AfterFunc(math.MaxInt64, func() { program.Send(Tick{}) })}
	defer clock.timer.Stop()
	a := NewApp(ctx, end, clock, terminal, output, chosen)
	a.local = local
	defer func() {
		end(nil)
		for a.Top() != nil {
			a.Catch(func() { a.Pop(a.Top()) })
		}
	}()
	a.repaint()
	open(a.Context)
	program = tea.NewProgram(a, tea.WithInput(input), tea.WithOutput(io.Discard), tea.WithoutRenderer(), tea.WithoutSignalHandler())
	input.Send = program.Send
	if local != nil {
		go a.Catch(func() { local.Watch(ctx, program.Send) })
	}
	go func() {
		for {
			select {
			case size := <-terminal.Sizes:
				program.Send(tea.WindowSizeMsg{Width: size.X, Height: size.Y})
			case <-ctx.Done():
				program.Quit()
				return
			}
		}
	}()
	_, err = program.Run()
	return err
}

func (a *App) suspend() {
	if a.local.CanSuspend() {
		a.local.Suspend()
	} else {
		a.Notify(a.T("There is no shell here to go back to. Ctrl-C leaves, and the game is kept."))
	}
}

func (a *App) resume() {
	if err := a.local.Resume(a.ctx); err != nil {
		a.fail(err)
	}
	a.repaint()
}

// repaint assumes nothing of what the terminal shows, or of its size and its mouse.
func (a *App) repaint() {
	a.output.Forget()
	if size, known := a.output.Size(); known {
		a.handle(size)
	}
}
