package tui

import (
	"bytes"
	"errors"
	"image"
	"io"
	"strings"
	"sync"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"jadewar/fourstate"
	"jadewar/internal/base/crash"
	"jadewar/table"
	"jadewar/tui/internal/canvas"
)

func TestWideTalkShiftsNothingAndGetsTheCursor(t *testing.T) {
	options, seats := alone(openWar(t, fourstate.Rules{}, true, layoutA))
	r := newProgram(t, 80, 24, options, "LANG=zh_CN.UTF-8")
	seats[1].Send(table.ParseAction("say hello"))
	board := strings.Split(r.Text(), "\n")
	seats[1].Send(table.ParseAction("say " + strings.Repeat("好👩‍🚀❤️e\u0301", 30)))
	r.Press("t你好")
	mapOf := func(line string) string { return strings.TrimRight(canvas.Head(line, 52), " ") }
	for y, line := range strings.Split(r.Text(), "\n") {
		if y < 21 && mapOf(line) != mapOf(board[y]) || ansi.StringWidth(line) > 80 {
			t.Errorf("row %d has shifted: %s", y, line)
		}
	}
	r.Shows("轮到你了", "司")
	want := r.Find("你好").Add(image.Pt(canvas.Width("你好"), 0))
	if r.Frame().Caret == nil || *r.Frame().Caret != want {
		t.Errorf("the cursor is at %v, want %v", r.Frame().Caret, want)
	}
}

func TestASCIIAndNoColour(t *testing.T) {
	for _, size := range []image.Point{{80, 24}, {140, 45}} {
		options, _ := alone(openWar(t, fourstate.Rules{}, true, layoutA))
		options.Settings.Drawing = "ascii"
		r := newProgram(t, size.X, size.Y, options, "NO_COLOR=1")
		for _, keys := range []string{":(0,0,4) (1,0,0)\r\r", "?", "\x1bi", "\x1bS"} {
			r.Press(keys)
			if frame := r.View(); strings.ContainsFunc(frame, func(c rune) bool { return c > '~' && c < 0x4e00 }) ||
				strings.Contains(frame, "38;") {
				t.Errorf("after %q:\n%s", keys, frame)
			}
		}
	}
}

type lockedBuffer struct {
	sync.Mutex
	bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.Buffer.Write(p)
}

func (b *lockedBuffer) WriteString(s string) (int, error) { return b.Write([]byte(s)) }

// faulty is a keyboard and a seat that panic.
type faulty struct{ script }

func (*faulty) Read([]byte) (int, error) { panic("MARSHAL") }
func (*faulty) Ready() <-chan struct{}   { panic("MARSHAL") }

func TestAPanicRestoresTheTerminalAndShowsNoValue(t *testing.T) {
	keys := func(typed string) io.Reader {
		keys, keyboard := io.Pipe()
		t.Cleanup(func() { _ = keyboard.Close() })
		go func() { _, _ = io.WriteString(keyboard, typed) }()
		return keys
	}
	seat := &faulty{script{openWar(t, fourstate.Rules{}, true, layoutA).Here()[0].Take()}}
	start := func(Plan) (*Sitting, error) { panic("MARSHAL") }
	for where, c := range map[string]struct {
		in      io.Reader
		options Options
	}{
		"a key":           {keys("1"), Options{Desk: Desk{Start: start}}},
		"background work": {keys(""), Options{Sitting: &Sitting{Seats: []table.Seat{seat}}}},
		"reading":         {&faulty{}, Options{}},
	} {
		var screen lockedBuffer
		err := Run(t.Context(), Terminal{In: c.in, Out: &screen}, c.options)
		_, after, _ := strings.Cut(screen.String(), "\x1b[?1049h")
		if !errors.As(err, new(*crash.Error)) || strings.Contains(err.Error(), "MARSHAL") ||
			!strings.Contains(after, "\x1b[?1049l") ||
			!strings.Contains(after, "\x1b[?1003l") {
			t.Errorf("%s: got %v, and the terminal %q", where, err, screen.String())
		}
	}
}

func TestTheMouseCanBeSwitchedOff(t *testing.T) {
	var saved Settings
	r := newProgram(t, 80, 24, Options{Desk: Desk{SaveSettings: func(s Settings) error { saved = s; return nil }}})
	r.Press("Bo\rS\b\bAnn↓↓↓↓")
	r.Press("→")
	if !r.Env.Chosen.NoMouse {
		t.Error("the change does not show at once")
	}
	r.Press("\x1b")
	if saved != (Settings{Name: "Ann", NoMouse: true}) {
		t.Errorf("saved %+v", saved)
	}
}
