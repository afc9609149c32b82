package jadeview

import (
	"image"

	"jadewar/jade"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/view"
)

// These are the sizes of the panels, including their borders.
const (
	minCardWidth, cardRows       = 18, 3
	minCountsWidth, countsRows   = 15, 5
	minMovesWidth, minMovesRows  = 12, 3
	minTalkWidth, minTalkRows    = 28, 6
	minResultWidth, resultRows   = 24, 7
	minAnalysisWidth, studyWidth = 24, 30
	analysisRows                 = 7
	minStoryWidth                = 36

	minCornerTalkWidth, cornerTalkRows = 27, 7

	// A panel that would be narrower than these reaches into the corner that the slanted board leaves free.
	widePanel, narrowPanel = 32, 24
	maxPanelWidth          = 46
	maxTalkBelowRows       = 14
)

// These are the heights of an area from which it has room for talk boxes, and for larger panels.
const (
	talkBoxHeight = 26
	roomyHeight   = 36
)

// A request says what must be placed on the screen.
type request struct {
	area                             image.Rectangle
	talk, counts, over, study, story bool
	talkBoxes                        [2]bool // indexed by role
}

// A plan says where the board and its panels go. A panel for which there is no room has an empty rectangle.
type plan struct {
	layout layout
	// window is the part of the screen that shows the board. It is smaller than a board that scrolls.
	window                                                image.Rectangle
	heading, counts, moves, talk, result, analysis, story image.Rectangle
	cards                                                 [2]image.Rectangle // indexed by role
	cramped                                               bool               // A panel has less room than it needs.
}

// arrange returns the plan with the largest board that fits. If none does, the plan's board scrolls, and it is left to
// the caller to set its origin.
func arrange(f *boardui.Frame, size jade.Size, r request) (p plan, scrolls bool) {
	// The board must stay where it is when the game ends, so a plan has to suit both phases.
	otherPhase := r
	otherPhase.over = !r.over
	all := layouts(f, size, allLabels, tightLabels)
	for _, l := range all {
		if !l.bounds().Add(r.area.Min).In(r.area) {
			continue
		}
		for _, place := range []func(request, layout) plan{request.beside, request.below, request.talkFirst} {
			if p := place(r, l); !p.cramped && !place(otherPhase, l).cramped {
				return p, false
			}
		}
	}
	p = plan{layout: all[len(all)-1], window: r.area}
	p.window.Max.X -= minTalkWidth
	side := column{area: r.area, freeFrom: func(int) int { return p.window.Max.X }}
	r.fill(&p, &side)
	return p, true
}

// beside puts the panels to the right of the board. The talk goes below the board if it has more room there.
func (r request) beside(l layout) plan {
	size := l.bounds().Size()
	width := min(size.X+1+maxPanelWidth, r.area.Dx())
	area := r.area
	area.Min.X += (area.Dx() - width) / 2
	area.Max.X = area.Min.X + width

	var p plan
	spareRows := area.Dy() - size.Y
	if r.talk && spareRows >= min(area.Dy()/3, maxTalkBelowRows) && spareRows >= minTalkRows && size.X >= minTalkWidth {
		rows := min(spareRows, maxTalkBelowRows)
		p.talk = image.Rect(area.Min.X, area.Max.Y-rows, area.Min.X+size.X, area.Max.Y)
		spareRows -= rows
	}
	l.origin = area.Min.Add(image.Pt(0, (spareRows+1)/2))
	p.layout, p.window = l, l.bounds()
	side := column{area: area, freeFrom: l.rightEdge}
	r.fill(&p, &side)
	return p
}

// below puts the moves beside the board and the other panels under it, which suits a wide, low board.
func (r request) below(l layout) plan {
	l.origin = r.area.Min
	p := plan{layout: l, window: l.bounds()}
	upper, lower := r.area, r.area
	upper.Max.Y = p.window.Max.Y
	lower.Min.Y = p.window.Max.Y
	if r.study || !r.talk || lower.Dy() < 2*cardRows+countsRows {
		return plan{cramped: true}
	}
	side := column{area: upper, freeFrom: l.rightEdge}
	p.heading = side.take(1, minCardWidth, minTalkWidth)
	p.moves = side.take(side.area.Dy(), minMovesWidth, minMovesWidth)

	p.talk = lower
	p.talk.Max.X -= minTalkWidth
	corner := column{area: lower, freeFrom: func(int) int { return lower.Max.X - minTalkWidth }}
	r.addCards(&p, &corner)
	if r.over {
		p.result = image.Rect(p.talk.Max.X-minResultWidth, lower.Min.Y, p.talk.Max.X, lower.Min.Y+resultRows)
		p.talk.Max.X -= minResultWidth
	} else if r.counts && corner.area.Dy() >= countsRows {
		p.counts = corner.take(countsRows, minCountsWidth, widePanel)
	}
	p.cramped = side.cramped || corner.cramped || p.talk.Dx() < minTalkWidth
	return p
}

