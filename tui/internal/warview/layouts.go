package warview

import (
	"context"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/profile/layouts"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
)

const (
	layoutZone       = "layout"
	layoutButtonZone = "layout-button"
	layoutPanelWidth = 68
	layoutSearchZone = "layout-search"
	// A piece in the preview is pieceWidth columns wide, and the pieces are a column and a row apart.
	pieceWidth          = 4
	layoutPreviewWidth  = fourstate.FieldCols*(pieceWidth+1) - 1
	layoutPreviewHeight = 2 * fourstate.FieldRows
	layoutPreviewGap    = 4
	layoutListWidth     = layoutPanelWidth - component.PanelChromeWidth - layoutPreviewWidth - layoutPreviewGap - 1
)

var (
	errStock   = refusal.New("stock", "that layout comes with jadewar, and cannot be deleted")
	errNoMatch = i18n.Errorf("no layout fits the search")
)

// A layoutList offers the deploying player their own saved layouts, and the stock ones.
type layoutList struct {
	*boardui.Context
	board    *board
	account  string
	list     *component.List[listedLayout]
	mirrored bool
	// all has every layout, and the list has those whose names fit the search.
	all    []listedLayout
	search *component.Input
	typing bool
	// stopImport cancels the import of a folder. It is nil unless one is running.
	stopImport context.CancelFunc
}

type listedLayout struct {
	layouts.NamedLayout
	// isSaved is false for a stock layout. A saved one is stored under the name of its owner.
	isSaved bool
	owner   string
}

// A layoutMsg is a message for one list. Each such message embeds a toList.
type layoutMsg interface{ owner() *layoutList }

type toList struct{ list *layoutList }

func (to toList) owner() *layoutList { return to.list }

func (l *layoutList) self() toList { return toList{list: l} }

type (
	// useLayoutMsg deploys a layout.
	useLayoutMsg struct {
		toList
		layout fourstate.Layout
	}
	// layoutSavedMsg says that the layout on the player's field has been saved.
	layoutSavedMsg struct{ toList }
	// deleteLayoutMsg deletes a layout, once the player has agreed.
	deleteLayoutMsg struct {
		toList
		layout listedLayout
	}
)

func (b *board) pickLayout() {
	l := &layoutList{Context: b.Context, board: b, account: b.stage.Account()}
	l.list = component.NewList(b.Env, layoutZone, 1, 0, l.row)
	l.search = component.NewInput("", table.MaxName)
	l.search.Placeholder = b.T("search")
	b.picker = l
	b.Open(l)
}

// Init implements [tea.Model].
func (l *layoutList) Init() tea.Cmd {
	l.load()
	return nil
}

// owners returns the names under which the player's layouts are stored.
func (l *layoutList) owners() []string {
	switch {
	case l.board.game.Layouts == nil:
		return nil
	case l.account == l.Chosen.Name:
		// This terminal's user may have saved some before they gave a name.
		return []string{l.account, table.DefaultName(0)}
	}
	return []string{l.account}
}

func (l *layoutList) load() {
	var items []listedLayout
	// A club stores one set for each member, and returns it for every name.
	listed := map[layouts.NamedLayout]bool{}
	for _, owner := range l.owners() {
		saved, err := l.board.game.Layouts.List(owner)
		l.ShowError(err)
		for _, layout := range saved {
			if !listed[layout] && layout.Name != layouts.LastUsed {
				items = append(items, listedLayout{NamedLayout: layout, isSaved: true, owner: owner})
			}
			listed[layout] = true
		}
	}
	for _, stock := range stockLayouts {
		layout, _ := fourstate.ParseLayout(stock.rows)
		named := layouts.NamedLayout{Name: l.Translate(stock.name), Layout: layout}
		items = append(items, listedLayout{NamedLayout: named})
	}
	l.all = items
	l.applySearch()
}

func (l *layoutList) applySearch() {
	wanted := text.Fold(strings.TrimSpace(l.search.Value()))
	differs := func(item listedLayout) bool { return !strings.Contains(text.Fold(item.Name), wanted) }
	l.list.SetItems(slices.DeleteFunc(slices.Clone(l.all), differs))
}

func (l *layoutList) editSearch(msg tea.KeyMsg) {
	switch msg.Type {
	case tea.KeyEnter:
		l.typing = false
	case tea.KeyEsc:
		l.typing = false
		l.search.Reset()
	case tea.KeyUp, tea.KeyDown, tea.KeyPgUp, tea.KeyPgDown:
		l.list.Update(msg)
	default:
		l.search.Update(l.Env, msg)
		l.list.Select(0)
	}
	l.applySearch()
}

// Typing implements [ui.Typist].
func (l *layoutList) Typing() bool { return l.typing }

// SetSize implements [ui.Screen]. The list fits the smallest terminal, and has the same size in all.
func (l *layoutList) SetSize(int, int) {
	l.list.SetSize(layoutListWidth, layoutPreviewHeight)
}

// IsOverlay implements [ui.Overlay].
func (*layoutList) IsOverlay() bool { return true }

