package home

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/view"
)

// An unfinishedGame is a saved game that the player can continue.
type unfinishedGame struct{ backend.Saved }

// A savedMsg brings the player's own saved games, the latest first.
type savedMsg struct {
	page  *PlayPage
	games []backend.Saved
}

func (p *PlayPage) loadSaved() tea.Cmd {
	desk := p.Desk
	return func() tea.Msg { return savedMsg{page: p, games: screen.OwnGames(desk)} }
}

// setSaved lists the unfinished games, and suggests each game's next opponent from the finished ones.
func (p *PlayPage) setSaved(msg savedMsg) {
	if msg.page != p {
		return
	}
	var unfinished []unfinishedGame
	for _, saved := range msg.games {
		if !saved.State.Over() {
			unfinished = append(unfinished, unfinishedGame{saved})
		}
	}
	for i := range p.cards {
		c := &p.cards[i]
		c.suggestion = p.SuggestOpponent(c.game, msg.games)
	}
	p.unfinished.SetItems(unfinished)
	// The game that was just played is now the first.
	p.unfinished.Select(0)
	p.unfinished.Focused = p.unfinished.Focused && len(unfinished) > 0
}

func (p *PlayPage) unfinishedRow(game unfinishedGame, width int, selected bool) string {
	const progressWidth, ageWidth = 22, 16
	own := p.OwnSeat(game.State.Players)
	var others []string
	for _, player := range view.Named(p.Context.Context, game.State.Players, own) {
		if player.Seat != own {
			others = append(others, player.Name)
		}
	}
	about := p.Games.Of(game.State.Setup.Game).About()
	title := p.T("%s with %s", p.Translate(about.Label), p.JoinWords(others))
	style := p.Styles.Plain
	if selected {
		style = p.Styles.Accent
	}
	details := component.Fit(p.progressOf(game.State, own), progressWidth) +
		component.Spread("", p.ageOf(game.Date), ageWidth)
	return component.Spread(style.Render(title), p.Styles.Faint.Render(details), width-2)
}

func (p *PlayPage) progressOf(state *table.State, own int) string {
	switch {
	case state.View == nil:
		return p.T("deploying")
	case state.View.Turn != nil && *state.View.Turn == own:
		return p.T("move %d, your turn", state.View.Moves+1)
	}
	return p.T("move %d", state.View.Moves+1)
}

func (p *PlayPage) ageOf(date time.Time) string {
	const (
		day   = 24 * time.Hour
		month = 30 * day
	)
	switch age := p.Now().Sub(date); {
	case age < 2*time.Minute:
		return p.T("just now")
	case age < 2*time.Hour:
		return p.T("%d minutes ago", int(age/time.Minute))
	case age < 2*day:
		return p.T("%d hours ago", int(age/time.Hour))
	case age < month:
		return p.T("%d days ago", int(age/day))
	}
	return date.Format(time.DateOnly)
}
