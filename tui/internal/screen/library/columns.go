package library

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
)

// This file chooses the table's columns for the room that it has, and fills them.

const (
	// The table takes pointerWidth columns for its pointer, and cellPadding after each cell.
	pointerWidth = 2
	cellPadding  = 2
	// Other columns are left out to give the names this much room. A folder's games often have four long names.
	minNameWidth       = 13
	minFolderNameWidth = 24
)

// A column is one of the table's, with the text that it shows for a game.
type column struct {
	component.Column
	cell func(*game) string
}

// fittedColumn returns a column that is as wide as its widest cell, up to a limit.
func (s *Screen) fittedColumn(title string, maxWidth int, cell func(*game) string) column {
	width := canvas.Width(title)
	for _, g := range s.games {
		if width >= maxWidth {
			break
		}
		width = max(width, canvas.Width(cell(g)))
	}
	return column{Column: component.Column{Title: title, Width: min(width, maxWidth)}, cell: cell}
}

// columns returns as many columns as fit. One of them is for names, and takes the room that the others leave.
func (s *Screen) columns() []column {
	const (
		dateWidth       = len(time.DateOnly)
		kindWidth       = 6
		narrowFileWidth = 12
		wideFileWidth   = 24
	)
	standingWidth := len("deploying")
	fileWidth := narrowFileWidth
	if s.isWide() {
		standingWidth = len("correspondence")
		fileWidth = wideFileWidth
	}
	thisYear := s.Now().Format("2006-")
	date := s.fittedColumn(s.T("Date"), dateWidth, func(g *game) string { return strings.TrimPrefix(g.day, thisYear) })
	kind := s.fittedColumn(s.T("Game|a column"), kindWidth, func(g *game) string { return g.kind })
	standing := s.fittedColumn(s.T("Result"), standingWidth, func(g *game) string { return g.standing })
	names := column{Column: component.Column{Title: s.T("Players|a column")}, cell: playersOrFile}

	// The optional columns are in the order in which they are given up.
	columns := []column{date, kind, names, standing}
	optional := []column{kind}
	minRoom := minNameWidth
	if s.isFolder() {
		// In a folder that was copied or unpacked, all the dates are the same, and the files' names say more.
		file := s.fittedColumn(s.T("File"), fileWidth, fileStem)
		names.cell = func(g *game) string { return g.players }
		columns = []column{file, date, kind, names, standing}
		optional = []column{date, kind}
		minRoom = minFolderNameWidth
	}
	for _, spare := range optional {
		if s.roomForNames(columns) < minRoom {
			columns = slices.DeleteFunc(columns, func(c column) bool { return c.Title == spare.Title })
		}
	}
	return columns
}

func (s *Screen) roomForNames(columns []column) int {
	room := s.tableWidth() - pointerWidth
	for _, c := range columns {
		room -= c.Width + cellPadding
	}
	return room
}

func playersOrFile(g *game) string {
	if g.isNameless {
		return g.file
	}
	return g.players
}

func fileStem(g *game) string { return strings.TrimSuffix(g.file, filepath.Ext(g.file)) }

func (s *Screen) fillTable() {
	columns := s.columns()
	headings := make([]component.Column, len(columns))
	for i, c := range columns {
		headings[i] = c.Column
	}
	rows := make([][]string, len(s.shown))
	cells := make([]string, 0, len(rows)*len(columns))
	for i, g := range s.shown {
		for _, c := range columns {
			cells = append(cells, c.cell(g))
		}
		rows[i] = cells[i*len(columns):]
	}
	s.table.SetSize(s.tableWidth(), s.tableHeight())
	s.table.SetRows(headings, rows)
}
