package study

import (
	"context"
	"image"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"jadewar/internal/engine"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/view"
)

const (
	// maxAnalysisTime is when the analysis of a position stops, so that a study left open costs nothing.
	maxAnalysisTime = 15 * time.Second
	movesShown      = 5
)

// analysis is the engine's advice on the position that is shown.
type analysis struct {
	on     bool
	task   boardui.Task
	result *engine.Analysis // nil until there is something to show
}

func (s *Screen) toggleAnalysis() {
	s.analysis.on = !s.analysis.on
	s.closeStory()
}

// restartAnalysis analyses the position that is shown. The engine knows what the viewer knows, or for the referee what
// the seat on turn knows.
// With the analysis off, the board shows what would have been better than a marked move.
func (s *Screen) restartAnalysis() {
	a := &s.analysis
	a.task.Stop()
	a.result = nil
	s.annotations.Moves = nil
	s.annotations.Odds = nil
	if v := s.review.verdicts[s.node()]; !a.on && v != nil && v.Mark != "" {
		s.annotations.Moves = []engine.Choice{{Move: v.Best, Chance: v.Chance}}
	}
	if !a.on || s.mirror.Over() || s.review.task.Running() || s.bots.task.Running() || s.Hidden(s) {
		return
	}
	viewer := s.mirror.Seat
	if viewer == table.Referee {
		viewer = *s.mirror.View.Turn
	}
	position := &table.Mirror{State: *s.study.State(s.node(), viewer), Events: s.mirror.Events}
	a.task.Start(s.Context.Context, func(ctx context.Context, report func(boardui.Then)) boardui.Then {
		onProgress := func(partial engine.Analysis) { report(func() { s.setAnalysis(partial) }) }
		result, err := engine.Analyse(ctx, position, engine.Limits{Time: maxAnalysisTime}, rand.Uint64(), onProgress)
		if err != nil {
			return func() { s.ShowError(err) }
		}
		return func() { s.setAnalysis(result) }
	})
}

func (s *Screen) setAnalysis(result engine.Analysis) {
	s.analysis.result = &result
	s.annotations.Moves = result.Moves[:min(len(result.Moves), movesShown)]
	s.annotations.Odds = result.Odds
}

func (s *Screen) drawAnalysis(f *boardui.Frame, r image.Rectangle) {
	found := s.analysis.result
	if found == nil {
		s.drawIdle(f, r)
		return
	}
	seat := found.Seat
	if seat == table.Onlooker {
		seat = *s.mirror.View.Turn
	}
	figure := " " + engine.FormatEvaluation(s.Language, found.Chance, found.Proved)
	note := ""
	if s.analysis.task.Running() {
		note = f.Spinner()
	}
	title := canvas.Fit(s.sideName(seat), r.Dx()-len(figure)-component.PanelChromeWidth) + figure
	panel := f.NewAdaptivePanel(r, title, note)
	panel.FooterNote = f.Faint.Render(s.describeSearch(found))
	if panel.Borderless {
		panel.Note = f.Faint.Render(formatCount(found.Sims))
	}
	panel.Draw(f)
	inside := panel.Inside()
	y := inside.Min.Y
	if inside.Dy() >= movesShown {
		filled := int(math.Round(found.Chance * float64(inside.Dx())))
		x := f.Text(inside.Min.X, y, strings.Repeat("━", filled), s.sideInk(f, seat).Text)
		f.Text(x, y, strings.Repeat("─", inside.Dx()-filled), s.sideInk(f, s.opponent(seat)).Text)
		y++
	}
	if len(found.Moves) == 0 {
		below := image.Rect(inside.Min.X, y, inside.Max.X, inside.Max.Y)
		f.Paragraph(below, s.T("Point at a face-down piece for its odds."), f.Faint)
	}
	for i, choice := range s.annotations.Moves[:min(len(s.annotations.Moves), max(inside.Max.Y-y, 0))] {
		row := boardui.Row(inside.Min.X, y+i, inside.Dx())
		f.Within(row, func() { s.drawChoice(f, row, i, choice, seat) })
		f.OnClick(row, func() { s.Act(table.Action{Verb: table.Move, Text: choice.Move}) })
	}
}

