package warview

import (
	"fmt"
	"image"
	"strconv"
	"strings"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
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

// badge returns a seat's clock, or another short note on its player, as a styled string.
func (b *board) badge(f *boardui.Frame, seat fourstate.Seat) string {
	text := b.stage.Badge(f, b.player(seat))
	switch {
	case b.view.Defeat(seat) != fourstate.NoCause:
		return f.Faint.Render(b.T("out"))
	case text == "" && b.mirror.View == nil && b.player(seat).Ready:
		return b.T("ready")
	case b.stage.ShortOfTime(int(seat)):
		warning := f.Warning
		warning.Reverse = true
		return warning.Render(text)
	case b.isOnTurn(seat):
		return f.Strong.Render(text)
	}
	return f.Faint.Render(text)
}

// standing returns a seat's wins between games, or its missed turns during one, or else "".
func (b *board) standing(f *boardui.Frame, seat fourstate.Seat) string {
	if wins := b.player(seat).Wins; wins > 0 && !b.mirror.Playing() {
		return f.Faint.Render("★" + strconv.Itoa(wins))
	}
	if skips := b.timeline.after(len(b.events())).skips[seat]; skips > 0 {
		return f.Warning.Render(strconv.Itoa(int(skips)) + "/5")
	}
	return ""
}

// nameLine returns a player's name, followed by what they are to the viewer if that fits.
func (b *board) nameLine(f *boardui.Frame, seat fourstate.Seat, width int) string {
	style := b.ink(f, seat).Text
	style.Bold = b.isOnTurn(seat)
	name := b.player(seat).Name
	label := name
	if needsSigns(f.Theme, f.ASCII) {
		label = Sign(b.view.Rules(), b.bottom(), seat) + " " + name
	}
	line := style.Render(canvas.Fit(label, width))
	// In English, everyone who is not marked is an enemy, and the viewer's name may be "You" already.
	isEnemy := seat != b.me() && (seat != b.me().Ally() || b.view.Rules().Two)
	relation := b.relation(seat)
	fits := canvas.Width(label)+1+canvas.Width(relation) <= width
	if !fits || relation == "" || isEnemy && !b.InChinese || name == b.T("You") {
		return line
	}
	return line + " " + f.Faint.Render(relation)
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
	card := b.playerCard(f, r, seat)
	inside := card.Inside()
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
	}
	switch {
	case isStocking:
		card.Draw(f, f.Faint.Render(b.T("RIP")))
		inside.Min.Y++
		b.drawStock(f, inside, r)
	case b.timeline.history != nil:
		card.Draw(f, b.ripLines(f, inside, seat)...)
	default:
		card.Draw(f)
	}
	return talkBox
}

// playerCard returns a player's card, with the facts that are written on its border.
func (b *board) playerCard(f *boardui.Frame, r image.Rectangle, seat fourstate.Seat) boardui.Panel {
	ink := b.ink(f, seat)
	card := f.NewPanel(r, "", "")
	switch {
	case b.isOnTurn(seat):
		card.Border = ink.Text
		card.Title = ink.Text.Render(b.arrow())
	case f.Shaded() && b.view.Defeat(seat) == fourstate.NoCause:
		card.Border = canvas.Style{FG: ink.Dim}
	}
	card.Note = b.badge(f, seat)
	card.Title += b.nameLine(f, seat, card.CaptionWidth(card.Note)-canvas.StyledWidth(card.Title))
	card.Footer = b.standing(f, seat)
	if b.mirror.View != nil {
		card.FooterNote = f.Faint.Render(b.T("%d left|pieces", b.drawn.Count(seat)))
	}
	return card
}

// drawPlayerList is the compact form of the cards, with a row for each player.
func (b *board) drawPlayerList(f *boardui.Frame, r image.Rectangle) {
	panel := f.NewPanel(r, "", "")
	panel.Borderless = true
	width, height := panel.InnerSize()
	lines := []string{b.headlineView(f, width)}
	badgeWidth := b.badgeColumnWidth(f)
	for _, seat := range b.view.Rules().Seats() {
		lines = append(lines, b.playerRow(f, seat, width, badgeWidth))
	}
	number := b.moveNumber()
	rulesWidth := width - canvas.Width(number) - 1
	if len(lines)+1 < height {
		lines = append(lines, b.rulesNote(f, width), f.Faint.Render(number))
	} else {
		lines = append(lines, component.Spread(b.rulesNote(f, rulesWidth), f.Faint.Render(number), width))
	}
	panel.Draw(f, lines...)
}

// badgeColumnWidth is at least the usual width of a badge, so that the rows do not shift as the turn goes round.
func (b *board) badgeColumnWidth(f *boardui.Frame) int {
	const clockWidth, spinnerWidth = 5, 1
	width := spinnerWidth
	if b.mirror.Clock != nil {
		width = clockWidth
	}
	for _, seat := range b.view.Rules().Seats() {
		width = max(width, canvas.StyledWidth(b.badge(f, seat)))
	}
	return width
}

func (b *board) playerRow(f *boardui.Frame, seat fourstate.Seat, width, badgeWidth int) string {
	arrow := strings.Repeat(" ", arrowWidth)
	if b.isOnTurn(seat) {
		arrow = b.ink(f, seat).Text.Render(b.arrow())
	}
	facts := " " + component.RightAligned(b.badge(f, seat), badgeWidth)
	if b.mirror.View != nil {
		facts = fmt.Sprintf(" %2d%s", b.drawn.Count(seat), facts)
	}
	if standing := b.standing(f, seat); standing != "" {
		facts = " " + standing + facts
	}
	name := arrow + b.nameLine(f, seat, width-arrowWidth-canvas.StyledWidth(facts))
	return name + component.RightAligned(facts, width-canvas.StyledWidth(name))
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

func (b *board) headlineView(f *boardui.Frame, width int) string {
	headline, style := b.headline(), f.Strong
	if b.mirror.Over() && canvas.Width(headline) > width {
		headline = b.T("The war is over")
	}
	if b.myTurn() || b.mirror.Over() {
		style = f.Accent
	}
	return style.Render(headline)
}

// moveNumber says how many moves led to the position, or is "" if that is not known.
func (b *board) moveNumber() string {
	if b.mirror.View == nil || b.byHand {
		return ""
	}
	return b.T("move %d", b.timeline.after(len(b.events())).move)
}

// rulesNote counts down to a draw when one is near. Otherwise it names the rules, or the key that shows them.
func (b *board) rulesNote(f *boardui.Frame, width int) string {
	limit := b.view.Rules().QuietLimit()
	if left := limit - b.view.Quiet(); b.mirror.Playing() && left > 0 && left <= min(quietWarning, limit/2) {
		return f.Warning.Render(b.T("a draw in %d", left))
	}
	return f.Faint.Render(firstFitting(width, Game{}.Rules(b.Language, b.mirror.Setup), "i "+b.T("rules")))
}
