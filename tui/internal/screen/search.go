package screen

import (
	"context"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/ui"
)

const (
	searchInterval = 2 * time.Second
	// A table counts as gone once it has missed more than maxMisses polls in a row. One lost packet is common.
	maxMisses = 1
	clubGame  = "club"
)

// A Search polls the LAN for tables and clubs, between Start and Stop.
//
// A result never changes its index while the search runs, so nothing moves under the player's focus or pointer.
// A table that stops answering keeps its index, and is marked as gone.
type Search struct {
	screen Context
	// Results are in the order in which they were first found.
	Results []SearchResult
	// HasPolled says that at least one poll has finished, even if it found nothing.
	HasPolled bool

	ctx  context.Context // This is nil while the search is stopped. It identifies the messages of the current run.
	stop context.CancelFunc
}

// A SearchResult is a table or a club that has been found.
type SearchResult struct {
	backend.Found
	misses int
}

// Gone reports whether the table has stopped answering.
func (r SearchResult) Gone() bool { return r.misses > maxMisses }

type (
	foundMsg struct {
		run   context.Context
		found []backend.Found
	}
	searchAgainMsg struct{ run context.Context }
)

// NewSearch returns a search that has not started. It finds nothing if c.Desk.Find is nil.
func NewSearch(c Context) *Search { return &Search{screen: c} }

// Start drops the results that are gone, and starts searching.
func (s *Search) Start() tea.Cmd {
	s.Stop()
	if s.screen.Desk.Find == nil {
		return nil
	}
	s.Results = slices.DeleteFunc(s.Results, SearchResult.Gone)
	s.ctx, s.stop = context.WithCancel(s.screen.Lifetime())
	return s.searchOnce()
}

// Stop ends the search, and keeps its results.
func (s *Search) Stop() {
	if s.ctx != nil {
		s.stop()
		s.ctx = nil
	}
}

func (s *Search) searchOnce() tea.Cmd {
	ctx := s.ctx
	find := s.screen.Desk.Find
	return func() tea.Msg {
		if ctx.Err() != nil {
			return nil
		}
		return foundMsg{run: ctx, found: find(ctx)}
	}
}

// Update handles the search's own messages, and ignores all others.
func (s *Search) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case foundMsg:
		if msg.run == s.ctx {
			s.merge(msg.found)
			s.screen.Send(ui.AfterMsg{Delay: searchInterval, Msg: searchAgainMsg{run: s.ctx}})
		}
	case searchAgainMsg:
		if msg.run == s.ctx {
			return s.searchOnce()
		}
	}
	return nil
}

func (s *Search) merge(all []backend.Found) {
	// Anything on the LAN can answer, so the list must not grow without a limit.
	const maxResults = 200
	s.HasPolled = true
	for i := range s.Results {
		s.Results[i].misses++
	}
	for _, found := range all {
		if i := s.IndexOf(found.Address); i >= 0 {
			s.Results[i] = SearchResult{Found: found}
		} else if len(s.Results) < maxResults {
			s.Results = append(s.Results, SearchResult{Found: found})
		}
	}
}

// IndexOf returns the index of the result that has an address, or -1.
func (s *Search) IndexOf(address string) int {
	return slices.IndexFunc(s.Results, func(r SearchResult) bool { return r.Address == address })
}

// Describe returns whose table or club a result is, and what is played there.
func (s *Search) Describe(r SearchResult) (name, kind string) {
	c := s.screen
	name = r.Host
	switch game := c.Games.Of(r.Game); {
	case game != nil:
		name = c.T("%s's table", r.Host)
		kind = c.Translate(game.About().Label)
	case r.Game == clubGame:
		kind = c.T("Club")
	default:
		kind = r.Game
	}
	if r.Host == "" {
		name = r.Address
	}
	if r.Gone() {
		kind = c.T("Not answering")
	}
	return name, kind
}
