package jadeview

import (
	"fmt"
	"image"
	"strconv"

	"jadewar/jade"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/view"
)

// Draw implements [view.Board].
func (b *board) Draw(f *boardui.Frame, needs view.Needs) view.Room {
	area, strip := view.Split(f, needs.StripRows)
	p, scrolls := arrange(f, b.game.Rules().Size, request{
		area:      area,
		talk:      needs.Talk,
		talkBoxes: [2]bool{needs.TalkBoxes[jade.Cross], needs.TalkBoxes[jade.Parallel]},
		counts:    !b.state.NoDeductions && !b.Settings().NoCounts,
		over:      b.state.Over(),
		study:     b.stage.Annotations() != nil,
	})
	if scrolls {
		b.scroll = p.layout.scrollTo(b.scroll, p.window.Size(), b.follow)
		b.follow = nil
		p.layout.origin = p.window.Min.Sub(b.scroll)
	}
	b.layout, b.window = p.layout, p.window
	room := p.room()
	room.Strip = strip
	b.listed = b.listed[:0]
	if b.stage.Annotations() == nil {
		b.drawHeading(f, p)
		for role := range jade.Role(len(p.cards)) {
			room.TalkBoxes[role] = b.drawPlayer(f, p.cards[role], role)
		}
		b.drawCounts(f, p.counts)
		b.drawMoves(f, p.moves)
	}
	// The board is drawn after the list of moves, which says which move is under the pointer.
	b.layout.draw(f, b.window, b.scene())
	if scrolls {
		f.Text(b.window.Max.X-2, b.window.Min.Y, "↕↔", f.Accent)
	}
	return room
}

// drawPanel draws a rounded border with a title, like a component.Panel, and returns the padded inside.
func drawPanel(f *boardui.Frame, r image.Rectangle, title string, border canvas.Style) image.Rectangle {
	inside := f.Box(r, "", border, f.Strong)
	if title != "" {
		f.Text(inside.Min.X, r.Min.Y, " "+canvas.Fit(title, inside.Dx()-2)+" ", f.Strong)
	}
	inside.Min.X++
	inside.Max.X--
	return inside
}

func (b *board) drawHeading(f *boardui.Frame, p plan) {
	r := boardui.Row(p.heading.Min.X+2, p.heading.Min.Y, p.heading.Dx()-4)
	r.Max.X = f.Right(r, r.Min.Y, b.T("move %d", b.game.Played()-b.setupMoves), f.Faint) - 1
	f.Line(r, r.Min.Y, b.Translate(Game{}.About().Title)+" "+b.game.Rules().Size.String(), f.Faint)
}

// drawPlayer draws a player's card. It returns the talk box, which takes the rows that the card has to spare.
func (b *board) drawPlayer(f *boardui.Frame, r image.Rectangle, role jade.Role) image.Rectangle {
	onTurn := b.state.Playing() && b.game.Turn() == role
	border := f.Border
	if onTurn {
		border = canvas.Style{FG: f.Accent.FG, Bold: !f.Coloured()}
	}
	inside := drawPanel(f, r, "", border)
	b.drawTitle(f, r, role, onTurn)
	f.Line(inside, inside.Min.Y, b.goal(role, inside.Dx()), f.Faint)
	if b.stage.CanAct() && !b.state.Over() && b.state.Seat == int(role) {
		b.drawHand(f, image.Pt(r.Min.X+1, r.Max.Y-1))
	}
	inside.Min.Y++
	if inside.Empty() {
		return image.Rectangle{}
	}
	f.Tint(inside, f.Panel)
	return inside
}

// drawTitle writes a player's role, name, wins and clock on the border of their card.
func (b *board) drawTitle(f *boardui.Frame, card image.Rectangle, role jade.Role, onTurn bool) {
	const minNameWidth = 6
	player := b.state.Player(int(role))
	line := boardui.Row(card.Min.X+1, card.Min.Y, card.Dx()-2)
	title := " " + roleName(b.Language, role) + " "
	style := f.Normal
	if onTurn {
		title = " ▶" + title
		style = f.Accent
	}
	line.Min.X = f.Text(line.Min.X, line.Min.Y, title, style)

	if note, noteStyle := b.note(f, role, onTurn); note != "" {
		note = " " + note + " "
		if line.Dx()-canvas.Width(note) > min(canvas.Width(player.Name), minNameWidth) {
			line.Max.X = f.Right(line, line.Min.Y, note, noteStyle)
		} else {
			f.Right(line, card.Max.Y-1, note, noteStyle)
		}
	}
	f.Text(line.Min.X, line.Min.Y, canvas.Fit(player.Name, line.Dx()-1)+" ", Game{}.Ink(f.Theme, player).Text)
}

