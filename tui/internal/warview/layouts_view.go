package warview

import (
	"strings"

	"jadewar/fourstate"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
)

// This file draws the list of layouts and its preview.

func (l *layoutList) row(item listedLayout, width int, selected bool) string {
	style := l.Styles.Plain
	if selected {
		style = l.Styles.Accent
	}
	detail := ""
	if item.isSaved {
		detail = l.T("yours")
	}
	name := canvas.Fit(item.Name, width-canvas.Width(detail)-1)
	return component.Spread(style.Render(name), l.Styles.Faint.Render(detail), width)
}

// View implements [tea.Model].
func (l *layoutList) View() string {
	panel := component.Panel{Width: layoutPanelWidth, Note: l.list.Position(), Focused: true}
	panel.Title = l.T("Layouts of %s", l.board.player(l.board.me()).Name)
	search := l.Styles.Strong.Render("/ ") + l.search.View(l.Env, layoutListWidth-2, l.typing)
	list := l.list.View()
	if l.typing {
		list = strings.ReplaceAll(list, ui.Cursor, "")
	}
	body := "  " + l.Styles.Faint.Render(l.TranslateError(errNoMatch)) + strings.Repeat("\n", layoutPreviewHeight+2)
	if l.list.Len() > 0 {
		preview := boardui.Render(l.Env, layoutPreviewWidth, layoutPreviewHeight, l.drawPreview)
		body = component.Beside(layoutPreviewGap, list, preview) + "\n\n" + l.caption(panel.InnerWidth())
	}
	return panel.Render(l.Env, ui.Zone(layoutSearchZone, 0, search)+"\n\n"+body+"\n"+l.buttons())
}

// caption returns two lines: the selected layout as text, and then any reason why it cannot be used.
func (l *layoutList) caption(width int) string {
	code := l.Styles.Faint.Render(l.shown().String())
	if l.stopImport != nil {
		code = l.Styles.Accent.Render(l.T("Importing") + " …")
	}
	if err := l.check(l.shown()); err != nil {
		return code + "\n" + l.Styles.Warning.Render(canvas.Fit(l.TranslateError(err), width))
	}
	return code + "\n"
}

func (l *layoutList) buttons() string {
	var buttons []string
	for i, action := range l.actions() {
		state := component.Idle
		if action.Unavailable != nil {
			state = component.Disabled
		}
		button := component.Button(l.Env, component.KeyLabel(action), state)
		buttons = append(buttons, ui.Zone(layoutButtonZone, i, button))
	}
	return strings.Join(buttons, strings.Repeat(" ", component.ButtonGap))
}

func (l *layoutList) drawPreview(f *boardui.Frame) {
	me := l.board.me()
	ink := f.Seat(int(me), l.board.player(me).Colour)
	f.Centre(0, 0, layoutPreviewWidth, l.T("↑ front"), f.Faint)
	for slot, kind := range l.shown() {
		x := slot % fourstate.FieldCols * (pieceWidth + 1)
		y := 1 + slot/fourstate.FieldCols*2
		if kind == fourstate.None {
			f.Text(x, y, "(  )", f.Faint)
		} else {
			f.Text(x, y, canvas.Centred(namesFor(l.Context).Of(kind, pieceWidth), pieceWidth), ink.Face)
		}
	}
}
