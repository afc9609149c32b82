package tui

import tea "github.com/charmbracelet/bubbletea"

func (a *app) suspend() {
	if a.local.CanSuspend() {
		a.local.Suspend()
	} else {
		a.notice = a.T("There is no shell here to go back to. Ctrl-C leaves, and the game is kept.")
	}
}

func (a *app) resume() {
	if err := a.local.Resume(a.ctx); err != nil {
		a.fail(err)
	}
	a.repaint()
}

// repaint assumes nothing of what the terminal shows, or of its size and its mouse.
func (a *app) repaint() {
	a.output.SetTitle(a.title)
	a.pending = append(a.pending, tea.ClearScreen, tea.WindowSize(), a.mouseMode())
}

func (a *app) mouseMode() tea.Cmd {
	if a.mouseOff {
		return tea.DisableMouse
	}
	return tea.EnableMouseAllMotion
}
