package warview

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
)

var errNothingToMark = refusal.New("nothing-to-mark", "point at a face-down piece to mark it")

const (
	markWidth     = 2
	paletteAcross = 5
	maxTypedMark  = 14
)

// A palette offers the marks for a face-down piece, and takes any other that is typed.
type palette struct {
	*boardui.Context
	board  *board
	home   fourstate.Point
	marks  []string
	chosen int
	input  *boardui.Input
	typed  bool // otherwise the next key replaces the input's text
}

func (b *board) markCommand() boardui.Command {
	_, hidden := b.hiddenAt(b.cursor.point)
	mark := boardui.Bind("m", b.T("mark"), b.mark).Unless(boardui.ErrIf(!hidden || !b.cursor.onMap, errNothingToMark))
	// The bottom line must not shift under a pointer that is on its way there.
	mark.Hidden = !b.keyboard
	return mark
}

// mark asks for a private mark for the piece under the cursor.
func (b *board) mark() {
	career, hidden := b.hiddenAt(b.cursor.point)
	if !hidden || !b.cursor.onMap || !b.stage.CanAct() || b.stage.Annotations() != nil {
		return
	}
	p := &palette{Context: b.Context, board: b, home: career.Home}
	p.input = boardui.NewInput(b.marks[career.Home], maxTypedMark)
	for _, kind := range kindsByRank {
		p.marks = append(p.marks, namesFor(b.Context).Of(kind, markWidth))
	}
	p.marks = append(p.marks, "?", "!", "")
	p.chosen = slices.Index(p.marks, p.input.Value())
	b.overlay = p
	b.Push(p)
}

// shortMark turns a piece's name, in any of its spellings, into the reader's short one, and cuts other text to fit.
func (b *board) shortMark(typed string) string {
	typed = strings.Join(strings.Fields(text.ToHalfWidth(typed)), "")
	for _, kind := range kindsByRank {
		i := kind - fourstate.Sapper
		plainName := strings.ReplaceAll(i18n.ScreenEnglish().Translate(kind.String()), " ", "")
		for _, name := range [...]string{kind.Code(), kind.String(), plainName, threeLetters[i], twoHanzi[i]} {
			if strings.EqualFold(typed, name) || name != kind.Code() && strings.EqualFold(typed, name+"?") {
				return namesFor(b.Context).Of(kind, markWidth)
			}
		}
	}
	return canvas.Head(typed, markWidth)
}

// set has the table keep a mark with the seat.
func (p *palette) set(mark string) {
	b := p.board
	p.Pop(p)
	b.marks[p.home] = b.shortMark(mark)
	var notes []string
	for _, home := range slices.Sorted(maps.Keys(b.marks)) {
		if b.marks[home] != "" {
			notes = append(notes, fmt.Sprintf("%d=%s", home, b.marks[home]))
		}
	}
	b.stage.Act(table.Action{Verb: table.Note, Text: strings.Join(notes, " ")})
}

func (*palette) Overlay() {}

func (p *palette) Key(msg tea.KeyMsg) bool {
	if msg.Type != tea.KeyRunes && msg.Type != tea.KeyBackspace {
		return false
	}
	if !p.typed {
		p.input.Reset()
	}
	p.typed = true
	p.chosen = -1
	return p.input.Take(msg)
}

func (p *palette) Commands() []boardui.Command {
	return []boardui.Command{
		boardui.Arrows(p.T("choose"), func(way image.Point) {
			if p.chosen < 0 {
				p.chosen = 0
			} else {
				p.chosen = (p.chosen + way.X + paletteAcross*way.Y + len(p.marks)) % len(p.marks)
			}
			p.typed = false
			p.input.SetValue(p.marks[p.chosen])
		}),
		boardui.Bind("enter", p.T("mark"), func() { p.set(p.input.Value()) }),
		p.Cancel().Before(func() { p.Pop(p) }),
	}
}

func (p *palette) Draw(f *boardui.Frame) {
	const (
		zone      = "mark"
		tileWidth = 7
		width     = paletteAcross*(tileWidth+1) + component.PanelChromeWidth
		height    = 9 + component.PanelChromeHeight
	)
	corner := f.Body().Size().Sub(image.Pt(width, height)).Div(2)
	area := image.Rect(0, 0, width, height).Add(corner)
	panel := f.NewPanel(area, p.T("Mark")+" "+p.board.cursor.point.String(), "")
	panel.Border = f.Accent
	var lines []string
	for i := range p.marks {
		if i%paletteAcross == 0 {
			lines = append(lines, "", "")
		}
		pointer, style := " ", Game{}.Ink(f.Theme, p.board.player(fourstate.Seat(p.home.Field()))).Hidden
		if i == p.chosen {
			pointer, style = f.Accent.Render("›"), f.Focus
		}
		label := canvas.Centred(p.label(i, tileWidth), tileWidth)
		lines[len(lines)-1] += pointer + ui.Zone(zone, i, style.Render(label))
	}
	prompt := " " + p.T("or type one:") + " "
	panel.Draw(f, append(lines, "", f.Faint.Render(prompt))...)
	f.OnZone(zone, func(i int) { p.set(p.marks[i]) })
	inside := panel.Inside()
	field := boardui.Row(inside.Min.X+canvas.Width(prompt), inside.Min.Y+len(lines)+1, inside.Dx()-canvas.Width(prompt))
	p.input.Draw(f, field, f.Field)
	f.Status(p.T("Only you see a mark. It follows its piece."), f.Accent)
}

// label returns the name of one of the marks that are offered.
func (p *palette) label(index, width int) string {
	if index < len(kindsByRank) {
		return namesFor(p.Context).Of(kindsByRank[index], width)
	}
	return cmp.Or(p.marks[index], p.T("no mark"))
}
