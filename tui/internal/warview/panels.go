package warview

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"jadewar/fourstate"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/view"
)

// ink returns a seat's colour, which is grey once it is defeated.
func (b *board) ink(f *boardui.Frame, seat fourstate.Seat) theme.Ink {
	ink := Game{}.Ink(f.Theme, b.player(seat))
	if b.view.Defeat(seat) != fourstate.NoCause && b.past == 0 && f.Coloured() {
		ink.Face, ink.Shade, ink.Tint = f.Blank.Face, f.Blank.Shade, f.Panel
	}
	return ink
}

func (b *board) scene(f *boardui.Frame) *scene {
	s := &scene{view: b.drawn, names: namesFor(b.Context), notes: b.notes, targets: b.targets()}
	for _, seat := range b.view.Rules().Seats() {
		s.inks[seat] = b.ink(f, seat)
		if history := b.timeline.history; history != nil && (b.past > 0 || b.view.Defeat(seat) == fourstate.NoCause) {
			s.traces[seat] = history.Latest(seat)
		}
	}
	for slot, kind := range b.draft {
		if p := b.bottom().Home(slot); b.deploying() && kind == fourstate.None && p.Terrain() != fourstate.SafeDepot {
			s.vacant = append(s.vacant, p)
		}
	}
	if b.deploying() {
		// Nearly any piece can be swapped with: lighting them all would hide the army.
		s.targets = slices.DeleteFunc(
			s.targets,
			func(p fourstate.Point) bool { return b.view.At(p).Kind != fourstate.None },
		)
	}
	if b.picked.onMap {
		s.picked = &b.picked.point
	}
	if b.cursor.onMap && (b.keyboard || b.picked != spot{}) {
		s.cursor = &b.cursor.point
	}
	if b.stage.CanAct() {
		s.lit = b.goal
	}
	if b.suggests() {
		s.lit = []fourstate.Point{b.suggested.point}
	}
	if notes := b.stage.Annotations(); notes != nil {
		b.annotate(s, notes)
	}
	return s
}

// Arrange divides an area between the map and a sidebar, which is empty unless that leaves the map more than its least
// width.
func Arrange(area image.Rectangle) (forMap, sidebar image.Rectangle) {
	const narrowest, widest = 32, 60
	width := 0
	for _, w := range widths[1:] {
		if need := mapWidth(w.pitch, w.tile) + 2; need+narrowest+1 <= area.Dx() && (w.pitch < 9 || area.Dy() > 44) {
			width = need
		}
	}
	if width == 0 {
		return area, image.Rectangle{}
	}
	left := area.Min.X + max(area.Dx()-width-1-widest, 0)/2
	return image.Rect(
			left,
			area.Min.Y,
			left+width,
			area.Max.Y,
		), image.Rect(
			left+width+1,
			area.Min.Y,
			min(left+width+1+widest, area.Max.X),
			area.Max.Y,
		)
}

// cutBottom takes some rows from the bottom of r, and leaves a gap above them.
func cutBottom(r *image.Rectangle, rows, gap int) image.Rectangle {
	cut := image.Rect(r.Min.X, r.Max.Y-rows, r.Max.X, r.Max.Y)
	r.Max.Y -= rows + gap
	return cut
}

func (b *board) Draw(f *boardui.Frame, needs view.Needs) (room view.Room) {
	area, strip := view.Split(f, needs.StripRows)
	area, sidebar := Arrange(area)
	if needs.Buttons && sidebar.Empty() {
		room.Buttons = cutBottom(&area, 1, 0)
	}
	b.layout, b.ripSpots = Fit(area, b.view.Rules(), b.bottom()), b.ripSpots[:0]
	corners, s := b.layout.Corners(), b.scene(f)
	room.Strip, room.Card = strip, corners.BottomLeft
	b.drawPlayers(f, corners.TopLeft)
	if b.stage.Annotations() != nil {
		room.Analysis, room.Moves = b.drawStudy(f, s, corners, sidebar)
	} else {
		b.drawPanels(f, s, corners, sidebar, needs, &room)
	}
	b.drawMap(f, s)
	if b.drag.moved && b.picked != (spot{}) {
		b.layout.drawTile(f, b.mouseAt, s.names.Of(b.pickedKind(), b.layout.tile), f.Focus)
	}
	return room
}

