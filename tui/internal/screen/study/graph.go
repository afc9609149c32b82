package study

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/engine"
	"jadewar/internal/learning/study"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// A track is where some nodes were last drawn from left to right, to be clicked or dragged along.
type track struct {
	image.Rectangle
	nodes    []*study.Node
	dragging bool
}

// column returns the middle of the columns that stand for the node with an index.
func (t *track) column(i int) int { return t.Min.X + (2*i+1)*t.Dx()/(2*len(t.nodes)) }

// index returns the index of the node that a column stands for.
func (t *track) index(x int) int {
	return min(max((2*(x-t.Min.X)+1)*len(t.nodes)/(2*max(t.Dx(), 1)), 0), len(t.nodes)-1)
}

// dragGraph follows a click or a drag along the track, and reports whether the event was part of one.
func (s *Screen) dragGraph(msg tea.MouseMsg) bool {
	t := &s.track
	starts := boardui.IsPress(msg) && image.Pt(msg.X, msg.Y).In(t.Rectangle)
	continues := t.dragging && msg.Action == tea.MouseActionMotion && msg.Button != tea.MouseButtonNone
	t.dragging = starts || continues
	if !t.dragging {
		return false
	}
	// The ends are easy to reach, however many moves share a column.
	n := t.nodes[t.index(msg.X)]
	if msg.X <= t.Min.X {
		n = t.nodes[0]
	} else if msg.X >= t.Max.X-1 {
		n = t.nodes[len(t.nodes)-1]
	}
	if s.study.Contains(n) {
		s.visit(n)
	}
	return true
}

func (s *Screen) sideInk(f *boardui.Frame, seat int) theme.Ink {
	return s.game.Ink(f.Theme, s.mirror.Player(s.traits.Seats[max(slices.Index(s.traits.Seats, seat), 0)%2]))
}

func (s *Screen) opponent(seat int) int {
	return s.traits.Seats[(slices.Index(s.traits.Seats, seat)+1)%len(s.traits.Seats)]
}

// buttonsWidth is the room for the buttons at the right of the strip.
const buttonsWidth = 19

// drawStrip draws the graph, or with no review a plain bar, and beside it the buttons and the move's number.
func (s *Screen) drawStrip(f *boardui.Frame, r image.Rectangle) {
	r = image.Rect(r.Min.X+1, r.Min.Y, r.Max.X-1, r.Max.Y)
	buttons := r
	buttons.Min.X = r.Max.X - buttonsWidth
	r.Max.X = buttons.Min.X - 1
	s.drawButtons(f, buttons)
	bottom := r.Max.Y - 1
	lastNumber := s.line[s.lastIndex()].Number
	count := fmt.Sprintf("%d/%d", s.node().Number, lastNumber)
	if s.review.job == nil {
		f.Right(r, bottom, count, f.Strong)
		widestCount := fmt.Sprintf(" %d/%[1]d", lastNumber)
		s.track.Rectangle = boardui.Row(r.Min.X, bottom, r.Dx()-len(widestCount))
		s.track.nodes = s.line
		s.drawBar(f)
		return
	}
	f.Centre(buttons.Min.X, r.Min.Y, buttonsWidth, count, f.Strong)
	s.drawReviewGraph(f, r)
}

// drawReviewGraph draws the graph, and in its last row the progress, the story's moments or the marks.
func (s *Screen) drawReviewGraph(f *boardui.Frame, r image.Rectangle) {
	bottom := r.Max.Y - 1
	s.track.Rectangle = r
	s.track.nodes = s.review.job.Nodes
	s.drawGraph(f, image.Rect(r.Min.X, r.Min.Y, r.Max.X, bottom))
	switch {
	case s.review.task.Running():
		s.drawProgress(f, boardui.Row(r.Min.X, bottom, r.Dx()))
	case s.showsStory():
		s.drawPointer(f, bottom)
		s.drawMomentNumbers(f, bottom)
	default:
		s.drawMarks(f, bottom)
	}
}

// drawButtons draws the buttons that step, and above them the one that changes the viewer.
func (s *Screen) drawButtons(f *boardui.Frame, r image.Rectangle) {
	const stepZone, viewerZone, labelWidth, minSpaciousRows = "step", "viewer", 2, 4
	steps := []int{-s.lastIndex(), -1, 1, s.lastIndex()}
	var buttons []string
	for i, label := range []string{"|◀", "◀", "▶", "▶|"} {
		button := component.Button(s.Env, canvas.Pad(label, labelWidth), component.Idle)
		buttons = append(buttons, ui.Zone(stepZone, i, button))
	}
	row := boardui.Row(r.Min.X, r.Max.Y-1, r.Dx())
	f.Place(row, strings.Join(buttons, " "))
	f.OnZone(stepZone, func(i int) { s.jump(s.index + steps[i]) })
	if !s.traits.HasSecrets() {
		return
	}
	row = row.Sub(image.Pt(0, 1))
	if r.Dy() >= minSpaciousRows {
		row = row.Sub(image.Pt(0, 1))
	}
	state := component.Idle
	if s.study.IsReadOnly() {
		state = component.Disabled
	}
	const padding = 2
	if canvas.Width(s.viewerLabel())+padding > row.Dx() {
		// A long name takes the column between the graph and the buttons.
		row.Min.X--
	}
	label := canvas.Centred(s.viewerLabel(), row.Dx()-padding)
	f.Place(row, ui.Zone(viewerZone, 0, component.Button(s.Env, label, state)))
	f.OnZone(viewerZone, func(int) { s.Click(s.viewerCommands()[0])() })
}

