// Package tui is jadewar's screens: the menu, the two boards and all round them.
//
// [Run] drives one terminal. It is handed a [Desk] with the means to start and
// find games, and learns of a game only through the [table.Seat] values that it
// is given, so it never holds a rank that its players may not see.
package tui

import (
	"context"
	"image"
	"io"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/crash"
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

// Options say what Run offers, and what it opens with: the menu, unless one of the later fields is set.
type Options struct {
	Desk     Desk
	Settings Settings
	// Warning is shown on the first screen.
	Warning error

	Sitting *Sitting
	Replay  *Replay
	Join    *Invitation // as much of it as is known
}

// framesASecond is how often Bubble Tea wakes to look for a new frame, which is all that an idle screen costs.
const framesASecond = 40

// Run shows the screens until the player leaves, the terminal closes or ctx
// ends. However it ends, it leaves the terminal as it found it. A panic in the
// screens, or in what they call, is returned as an error.
func Run(ctx context.Context, terminal Terminal, options Options) error {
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
	end(crash.Catch(func() { err = run(ctx, end, terminal, options) }))
	select {
	case err = <-failures:
	default:
	}
	return err
}

func run(ctx context.Context, end func(failure error), terminal Terminal, options Options) error {
	output, writer := console.NewOutput(terminal.Out, end)
	local, err := console.OpenLocal(terminal.In, output)
	if err != nil {
		return err
	}
	keyboard := terminal.In
	if local != nil {
		defer local.Close()
		keyboard = local
	}
	input := console.NewInput(ctx, keyboard, end)
	if !terminal.basic() {
		input.AskBackground(output)
	}
	_, _ = io.WriteString(output, console.PushTitle)
	defer func() { _, _ = io.WriteString(output, console.PopTitle) }()

	a := newApp(ctx, end, terminal, output, options)
	a.local = local
	defer func() {
		for _, s := range slices.Backward(a.screens) {
			a.catch(func() { closeScreen(s) })
		}
	}()
	modes := []tea.ProgramOption{
		tea.WithInput(input), tea.WithOutput(writer), tea.WithEnvironment(terminal.Env), tea.WithAltScreen(), tea.WithoutSignalHandler(),
		tea.WithFPS(framesASecond),
	}
	if !a.mouseOff {
		modes = append(modes, tea.WithMouseAllMotion())
	}
	program := tea.NewProgram(guarded{a}, modes...)
	input.Send = program.Send
	if local != nil {
		go a.catch(func() { local.Watch(ctx, program.Send) })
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