// drawPanels fills the other three corners and the sidebar, but for the room that a screen needs.
func (b *board) drawPanels(
	f *boardui.Frame,
	s *scene,
	corners Corners,
	sidebar image.Rectangle,
	needs view.Needs,
	room *view.Room,
) {
	hasRIP, hasCounter := b.me() >= 0 && (!b.byHand || b.mirror.View == nil), b.timeline.history != nil
	pointed, isPointing := b.pointedPiece()
	// The pieces' own corner, the spare one, and the one that tells the news.
	own, spare, news := corners.BottomLeft, corners.BottomRight, corners.TopRight
	if !sidebar.Empty() {
		if needs.Buttons {
			room.Buttons = cutBottom(&sidebar, 3, 1)
		}
		if needs.Talk {
			room.Talk = cutBottom(
				&sidebar,
				boardui.Pick(sidebar.Dy() >= 34, 4*(sidebar.Dy()/10+1), 12),
				boardui.Pick(sidebar.Dy() >= 34, 1, 0),
			)
		}
		s.lit = append(b.drawMessages(f, sidebar, false), s.lit...)
		spare, news = news, spare
	} else if needs.Talk {
		room.Talk, spare = spare, image.Rectangle{}
	}
	b.cramped = hasCounter && hasRIP && spare.Empty()
	switch {
	case hasCounter && spare.Empty() && (b.counter || !hasRIP):
		b.drawCounter(f, own)
	case hasRIP:
		b.drawRIP(f, own)
	case hasCounter:
		b.drawRanks(f, own)
	}
	switch {
	case spare.Empty():
	case hasCounter:
		b.drawCounter(f, spare)
	case b.byHand && sidebar.Empty():
		b.drawRanks(f, spare)
	case !sidebar.Empty() || spare.Dy() > 6:
		f.Paragraph(f.Card(spare, b.T("Rules"), ""), Game{}.Rules(b.Language, b.mirror.Setup), f.Faint)
	}
	switch {
	case isPointing:
		b.drawStory(f, news, pointed)
	case sidebar.Empty():
		s.lit = append(b.drawMessages(f, news, false), s.lit...)
	case !b.timeline.after(len(b.events())).fought || b.byHand:
		b.drawRanks(f, news)
	default:
		s.lit = append(b.drawMessages(f, news, true), s.lit...)
	}
}

func (b *board) pickedKind() fourstate.Kind {
	if b.picked.inRIP {
		return b.picked.kind
	}
	return b.view.At(b.picked.point).Kind
}

func (b *board) headline() string {
	switch m := b.mirror; {
	case m.Over():
		return view.Result(b.Language, Game{}, &m.State)
	case b.deploying():
		return b.T("Deploy your army")
	case m.View == nil:
		return b.T("Armies are deploying")
	case b.myTurn():
		return b.T("Your move")
	}
	return b.T("%s to move", b.player(b.view.Turn()).Name)
}

