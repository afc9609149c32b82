package study

import (
	"slices"

	"jadewar/internal/learning/explain"
	"jadewar/internal/learning/story"
	"jadewar/internal/learning/study"
	"jadewar/internal/refusal"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/view"
)

// This file has the commands of a review's story. story_view.go draws it.

var (
	errNoLesson = refusal.New("no-lesson", "no lesson is about this moment")
	errNoRetry  = refusal.New("no-retry", "there was no clearly better move in this moment")
)

// A storyPanel is the account of a finished review, which takes the place of the list of moves while it is shown.
type storyPanel struct {
	*story.Story // It is nil until a review has finished.
	shown        bool
	selected     int // the index of a moment
	scroll       int // how many lines the wheel has moved the text
}

func (s *Screen) showsStory() bool {
	return s.story.shown && s.story.Story != nil && s.bots.level == ""
}

// moment returns the selected moment, or nil if the story is hidden or has none.
func (s *Screen) moment() *story.Moment {
	if !s.showsStory() || len(s.story.Moments) == 0 {
		return nil
	}
	return &s.story.Moments[s.story.selected]
}

// storySeat returns the seat whose story is told: the one whose view is shown, or else the user's, or else a loser's.
func (s *Screen) storySeat() int {
	switch {
	case s.viewer >= 0:
		return s.viewer
	case s.ownSeat != view.Nobody:
		return s.ownSeat
	}
	return s.review.job.DefaultSeat()
}

// voice returns the wording for the user, in plain text.
func (s *Screen) voice() explain.Voice {
	return explain.NewVoice(s.Language, s.mirror.Players, s.ownSeat)
}

// tellStory makes the story of the finished review, for the seat that is now in question.
func (s *Screen) tellStory() {
	told, err := s.review.job.Story(s.review.Review, s.storySeat())
	if err != nil {
		s.ShowError(err)
		return
	}
	s.story = storyPanel{Story: told, shown: s.story.shown}
	s.review.graph = told.Chances.Values[1:]
	if told.Seat == s.ownSeat {
		s.Warn(s.review.job.RecordMistakes(s.Notebook, told))
	}
}

// openStory shows the story at the selected moment.
func (s *Screen) openStory() {
	s.story.shown = true
	s.analysis.on = false
	s.annotations.Aiming = false
	s.selectMoment(s.story.selected)
}

func (s *Screen) closeStory() {
	s.story.shown = false
	s.show()
}

// reviewedNode returns the node of the reviewed move with a number.
func (s *Screen) reviewedNode(number int) *study.Node {
	nodes := s.review.job.Nodes
	return nodes[number-nodes[0].Number]
}

// selectMoment goes to the position before the move that matters most in a moment.
func (s *Screen) selectMoment(index int) {
	s.story.selected = index
	s.story.scroll = 0
	if m := s.moment(); m != nil {
		s.goTo(s.reviewedNode(m.Key)) // This leaves any variation that branches off there.
		s.visit(s.node().Parent)
	} else {
		s.show()
	}
}

// markMoment shows the selected moment on the board, if the board is at its position.
func (s *Screen) markMoment() {
	s.annotations.Moment = view.MarkedMoment{}
	m := s.moment()
	if m == nil || s.node() != s.reviewedNode(m.Key).Parent {
		return
	}
	played := s.reviewedNode(m.Key)
	s.annotations.Moment = view.MarkedMoment{Played: played.Move, Seat: played.Seat, Points: m.Points}
	if v := m.Improvable; v != nil && v.Number == m.Key {
		s.annotations.Moment.Better = v.Best
	}
}

// playMoment plays the better line from the position before the mistake. If there is none, it plays the game's moves.
func (s *Screen) playMoment() {
	m := s.moment()
	if m.Improvable != nil {
		s.playBetter(s.reviewedNode(m.Improvable.Number))
		return
	}
	s.visit(s.reviewedNode(min(m.From, m.Key)))
	s.playTo(s.reviewedNode(m.To))
}

func (s *Screen) storyToggle() boardui.Command {
	if s.showsStory() {
		return boardui.Bind("tab", s.T("all moves"), s.closeStory)
	}
	return boardui.Bind("tab", s.T("story"), s.openStory)
}

// momentCommands returns the commands that act on the selected moment, which the story also shows as buttons.
func (s *Screen) momentCommands(m *story.Moment) []boardui.Command {
	retry := func() { s.retry(s.reviewedNode(m.Improvable.Number)) }
	openLesson := func() {
		s.pause()
		s.Send(screen.LessonMsg{Game: s.game, Title: m.Lesson})
	}
	return []boardui.Command{
		boardui.Bind("enter", s.T("show me"), s.playMoment),
		boardui.Bind("r", s.T("try it again"), retry).Unless(boardui.ErrIf(m.Improvable == nil, errNoRetry)),
		boardui.Bind("H", s.T("lesson"), openLesson).Unless(boardui.ErrIf(m.Lesson == "", errNoLesson)),
	}
}

// withStoryCommands adds the story's commands to the study's, and takes away those that have the same keys.
func (s *Screen) withStoryCommands(commands []boardui.Command) []boardui.Command {
	m := s.moment()
	switch {
	case s.story.Story == nil || s.annotations.Aiming:
		return commands
	case m == nil:
		return slices.Insert(commands, 1, s.storyToggle())
	}
	step := func(by int) { s.selectMoment(min(max(s.story.selected+by, 0), len(s.story.Moments)-1)) }
	own := append([]boardui.Command{boardui.Steps("up down", "↑↓", s.T("moments"), step)}, s.momentCommands(m)...)
	own = append(own, s.storyToggle())
	if s.replacedMainMove() != nil {
		own = append(own, boardui.Bind("esc", s.T("back to the game"), s.openStory).HelpOnly())
	}
	for _, c := range commands {
		hasSameKey := func(other boardui.Command) bool { return other.Keys()[0] == c.Keys()[0] }
		if !slices.ContainsFunc(own, hasSameKey) {
			// The footer keeps only the keys that are wanted while reading.
			c.Hidden = c.Hidden || !slices.Contains([]string{"left", "a", "v", "q", "?"}, c.Keys()[0])
			own = append(own, c)
		}
	}
	return own
}
