package component

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/text"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/ui"
)

const (
	fileZone       = "file"
	fileButtonZone = "file-button"
	// The picker is no larger than this, however large the terminal is.
	pickerWidth, pickerHeight = 72, 28
	// pickerChromeHeight covers the border, the folder's path, the input, the buttons and two blank lines.
	pickerChromeHeight = PanelChromeHeight + 5
)

// A FileRequest says what a [FilePicker] asks for, and what becomes of the answer. Each function returns the message to
// send once the picker has closed. If it returns an error, the picker shows that and stays open.
type FileRequest struct {
	Title string
	// Hint is shown in the input while that is empty.
	Hint string
	// FolderLabel says what choosing the folder that is being shown does.
	FolderLabel string
	// Start is the first folder to show. If it is empty, that is the working directory.
	Start string

	OnFile, OnFolder func(path string) (tea.Msg, error)
	// OnText, unless it is nil, gets typed text that names no file.
	OnText func(typed string) (tea.Msg, error)
}

// A FilePicker lets the player choose a file or a folder, over another screen. What is typed narrows the list, or is
// taken as a path.
//
// It shows the files of the machine that runs the program, so it must never be opened for a guest who came by ssh.
//
// It is built on [List], and not on Bubbles' filepicker. That model keeps its entries and its selection private, so it
// cannot take a click or a filter. It also prints file names as they are, with any escape sequences in them.
type FilePicker struct {
	env     *ui.Env
	request FileRequest
	input   *Input
	list    *List[fileEntry]
	panel   Panel
	// folder is the folder that the player has gone to. listed is the one whose entries are shown, which is another
	// while a path is being typed.
	folder, listed string
	entries        []fileEntry
	reading        bool
	readErr        error
	// cameFrom is the entry to select once the folder has been read.
	cameFrom string
	// moved says that the selection has been moved since the last character was typed.
	moved bool
}

// A folderReadMsg brings the entries of a folder.
type folderReadMsg struct {
	picker  *FilePicker
	path    string
	entries []fileEntry
	err     error
}

// NewFilePicker returns a picker. Open it with [ui.OpenMsg].
func NewFilePicker(env *ui.Env, request FileRequest) *FilePicker {
	p := &FilePicker{env: env, request: request, input: NewTextInput("")}
	p.input.Placeholder = request.Hint
	p.list = NewList(env, fileZone, 1, 0, p.row)
	return p
}

// Init implements [tea.Model].
func (p *FilePicker) Init() tea.Cmd {
	start, err := filepath.Abs(p.request.Start)
	if err != nil {
		// The working directory has been deleted.
		start = string(filepath.Separator)
	}
	return p.goTo(start)
}

// SetSize implements [ui.Screen].
func (p *FilePicker) SetSize(width, height int) {
	const margin = 1
	p.panel = Panel{Title: p.request.Title, Focused: true}
	p.panel.Width = min(width, pickerWidth)
	p.panel.Height = min(height-2*margin, pickerHeight)
	p.list.SetSize(p.panel.InnerWidth(), p.panel.Height-pickerChromeHeight)
}

// IsOverlay implements [ui.Overlay].
func (*FilePicker) IsOverlay() bool { return true }

// Typing implements [ui.Typist].
func (*FilePicker) Typing() bool { return true }

// Keys implements [ui.Screen].
func (p *FilePicker) Keys() []ui.Key {
	keys := []ui.Key{
		ui.NewKeyGroup("up down pgup pgdown", "↑↓", p.env.T("choose")),
		ui.NewKey("enter", p.env.T("open"), nil),
	}
	if p.input.Value() == "" {
		keys = append(keys, ui.NewKeyGroup("left", "←", p.env.T("up one folder")))
	} else {
		keys = append(keys, ui.NewKey("tab", p.env.T("complete the name"), nil))
	}
	return append(keys, ui.NewKey("esc", p.env.T("cancel"), ui.CloseMsg{Screen: p}))
}

