package component

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"jadewar/tui/internal/ui"
)

const (
	dialogWidth = 54
	promptWidth = 66
	answerZone  = "answer"
	noFocus     = -1
)

// A Dialog asks a question over another screen. It is the only kind of pop-up question.
//
// Each answer is a button and a key. The arrows and Enter, the answer's own key and the mouse all work. The dialog
// closes, and then sends the answer's message. Open it with [ui.OpenMsg].
type Dialog struct {
	env             *ui.Env
	title, question string
	answers         []ui.Key
	focus           int
	height          int

	// A prompt also has a line of text, and makes the message of its first answer from that.
	input  *Input
	submit func(typed string) tea.Msg
}

// NewDialog returns a dialog whose first answer has the focus. The last answer should be the harmless one.
func NewDialog(env *ui.Env, title, question string, answers ...ui.Key) *Dialog {
	return &Dialog{env: env, title: title, question: question, answers: answers}
}

// NewConfirm returns a dialog that asks before something that cannot be taken back. "No" has the focus.
func NewConfirm(env *ui.Env, title, question string, yes tea.Msg) *Dialog {
	d := NewDialog(env, title, question, ui.NewKey("y", env.T("yes"), yes), ui.NewKey("n esc", env.T("no"), nil))
	d.focus = 1
	return d
}

// NewPrompt returns a dialog that asks for a line of text, and sends the message that submit makes from it.
func NewPrompt(env *ui.Env, title, question string, input *Input, submit func(typed string) tea.Msg) *Dialog {
	d := NewDialog(env, title, question, ui.NewKey("enter", env.T("OK"), nil), CancelKey(env))
	d.input = input
	d.submit = submit
	return d
}

// CancelKey returns the answer that does nothing.
func CancelKey(env *ui.Env) ui.Key { return ui.NewKey("esc", env.T("cancel"), nil) }

// Unexpected marks a dialog that the player did not ask for, and returns it. No answer has the focus at first, and any
// arrow goes to the last one, so keys that were meant for the screen beneath agree to nothing.
func (d *Dialog) Unexpected() *Dialog {
	d.focus = noFocus
	return d
}

// Init implements [tea.Model].
func (d *Dialog) Init() tea.Cmd {
	if d.input != nil && d.input.Overflowed() {
		d.env.Send(ui.StatusMsg{Text: OverflowWarning(d.env, d.input.CharLimit), Level: ui.Warning})
	}
	return nil
}

// SetSize implements [ui.Screen].
func (d *Dialog) SetSize(_, height int) { d.height = height }

// IsOverlay implements [ui.Overlay].
func (*Dialog) IsOverlay() bool { return true }

// Typing implements [ui.Typist].
func (d *Dialog) Typing() bool { return d.input != nil }

// Keys implements [ui.Screen]. The dialog must close before an answer's message is sent, so it handles them itself.
func (d *Dialog) Keys() []ui.Key {
	var keys []ui.Key
	if d.input == nil && len(d.answers) > 1 {
		keys = append(keys, ui.NewKeyGroup("left right up down tab shift+tab", "←→", d.env.T("choose")))
	}
	if d.input == nil && d.focus != noFocus && !d.answers[d.focus].Has("enter") {
		keys = append(keys, ui.NewKey("enter", d.env.T("press"), nil))
	}
	for _, answer := range d.answers {
		answer.Msg = nil
		keys = append(keys, answer)
	}
	return keys
}

// Update implements [tea.Model].
func (d *Dialog) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		d.handleKey(msg)
	case ui.ClickMsg:
		// The second click of a double click was aimed at whatever opened the dialog.
		if i, found := msg.In(answerZone); found && !msg.Repeated {
			d.answer(i)
		}
	}
	return d, nil
}

func (d *Dialog) handleKey(msg tea.KeyMsg) {
	name := msg.String()
	own := slices.IndexFunc(d.answers, func(k ui.Key) bool { return k.Has(name) })
	switch {
	case name == "enter" && d.focus != noFocus:
		d.answer(d.focus)
	case own >= 0:
		d.answer(own)
	case d.input != nil:
		d.input.Update(d.env, msg)
	case !slices.Contains([]string{"left", "right", "up", "down", "tab", "shift+tab"}, name):
	case d.focus == noFocus:
		d.focus = len(d.answers) - 1
	default:
		d.focus = Cycle(d.focus, Step(name), len(d.answers))
	}
}

func (d *Dialog) answer(index int) {
	answer := d.answers[index]
	if answer.Unavailable != nil {
		d.env.ShowError(answer.Unavailable)
		return
	}
	if d.input != nil && index == 0 {
		answer.Msg = d.submit(strings.TrimSpace(d.input.Value()))
	}
	d.env.Send(ui.CloseMsg{Screen: d})
	d.env.Send(answer.Msg)
}

// View implements [tea.Model].
func (d *Dialog) View() string {
	const margin = 1
	panel := Panel{Title: d.title, Width: dialogWidth, Focused: true}
	if d.input != nil {
		panel.Width = promptWidth
	}
	width := panel.InnerWidth() - 2*margin
	labels := make([]string, len(d.answers))
	for i, answer := range d.answers {
		labels[i] = KeyLabel(answer)
	}
	buttons := Buttons(d.env, answerZone, labels, d.focus, width)
	question := ui.Cursor + Wrap(d.question, width)
	if d.input != nil {
		question += "\n" + d.input.View(d.env, width, true)
		buttons = strings.ReplaceAll(buttons, ui.Cursor, "")
	}
	body := d.env.Styles.Plain.Padding(1, margin)
	if lipgloss.Height(question)+lipgloss.Height(buttons)+PanelChromeHeight+3 > d.height {
		body = body.Padding(0, margin)
	}
	return panel.Render(d.env, body.Render(question+"\n\n"+buttons))
}
