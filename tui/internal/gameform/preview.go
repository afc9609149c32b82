package gameform

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
)

// A preview is the picture of the board, which is cached because it is slow to draw.
type preview struct {
	// cacheKey describes the rules and the colours that the picture was drawn with. A change of size
	// clears the whole preview.
	cacheKey string
	picture  string
}

// previewView returns the picture of the board, and below it who sits where.
func (m *Model) previewView(width int) string {
	options := m.config.Options
	players := m.config.Players()
	caption := "\n" + component.Centre(m.playersView(players, width), width, 0)
	if remark := options.Remark(); remark != "" {
		caption = component.Centre(m.env.Styles.Faint.Render(remark), width, 0) + "\n" + caption
	}
	cacheKey := fmt.Sprint(options.Game().Setup())
	for _, player := range players {
		cacheKey += "/" + player.Colour
	}
	if cacheKey != m.preview.cacheKey {
		draw := func(f *boardui.Frame) { options.DrawPreview(f, players) }
		picture := boardui.Render(m.env, width, m.height-lipgloss.Height(caption), draw)
		m.preview = preview{cacheKey: cacheKey, picture: trimBlankLines(picture)}
	}
	view := m.preview.picture + "\n" + caption
	return strings.Repeat("\n", max(m.height-lipgloss.Height(view), 0)/2) + view
}

// trimBlankLines keeps at most one blank line above the picture, and at most one below it.
func trimBlankLines(picture string) string {
	lines := strings.Split(picture, "\n")
	isBlank := func(line string) bool { return strings.TrimSpace(line) == "" }
	for len(lines) > 2 && isBlank(lines[0]) && isBlank(lines[1]) {
		lines = lines[1:]
	}
	for len(lines) > 2 && isBlank(lines[len(lines)-1]) && isBlank(lines[len(lines)-2]) {
		lines = lines[:len(lines)-1]
	}
	return strings.Join(lines, "\n")
}

// playersView returns a line for each player, with their seat, their name and their score.
func (m *Model) playersView(players []table.Player, width int) string {
	const gap = 2
	scores := make([]string, len(players))
	var labelWidth, nameWidth, scoreWidth int
	for i, player := range players {
		if player.Wins > 0 {
			scores[i] = " " + m.env.T("%d won", player.Wins)
		}
		labelWidth = max(labelWidth, canvas.Width(m.config.Options.SeatLabel(player.Seat))+gap)
		nameWidth = max(nameWidth, canvas.Width(player.Name))
		scoreWidth = max(scoreWidth, canvas.Width(scores[i]))
	}
	nameWidth = min(nameWidth, width-labelWidth-scoreWidth)
	lines := make([]string, len(players))
	for i, player := range players {
		ink := m.env.Theme.Style(m.config.Game.Ink(m.env.Theme, player).Text)
		label := m.env.Styles.Faint.Render(canvas.Pad(m.config.Options.SeatLabel(player.Seat), labelWidth))
		lines[i] = label + ink.Render(canvas.Pad(player.Name, nameWidth)) + scores[i]
	}
	return strings.Join(lines, "\n")
}
