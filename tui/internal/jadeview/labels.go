package jadeview

import (
	"image"
	"strconv"

	"jadewar/jade"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
)

// drawSides draws a dashed line along each side that a stone touches.
func (p *painter) drawSides() {
	for row := range p.size.Rows {
		first := jade.Cell{Row: row}
		last := jade.Cell{Row: row, Col: p.size.Cols - 1}
		y := p.centre(first).Y
		p.drawDash(boardui.Row(p.rect(first).Min.X-1, y, 1), '┃', jade.Left, row)
		p.drawDash(boardui.Row(p.rect(last).Max.X, y, 1), '┃', jade.Right, row)
	}
	// Without a row of their own, the dashes must fit in the notches between the cells.
	topWidth, bottomWidth := max(p.cols-3, 1), max(p.cols-3, 1)
	if p.labels == tightLabels {
		bottomWidth = 1
	}
	bounds := p.bounds()
	for col := range p.size.Cols - 1 {
		top := p.rect(jade.Cell{Col: col}).Max.X
		bottom := p.rect(jade.Cell{Row: p.size.Rows - 1, Col: col}).Max.X
		p.drawDash(boardui.Row(top-topWidth/2, bounds.Min.Y, topWidth), '━', jade.Top, col)
		p.drawDash(boardui.Row(bottom-bottomWidth/2, bounds.Max.Y-1, bottomWidth), '━', jade.Bottom, col)
	}
}

// drawDash draws one dash of a side. If both colours touch the side, its dashes alternate between them.
// Without colours, a dash is the stone's letter.
func (p *painter) drawDash(r image.Rectangle, char rune, side jade.Sides, index int) {
	stone := stones[index%len(stones)]
	if !p.reached[stone].Has(side) {
		stone = stone.Other()
	}
	if !p.reached[stone].Has(side) {
		return
	}
	if !p.Coloured() {
		p.Text(r.Min.X, r.Min.Y, stone.String(), p.Strong)
		return
	}
	if p.ASCII && char == '┃' {
		// The heavy line would become #, which marks a barred cell.
		char = '|'
	}
	for x := r.Min.X; x < r.Max.X; x++ {
		p.Set(x, r.Min.Y, char, inkOf(p.Theme, stone).Text)
	}
}

// labelStyles returns the styles of a cell's number and letter. Those of the cell that is pointed at stand out.
func (p *painter) labelStyles(c jade.Cell) (number, letter canvas.Style) {
	number, letter = p.Faint, p.Faint
	current := p.cursor
	if p.pointed != nil {
		current = &p.pointed.Cell
	}
	if current != nil && current.Row == c.Row {
		number = p.Strong
	}
	if current != nil && current.Col == c.Col {
		letter = p.Strong
	}
	return number, letter
}

func (p *painter) drawNumbers(window image.Rectangle) {
	for row := range p.size.Rows {
		first := jade.Cell{Row: row}
		number := strconv.Itoa(row + 1)
		style, _ := p.labelStyles(first)
		y := p.centre(first).Y
		x := p.rect(first).Min.X - numberWidth
		if x < window.Min.X {
			x = window.Min.X
			p.Fill(boardui.Row(x, y, numberWidth), p.Normal)
		}
		p.Text(x+numberWidth-1-len(number), y, number, style)
		p.Text(p.rect(jade.Cell{Row: row, Col: p.size.Cols - 1}).Max.X+1, y, number, style)
	}
}

// drawLetters draws each column's letter straight above its first visible cell, and straight below its last cell.
func (p *painter) drawLetters(window image.Rectangle) {
	bounds := p.bounds()
	top := max(bounds.Min.Y, window.Min.Y)
	firstRow := (top - bounds.Min.Y) / p.rows
	if firstRow > 0 {
		p.Fill(boardui.Row(window.Min.X, top, window.Dx()), p.Normal)
	}
	for col := range p.size.Cols {
		letter := 'A' + rune(col)
		first := jade.Cell{Row: firstRow, Col: col}
		_, style := p.labelStyles(first)
		p.Set(p.centre(first).X, top, letter, style)
		if p.hasLettersBelow() {
			p.Set(p.centre(jade.Cell{Row: p.size.Rows - 1, Col: col}).X, bounds.Max.Y-1, letter, style)
		}
	}
}
