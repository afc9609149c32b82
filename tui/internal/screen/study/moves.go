package study

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"jadewar/internal/learning/study"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/view"
)

// A moveList is the whole tree, laid out in rows.
type moveList struct {
	// rows is nil when they must be laid out again.
	rows    []row
	key     rowsKey
	columns columns
	// labels has the moves that have been drawn since the rows were laid out.
	labels map[*study.Node]view.MoveLabel
	// top is the index of the first visible row.
	top int
	// scrollToCurrent asks the next frame to bring the current move into view.
	scrollToCurrent bool
	// currentIsVisible says whether the last frame showed the current move.
	currentIsVisible bool
}

// A rowsKey is all that the rows depend on, besides the review and the viewer.
type rowsKey struct {
	width, changes int
	theme          *theme.Theme
}

// A row is some moves, perhaps with a note after the last, or else a line of text about a move.
type row struct {
	indent   int
	branches bool // it starts a variation
	nodes    []*study.Node
	text     string
	about    *study.Node
	comment  bool // the text is the player's own
}

// columns are the widths that every move is given, so that they line up.
type columns struct{ number, cell, total int }

func (s *Screen) label(n *study.Node) string {
	switch n.Verb {
	case table.Move:
		return view.Written(n.Move)
	case table.Surrender:
		return s.T("%s: %s", s.name(n.Seat), s.Translate(s.game.About().GiveUp))
	case table.Peace:
		return s.T("PEACE")
	}
	return s.T("missed turn")
}

func (s *Screen) columns(width int) columns {
	c := columns{total: width}
	lastNumber := 0
	for _, n := range s.study.Root.Line() {
		c.cell = max(c.cell, len(n.Move))
		lastNumber = n.Number
	}
	c.number = len(strconv.Itoa(max(lastNumber, 10)))
	if _, hasLabels := s.board.(view.MoveLabeller); hasLabels {
		c.cell = labelWidth
	}
	c.cell = c.number + len(" ??") + max(c.cell, len("F10o")) + 1
	return c
}

// addLine lays out a node and its main line. The other moves in a place follow the first of them.
func (s *Screen) addLine(rows []row, n *study.Node, depth int, c columns) []row {
	indent := min(2*depth, max(c.total-c.cell+1, min(depth, 1)))
	// A row holds whole turns of the two sides, so that each has its own columns.
	across := max((c.total+1-indent)/c.cell&^1, 1)
	isRowOpen := false
	for first := n; ; n = n.Children[0] {
		note := s.note(n)
		isPlainMove := note == "" && n.Verb == table.Move
		column := (n.Number - 1) % across
		if !isRowOpen || !isPlainMove || column == 0 && depth == 0 || len(rows[len(rows)-1].nodes) >= across {
			next := row{indent: indent, branches: n == first && depth > 0}
			if depth == 0 && isPlainMove {
				next.indent = column * c.cell
			}
			rows = append(rows, next)
		}
		rows = addNode(rows, n, note, indent, c)
		variations := variationsOf(n)
		for _, other := range variations {
			rows = s.addLine(rows, other, depth+1, c)
		}
		if len(n.Children) == 0 {
			return rows
		}
		isRowOpen = isPlainMove && n.Comment == "" && len(variations) == 0
	}
}

// variationsOf returns the other moves in the place of n, if n is the first of them.
func variationsOf(n *study.Node) []*study.Node {
	if siblings := n.Parent.Children; siblings[0] == n {
		return siblings[1:]
	}
	return nil
}

// addNode puts a node at the end of the last row, followed by the review's note and the player's comment.
func addNode(rows []row, n *study.Node, note string, indent int, c columns) []row {
	const minWidthForNotes = 20
	last := &rows[len(rows)-1]
	last.nodes = append(last.nodes, n)
	if indent+c.cell+canvas.Width(note) <= c.total {
		last.text = note
	} else if c.total >= minWidthForNotes {
		rows = addText(rows, row{indent: indent + 2, text: note, about: n}, c)
	}
	return addText(rows, row{indent: indent + 2, text: n.Comment, about: n, comment: true}, c)
}

func addText(rows []row, text row, c columns) []row {
	if text.text == "" {
		return rows
	}
	// Wrapping takes time that grows with the square of a paragraph's length, so a huge one is wrapped in parts.
	const maxPartLength = 5000
	for paragraph := range strings.SplitSeq(text.text, "\n") {
		if paragraph == "" {
			text.text = ""
			rows = append(rows, text)
		}
		for part := range slices.Chunk([]rune(paragraph), maxPartLength) {
			for _, line := range canvas.Wrap(string(part), max(c.total-text.indent, 4)) {
				text.text = line
				rows = append(rows, text)
			}
		}
	}
	return rows
}

