package component

import (
	"io"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/list"
	tea "github.com/charmbracelet/bubbletea"

	"jadewar/tui/internal/ui"
)

// A List is a scrolling list of items of one type. It wraps the list of the Bubbles library, and adds mouse input and
// the position of the terminal's cursor.
type List[T any] struct {
	env   *ui.Env
	model list.Model
	zone  string
	// Focused says that the selected item is highlighted and has the cursor. It is true for a new list.
	Focused bool
}

// A RowFunc draws one item, in at most width columns and in the list's item height. The list adds the arrow that points
// to the selected item.
type RowFunc[T any] func(item T, width int, selected bool) string

type listItem[T any] struct{ value T }

func (listItem[T]) FilterValue() string { return "" }

// A delegate draws the items for the Bubbles list.
type delegate[T any] struct {
	list            *List[T]
	height, spacing int
	row             RowFunc[T]
}

func (d delegate[T]) Height() int                       { return d.height }
func (d delegate[T]) Spacing() int                      { return d.spacing }
func (delegate[T]) Update(tea.Msg, *list.Model) tea.Cmd { return nil }

// pointerWidth is the room for the arrow that points to the selected item.
const pointerWidth = 2

func (d delegate[T]) Render(w io.Writer, model list.Model, index int, item list.Item) {
	selected := index == model.Index() && d.list.Focused
	width := model.Width() - pointerWidth
	lines := strings.Split(d.row(item.(listItem[T]).value, width, selected), "\n")
	for i, line := range lines {
		pointer := strings.Repeat(" ", pointerWidth)
		if selected && i == 0 {
			pointer = d.list.env.Styles.Accent.Render("▶ ") + ui.Cursor
		}
		lines[i] = pointer + Fit(line, width)
	}
	_, _ = io.WriteString(w, ui.Zone(d.list.zone, index, strings.Join(lines, "\n")))
}

// NewList returns an empty list. Each item is a clickable [ui.Zone] named zone, which must be unique on the screen.
// Each item has itemHeight lines, and there are spacing blank lines between two items.
func NewList[T any](env *ui.Env, zone string, itemHeight, spacing int, row RowFunc[T]) *List[T] {
	l := &List[T]{env: env, zone: zone, Focused: true}
	l.model = list.New(
		nil,
		delegate[T]{list: l, height: itemHeight, spacing: spacing, row: row},
		ui.MinWidth,
		ui.MinHeight,
	)
	l.model.SetShowTitle(false)
	l.model.SetShowStatusBar(false)
	l.model.SetShowHelp(false)
	l.model.SetShowPagination(false)
	l.model.SetFilteringEnabled(false)
	return l
}

// SetSize sets the room for the items.
func (l *List[T]) SetSize(width, height int) {
	selected := l.Index()
	l.model.SetSize(width, height)
	l.Select(selected)
}

// SetItems replaces the items. The selection stays at the same index, or as near to it as possible.
func (l *List[T]) SetItems(values []T) {
	selected := l.Index()
	items := make([]list.Item, len(values))
	for i, value := range values {
		items[i] = listItem[T]{value}
	}
	l.model.SetItems(items)
	l.Select(selected)
}

// Len returns the number of items.
func (l *List[T]) Len() int { return len(l.model.Items()) }

// Index returns the index of the selected item.
func (l *List[T]) Index() int { return l.model.Index() }

// Select selects the item with an index, or the nearest one.
func (l *List[T]) Select(index int) { l.model.Select(max(min(index, l.Len()-1), 0)) }

// Selected returns the selected item. It reports false if the list is empty.
func (l *List[T]) Selected() (T, bool) {
	item, found := l.model.SelectedItem().(listItem[T])
	return item.value, found
}

// Position returns the selected item's position, such as "3/40", or "" if all the items fit on one page.
func (l *List[T]) Position() string {
	if l.model.Paginator.TotalPages <= 1 {
		return ""
	}
	return strconv.Itoa(l.Index()+1) + "/" + strconv.Itoa(l.Len())
}

// Keys returns the keys that move the selection, and Enter with a description of what it does to an item.
func (l *List[T]) Keys(enterDescription string) []ui.Key {
	if l.Len() == 0 {
		return nil
	}
	return selectionKeys(l.env, enterDescription)
}

func selectionKeys(env *ui.Env, enterDescription string) []ui.Key {
	return []ui.Key{
		ui.NewKeyGroup("up down k j pgup pgdown home end", "↑↓", env.T("choose")),
		ui.NewKey("enter space", enterDescription, nil),
	}
}

// Update handles a key, a click or the wheel. It reports whether the player has chosen the selected item.
func (l *List[T]) Update(msg tea.Msg) (chosen bool) {
	index, chosen := moveSelection(msg, l.zone, l.Index(), l.Len(), l.model.Paginator.PerPage)
	l.Select(index)
	return chosen
}

// moveSelection returns the selection after a message, which may be out of range, and whether that item is chosen.
func moveSelection(msg tea.Msg, zone string, selected, length, pageLength int) (index int, chosen bool) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		steps := map[string]int{
			"up":     -1,
			"k":      -1,
			"down":   1,
			"j":      1,
			"pgup":   -pageLength,
			"pgdown": pageLength,
			"home":   -length,
			"end":    length,
		}
		return selected + steps[msg.String()], length > 0 && (msg.Type == tea.KeyEnter || msg.Type == tea.KeySpace)
	case ui.WheelMsg:
		if _, found := msg.In(zone); found {
			return selected + msg.Lines, false
		}
	case ui.ClickMsg:
		if clicked, found := msg.In(zone); found && clicked < length {
			return clicked, true
		}
	}
	return selected, false
}

// View draws the page that has the selected item. It is empty if there are no items.
func (l *List[T]) View() string {
	if l.Len() == 0 {
		return ""
	}
	return l.model.View()
}
