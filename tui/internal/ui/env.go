package ui

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/i18n"
	"jadewar/internal/profile/settings"
	"jadewar/tui/internal/theme"
)

// An Env is what all the models on one terminal share. The root model changes it when the settings change, so a model
// should read it each time that it draws, and not keep a copy of its styles or of a translation.
type Env struct {
	i18n.Language
	Appearance

	ctx    context.Context
	now    func() time.Time
	outbox []tea.Msg
}

// An Appearance is the result of applying the player's settings to their terminal.
type Appearance struct {
	Theme  *theme.Theme
	Styles *theme.Styles
	// Chosen holds the settings themselves.
	Chosen    settings.Settings
	InChinese bool
	// ASCIISymbols says that lines and arrows are replaced with ASCII. ASCIIOnly says that all other text is too.
	ASCIISymbols, ASCIIOnly bool
	// Login is the player's user name on their own machine, or "".
	Login string
}

// NewEnv returns the environment of a terminal. The context ends when the terminal's screens do.
func NewEnv(ctx context.Context, now func() time.Time) *Env { return &Env{ctx: ctx, now: now} }

// Lifetime returns a context that ends when the screens do. Background work should stop with it.
func (e *Env) Lifetime() context.Context { return e.ctx }

// Now returns the current time. Tests control it.
func (e *Env) Now() time.Time { return e.now() }

// Send delivers a message as soon as the current Update has returned, and before any further input.
//
// Use it for navigation and for the status line. A [tea.Cmd] runs on another goroutine, so its message could arrive
// after keys that the player has already typed for the next screen. Use a tea.Cmd for work that takes time.
// Send must not be called from a tea.Cmd.
func (e *Env) Send(msg tea.Msg) { e.outbox = append(e.outbox, msg) }

// TakeSent returns the messages that have been sent since it was last called. Only the root model calls it.
func (e *Env) TakeSent() []tea.Msg {
	sent := e.outbox
	e.outbox = nil
	return sent
}

// ShowError puts an error on the status line, in the player's language. It does nothing if the error is nil.
func (e *Env) ShowError(err error) {
	if err != nil {
		e.Send(StatusMsg{Text: e.TranslateError(err), Level: Warning})
	}
}
