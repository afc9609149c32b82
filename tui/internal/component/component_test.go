package component_test

import (
	"fmt"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/profile/settings"
	"jadewar/tui/internal/app"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/ui"
)

// A host is a screen that shows one component.
type host struct {
	keys   func() []ui.Key
	update func(tea.Msg)
	view   func() string
	typing func() bool
}

func (*host) Init() tea.Cmd    { return nil }
func (*host) SetSize(int, int) {}
func (h *host) Keys() []ui.Key { return h.keys() }
func (h *host) View() string   { return h.view() }
func (h *host) Typing() bool   { return h.typing != nil && h.typing() }

func (h *host) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	h.update(msg)
	return h, nil
}

func show(t *testing.T, newHost func(*ui.Env) *host) *rig.Rig {
	open := func(root *app.Model) { root.Open(newHost(root.Env)) }
	return rig.New(t, ui.MinWidth, ui.MinHeight, settings.Settings{}, open)
}

type answerMsg string

// showBackground returns a rig whose screen is filled with dots, and which collects the answers that are sent.
func showBackground(t *testing.T, answers *string) *rig.Rig {
	return show(t, func(*ui.Env) *host {
		return &host{
			keys: func() []ui.Key { return nil },
			view: func() string { return strings.Repeat(strings.Repeat(".", ui.MinWidth)+"\n", ui.MinHeight) },
			update: func(msg tea.Msg) {
				if answer, ok := msg.(answerMsg); ok {
					*answers += string(answer)
				}
			},
		}
	})
}

func question(env *ui.Env, text string) *component.Dialog {
	return component.NewDialog(env, "Title", text,
		ui.NewKey("a", "agree", answerMsg("a")), ui.NewKey("d esc", "decline", answerMsg("d")))
}

func TestADialogAnswersToArrowsItsKeysAndTheMouse(t *testing.T) {
	var answers string
	r := showBackground(t, &answers)
	for _, keys := range []string{"\r", "→\r", "→→\r", "d", "\x1b"} {
		r.Open(question(r.Env, "Well?"))
		r.Press(keys)
		r.Shows("!Well?")
	}
	r.Open(question(r.Env, "Well?"))
	r.ClickOn("a agree")
	if answers != "adadda" {
		t.Errorf("the answers were %q", answers)
	}
}

func TestKeysMeantForTheScreenBeneathDoNotAgreeToAnUnexpectedDialog(t *testing.T) {
	for _, keys := range []string{"\r", "←\r", "→\r", "↑\r"} {
		var answers string
		r := showBackground(t, &answers)
		r.Open(question(r.Env, "Well?").Unexpected())
		r.Press(keys)
		if strings.Contains(answers, "a") {
			t.Errorf("%q agreed", keys)
		}
	}
}

func TestOnlyOneDialogIsDrawnAndItLeavesNothingBehind(t *testing.T) {
	r := showBackground(t, new(string))
	before := r.Text()
	r.Open(question(r.Env, strings.Repeat("first\n", 10)))
	r.Open(question(r.Env, "second"))
	r.Shows("second", "!first")
	r.Press("\x1b\x1b")
	if after := r.Text(); after != before {
		t.Errorf("the screen became\n%s", after)
	}
}

const rowCount = 23

// checkEveryRow goes down a list or a table, and then clicks on a row. The component sets chosen.
func checkEveryRow(r *rig.Rig, chosen *int) {
	for i := range rowCount {
		at := r.Find(fmt.Sprintf("▶ row %02d", i))
		if r.Frame().Caret.Y != at.Y {
			r.Fatalf("the cursor is not on row %d", i)
		}
		r.Press("\r↓")
		if *chosen != i {
			r.Fatalf("row %d chose %d", i, *chosen)
		}
	}
	r.ClickOn("row 21")
	if *chosen != 21 {
		r.Errorf("a click on row 21 chose %d", *chosen)
	}
}

func TestEveryItemOfAListCanBeReached(t *testing.T) {
	chosen := -1
	r := show(t, func(env *ui.Env) *host {
		list := component.NewList(
			env,
			"list",
			1,
			0,
			func(i, _ int, _ bool) string { return fmt.Sprintf("row %02d", i) },
		)
		list.SetSize(40, 5)
		items := make([]int, rowCount)
		for i := range items {
			items[i] = i
		}
		list.SetItems(items)
		return &host{keys: func() []ui.Key { return list.Keys("open") }, view: list.View, update: func(msg tea.Msg) {
			if list.Update(msg) {
				chosen, _ = list.Selected()
			}
		}}
	})
	checkEveryRow(r, &chosen)
}

func TestEveryRowOfATableCanBeReached(t *testing.T) {
	chosen := -1
	r := show(t, func(env *ui.Env) *host {
		table := component.NewTable(env, "table")
		table.SetSize(40, 5)
		rows := make([][]string, rowCount)
		for i := range rows {
			rows[i] = []string{fmt.Sprintf("row %02d", i), "宽"}
		}
		table.SetRows([]component.Column{{Title: "Name"}, {Title: "Note", Width: 4}}, rows)
		return &host{keys: func() []ui.Key { return table.Keys("open") }, view: table.View, update: func(msg tea.Msg) {
			if table.Update(msg) {
				chosen = table.Index()
			}
		}}
	})
	checkEveryRow(r, &chosen)
}

func TestAFormIsFilledInByKeysOrByTheMouse(t *testing.T) {
	for how, fill := range map[string]func(*rig.Rig){
		"keys": func(r *rig.Rig) { r.Press("quo\r←↓ ") },
		"mouse": func(r *rig.Rig) {
			r.Press("quo")
			r.ClickOn("‹")
			r.ClickOn("[ ] on")
		},
	} {
		name := component.NewInput("", 9)
		size := "small"
		on := false
		sizes := []string{"small", "medium", "large"}
		fill(show(t, func(env *ui.Env) *host {
			form := component.NewForm(env, func() []component.FormRow {
				return []component.FormRow{
					{Fields: []component.Field{component.TextField(name, 12, "")}},
					{},
					{Fields: []component.Field{component.Choice(&size, sizes, strings.ToUpper, 12, "")}},
					{Fields: []component.Field{component.TickBox(&on, "on", 12, "")}},
				}
			})
			form.SetSize(ui.MinWidth, 0)
			return &host{keys: form.Keys, view: form.View, update: form.Update, typing: form.Typing}
		}))
		if name.Value() != "quo" || size != "large" || !on {
			t.Errorf("by %s: %q, %q, %v", how, name.Value(), size, on)
		}
	}
}

func TestAnOfferCanBeAcceptedByItsKeyOrAClick(t *testing.T) {
	var answers string
	r := showBackground(t, &answers)
	offer := ui.OfferMsg{Text: "Bo invites you.", Accept: answerMsg("y")}
	r.Send(offer)
	r.Press("x")
	r.Shows("Bo invites you.")
	r.Send(tea.KeyMsg{Type: tea.KeyCtrlO})
	r.Send(tea.KeyMsg{Type: tea.KeyCtrlO})
	r.Shows("!Bo invites you.")
	r.Send(offer)
	r.ClickOn("accept")
	if answers != "yy" {
		t.Errorf("the answers were %q", answers)
	}
}
