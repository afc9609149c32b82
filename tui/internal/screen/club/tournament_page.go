package club

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
)

const (
	standingsZone = "standings"
	// maxPageWidth keeps the columns of the standings near enough to be read across.
	maxPageWidth = 120
	podiumPlaces = 3
)

// A tournamentPage shows one tournament: its standings, and beside them its pairings or, at the end, its podium.
type tournamentPage struct {
	*ui.Env
	club     *Screen
	number   int
	pairings listing
	// firstStanding is the index of the first entrant in view.
	firstStanding int
	width, height int
	view          string
}

func newTournamentPage(club *Screen, number int) *tournamentPage {
	pairings := listing{table: component.NewTable(club.Env, rowZone)}
	return &tournamentPage{Env: club.Env, club: club, number: number, pairings: pairings}
}

func (p *tournamentPage) tournament() *tournament { return p.club.tournaments[p.number] }

// Init implements [tea.Model].
func (*tournamentPage) Init() tea.Cmd { return nil }

// Close implements [ui.Closer].
func (p *tournamentPage) Close() { p.club.tournamentPage = nil }

// SetSize implements [ui.Screen].
func (p *tournamentPage) SetSize(width, height int) {
	p.width = min(width, maxPageWidth)
	p.height = height
	p.refresh()
}

// HelpNotes implements [ui.Documented].
func (p *tournamentPage) HelpNotes() string {
	return p.T("A win is one point, and a draw a half. The tie-break adds up the points of the opponents whom you " +
		"beat, and half the points of those with whom you drew. Two opponents count with their mean.")
}

// buttonKeys returns the keys that change the tournament. They are also drawn as buttons.
func (p *tournamentPage) buttonKeys() (keys []ui.Key) {
	s, t := p.club, p.tournament()
	number, title := strconv.Itoa(t.Number), p.T("Tournament %d", t.Number)
	switch {
	case t.isOver():
		return nil
	case t.isPlayedBy(s.you.Name) && t.Stage != hall.SigningUp:
		question := p.T("Withdraw from the later rounds? You can sign up again.")
		confirm := component.NewConfirm(p.Env, title, question, s.request(hall.Withdraw, number))
		keys = append(keys, ui.NewKey("J", p.T("withdraw"), ui.OpenMsg{Screen: confirm}))
	case t.isPlayedBy(s.you.Name):
		keys = append(keys, ui.NewKey("J", p.T("withdraw"), s.request(hall.Withdraw, number)))
	default:
		keys = append(keys, ui.NewKey("J", p.T("sign up"), s.request(hall.SignUp, number)))
	}
	if t.Organiser != s.you.Name {
		return keys
	}
	question := p.T("Play no further round? The games that have begun are finished first.")
	if t.Stage == hall.SigningUp {
		keys = append(keys, ui.NewKey("s", p.T("start"), s.request(hall.Begin, number)))
		question = p.T("Cancel this tournament?")
	}
	confirm := component.NewConfirm(p.Env, title, question, s.request(hall.Cancel, number))
	return append(keys, ui.NewKey("X", p.T("call off"), ui.OpenMsg{Screen: confirm}))
}

// Keys implements [ui.Screen].
func (p *tournamentPage) Keys() []ui.Key {
	keys := append(p.buttonKeys(), p.pairings.table.Keys(p.T("go to the game"))...)
	scroll := ui.NewKeyGroup("left right", "←→", p.T("scroll the standings"))
	scroll.HelpOnly = len(p.tournament().Entrants) < p.height/2
	return append(keys, scroll, p.BackKey(), p.HelpKey())
}

// Update implements [tea.Model].
func (p *tournamentPage) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		if msg.Type == tea.KeyLeft || msg.Type == tea.KeyRight {
			p.firstStanding += component.Step(msg.String()) * p.height / 2
		}
	case ui.ClickMsg:
		if i, found := msg.In(buttonZone); found && i < len(p.buttonKeys()) {
			p.Send(p.buttonKeys()[i].Msg)
		}
	case ui.WheelMsg:
		if _, found := msg.In(standingsZone); found {
			p.firstStanding += msg.Lines
			p.refresh()
			return p, nil
		}
	default:
		return p, nil
	}
	p.pairings.update(p.club, msg)
	p.refresh()
	return p, nil
}

// View implements [tea.Model].
func (p *tournamentPage) View() string { return p.view }

