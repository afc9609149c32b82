package tui

import (
	"image"

	"jadewar/tui/internal/canvas"
)

// An entry is a line of a list.
type entry struct {
	label, detail string
	open          func()
}

// A list is entries to pick from with the arrows and enter, or with a click.
type list struct {
	entries   []entry
	chosen    int
	first     int // the topmost entry shown
	rowsShown int
}

func (l *list) move(by int) { l.chosen = max(min(l.chosen+by, len(l.entries)-1), 0) }

func (l *list) listCommands(a *app, open string) []command {
	if len(l.entries) == 0 {
		return nil
	}
	l.move(0)
	page := max(l.rowsShown, 1)
	steps := map[string]int{"up": -1, "down": 1, "k": -1, "j": 1, "pgup": -page, "pgdown": page, "home": -len(l.entries), "end": len(l.entries)}
	return []command{
		takes("up down k j pgup pgdown home end", "↑↓", a.T("choose"), func(pressed string) { l.move(steps[pressed]) }),
		does("enter space", open, l.entries[l.chosen].open),
	}
}

// drawList draws the entries, with their details from a column on.
func (l *list) drawList(f *frame, r image.Rectangle, labelWidth int) {
	l.move(0)
	l.rowsShown = r.Dy()
	l.first = max(min(l.first, l.chosen, len(l.entries)-r.Dy()), l.chosen-r.Dy()+1, 0)
	f.onWheel(r, l.move)
	for i := l.first; i < min(len(l.entries), l.first+r.Dy()); i++ {
		e, y := l.entries[i], r.Min.Y+i-l.first
		mark, style := "  ", canvas.Style("")
		if i == l.chosen {
			mark, style = "▶ ", f.Focus
		}
		x := f.Text(r.Min.X, y, mark, f.Accent)
		x = f.Text(x, y, canvas.Pad(" "+e.label, labelWidth), style)
		f.write(row(x+2, y, r.Max.X-x-2), y, e.detail, f.Faint)
		f.onClick(row(r.Min.X, y, r.Dx()), func() {
			l.chosen = i
			e.open()
		})
	}
}
