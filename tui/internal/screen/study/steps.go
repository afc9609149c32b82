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

var speeds = [...]time.Duration{
	2 * time.Second,
	time.Second,
	500 * time.Millisecond,
	200 * time.Millisecond,
	50 * time.Millisecond,
}

// A player steps through the line by itself.
type player struct {
	way, speed int // way is 1 or -1 while it plays, and otherwise 0
	run        int // counts the times that it was set playing, so that an old timer does nothing
}

func (s *Screen) last() int { return len(s.line) - 1 }

// jump goes to a place on the line at the player's word, which stops whatever was moving by itself.
func (s *Screen) jump(place int) { s.visit(s.line[min(max(place, 0), s.last())]) }

func (s *Screen) visit(n *study.Node) {
	s.player.way = 0
	s.bots.task.Stop()
	s.goTo(n)
	if s.bots.level != "" && !s.playersTurn() {
		// The player has left the game against the bots, to look through the study.
		s.bots.level, s.notes.Aiming = "", false
	}
}

// jumpTo goes to the nearest node of some kind along the line, or says that there is none.
func (s *Screen) jumpTo(way int, wanted func(*study.Node) bool, none string) {
	for place := s.at + way; place >= 0 && place <= s.last(); place += way {
		if wanted(s.line[place]) {
			s.jump(place)
			return
		}
	}
	s.Send(ui.StatusMsg{Text: none})
}

// switchLine goes to the line above or below, from the nearest move that has others beside it.
func (s *Screen) switchLine(way int) {
	for n := s.node(); n.Parent != nil; n = n.Parent {
		if siblings := n.Parent.Children; len(siblings) > 1 && (n == s.node() || siblings[0] != n) {
			s.visit(siblings[(slices.Index(siblings, n)+way+len(siblings))%len(siblings)])
			return
		}
	}
	if next := s.node().Children; len(next) > 1 {
		s.visit(next[1])
		return
	}
	s.Send(ui.StatusMsg{Text: s.T("There is no other line here.")})
}

// leftAt returns the move of the main line in whose place the variation that is shown begins, or nil on the main line.
func (s *Screen) leftAt() *study.Node {
	for _, n := range s.line[1 : s.at+1] {
		if main := n.Parent.Children[0]; main != n {
			return main
		}
	}
	return nil
}

func (s *Screen) autoPlay(way int) {
	if s.player.way != 0 {
		s.player.way = 0
		return
	}
	s.player.way = way
	s.player.run++
	s.advance(s.player.run)
}

func (s *Screen) advance(run int) {
	if s.player.way == 0 || run != s.player.run {
		return
	}
	if s.goTo(s.line[min(max(s.at+s.player.way, 0), s.last())]); s.at == 0 || s.at == s.last() {
		s.player.way = 0
		return
	}
	s.After(speeds[s.player.speed], func() { s.advance(run) })
}

func (s *Screen) askForMove() {
	s.Prompt(
		s.T("Go to"),
		s.T("The number of the move, from 0 to %d:", s.line[s.last()].Number),
		boardui.NewNarrowInput("", 9),
		func(typed string) {
			move, err := strconv.Atoi(strings.TrimSuffix(typed, "."))
			switch {
			case err == nil:
				s.jump(sort.Search(len(s.line), func(i int) bool { return s.line[i].Number >= move }))
			case typed != "":
				s.ShowError(i18n.Errorf("%s is not the number of a move", text.Quote(typed)))
			}
		},
	)
}

func (s *Screen) stepCommands() []boardui.Command {
	by := map[string]int{
		"left":   -1,
		"[":      -1,
		"right":  1,
		"]":      1,
		"pgup":   -10,
		"pgdown": 10,
		"home":   -s.last(),
		"end":    s.last(),
	}
	step := func(pressed string) { s.jump(s.at + by[pressed]) }
	return []boardui.Command{
		boardui.BindKeys("left right [ ]", boardui.Pick(s.notes.Aiming, "[ ]", "←→"), s.T("step"), step),
		boardui.Steps("up down", "↑↓", s.T("go to the other variations of a move"), s.switchLine).HelpOnly(),
		boardui.BindKeys("pgup pgdown", "pgup pgdn", s.T("step by ten"), step).HelpOnly(),
		boardui.BindKeys("home end", "home end", s.T("go to the start or the end"), step).HelpOnly(),
		boardui.Bind("g", s.T("go to a move"), s.askForMove).HelpOnly(),
		boardui.Bind("space", s.T("play through the moves, or stop"), func() { s.autoPlay(1) }).HelpOnly(),
		boardui.Bind("backspace", s.T("play backwards"), func() { s.autoPlay(-1) }).HelpOnly(),
		boardui.Steps("- + =", "- +", s.T("play faster or slower"), func(by int) {
			s.player.speed = min(max(s.player.speed+by, 0), len(speeds)-1)
		}).HelpOnly(),
	}
}
