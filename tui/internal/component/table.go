package component

import (
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/table"
	tea "github.com/charmbracelet/bubbletea"

	"jadewar/tui/internal/ui"
)

// A Table shows rows of plain text. It wraps the table of the Bubbles library, and adds mouse input and the position of
// the terminal's cursor.
//
// Bubbles does not say which rows it has scrolled into view, and a click needs that. So the Table scrolls by itself,
// and gives Bubbles only the visible rows.
type Table struct {
	env           *ui.Env
	zone          string
	columns       []Column
	rows          [][]string
	selected      int
	firstVisible  int
	width, height int
}

// A Column has a title and a width. One column may have a width of 0, and gets all the room that the others leave.
type Column struct {
	Title string
	Width int
}

const cellPadding = 2

// NewTable returns an empty table. Its rows are the zones with a name, which must differ from any other on the screen.
func NewTable(env *ui.Env, zone string) *Table { return &Table{env: env, zone: zone} }

// SetSize sets the room for the heading and the rows.
func (t *Table) SetSize(width, height int) {
	t.width = width
	t.height = height
	t.Select(t.selected)
}

// SetRows replaces the columns and the rows. The selection stays at the same index, or as near to it as possible.
func (t *Table) SetRows(columns []Column, rows [][]string) {
	t.columns = columns
	t.rows = rows
	t.Select(t.selected)
}

func (t *Table) visibleRows() int { return max(t.height-1, 1) }

// Len returns the number of rows.
func (t *Table) Len() int { return len(t.rows) }

// Index returns the index of the selected row.
func (t *Table) Index() int { return t.selected }

// Select selects the row with an index, or the nearest one, and scrolls it into view.
func (t *Table) Select(index int) {
	t.selected = max(min(index, len(t.rows)-1), 0)
	t.firstVisible = min(t.firstVisible, t.selected, max(len(t.rows)-t.visibleRows(), 0))
	t.firstVisible = max(t.firstVisible, t.selected-t.visibleRows()+1)
}

// Position returns the selected row's position, such as "3/40", or "" if all the rows fit.
func (t *Table) Position() string {
	if len(t.rows) <= t.visibleRows() {
		return ""
	}
	return strconv.Itoa(t.selected+1) + "/" + strconv.Itoa(len(t.rows))
}

// Keys returns the keys that move the selection, and Enter with a description of what it does to a row.
func (t *Table) Keys(enterDescription string) []ui.Key {
	if len(t.rows) == 0 {
		return nil
	}
	return selectionKeys(t.env, enterDescription)
}

// Update handles a key, a click or the wheel. It reports whether the player has chosen the selected row.
func (t *Table) Update(msg tea.Msg) (chosen bool) {
	index, chosen := moveSelection(msg, t.zone, t.selected, len(t.rows), t.visibleRows())
	t.Select(index)
	return chosen
}

func (t *Table) bubblesColumns() []table.Column {
	spare := t.width - pointerWidth
	columns := make([]table.Column, len(t.columns))
	for i, column := range t.columns {
		columns[i] = table.Column{Title: column.Title, Width: column.Width}
		spare -= column.Width + cellPadding
	}
	if i := slices.IndexFunc(t.columns, func(c Column) bool { return c.Width == 0 }); i >= 0 {
		columns[i].Width = max(spare, 1)
	}
	return columns
}

// View draws the heading and the visible rows. It is empty if there are no rows.
func (t *Table) View() string {
	if len(t.rows) == 0 {
		return ""
	}
	var visible []table.Row
	for _, row := range t.rows[t.firstVisible:min(t.firstVisible+t.visibleRows(), len(t.rows))] {
		visible = append(visible, row)
	}
	styles := t.env.Styles
	model := table.New(
		table.WithColumns(t.bubblesColumns()),
		table.WithRows(visible),
		table.WithHeight(len(visible)+1),
		table.WithStyles(table.Styles{
			Header:   styles.Faint.PaddingRight(cellPadding),
			Cell:     styles.Plain.PaddingRight(cellPadding),
			Selected: styles.Plain,
		}),
	)
	lines := strings.Split(model.View(), "\n")
	lines[0] = strings.Repeat(" ", pointerWidth) + lines[0]
	for i := 1; i < len(lines); i++ {
		index := t.firstVisible + i - 1
		pointer := strings.Repeat(" ", pointerWidth)
		if index == t.selected {
			pointer = styles.Accent.Render("▶ ") + ui.Cursor
			// Bubbles' SetCursor would render every row a second time.
			lines[i] = styles.Selected.Render(lines[i])
		}
		lines[i] = ui.Zone(t.zone, index, pointer+lines[i])
	}
	return strings.Join(lines, "\n")
}