func (p *tournamentPage) refresh() {
	if p.width == 0 {
		return
	}
	t := p.tournament()
	header := p.headerLines(t)
	height := p.height - len(header)
	left := component.Panel{Title: p.T("Standings"), Width: (p.width - panelGap) / 2, Height: height}
	right := component.Panel{Width: p.width - panelGap - left.Width, Height: height, Focused: true}
	p.pairings.table.SetSize(right.InnerWidth(), right.InnerHeight())
	p.pairings.setRows(p.pairingRows(t))
	var contents string
	switch t.Stage {
	case hall.Finished:
		right.Title = p.T("Podium")
		contents = ui.Cursor + p.podiumView(t, right.InnerWidth(), right.InnerHeight())
	case hall.SigningUp, hall.Cancelled:
		left.Title = p.T("Players|those who play")
		right.Title = p.T("How it works")
		contents = ui.Cursor + component.Wrap(p.describeRules(t), right.InnerWidth())
	default:
		right.Title = p.T("Round %d", t.Round)
		right.Note = p.pairings.table.Position()
		contents = p.pairings.table.View()
	}
	standings := ui.Zone(standingsZone, 0,
		left.Render(p.Env, p.standingsView(t, left.InnerWidth(), left.InnerHeight())))
	p.view = strings.Join(header, "\n") + "\n" + component.Beside(panelGap, standings, right.Render(p.Env, contents))
}

func (p *tournamentPage) headerLines(t *tournament) []string {
	width := p.width - 2
	title := p.T("Tournament %d", t.Number)
	game := canvas.Fit(p.club.describeTerms(t), width-canvas.Width(title)-2)
	var labels []string
	for _, key := range p.buttonKeys() {
		labels = append(labels, component.KeyLabel(key))
	}
	lines := []string{
		" " + p.Styles.Accent.Render(title) + "  " + p.Styles.Faint.Render(game),
		" " + p.Styles.Strong.Render(canvas.Fit(p.describeProgress(t), width)),
		"",
	}
	if labels != nil {
		lines = append(lines, " "+component.Buttons(p.Env, buttonZone, labels, noFocus, width), "")
	}
	return lines
}

func (p *tournamentPage) describeProgress(t *tournament) string {
	switch t.Stage {
	case hall.SigningUp:
		return p.T("Sign up now. %s will start the first round.", t.Organiser)
	case hall.OnBreak:
		return p.club.describeBreak(t)
	case hall.Finished:
		return p.T("It is over. %s won.", p.JoinWords(t.namesAt(1)))
	case hall.Cancelled:
		return p.T("Tournament %d has been cancelled.", t.Number)
	default:
		return p.T("Round %d of %d is being played.", t.Round, t.Rounds)
	}
}

func (p *tournamentPage) describeRules(t *tournament) string {
	var system string
	switch t.System {
	case hall.Partners:
		system = p.T("You get a new partner in each of %d rounds, and score for yourself. Bots fill up the last table.",
			t.Rounds)
	case hall.Swiss:
		system = p.T("In each of %d rounds you meet a new opponent whose score is near yours.", t.Rounds)
	default:
		system = p.T("Up to eight players all meet each other. With more, you meet those whose score is near yours.")
	}
	return system + "\n\n" + p.T("Each round takes you to your table by itself. If you are not ready there within %s, "+
		"you lose that game. You can withdraw, or join late.", t.formatWait())
}

// standingsView draws as many of the entrants as fit, with the member's own line in bold.
func (p *tournamentPage) standingsView(t *tournament, width, height int) string {
	const placeWidth, pointsWidth, gamesWidth, tieBreakWidth = 3, 7, 6, 6
	if len(t.Entrants) == 0 {
		return hintView(p.Env, p.T("Nobody has signed up yet."), width, height)
	}
	line := func(place, name, points, games, tieBreak string) string {
		if t.Round == 0 {
			return canvas.Fit(name, width)
		}
		numbers := component.RightAligned(points, pointsWidth) + component.RightAligned(games, gamesWidth) +
			component.RightAligned(tieBreak, tieBreakWidth)
		return canvas.Pad(place, placeWidth) + canvas.Pad(name, width-placeWidth-canvas.Width(numbers)) + numbers
	}
	lines := []string{p.Styles.Faint.Render(line("#", p.T("Name"), p.T("Points"), p.T("Games"), p.T("Tie|tie-break")))}
	p.firstStanding = max(min(p.firstStanding, len(t.Entrants)-(height-1)), 0)
	for _, e := range t.Entrants[p.firstStanding:min(p.firstStanding+height-1, len(t.Entrants))] {
		style, name := p.Styles.Plain, e.Name
		if e.Withdrawn {
			style, name = p.Styles.Faint, p.T("%s (left)", e.Name)
		} else if e.Name == p.club.you.Name {
			style = p.Styles.Accent
		}
		tieBreak := fmt.Sprintf("%.3g", e.TieBreak)
		lines = append(lines, style.Render(
			line(strconv.Itoa(e.Place), name, formatPoints(e.Points), strconv.Itoa(e.Games), tieBreak)))
	}
	return strings.Join(lines, "\n")
}

