package play

import (
	"image"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
)

// talking is a player who is typing into their talk box.
type talking struct {
	seat *localSeat
	line *boardui.Input
	sent string
}

func (p *Screen) talkCommand() boardui.Command {
	talk := boardui.Bind("t", p.T("talk"), func() { p.who(p.T("Talk"), p.seats, p.startTalking) }).
		Unless(p.refusal(table.Say))
	talk.Hidden = !p.hasTalk()
	return talk
}

// hasTalk reports whether the talk boxes are worth their room: somebody is elsewhere, or has something to say.
func (p *Screen) hasTalk() bool {
	return p.public.Networked() || p.talking != nil || p.chatted()
}

func (p *Screen) startTalking(c *localSeat) {
	if p.talking != nil && p.talking.seat == c {
		return
	}
	p.faceDown()
	p.stopTalking()
	p.typed, p.talking = nil, &talking{seat: c, line: boardui.NewInput("", table.MaxTalk)}
}

func (p *Screen) typeTalk(msg tea.KeyMsg) bool {
	t := p.talking
	before := t.line.Value()
	taken := msg.Type != tea.KeyPgUp && t.line.Take(msg)
	if t.line.Value() != before {
		p.send(t.seat, table.Action{Verb: table.Type, Text: t.line.Value()})
	}
	return taken
}

func (p *Screen) stopTalking() {
	was := p.talking
	p.talking = nil
	if was != nil && was.line.Value() != "" {
		p.send(was.seat, table.Action{Verb: table.Type})
	}
}

// talkCommands leave the box open after a line, so that the next line is not taken for game keys.
func (p *Screen) talkCommands() []boardui.Command {
	return []boardui.Command{
		boardui.Bind("enter", p.T("send the line"), p.sendTalk),
		boardui.Bind("pgup", p.T("read earlier talk"), p.showTalk),
		boardui.Bind("esc", p.T("back to the game"), p.stopTalking),
	}
}

// sendTalk says the line that has been typed. An empty line ends the typing instead.
func (p *Screen) sendTalk() {
	said := p.talking.line.Value()
	p.talking.line.Reset()
	p.talking.sent = said
	if said == "" {
		p.stopTalking()
		return
	}
	p.send(p.talking.seat, table.Action{Verb: table.Say, Text: said})
}

func (p *Screen) showTalk() {
	lines := []string{p.T("Nobody has said anything yet.")}
	if said := p.public.Talk.Lines; len(said) > 0 {
		lines = nil
		for _, line := range said {
			lines = append(lines, p.public.shownName(line.Name)+": "+p.spoken(line))
		}
	}
	p.ShowLog(p.T("Talk"), strings.Join(lines, "\n"))
}

// drawTalk gives each player a box. With no rows for borders, a box is a filled line after its owner's name.
func (p *Screen) drawTalk(f *boardui.Frame, r image.Rectangle) {
	players := p.public.Players
	if r.Empty() || len(players) == 0 {
		return
	}
	f.OnWheel(r, func(lines int) {
		if lines < 0 {
			p.showTalk()
		}
	})
	across := boardui.Pick(r.Dx() >= 72, 2, 1)
	down := (len(players) + across - 1) / across
	size := image.Pt(r.Dx()/across, max(r.Dy()/down, 1))
	if size.Y < 3 && r.Dy() > down {
		r.Min.Y = f.Card(r, p.T("Talk"), "t").Min.Y
	}
	for i, player := range players {
		corner := r.Min.Add(image.Pt(i%across*size.X, i/across*size.Y))
		box, ink, style := image.Rectangle{corner, corner.Add(size)}, p.view.Ink(f.Theme, player), f.Normal
		if mine := slices.IndexFunc(p.seats, func(c *localSeat) bool { return c.Seat == player.Seat }); mine >= 0 {
			f.OnClick(box, func() { p.startTalking(p.seats[mine]) })
		}
		if size.Y >= 3 {
			box = f.Box(box, player.Name, ink.Text, ink.Text)
			box.Min.X++
		} else {
			box.Min.X, style = f.Text(box.Min.X, box.Min.Y, canvas.Pad(shortName(player.Name, 6), 6), ink.Face), f.Field
			// The line beneath parts each box from the next.
			style.Underline = true
			f.Fill(box, style)
			box.Min.X++
		}
		p.drawTalkBox(f, box, player.Seat, style)
	}
}

// shortName cuts a name to a width, but keeps a last digit, which may be all that tells two bots apart.
func shortName(name string, width int) string {
	if stem := strings.TrimRight(name, "0123456789"); canvas.Width(name) > width && stem != name {
		return canvas.Head(stem, width-2) + " " + name[len(name)-1:]
	}
	return canvas.Head(name, width)
}

// drawTalkBox draws the line being typed at the bottom, and above it the latest finished ones.
func (p *Screen) drawTalkBox(f *boardui.Frame, box image.Rectangle, seat int, style canvas.Style) {
	talk := &p.public.Talk
	typing := p.talking != nil && p.talking.seat.Seat == seat
	var lines []string
	if draft := talk.Typing[seat].Text; typing || draft != "" {
		lines = []string{canvas.Tail(draft, box.Dx()-1) + "▏"}
	}
	for _, line := range slices.Backward(talk.Lines) {
		if line.Seat == seat && len(lines) < box.Dy() {
			wrapped := boardui.Pick(box.Dy() > 1, canvas.Wrap(p.spoken(line), box.Dx()), []string{p.spoken(line)})
			slices.Reverse(wrapped)
			lines = append(lines, wrapped...)
		}
	}
	lines = lines[:min(len(lines), box.Dy())]
	for i, line := range lines {
		f.Line(box, box.Min.Y+len(lines)-1-i, line, style)
	}
	if typing && len(lines) <= box.Dy() {
		p.talking.line.Draw(f, boardui.Row(box.Min.X, box.Min.Y+len(lines)-1, box.Dx()), f.Field)
	}
	if typing && box.Dy() == 1 && p.talking.line.Value() == "" {
		// With one row, the line that was just sent shows until the next is begun.
		style.Faint = true
		f.Line(image.Rect(box.Min.X+2, box.Min.Y, box.Max.X, box.Max.Y), box.Min.Y, p.talking.sent, style)
	}
}
