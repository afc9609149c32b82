package component

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/text"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/ui"
)

// NoLimit is the limit of an input that takes any number of characters.
const NoLimit = 0

const (
	// lineBreak stands for a line break inside the model, which would turn a real one into a space.
	// Unicode reserves this code point for a program's own use, so no text has it.
	lineBreak = "\ufdd0"
	// lineBreakSign is drawn in its place.
	lineBreakSign = "¶"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// An Input is one line of text that is being typed. It wraps the text input of the Bubbles library, and warns when
// some text does not fit.
type Input struct {
	textinput.Model
	halfWidthOnly bool // Full-width characters are turned into ASCII.
	keepsLines    bool // Line breaks are not turned into spaces.
	overflowed    bool
}

// NewInput returns an input of at most limit characters. Line breaks that are pasted into it become spaces.
func NewInput(value string, limit int) *Input {
	in := &Input{Model: textinput.New()}
	in.CharLimit = limit
	// Ctrl-V would read the clipboard of the machine that runs the program, which for an ssh guest is the host's.
	in.KeyMap.Paste.SetEnabled(false)
	// A blinking cursor would redraw an idle screen.
	in.Cursor.SetMode(cursor.CursorStatic)
	in.overflowed = !in.hasRoomFor(utf8.RuneCountInString(value))
	in.SetValue(value)
	in.Focus()
	return in
}

// NewTextInput returns an input that has no limit, and keeps the line breaks of its value and of what is pasted.
func NewTextInput(value string) *Input {
	in := NewInput(strings.ReplaceAll(value, "\n", lineBreak), NoLimit)
	in.keepsLines = true
	return in
}

// NewNarrowInput returns an input for an address, a code or a number. It turns full-width characters into ASCII.
func NewNarrowInput(value string, limit int) *Input {
	in := NewInput(value, limit)
	in.halfWidthOnly = true
	return in
}

// Value returns the text.
func (in *Input) Value() string { return strings.ReplaceAll(in.Model.Value(), lineBreak, "\n") }

// Overflowed reports whether some of the latest text that was put in did not fit.
func (in *Input) Overflowed() bool { return in.overflowed }

// OverflowWarning returns the warning that some text did not fit.
func OverflowWarning(env *ui.Env, limit int) string {
	return env.T("Only %d characters fit here, so the rest was left out.", limit)
}

func (in *Input) hasRoomFor(characters int) bool {
	return in.CharLimit == NoLimit || utf8.RuneCountInString(in.Model.Value())+characters <= in.CharLimit
}

// Update applies a key or a paste, and warns on the status line if it does not fit.
func (in *Input) Update(env *ui.Env, msg tea.KeyMsg) {
	in.Edit(msg)
	if in.overflowed {
		env.Send(ui.StatusMsg{Text: OverflowWarning(env, in.CharLimit), Level: ui.Warning})
	}
}

// Edit applies a key or a paste. The caller must warn the player if the input has then [Input.Overflowed].
func (in *Input) Edit(msg tea.KeyMsg) {
	keys := in.KeyMap
	if msg.Alt &&
		!key.Matches(msg, keys.WordForward, keys.WordBackward, keys.DeleteWordForward, keys.DeleteWordBackward) {
		return
	}
	in.overflowed = false
	if msg.Type == tea.KeyRunes || msg.Type == tea.KeySpace {
		msg.Runes = in.clean(msg)
		in.overflowed = !in.hasRoomFor(len(msg.Runes))
	}
	in.Model, _ = in.Model.Update(msg)
}

// clean returns the characters of a key or a paste as the input holds them.
func (in *Input) clean(msg tea.KeyMsg) []rune {
	typed := strings.ReplaceAll(lineEnds.Replace(string(msg.Runes)), lineBreak, "")
	if in.keepsLines {
		typed = strings.ReplaceAll(typed, "\n", lineBreak)
	} else {
		typed = strings.Trim(typed, "\n")
	}
	if in.halfWidthOnly && msg.Type == tea.KeyRunes {
		typed = strings.TrimSpace(text.ToHalfWidth(typed))
	}
	return []rune(text.Clean(typed, len(typed)))
}

// Around returns the text before the cursor, the character under it, and the text after it, as they are drawn.
func (in *Input) Around() (before, under, after string) {
	value := []rune(strings.ReplaceAll(in.Model.Value(), lineBreak, lineBreakSign))
	at := in.Position()
	if at >= len(value) {
		return string(value), " ", ""
	}
	return string(value[:at]), string(value[at]), string(value[at+1:])
}

// View draws the input in width columns. The model's own View is not used, because it does not say where the cursor
// is, and it gets the width of a Chinese placeholder wrong.
func (in *Input) View(env *ui.Env, width int, focused bool) string {
	const cursorRoom = 2 // The character under the cursor may be a wide one.
	style := env.Styles.Field
	afterStyle := style
	before, under, after := in.Around()
	if in.Model.Value() == "" {
		afterStyle = style.Faint(true)
		after = in.Placeholder
	}
	if !focused {
		return afterStyle.Render(canvas.Pad(before+under+after, width))
	}
	before = canvas.Tail(before, width-cursorRoom)
	after = canvas.Pad(after, width-canvas.Width(before+under))
	return style.Render(before) + ui.Cursor + env.Styles.Selected.Render(under) + afterStyle.Render(after)
}
