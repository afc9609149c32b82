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
	"jadewar/tui/internal/view"
)

// A moveList is the whole tree, set out in rows.
type moveList struct {
	rows    []row // nil when they are to be set out afresh
	madeAs  listing
	columns columns
	top     int
	follow  bool // the move that is shown is to be scrolled into sight
	inSight bool // it was, when the list was last drawn
}

// A listing is all that the rows depend on, besides the review and the viewer.
type listing struct{ width, changes int }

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
type columns struct{ number, cell, all int }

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
	c, last := columns{all: width}, s.study.Root
	for _, n := range s.study.Root.Line() {
		c.cell, last = max(c.cell, len(n.Move)), n
	}
	c.number = len(strconv.Itoa(max(last.Number, 10)))
	c.cell = c.number + len(" ??") + max(c.cell, len("F10o")) + 1
	return c
}

// addLine sets out a node and its main line. The other moves in a place follow the first of them.
func (s *Screen) addLine(rows []row, n *study.Node, depth int, c columns) []row {
	indent := min(2*depth, max(c.all-c.cell+1, min(depth, 1)))
	// A row holds whole turns of the two sides, so that each has its own columns.
	across := max((c.all+1-indent)/c.cell&^1, 1)
	for open, first := false, true; ; n, first = n.Children[0], false {
		note := s.note(n)
		if !open || note != "" || n.Verb != table.Move || (n.Number-1)%across == 0 && depth == 0 ||
			len(rows[len(rows)-1].nodes) >= across {
			rows = append(rows, row{indent: indent, branches: first && depth > 0})
			if depth == 0 && note == "" && n.Verb == table.Move {
				rows[len(rows)-1].indent = (n.Number - 1) % across * c.cell
			}
		}
		last := &rows[len(rows)-1]
		last.nodes = append(last.nodes, n)
		if indent+c.cell+canvas.Width(note) <= c.all {
			last.text = note
		} else if c.all >= 20 {
			rows = addText(rows, row{indent: indent + 2, text: note, about: n}, c)
		}
		rows = addText(rows, row{indent: indent + 2, text: n.Comment, about: n, comment: true}, c)
		siblings := n.Parent.Children
		leads := siblings[0] == n && len(siblings) > 1
		for _, other := range boardui.Pick(leads, siblings[1:], nil) {
			rows = s.addLine(rows, other, depth+1, c)
		}
		if open = note == "" && n.Comment == "" && !leads && n.Verb == table.Move; len(n.Children) == 0 {
			return rows
		}
	}
}

func addText(rows []row, text row, c columns) []row {
	if text.text == "" {
		return rows
	}
	// Wrapping takes time that grows with the square of a paragraph's length, so a huge one is wrapped in parts.
	const longestPart = 5000
	for paragraph := range strings.SplitSeq(text.text, "\n") {
		if paragraph == "" {
			text.text = ""
			rows = append(rows, text)
		}
		for part := range slices.Chunk([]rune(paragraph), longestPart) {
			for _, line := range canvas.Wrap(string(part), max(c.all-text.indent, 4)) {
				text.text = line
				rows = append(rows, text)
			}
		}
	}
	return rows
}

func (s *Screen) drawMoves(f *boardui.Frame, r image.Rectangle) {
	l, root, inside := &s.moves, s.study.Root, f.Card(r, s.T("Moves"), "")
	if now := (listing{inside.Dx(), s.study.Changes()}); l.rows == nil || l.madeAs != now {
		l.follow = l.follow || l.inSight
		l.madeAs, l.columns = now, s.columns(inside.Dx())
		l.rows = addText([]row{}, row{text: root.Comment, about: root, comment: true}, l.columns)
		if len(root.Children) > 0 {
			l.rows = s.addLine(l.rows, root.Children[0], 0, l.columns)
		}
	}
	here := slices.IndexFunc(l.rows, func(r row) bool { return slices.Contains(r.nodes, s.node()) })
	if l.follow {
		margin := min(2, (inside.Dy()-1)/2)
		l.top = min(max(l.top, here+margin+1-inside.Dy()), here-margin)
	}
	l.top, l.follow = max(min(l.top, len(l.rows)-inside.Dy()), 0), false
	l.inSight = here >= l.top && here < l.top+inside.Dy()
	f.OnWheel(r, func(lines int) { l.top += lines })
	f.Within(image.Rect(inside.Min.X, inside.Min.Y, r.Max.X, r.Max.Y), func() {
		for i, row := range l.rows[l.top:min(l.top+max(inside.Dy(), 0), len(l.rows))] {
			s.drawRow(f, boardui.Row(inside.Min.X+row.indent, inside.Min.Y+i, inside.Dx()-row.indent), row)
		}
	})
}

func (s *Screen) drawRow(f *boardui.Frame, r image.Rectangle, row row) {
	c, x, y := s.moves.columns, r.Min.X, r.Min.Y
	if row.branches {
		f.Set(x-min(row.indent, 2), y, '└', f.Faint)
	}
	if row.about != nil {
		f.OnClick(r, func() { s.visit(row.about) })
	}
	for _, n := range row.nodes {
		ink, at := s.game.MoveInk(f.Theme, &s.mirror.State, n.Seat, n.Move), x
		if n.Verb == table.Move {
			number := strconv.Itoa(n.Number)
			at = f.Text(x, y, strings.Repeat(" ", max(c.number-len(number), 0))+number, f.Faint) + 1
		} else {
			ink = s.game.Ink(f.Theme, s.mirror.Player(n.Seat))
		}
		at = f.Text(
			at,
			y,
			s.label(n),
			boardui.Pick(n == s.node(), boardui.Pick(f.Coloured(), ink.Face, f.Focus), ink.Text),
		)
		if mark := s.mark(n); mark != "" {
			f.Text(at, y, string(mark), markStyle(f, mark))
		} else if s.game.IsFight(n.Event) {
			f.Set(at, y, '*', f.Faint)
		}
		f.OnClick(boardui.Row(x, y, c.cell).Intersect(r), func() { s.visit(n) })
		x += c.cell
	}
	f.Text(x, y, row.text, boardui.Pick(row.comment, f.Normal, f.Faint))
}
