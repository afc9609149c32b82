package jadeview

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"

	"jadewar/jade"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/view"
)

// The panels stand to the right of the board. The upper ones are wider where they
// must be, and reach into the corner that the rhombus leaves free.
const (
	playersWidth, playersRows = 24, 6
	countsWidth, countsRows   = 17, 4
	movesWidth                = 12
	studyWidth                = 30 // of the moves, unless the terminal is narrow
	widestPanel               = 40
	talkRows                  = 3 // below the board
	sideTalkRows              = 8 // beside it
)

// arrange picks the largest drawing that fits beside the panels, or scrolls the densest.
// It returns the panels' right edge, and the room for talk if that goes below the board.
func (b *board) arrange(f *boardui.Frame, area image.Rectangle, talk bool) (right int, below image.Rectangle) {
	talkBeside := func(l layout) bool {
		return l.rightEdge(playersRows+sideTalkRows+1)+playersWidth <= area.Dx() && area.Dy() >= 26
	}
	l, fits := fit(f, b.game.Rules().Size, func(l layout) bool {
		size := l.bounds().Size()
		wide := max(
			size.X+movesWidth,
			l.rightEdge(playersRows)+playersWidth,
			l.rightEdge(playersRows+countsRows+1)+countsWidth,
		)
		if b.stage.Annotations() != nil {
			wide = max(
				size.X+boardui.Pick(area.Dx() < 100, movesWidth, studyWidth),
				l.rightEdge(playersRows)+playersWidth,
			)
		}
		return wide <= area.Dx() && size.Y+boardui.Pick(talk && !talkBeside(l), talkRows, 0) <= area.Dy()
	})
	size := l.bounds().Size()
	if spare := area.Dy() - max(size.Y, 16); talk && (spare >= talkRows || !fits) {
		below, area.Max.Y = area, area.Max.Y-min(max(spare, talkRows), 10)
		below.Min.Y = area.Max.Y
	}
	if fits {
		width := min(size.X+widestPanel+2, area.Dx())
		l.origin = area.Min.Add(image.Pt((area.Dx()-width)/2, (area.Dy()-size.Y)/2))
		b.layout, b.window = l, l.bounds()
		return l.origin.X + width, below
	}
	b.window = image.Rect(area.Min.X, area.Min.Y, area.Max.X-playersWidth, area.Max.Y)
	if b.follow != nil {
		at, room := l.rect(*b.follow).Min, b.window.Size()
		b.scroll = image.Pt(min(max(b.scroll.X, at.X+4-room.X), at.X-6), min(max(b.scroll.Y, at.Y+2-room.Y), at.Y-2))
	}
	most := size.Sub(b.window.Size())
	b.scroll, b.follow = image.Pt(max(min(b.scroll.X, most.X), 0), max(min(b.scroll.Y, most.Y), 0)), nil
	l.origin = area.Min.Sub(b.scroll)
	b.layout = l
	return area.Max.X, below
}

func (b *board) scene() scene {
	s := scene{at: b.game.At, barred: b.barred, lit: b.game.WinningChains(), reached: b.reached}
	s.won = s.lit != nil
	if played := b.game.Played(); played > b.given {
		s.last = &b.moves[played-1].Cell
	}
	notes := b.stage.Annotations()
	if notes != nil {
		b.annotate(&s, notes)
	}
	if b.suggested != nil && b.back == 0 {
		s.ghosts = map[jade.Cell]ghost{b.suggested.Cell: {stone: b.suggested.Stone, chance: noChance, best: true}}
	}
	if b.pointing ||
		(notes == nil || notes.Aiming) && b.myTurn() && (b.game.At(b.cursor) == jade.Empty || notes != nil) {
		s.cursor, s.inHand, s.danger = &b.cursor, boardui.Pick(b.myTurn(), b.atCursor(), jade.Empty), b.dangers() != nil
	}
	if !s.won && b.pointing {
		s.lit = []jade.Chain{b.game.ChainAt(b.cursor)}
	}
	return s
}

func (b *board) annotate(s *scene, notes *view.Annotations) {
	s.numbers, s.ghosts = map[jade.Cell]int{}, map[jade.Cell]ghost{}
	for i := b.given; i < len(b.moves) && notes.Numbers; i++ {
		s.numbers[b.moves[i].Cell] = i + 1
	}
	for i, choice := range slices.Backward(notes.Moves) {
		if move, err := jade.ParseMove(choice.Move); err == nil && b.game.At(move.Cell) == jade.Empty {
			s.ghosts[move.Cell] = ghost{move.Stone, choice.Chance, i == 0}
		}
	}
}

func (b *board) Draw(f *boardui.Frame, needs view.Needs) (room view.Room) {
	area, strip := view.Split(f, needs.StripRows)
	right, below := b.arrange(f, area, needs.Talk)
	room.Strip, room.Talk = strip, below
	b.layout.draw(f, b.window, b.scene())
	scrolls := !b.layout.bounds().In(b.window)
	if scrolls {
		f.Text(b.window.Max.X-2, b.window.Min.Y, "↕↔", f.Accent)
	}
	y, bottom := area.Min.Y, area.Max.Y-below.Dy()
	// next returns the next panel down. All are as wide as the lowest, if that is wide enough.
	next := func(rows int) image.Rectangle {
		left := boardui.Pick(
			scrolls,
			b.window.Max.X,
			b.layout.rightEdge(boardui.Pick(right-b.window.Max.X > playersWidth+2, bottom, y+rows-1)),
		)
		r := image.Rect(
			max(left+boardui.Pick(right-left > playersWidth, 1, 0), right-widestPanel),
			y,
			right,
			min(y+rows, bottom),
		)
		y += rows + 1
		return r
	}
	roomy := area.Dy() >= 36
	if b.stage.Annotations() != nil {
		room.Analysis = next(playersRows + boardui.Pick(roomy, 2, 0))
		room.Moves = next(bottom - y)
		return room
	}
	if !b.state.Over() {
		b.drawPlayers(f, next(playersRows+boardui.Pick(roomy, 4, 0)), roomy)
	} else {
		b.drawPlayers(f, next(3), false)
		y--
		room.Card = next(boardui.Pick(roomy, 10, 7))
	}
	if needs.Talk && below.Empty() {
		room.Talk = next(sideTalkRows)
	}
	if b.state.Playing() && !b.state.NoDeductions && !b.Settings().NoCounts {
		b.drawCounts(f, next(countsRows))
	}
	if bottom-y > 1 {
		b.drawMoves(f, next(bottom-y))
	}
	return room
}

