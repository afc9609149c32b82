package boardui

import (
	"image"

	"github.com/charmbracelet/bubbles/list"

	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/ui"
)

// An Entry is a line of a List.
type Entry struct {
	Label, Detail string
	Open          func()
}

// FilterValue implements [list.Item].
func (e Entry) FilterValue() string { return e.Label }

// A List is entries to pick from with the arrows and enter, or with a click.
type List struct{ list.Model }

// NewList returns an empty list.
func NewList() *List {
	rows := list.NewDefaultDelegate()
	rows.ShowDescription = false
	rows.SetSpacing(0)
	l := &List{list.New(nil, rows, ui.MinWidth, ui.MinHeight)}
	for _, show := range []func(bool){l.SetShowTitle, l.SetShowStatusBar, l.SetShowHelp, l.SetShowPagination, l.SetFilteringEnabled} {
		show(false)
	}
	return l
}

// SetEntries replaces the entries. The choice stays where it was, or as near as it can.
func (l *List) SetEntries(entries []Entry) {
	items, chosen := make([]list.Item, len(entries)), l.Index()
	for i, e := range entries {
		items[i] = e
	}
	l.SetItems(items)
	l.Select(max(min(chosen, len(items)-1), 0))
}

// Commands returns the list's keys. open words what enter does.
func (l *List) Commands(c *Context, open string) []Command {
	chosen, found := l.SelectedItem().(Entry)
	if !found {
		return nil
	}
	moves := map[string]func(){
		"up": l.CursorUp, "k": l.CursorUp, "down": l.CursorDown, "j": l.CursorDown, "home": l.GoToStart, "end": l.GoToEnd,
		"pgup": func() { l.move(-l.Height()) }, "pgdown": func() { l.move(l.Height()) },
	}
	return []Command{
		BindKeys("up down k j pgup pgdown home end", "↑↓", c.T("choose"), func(pressed string) { moves[pressed]() }),
		Bind("enter space", open, chosen.Open),
	}
}

func (l *List) move(by int) { l.Select(max(min(l.Index()+by, len(l.Items())-1), 0)) }

// Draw draws the page with the choice on it, and the entries' details from a column on.
func (l *List) Draw(f *Frame, r image.Rectangle, labelWidth int) {
	l.SetHeight(r.Dy())
	f.OnWheel(r, l.move)
	first, end := l.Paginator.GetSliceBounds(len(l.Items()))
	for i := first; i < end; i++ {
		e, y, chosen := l.Items()[i].(Entry), r.Min.Y+i-first, i == l.Index()
		x := f.Text(r.Min.X, y, Pick(chosen, "▶ ", "  "), f.Accent)
		x = f.Text(x, y, canvas.Pad(" "+e.Label, labelWidth), Pick(chosen, f.Focus, f.Normal))
		f.Line(Row(x+2, y, r.Max.X-x-2), y, e.Detail, f.Faint)
		f.OnClick(Row(r.Min.X, y, r.Dx()), func() {
			l.Select(i)
			e.Open()
		})
	}
	if !l.Paginator.OnLastPage() {
		f.Text(r.Min.X, r.Max.Y, "↓", f.Accent)
	}
}
