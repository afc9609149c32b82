package warview

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/internal/game/catalog"
	"jadewar/internal/game/record"
	"jadewar/internal/profile/layouts"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/ui"
)

// stockLayouts come with the program. Every set of rules allows each.
var stockLayouts = [...]struct{ name, rows string }{
	{i18n.N("Balance"), "72637/B.1.5/84.19/3.2.B/514M6/23MFM"},
	{i18n.N("Triangle"), "83417/5.1.6/B2.3B/9.4.7/6M251/MFM23"},
	{i18n.N("Spearhead"), "92638/7.1.7/B1.4B/5.3.6/415M3/22MFM"},
	{i18n.N("Left hook"), "91524/8.1.3/B3.24/7.6.5/B71M6/32MFM"},
	{i18n.N("Right hook"), "43619/3.2.8/51.2B/6.4.7/7M15B/MFM23"},
	{i18n.N("Ambush"), "42533/7.1.7/B1.2B/9.4.8/6M156/MFM23"},
	{i18n.N("False flag"), "71638/5.2.4/B3.1B/9.4.7/5M162/M2MF3"},
	{i18n.N("Twin towers"), "83529/B.1.B/71.37/4.2.5/614M6/32MFM"},
	{i18n.N("Deep guard"), "61527/4.3.5/31.24/8.B.9/7MB16/MFM23"},
	{i18n.N("Minefield"), "72816/5.3.9/B1.4B/6.3.7/M451M/2FM23"},
	{i18n.N("Centre push"), "53914/6.B.7/32.18/7.4.B/2M615/MFM23"},
	{i18n.N("Scouts first"), "61317/2.8.3/9B.B4/5.2.7/415M6/32MFM"},
}

var (
	errNoStore = refusal.New("no-drawer", "layouts cannot be saved or imported over ssh")
	errStock   = refusal.New("stock", "that layout comes with jadewar, and cannot be deleted")
)

// layoutPicker offers the deploying player their own saved layouts, and the stock ones.
type layoutPicker struct {
	*ui.Context
	list     *ui.List
	board    *board
	player   string
	layouts  []layouts.NamedLayout
	owners   []string // of those that were saved, which come first
	mirrored bool
}

func (b *board) pickLayout() {
	picker := &layoutPicker{Context: b.Context, list: ui.NewList(), board: b, player: b.stage.Account()}
	picker.load()
	b.Push(picker)
	b.overlay = picker
}

func (*layoutPicker) Overlay() {}

// loadOf adds the layouts of a name, but for any that are listed already: a club keeps one set for each member, whatever the name.
func (p *layoutPicker) loadOf(owner string) {
	if p.board.saved == nil {
		return
	}
	saved, err := p.board.saved.List(owner)
	p.Refuse(err)
	for _, l := range saved {
		if !slices.Contains(p.layouts, l) {
			p.layouts, p.owners = append(p.layouts, l), append(p.owners, owner)
		}
	}
}

func (p *layoutPicker) load() {
	p.layouts, p.owners = nil, nil
	p.loadOf(p.player)
	if p.player == p.Settings().Name {
		// This terminal's user may have saved some before they gave a name.
		p.loadOf(table.DefaultName(0))
	}
	for _, stock := range stockLayouts {
		layout, _ := fourstate.ParseLayout(stock.rows)
		p.layouts = append(p.layouts, layouts.NamedLayout{Name: p.Translate(stock.name), Layout: layout})
	}
	var entries []ui.Entry
	for i, l := range p.layouts {
		entries = append(entries, ui.Entry{Label: l.Name, Detail: ui.Pick(i < len(p.owners), p.T("yours"), ""), Open: func() { p.use(p.shown(), nil) }})
	}
	p.list.SetEntries(entries)
}

func (p *layoutPicker) shown() fourstate.Layout {
	if p.mirrored {
		return p.layouts[p.list.Index()].Layout.Mirror()
	}
	return p.layouts[p.list.Index()].Layout
}

func (p *layoutPicker) use(l fourstate.Layout, err error) {
	if err = cmp.Or(err, p.board.view.Rules().CheckDraft(p.board.me(), l)); err == nil {
		p.Pop(p)
	}
	p.board.deploy(l, err)
}

func (p *layoutPicker) save() {
	saveLayout(p.Context, p.board.saved, p.player, p.board.draft, p.T("A name for the layout now on your field:"), "", func() {
		p.mirrored = false
		p.list.Select(0)
		p.load()
	})
}

