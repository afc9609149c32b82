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
	"os"
	"runtime"
	"slices"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"jadewar/tui/internal/console"
)

// A Terminal is where the screens are shown.
type Terminal struct {
	In  io.Reader
	Out io.Writer
	// Env is the terminal's environment, in the form of os.Environ. It gives the
	// colours and the language.
	Env []string
	// Light is set if the background is known to be light.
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

const (
	pushTitle = "\x1b[22;0t"
	popTitle  = "\x1b[23;0t"
)

// Run shows the screens until the player leaves, the terminal closes or ctx
// ends. However it ends, it leaves the terminal as it found it.
func Run(ctx context.Context, terminal Terminal, options Options) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	input := terminal.In
	// On Windows, Bubble Tea reads whole events from the console by itself.
	if file, local := input.(*os.File); !local || runtime.GOOS != "windows" {
		if local && term.IsTerminal(int(file.Fd())) {
			cooked, err := term.MakeRaw(int(file.Fd()))
			if err != nil {
				return err
			}
			defer func() { _ = term.Restore(int(file.Fd()), cooked) }()
		}
		input = console.NewInput(ctx, input, stop)
	}
	output, writer := console.NewOutput(terminal.Out)
	_, _ = io.WriteString(output, pushTitle)
	defer func() { _, _ = io.WriteString(output, ansi.SetWindowTitle("")+popTitle) }()

	a := newApp(ctx, terminal, output, options)
	defer func() {
		for _, s := range slices.Backward(a.screens) {
			closeScreen(s)
		}
	}()
	modes := []tea.ProgramOption{
		tea.WithInput(input), tea.WithOutput(writer), tea.WithEnvironment(terminal.Env), tea.WithAltScreen(), tea.WithoutSignalHandler(),
		tea.WithFPS(framesASecond),
	}
	if !a.mouseOff {
		modes = append(modes, tea.WithMouseAllMotion())
	}
	program := tea.NewProgram(a, modes...)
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
	_, err := program.Run()
	return err
}
