package warview

import (
	"image"
	"strconv"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/view"
)

const (
	arrowWidth = 4
	// maxCardHeight keeps a card near its army in a very tall terminal.
	maxCardHeight = 13
	// quietWarning is how many moves before a draw the countdown appears.
	quietWarning = 20
)

// cardArea returns the corner that is beside a seat's army.
func (b *board) cardArea(corners Corners, seat fourstate.Seat) image.Rectangle {
	counterClockwise := []image.Rectangle{corners.BottomLeft, corners.BottomRight, corners.TopRight, corners.TopLeft}
	return b.trimCorner(counterClockwise[(seat-b.bottom()+table.MaxSeats)%table.MaxSeats], corners)
}

// trimCorner leaves a margin between a corner's panel and the armies, as far as there is room for one.
func (b *board) trimCorner(r image.Rectangle, corners Corners) image.Rectangle {
	const minWidthForMargin, minHeightForMargin = 30, 9
	if r.Dx() >= minWidthForMargin {
		r.Min.X++
		r.Max.X--
	}
	height := r.Dy()
	if height >= minHeightForMargin {
		height = min(height-1, maxCardHeight)
	}
	if r.Min.Y == corners.TopLeft.Min.Y {
		r.Max.Y = r.Min.Y + height
	} else {
		r.Min.Y = r.Max.Y - height
	}
	return r
}

func (b *board) isOnTurn(seat fourstate.Seat) bool {
	return b.mirror.Playing() && b.view.Turn() == seat
}

// arrow returns x4war's turn arrow, which is broken when a player is waiting for someone else to move.
func (b *board) arrow() string {
	if b.myTurn() || b.me() < 0 {
		return "══▶ "
	}
	return "═╱▷ "
}

// badge returns a seat's clock, or another short note on its player, and its style.
func (b *board) badge(f *boardui.Frame, seat fourstate.Seat) (string, canvas.Style) {
	text := b.stage.Badge(f, b.player(seat))
	switch {
	case b.view.Defeat(seat) != fourstate.NoCause:
		return b.T("out"), f.Faint
	case text == "" && b.mirror.View == nil && b.player(seat).Ready:
		return b.T("ready"), f.Normal
	case b.stage.ShortOfTime(int(seat)):
		warning := f.Warning
		warning.Reverse = true
		return text, warning
	case b.isOnTurn(seat):
		return text, f.Strong
	}
	return text, f.Faint
}

// standing returns a seat's wins between games, or its missed turns during one, or else "".
func (b *board) standing(f *boardui.Frame, seat fourstate.Seat) (string, canvas.Style) {
	if wins := b.player(seat).Wins; wins > 0 && !b.mirror.Playing() {
		return "★" + strconv.Itoa(wins), f.Faint
	}
	if skips := b.timeline.after(len(b.events())).skips[seat]; skips > 0 {
		return strconv.Itoa(int(skips)) + "/5", f.Warning
	}
	return "", f.Faint
}

// nameLine returns a player's name, followed by what they are to the viewer if that fits.
func (b *board) nameLine(f *boardui.Frame, seat fourstate.Seat, width int) sentence {
	var line sentence
	style := b.ink(f, seat).Text
	style.Bold = b.isOnTurn(seat)
	if !f.Coloured() || f.ColourBlind || f.ASCII {
		line = styled(Sign(b.view.Rules(), b.bottom(), seat)+" ", style)
	}
	name := b.player(seat).Name
	line = append(line, span{text: canvas.Fit(name, width-line.width()), style: style})
	// In English, everyone who is not marked is an enemy, and the viewer's name may be "You" already.
	isEnemy := seat != b.me() && (seat != b.me().Ally() || b.view.Rules().Two)
	relation := b.relation(seat)
	if relation == "" || isEnemy && !b.InChinese || name == b.T("You") {
		return line
	}
	if line.width()+1+canvas.Width(relation) <= width {
		line = append(line, span{text: " " + relation, style: f.Faint})
	}
	return line
}

// drawCards draws each player's card, and returns the insides of the talk boxes.
func (b *board) drawCards(f *boardui.Frame, corners Corners, needs view.Needs) [table.MaxSeats]image.Rectangle {
	var talkBoxes [table.MaxSeats]image.Rectangle
	for _, seat := range b.view.Rules().Seats() {
		// The screen covers the nearest card with the result of the war.
		isCovered := seat == b.bottom() && b.mirror.Over()
		talkBoxes[seat] = b.drawCard(f, b.cardArea(corners, seat), seat, needs.TalkBoxes[seat] && !isCovered)
	}
	if b.view.Rules().Two {
		b.drawRanks(f, b.trimCorner(corners.BottomRight, corners))
	}
	return talkBoxes
}