// saveLayout asks for a name, keeps a layout under it, and then calls saved.
func saveLayout(c *ui.Context, store layouts.Store, player string, l fourstate.Layout, question, suggestion string, saved func()) {
	c.Prompt(c.T("Save"), question, ui.NewInput(suggestion, table.MaxName), func(typed string) {
		name := table.CleanName(typed)
		save := func() {
			err := store.Save(player, layouts.NamedLayout{Name: name, Layout: l})
			if c.Refuse(err); err == nil {
				saved()
			}
		}
		// A fault in the file is told by the saving.
		switch own, _ := store.List(player); {
		case slices.ContainsFunc(own, func(l layouts.NamedLayout) bool { return l.Name == name }):
			c.Confirm(c.T("Save"), c.T("Replace your layout %s?", name), save)
		case name != "":
			save()
		}
	})
}

// Keep offers the layouts of a war that shows them all.
func (g Game) Keep(c *ui.Context, s *table.State, account string) []ui.Command {
	if s.View == nil || len(s.View.Layouts) < len(s.Players) || catalog.IsCustomPosition(s.Setup) {
		return nil
	}
	return []ui.Command{ui.Bind("K", c.T("keep a layout"), func() {
		var answers []ui.Command
		for _, p := range s.Players {
			answers = append(answers, ui.Bind(strconv.Itoa(p.Seat), p.Name, func() {
				saveLayout(c, g.Layouts, account, games.LayoutsOf(s.View)[p.Seat], c.T("A name for this layout:"), p.Name, func() {
					c.Notify(c.T("The layout is kept. Press l while you deploy to use it."))
				})
			}))
		}
		c.Ask(c.T("Keep a layout"), c.T("Whose layout?"), append(answers, c.Cancel())...)
	}).Unless(ui.ErrIf(g.Layouts == nil, errNoStore))}
}

func (p *layoutPicker) delete() {
	name, owner := p.layouts[p.list.Index()].Name, p.owners[p.list.Index()]
	p.Confirm(p.T("Delete"), p.T("Delete your layout %s?", name), func() {
		p.Refuse(p.board.saved.Delete(owner, name))
		p.load()
	})
}

// importFile asks again, with what was typed, until it is given a layout or a file that it can read.
func (p *layoutPicker) importFile(earlier string) {
	question := p.T("Type or drop a QQ .jql file, or a layout as text:")
	p.Prompt(p.T("Import"), question, ui.NewTextInput(earlier), func(typed string) {
		layout, err := p.readLayout(typed)
		p.use(layout, err)
		if err != nil {
			p.importFile(typed)
		}
	})
}

// readLayout reads a text that is either a layout or the path of a file that holds one.
func (p *layoutPicker) readLayout(typed string) (fourstate.Layout, error) {
	layout, err := record.ParseLayout([]byte(typed))
	if err == nil || p.board.saved == nil || strings.ContainsAny(strings.TrimSpace(typed), "\r\n") {
		return layout, err
	}
	return p.board.saved.Import(strings.TrimSpace(typed))
}

// Key uses a layout that is pasted, or a file that is dropped.
func (p *layoutPicker) Key(msg tea.KeyMsg) bool {
	if msg.Paste {
		p.use(p.readLayout(string(msg.Runes)))
	}
	return msg.Paste
}

func (p *layoutPicker) Commands() []ui.Command {
	noStore := ui.ErrIf(p.board.saved == nil, errNoStore)
	return append(p.list.Commands(p.Context, p.T("use")),
		ui.Bind("V", p.T("mirror"), func() { p.mirrored = !p.mirrored }),
		ui.Bind("K", p.T("save mine"), p.save).Unless(cmp.Or(noStore, p.board.checkDraft())),
		ui.Bind("d delete", p.T("delete"), p.delete).Unless(ui.ErrIf(p.list.Index() >= len(p.owners), errStock)),
		ui.Bind("O", p.T("import"), func() { p.importFile("") }).Unless(noStore),
		ui.Bind("q esc l", p.T("back"), func() { p.Pop(p) }), p.HelpCommand(p, nil))
}

func (p *layoutPicker) Draw(f *ui.Frame) {
	r := f.Window(66, 14, p.T("Layouts of %s", p.board.player(p.board.me()).Name))
	p.list.Draw(f, image.Rect(r.Min.X, r.Min.Y+1, r.Min.X+36, r.Max.Y-1), 26)
	left, ink := r.Min.X+39, f.Seat(int(p.board.me()), p.board.player(p.board.me()).Colour)
	f.Centre(left, r.Min.Y+1, 24, p.T("↑ front"), f.Faint)
	for slot, kind := range p.shown() {
		x, y := left+slot%fourstate.FieldCols*5, r.Min.Y+2+slot/fourstate.FieldCols*2
		if kind == fourstate.None {
			f.Text(x, y, "(  )", f.Faint)
		} else {
			f.Text(x, y, Centred(namesFor(p.Context).Of(kind, 4), 4), ink.Face)
		}
	}
	if err := p.board.view.Rules().CheckDraft(p.board.me(), p.shown()); err != nil {
		f.Status(p.TranslateError(err), f.Warning)
	} else {
		f.Status(p.shown().String(), f.Faint)
	}
}