// Update implements [tea.Model].
func (p *FilePicker) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case folderReadMsg:
		if msg.picker == p && msg.path == p.listed {
			p.entries = msg.entries
			p.readErr = msg.err
			p.reading = false
			p.filter()
		}
	case tea.KeyMsg:
		return p, p.handleKey(msg)
	case ui.WheelMsg:
		p.moved = true
		p.list.Update(msg)
	case ui.ClickMsg:
		return p, p.handleClick(msg)
	}
	return p, nil
}

func (p *FilePicker) handleKey(msg tea.KeyMsg) tea.Cmd {
	isEmpty := p.input.Value() == ""
	switch key := msg.Type; {
	case key == tea.KeyEnter:
		return p.openTypedOrSelected()
	case key == tea.KeyTab:
		return p.complete()
	case isEmpty && key == tea.KeyLeft:
		return p.goTo(filepath.Dir(p.folder))
	case isEmpty && key == tea.KeyRight:
		return p.complete()
	case key == tea.KeyUp, key == tea.KeyDown, key == tea.KeyPgUp, key == tea.KeyPgDown,
		isEmpty && (key == tea.KeyHome || key == tea.KeyEnd):
		p.moved = true
		p.list.Update(msg)
	default:
		p.input.Update(p.env, msg)
		return p.followInput()
	}
	return nil
}

func (p *FilePicker) handleClick(click ui.ClickMsg) tea.Cmd {
	// The second click of a double click was aimed at what was there before.
	if click.Repeated {
		return nil
	}
	button, onButton := click.In(fileButtonZone)
	switch {
	case onButton && button == 0:
		p.finish(p.request.OnFolder(p.listed))
	case onButton:
		p.env.Send(ui.CloseMsg{Screen: p})
	default:
		if chosen := p.list.Update(click); chosen {
			return p.openSelected()
		}
	}
	return nil
}

// goTo shows a folder, and empties the input.
func (p *FilePicker) goTo(folder string) tea.Cmd {
	p.cameFrom = ""
	if p.input.Value() == "" && folder != p.folder && folder == filepath.Dir(p.folder) {
		p.cameFrom = filepath.Base(p.folder)
	}
	p.folder = folder
	p.input.Reset()
	return p.followInput()
}

// splitInput returns the folder that the typed text is in, and the rest of the text.
func (p *FilePicker) splitInput() (folder, name string) {
	typedFolder, name := filepath.Split(p.input.Value())
	if path, info := FindPath(p.folder, typedFolder); info != nil && info.IsDir() {
		return path, name
	}
	return p.folder, p.input.Value()
}

// followInput lists what fits the typed text. It reads the folder in the background if that is not the listed one.
func (p *FilePicker) followInput() tea.Cmd {
	p.moved = false
	folder, _ := p.splitInput()
	if folder == p.listed {
		p.filter()
		return nil
	}
	p.listed = folder
	p.entries = nil
	p.readErr = nil
	p.reading = true
	p.filter()
	return func() tea.Msg {
		entries, err := readFolder(folder)
		return folderReadMsg{picker: p, path: folder, entries: entries, err: err}
	}
}

// filter lists the entries whose names contain the typed name. Those that start with it come first.
func (p *FilePicker) filter() {
	_, name := p.splitInput()
	name = text.Fold(strings.TrimSpace(name))
	var first, rest []fileEntry
	if name == "" {
		first = append(first, fileEntry{kind: thisFolder})
		if filepath.Dir(p.listed) != p.listed {
			first = append(first, fileEntry{kind: parentFolder, name: ".."})
		}
	}
	for _, entry := range p.entries {
		isHidden := strings.HasPrefix(entry.name, ".") && !strings.HasPrefix(name, ".")
		switch at := strings.Index(entry.folded, name); {
		case isHidden:
		case at == 0:
			first = append(first, entry)
		case at > 0:
			rest = append(rest, entry)
		}
	}
	shown := slices.Concat(first, rest)
	p.list.SetItems(shown)
	switch {
	case p.moved:
	case name == "":
		p.list.Select(slices.IndexFunc(shown, func(entry fileEntry) bool { return entry.name == p.cameFrom }))
	default:
		p.list.Select(0)
	}
}