// TakesPaste implements [ui.PasteTaker]. A layout can be pasted, and a file or a folder can be dropped.
func (*layoutList) TakesPaste() bool { return true }

// Close implements [ui.Closer].
func (l *layoutList) Close() {
	if l.stopImport != nil {
		l.stopImport()
		l.Send(ui.StatusMsg{Text: l.T("The import was stopped.")})
	}
}

// actions returns the keys that also have buttons.
func (l *layoutList) actions() []ui.Key {
	noStore := l.board.game.checkStore()
	save := ui.NewKey("K", l.T("save mine"), nil).Unless(noStore)
	if noStore == nil {
		save = save.Unless(l.board.checkDraft())
	}
	remove := ui.NewKey("d delete", l.T("delete"), nil)
	use := ui.NewKey("enter space", l.T("use"), nil)
	if selected, found := l.list.Selected(); !found {
		use = use.Unless(errNoMatch)
		remove = remove.Unless(errNoMatch)
	} else if !selected.isSaved {
		remove = remove.Unless(errStock)
	}
	return []ui.Key{
		use,
		ui.NewKey("V", l.T("mirror"), nil),
		save,
		remove,
		ui.NewKey("O", l.T("import"), nil).Unless(noStore),
	}
}

// Keys implements [ui.Screen].
func (l *layoutList) Keys() []ui.Key {
	move := ui.NewKeyGroup("up down k j pgup pgdown home end", "↑↓", l.T("choose"))
	if l.typing {
		return []ui.Key{move, ui.NewKey("enter", l.T("done"), nil), component.CancelKey(l.Env)}
	}
	back := ui.NewKey("q esc l", l.T("back"), ui.CloseMsg{Screen: l})
	return slices.Concat([]ui.Key{move}, l.actions(), []ui.Key{ui.NewKey("/", l.T("search"), nil), back, l.HelpKey()})
}

// Update implements [tea.Model].
func (l *layoutList) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		l.handleKey(msg)
	case ui.ClickMsg:
		l.handleClick(msg)
	case ui.WheelMsg:
		l.list.Update(msg)
	case layoutMsg:
		if msg.owner() == l {
			return l, l.handleOwn(msg)
		}
	}
	return l, nil
}

func (l *layoutList) handleOwn(msg layoutMsg) tea.Cmd {
	switch msg := msg.(type) {
	case useLayoutMsg:
		l.use(msg.layout)
	case layoutSavedMsg:
		l.mirrored = false
		l.search.Reset()
		l.list.Select(0)
		l.load()
	case deleteLayoutMsg:
		l.ShowError(l.board.game.Layouts.Delete(msg.layout.owner, msg.layout.Name))
		l.load()
	case layoutTypedMsg:
		l.useTyped(msg.typed)
	case importFolderMsg:
		return l.importFolder(msg.path)
	case folderImportedMsg:
		l.showImported(msg)
	}
	return nil
}

func (l *layoutList) handleKey(msg tea.KeyMsg) {
	if l.typing {
		l.editSearch(msg)
		return
	}
	if msg.Paste {
		l.takePaste(string(msg.Runes))
		return
	}
	switch msg.String() {
	case "/":
		l.typing = true
	case "V":
		l.mirrored = !l.mirrored
	case "K":
		question := l.T("A name for the layout now on your field:")
		draft := layouts.NamedLayout{Layout: l.board.draft}
		l.board.game.askToSave(l.Context, l.account, question, draft, layoutSavedMsg{toList: l.self()})
	case "d", "delete":
		selected, _ := l.list.Selected()
		question := l.T("Delete your layout %s?", selected.Name)
		yes := deleteLayoutMsg{toList: l.self(), layout: selected}
		l.Open(component.NewConfirm(l.Env, l.T("Delete"), question, yes))
	case "O":
		l.askToImport()
	default:
		if chosen := l.list.Update(msg); chosen {
			l.use(l.shown())
		}
	}
}

func (l *layoutList) handleClick(click ui.ClickMsg) {
	// The second click of a double click may have been aimed at the file picker.
	if click.Repeated && l.stopImport != nil {
		return
	}
	_, l.typing = click.In(layoutSearchZone)
	if i, found := click.In(layoutButtonZone); found {
		l.Send(ui.PressMsg{Name: l.actions()[i].Keys()[0]})
		return
	}
	// The first click on a layout only shows it.
	before := l.list.Index()
	if chosen := l.list.Update(click); chosen && l.list.Index() == before {
		l.use(l.shown())
	}
}

// shown returns the selected layout as the preview has it.
func (l *layoutList) shown() fourstate.Layout {
	selected, _ := l.list.Selected()
	if l.mirrored {
		return selected.Layout.Mirror()
	}
	return selected.Layout
}

func (l *layoutList) check(layout fourstate.Layout) error {
	return l.board.view.Rules().CheckDraft(l.board.me(), layout)
}

func (l *layoutList) use(layout fourstate.Layout) {
	err := l.check(layout)
	if err == nil {
		l.Dismiss(l)
	}
	l.board.deploy(layout, err)
}
