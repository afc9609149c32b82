package warview

import (
	"image"
	"slices"

	"jadewar/fourstate"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// pageZone is the hint that names the next page of a panel.
const pageZone = "page"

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
	if b.deploying() {
		s.vacant = b.vacantDepots()
		// Nearly any piece can be swapped with: lighting them all would hide the army.
		isOccupied := func(p fourstate.Point) bool { return b.view.At(p).Kind != fourstate.None }
		s.targets = slices.DeleteFunc(s.targets, isOccupied)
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

// vacantDepots returns the points of the viewer's field that still need a piece.
func (b *board) vacantDepots() []fourstate.Point {
	var vacant []fourstate.Point
	for slot, kind := range b.draft {
		if p := b.bottom().Home(slot); kind == fourstate.None && p.Terrain() != fourstate.SafeDepot {
			vacant = append(vacant, p)
		}
	}
	return vacant
}

// Arrange divides an area between the map and a sidebar. The sidebar is empty if it would leave the map only its
// smallest width.
func Arrange(area image.Rectangle) (forMap, sidebar image.Rectangle) {
	const (
		minSidebarWidth = 32
		maxSidebarWidth = 60
		// A map with a wide pitch looks stretched unless it is also tall.
		widePitch             = 9
		minHeightForWidePitch = 45
	)
	width := 0
	for _, w := range widths[1:] {
		need := mapWidth(w.pitch, w.tile) + 2
		if need+minSidebarWidth+1 <= area.Dx() && (w.pitch < widePitch || area.Dy() >= minHeightForWidePitch) {
			width = need
		}
	}
	if width == 0 {
		return area, image.Rectangle{}
	}
	left := area.Min.X + max(area.Dx()-width-1-maxSidebarWidth, 0)/2
	forMap = image.Rect(left, area.Min.Y, left+width, area.Max.Y)
	sidebar = image.Rect(forMap.Max.X+1, area.Min.Y, min(forMap.Max.X+1+maxSidebarWidth, area.Max.X), area.Max.Y)
	return forMap, sidebar
}

// cutBottom removes some rows from the bottom of r, and returns them.
func cutBottom(r *image.Rectangle, rows int) image.Rectangle {
	cut := image.Rect(r.Min.X, r.Max.Y-rows, r.Max.X, r.Max.Y)
	r.Max.Y -= rows
	return cut
}

// cutTop removes some rows from the top of r, and returns them.
func cutTop(r *image.Rectangle, rows int) image.Rectangle {
	cut := image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+rows)
	r.Min.Y += rows
	return cut
}

func (b *board) Draw(f *boardui.Frame, needs view.Needs) view.Room {
	const storyStripRows = 5
	if _, sidebar := Arrange(f.Body()); needs.Story && sidebar.Empty() {
		needs.StripRows = storyStripRows
	}
	area, strip := view.Split(f, needs.StripRows)
	area, sidebar := Arrange(area)
	room := view.Room{Strip: strip}
	b.layout = Fit(area, b.view.Rules(), b.bottom())
	b.ripSpots = b.ripSpots[:0]
	b.messageSpots = b.messageSpots[:0]
	b.lossesSpots = b.lossesSpots[:0]
	b.pages = nil
	corners, s := b.layout.Corners(), b.scene(f)
	if sidebar.Empty() {
		room.Card = corners.BottomLeft
		b.drawPlayerList(f, corners.TopLeft)
	} else {
		room.Card = b.cardArea(corners, b.bottom())
		room.TalkBoxes = b.drawCards(f, corners, needs)
	}
	switch {
	case needs.Story:
		room = storyRoom(room, corners, sidebar)
	case b.stage.Annotations() != nil:
		room.Analysis, room.Moves = b.drawStudy(f, s, corners, sidebar)
	case sidebar.Empty():
		if needs.Buttons {
			room.Buttons = cutBottom(&corners.BottomRight, 1)
		}
		room.Talk = b.drawCorners(f, s, corners, needs)
	default:
		room.Talk, room.Buttons = b.drawSidebar(f, s, sidebar, needs)
	}
	b.drawMap(f, s)
	if b.drag.moved && b.picked != (spot{}) {
		b.layout.drawTile(f, b.mouseAt, s.names.Of(b.pickedKind(), b.layout.tile), f.Focus)
	}
	return room
}

// drawSidebar draws the messages and the counter, and returns the room that it leaves below them.
func (b *board) drawSidebar(
	f *boardui.Frame, s *scene, r image.Rectangle, needs view.Needs,
) (talk, buttons image.Rectangle) {
	const talkPercent = 42
	if needs.Buttons {
		buttons = cutBottom(&r, 1)
	}
	if needs.Talk {
		talk = cutBottom(&r, r.Dy()*talkPercent/100)
	}
	b.drawSidebarDetails(f, &r)
	panel := f.NewPanel(r, b.T("Messages"), b.moveNumber())
	if hint := b.nextPageHint(); hint != "" {
		panel.FooterNote = ui.Zone(pageZone, 0, f.Faint.Render(hint))
		f.OnZone(pageZone, func(int) { b.turnPage() })
	}
	panel.Footer = b.rulesNote(f, panel.CaptionWidth(panel.FooterNote))
	width, height := panel.InnerSize()
	heading := []string{b.headlineView(f, width)}
	if height-len(heading) > minSpacedRows {
		heading = append(heading, "")
	}
	b.drawMessages(f, panel, heading, s)
	return talk, buttons
}

// drawSidebarDetails cuts a panel from the bottom of r for the counter, or for the piece that is pointed at.
// In a short sidebar, that panel appears only on request.
func (b *board) drawSidebarDetails(f *boardui.Frame, r *image.Rectangle) {
	const detailRows, minRowsLeft = 8, 15
	isPermanent := r.Dy()-detailRows >= minRowsLeft
	hasCounter := b.timeline.history != nil
	if hasCounter && !isPermanent {
		b.pages = []page{hiddenCounterPage, counterPage}
	}
	switch pointed, isPointing := b.pointedPiece(); {
	case isPointing && b.stage.Annotations() == nil:
		b.drawCareer(f, cutBottom(r, detailRows), pointed)
	case hasCounter && (isPermanent || b.currentPage() == counterPage):
		b.drawCounter(f, cutBottom(r, detailRows), b.T("at most"))
	case isPermanent && !b.view.Rules().Two:
		b.drawRanks(f, cutBottom(r, detailRows))
	}
}

// drawCorners fills the corners of a terminal that has no room for a sidebar, and returns the one for talk.
func (b *board) drawCorners(f *boardui.Frame, s *scene, corners Corners, needs view.Needs) (talk image.Rectangle) {
	b.drawCornerMessages(f, corners.TopRight, s)
	spare := corners.BottomRight
	hasHistory := b.timeline.history != nil
	switch {
	case needs.Talk:
		talk = spare
	case hasHistory && b.me() < 0:
		b.drawCounter(f, spare, b.T("at most"))
	case hasHistory:
		b.drawOthersLosses(f, f.NewAdaptivePanel(spare, b.T("Others' RIP"), ""))
	default:
		b.drawRanks(f, spare)
	}
	if hasHistory {
		b.pages = b.cornerPages(needs.Talk)
	}
	own := corners.BottomLeft
	switch pointed, isPointing := b.pointedPiece(); {
	case b.deploying():
		panel := f.NewAdaptivePanel(own, b.T("RIP"), "")
		panel.Draw(f)
		b.drawStock(f, panel.Inside(), own)
	case isPointing:
		b.drawCareer(f, own, pointed)
	case hasHistory:
		b.drawPage(f, own)
	}
	return talk
}

func (b *board) drawCornerMessages(f *boardui.Frame, r image.Rectangle, s *scene) {
	const minRowsForHeading = 9
	panel := f.NewAdaptivePanel(r, b.T("Messages"), "")
	if panel.Borderless || r.Dy() < minRowsForHeading {
		panel.Borderless = true
		panel.Title = ""
		// The padding on the right is given to the text, since nothing stands beside it.
		panel.Width++
	}
	b.drawMessages(f, panel, nil, s)
}

func (b *board) pickedKind() fourstate.Kind {
	if b.picked.inRIP {
		return b.picked.kind
	}
	return b.view.At(b.picked.point).Kind
}
