package jadeview

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"jadewar/internal/engine"
	"jadewar/internal/game/hex"
	"jadewar/jade"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
)

// A scene is a position, and the things that should stand out in it.
type scene struct {
	at      func(jade.Cell) jade.Stone
	last    *jade.Cell
	cursor  *jade.Cell
	inHand  jade.Stone // shown at the cursor
	danger  bool       // A stone at the cursor could let the opponent win.
	pointed *jade.Move // the move under the pointer in a list
	lit     []jade.Chain
	won     bool // The lit chains have won, so the other stones are faded.
	barred  []jade.Cell
	// reached holds, for each stone, the sides to mark in its colour.
	reached [3]jade.Sides
	// numbers are written on stones in place of their letters.
	numbers     map[jade.Cell]int
	suggestions map[jade.Cell]suggestion
}

// A suggestion is a move that the engine recommends, shown on an empty cell.
type suggestion struct {
	stone  jade.Stone
	chance float64
	best   bool
	// mark is written in place of the chance, if it is not "".
	mark string
}

// noChance is the chance of a hint, which comes without one.
const noChance = -1

// These say how much of a stone's colour is blended into the background, or how much white into a lit stone.
const (
	fadedShare = 0.3
	bestShare  = 0.55
	litShare   = 0.35
)

// A painter draws one scene.
type painter struct {
	layout
	*boardui.Frame
	scene
	isLit                [jade.MaxSide][jade.MaxSide]bool
	plainFaces, litFaces [3]canvas.Style // indexed by stone
}

var stones = [...]jade.Stone{jade.X, jade.O}

func inkOf(t *theme.Theme, stone jade.Stone) theme.Ink {
	if stone == jade.X {
		return t.X
	}
	return t.O
}

// draw draws a scene. In a window smaller than the board, the letters and numbers stay in sight.
func (l layout) draw(f *boardui.Frame, window image.Rectangle, s scene) {
	p := &painter{layout: l, Frame: f, scene: s}
	for _, chain := range s.lit {
		for _, c := range chain.Cells {
			p.isLit[c.Row][c.Col] = true
		}
	}
	for _, stone := range stones {
		p.plainFaces[stone], p.litFaces[stone] = p.faces(stone)
	}
	f.Within(window, func() {
		for c := range l.size.Cells() {
			p.drawShape(c)
		}
		if l.labels != noLabels {
			p.drawSides()
		}
		for c := range l.size.Cells() {
			p.drawContents(c)
		}
		if l.labels != noLabels {
			p.drawNumbers(window)
			p.drawLetters(window)
		}
	})
}

// faces returns the styles of a stone outside the lit chains and in them.
func (p *painter) faces(stone jade.Stone) (plain, lit canvas.Style) {
	ink := inkOf(p.Theme, stone)
	plain = ink.Face
	lit = ink.Face
	lit.Bold = true
	switch {
	case p.won && p.Shaded():
		plain = canvas.Style{FG: ink.Text.FG, BG: p.Blend(0, ink.Face.BG, fadedShare)}
	case p.won && p.Coloured():
		plain = p.Blank.Face
	case p.Shaded():
		lit.BG = p.Blend(lit.BG, canvas.RGB(255, 255, 255), litShare)
	}
	return plain, lit
}

func isAt(c jade.Cell, marked *jade.Cell) bool { return marked != nil && *marked == c }

func (p *painter) isPointed(c jade.Cell) bool { return p.pointed != nil && p.pointed.Cell == c }

// isLinked reports whether a cell and its neighbour hold stones of the same colour.
func (p *painter) isLinked(c, step jade.Cell) bool {
	other := hex.Add(c, step)
	return p.size.Has(other) && p.at(c) != jade.Empty && p.at(c) == p.at(other) &&
		!p.isPointed(c) && !p.isPointed(other)
}

