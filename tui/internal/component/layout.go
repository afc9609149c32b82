// Package component has the widgets that the screens share: panels, tabs, buttons, text inputs, forms, lists and
// dialogs. They wrap Bubbles where it has the widget, and add the mouse, the theme and the cursor's position.
//
// A component is a model that its screen owns. Its Update changes it in place, and its View has no side effects.
package component

import (
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/ui"
)

// Fit returns one line, which may be styled, cut or padded to exactly a width.
func Fit(line string, width int) string {
	width = max(width, 0)
	actual := lipgloss.Width(line)
	if actual > width {
		line = ansi.Truncate(line, width, "…")
		actual = lipgloss.Width(line)
	}
	return line + strings.Repeat(" ", width-actual)
}

// Spread returns a line of width columns, with one text at its left end and another at its right end.
func Spread(left, right string, width int) string {
	if right == "" {
		return Fit(left, width)
	}
	return Fit(Fit(left, width-lipgloss.Width(right)-1)+" "+right, width)
}

// Wrap breaks plain text into lines. Unlike Lip Gloss, it also breaks between Chinese characters.
func Wrap(text string, width int) string { return strings.Join(canvas.Wrap(text, width), "\n") }

// Beside joins blocks from left to right, with a gap between them. Every line of a block must have the same width, as
// in a [Panel]. That makes it much faster than [lipgloss.JoinHorizontal], which measures every line again.
func Beside(gap int, blocks ...string) string {
	columns := make([][]string, len(blocks))
	height := 0
	for i, block := range blocks {
		columns[i] = strings.Split(block, "\n")
		height = max(height, len(columns[i]))
	}
	rows := make([]string, height)
	cells := make([]string, len(blocks))
	for y := range rows {
		for i, lines := range columns {
			if y < len(lines) {
				cells[i] = lines[y]
			} else {
				cells[i] = strings.Repeat(" ", lipgloss.Width(lines[0]))
			}
		}
		rows[y] = strings.Join(cells, strings.Repeat(" ", gap))
	}
	return strings.Join(rows, "\n")
}

// A Panel is a box with a rounded border, a title and padding.
type Panel struct {
	Title string
	// Note is shown at the right end of the top border.
	Note string
	// Width and Height include the border. With a Height of 0, the panel is as tall as its contents.
	Width, Height int
	Focused       bool
}

const (
	panelPadding = 1
	// PanelChromeWidth is the number of columns that a panel's border and padding take.
	PanelChromeWidth = 2 + 2*panelPadding
	// PanelChromeHeight is the number of rows that a panel's border takes.
	PanelChromeHeight = 2
)

// InnerWidth returns the width of the panel's contents.
func (p Panel) InnerWidth() int { return p.Width - PanelChromeWidth }

// InnerHeight returns the height of the panel's contents.
func (p Panel) InnerHeight() int { return p.Height - PanelChromeHeight }

// Render draws the panel round some contents. It cuts off what does not fit, and does not wrap.
func (p Panel) Render(env *ui.Env, contents string) string {
	border := env.Styles.Border
	title := env.Styles.Strong
	if p.Focused {
		border = env.Styles.FocusedBorder
		title = env.Styles.Accent
	}
	lines := strings.Split(contents, "\n")
	if p.Height > 0 {
		lines = append(lines, make([]string, max(p.InnerHeight()-len(lines), 0))...)[:max(p.InnerHeight(), 0)]
	}
	// Lip Gloss has no titles in borders, and measures each line several times, so the sides are put together here.
	shape := lipgloss.RoundedBorder()
	padding := strings.Repeat(" ", panelPadding)
	left := border.Render(shape.Left) + padding
	right := padding + border.Render(shape.Right)
	var out strings.Builder
	out.WriteString(p.topBorder(env, border, title) + "\n")
	for _, line := range lines {
		out.WriteString(left + Fit(line, p.InnerWidth()) + right + "\n")
	}
	out.WriteString(
		border.Render(shape.BottomLeft + strings.Repeat(shape.Bottom, max(p.Width-2, 0)) + shape.BottomRight),
	)
	return out.String()
}

func (p Panel) topBorder(env *ui.Env, border, titleStyle lipgloss.Style) string {
	shape := lipgloss.RoundedBorder()
	room := max(p.Width-2, 0)
	var title, note string
	if p.Title != "" {
		title = titleStyle.Render(" " + canvas.Fit(p.Title, room-2) + " ")
	}
	room -= lipgloss.Width(title)
	if p.Note != "" && lipgloss.Width(p.Note)+2 < room {
		note = " " + env.Styles.Faint.Render(p.Note) + " "
	}
	line := strings.Repeat(shape.Top, max(room-lipgloss.Width(note), 0))
	return border.Render(shape.TopLeft) + title + border.Render(line) + note + border.Render(shape.TopRight)
}

// Centre puts a block in the middle of a space. It adds blank lines above the block, but none below it.
func Centre(block string, width, height int) string {
	left := strings.Repeat(" ", max(width-lipgloss.Width(block), 0)/2)
	top := strings.Repeat("\n", max(height-lipgloss.Height(block), 0)/2)
	return top + left + strings.ReplaceAll(block, "\n", "\n"+left)
}
