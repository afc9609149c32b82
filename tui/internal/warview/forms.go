package warview

import (
	"jadewar/internal/base/i18n"
	"jadewar/tui/internal/view"
)

// Forms returns the war for four players and the war for two. It is called by [view.FormsOf].
func (Game) Forms() []view.Form {
	return []view.Form{{Players: 4, Label: i18n.N("War for four")}, {Players: 2, Label: i18n.N("War for two")}}
}