func (b *board) drawPlayers(f *boardui.Frame, r image.Rectangle) {
	const quietNear = 20
	inside, y, rules := f.Card(r, "", ""), r.Min.Y, b.view.Rules()
	// x4war's arrow is broken unless the viewer is to move.
	arrow, style := boardui.Pick(b.myTurn(), "══▶ ", "═╱▷ "), boardui.Pick(b.myTurn(), f.Accent, f.Faint)
	x := f.Text(r.Min.X, y, boardui.Pick(b.mirror.Over(), " ", arrow), style)
	headline := b.headline()
	if b.mirror.Over() && x+canvas.Width(headline) >= inside.Max.X {
		headline = b.T("The war is over")
	}
	f.Line(
		boardui.Row(x, y, inside.Max.X-x),
		y,
		headline+" ",
		boardui.Pick(b.myTurn() || b.mirror.Over(), f.Accent, f.Strong),
	)
	spacing := min(max((inside.Dy()-2)/len(rules.Seats()), 1), 3)
	for i, seat := range rules.Seats() {
		row := boardui.Row(inside.Min.X, inside.Min.Y+min(spacing-1, 1)+i*spacing, inside.Dx())
		b.drawPlayer(f, row, seat)
		if spacing > 1 && b.mirror.View != nil && row.Dx() >= 28 {
			// A block for each piece shows who is ahead.
			f.Text(
				row.Min.X+3,
				row.Min.Y+1,
				strings.Repeat(boardui.Pick(row.Dx() >= 53, "■ ", "■"), b.drawn.Count(seat)),
				b.ink(f, seat).Text,
			)
		}
	}
	y, end := inside.Max.Y-1, inside.Max.X
	if b.mirror.View != nil && !b.byHand {
		end = f.Right(inside, y, b.T("move %d", b.timeline.after(len(b.events())).move), f.Faint)
	}
	if left := rules.QuietLimit() - b.view.Quiet(); b.mirror.Playing() && left > 0 &&
		left <= min(quietNear, rules.QuietLimit()/2) {
		f.Text(inside.Min.X, y, b.T("a draw in %d", left), f.Warning)
	} else {
		f.Line(boardui.Row(inside.Min.X, y, end-1-inside.Min.X), y, Game{}.Rules(b.Language, b.mirror.Setup), f.Faint)
	}
}

// badge is the shortest name for a seat: its sign and its number.
func (b *board) badge(seat fourstate.Seat) string {
	return Sign(b.view.Rules(), b.bottom(), seat) + strconv.Itoa(b.player(seat).Seat)
}

func (b *board) drawPlayer(f *boardui.Frame, r image.Rectangle, seat fourstate.Seat) {
	player, y, ink := b.player(seat), r.Min.Y, b.ink(f, seat)
	onTurn := b.mirror.Playing() && b.view.Turn() == seat
	f.Set(r.Min.X-1, y, boardui.Pick(onTurn, '›', ' '), f.Accent)
	x := f.Text(r.Min.X, y, b.badge(seat), ink.Face) + 1
	note := b.stage.Badge(f, player)
	switch {
	case b.view.Defeat(seat) != fourstate.NoCause:
		note = b.T("out")
	case note != "":
	case b.mirror.View != nil:
		note = strconv.Itoa(b.drawn.Count(seat))
	case player.Ready:
		note = boardui.Pick(r.Dx() > 30, b.T("ready"), "√")
	}
	// The notes have a column as wide as they usually are, so that the rows line up.
	column := boardui.Pick(b.mirror.Clock != nil || r.Dx() > 30, 5, 2)
	end := min(f.Right(r, y, note, boardui.Pick(onTurn, f.Accent, f.Normal)), r.Max.X-column) - 1
	side, style := b.relation(seat), f.Faint
	if skips := b.timeline.after(len(b.events())).skips[seat]; player.Wins > 0 && !b.mirror.Playing() {
		side = "★" + strconv.Itoa(player.Wins)
	} else if skips > 0 {
		side, style = boardui.Pick(r.Dx() > 30, side+" ", "")+strconv.Itoa(int(skips))+"/5", f.Warning
	}
	if b.view.Rules().Two && side == b.relation(seat) && x+canvas.Width(player.Name)+6 > end {
		end++
	} else {
		end = f.Right(boardui.Row(0, y, end), y, canvas.Pad(side, max(canvas.Width(side), 5)), style)
	}
	f.Line(boardui.Row(x, y, end-1-x), y, player.Name, boardui.Pick(onTurn, f.Accent, f.Normal))
}
