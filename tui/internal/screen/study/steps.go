package study

import (
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/learning/study"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/ui"
)

var playbackIntervals = [...]time.Duration{
	2 * time.Second,
	time.Second,
	500 * time.Millisecond,
	200 * time.Millisecond,
	50 * time.Millisecond,
}

// defaultSpeed is an index of playbackIntervals.
const defaultSpeed = 2

// A playback steps through the line automatically.
type playback struct {
	// direction is 1 or -1 while it plays, and otherwise 0.
	direction int
	// speed is an index of playbackIntervals.
	speed int
	// run counts the times that it was started, so that an old timer does nothing.
	run int
	// end is the node at which it stops, or nil for the end of the line.
	end *study.Node
}

func (s *Screen) lastIndex() int { return len(s.line) - 1 }

// jump visits the node with an index in the line, or the nearest end of the line.
func (s *Screen) jump(index int) { s.visit(s.line[min(max(index, 0), s.lastIndex())]) }

// visit shows a node that the player has chosen, and stops the playback and the bots.
func (s *Screen) visit(n *study.Node) {
	s.playback.direction = 0
	s.bots.task.Stop()
	s.goTo(n)
	if s.bots.level != "" && !s.isPlayersTurn() {
		// The player has left the game against the bots, to look through the study.
		s.dismissBots()
	}
}

// jumpTo goes to the nearest node of some kind along the line, or says that there is none.
func (s *Screen) jumpTo(direction int, wanted func(*study.Node) bool, notFound string) {
	for i := s.index + direction; i >= 0 && i <= s.lastIndex(); i += direction {
		if wanted(s.line[i]) {
			s.jump(i)
			return
		}
	}
	s.Send(ui.StatusMsg{Text: notFound})
}

// switchLine goes to the line above or below, from the nearest move that has others beside it.
func (s *Screen) switchLine(direction int) {
	for n := s.node(); n.Parent != nil; n = n.Parent {
		if siblings := n.Parent.Children; len(siblings) > 1 && (n == s.node() || siblings[0] != n) {
			s.visit(siblings[(slices.Index(siblings, n)+direction+len(siblings))%len(siblings)])
			return
		}
	}
	if next := s.node().Children; len(next) > 1 {
		s.visit(next[1])
		return
	}
	s.Send(ui.StatusMsg{Text: s.T("There is no other line here.")})
}

// replacedMainMove returns the move of the main line that the current variation replaces, or nil on the main line.
func (s *Screen) replacedMainMove() *study.Node {
	for _, n := range s.line[1 : s.index+1] {
		if main := n.Parent.Children[0]; main != n {
			return main
		}
	}
	return nil
}

func (s *Screen) autoPlay(direction int) {
	if s.playback.direction != 0 {
		s.playback.direction = 0
		return
	}
	s.playback.direction = direction
	s.playback.end = nil
	s.playback.run++
	s.advance(s.playback.run)
}

// playTo plays on, after a pause, from the node that is shown to a later one of the line.
func (s *Screen) playTo(end *study.Node) {
	if end == s.node() {
		return
	}
	s.playback.direction = 1
	s.playback.end = end
	s.playback.run++
	run := s.playback.run
	s.After(playbackIntervals[s.playback.speed], func() { s.advance(run) })
}

func (s *Screen) advance(run int) {
	if s.playback.direction == 0 || run != s.playback.run {
		return
	}
	s.goTo(s.line[min(max(s.index+s.playback.direction, 0), s.lastIndex())])
	if s.index == 0 || s.index == s.lastIndex() || s.node() == s.playback.end {
		s.playback.direction = 0
		return
	}
	s.After(playbackIntervals[s.playback.speed], func() { s.advance(run) })
}

func (s *Screen) askForMove() {
	const maxDigits = 9
	question := s.T("The number of the move, from 0 to %d:", s.line[s.lastIndex()].Number)
	s.Prompt(s.T("Go to"), question, boardui.NewNarrowInput("", maxDigits), s.jumpToMove)
}

func (s *Screen) jumpToMove(typed string) {
	number, err := strconv.Atoi(strings.TrimSuffix(typed, "."))
	switch {
	case err == nil:
		s.jump(sort.Search(len(s.line), func(i int) bool { return s.line[i].Number >= number }))
	case typed != "":
		s.ShowError(i18n.Errorf("%s is not the number of a move", text.Quote(typed)))
	}
}

func (s *Screen) stepCommands() []boardui.Command {
	by := map[string]int{
		"left":   -1,
		"[":      -1,
		"right":  1,
		"]":      1,
		"pgup":   -10,
		"pgdown": 10,
		"home":   -s.lastIndex(),
		"end":    s.lastIndex(),
	}
	shownKeys := "←→"
	if s.annotations.Aiming {
		shownKeys = "[ ]"
	}
	step := func(pressed string) { s.jump(s.index + by[pressed]) }
	return []boardui.Command{
		boardui.BindKeys("left right [ ]", shownKeys, s.T("step"), step),
		boardui.Steps("up down", "↑↓", s.T("go to the other variations of a move"), s.switchLine).HelpOnly(),
		boardui.BindKeys("pgup pgdown", "pgup pgdn", s.T("step by ten"), step).HelpOnly(),
		boardui.BindKeys("home end", "home end", s.T("go to the start or the end"), step).HelpOnly(),
		boardui.Bind("g", s.T("go to a move"), s.askForMove).HelpOnly(),
		boardui.Bind("space", s.T("play through the moves, or stop"), func() { s.autoPlay(1) }).HelpOnly(),
		boardui.Bind("backspace", s.T("play backwards"), func() { s.autoPlay(-1) }).HelpOnly(),
		boardui.Steps("- + =", "- +", s.T("play faster or slower"), func(by int) {
			s.playback.speed = min(max(s.playback.speed+by, 0), len(playbackIntervals)-1)
		}).HelpOnly(),
	}
}
