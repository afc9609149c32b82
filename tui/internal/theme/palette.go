package theme

import "github.com/charmbracelet/lipgloss"

type palette struct {
	ground, text, panel                      lipgloss.CompleteColor
	tiles                                    [3]lipgloss.CompleteColor
	faint, line, railway, accent, warning    lipgloss.CompleteColor
	button, onButton, focus, onFocus, target lipgloss.CompleteColor
	seats                                    [4]lipgloss.CompleteColor
}

func shade(hex, of256, of16 string) lipgloss.CompleteColor {
	return lipgloss.CompleteColor{TrueColor: hex, ANSI256: of256, ANSI: of16}
}

var (
	black  = shade("#101216", "16", "0")
	danger = shade("#c8362c", "160", "1")
	white  = shade("#ffffff", "231", "15")
)

func paletteFor(dark, colourBlind bool) palette {
	p := palette{
		ground: white, text: black, panel: shade("#f0f2f5", "255", ""),
		tiles: [3]lipgloss.CompleteColor{shade("#e9ecf1", "255", ""), shade("#dfe3ea", "254", ""), shade("#d4d9e2", "253", "")},
		faint: shade("#6b7280", "243", "8"), line: shade("#9aa1ad", "247", "8"), railway: shade("#3b4250", "238", "0"),
		accent: shade("#8a5a00", "94", "4"), warning: shade("#b3261e", "124", "1"),
		button: shade("#dde1e8", "253", "7"), onButton: black,
		focus: shade("#2b3140", "236", "0"), onFocus: white,
		target: shade("#7a5cc7", "98", "5"),
		seats: [4]lipgloss.CompleteColor{
			shade("#e8735f", "209", "9"), shade("#52b98c", "72", "2"), shade("#e5ad4e", "179", "3"), shade("#6fa4ea", "75", "6"),
		},
	}
	if dark {
		p.ground, p.text, p.panel = shade("#16181d", "233", "0"), shade("#d8dee9", "253", "7"), shade("#1f232b", "235", "")
		p.tiles = [3]lipgloss.CompleteColor{shade("#262b36", "235", ""), shade("#2e3441", "236", ""), shade("#363d4c", "237", "")}
		p.faint, p.line, p.railway = shade("#8a93a3", "245", "8"), shade("#535b6a", "240", "8"), shade("#9aa4b5", "248", "7")
		p.accent, p.warning = shade("#ecc77e", "222", "11"), shade("#ff8f80", "210", "9")
		p.button, p.onButton = shade("#363c4a", "238", "8"), shade("#e6eaf2", "255", "15")
		p.focus, p.onFocus = shade("#e6eaf2", "255", "15"), black
		p.target = shade("#64509c", "61", "5")
	}
	if colourBlind {
		// Okabe and Ito's colours: one side warm, the other blue, and allies apart in lightness.
		p.seats = [4]lipgloss.CompleteColor{
			shade("#e69f00", "214", "3"), shade("#56b4e9", "117", "14"), shade("#f0e442", "227", "11"), shade("#0072b2", "25", "4"),
		}
		p.target = shade("#a04f7c", "132", "5")
	}
	return p
}