// describeSearch says how many simulations the engine has made, and how many moves its main line has.
func (s *Screen) describeSearch(a *engine.Analysis) string {
	if len(a.Moves) == 0 {
		return s.T("%s trials", formatCount(a.Sims))
	}
	return s.T("%s trials, depth %d", formatCount(a.Sims), 1+len(a.Moves[0].Line))
}

// formatCount writes a large count in thousands, such as 12k.
func formatCount(count int) string {
	const thousand = 1000
	if count < 2*thousand {
		return strconv.Itoa(count)
	}
	return strconv.Itoa(count/thousand) + "k"
}

// drawChoice draws one of the engine's best moves, its evaluation and the line that the engine expects after it.
func (s *Screen) drawChoice(f *boardui.Frame, row image.Rectangle, rank int, choice engine.Choice, seat int) {
	const minMoveWidth = 4
	x, y := row.Min.X, row.Min.Y
	line := append([]string{choice.Move}, choice.Line...)
	s.addListedLine(f, row, line)
	evaluation := engine.FormatEvaluation(s.Language, choice.Chance, choice.Proved)
	if labeller, hasLabels := s.board.(view.MoveLabeller); hasLabels {
		x = f.Text(x, y, string(view.ChoiceLetter(rank)), f.Target) + 1
		end := f.Right(row, y, evaluation, f.Strong) - 1
		s.drawLabelledLine(f, boardui.Row(x, y, end-x), labeller, line)
		return
	}
	ink := s.game.MoveInk(f.Theme, &s.mirror.State, seat, choice.Move)
	x = f.Text(x, y, canvas.Pad(view.Written(choice.Move), minMoveWidth), ink.Text) + 1
	x = f.Text(x, y, evaluation, f.Strong) + 1
	for i, move := range choice.Line {
		area := boardui.Row(x, y, canvas.Width(move))
		if !area.In(row) {
			return
		}
		s.addListedLine(f, area, line[:i+2])
		x = f.Text(x, y, view.Written(move), f.Faint) + 1
	}
}

// drawLabelledLine draws the first move of a line in full, and the pieces of those after it as far as they fit.
func (s *Screen) drawLabelledLine(f *boardui.Frame, r image.Rectangle, labeller view.MoveLabeller, line []string) {
	labels := labeller.LabelLine(f.Theme, line)
	x := drawLabel(f, r, labels[0], f.Normal)
	for i, label := range labels[1:] {
		area := boardui.Row(x+1, r.Min.Y, canvas.Width(label.Mover.Label))
		if area.Empty() || !area.In(r) {
			return
		}
		s.addListedLine(f, area, line[:i+2])
		x = label.Mover.Draw(f, area.Min.X, r.Min.Y)
	}
}

// drawIdle fills the analysis's panel when there is none: with what the review says, or with what can be done.
func (s *Screen) drawIdle(f *boardui.Frame, r image.Rectangle) {
	sides := view.Sides(&s.mirror.State)
	heading := s.T("%s v %s", sides[0], sides[1])
	words := s.T("Press a for the engine's best moves, or r for a review of the game.")
	switch {
	case s.engineRefusal() != nil:
		words = s.T("The game is still going on, so there is no analysis.")
	case s.bots.level != "":
		heading = s.T("Playing on")
		level := view.DisplayName(s.Language, s.bots.level)
		words = s.T("You play for %s, against the %s.", s.sideName(s.bots.seat), level)
	case s.review.task.Running():
		heading, words = s.T("Reviewing"), s.T("You can look through the game meanwhile, or leave.")
	case s.analysis.task.Running():
		heading, words = s.T("Thinking"), ""
	case s.review.done():
		heading, words = s.T("Review"), s.overview()+"\n"+s.markCounts()
		if remark := s.remark(s.node()); remark != "" {
			words = remark
		}
	}
	style := f.Faint
	if s.review.done() {
		style = f.Normal
	}
	panel := f.NewAdaptivePanel(r, heading, "")
	panel.Draw(f, component.Paragraph(words, panel.Inside().Dx(), style)...)
}