// note returns a player's badge, or else their number of wins.
func (b *board) note(f *boardui.Frame, role jade.Role, onTurn bool) (string, canvas.Style) {
	player := b.state.Player(int(role))
	note := b.stage.Badge(f, player)
	if note == "" && player.Wins > 0 {
		note = "★" + strconv.Itoa(player.Wins)
	}
	switch {
	case b.stage.ShortOfTime(int(role)):
		style := f.Warning
		style.Reverse = true
		return note, style
	case onTurn:
		return note, f.Accent
	default:
		return note, f.Normal
	}
}

// goal says how a role wins, in full if the words of both roles fit in a width.
func (b *board) goal(role jade.Role, width int) string {
	cross, parallel := b.T("one chain that touches all four sides"), b.T("x and o chains joining the same two sides")
	if max(canvas.Width(cross), canvas.Width(parallel)) > width {
		cross, parallel = b.T("all four sides"), b.T("x and o, same way")
	}
	if role == jade.Cross {
		return cross
	}
	return parallel
}

// drawHand draws a button for each stone. A left click on the board places the one that is in hand.
func (b *board) drawHand(f *boardui.Frame, at image.Point) {
	x := f.Text(at.X, at.Y, " "+b.T("in hand")+" ", f.Faint)
	for _, stone := range stones {
		ink := inkOf(f.Theme, stone)
		label, style := " "+stone.String()+" ", ink.Text
		if stone == b.inHand {
			label, style = "["+stone.String()+"]", ink.Face
		}
		f.OnClick(boardui.Row(x, at.Y, len(label)), func() { b.takeInHand(stone) })
		x = f.Text(x, at.Y, label, style)
	}
	f.Set(x, at.Y, ' ', f.Normal)
}

func (b *board) drawCounts(f *boardui.Frame, r image.Rectangle) {
	const stoneWidth, maxColumnWidth = 3, 7
	if r.Empty() || !b.state.Playing() {
		return
	}
	inside := drawPanel(f, r, b.T("Stones to join"), f.Border)
	columnWidth := min((inside.Dx()-stoneWidth)/3, maxColumnWidth)
	column := func(i int) image.Rectangle { return boardui.Row(inside.Min.X, 0, stoneWidth+(i+1)*columnWidth) }
	for i, heading := range [...]string{"↕", "↔", b.T("all")} {
		f.Right(column(i), inside.Min.Y, heading, f.Faint)
	}
	for row, stone := range stones {
		if _, known := b.needs[stone]; !known {
			b.needs[stone] = needsOf(b.game, stone)
		}
		y := inside.Min.Y + 1 + row
		needed := b.needs[stone]
		f.Text(inside.Min.X, y, " "+stone.String()+" ", inkOf(f.Theme, stone).Face)
		for i, count := range [...]int{needed.down, needed.across, needed.all} {
			text, style := formatCount(f, count)
			f.Right(column(i), y, text, style)
		}
	}
}

func formatCount(f *boardui.Frame, count int) (string, canvas.Style) {
	const maxUrgentCount = 2
	switch {
	case count >= blocked:
		return "–", f.Faint
	case count <= maxUrgentCount:
		return strconv.Itoa(count), f.Warning
	default:
		return strconv.Itoa(count), f.Strong
	}
}

// A listEntry is where a move was last drawn in the list of moves.
type listEntry struct {
	area  image.Rectangle
	index int // in the game's moves
}

// drawMoves lists the moves down as many columns as there is room for. A click on one looks back at it.
func (b *board) drawMoves(f *boardui.Frame, r image.Rectangle) {
	const entryWidth, columnGap = 8, 2
	if r.Empty() {
		return
	}
	inside := drawPanel(f, r, b.T("Moves"), f.Border)
	moves := b.moves[b.setupMoves:]
	capacity := inside.Dy() * max((inside.Dx()+columnGap)/(entryWidth+columnGap), 1)
	current := len(moves) - 1 - b.movesBack
	f.OnWheel(r, func(lines int) { b.listScroll = max(min(b.listScroll-lines, len(moves)-capacity), 0) })
	first := max(min(len(moves)-capacity-b.listScroll, current), 0)
	for i := first; i < min(len(moves), first+capacity); i++ {
		col, row := (i-first)/inside.Dy(), (i-first)%inside.Dy()
		at := boardui.Row(inside.Min.X+col*(entryWidth+columnGap), inside.Min.Y+row, entryWidth)
		ink := inkOf(f.Theme, moves[i].Stone)
		style := ink.Text
		if b.pointer != nil && b.pointer.In(at) {
			style = f.Focus
		} else if i == current {
			style = ink.Face
		}
		x := f.Text(at.Min.X, at.Min.Y, fmt.Sprintf("%3d ", i+1), f.Faint)
		f.Text(x, at.Min.Y, moves[i].String(), style)
		f.OnClick(at, func() { b.lookBack(len(moves) - 1 - i) })
		b.listed = append(b.listed, listEntry{area: at, index: b.setupMoves + i})
	}
}
