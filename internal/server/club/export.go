package club

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"jadewar/internal/server/hall"
	"jadewar/table"
)

// A resultRow is one line of the exported results: a game, or in a tournament also a forfeit or a bye.
type resultRow struct {
	hall.Game
	kind string
}

// ResultsCSV returns all the club's results as CSV, oldest first. With a tournament's number it returns only that
// tournament's, including its forfeits and byes.
func (a *Admin) ResultsCSV(tournamentNumber int) ([]byte, error) {
	if err := a.migrate(); err != nil {
		return nil, err
	}
	rows, err := a.playedRows(tournamentNumber)
	if err == nil && tournamentNumber != 0 {
		var unplayed []resultRow
		unplayed, err = a.unplayedRows(tournamentNumber)
		rows = append(rows, unplayed...)
		slices.SortStableFunc(rows, func(a, b resultRow) int { return a.Round - b.Round })
	}
	if err != nil {
		return nil, err
	}
	return formatCSV(rows)
}

func (a *Admin) playedRows(tournamentNumber int) (rows []resultRow, err error) {
	games, err := a.store.AllGames(tournamentNumber)
	for _, g := range slices.Backward(games) {
		rows = append(rows, resultRow{Game: g, kind: "played"})
	}
	return rows, err
}

func (a *Admin) unplayedRows(tournamentNumber int) (rows []resultRow, err error) {
	t, err := readTournament(a.store, tournamentNumber)
	if err != nil {
		return nil, err
	}
	for _, p := range t.Pairings {
		if p.Result != 0 || p.Scores == nil {
			continue
		}
		row := resultRow{Game: hall.Game{Name: t.Game, Tournament: t.Number, Round: p.Round}, kind: "forfeit"}
		if p.IsBye() {
			row.kind = "bye"
		}
		for i, name := range t.names(p) {
			row.Players = append(row.Players, hall.Score{Name: name, Score: p.Scores[i]})
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func formatCSV(rows []resultRow) ([]byte, error) {
	header := []string{"number", "ended", "game", "tournament", "round", "kind", "rated", "moves"}
	for place := range table.MaxSeats {
		number := strconv.Itoa(place + 1)
		header = append(header, "player"+number, "score"+number)
	}
	records := [][]string{header}
	for _, row := range rows {
		record := make([]string, len(header))
		copy(record, row.cells())
		records = append(records, record)
	}
	var out bytes.Buffer
	if err := csv.NewWriter(&out).WriteAll(records); err != nil {
		return nil, err
	}
	// Excel reads a file as UTF-8 only if it starts with a byte order mark. Plain ASCII needs none.
	if utf8.RuneCount(out.Bytes()) < out.Len() {
		return append([]byte("\ufeff"), out.Bytes()...), nil
	}
	return out.Bytes(), nil
}

func (row resultRow) cells() []string {
	unlessZero := func(n int) string {
		if n == 0 {
			return ""
		}
		return strconv.Itoa(n)
	}
	ended := ""
	if !row.Ended.IsZero() {
		ended = row.Ended.Format(time.DateTime)
	}
	cells := []string{
		unlessZero(row.Number), ended, row.Name, unlessZero(row.Tournament), unlessZero(row.Round), row.kind,
		strconv.FormatBool(row.Rated), strconv.Itoa(row.Moves),
	}
	for _, player := range row.Players {
		cells = append(cells, asSpreadsheetText(player.Name), strconv.FormatFloat(player.Score, 'f', -1, 64))
	}
	return cells
}

// notPlainText matches the start of a cell that a spreadsheet could take for a formula, a number, a truth value or a
// date. Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
var notPlainText = regexp.MustCompile(
	`(?i)(^|;)([^\pL;]|(?:true|false)$|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/., ]*\d)`)

// asSpreadsheetText puts an apostrophe before a name that a spreadsheet would not keep as text.
func asSpreadsheetText(name string) string { return notPlainText.ReplaceAllString(name, "$1'$2") }