// style returns how a cell is filled.
func (p *painter) style(c jade.Cell) canvas.Style {
	switch stone := p.at(c); {
	case p.isPointed(c):
		return p.Focus
	case stone != jade.Empty && p.isLit[c.Row][c.Col]:
		return p.litFaces[stone]
	case stone != jade.Empty:
		return p.plainFaces[stone]
	case isAt(c, p.cursor) && p.danger:
		return p.Danger
	case isAt(c, p.cursor):
		return p.Focus
	case p.suggestions[c].stone != jade.Empty:
		return p.suggestionStyle(p.suggestions[c])
	case canFill(p.Frame):
		return canvas.Style{FG: p.Faint.FG, BG: p.Tiles[1]}
	default:
		return p.Faint
	}
}

func (p *painter) suggestionStyle(s suggestion) canvas.Style {
	ink := inkOf(p.Theme, s.stone)
	if !canFill(p.Frame) {
		return canvas.Style{FG: ink.Text.FG, Bold: s.best, Underline: true}
	}
	share := fadedShare
	if s.best {
		share = bestShare
	}
	return canvas.Style{FG: p.Page.FG, BG: p.Blend(0, ink.Face.BG, share), Bold: s.best}
}

// drawContents writes a cell's letter or number on it, and marks it if it is the last move or under the cursor.
func (p *painter) drawContents(c jade.Cell) {
	r := p.rect(c)
	at := p.centre(c)
	style := p.style(c)
	left, right := p.brackets(c)
	if label := p.label(c, r.Dx()); label != "" {
		style.Underline = style.Underline || left != 0
		p.Centre(r.Min.X, at.Y, r.Dx(), label, style)
		return
	}
	p.Text(at.X, at.Y, p.symbol(c), style)
	switch {
	case left == 0:
	case r.Dx() < len("[x]"):
		p.Set(r.Min.X-1, at.Y, left, p.Strong)
		p.Set(r.Max.X, at.Y, right, p.Strong)
	default:
		p.Set(at.X-1, at.Y, left, style)
		p.Set(at.X+1, at.Y, right, style)
	}
}

// symbol returns the character in the middle of a cell, or "".
func (p *painter) symbol(c jade.Cell) string {
	switch stone := p.at(c); {
	case stone != jade.Empty && p.isLit[c.Row][c.Col] && (!p.Shaded() || p.won):
		return strings.ToUpper(stone.String())
	case stone != jade.Empty:
		return stone.String()
	case p.isPointed(c):
		return p.pointed.Stone.String()
	case slices.Contains(p.barred, c):
		return "#"
	case isAt(c, p.cursor) && p.danger:
		return "!"
	case isAt(c, p.cursor) && p.inHand != jade.Empty && canFill(p.Frame):
		return p.inHand.String()
	case p.shape == brick && !canFill(p.Frame):
		return "·"
	default:
		return ""
	}
}

// brackets returns the characters on the two sides of a cell's symbol, or zeros.
func (p *painter) brackets(c jade.Cell) (left, right rune) {
	switch {
	case p.isPointed(c), isAt(c, p.cursor) && (p.at(c) != jade.Empty || !canFill(p.Frame)):
		return '›', '‹'
	case isAt(c, p.last):
		return '[', ']'
	default:
		return 0, 0
	}
}

// label returns a stone's number or a suggestion's chance, after its letter if that is needed and fits, or else "".
func (p *painter) label(c jade.Cell, width int) string {
	if s, found := p.suggestions[c]; found && !isAt(c, p.cursor) {
		return s.label(width)
	}
	stone := p.at(c)
	if stone == jade.Empty || p.numbers[c] == 0 {
		return ""
	}
	switch number := strconv.Itoa(p.numbers[c]); {
	case len(number) < width && !p.Coloured():
		return stone.String() + number
	case len(number) <= width:
		return number
	default:
		return ""
	}
}

func (s suggestion) label(width int) string {
	switch {
	case width == 1:
		return cmp.Or(s.mark, "?")
	case s.mark != "":
		return s.stone.String() + s.mark
	}
	figure := strings.TrimSuffix(engine.FormatPercent(s.chance), "%")
	if s.chance == noChance || len(figure) >= width {
		figure = "?"
	}
	return s.stone.String() + figure
}
