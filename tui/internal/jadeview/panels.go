package jadeview

import (
	"fmt"
	"image"
	"strconv"

	"jadewar/jade"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// The panel beside the board. Its upper part, with the roles, is wider, and
// reaches into the corner that the rhombus leaves free.
const (
	rolesWidth, rolesRows = 25, 9
	movesWidth            = 15
	widestPanel           = 34
)

// arrange picks the largest drawing that fits beside the panel, or scrolls the densest.
func (b *board) arrange(f *ui.Frame, area image.Rectangle) (right int) {
	l := Layout{Size: b.game.Rules().Size}
	for _, l.Scale = range [...]Scale{Large, Normal, Loose, Dense} {
		if l.Scale == Large && (f.ASCII || !f.Coloured()) {
			continue
		}
		extent := l.Extent()
		if max(extent.X+movesWidth, l.RightEdge(rolesRows-1)+rolesWidth) <= area.Dx() && extent.Y <= area.Dy() {
			width := min(extent.X+widestPanel, area.Dx())
			l.Origin = area.Min.Add(image.Pt((area.Dx()-width)/2, max(area.Dy()-max(extent.Y, 20), 0)/2))
			b.layout, b.window = l, image.Rectangle{l.Origin, l.Origin.Add(extent)}
			return l.Origin.X + width
		}
	}
	b.window = image.Rect(area.Min.X, area.Min.Y, area.Max.X-rolesWidth, area.Max.Y)
	if b.follow != nil {
		at, room := l.Centre(*b.follow), b.window.Size()
		b.scroll = image.Pt(min(max(b.scroll.X, at.X+4-room.X), at.X-6), min(max(b.scroll.Y, at.Y+2-room.Y), at.Y-2))
	}
	most := l.Extent().Sub(b.window.Size())
	b.scroll, b.follow = image.Pt(max(min(b.scroll.X, most.X), 0), max(min(b.scroll.Y, most.Y), 0)), nil
	l.Origin = area.Min.Sub(b.scroll)
	b.layout = l
	return area.Max.X
}

func (b *board) scene() Scene {
	scene := Scene{Game: b.game, Barred: b.barred, Lit: b.game.WinningChains()}
	if len(b.moves) > b.given {
		scene.Last = &b.moves[len(b.moves)-1].Cell
	}
	if b.pointing || b.stage.CanAct() && b.state.Playing() && b.game.At(b.cursor) == jade.Empty {
		scene.Cursor = &b.cursor
	}
	if scene.Lit == nil && b.pointing {
		scene.Lit = []jade.Chain{b.game.ChainAt(b.cursor)}
	}
	return scene
}

func (b *board) Draw(f *ui.Frame, stripRows int) view.Room {
	area, strip := view.Split(f, max(stripRows, 2))
	right := b.arrange(f, area)
	b.layout.Draw(&f.Canvas, f.Theme, b.window, b.scene())
	top := b.window.Min.Y
	left := min(max(b.layout.RightEdge(top+rolesRows-1), right-widestPanel+2), b.window.Max.X+2, right-rolesWidth)
	if b.window.Dy() < b.layout.Extent().Y || b.window.Dx() < b.layout.Extent().X {
		left = b.window.Max.X
		f.Text(left-2, top, "↕↔", f.Accent)
	}
	b.drawRoles(f, image.Rect(left+1, top, right, top+rolesRows))
	left = max(left+1, b.window.Max.X)
	b.drawMoves(f, image.Rect(left, top+rolesRows, right, min(max(b.window.Max.Y, top+20), area.Max.Y)))
	return view.Room{Strip: strip}
}

func (b *board) drawRoles(f *ui.Frame, r image.Rectangle) {
	x := f.Text(r.Min.X, r.Min.Y, b.Phrase(Game{}.About().Title), f.Accent)
	f.Text(x+1, r.Min.Y, b.game.Rules().Size.String(), f.Faint)
	if b.state.Over() {
		result := " " + view.Result(b.Language, Game{}, b.state) + " "
		f.Text(r.Min.X, r.Min.Y+rolesRows-1, result, f.Focus)
	} else if b.stage.CanAct() {
		b.drawHand(f, r.Min.X, r.Min.Y+rolesRows-1)
	}
	goals := [...]string{b.T("one chain that touches all four sides"), b.T("x and o chains joining the same two sides")}
	for role := range jade.Role(2) {
		player, y := b.state.Player(int(role)), r.Min.Y+1+3*int(role)
		mark, style := "  ", f.Normal
		if b.state.Playing() && b.game.Turn() == role {
			mark, style = "▶ ", f.Accent
		}
		note := b.stage.Badge(f, player)
		if note == "" && player.Wins > 0 {
			note = "★" + strconv.Itoa(player.Wins)
		}
		x := f.Text(r.Min.X, y, mark+roleName(b.Language, role), style)
		x = f.Line(ui.Row(x+1, y, r.Max.X-x-2-canvas.Width(note)), y, player.Name, Game{}.Ink(f.Theme, player).Text)
		f.Text(x+1, y, note, f.Strong)
		f.Paragraph(image.Rect(r.Min.X+2, y+1, r.Max.X, y+3), goals[role], f.Faint)
	}
}

// drawHand draws the two stones, of which a left click places the one in hand.
func (b *board) drawHand(f *ui.Frame, x, y int) {
	x = f.Text(x, y, b.T("in hand"), f.Faint) + 1
	for _, stone := range [...]jade.Stone{jade.X, jade.O} {
		label, style := "  "+stone.String()+"  ", Ink(f.Theme, stone).Text
		if stone == b.inHand() {
			label, style = "[ "+stone.String()+" ]", Ink(f.Theme, stone).Face
		}
		f.OnClick(ui.Row(x, y, 5), func() { b.swapHands = stone == jade.O })
		x = f.Text(x, y, label, style) + 1
	}
}

func (b *board) drawMoves(f *ui.Frame, r image.Rectangle) {
	inside := f.Box(r, b.T("Moves"), f.Border, f.Faint)
	moves := b.moves[b.given:]
	pairs := (len(moves) + 1) / 2
	f.OnWheel(r, func(lines int) { b.listBack = max(min(b.listBack-lines, pairs-inside.Dy()), 0) })
	from := max(pairs-inside.Dy()-b.listBack, 0)
	for i := 2 * from; i < min(len(moves), 2*(from+inside.Dy())); i++ {
		move, y := moves[i], inside.Min.Y+i/2-from
		f.Text(inside.Min.X, y, fmt.Sprintf("%3d", i/2+1), f.Faint)
		style := Ink(f.Theme, move.Stone).Text
		if i == len(moves)-1 {
			style = Ink(f.Theme, move.Stone).Face
		}
		f.Text(inside.Min.X+4+i%2*5, y, move.String(), style)
	}
}
