package jadeview

import (
	"strconv"
	"strings"

	"jadewar/internal/game/catalog"
	"jadewar/jade"
	"jadewar/jade/bot"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/view"
)

// options implements [view.Options].
type options struct {
	*boardui.Context
	rules jade.Rules
}

// NewOptions implements [view.Game].
func (Game) NewOptions(c *boardui.Context) view.Options {
	return &options{Context: c, rules: jade.Rules{Size: catalog.FairJadeSize}}
}

func (o *options) Game() table.Game          { return games.Jade(o.rules) }
func (*options) SetPlayers(int)              {}
func (o *options) MoreIsDefault() bool       { return o.rules.First == jade.Cross }
func (o *options) SeatLabel(seat int) string { return roleName(o.Language, jade.Role(seat)) }

// SuitLevel starts a newcomer on the small board, and moves them to the usual one when they reach the higher levels.
func (o *options) SuitLevel(level int, hasPlayed bool) {
	const lastSmallBoardLevel = 2
	switch {
	case level <= lastSmallBoardLevel && !hasPlayed:
		o.rules.Size = catalog.SmallJadeSize
	case level > lastSmallBoardLevel && o.rules.Size == catalog.SmallJadeSize:
		o.rules.Size = catalog.FairJadeSize
	}
}

func (o *options) Adopt(setup table.Setup) {
	if game, err := games.JadeOf(&table.State{Setup: setup}); err == nil {
		o.rules = game.Rules()
	}
}

func (o *options) BasicRows() []component.FormRow {
	var lengths []int
	for length := jade.MinSide; length <= jade.MaxSide; length++ {
		lengths = append(lengths, length)
	}
	help := o.T("A square board favours Cross, and a long one Parallel. 8x11 is the fairest.")
	row := func(label string, length *int) component.FormRow {
		return component.NewFormRow(label, component.Choice(length, lengths, strconv.Itoa, view.FieldWidth, help))
	}
	return []component.FormRow{row(o.T("Rows"), &o.rules.Size.Rows), row(o.T("Columns"), &o.rules.Size.Cols)}
}

func (o *options) MoreRows(_ func(int) string, noDeductions *bool) []component.FormRow {
	name := func(role jade.Role) string { return roleName(o.Language, role) }
	roles := []jade.Role{jade.Cross, jade.Parallel}
	first := component.Choice(&o.rules.First, roles, name, view.FieldWidth, o.T("Who moves first."))
	noHelp := component.TickBox(noDeductions, o.T("no counts or warnings"), view.FieldWidth,
		o.T("Nobody is shown the stones that a colour needs, or warned of a losing move."))
	return []component.FormRow{
		component.NewFormRow(o.T("First move"), first),
		component.NewFormRow(o.T("House rules"), noHelp),
	}
}

func (o *options) Remark() string {
	share, measured := bot.Lean(o.rules.Size)
	if !measured || o.rules.First != jade.Cross {
		return o.T("fairness not measured")
	}
	return o.T("Cross wins %.0f%% of bots' games", 100*share)
}

func (o *options) DrawPreview(f *boardui.Frame, _ []table.Player) {
	l, fits := fitCentred(f, o.rules.Size, f.Bounds(), noLabels)
	if !fits {
		drawSilhouette(f, o.rules.Size)
		return
	}
	l.draw(f, f.Bounds(), scene{at: func(jade.Cell) jade.Stone { return jade.Empty }})
}

// drawSilhouette draws the shape of a board whose cells do not fit in the frame. A column of the screen stands for a
// cell, or for more than one if that is still too wide, and a line for twice as many rows.
func drawSilhouette(f *boardui.Frame, size jade.Size) {
	fullWidth := size.Cols + size.Rows/2
	width := min(fullWidth, f.Width)
	height := max(size.Rows*width/fullWidth/2, 1)
	line := strings.Repeat("░", width-height+1)
	for y := range height {
		f.Text((f.Width-width)/2+y, (f.Height-height)/2+y, line, f.Faint)
	}
}
