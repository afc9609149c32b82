package cli

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// columns lines rows of cells up. text/tabwriter would take a Chinese character to be one cell wide.
type columns struct{ rows [][]string }

func (c *columns) add(cells ...string) { c.rows = append(c.rows, cells) }

func (c *columns) String() string {
	const gap = 2
	widths := map[int]int{}
	for _, row := range c.rows {
		for i, cell := range row {
			widths[i] = max(widths[i], ansi.StringWidth(cell)+gap)
		}
	}
	var out strings.Builder
	for _, row := range c.rows {
		line := ""
		for i, cell := range row {
			line += cell + strings.Repeat(" ", widths[i]-ansi.StringWidth(cell))
		}
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return out.String()
}
