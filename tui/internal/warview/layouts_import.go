package warview

import (
	"context"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/i18n"
	"jadewar/internal/game/record"
	"jadewar/internal/profile/layouts"
	"jadewar/tui/internal/component"
)

// This file brings layouts into the list from text, from a file, or from a whole folder.

var errImporting = i18n.Errorf("a folder is still being imported")

type (
	// importFolderMsg starts the import of a folder.
	importFolderMsg struct {
		toList
		path string
	}
	// folderImportedMsg says how the import of a folder went.
	folderImportedMsg struct {
		toList
		folder layouts.Folder
		added  int
		err    error
	}
)

func (l *layoutList) askToImport() {
	if !l.board.game.MayBrowse {
		l.askForText("")
		return
	}
	l.Open(component.NewFilePicker(l.Env, component.FileRequest{
		Title:       l.T("Import a layout, or a folder of QQ layouts"),
		Hint:        l.T("type or drop a path, or paste a layout"),
		FolderLabel: l.T("import this folder"),
		OnFile:      l.readFile,
		OnFolder:    l.chooseFolder,
		OnText:      l.readText,
	}))
}

// layoutTypedMsg brings the text of a player who may not use the file picker.
type layoutTypedMsg struct {
	toList
	typed string
}

func (l *layoutList) askForText(earlier string) {
	submit := func(typed string) tea.Msg { return layoutTypedMsg{toList: l.self(), typed: typed} }
	input := component.NewTextInput(earlier)
	l.Open(component.NewPrompt(l.Env, l.T("Import"), l.T("Type or paste a layout:"), input, submit))
}

// useTyped asks again, with what was typed, until it is given a layout.
func (l *layoutList) useTyped(typed string) {
	answer, err := l.readText(typed)
	if err != nil {
		l.ShowError(err)
		l.askForText(typed)
		return
	}
	l.Send(answer)
}

func (l *layoutList) takePaste(pasted string) {
	answer, err := l.readText(pasted)
	if err != nil {
		l.ShowError(err)
		return
	}
	l.Send(answer)
}

// readText returns the message for a text that is a layout, or the path of a file or a folder.
func (l *layoutList) readText(typed string) (tea.Msg, error) {
	game := l.board.game
	layout, err := record.ParseLayout([]byte(typed))
	typed = strings.TrimSpace(typed)
	if err == nil || game.Layouts == nil || strings.ContainsAny(typed, "\r\n") {
		return useLayoutMsg{toList: l.self(), layout: layout}, err
	}
	if game.MayBrowse {
		if path, info := component.FindPath("", typed); info != nil && info.IsDir() {
			return l.chooseFolder(path)
		}
	}
	// The store decides whether it reads files for this player. A club's store does not.
	return l.readFile(typed)
}

func (l *layoutList) readFile(path string) (tea.Msg, error) {
	layout, err := l.board.game.Layouts.Import(path)
	return useLayoutMsg{toList: l.self(), layout: layout}, err
}

func (l *layoutList) chooseFolder(path string) (tea.Msg, error) {
	if l.stopImport != nil {
		return nil, errImporting
	}
	return importFolderMsg{toList: l.self(), path: path}, nil
}

func (l *layoutList) importFolder(path string) tea.Cmd {
	store := l.board.game.Layouts
	adder := l.board.game.Adder
	if adder == nil {
		adder = layouts.OneByOne{Store: store}
	}
	ctx, stop := context.WithCancel(l.Lifetime())
	l.stopImport = stop
	return func() tea.Msg {
		defer stop()
		msg := folderImportedMsg{toList: l.self()}
		msg.folder, msg.err = layouts.ReadFolder(ctx, store, path)
		if len(msg.folder.Layouts) > 0 {
			msg.added, msg.err = adder.Add(l.account, msg.folder.Layouts)
		}
		return msg
	}
}

func (l *layoutList) showImported(msg folderImportedMsg) {
	const maxListed = 500
	l.stopImport = nil
	l.search.Reset()
	l.load()
	folder := msg.folder
	lines := []string{"", l.T("Imported: %d", msg.added)}
	if msg.err != nil {
		lines = append(lines, l.T("The import failed: %s", component.SafeError(l.Env, msg.err)))
	} else {
		lines = append(lines, l.T("Already in your list: %d", len(folder.Layouts)-msg.added))
	}
	if folder.OtherFiles > 0 {
		lines = append(lines, l.T("Not QQ layouts (.jql): %d", folder.OtherFiles))
	}
	lines = append(lines, l.T("Skipped: %d", len(folder.Skipped)))
	for _, err := range folder.Skipped[:min(len(folder.Skipped), maxListed)] {
		lines = append(lines, "  "+component.SafeError(l.Env, err))
	}
	l.Open(component.NewPager(l.Env, l.T("Import"), strings.Join(lines, "\n")+"\n"))
}