// complete goes into the selected folder, or types the selected file's name.
func (p *FilePicker) complete() tea.Cmd {
	entry, found := p.list.Selected()
	if !found || entry.kind == thisFolder {
		return nil
	}
	if entry.kind != plainFile {
		return p.openSelected()
	}
	cmd := p.goTo(p.listed)
	p.input.SetValue(entry.name)
	return tea.Batch(cmd, p.followInput())
}

func (p *FilePicker) openTypedOrSelected() tea.Cmd {
	typed := strings.TrimSpace(p.input.Value())
	if typed == "" || p.moved && p.list.Len() > 0 {
		return p.openSelected()
	}
	// This does not depend on the list, which may not have been read yet.
	switch path, info := FindPath(p.folder, typed); {
	case info != nil && info.IsDir():
		return p.goTo(path)
	case info != nil:
		p.finish(p.request.OnFile(path))
	case p.list.Len() > 0:
		return p.openSelected()
	case p.request.OnText != nil:
		p.finish(p.request.OnText(typed))
	default:
		p.finish(nil, disk.WithPath(typed, fs.ErrNotExist))
	}
	return nil
}

func (p *FilePicker) openSelected() tea.Cmd {
	entry, found := p.list.Selected()
	switch path := filepath.Join(p.listed, entry.name); {
	case !found:
	case entry.kind == thisFolder:
		p.finish(p.request.OnFolder(path))
	case entry.kind == plainFile:
		p.finish(p.request.OnFile(path))
	default:
		return p.goTo(path)
	}
	return nil
}

func (p *FilePicker) finish(answer tea.Msg, err error) {
	if err != nil {
		p.env.Send(ui.StatusMsg{Text: SafeError(p.env, err), Level: ui.Warning})
		return
	}
	p.env.Send(ui.CloseMsg{Screen: p})
	p.env.Send(answer)
}

func (p *FilePicker) row(entry fileEntry, width int, selected bool) string {
	styles := p.env.Styles
	style := styles.Plain
	label := entry.label
	detail := ""
	switch entry.kind {
	case thisFolder:
		style = styles.Strong
		label = "[" + p.request.FolderLabel + "]"
	case parentFolder:
		label = ".." + string(filepath.Separator)
		detail = p.env.T("up one folder")
	case subfolder:
		style = styles.Strong
		label += string(filepath.Separator)
	case plainFile:
		detail = formatSize(entry.size)
	}
	if selected {
		style = styles.Accent
	}
	label = canvas.Fit(label, width-canvas.Width(detail)-1)
	return Spread(style.Render(label), styles.Faint.Render(detail), width)
}

// note returns what is to be said below the entries, or "".
func (p *FilePicker) note() string {
	switch {
	case p.readErr != nil:
		return SafeError(p.env, p.readErr)
	case p.reading:
		return p.env.T("Reading") + " …"
	case p.list.Len() == 0:
		return p.env.T("No name here fits. Press Enter to use what you have typed.")
	case len(p.entries) == 0:
		return p.env.T("This folder is empty.")
	}
	return ""
}

// View implements [tea.Model].
func (p *FilePicker) View() string {
	panel := p.panel
	panel.Note = p.list.Position()
	width := panel.InnerWidth()
	entries := p.list.View()
	input := p.input.View(p.env, width, true)
	// The cursor is on the selected entry until something is typed.
	if p.input.Value() != "" && !p.moved {
		entries = strings.ReplaceAll(entries, ui.Cursor, "")
	}
	rows := make([]string, panel.Height-pickerChromeHeight+1)
	copy(rows, strings.Split(entries, "\n"))
	rows[min(p.list.Len(), len(rows)-1)] = p.env.Styles.Faint.Render(canvas.Fit("  "+p.note(), width))
	labels := []string{p.request.FolderLabel, KeyLabel(CancelKey(p.env))}
	return panel.Render(p.env, strings.Join([]string{
		p.env.Styles.Strong.Render(ShortPath(p.listed, width)),
		input,
		"",
		strings.Join(rows, "\n"),
		Buttons(p.env, fileButtonZone, labels, noFocus, width),
	}, "\n"))
}