// drawCard draws a player's card, and returns the inside of its talk box, which is empty if it has none.
func (b *board) drawCard(f *boardui.Frame, r image.Rectangle, seat fourstate.Seat, wantsTalk bool) image.Rectangle {
	const talkRows, tallCardRows = 2, 9
	inside := b.drawCardBorder(f, r, seat)
	isStocking := seat == b.me() && b.deploying()
	minRows := 1
	if isStocking {
		minRows = minStockRows
	}
	var talkBox image.Rectangle
	if wantsTalk && inside.Dy() >= minRows+talkRows {
		rows := talkRows
		if inside.Dy() >= tallCardRows && !isStocking {
			rows++
		}
		talkBox = cutBottom(&inside, rows)
		f.Clear(talkBox, f.Panel)
	}
	switch {
	case isStocking:
		f.Text(inside.Min.X, cutTop(&inside, 1).Min.Y, b.T("RIP"), f.Faint)
		b.drawStock(f, inside, r)
	case b.timeline.history != nil:
		b.drawRIP(f, inside, seat)
	}
	return talkBox
}

// drawCardBorder draws a card's border with the facts that are written on it, and returns its inside.
func (b *board) drawCardBorder(f *boardui.Frame, r image.Rectangle, seat fourstate.Seat) image.Rectangle {
	ink := b.ink(f, seat)
	border := f.Border
	switch {
	case b.isOnTurn(seat):
		border = ink.Text
	case f.Shaded() && b.view.Defeat(seat) == fourstate.NoCause:
		border = canvas.Style{FG: ink.Dim}
	}
	inside := f.RoundedBorder(r, border)
	top, bottom, end := r.Min.Y, r.Max.Y-1, inside.Max.X
	if badge, style := b.badge(f, seat); badge != "" {
		end = f.Right(r.Inset(1), top, " "+badge+" ", style) - 1
	}
	x := f.Text(r.Min.X+1, top, " ", f.Normal)
	if b.isOnTurn(seat) {
		x = f.Text(x, top, b.arrow(), ink.Text)
	}
	f.Text(b.nameLine(f, seat, end-x).draw(f, x, top), top, " ", f.Normal)
	if standing, style := b.standing(f, seat); standing != "" {
		f.Text(r.Min.X+1, bottom, " "+standing+" ", style)
	}
	if b.mirror.View != nil {
		f.Right(r.Inset(1), bottom, " "+b.T("%d left|pieces", b.drawn.Count(seat))+" ", f.Faint)
	}
	return inside
}

// drawPlayerList is the compact form of the cards, with a row for each player.
func (b *board) drawPlayerList(f *boardui.Frame, r image.Rectangle) {
	r.Min.X++
	r.Max.X--
	b.drawHeadline(f, cutTop(&r, 1))
	for _, seat := range b.view.Rules().Seats() {
		b.drawPlayerRow(f, cutTop(&r, 1), seat)
	}
	if r.Empty() {
		return
	}
	end := f.Right(r, r.Min.Y, b.moveNumber(), f.Faint)
	note, style := b.rulesNote(f)
	f.Line(boardui.Row(r.Min.X, r.Min.Y, end-1-r.Min.X), r.Min.Y, note, style)
}

func (b *board) drawPlayerRow(f *boardui.Frame, r image.Rectangle, seat fourstate.Seat) {
	const clockWidth, spinnerWidth = 5, 1
	y := r.Min.Y
	if b.isOnTurn(seat) {
		f.Text(r.Min.X, y, b.arrow(), b.ink(f, seat).Text)
	}
	// The badges have a column as wide as they usually are, so that the rows line up.
	column := spinnerWidth
	if b.mirror.Clock != nil {
		column = clockWidth
	}
	badge, style := b.badge(f, seat)
	r.Max.X = min(f.Right(r, y, badge, style), r.Max.X-column) - 1
	if b.mirror.View != nil {
		r.Max.X = f.Right(r, y, strconv.Itoa(b.drawn.Count(seat)), f.Normal) - 1
	}
	if standing, style := b.standing(f, seat); standing != "" {
		r.Max.X = f.Right(r, y, standing, style) - 1
	}
	b.nameLine(f, seat, r.Dx()-arrowWidth).draw(f, r.Min.X+arrowWidth, y)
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

func (b *board) drawHeadline(f *boardui.Frame, r image.Rectangle) {
	headline, style := b.headline(), f.Strong
	if b.mirror.Over() && canvas.Width(headline) > r.Dx() {
		headline = b.T("The war is over")
	}
	if b.myTurn() || b.mirror.Over() {
		style = f.Accent
	}
	f.Line(r, r.Min.Y, headline, style)
}

// moveNumber says how many moves led to the position, or is "" if that is not known.
func (b *board) moveNumber() string {
	if b.mirror.View == nil || b.byHand {
		return ""
	}
	return b.T("move %d", b.timeline.after(len(b.events())).move)
}

// rulesNote counts down to a draw when one is near, and otherwise names the rules.
func (b *board) rulesNote(f *boardui.Frame) (string, canvas.Style) {
	limit := b.view.Rules().QuietLimit()
	if left := limit - b.view.Quiet(); b.mirror.Playing() && left > 0 && left <= min(quietWarning, limit/2) {
		return b.T("a draw in %d", left), f.Warning
	}
	return Game{}.Rules(b.Language, b.mirror.Setup), f.Faint
}