// talkFirst suits a small terminal, in which only the top of the column beside the board is wide enough for the talk.
// The result takes the place of the cards.
func (r request) talkFirst(l layout) plan {
	if !r.talk || r.study || r.area.Dy() >= talkBoxHeight {
		return plan{cramped: true}
	}
	l.origin = image.Pt(r.area.Min.X, r.area.Max.Y-l.bounds().Dy())
	p := plan{layout: l, window: l.bounds()}
	side := column{area: r.area, freeFrom: l.rightEdge}
	p.talk = side.take(cornerTalkRows, minCornerTalkWidth, widePanel)
	if r.over {
		p.result = side.take(resultRows+1, minCardWidth, narrowPanel)
	} else {
		r.addCards(&p, &side)
	}
	if !r.over && r.counts {
		p.counts = side.take(countsRows, minCountsWidth, narrowPanel)
	}
	p.moves = side.take(side.area.Dy(), minMovesWidth, narrowPanel)
	p.cramped = side.cramped
	return p
}

// fill puts the panels in a column, except for a talk that the plan already has.
func (r request) fill(p *plan, side *column) {
	if r.study {
		r.fillStudy(p, side)
		return
	}
	needsTalk := r.talk && p.talk.Empty()
	p.heading = side.take(1, minCardWidth, widePanel)
	// The column is widest at the top, so the result goes there unless the talk needs that width.
	if r.over && !needsTalk {
		p.result = side.take(r.resultRows(), minResultWidth, widePanel)
	}
	r.addCards(p, side)
	p.heading.Min.X = max(p.heading.Min.X, p.cards[0].Min.X)
	if needsTalk {
		rows := max((side.area.Dy()-countsRows)*2/3, minTalkRows)
		for rows > minTalkRows && side.widthFor(rows) < minTalkWidth {
			rows--
		}
		rows = min(rows, max(side.area.Dy()-r.resultRows(), minTalkRows))
		p.talk = side.take(rows, minTalkWidth, widePanel)
	}
	if r.over && needsTalk {
		p.result = side.take(r.resultRows(), minResultWidth, narrowPanel)
	}
	if !r.over && r.counts && side.area.Dy() >= countsRows {
		p.counts = side.take(countsRows, minCountsWidth, narrowPanel)
	}
	if side.area.Dy() >= minMovesRows {
		p.moves = side.take(side.area.Dy(), minMovesWidth, narrowPanel)
	}
	p.cramped = side.cramped
}

func (r request) fillStudy(p *plan, side *column) {
	const narrowScreen = 100
	if r.story {
		p.story = side.take(side.area.Dy(), minStoryWidth, maxPanelWidth)
		p.cramped = side.cramped
		return
	}
	rows := analysisRows
	if r.area.Dy() >= roomyHeight {
		rows += 2
	}
	movesWidth := studyWidth
	if r.area.Dx() < narrowScreen {
		movesWidth = minMovesWidth
	}
	p.analysis = side.take(rows, minAnalysisWidth, widePanel)
	p.moves = side.take(side.area.Dy(), movesWidth, widePanel)
	p.cramped = side.cramped
}

func (r request) resultRows() int {
	if r.area.Dy() >= roomyHeight {
		return resultRows + 3
	}
	return resultRows
}

func (r request) addCards(p *plan, side *column) {
	var rows [2]int
	for role := range rows {
		rows[role] = cardRows
		if r.talkBoxes[role] && r.area.Dy() >= talkBoxHeight {
			rows[role]++
		}
		if r.talkBoxes[role] && r.area.Dy() >= roomyHeight {
			rows[role]++
		}
	}
	both := side.take(rows[0]+rows[1], minCardWidth, widePanel)
	p.cards = [2]image.Rectangle{both, both}
	p.cards[0].Max.Y = both.Min.Y + rows[0]
	p.cards[1].Min.Y = both.Min.Y + rows[0]
}

// room returns the parts of a plan that the screen draws.
func (p plan) room() view.Room {
	room := view.Room{Talk: p.talk, Card: p.result, Analysis: p.analysis, Story: p.story}
	if !p.analysis.Empty() {
		room.Moves = p.moves
	}
	return room
}

// A column hands out panels from the top down, against the right edge of its area.
type column struct {
	area image.Rectangle // what has not been handed out yet
	// freeFrom returns the first column of the screen that is free on a line and on all lines above it.
	freeFrom func(y int) int
	cramped  bool
}

// widthFor returns how wide the next panel could be if it had some number of rows.
func (c *column) widthFor(rows int) int { return c.area.Max.X - c.freeFrom(c.area.Min.Y+rows-1) }

// take returns the next panel. It lines up with the lowest panel, unless that would be less than its preferred width.
func (c *column) take(rows, minWidth, preferredWidth int) image.Rectangle {
	aligned := min(c.widthFor(c.area.Dy())-1, maxPanelWidth)
	width := min(max(aligned, preferredWidth), c.widthFor(rows))
	if width < minWidth || rows > c.area.Dy() {
		c.cramped = true
	}
	panel := c.area
	panel.Min.X = panel.Max.X - width
	panel.Max.Y = min(panel.Min.Y+rows, panel.Max.Y)
	c.area.Min.Y = panel.Max.Y
	return panel
}
