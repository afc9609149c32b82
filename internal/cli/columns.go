package cli

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// columns formats rows of text as aligned columns. It is used instead of text/tabwriter, which does not know that a
// Chinese character is two terminal cells wide.
type columns struct{ rows [][]string }

func (c *columns) addRow(fields ...string) { c.rows = append(c.rows, fields) }

func (c *columns) String() string {
	const gap = 2
	widths := map[int]int{}
	for _, row := range c.rows {
		for i, field := range row {
			widths[i] = max(widths[i], ansi.StringWidth(field)+gap)
		}
	}
	var b strings.Builder
	for _, row := range c.rows {
		line := ""
		for i, field := range row {
			line += field + strings.Repeat(" ", widths[i]-ansi.StringWidth(field))
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}