// layOutMoves makes the rows of the list again, if the tree, the width or the theme has changed.
func (s *Screen) layOutMoves(t *theme.Theme, width int) {
	l := &s.moves
	key := rowsKey{width: width, changes: s.study.Changes(), theme: t}
	if l.rows != nil && l.key == key {
		return
	}
	root := s.study.Root
	l.key = key
	l.columns = s.columns(width)
	l.labels = map[*study.Node]view.MoveLabel{}
	l.scrollToCurrent = l.scrollToCurrent || l.currentIsVisible
	l.rows = addText([]row{}, row{text: root.Comment, about: root, comment: true}, l.columns)
	if len(root.Children) > 0 {
		l.rows = s.addLine(l.rows, root.Children[0], 0, l.columns)
	}
}

// scroll keeps a window of some height within the rows, and brings the current node into it if that was asked for.
func (l *moveList) scroll(current *study.Node, height int) {
	const maxMargin = 2
	here := slices.IndexFunc(l.rows, func(r row) bool { return slices.Contains(r.nodes, current) })
	if l.scrollToCurrent {
		margin := min(maxMargin, (height-1)/2)
		l.top = min(max(l.top, here+margin+1-height), here-margin)
	}
	l.scrollToCurrent = false
	l.top = max(min(l.top, len(l.rows)-height), 0)
	l.currentIsVisible = here >= l.top && here < l.top+height
}

func (s *Screen) drawMoves(f *boardui.Frame, r image.Rectangle) {
	panel := f.NewAdaptivePanel(r, s.T("Moves"), "")
	panel.Draw(f)
	inside := panel.Inside()
	s.layOutMoves(f.Theme, inside.Dx())
	l := &s.moves
	l.scroll(s.node(), inside.Dy())
	f.OnWheel(r, func(lines int) { l.top += lines })
	f.Within(image.Rect(inside.Min.X-1, inside.Min.Y, inside.Max.X+1, inside.Max.Y), func() {
		for i, row := range l.rows[l.top:min(l.top+inside.Dy(), len(l.rows))] {
			s.drawRow(f, boardui.Row(inside.Min.X+row.indent, inside.Min.Y+i, inside.Dx()-row.indent), row)
		}
	})
}

func (s *Screen) drawRow(f *boardui.Frame, r image.Rectangle, row row) {
	c := s.moves.columns
	x, y := r.Min.X, r.Min.Y
	if row.branches {
		f.Set(x-min(row.indent, 2), y, '└', f.Faint)
	}
	if row.about != nil {
		f.OnClick(r, func() { s.visit(row.about) })
	}
	for _, n := range row.nodes {
		s.drawNode(f, boardui.Row(x, y, c.cell).Intersect(r), n)
		x += c.cell
	}
	style := f.Faint
	if row.comment {
		style = f.Normal
	}
	f.Text(x, y, row.text, style)
}

// drawNode draws one step of the list, with its number and the review's mark.
func (s *Screen) drawNode(f *boardui.Frame, r image.Rectangle, n *study.Node) {
	x, y := r.Min.X, r.Min.Y
	f.OnClick(r, func() { s.visit(n) })
	ink := s.game.Ink(f.Theme, s.mirror.Player(n.Seat))
	if n.Verb == table.Move {
		ink = s.game.MoveInk(f.Theme, &s.mirror.State, n.Seat, n.Move)
		s.addListedMove(f, r, n.Move, n.Seat)
		f.Right(boardui.Row(x, y, s.moves.columns.number), y, strconv.Itoa(n.Number), f.Faint)
		x += s.moves.columns.number + 1
	}
	mark := s.mark(n)
	label, hasLabel := s.nodeLabel(f, n)
	style := nodeStyle(f, ink, n == s.node(), hasLabel)
	if hasLabel {
		x = drawLabel(f, boardui.Row(x, y, r.Max.X-x-len(mark)), label, style)
	} else {
		x = f.Text(x, y, s.label(n), style)
	}
	f.Text(x, y, string(mark), markStyle(f, mark))
}

func nodeStyle(f *boardui.Frame, ink theme.Ink, isShown, hasLabel bool) canvas.Style {
	switch {
	case isShown && (hasLabel || !f.Coloured()):
		return f.Focus
	case isShown:
		return ink.Face
	case hasLabel:
		return f.Normal
	}
	return ink.Text
}
