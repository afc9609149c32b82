package tui

import (
	"cmp"
	"image"
	"slices"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/refusal"
	"jadewar/table"
	"jadewar/tui/internal/warboard"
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
	errNoDrawer = refusal.New("no-drawer", "layouts cannot be saved or imported over ssh")
	errStock    = refusal.New("stock", "that layout comes with jadewar, and cannot be deleted")
)

// layoutPicker offers the deploying player their own saved layouts, and the stock ones.
type layoutPicker struct {
	*app
	list
	board    *warBoard
	player   string
	layouts  []NamedLayout
	own      int // how many of them, from the first, the player saved
	mirrored bool
}

func (b *warBoard) pickLayout() {
	picker := &layoutPicker{app: b.app, board: b, player: b.player(b.me()).Name}
	picker.load()
	b.push(picker)
	b.overlay = picker
}

func (*layoutPicker) overlays() {}

func (p *layoutPicker) load() {
	p.layouts, p.entries = nil, nil
	if p.desk.Layouts != nil {
		var err error
		p.layouts, err = p.desk.Layouts.List(p.player)
		p.refuse(err)
	}
	p.own = len(p.layouts)
	for _, stock := range stockLayouts {
		layout, _ := fourstate.ParseLayout(stock.rows)
		p.layouts = append(p.layouts, NamedLayout{Name: p.Phrase(stock.name), Layout: layout})
	}
	for i, l := range p.layouts {
		p.entries = append(p.entries, entry{l.Name, either("", p.T("yours"))(i < p.own), func() { p.use(p.shown()) }})
	}
}

func (p *layoutPicker) shown() fourstate.Layout {
	if p.mirrored {
		return p.layouts[p.chosen].Layout.Mirror()
	}
	return p.layouts[p.chosen].Layout
}

func (p *layoutPicker) use(l fourstate.Layout) {
	if !p.refuse(p.board.view.Rules().CheckDraft(p.board.me(), l)) {
		p.pop(p)
		p.board.deploy(l, nil)
	}
}

func (p *layoutPicker) save() {
	p.prompt(p.T("Save"), p.T("A name for the layout now on your field:"), "", table.MaxName, func(typed string) {
		name := table.CleanName(typed)
		save := func() {
			if !p.refuse(p.desk.Layouts.Save(p.player, NamedLayout{Name: name, Layout: p.board.draft})) {
				p.chosen, p.mirrored = 0, false
				p.load()
			}
		}
		switch {
		case slices.ContainsFunc(p.layouts[:p.own], func(l NamedLayout) bool { return l.Name == name }):
			p.confirm(p.T("Save"), p.T("Replace your layout %s?", name), save)
		case name != "":
			save()
		}
	})
}

func (p *layoutPicker) delete() {
	name := p.layouts[p.chosen].Name
	p.confirm(p.T("Delete"), p.T("Delete your layout %s?", name), func() {
		if !p.refuse(p.desk.Layouts.Delete(p.player, name)) {
			p.load()
		}
	})
}

func (p *layoutPicker) importFile() {
	p.prompt(p.T("Import"), p.T("The path of a QQ .jql file, or of a layout as text:"), "", 1000, func(path string) {
		if layout, err := p.desk.Layouts.Import(path); !p.refuse(err) {
			p.use(layout)
		}
	})
}

func (p *layoutPicker) commands() []command {
	noDrawer := when(p.desk.Layouts == nil, errNoDrawer)
	return append(p.listCommands(p.app, p.T("use")),
		does("v", p.T("mirror"), func() { p.mirrored = !p.mirrored }),
		does("s", p.T("save mine"), p.save).unless(cmp.Or(noDrawer, p.board.checkDraft())),
		does("x delete", p.T("delete"), p.delete).unless(when(p.chosen >= p.own, errStock)),
		does("i", p.T("import"), p.importFile).unless(noDrawer),
		does("esc l", p.T("close"), func() { p.pop(p) }), p.helpCommand(p, nil))
}

func (p *layoutPicker) draw(f *frame) {
	r := f.window(66, 14, p.T("Layouts of %s", p.player))
	p.drawList(f, image.Rect(r.Min.X, r.Min.Y+1, r.Min.X+36, r.Max.Y-1), 26)
	left, ink := r.Min.X+39, f.Seat(int(p.board.me()), p.board.player(p.board.me()).Colour)
	f.Centre(left, r.Min.Y+1, 24, p.T("↑ front"), f.Faint)
	for slot, kind := range p.shown() {
		x, y := left+slot%fourstate.FieldCols*5, r.Min.Y+2+slot/fourstate.FieldCols*2
		if kind == fourstate.None {
			f.Text(x, y, "(  )", f.Faint)
		} else {
			f.Text(x, y, warboard.Centred(p.names.Of(kind, 4), 4), ink.Face)
		}
	}
	if err := p.board.view.Rules().CheckDraft(p.board.me(), p.shown()); err != nil {
		f.status(p.Error(err), f.Warning)
	} else {
		f.status(p.shown().String(), f.Faint)
	}
}
