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
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/view"
)

// A track is where some nodes were last drawn from left to right, to be clicked or dragged along.
type track struct {
	image.Rectangle
	nodes    []*study.Node
	dragging bool
}

func (t *track) column(i int) int { return t.Min.X + (2*i+1)*t.Dx()/(2*len(t.nodes)) }
func (t *track) index(x int) int {
	return min(max((2*(x-t.Min.X)+1)*len(t.nodes)/(2*max(t.Dx(), 1)), 0), len(t.nodes)-1)
}

func (s *Screen) dragGraph(msg tea.MouseMsg) bool {
	t := &s.track
	t.dragging = boardui.IsPress(msg) && image.Pt(msg.X, msg.Y).In(t.Rectangle) ||
		t.dragging && msg.Action == tea.MouseActionMotion && msg.Button != tea.MouseButtonNone
	if t.dragging {
		// The ends are easy to reach, however many moves share a column.
		i := boardui.Pick(msg.X <= t.Min.X, 0, boardui.Pick(msg.X >= t.Max.X-1, len(t.nodes)-1, t.index(msg.X)))
		if s.study.Contains(t.nodes[i]) {
			s.visit(t.nodes[i])
		}
	}
	return t.dragging
}

func (s *Screen) sideInk(f *boardui.Frame, seat int) theme.Ink {
	return s.game.Ink(f.Theme, s.mirror.Player(s.traits.Seats[max(slices.Index(s.traits.Seats, seat), 0)%2]))
}

func (s *Screen) opponent(seat int) int {
	return s.traits.Seats[(slices.Index(s.traits.Seats, seat)+1)%len(s.traits.Seats)]
}

// drawStrip draws the graph, or with no review a plain bar, and beside it the buttons and the move's number.
func (s *Screen) drawStrip(f *boardui.Frame, r image.Rectangle) {
	const buttonsWidth = 19
	x, y := r.Max.X-buttonsWidth, r.Max.Y-1
	for _, b := range [...]struct {
		label string
		by    int
	}{{"|◀", -s.last()}, {"◀", -1}, {"▶", 1}, {"▶|", s.last()}} {
		f.PushButton(boardui.Row(x, y, 4), b.label, f.Button, true, func() { s.jump(s.at + b.by) })
		x += 5
	}
	count := fmt.Sprintf("%d/%d", s.node().Number, s.line[s.last()].Number)
	if s.traits.HasSecrets() {
		f.PushButton(
			boardui.Row(r.Max.X-buttonsWidth, boardui.Pick(r.Dy() > 3, y-2, y-1), buttonsWidth),
			s.eyes(),
			f.Button,
			s.secret() == nil,
			s.Click(s.eyesCommands()[0]),
		)
	}
	if s.review.job == nil {
		r.Max.X -= buttonsWidth + 1
		f.Right(r, y, count, f.Strong)
		s.track.Rectangle, s.track.nodes = boardui.Row(
			r.Min.X,
			y,
			r.Dx()-2*len(fmt.Sprint(s.line[s.last()].Number))-2,
		), s.line
		s.drawBar(f)
		return
	}
	f.Centre(r.Max.X-buttonsWidth, r.Min.Y, buttonsWidth, count, f.Strong)
	r.Max.X -= buttonsWidth + 1
	s.track.Rectangle, s.track.nodes = r, s.review.job.Nodes
	s.drawGraph(f, image.Rect(r.Min.X, r.Min.Y, r.Max.X, y))
	if s.review.task.Running() {
		s.drawProgress(f, boardui.Row(r.Min.X, y, r.Dx()))
	} else {
		s.drawMarks(f, y)
	}
}

// drawBar draws where the position is in its line, with a dot above wherever there is a fight.
func (s *Screen) drawBar(f *boardui.Frame) {
	t := &s.track
	here := boardui.Pick(s.at == 0, t.Min.X, boardui.Pick(s.at == s.last(), t.Max.X-1, t.column(s.at)))
	x := f.Text(t.Min.X, t.Min.Y, strings.Repeat("━", max(here-t.Min.X, 0))+"●", f.Accent)
	f.Text(x, t.Min.Y, strings.Repeat("─", max(t.Max.X-x, 0)), f.Border)
	for i, n := range s.line {
		if n.Verb == table.Move && s.game.IsFight(n.Event) {
			f.Set(t.column(i), t.Min.Y-1, '·', f.Faint)
		}
	}
}

// drawGraph fills each column from below with the first side's chance, and from above with the other's.
func (s *Screen) drawGraph(f *boardui.Frame, r image.Rectangle) {
	first, second := s.traits.Seats[0], s.traits.Seats[1]
	lower, upper := s.sideInk(f, first), s.sideInk(f, second)
	style := lower.Text
	if f.Shaded() {
		style = canvas.Style{FG: f.Blend(0, lower.Face.BG, 0.55), BG: f.Blend(0, upper.Face.BG, 0.25)}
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
		f.Text(
			r.Min.X,
			r.Min.Y,
			view.Side(s.Language, s.game, &s.mirror.State, second),
			canvas.Style{FG: upper.Text.FG, BG: style.BG},
		)
	}
}

func (s *Screen) drawProgress(f *boardui.Frame, r image.Rectangle) {
	end := f.Right(r, r.Min.Y, fmt.Sprintf(" %3.0f%%", 100*s.review.share), f.Accent)
	done := int(s.review.share * float64(end-r.Min.X))
	x := f.Text(r.Min.X, r.Min.Y, strings.Repeat("━", done), f.Accent)
	f.Text(x, r.Min.Y, strings.Repeat("─", end-x), f.Border)
}

func markStyle(f *boardui.Frame, mark engine.Mark) canvas.Style {
	return boardui.Pick(mark == engine.Doubtful, f.Accent, f.Warning)
}

// drawMarks draws the marks and the pointer below the graph.
func (s *Screen) drawMarks(f *boardui.Frame, y int) {
	t := &s.track
	f.Within(t.Rectangle, func() {
		// Marks that touched would read as one, so there the worse has the place.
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
