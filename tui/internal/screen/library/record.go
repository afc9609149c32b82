package library

import (
	"fmt"
	"strings"

	"jadewar/table"
	"jadewar/tui/internal/component"
)

// This file counts and draws the player's record against the bots.

var botLevels = []table.Display{table.BotEasy, table.BotNormal, table.BotHard}

// An opponent is one level of one game's bot.
type opponent struct {
	game  string
	level table.Display
}

// A botRecord counts the player's results against each opponent.
type botRecord map[opponent][resultCount]int

func countRecord(games []*game) botRecord {
	record := botRecord{}
	for _, g := range games {
		if level := g.opposingLevel(); level != "" && g.Resume != nil && g.State.Over() {
			against := opponent{game: g.State.Setup.Game, level: level}
			counts := record[against]
			counts[g.resultFor(g.own)]++
			record[against] = counts
		}
	}
	return record
}

// opposingLevel returns the level of the viewer's opponents if they were all bots of one level, or else "".
func (g *game) opposingLevel() (level table.Display) {
	for i, p := range g.State.Players {
		switch {
		case g.own == nobody || i%2 == g.own%2:
		case !p.Display.IsBot() || level != "" && level != p.Display:
			return ""
		default:
			level = p.Display
		}
	}
	return level
}

// recordHeight returns the height of the record's panel, which a folder does not have.
func (s *Screen) recordHeight() int {
	if s.isFolder() {
		return 0
	}
	return component.PanelChromeHeight + 1 + len(s.Games)
}

func (s *Screen) recordView(width int) string {
	const labelWidth = 5
	panel := component.Panel{Title: s.T("Against the bots"), Note: s.T("won-drawn-lost"), Width: width}
	cellWidth := (panel.InnerWidth() - labelWidth) / len(botLevels)
	heading := strings.Repeat(" ", labelWidth)
	for _, name := range []string{s.T("Easy"), s.T("Normal"), s.T("Hard")} {
		heading += component.Spread("", name, cellWidth)
	}
	lines := []string{s.Styles.Faint.Render(heading)}
	for _, game := range s.Games {
		line := component.Fit(s.Translate(game.About().Short), labelWidth)
		for _, level := range botLevels {
			counts, hasPlayed := s.scoreAgainstBots[opponent{game: game.About().Name, level: level}]
			style := s.Styles.Faint
			if hasPlayed {
				style = s.Styles.Strong
			}
			score := fmt.Sprintf("%d-%d-%d", counts[won], counts[drawn], counts[lost])
			line += component.Spread("", style.Render(score), cellWidth)
		}
		lines = append(lines, line)
	}
	return panel.Render(s.Env, strings.Join(lines, "\n"))
}
