package study

import (
	"fmt"
	"image"
	"slices"
	"strconv"

	"jadewar/internal/learning/story"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

const storyButtonZone = "story-button"

// A storyLine is a styled line of the story's panel.
type storyLine struct {
	text string
	// moment is the index of the moment that the line belongs to, or noMoment.
	moment int
}

const noMoment = -1

func (s *Screen) storyTitle() string {
	isOwn := s.story.Seat == s.ownSeat
	switch {
	case s.story.Result == story.Lost && isOwn:
		return s.T("Why you lost")
	case s.story.Result == story.Lost:
		return s.T("Why %s lost", s.name(s.story.Seat))
	case s.story.Result == story.Won && isOwn:
		return s.T("How you won")
	case s.story.Result == story.Won:
		return s.T("How %s won", s.name(s.story.Seat))
	}
	return s.T("How the game went")
}

// wrapClaims returns the sentences of some claims as styled lines. Pieces are drawn as tiles.
func (s *Screen) wrapClaims(f *boardui.Frame, claims []story.Claim, width int, style canvas.Style) []string {
	voice := s.voice()
	labeller, hasTiles := s.board.(view.MoveLabeller)
	if !hasTiles {
		return component.Paragraph(story.Text(voice, claims), width, style)
	}
	voice.Tiles = true
	return labeller.WrapWithTiles(f.Theme, story.Text(voice, claims), width, style)
}

// wrapMoment returns the text of a moment. The better move starts a new line.
func (s *Screen) wrapMoment(f *boardui.Frame, m story.Moment, width int, style canvas.Style) []string {
	last := len(m.Claims) - 1
	if _, isBetter := m.Claims[last].(story.Better); !isBetter || last == 0 {
		return s.wrapClaims(f, m.Claims, width, style)
	}
	lines := s.wrapClaims(f, m.Claims[:last], width, style)
	return append(lines, s.wrapClaims(f, m.Claims[last:], width, style)...)
}

func (s *Screen) badgeStyle(f *boardui.Frame, index int) canvas.Style {
	if index == s.story.selected {
		return f.Focus
	}
	return f.Button
}

// momentHeading returns a moment's number, moves, cause and chances, or as many of those as fit.
func (s *Screen) momentHeading(f *boardui.Frame, index, width int) string {
	m, voice := s.story.Moments[index], s.voice()
	badge := s.badgeStyle(f, index).Render(fmt.Sprintf(" %d ", index+1)) + " "
	labelStyle := f.Faint
	if m.Cause == story.Mistake && !m.IsGain() {
		labelStyle = f.Warning
	}
	label := labelStyle.Render(m.Label(voice))
	full := badge + f.Strong.Render(m.Heading(voice)) + "  " + label
	numbers := strconv.Itoa(m.From)
	if m.To > m.From {
		numbers += "–" + strconv.Itoa(m.To)
	}
	short := badge + f.Strong.Render(numbers) + " " + label
	for _, heading := range []string{full, short} {
		if canvas.StyledWidth(heading)+1+canvas.Width(m.Change()) <= width {
			return component.Spread(heading, f.Faint.Render(m.Change()), width)
		}
	}
	return short
}

// storyLines lays out the story. Only the selected moment has its text, unless all are expanded.
func (s *Screen) storyLines(f *boardui.Frame, width int, expandAll bool) (lines []storyLine) {
	add := func(moment int, texts ...string) {
		for _, text := range texts {
			lines = append(lines, storyLine{text: text, moment: moment})
		}
	}
	add(noMoment, s.wrapClaims(f, s.story.Summary, width, f.Normal)...)
	for i, m := range s.story.Moments {
		isSelected := i == s.story.selected
		if i == 0 || expandAll || isSelected || i == s.story.selected+1 {
			add(noMoment, "")
		}
		add(i, s.momentHeading(f, i, width))
		switch {
		case isSelected:
			add(i, s.wrapMoment(f, m, width, f.Normal)...)
			if m.Lesson != "" {
				add(i, component.Paragraph(s.T("Lesson: %s", s.Translate(m.Lesson)), width, f.Faint)...)
			}
		case expandAll:
			add(i, s.wrapMoment(f, m, width, f.Faint)...)
		}
	}
	return lines
}

// drawStory draws the story, with the graph, in the room that the board has left.
func (s *Screen) drawStory(f *boardui.Frame, room view.Room) {
	if !room.Strip.Empty() {
		s.drawStoryPanel(f, room.Story)
		s.drawStrip(f, room.Strip)
		return
	}
	summary := f.NewAdaptivePanel(room.Card, s.storyTitle(), "")
	summary.Draw(f, s.wrapClaims(f, s.story.Summary, summary.Inside().Dx(), f.Normal)...)
	s.drawMomentList(f, room.Analysis)
	s.drawReviewGraph(f, image.Rect(room.Moves.Min.X+1, room.Moves.Min.Y+1, room.Moves.Max.X-1, room.Moves.Max.Y))
	if m := s.moment(); m != nil {
		text := image.Rect(1, room.Story.Min.Y+1, room.Story.Max.X-1, room.Story.Max.Y)
		view.DrawTask(f, room.Story, m.Heading(s.voice())+"  "+m.Label(s.voice())+"  "+m.Change(), "")
		panel := boardui.Panel{Card: component.Card{Borderless: true, Width: f.Width, Height: text.Dy()}}
		panel.Corner = image.Pt(0, text.Min.Y)
		panel.Draw(f, s.wrapClaims(f, m.Claims, text.Dx(), f.Normal)...)
	}
}

// drawMomentList draws only the headings of the moments.
func (s *Screen) drawMomentList(f *boardui.Frame, r image.Rectangle) {
	panel := f.NewAdaptivePanel(r, s.T("Moments"), "")
	inside := panel.Inside()
	var lines []string
	for i := range s.story.Moments {
		lines = append(lines, s.momentHeading(f, i, inside.Dx()))
		f.OnClick(boardui.Row(inside.Min.X, inside.Min.Y+i, inside.Dx()), func() { s.selectMoment(i) })
	}
	panel.Draw(f, lines...)
}

// drawStoryPanel draws the whole story in one tall panel, with the selected moment's buttons at the bottom.
func (s *Screen) drawStoryPanel(f *boardui.Frame, r image.Rectangle) {
	panel := f.NewPanel(r, s.storyTitle(), "")
	inside := panel.Inside()
	buttons := s.momentButtons(f, inside.Dx())
	height := inside.Dy() - 1
	lines := s.storyLines(f, inside.Dx(), true /* expandAll */)
	if len(lines) >= height {
		lines = s.storyLines(f, inside.Dx(), false /* expandAll */)
	}
	lines = s.visibleLines(lines, height)
	f.OnWheel(r, func(by int) { s.story.scroll += by })
	texts := make([]string, height, height+1)
	for y, line := range lines {
		texts[y] = line.text
		if line.moment != noMoment {
			f.OnClick(boardui.Row(inside.Min.X, inside.Min.Y+y, inside.Dx()), func() { s.selectMoment(line.moment) })
		}
	}
	panel.Draw(f, append(texts, buttons)...)
}

// visibleLines returns the lines that fit in a height. They include the selected moment, unless the wheel has turned.
func (s *Screen) visibleLines(lines []storyLine, height int) []storyLine {
	isSelected := func(line storyLine) bool { return line.moment == s.story.selected }
	first := max(slices.IndexFunc(lines, isSelected), 0)
	end := first
	for end < len(lines) && isSelected(lines[end]) {
		end++
	}
	natural := min(max(end-height, 0), first)
	top := min(max(natural+s.story.scroll, 0), max(len(lines)-height, 0))
	s.story.scroll = top - natural
	return lines[top:min(top+height, len(lines))]
}

// momentButtons returns a row of as many of the selected moment's commands as fit in a width.
func (s *Screen) momentButtons(f *boardui.Frame, width int) (row string) {
	m := s.moment()
	if m == nil {
		return ""
	}
	commands := slices.DeleteFunc(s.momentCommands(m), func(c boardui.Command) bool { return c.Off != nil })
	f.OnZone(storyButtonZone, func(i int) { s.Click(commands[i])() })
	used := 0
	for i, command := range commands {
		button := component.Button(s.Env, command.Label(), component.Idle)
		if used += canvas.StyledWidth(button) + 1; used-1 <= width {
			row += ui.Zone(storyButtonZone, i, button) + " "
		}
	}
	return row
}

// drawMomentNumbers draws each moment's number below its part of the graph.
func (s *Screen) drawMomentNumbers(f *boardui.Frame, y int) {
	const badgeWidth = 3
	t := &s.track
	// A number that would cover an earlier one moves to the right, and room is left for those after it.
	free := t.Min.X
	for i, m := range s.story.Moments {
		x := max(t.column(m.Key-t.nodes[0].Number)-1, free)
		x = min(x, t.Max.X-badgeWidth*(len(s.story.Moments)-i))
		free = f.Text(x, y, fmt.Sprintf(" %d ", i+1), s.badgeStyle(f, i))
		f.OnClick(boardui.Row(x, y, badgeWidth), func() { s.selectMoment(i) })
	}
}
