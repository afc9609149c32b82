package library

import (
	tea "github.com/charmbracelet/bubbletea"

	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

type placeholder struct{}

func NewPage(screen.Context) ui.Screen { return placeholder{} }

func (placeholder) Init() tea.Cmd                         { return nil }
func (p placeholder) Update(tea.Msg) (tea.Model, tea.Cmd) { return p, nil }
func (placeholder) View() string                          { return "" }
func (placeholder) SetSize(int, int)                      {}
func (placeholder) Keys() []ui.Key                        { return nil }
