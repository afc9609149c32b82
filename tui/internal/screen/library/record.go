package library

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"jadewar/internal/learning/opponents"
	"jadewar/tui/internal/component"
)

// This file counts and draws the player's record against the bots.

// A botRecord counts the player's results, by the name of the game and the level of the bots.
type botRecord map[string]map[int]outcomeCounts

type outcomeCounts [opponents.Lost + 1]int

func countRecord(games []*game) botRecord {
	record := botRecord{}
	for _, g := range games {
		if g.own == nobody || g.Resume == nil {
			continue
		}
		result, counts := opponents.ResultOf(g.State, g.State.Players[g.own].Seat)
		if !counts {
			continue
		}
		name := g.State.Setup.Game
		if record[name] == nil {
			record[name] = map[int]outcomeCounts{}
		}
		outcomes := record[name][result.Level]
		outcomes[result.Outcome]++
		record[name][result.Level] = outcomes
	}
	return record
}

// recordHeight returns the height of the record's panel, which a folder does not have.
func (s *Screen) recordHeight() int {
	if s.isFolder() {
		return 0
	}
	return component.PanelChromeHeight + len(s.Games)
}

// recordView has a line for each game, with the levels that the player has met, from the strongest, as far as they fit.
func (s *Screen) recordView(width int) string {
	const labelWidth = 5
	panel := component.Panel{Title: s.T("Against the bots"), Note: s.T("won-drawn-lost"), Width: width}
	var lines []string
	for _, game := range s.Games {
		line := component.Fit(s.Translate(game.About().Short), labelWidth)
		byLevel := s.scoreAgainstBots[game.About().Name]
		if len(byLevel) == 0 {
			line += " " + s.Styles.Faint.Render(s.T("no games yet"))
		}
		for _, level := range slices.Backward(slices.Sorted(maps.Keys(byLevel))) {
			counts := byLevel[level]
			score := fmt.Sprintf("%d-%d-%d", counts[opponents.Won], counts[opponents.Drawn], counts[opponents.Lost])
			cell := " " + s.Styles.Faint.Render(s.T("level %d", level)) + " " + s.Styles.Strong.Render(score) + " "
			if lipgloss.Width(line+cell) > panel.InnerWidth() {
				break
			}
			line += cell
		}
		lines = append(lines, line)
	}
	return panel.Render(s.Env, strings.Join(lines, "\n"))
}
