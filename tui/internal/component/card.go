package component

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"jadewar/tui/internal/canvas"
)

// A Card is a box beside a board. It looks like a [Panel], but it can have a player's colour, a styled caption in each
// corner, or no border. It measures text as the canvas does, so that its edges line up with the board.
type Card struct {
	// Title and Note are at the left and the right of the top edge. Note is left out if both do not fit.
	Title, Note string
	// Footer and FooterNote are the same for the bottom edge. A card with no border does not show them.
	Footer, FooterNote string
	// Width and Height include the border.
	Width, Height int
	Border        canvas.Style
	// Borderless leaves only the padding at the sides, and a row for the title if there is one.
	Borderless bool
}

// Margins returns how many rows and columns lie between each edge of the card and its contents.
func (c Card) Margins() (top, bottom, side int) {
	switch {
	case !c.Borderless:
		return 1, 1, 1 + panelPadding
	case c.Title != "":
		return 1, 0, panelPadding
	}
	return 0, 0, panelPadding
}

// InnerSize returns the width and the height of the card's contents.
func (c Card) InnerSize() (width, height int) {
	top, bottom, side := c.Margins()
	return max(c.Width-2*side, 0), max(c.Height-top-bottom, 0)
}

// Render draws the card round some styled lines. It cuts off what does not fit, and does not wrap.
func (c Card) Render(lines []string) string {
	const bytesPerRowForStyles = 64
	shape := lipgloss.RoundedBorder()
	width, height := c.InnerSize()
	left, right := " ", " "
	var out strings.Builder
	out.Grow(max(c.Width+bytesPerRowForStyles, 0) * (height + PanelChromeHeight))
	if !c.Borderless {
		left = c.Border.Render(shape.Left) + left
		right += c.Border.Render(shape.Right)
		out.WriteString(c.edge(shape.TopLeft, c.Title, c.Note, shape.TopRight) + "\n")
	} else if c.Title != "" {
		out.WriteString(left + c.heading(width) + right + "\n")
	}
	for i := range height {
		line := ""
		if i < len(lines) {
			line = lines[i]
		}
		out.WriteString(left)
		writeFitted(&out, line, width)
		out.WriteString(right)
		out.WriteByte('\n')
	}
	if !c.Borderless {
		out.WriteString(c.edge(shape.BottomLeft, c.Footer, c.FooterNote, shape.BottomRight))
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func writeFitted(out *strings.Builder, line string, width int) {
	spare := width - canvas.StyledWidth(line)
	if spare < 0 {
		line = Fit(line, width)
	}
	out.WriteString(line)
	for range spare {
		out.WriteByte(' ')
	}
}

// heading returns the first row of a card that has no border.
func (c Card) heading(width int) string {
	gap := width - canvas.StyledWidth(c.Title) - canvas.StyledWidth(c.Note)
	if gap < 1 {
		return Fit(c.Title, width)
	}
	return c.Title + strings.Repeat(" ", gap) + c.Note
}

// CaptionWidth returns the room for a caption on an edge of the border that also has a note, which may be empty.
func (c Card) CaptionWidth(note string) int {
	const corners, spaces = 2, 2
	if note == "" {
		return c.Width - corners - spaces
	}
	return c.Width - corners - spaces - canvas.StyledWidth(note) - spaces
}

// FitsCaptions reports whether an edge of the border has room for both a caption and a note.
func (c Card) FitsCaptions(caption, note string) bool {
	return canvas.StyledWidth(caption) <= c.CaptionWidth(note)
}

// edge returns the top or the bottom of the border, with its captions.
func (c Card) edge(leftCorner, caption, note, rightCorner string) string {
	if !c.FitsCaptions(caption, note) {
		note = ""
	}
	if !c.FitsCaptions(caption, "") {
		caption = Fit(caption, c.CaptionWidth(""))
	}
	left := c.Border.Render(leftCorner) + withSpaces(caption)
	right := withSpaces(note) + c.Border.Render(rightCorner)
	length := max(c.Width-canvas.StyledWidth(left)-canvas.StyledWidth(right), 0)
	return left + c.Border.Render(strings.Repeat(lipgloss.RoundedBorder().Top, length)) + right
}

func withSpaces(caption string) string {
	if caption == "" {
		return ""
	}
	return " " + caption + " "
}

// Centred returns a styled line with enough spaces before it to put it in the middle of a width.
func Centred(line string, width int) string {
	return strings.Repeat(" ", max(width-canvas.StyledWidth(line), 0)/2) + line
}

// Paragraph wraps plain text, and returns its lines in a style.
func Paragraph(text string, width int, style canvas.Style) []string {
	lines := canvas.Wrap(text, width)
	for i, line := range lines {
		lines[i] = style.Render(line)
	}
	return lines
}

// RightAligned returns a styled line with enough spaces before it to fill a width.
func RightAligned(line string, width int) string {
	return strings.Repeat(" ", max(width-canvas.StyledWidth(line), 0)) + line
}