// drawBar draws where the position is in its line, with a dot above wherever there is a fight.
func (s *Screen) drawBar(f *boardui.Frame) {
	t := &s.track
	here := t.column(s.index)
	if s.index == 0 {
		here = t.Min.X
	} else if s.index == s.lastIndex() {
		here = t.Max.X - 1
	}
	x := f.Text(t.Min.X, t.Min.Y, strings.Repeat("━", max(here-t.Min.X, 0))+"●", f.Accent)
	f.Text(x, t.Min.Y, strings.Repeat("─", max(t.Max.X-x, 0)), f.Border)
	for i, n := range s.line {
		if n.Verb == table.Move && s.game.IsFight(n.Event) {
			f.Set(t.column(i), t.Min.Y-1, '·', f.Faint)
		}
	}
}

// drawGraph fills each column from below with the chance of the story's side, and from above with the other's.
func (s *Screen) drawGraph(f *boardui.Frame, r image.Rectangle) {
	first := s.storySeat()
	second := s.opponent(first)
	lower, upper := s.sideInk(f, first), s.sideInk(f, second)
	const lowerShare, upperShare = 0.75, 0.15
	style := lower.Text
	if f.Shaded() {
		style = canvas.Style{FG: f.Blend(0, lower.Face.BG, lowerShare), BG: f.Blend(0, upper.Face.BG, upperShare)}
	}
	f.Clear(r, f.Panel)
	for x := r.Min.X; x < r.Max.X && s.track.index(x) < len(s.review.graph); x++ {
		eighths := int(math.Round(s.review.graph[s.track.index(x)] * float64(8*r.Dy())))
		for y := r.Max.Y - 1; y >= r.Min.Y; y, eighths = y-1, eighths-8 {
			switch {
			case eighths >= 8 && f.Shaded():
				f.Set(x, y, ' ', canvas.Style{BG: style.FG})
			case f.ASCII:
				f.Set(x, y, rune(" .:#"[min(max(eighths+2, 0)/3, 3)]), style)
			case eighths > 0:
				f.Set(x, y, '▁'+rune(min(eighths, 8)-1), style)
			default:
				f.Set(x, y, ' ', style)
			}
		}
	}
	if r.Dy() > 2 {
		f.Text(r.Min.X, r.Max.Y-1, view.Side(s.Language, s.game, &s.mirror.State, first), lower.Face)
		nameStyle := canvas.Style{FG: upper.Text.FG, BG: style.BG}
		f.Text(r.Min.X, r.Min.Y, view.Side(s.Language, s.game, &s.mirror.State, second), nameStyle)
	}
}

func (s *Screen) drawProgress(f *boardui.Frame, r image.Rectangle) {
	end := f.Right(r, r.Min.Y, fmt.Sprintf(" %3.0f%%", 100*s.review.progress), f.Accent)
	done := int(s.review.progress * float64(end-r.Min.X))
	x := f.Text(r.Min.X, r.Min.Y, strings.Repeat("━", done), f.Accent)
	f.Text(x, r.Min.Y, strings.Repeat("─", end-x), f.Border)
}

func markStyle(f *boardui.Frame, mark engine.Mark) canvas.Style {
	if mark == engine.Doubtful {
		return f.Accent
	}
	return f.Warning
}

// drawMarks draws the marks and the pointer below the graph.
func (s *Screen) drawMarks(f *boardui.Frame, y int) {
	t := &s.track
	f.Within(t.Rectangle, func() {
		// Marks that touched would read as one, so only the worse of them is drawn.
		taken := map[int]bool{}
		for _, mark := range worstFirst {
			for i, v := range s.review.Moves {
				if x := min(t.column(i), t.Max.X-len(mark)); v.Mark == mark && !taken[x] && !taken[x+len(mark)-1] {
					for end := f.Text(x, y, string(mark), markStyle(f, mark)); end >= x-1; end-- {
						taken[end] = true
					}
				}
			}
		}
	})
	s.drawPointer(f, y)
}

// drawPointer points at the latest reviewed move on the way to the position. It underlines a mark that is in its way.
func (s *Screen) drawPointer(f *boardui.Frame, y int) {
	t := &s.track
	n := s.node()
	for n != nil && s.review.verdicts[n] == nil {
		n = n.Parent
	}
	x := t.Min.X
	if n != nil {
		x = t.column(slices.Index(t.nodes, n))
	}
	if under, style := f.At(x, y); under == '?' || under == '!' {
		style.Underline = true
		f.Set(x, y, under, style)
	} else {
		f.Set(x, y, '▲', f.Strong)
	}
}
