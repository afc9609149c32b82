package play

import (
	"image"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/lipgloss"

	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

const (
	seatZone = "seat"
	talkZone = "talk"
	copyZone = "copy"

	maxLobbyWidth  = 110
	maxLobbyHeight = 32
	seatsWidth     = 40
	panelGap       = 1
	// minSeatsHeight is the room for two teams of two with their headings, in a panel.
	minSeatsHeight = 6 + component.PanelChromeHeight
)

// SetSize implements [ui.Screen].
func (l *lobby) SetSize(width, height int) {
	l.width = width
	l.height = height
	l.layOut()
}

func (l *lobby) contentWidth() int { return min(l.width, maxLobbyWidth) }

func (l *lobby) contentHeight() int { return min(l.height, maxLobbyHeight) }

// panelHeight returns the height of the seats and the talk, which lie between the header and a line of status.
func (l *lobby) panelHeight() int { return l.contentHeight() - lipgloss.Height(l.header) - 1 }

// layOut draws the header again. It has the join code in large letters if that leaves room for the seats.
func (l *lobby) layOut() {
	l.header = l.headerView(true)
	if l.panelHeight() < minSeatsHeight {
		l.header = l.headerView(false)
	}
}

// View implements [tea.Model].
func (l *lobby) View() string {
	panels := component.Beside(panelGap, l.seatsView(), l.talkView())
	status := l.Styles.Accent.Render(canvas.Fit(l.status(), l.contentWidth()))
	top := strings.Repeat("\n", (l.height-l.contentHeight())/2)
	left := strings.Repeat(" ", (l.width-l.contentWidth())/2)
	return top + left + strings.ReplaceAll(l.header+"\n"+panels+"\n"+status, "\n", "\n"+left)
}

func (l *lobby) status() string {
	switch s := &l.play.public.State; {
	case s.Held() || l.play.public.Lost:
		return l.play.status()
	case hasFreeSeat(s) && l.play.sitting.Tournament:
		return l.T("Waiting for your opponent. If they do not come in time, you win.")
	case hasFreeSeat(s) && l.Typing():
		return l.T("Waiting for guests.")
	case hasFreeSeat(s):
		return l.T("Waiting for guests. Press esc to see the board meanwhile.")
	}
	return ""
}

// headerView draws the rules, the invitation and the seat word.
func (l *lobby) headerView(largeCode bool) string {
	sitting := l.play.sitting
	title := l.Translate(l.play.view.About().Heading)
	rules := component.Wrap(title+"  "+l.rules(), l.contentWidth()-1)
	rules = strings.Replace(rules, title, l.Styles.Strong.Render(title), 1)
	blocks := []string{" " + strings.ReplaceAll(rules, "\n", "\n ")}
	if len(sitting.Invitation) > 0 {
		blocks = append(blocks, l.invitationView(largeCode))
	}
	if sitting.Word != "" {
		panel := component.Panel{Title: l.T("Seat word"), Width: l.contentWidth()}
		word := l.T("To get your seat back, you will need this word:") + "  " + l.Styles.Accent.Render(sitting.Word)
		blocks = append(blocks, panel.Render(l.Env, word))
	}
	return strings.Join(blocks, "\n")
}

func (l *lobby) rules() string {
	s := &l.play.public.State
	traits := l.play.game.Traits()
	var parts []string
	addIf := func(applies bool, words string) {
		if applies && words != "" {
			parts = append(parts, words)
		}
	}
	addIf(true, l.play.view.Rules(l.Language, s.Setup))
	addIf(true, view.ClockName(l.Language, time.Duration(s.ClockMillis)*time.Millisecond, s.Terms))
	addIf(l.play.sitting.Rated, l.T("rated"))
	addIf(s.Terms.Forfeit, l.T("leaving loses"))
	addIf(s.Terms.Strict, l.T("no undo or hints"))
	addIf(s.Terms.NoTalk && traits.HasSecrets(), l.T("no talk during the war"))
	addIf(s.Terms.Swap && traits.Swaps, l.T("with a swap"))
	return strings.Join(parts, l.T(", "))
}

func (l *lobby) invitationView(largeCode bool) string {
	typed := l.play.sitting.Invitation
	panel := component.Panel{Title: l.T("Join code"), Width: l.contentWidth()}
	width := panel.InnerWidth()
	var lines []string
	if invitation, ok := backend.ParseJoinCommand(typed[0]); ok && invitation.Code != "" {
		code := l.Styles.Accent.Bold(true).Render(l.codeView(invitation.Code, largeCode))
		lines = append(lines, "", component.Centre(code, width, 0))
	}
	lines = append(lines,
		l.Styles.Faint.Render(l.T("Others pick this table on their Friends page, or type this in a shell:")))
	button := ui.Zone(copyZone, 0, component.Button(l.Env, "y "+l.T("copy"), component.Idle))
	for i, line := range typed {
		if strings.HasPrefix(line, "ssh ") {
			line += "   " + l.T("(and then the code)")
		}
		wrapped := canvas.Wrap(line, width-lipgloss.Width(button)-1)
		if i == 0 {
			for j := range wrapped {
				wrapped[j] = l.Styles.Strong.Render(wrapped[j])
			}
			wrapped[0] = component.Spread(wrapped[0], button, width)
		}
		lines = append(lines, wrapped...)
	}
	return panel.Render(l.Env, strings.Join(lines, "\n"))
}

func (l *lobby) codeView(code string, large bool) string {
	if picture, ok := largeCode(code); ok && large && !l.ASCIISymbols {
		return picture
	}
	return strings.Join(strings.Split(code, ""), " ") + "\n"
}

func (l *lobby) seatsView() string {
	panel := component.Panel{Title: l.T("Seats"), Width: seatsWidth, Height: l.panelHeight(), Focused: !l.Typing()}
	var blocks []string
	for _, side := range l.sides() {
		var lines []string
		if side.heading != "" {
			lines = append(lines, l.Styles.Faint.Render(side.heading))
		}
		for _, player := range side.players {
			lines = append(lines, l.seatView(player, panel.InnerWidth()))
		}
		blocks = append(blocks, strings.Join(lines, "\n"))
	}
	separator := "\n"
	if panel.Height > minSeatsHeight {
		separator = "\n\n"
	}
	return panel.Render(l.Env, strings.Join(blocks, separator))
}

func (l *lobby) seatView(player table.Player, width int) string {
	pointer := "  "
	if player.Seat == l.selectedSeat && !l.Typing() {
		pointer = l.Styles.Accent.Render("▶ ") + ui.Cursor
	}
	name, state := l.describe(player)
	style := l.Styles.Strong
	if player.Open {
		style = l.Styles.Faint
	}
	number := l.Theme.Style(l.play.view.Ink(l.Theme, player).Face).Render(" " + strconv.Itoa(player.Seat) + " ")
	line := component.Spread(pointer+number+" "+style.Render(name), l.Styles.Faint.Render(state), width)
	return ui.Zone(seatZone, player.Seat, line)
}

// talkView draws the same card as the play screen does. The lobby has no talk boxes, so all typing is in the log.
func (l *lobby) talkView() string {
	var noBoxes [table.MaxSeats]image.Rectangle
	card := l.play.talkCard(l.contentWidth()-seatsWidth-panelGap, l.panelHeight())
	lines := l.play.fillTalkCard(&card, l.play.seatsTypingInLog(noBoxes))
	return ui.Zone(talkZone, 0, card.Render(lines))
}
