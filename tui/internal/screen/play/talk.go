package play

import (
	"image"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/table"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/ui"
)

// talking is a player who is typing into their talk box.
type talking struct {
	seat *localSeat
	line *ui.Input
}

func (p *Screen) talkCommand() ui.Command {
	return ui.Bind("t", p.T("talk"), func() { p.who(p.T("Talk"), p.seats, p.startTalking) }).
		Unless(ui.ErrIf(len(p.seats) == 0, table.ErrOnlooker))
}

func (p *Screen) startTalking(c *localSeat) {
	if p.talking != nil && p.talking.seat == c {
		return
	}
	p.faceDown()
	p.stopTalking()
	p.typed, p.talking = nil, &talking{c, ui.NewInput("", table.MaxTalk)}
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
func (p *Screen) talkCommands() []ui.Command {
	return []ui.Command{
		ui.Bind("enter", p.T("send the line"), func() {
			said := p.talking.line.Value()
			p.talking.line.Reset()
			if said == "" {
				p.stopTalking()
			} else {
				p.send(p.talking.seat, table.Action{Verb: table.Say, Text: said})
			}
		}),
		ui.Bind("pgup", p.T("read earlier talk"), p.showTalk),
		ui.Bind("esc", p.T("back to the game"), p.stopTalking),
	}
}

func (p *Screen) showTalk() {
	lines := []string{p.T("Nobody has said anything yet.")}
	if said := p.public.Talk.Lines; len(said) > 0 {
		lines = nil
		for _, line := range said {
			lines = append(lines, line.Name+": "+line.Text)
		}
	}
	p.ShowLog(p.T("Talk"), strings.Join(lines, "\n"))
}

// drawTalk gives each player an equal share of the strip's rows.
func (p *Screen) drawTalk(f *ui.Frame, strip image.Rectangle) {
	const nameWidth = 11
	players := p.public.Players
	rows := strip.Dy() / max(len(players), 1)
	f.OnWheel(strip, func(lines int) {
		if lines < 0 {
			p.showTalk()
		}
	})
	for i, player := range players {
		box := image.Rect(nameWidth+2, strip.Min.Y+i*rows, strip.Max.X-1, strip.Min.Y+(i+1)*rows)
		ink := p.view.Ink(f.Theme, player)
		f.Text(1, box.Min.Y, canvas.Pad(" "+player.Name, nameWidth-1), ink.Face)
		for y := box.Min.Y; y < box.Max.Y; y++ {
			f.Set(nameWidth, y, '│', ink.Text)
		}
		if mine := slices.IndexFunc(p.seats, func(c *localSeat) bool { return c.Seat == player.Seat }); mine >= 0 {
			f.OnClick(image.Rect(0, box.Min.Y, box.Max.X, box.Max.Y), func() { p.startTalking(p.seats[mine]) })
		}
		p.drawTalkBox(f, box, player.Seat)
	}
}

// drawTalkBox draws the line being typed at the bottom, and above it the latest finished ones.
func (p *Screen) drawTalkBox(f *ui.Frame, box image.Rectangle, seat int) {
	talk := &p.public.Talk
	typing := p.talking != nil && p.talking.seat.Seat == seat
	var lines []string
	if draft := talk.Typing[seat].Text; typing || draft != "" {
		lines = []string{canvas.Tail(draft, box.Dx()-1) + "▏"}
	}
	for _, line := range slices.Backward(talk.Lines) {
		if line.Seat == seat && len(lines) < box.Dy() {
			lines = append(lines, line.Text)
		}
	}
	for i, line := range lines {
		f.Line(box, box.Min.Y+len(lines)-1-i, line, f.Normal)
	}
	if typing && len(lines) <= box.Dy() {
		p.talking.line.Draw(f, ui.Row(box.Min.X, box.Min.Y+len(lines)-1, box.Dx()), f.Field)
	}
}
