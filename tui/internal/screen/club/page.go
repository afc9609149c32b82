package club

import (
	"slices"
	"strconv"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/server/hall"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
)

const (
	minGraphHeight  = 8
	maxSummaryLines = 2
)

// A memberPage shows one member's ratings over time, their partners, their tournaments and their games.
type memberPage struct {
	*ui.Env
	club   *Screen
	member hall.Profile
	games  listing
	// summary is everything above the games. It changes only with the size and the settings.
	summary    string
	gamesPanel component.Panel
	view       string
}

func newMemberPage(club *Screen, member hall.Profile) *memberPage {
	games := listing{table: component.NewTable(club.Env, rowZone)}
	return &memberPage{Env: club.Env, club: club, member: member, games: games}
}

// Init implements [tea.Model].
func (*memberPage) Init() tea.Cmd { return nil }

// SetSize implements [ui.Screen].
func (p *memberPage) SetSize(width, height int) {
	title := " " + p.Styles.Accent.Render(p.club.displayName(p.member.Name))
	lines := []string{title, "", p.graphsView(width, max(height/3, minGraphHeight))}
	lines = slices.Concat(lines, indentedLines(p.describePartners(), width), indentedLines(p.describePlacings(), width))
	p.summary = strings.Join(lines, "\n") + "\n"
	p.gamesPanel = component.Panel{
		Title:   p.T("Finished games"),
		Width:   width,
		Height:  height - strings.Count(p.summary, "\n"),
		Focused: true,
	}
	p.games.table.SetSize(min(p.gamesPanel.InnerWidth(), maxGamesWidth), p.gamesPanel.InnerHeight())
	p.games.setRows(p.club.gameRows(p.member.Games))
	p.render()
}

// Keys implements [ui.Screen].
func (p *memberPage) Keys() []ui.Key {
	keys := p.games.table.Keys(p.T("replay"))
	if p.member.Name != p.club.you.Name {
		mute := ui.NewKey("U", p.T("mute"), p.club.request(hall.Mute, p.member.Name))
		if slices.Contains(p.club.you.Muted, p.member.Name) {
			mute = ui.NewKey("U", p.T("unmute"), p.club.request(hall.Unmute, p.member.Name))
		}
		keys = append(keys, p.club.challengeKey(p.member.Name), mute)
	}
	return append(keys, p.BackKey(), p.HelpKey())
}

// Update implements [tea.Model].
func (p *memberPage) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg.(type) {
	case tea.KeyMsg, ui.ClickMsg, ui.WheelMsg:
		p.games.update(p.club, msg)
		p.render()
	}
	return p, nil
}

// View implements [tea.Model].
func (p *memberPage) View() string { return p.view }

func (p *memberPage) render() {
	panel := p.gamesPanel
	panel.Note = p.games.table.Position()
	games := p.games.table.View()
	if games == "" {
		hint := p.T("No game has been finished yet.")
		games = ui.Cursor + hintView(p.Env, hint, panel.InnerWidth(), panel.InnerHeight())
	}
	p.view = p.summary + panel.Render(p.Env, games)
}

func (p *memberPage) describePartners() string {
	if len(p.member.Partners) == 0 {
		return ""
	}
	var partners []string
	for _, partner := range p.member.Partners {
		name := p.club.displayName(partner.Name)
		partners = append(partners, p.T("%s (won %d of %d)", name, partner.Won, partner.Games))
	}
	return p.T("Partners: %s", strings.Join(partners, p.T(", ")))
}

func (p *memberPage) describePlacings() string {
	if len(p.member.Placings) == 0 {
		return ""
	}
	var placings []string
	for _, placing := range p.member.Placings {
		date := placing.Ended.Local().Format(time.DateOnly)
		placings = append(placings,
			p.T("place %d of %d (%s, %s)", placing.Place, placing.Entrants, p.club.gameName(placing.Game), date))
	}
	return p.T("Tournaments: %s", strings.Join(placings, p.T(", ")))
}

// indentedLines returns the first few lines of a text, or none if it is empty.
func indentedLines(text string, width int) []string {
	if text == "" {
		return nil
	}
	lines := canvas.Wrap(text, width-component.PanelChromeWidth)
	lines = lines[:min(len(lines), maxSummaryLines)]
	for i := range lines {
		lines[i] = "  " + lines[i]
	}
	return lines
}

// graphsView draws a panel for each game, side by side.
func (p *memberPage) graphsView(width, height int) string {
	games := p.club.Games
	panels := make([]string, len(games))
	for i, game := range games {
		about := game.About()
		panel := component.Panel{Title: p.Translate(about.Heading), Height: height}
		panel.Width = (width+panelGap)*(i+1)/len(games) - (width+panelGap)*i/len(games) - panelGap
		contents := hintView(p.Env, p.T("no rated games"), panel.InnerWidth(), panel.InnerHeight())
		if rating := p.member.Ratings[about.Name]; rating.Games > 0 {
			panel.Title += "  " + formatRating(rating)
			graph := p.graphView(p.member.History[about.Name], panel.InnerWidth(), panel.InnerHeight()-1)
			count := p.Styles.Faint.Render(p.T("games: %d", rating.Games))
			contents = graph + component.Spread("", count, panel.InnerWidth())
		}
		panels[i] = panel.Render(p.Env, contents)
	}
	return component.Beside(panelGap, panels...)
}

// graphView draws a history of ratings as columns, starting from the rating that every member starts with.
// Each of its lines ends with a line break.
func (p *memberPage) graphView(history []int, width, height int) string {
	const (
		margin     = 30 // The scale extends this many points beyond the lowest and the highest rating.
		labelWidth = 5
	)
	ratings := append([]int{initialRating}, history...)
	low := slices.Min(ratings) - margin
	high := slices.Max(ratings) + margin
	labels := make([]string, height)
	labels[0] = strconv.Itoa(high)
	labels[height-1] = strconv.Itoa(low)

	blocks := []rune(" ▁▂▃▄▅▆▇█")
	if p.ASCIISymbols {
		blocks = []rune(" ########")
	}
	stepsPerLine := len(blocks) - 1
	style := p.Theme.Style(p.Theme.X.Text)
	line := make([]rune, width-labelWidth)
	var graph strings.Builder
	for y, label := range labels {
		for x := range line {
			steps := (ratings[x*len(ratings)/len(line)] - low) * stepsPerLine * height / max(high-low, 1)
			line[x] = blocks[min(max(steps-stepsPerLine*(height-1-y), 0), stepsPerLine)]
		}
		graph.WriteString(p.Styles.Faint.Render(canvas.Pad(label, labelWidth)) + style.Render(string(line)) + "\n")
	}
	return graph.String()
}
