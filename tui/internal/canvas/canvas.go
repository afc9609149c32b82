// Package canvas is a grid of terminal cells. The boards are drawn on one, and the root model puts each frame
// together on one. Start reading at [Canvas].
package canvas

import (
	"image"
	"slices"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

type cell struct {
	char  rune  // 0 for the right half of a wide character
	marks int32 // one more than the index of its combining marks in Canvas.marks, or 0 if it has none
	style Style
	tint  Colour
}

// finalStyle returns a cell's style, with its tint and the base colours filled in where it has no colour.
func (c *Canvas) finalStyle(cell *cell) Style {
	style := cell.style
	if style.BG == 0 {
		style.BG = cell.tint
	}
	if style.BG == 0 {
		style.BG = c.Base.BG
	}
	if style.FG == 0 {
		style.FG = c.Base.FG
	}
	return style
}

// A Canvas is a frame being drawn. Whatever falls outside it is cut off.
type Canvas struct {
	Width, Height int
	// ASCII replaces lines, arrows and other symbols with ASCII characters.
	ASCII bool
	// OnlyASCII shows whatever else is not ASCII as question marks, for a terminal that cannot read UTF-8.
	OnlyASCII bool
	// Base has the colours that are used in place of the terminal's default ones.
	Base  Style
	clip  image.Rectangle
	cells []cell
	marks []string
	out   []byte
}

// Reset makes c a blank canvas of a size.
func (c *Canvas) Reset(width, height int) {
	c.Width, c.Height = max(width, 0), max(height, 0)
	c.clip = c.Bounds()
	c.marks = c.marks[:0]
	c.cells = slices.Grow(c.cells[:0], c.Width*c.Height)
	c.cells = c.cells[:c.Width*c.Height]
	for i := range c.cells {
		c.cells[i] = cell{char: ' '}
	}
}

// Bounds returns the whole canvas.
func (c *Canvas) Bounds() image.Rectangle { return image.Rect(0, 0, c.Width, c.Height) }

// Within runs draw with everything outside r cut off.
func (c *Canvas) Within(r image.Rectangle, draw func()) {
	old := c.clip
	c.clip = r.Intersect(old)
	draw()
	c.clip = old
}

// Set draws a character that is one cell wide.
func (c *Canvas) Set(x, y int, char rune, style Style) {
	if !image.Pt(x, y).In(c.clip) {
		return
	}
	if c.ASCII && char > '~' {
		char = toASCII(char)
	}
	row := c.cells[y*c.Width:][:c.Width]
	// If this overwrites one half of a wide character, the other half is blanked.
	if row[x].char == 0 {
		row[x-1].char = ' '
	}
	if x+1 < c.Width && row[x+1].char == 0 {
		row[x+1].char = ' '
	}
	row[x] = cell{char: char, style: style, tint: row[x].tint}
}

// Text draws s, and returns the column after it.
func (c *Canvas) Text(x, y int, s string, style Style) int {
	last := -1 // This is the index of the cell that a combining mark would go in.
	for _, r := range s {
		char, width := measure(r)
		inside := image.Pt(x, y).In(c.clip) && x+width <= c.clip.Max.X
		switch {
		case width == 0 && char != 0 && last >= 0:
			c.addMark(&c.cells[last], char)
		case width > 0 && inside:
			last = y*c.Width + x
			c.Set(x+width-1, y, ' ', style)
			c.Set(x, y, char, style)
			if width == 2 {
				c.cells[last+1].char = 0
			}
		case width > 0:
			last = -1
		}
		x += width
	}
	return x
}

func (c *Canvas) addMark(to *cell, mark rune) {
	if to.marks == 0 {
		c.marks = append(c.marks, "")
		to.marks = int32(len(c.marks))
	}
	c.marks[to.marks-1] += string(mark)
}

// Centre draws s in the middle of part of a row, cut to fit.
func (c *Canvas) Centre(x, y, width int, s string, style Style) {
	s = Fit(s, width)
	c.Text(x+(width-Width(s))/2, y, s, style)
}

// Fill blanks r.
func (c *Canvas) Fill(r image.Rectangle, style Style) {
	r = r.Intersect(c.clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			c.Set(x, y, ' ', style)
		}
	}
}

// Tint gives r a background, which shows behind whatever is drawn there without one of its own.
func (c *Canvas) Tint(r image.Rectangle, tint Colour) {
	r = r.Intersect(c.clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			c.cells[y*c.Width+x].tint = tint
		}
	}
}

// At returns what has been drawn in a cell.
func (c *Canvas) At(x, y int) (rune, Style) {
	if !image.Pt(x, y).In(c.Bounds()) {
		return 0, Style{}
	}
	cell := &c.cells[y*c.Width+x]
	return cell.char, cell.style
}

// Clear blanks r, and gives it a tint in place of any that it had.
func (c *Canvas) Clear(r image.Rectangle, tint Colour) {
	r = r.Intersect(c.clip)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		// Set blanks the other half of any wide character that an edge cuts through.
		c.Set(r.Min.X, y, ' ', Style{})
		c.Set(r.Max.X-1, y, ' ', Style{})
		row := c.cells[y*c.Width:][r.Min.X:r.Max.X]
		for x := range row {
			row[x] = cell{char: ' ', tint: tint}
		}
	}
}

// String returns the frame for a terminal. Each line also erases whatever was to the right of it.
func (c *Canvas) String() string { return c.render(true) }

// Plain returns the frame with no escape sequences.
func (c *Canvas) Plain() string { return c.render(false) }

// Block returns the frame as styled lines that all have its width, for joining with other text.
func (c *Canvas) Block() string {
	c.out = c.out[:0]
	for y := range c.Height {
		if y > 0 {
			c.out = append(c.out, '\n')
		}
		c.renderRow(c.cells[y*c.Width:][:c.Width], true)
	}
	return string(c.out)
}

func (c *Canvas) render(styled bool) string {
	c.out = c.out[:0]
	for y := range c.Height {
		if y > 0 {
			c.out = append(c.out, '\n')
		}
		row := c.cells[y*c.Width:][:c.Width]
		for len(row) > 0 && row[len(row)-1].char == ' ' && (!styled || c.finalStyle(&row[len(row)-1]) == Style{}) {
			row = row[:len(row)-1]
		}
		if c.OnlyASCII {
			replaceNonASCII(row)
		}
		c.renderRow(row, styled)
		if styled && len(row) < c.Width {
			c.out = append(c.out, ansi.EraseLineRight...)
		}
	}
	return string(c.out)
}

func (c *Canvas) renderRow(row []cell, styled bool) {
	var style Style
	widthIsUncertain := false
	for x := range row {
		cell := &row[x]
		if cell.char == 0 {
			continue
		}
		if x > 0 && cell.char == ' ' && *cell == row[x-1] && cell.marks == 0 {
			c.out = append(c.out, ' ')
			continue
		}
		if styled && widthIsUncertain {
			// The terminal may have given the last character another width than we did.
			c.out = append(c.out, ansi.CursorHorizontalAbsolute(x+1)...)
		}
		next := c.finalStyle(cell)
		if styled && next != style && (cell.char != ' ' || !next.sameBlank(style)) {
			style = next
			c.out = next.appendSGR(c.out)
		}
		c.out = utf8.AppendRune(c.out, cell.char)
		if cell.marks != 0 {
			c.out = append(c.out, c.marks[cell.marks-1]...)
		}
		widthIsUncertain = cell.marks != 0 || agreedWidth(cell.char) == 0
	}
	if style != (Style{}) {
		c.out = Style{}.appendSGR(c.out)
	}
}
