package play

import (
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
)

const (
	// typingPause is how long the arrows and Enter must rest before they count as meant for a question.
	typingPause = 600 * time.Millisecond
	// retryInterval is how often a question that cannot be shown yet is tried again.
	retryInterval = 250 * time.Millisecond
)

// A questionDialog asks a question that another player has put, and that play waits for.
//
// It can open in the middle of a run of keys that was meant for the board. Two arrows and Enter would then choose
// "yes", so it ignores those keys until the player has paused.
type questionDialog struct {
	*component.Dialog
	play    *Screen
	subject questionSubject
	// ignoreUntil is pushed back by each key that is ignored.
	ignoreUntil time.Time
}

// A questionSubject tells one dialog from the next. At a shared keyboard, one question is put to each seat in turn.
type questionSubject struct {
	seat        *localSeat
	number      int
	title, text string
}

// heldQuestion returns what this terminal must answer before play can go on. It reports false if there is nothing.
func (p *Screen) heldQuestion() (questionSubject, bool) {
	seat := p.askedSeat()
	if seat == nil || !seat.Held() {
		return questionSubject{}, false
	}
	title, text := p.describeQuestion(&seat.State)
	if len(p.seats) > 1 {
		text = p.T("%s answers.", seat.name()) + "\n" + text
	}
	return questionSubject{seat: seat, number: seat.Question.Number, title: title, text: text}, true
}

// syncQuestion opens and closes the dialog as the table's question comes and goes. The dialog waits while the player
// types or has something else open, because a typed "y" would otherwise agree.
func (p *Screen) syncQuestion() {
	subject, isAsked := p.heldQuestion()
	typing := p.talking != nil || p.actionInput != nil
	if p.dialog != nil && (typing || p.dialog.subject != subject) {
		p.Dismiss(p.dialog)
	}
	if !isAsked || p.dialog != nil || typing || !p.IsOpen(p) {
		return
	}
	if !p.IsTop(p) && (p.lobby == nil || p.Top() != p.lobby) {
		p.retryQuestion()
		return
	}
	answers := asKeys(p.thenSyncQuestion(p.answerCommands()...))
	dialog := component.NewDialog(p.Env, subject.title, subject.text, answers...)
	p.dialog = &questionDialog{
		Dialog: dialog.Unexpected(), play: p, subject: subject, ignoreUntil: p.Now().Add(typingPause),
	}
	p.Open(p.dialog)
}

// retryQuestion tries again soon, because a screen is not told when a dialog above it closes.
func (p *Screen) retryQuestion() {
	if p.retryingQuestion {
		return
	}
	p.retryingQuestion = true
	p.After(retryInterval, func() {
		p.retryingQuestion = false
		p.syncQuestion()
	})
}

// thenSyncQuestion returns commands that also update the dialog. It is for those that start or end typing, or answer.
func (p *Screen) thenSyncQuestion(commands ...boardui.Command) []boardui.Command {
	wrapped := slices.Clone(commands)
	for i, command := range commands {
		wrapped[i].Run = func(pressed string) {
			command.Run(pressed)
			p.syncQuestion()
		}
	}
	return wrapped
}

// pendingQuestion returns the status line for a question whose dialog waits for the player to stop typing, or "".
func (p *Screen) pendingQuestion() string {
	subject, isAsked := p.heldQuestion()
	if !isAsked || p.talking == nil {
		return ""
	}
	return p.T("%s has a question for you. Press esc to see it.", subject.seat.Player(subject.seat.Question.By).Name)
}

func asKeys(commands []boardui.Command) []ui.Key {
	keys := make([]ui.Key, len(commands))
	for i, command := range commands {
		keys[i] = command.AsKey()
	}
	return keys
}

// Keys implements [ui.Screen]. The player may talk, or type an action, before answering.
func (d *questionDialog) Keys() []ui.Key {
	p := d.play
	typed := p.typeCommand()
	if p.lobby != nil {
		typed = typed.Before(func() { p.Dismiss(p.lobby) })
	}
	// Update is sent only the keys that are listed, and it must see these in order to know when the player pauses.
	boardKeys := ui.NewKey("enter space", p.T("press"), nil).InHelpOnly()
	return slices.Concat(d.Dialog.Keys(), []ui.Key{boardKeys}, asKeys(p.thenSyncQuestion(p.talkCommand(), typed)))
}

// Update implements [tea.Model].
func (d *questionDialog) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	now := d.play.Now()
	// The answers' own keys are letters, which the board does not use.
	if key, isKey := msg.(tea.KeyMsg); isKey && key.Type != tea.KeyRunes && now.Before(d.ignoreUntil) {
		d.ignoreUntil = now.Add(typingPause)
		return d, nil
	}
	_, cmd := d.Dialog.Update(msg)
	return d, cmd
}

// Close implements [ui.Closer].
func (d *questionDialog) Close() { d.play.dialog = nil }