func (p *tournamentPage) pairingRows(t *tournament) ([]component.Column, []row) {
	const stateWidth = 8
	var rows []row
	for _, game := range t.Pairings {
		if t.isOver() || len(game.Players) == 0 {
			continue
		}
		var sides [2][]string
		for i, name := range game.Players {
			if !slices.ContainsFunc(t.Entrants, func(e hall.Entrant) bool { return e.Name == name }) {
				name = p.T("bot|a player")
			}
			sides[i%2] = append(sides[i%2], name)
		}
		players := strings.Join(sides[0], "+")
		if sides[1] != nil {
			players = p.T("%s v %s", players, strings.Join(sides[1], "+"))
		}
		rows = append(rows, row{cells: []string{players, p.describePairing(game)}, msg: p.visitMsg(game)})
	}
	return []component.Column{{Title: p.T("Players|those who play")}, {Width: stateWidth}}, rows
}

func (p *tournamentPage) describePairing(game hall.Pairing) string {
	// A side has the better of its players' scores, because a player who left does not share a win.
	var scores [2]float64
	for i, score := range game.Scores {
		scores[i%2] = max(scores[i%2], score)
	}
	switch {
	case len(game.Players) == 1:
		return p.T("bye")
	case game.Scores != nil:
		return formatPoints(scores[0]) + "–" + formatPoints(scores[1])
	case game.Done:
		return p.T("void")
	}
	return p.T("table %d", game.Table)
}

// visitMsg returns the message that takes the member to a pairing's game, or nil if there is no game to see.
func (p *tournamentPage) visitMsg(game hall.Pairing) tea.Msg {
	s := p.club
	switch {
	case game.Record != 0:
		return requestMsg{verb: hall.Record, text: strconv.Itoa(game.Record)}
	case game.Done:
		return nil
	case game.Table == s.at.Table && s.table != nil && s.table.state.Seat != table.Onlooker:
		return closeTournamentMsg{}
	case slices.Contains(game.Players, s.you.Name):
		return requestMsg{verb: hall.Enter, text: strconv.Itoa(game.Table)}
	}
	return watchMsg{table: game.Table}
}

// podiumView draws three steps, with the names of those who have reached each.
func (p *tournamentPage) podiumView(t *tournament, width, height int) string {
	const maxNames = 3
	stepWidth := width / podiumPlaces
	var steps []string
	for _, place := range []int{2, 1, podiumPlaces} {
		names := t.namesAt(place)
		style, stepStyle := p.Styles.Strong, p.Styles.Button
		if place == 1 {
			style, stepStyle = p.Styles.Accent, p.Styles.FocusedButton
		}
		var lines []string
		for i, name := range names[:min(len(names), maxNames)] {
			if i == maxNames-1 && len(names) > maxNames {
				name = p.T("%d more", len(names)-i)
			}
			lines = append(lines, style.Render(canvas.Centred(canvas.Fit(name, stepWidth-1), stepWidth)))
		}
		step := make([]string, 2*(podiumPlaces+1-place))
		step[0] = strconv.Itoa(place)
		for _, text := range step {
			lines = append(lines, stepStyle.Render(canvas.Centred(text, stepWidth-1))+" ")
		}
		steps = append(steps, strings.Join(lines, "\n"))
	}
	podium := lipgloss.JoinHorizontal(lipgloss.Bottom, steps...)
	return strings.Repeat("\n", max(height-lipgloss.Height(podium), 0)/2) + podium
}
