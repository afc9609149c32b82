package jadeview

import (
	"fmt"
	"image"
	"strconv"
	"strings"

	"jadewar/jade"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

const handZone = "hand"

// Draw implements [view.Board].
func (b *board) Draw(f *boardui.Frame, needs view.Needs) view.Room {
	area, strip := view.Split(f, needs.StripRows)
	p, scrolls := arrange(f, b.game.Rules().Size, request{
		area:      area,
		talk:      needs.Talk,
		talkBoxes: [2]bool{needs.TalkBoxes[jade.Cross], needs.TalkBoxes[jade.Parallel]},
		counts:    !b.state.NoDeductions && !b.Settings().NoCounts,
		over:      b.state.Over(),
		story:     needs.Story,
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

func (b *board) drawHeading(f *boardui.Frame, p plan) {
	r := boardui.Row(p.heading.Min.X+2, p.heading.Min.Y, p.heading.Dx()-component.PanelChromeWidth)
	title := b.Translate(Game{}.About().Title) + " " + b.game.Rules().Size.String()
	f.Place(r, f.Faint.Render(component.Spread(title, b.T("move %d", b.game.Played()-b.setupMoves), r.Dx())))
}

// drawPlayer draws a player's card. It returns the talk box, which takes the rows that the card has to spare.
func (b *board) drawPlayer(f *boardui.Frame, r image.Rectangle, role jade.Role) image.Rectangle {
	onTurn := b.state.Playing() && b.game.Turn() == role
	panel := f.NewPanel(r, "", "")
	if onTurn {
		panel.Border = canvas.Style{FG: f.Accent.FG, Bold: !f.Coloured()}
	}
	b.addCaptions(f, &panel.Card, role, onTurn)
	if b.stage.CanAct() && !b.state.Over() && b.state.Seat == int(role) {
		panel.Footer = b.handView(f)
		if !panel.FitsCaptions(panel.Footer, panel.FooterNote) {
			// The clock matters more than the words before the stones.
			panel.Footer = b.stonesView(f)
		}
		f.OnZone(handZone, func(i int) { b.takeInHand(stones[i]) })
	}
	inside := panel.Inside()
	panel.Draw(f, f.Faint.Render(b.goal(role, inside.Dx())))
	inside.Min.Y++
	if inside.Empty() {
		return image.Rectangle{}
	}
	return inside
}

// addCaptions puts a player's role, name, wins and clock on the border of their card.
func (b *board) addCaptions(f *boardui.Frame, card *component.Card, role jade.Role, onTurn bool) {
	const minNameWidth = 6
	player := b.state.Player(int(role))
	title := roleName(b.Language, role) + " "
	if onTurn {
		title = f.Accent.Render("▶ " + title)
	}
	note, style := b.note(f, role, onTurn)
	if card.FitsCaptions(title+canvas.Head(player.Name, minNameWidth), note) {
		card.Note = style.Render(note)
	} else {
		card.FooterNote = style.Render(note)
	}
	name := canvas.Fit(player.Name, card.CaptionWidth(card.Note)-canvas.StyledWidth(title))
	card.Title = title + Game{}.Ink(f.Theme, player).Text.Render(name)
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

func (b *board) handView(f *boardui.Frame) string {
	return f.Faint.Render(b.T("in hand")) + " " + b.stonesView(f)
}

// stonesView returns a button for each stone. A left click on the board places the one that is in hand.
func (b *board) stonesView(f *boardui.Frame) string {
	var buttons strings.Builder
	for i, stone := range stones {
		ink := inkOf(f.Theme, stone)
		label := ink.Text.Render(" " + stone.String() + " ")
		if stone == b.inHand {
			label = ink.Face.Render("[" + stone.String() + "]")
		}
		buttons.WriteString(ui.Zone(handZone, i, label))
	}
	return buttons.String()
}

func (b *board) drawCounts(f *boardui.Frame, r image.Rectangle) {
	const columns, maxColumnWidth = 3, 7
	if r.Empty() || !b.state.Playing() {
		return
	}
	panel := f.NewPanel(r, b.T("Stones to join"), "")
	if !panel.FitsCaptions(panel.Title, "") {
		panel = f.NewPanel(r, b.T("To join"), "")
	}
	width := min(panel.Inside().Dx()-1, columns*maxColumnWidth)
	row := func(stone, down, across, all string) string {
		line := component.RightAligned(down, width/columns) + component.RightAligned(across, width/columns)
		return stone + line + component.RightAligned(all, width-canvas.StyledWidth(line))
	}
	lines := []string{f.Faint.Render(row(" ", "↕", "↔", b.T("all")))}
	for _, stone := range stones {
		if _, known := b.needs[stone]; !known {
			b.needs[stone] = needsOf(b.game, stone)
		}
		needed := b.needs[stone]
		letter := inkOf(f.Theme, stone).Text.Render(stone.String())
		line := row(letter, countView(f, needed.down), countView(f, needed.across), countView(f, needed.all))
		lines = append(lines, line)
	}
	panel.Draw(f, lines...)
}

func countView(f *boardui.Frame, count int) string {
	const maxUrgentCount = 2
	switch {
	case count >= blocked:
		return f.Faint.Render("–")
	case count <= maxUrgentCount:
		return f.Warning.Render(strconv.Itoa(count))
	default:
		return f.Strong.Render(strconv.Itoa(count))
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
	panel := f.NewPanel(r, b.T("Moves"), "")
	inside := panel.Inside()
	lines := make([]string, inside.Dy())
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
		gap := strings.Repeat(" ", max(at.Min.X-inside.Min.X-canvas.StyledWidth(lines[row]), 0))
		lines[row] += gap + f.Faint.Render(fmt.Sprintf("%3d ", i+1)) + style.Render(moves[i].String())
		f.OnClick(at, func() { b.lookBack(len(moves) - 1 - i) })
		b.listed = append(b.listed, listEntry{area: at, index: b.setupMoves + i})
	}
	panel.Draw(f, lines...)
}