func (b *board) drawPlayers(f *boardui.Frame, r image.Rectangle, roomy bool) {
	inside := f.Card(
		r,
		b.Translate(Game{}.About().Title)+" "+b.game.Rules().Size.String(),
		b.T("move %d", b.game.Played()-b.given),
	)
	goals := [...]string{b.T("all four sides"), b.T("x and o, same way")}
	if roomy {
		goals = [...]string{
			b.T("one chain that touches all four sides"),
			b.T("x and o chains joining the same two sides"),
		}
	}
	rows := max((inside.Dy()-1)/2, 1)
	for role := range jade.Role(2) {
		player, y := b.state.Player(int(role)), inside.Min.Y+rows*int(role)+boardui.Pick(roomy, 1, 0)
		onTurn := b.state.Playing() && b.game.Turn() == role
		note := cmp.Or(b.stage.Badge(f, player), boardui.Pick(player.Wins > 0, "★"+strconv.Itoa(player.Wins), ""))
		end := f.Right(inside, y, note, boardui.Pick(onTurn, f.Accent, f.Strong))
		f.Set(r.Min.X, y, boardui.Pick(onTurn, '▶', ' '), f.Accent)
		x := f.Text(inside.Min.X, y, roleName(b.Language, role), boardui.Pick(onTurn, f.Accent, f.Normal)) + 1
		f.Line(boardui.Row(x, y, end-x-1), y, player.Name, Game{}.Ink(f.Theme, player).Text)
		f.Paragraph(
			image.Rectangle{image.Pt(inside.Min.X, y+1), image.Pt(inside.Max.X, y+min(rows, 3))},
			goals[role],
			f.Faint,
		)
	}
	if b.stage.CanAct() && !b.state.Over() {
		b.drawHand(f, inside.Min.X, inside.Max.Y-1)
	}
}

// drawHand draws the two stones, of which a left click places the one in hand.
func (b *board) drawHand(f *boardui.Frame, x, y int) {
	x = f.Text(x, y, b.T("in hand"), f.Faint) + 1
	for _, stone := range stones {
		ink, held := inkOf(f.Theme, stone), stone == b.inHand
		f.OnClick(boardui.Row(x, y, 5), func() { b.inHand, b.suggested = stone, nil })
		x = f.Text(
			x,
			y,
			fmt.Sprintf(boardui.Pick(held, "[ %s ]", "  %s  "), stone),
			boardui.Pick(held, ink.Face, ink.Text),
		) + 1
	}
}

func (b *board) drawCounts(f *boardui.Frame, r image.Rectangle) {
	inside := f.Card(r, b.T("Stones to join"), "")
	column := func(i int) image.Rectangle { return boardui.Row(inside.Min.X, 0, 3+(i+1)*min((inside.Dx()-3)/3, 7)) }
	for i, way := range [...]string{boardui.Pick(f.ASCII, "|", "↕"), "↔", b.T("all")} {
		f.Right(column(i), inside.Min.Y, way, f.Faint)
	}
	for row, stone := range stones {
		if _, known := b.needs[stone]; !known {
			b.needs[stone] = needsOf(b.game, stone)
		}
		y, n := inside.Min.Y+1+row, b.needs[stone]
		f.Text(inside.Min.X, y, " "+stone.String()+" ", inkOf(f.Theme, stone).Face)
		for i, count := range [...]int{n.down, n.across, n.all} {
			if count >= blocked {
				f.Right(column(i), y, "–", f.Faint)
			} else {
				f.Right(column(i), y, strconv.Itoa(count), boardui.Pick(count <= 2, f.Warning, f.Strong))
			}
		}
	}
}

// drawMoves lists the moves down as many columns as there is room for. A click on one looks back at it.
func (b *board) drawMoves(f *boardui.Frame, r image.Rectangle) {
	const width = 10
	inside, moves := f.Card(r, b.T("Moves"), ""), b.moves[b.given:]
	shown, current := inside.Dy()*max(inside.Dx()/width, 1), len(moves)-1-b.back
	f.OnWheel(r, func(lines int) { b.listBack = max(min(b.listBack-lines, len(moves)-shown), 0) })
	first := max(min(len(moves)-shown-b.listBack, current), 0)
	for i := first; i < min(len(moves), first+shown); i++ {
		at, ink := boardui.Row(
			inside.Min.X+(i-first)/inside.Dy()*width,
			inside.Min.Y+(i-first)%inside.Dy(),
			width,
		), inkOf(
			f.Theme,
			moves[i].Stone,
		)
		x := f.Text(at.Min.X, at.Min.Y, fmt.Sprintf("%3d ", i+1), f.Faint)
		f.Text(x, at.Min.Y, moves[i].String(), boardui.Pick(i == current, ink.Face, ink.Text))
		f.OnClick(at, func() { b.lookBack(len(moves) - 1 - i) })
	}
}
