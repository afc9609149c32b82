package desk

import (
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

// This file copies a member's profile from their own machine to a club, so that they have it when they visit by ssh.
// The member's program calls uploadProfile, and the club calls ImportProfile.

// A profilePart is the JSON of one upload. Actions are limited in size, so each field is sent in an action of its own.
type profilePart struct {
	Settings *settings.Settings          `json:"settings,omitempty"`
	Layouts  map[string]string           `json:"layouts,omitempty"`  // The key is the layout's name.
	Progress map[string]lessons.Progress `json:"progress,omitempty"` // The key is the game's name.
}

// maxUploadedLayouts is the number of layouts that fit in one action.
const maxUploadedLayouts = 40

// uploadProfile sends a member's settings, layouts and progress in the lessons to a club. It skips whatever is empty
// or cannot be read.
func uploadProfile(h home.Home, club table.Seat, memberName string) {
	parts := []profilePart{
		{Settings: customSettings(h)},
		{Layouts: recentLayouts(h, memberName)},
		{Progress: lessonProgress(h)},
	}
	for _, part := range parts {
		if data, _ := json.Marshal(part); string(data) != "{}" {
			club.Send(table.Action{Verb: hall.Upload, Text: string(data)})
		}
	}
}

// customSettings returns the user's settings, or nil if they are the defaults.
func customSettings(h home.Home) *settings.Settings {
	current, err := settings.Load(h.SettingsFile())
	if err != nil || current == (settings.Settings{}) {
		return nil
	}
	return &current
}

func recentLayouts(h home.Home, player string) map[string]string {
	saved, _ := layouts.File{Path: h.LayoutsFile()}.List(player)
	saved = slices.DeleteFunc(saved, func(layout layouts.NamedLayout) bool { return layout.Name == layouts.LastUsed })
	byName := map[string]string{}
	for _, layout := range saved[:min(len(saved), maxUploadedLayouts)] {
		byName[layout.Name] = layout.Layout.String()
	}
	return byName
}

func lessonProgress(h home.Home) map[string]lessons.Progress {
	byGame := map[string]lessons.Progress{}
	for _, game := range catalog.All {
		progress, _ := lessons.LoadProgress(notebook.Dir(h.DataDir()), game.Name)
		if progress.Puzzles > 0 || progress.Lessons != nil {
			byGame[game.Name] = progress
		}
	}
	return byGame
}

// ImportProfile stores an uploaded part of a profile in a member's directory at the club. It never overwrites
// settings or layouts that are already there, because the member may have changed them by ssh.
func ImportProfile(memberDir, upload string) error {
	var part profilePart
	if err := json.Unmarshal([]byte(upload), &part); err != nil {
		return errStorageFailed
	}
	member, _ := ForMember(memberDir)
	err := importSettings(member, memberDir, part.Settings)
	if err == nil {
		err = importLayouts(member.Layouts, part.Layouts)
	}
	// Progress is imported even after a failure. The first error is returned.
	progressErr := importProgress(member.Notebook, part.Progress)
	if err != nil {
		return err
	}
	return progressErr
}

// importSettings stores the uploaded settings, if they are valid and the member has none yet.
func importSettings(member tui.Desk, memberDir string, uploaded *settings.Settings) error {
	isValid := uploaded != nil && uploaded.Validate() == nil
	_, err := os.Stat(home.At(memberDir).SettingsFile())
	if isValid && errors.Is(err, fs.ErrNotExist) {
		return member.SaveSettings(tui.Settings(*uploaded))
	}
	return nil
}

// importLayouts stores each valid layout whose name is not yet in use. It stops at the first failure.
func importLayouts(store tui.Layouts, uploaded map[string]string) error {
	existing, _ := store.List(memberLayoutsOwner)
	for name, notation := range uploaded {
		name = table.CleanName(name)
		if slices.ContainsFunc(existing, func(l tui.NamedLayout) bool { return l.Name == name }) {
			continue
		}
		layout, err := fourstate.ParseLayout(notation)
		if err != nil {
			continue
		}
		if err := store.Save(memberLayoutsOwner, tui.NamedLayout{Name: name, Layout: layout}); err != nil {
			return err
		}
	}
	return nil
}

// importProgress merges the uploaded progress of each game into the stored progress. It returns the first error.
func importProgress(book notebook.Notebook, uploaded map[string]lessons.Progress) error {
	var firstErr error
	for _, game := range catalog.All {
		progress, found := uploaded[game.Name]
		if !found {
			continue
		}
		err := new(lessons.Progress).Update(book, game.Name, func(stored *lessons.Progress) { stored.Merge(progress) })
		if firstErr == nil {
			firstErr = err
		}
	}
	return firstErr
}
