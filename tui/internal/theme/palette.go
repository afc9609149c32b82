package theme

import (
	"strconv"

	"github.com/charmbracelet/lipgloss"

	"jadewar/table"
)

// A palette holds the colours of one theme. Each is given three times: in true colour, and as a number in the palettes
// of 256 and of 16 colours. The numbers are chosen, not computed, because the nearest of the 256 colours to a muted
// one is usually a grey. contrast_test.go checks all of them.
type palette struct {
	background, text, panel               lipgloss.CompleteColor
	tiles                                 [3]lipgloss.CompleteColor
	faint, line, railway, accent, warning lipgloss.CompleteColor
	button, buttonText                    lipgloss.CompleteColor
	focus, focusText, target              lipgloss.CompleteColor
	seats                                 [table.MaxSeats]seatColour
}

// A seatColour is the colour of one seat.
type seatColour struct {
	trueColour string
	ansi       string // This is a number in the palette of 16 colours.
	ramp       ramp
}

// A ramp holds the variants of one colour, as numbers in the palette of 256. With true colour they are blended instead.
type ramp struct {
	face  uint8 // a piece
	shade uint8 // a piece beside another
	lit   uint8 // a highlighted piece
	dim   uint8 // a side of the board, or the best suggested move
	faded uint8 // a stone outside the winning chain, or another suggested move
	text  uint8 // words on the background
}

func (s seatColour) complete() lipgloss.CompleteColor {
	return newColour(s.trueColour, strconv.Itoa(int(s.ramp.face)), s.ansi)
}

// newColour returns a colour from its three forms. An empty form stands for the terminal's own colour.
func newColour(trueColour, ansi256, ansi string) lipgloss.CompleteColor {
	return lipgloss.CompleteColor{TrueColor: trueColour, ANSI256: ansi256, ANSI: ansi}
}

var (
	black  = newColour("#101216", "16", "0")
	white  = newColour("#ffffff", "231", "15")
	danger = newColour("#c8362c", "160", "1")
)

func newPalette(choice Choice) palette {
	p := lightPalette()
	seats := standardSeats
	ramps := lightRamps
	if choice.Dark {
		p = darkPalette()
		ramps = darkRamps
	}
	if choice.ColourBlind {
		p.target = newColour("#a04f7c", "89", "5")
		seats = colourBlindSeats
		ramps = colourBlindLightRamps
		if choice.Dark {
			ramps = colourBlindDarkRamps
			// These seats are lighter than the standard ones, so text on their blends must be lighter too.
			p.text = p.buttonText
		}
	}
	for i := range seats {
		seats[i].ramp = ramps[i]
	}
	p.seats = seats
	return p
}

func lightPalette() palette {
	return palette{
		background: white,
		text:       black,
		panel:      newColour("#f0f2f5", "255", ""),
		tiles: [3]lipgloss.CompleteColor{
			newColour("#e9ecf1", "255", ""), newColour("#dfe3ea", "254", ""), newColour("#d4d9e2", "253", ""),
		},
		faint:      newColour("#646b78", "241", "8"),
		line:       newColour("#9aa1ad", "247", "8"),
		railway:    newColour("#3b4250", "238", "0"),
		accent:     newColour("#8a5a00", "94", "4"),
		warning:    newColour("#b3261e", "124", "1"),
		button:     newColour("#d8dde5", "253", "7"),
		buttonText: black,
		focus:      newColour("#2b3140", "236", "0"),
		focusText:  white,
		target:     newColour("#7a5cc7", "97", "5"),
	}
}

func darkPalette() palette {
	return palette{
		background: newColour("#16181d", "233", "0"),
		text:       newColour("#d8dee9", "253", "7"),
		panel:      newColour("#1f232b", "235", ""),
		tiles: [3]lipgloss.CompleteColor{
			newColour("#262b36", "235", ""), newColour("#2e3441", "236", ""), newColour("#363d4c", "237", ""),
		},
		faint:      newColour("#8a93a3", "246", "8"),
		line:       newColour("#535b6a", "240", "8"),
		railway:    newColour("#9aa4b5", "248", "7"),
		accent:     newColour("#ecc77e", "222", "11"),
		warning:    newColour("#ff8f80", "210", "9"),
		button:     newColour("#363c4a", "238", "8"),
		buttonText: newColour("#e6eaf2", "255", "15"),
		focus:      newColour("#e6eaf2", "255", "15"),
		focusText:  black,
		target:     newColour("#64509c", "61", "5"),
	}
}

// The standard seats are red, green, yellow and blue.
var (
	standardSeats = [table.MaxSeats]seatColour{
		{trueColour: "#e8735f", ansi: "9"},
		{trueColour: "#52b98c", ansi: "2"},
		{trueColour: "#e5ad4e", ansi: "3"},
		{trueColour: "#6fa4ea", ansi: "6"},
	}
	darkRamps = [table.MaxSeats]ramp{
		{face: 203, shade: 167, lit: 210, dim: 88, faded: 52, text: 203},
		{face: 78, shade: 72, lit: 158, dim: 29, faded: 23, text: 78},
		{face: 221, shade: 179, lit: 229, dim: 130, faded: 94, text: 221},
		{face: 75, shade: 68, lit: 153, dim: 25, faded: 24, text: 75},
	}
	lightRamps = [table.MaxSeats]ramp{
		{face: 203, shade: 210, lit: 216, dim: 217, faded: 224, text: 124},
		{face: 35, shade: 78, lit: 84, dim: 115, faded: 158, text: 29},
		{face: 214, shade: 221, lit: 227, dim: 222, faded: 223, text: 94},
		{face: 75, shade: 111, lit: 117, dim: 153, faded: 189, text: 25},
	}
)

// The colour-blind seats are from the palette of Okabe and Ito: orange, sky blue, yellow and blue. One side is warm
// and the other is blue, and allies differ in lightness.
var (
	colourBlindSeats = [table.MaxSeats]seatColour{
		{trueColour: "#e69f00", ansi: "3"},
		{trueColour: "#56b4e9", ansi: "14"},
		{trueColour: "#f0e442", ansi: "11"},
		{trueColour: "#0072b2", ansi: "4"},
	}
	colourBlindDarkRamps = [table.MaxSeats]ramp{
		{face: 214, shade: 172, lit: 222, dim: 130, faded: 52, text: 214},
		{face: 117, shade: 74, lit: 195, dim: 31, faded: 24, text: 117},
		{face: 227, shade: 185, lit: 230, dim: 94, faded: 58, text: 227},
		{face: 26, shade: 25, lit: 33, dim: 18, faded: 17, text: 33},
	}
	colourBlindLightRamps = [table.MaxSeats]ramp{
		{face: 208, shade: 215, lit: 216, dim: 222, faded: 223, text: 130},
		{face: 39, shade: 75, lit: 123, dim: 117, faded: 153, text: 24},
		{face: 184, shade: 185, lit: 226, dim: 228, faded: 229, text: 58},
		{face: 25, shade: 26, lit: 32, dim: 110, faded: 189, text: 25},
	}
)
