package warview

import (
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/i18n"
	"jadewar/internal/game/catalog"
	"jadewar/internal/profile/layouts"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/ui"
)

// This file saves one layout, from the player's own field or from a finished war.

var errNoStore = refusal.New("no-drawer", "layouts cannot be saved or imported over ssh")

// checkStore returns the reason why no layout can be saved, or nil.
func (g Game) checkStore() error {
	if g.Layouts == nil {
		return errNoStore
	}
	return nil
}

// askToSave asks for a name, suggesting the layout's present one. It saves the layout, and then sends a message.
func (g Game) askToSave(c *boardui.Context, account, question string, layout layouts.NamedLayout, saved tea.Msg) {
	c.Prompt(c.T("Save"), question, boardui.NewInput(layout.Name, table.MaxName), func(typed string) {
		layout.Name = table.CleanName(typed)
		save := func() {
			if err := g.Layouts.Save(account, layout); err != nil {
				c.ShowError(err)
				return
			}
			c.Send(saved)
		}
		// If the list cannot be read, saving reports that.
		own, _ := g.Layouts.List(account)
		switch {
		case layout.Name == layouts.LastUsed:
			c.ShowError(i18n.Errorf("the name %s is reserved: choose another", layouts.LastUsed))
		case slices.ContainsFunc(own, func(other layouts.NamedLayout) bool { return other.Name == layout.Name }):
			c.Confirm(c.T("Save"), c.T("Replace your layout %s?", layout.Name), save)
		case layout.Name != "":
			save()
		}
	})
}

// Keep offers to save one of the layouts of a war that shows them all.
func (g Game) Keep(c *boardui.Context, s *table.State, account string) []boardui.Command {
	if s.View == nil || len(s.View.Layouts) < len(s.Players) || catalog.IsCustomPosition(s.Setup) {
		return nil
	}
	askWhose := func() {
		saved := ui.StatusMsg{Text: c.T("The layout is kept. Press l while you deploy to use it.")}
		var answers []boardui.Command
		for _, p := range s.Players {
			answers = append(answers, boardui.Bind(strconv.Itoa(p.Seat), p.Name, func() {
				layout := layouts.NamedLayout{Name: p.Name, Layout: games.LayoutsOf(s.View)[p.Seat]}
				g.askToSave(c, account, c.T("A name for this layout:"), layout, saved)
			}))
		}
		c.Ask(c.T("Keep a layout"), c.T("Whose layout?"), append(answers, c.Cancel())...)
	}
	return []boardui.Command{boardui.Bind("K", c.T("keep a layout"), askWhose).Unless(g.checkStore())}
}
