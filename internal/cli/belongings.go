package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"

	"jadewar/fourstate"
	"jadewar/internal/game/catalog"
	"jadewar/internal/learning/lessons"
	"jadewar/internal/profile/home"
	"jadewar/internal/profile/layouts"
	"jadewar/internal/profile/notebook"
	"jadewar/internal/profile/settings"
	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui"
)

// belongings are some of what a member's own program brings to a club, so that they find it when they come by ssh.
type belongings struct {
	Settings *settings.Settings          `json:"settings,omitempty"`
	Layouts  map[string]string           `json:"layouts,omitempty"`
	Progress map[string]lessons.Progress `json:"progress,omitempty"`
}

// mostBrought is how many layouts fit in one action.
const mostBrought = 40

// bring sends a club what this home keeps for a member. What cannot be read is left behind.
func (r *run) bring(club table.Seat, name string) {
	var all [3]belongings
	if chosen, err := settings.Load(r.home.Settings()); err == nil && chosen != (settings.Settings{}) {
		all[0].Settings = &chosen
	}
	saved, _ := layouts.File{Path: r.home.Layouts()}.List(name)
	all[1].Layouts, all[2].Progress = map[string]string{}, map[string]lessons.Progress{}
	for _, l := range saved[:min(len(saved), mostBrought)] {
		all[1].Layouts[l.Name] = l.Layout.String()
	}
	for _, game := range catalog.All {
		if p, _ := lessons.LoadProgress(notebook.Dir(r.home.Data()), game.Name); p.Puzzles > 0 || p.Lessons != nil {
			all[2].Progress[game.Name] = p
		}
	}
	for _, some := range all {
		if text, _ := json.Marshal(some); string(text) != "{}" {
			club.Send(table.Action{Verb: hall.Bring, Text: string(text)})
		}
	}
}

// takeIn adds belongings to a member's directory at the club. What they have changed there since stays as it is.
func takeIn(dir, text string) error {
	var b belongings
	if err := json.Unmarshal([]byte(text), &b); err != nil {
		return errNotKept
	}
	desk, _ := memberDesk(dir)
	var failure error
	if _, err := os.Stat(home.At(dir).Settings()); b.Settings != nil && errors.Is(err, fs.ErrNotExist) && b.Settings.Check() == nil {
		failure = desk.SaveSettings(tui.Settings(*b.Settings))
	}
	kept, _ := desk.Layouts.List("")
	for name, rows := range b.Layouts {
		name = table.CleanName(name)
		isKept := slices.ContainsFunc(kept, func(l tui.NamedLayout) bool { return l.Name == name })
		if layout, err := fourstate.ParseLayout(rows); err == nil && !isKept && failure == nil {
			failure = desk.Layouts.Save("", tui.NamedLayout{Name: name, Layout: layout})
		}
	}
	for _, game := range catalog.All {
		if brought, found := b.Progress[game.Name]; found {
			failure = cmp.Or(failure, new(lessons.Progress).Change(desk.Notebook, game.Name, func(p *lessons.Progress) { p.Merge(brought) }))
		}
	}
	return failure
}
