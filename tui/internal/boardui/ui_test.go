package boardui_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"jadewar/internal/profile/settings"
	"jadewar/tui/internal/app"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/ui"
)

// A sheet is a screen that does as it is told, and notes what happens to it.
type sheet struct {
	name     string
	commands func() []boardui.Command
	draw     func(*boardui.Frame)
	log      *[]string
}

func (s *sheet) Commands() []boardui.Command {
	if s.commands == nil {
		return nil
	}
	return s.commands()
}

func (s *sheet) Draw(f *boardui.Frame) {
	if f.Text(0, 0, s.name, f.Normal); s.draw != nil {
		s.draw(f)
	}
}

func (s *sheet) note(what string) {
	if s.log != nil {
		*s.log = append(*s.log, what+" "+s.name)
	}
}

func (s *sheet) Close()   { s.note("close") }
func (s *sheet) Refresh() { s.note("refresh") }

func show(t *testing.T, s boardui.Screen) *rig.Rig {
	return rig.New(t, ui.MinWidth, ui.MinHeight, settings.Settings{}, func(root *app.Model) { root.Board.Push(s) })
}

func TestClosingAScreenClosesThoseAboveIt(t *testing.T) {
	var log []string
	first, second := &sheet{name: "first", log: &log}, &sheet{name: "second", log: &log}
	r := show(t, first)
	r.Board.Confirm("Sure", "Really?", func() { t.Error("no was taken for yes") })
	r.Shows("first", "Really?")
	r.Press("n")
	r.Board.Push(second)
	r.Board.Push(&sheet{name: "third", log: &log})
	r.Board.Pop(second)
	if want := []string{"close third", "close second", "refresh first"}; !slices.Equal(log, want) {
		t.Errorf("got %q, want %q", log, want)
	}
}

func TestEnterAloneDoesNotConfirm(t *testing.T) {
	r, agreed := show(t, new(sheet)), 0
	for keys, want := range map[string]int{"\r": 0, "\x1b": 0, "←\r": 1, "→\r": 1, "→→\r": 0, "y": 1} {
		agreed = 0
		r.Board.Confirm("Sure", "Really?", func() { agreed++ })
		r.Press(keys)
		if r.Shows("!Really?"); agreed != want {
			t.Errorf("%q agreed %d times", keys, agreed)
		}
	}
}

func TestTheBottomLineFitsAndKeepsTheLastTwoKeys(t *testing.T) {
	var commands []boardui.Command
	s := &sheet{commands: func() []boardui.Command {
		return append(slices.Clone(commands), boardui.Bind("q", "back", nil), boardui.Bind("?", "help", nil))
	}}
	r := show(t, s)
	for i := range 30 {
		commands = append(commands, boardui.Bind(string(rune('A'+i)), strings.Repeat("宽", 1+i%7), nil))
		lines := strings.Split(r.Text(), "\n")
		if last := lines[len(lines)-1]; canvas.Width(last) > ui.MinWidth || !strings.HasPrefix(last, " A 宽") ||
			!strings.HasSuffix(last, "  q back  ? help") {
			t.Fatalf("with %d commands: %s", len(commands), last)
		}
	}
}

func TestACommandRunsByKeyOrClickUnlessItIsOff(t *testing.T) {
	var runs int
	var off error
	r := show(t, &sheet{commands: func() []boardui.Command {
		return []boardui.Command{boardui.Bind("g", "go on", func() { runs++ }).Unless(off)}
	}})
	r.Press("gG")
	r.ClickOn("go on")
	off = errors.New("not now")
	r.Press("g")
	if r.Shows("not now", "!go on"); runs != 3 {
		t.Errorf("it ran %d times", runs)
	}
}

func TestEachSignOfAPairAndEveryRowOfTheHelpCanBeClicked(t *testing.T) {
	var done []int
	s := new(sheet)
	r := show(t, s)
	s.commands = func() []boardui.Command {
		return []boardui.Command{
			boardui.Steps("{ }", "{ }", "mistakes", func(by int) { done = append(done, by) }),
			boardui.Bind("z", "rarely wanted", func() { done = append(done, 7) }).HelpOnly(), r.Board.HelpCommand(nil),
		}
	}
	for _, text := range []string{"{", "}", "mistakes", "help", "rarely wanted"} {
		r.ClickOn(text)
	}
	if r.Shows("!Keys"); !slices.Equal(done, []int{-1, 1, 1, 7}) {
		t.Errorf("the clicks did %v", done)
	}
}

func TestOnlyTheLatestStartOfATaskIsHeardOf(t *testing.T) {
	r := show(t, &sheet{})
	var task boardui.Task
	ended := make(chan struct{})
	task.Start(r.Board, func(ctx context.Context, report func(boardui.Then)) boardui.Then {
		defer close(ended)
		<-ctx.Done()
		report(func() { t.Error("a stopped job reported") })
		return func() { t.Error("a stopped job gave its result") }
	})
	task.Start(r.Board, func(context.Context, func(boardui.Then)) boardui.Then {
		<-ended
		return func() { r.Env.Send(ui.StatusMsg{Text: "done"}) }
	})
	if r.Await("done"); task.Running() {
		t.Error("it still runs")
	}
}

func TestAlarmsRingWhenDueAndThenNothingTicks(t *testing.T) {
	r := show(t, &sheet{})
	var rung []time.Duration
	start := r.Env.Now()
	for _, delay := range []time.Duration{time.Minute, time.Second} {
		r.Board.After(delay, func() { rung = append(rung, r.Env.Now().Sub(start)) })
	}
	r.Text()
	if ticks := r.Pass(time.Hour); ticks != 2 || !slices.Equal(rung, []time.Duration{time.Second, time.Minute}) {
		t.Errorf("%d ticks rang %v", ticks, rung)
	}
}
