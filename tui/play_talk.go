package tui

import (
	"image"
	"slices"
	"strings"

	"jadewar/table"
	"jadewar/tui/internal/canvas"
)

// talking is a player who is typing into their talk box.
type talking struct {
	chair *chair
	line  *line
}

func (p *play) talkCommand() command {
	return does("t", p.T("talk"), func() { p.who(p.T("Talk"), p.chairs, p.startTalking) }).
		unless(when(len(p.chairs) == 0, table.ErrOnlooker))
}

func (p *play) startTalking(c *chair) {
	if p.talking != nil && p.talking.chair == c {
		return
	}
	p.faceDown()
	p.stopTalking()
	p.typed, p.talking = nil, &talking{c, newLine("", table.MaxTalk)}
}

func (p *play) stopTalking() {
	if was := p.talking; was != nil {
		if p.talking = nil; was.line.Value() != "" {
			p.send(was.chair, table.Action{Verb: table.Type})
		}
	}
}

// talkCommands leave the box open after a line, so that the next line is not taken for game keys.
func (p *play) talkCommands() []command {
	return []command{
		does("enter", p.T("send the line"), func() {
			said := p.talking.line.Value()
			if p.talking.line.Reset(); said == "" {
				p.stopTalking()
			} else {
				p.send(p.talking.chair, table.Action{Verb: table.Say, Text: said})
			}
		}),
		does("pgup", p.T("read earlier talk"), p.showTalk),
		does("esc", p.T("back to the game"), p.stopTalking),
	}
}

func (p *play) showTalk() {
	lines := []string{p.T("Nobody has said anything yet.")}
	if said := p.public.Talk.Lines; len(said) > 0 {
		lines = nil
		for _, line := range said {
			lines = append(lines, line.Name+": "+line.Text)
		}
	}
	history := newPage(p.app, p.T("Talk"), strings.Join(lines, "\n"))
	history.view.GotoBottom()
	p.push(history)
}

// drawTalk gives each player an equal share of the strip's rows.
func (p *play) drawTalk(f *frame, strip image.Rectangle) {
	const nameWidth = 11
	players := p.public.Players
	rows := strip.Dy() / max(len(players), 1)
	f.onWheel(strip, func(lines int) {
		if lines < 0 {
			p.showTalk()
		}
	})
	for i, player := range players {
		box := image.Rect(nameWidth+2, strip.Min.Y+i*rows, strip.Max.X-1, strip.Min.Y+(i+1)*rows)
		ink := f.ink(p.game, player)
		f.Text(1, box.Min.Y, canvas.Pad(" "+player.Name, nameWidth-1), ink.Face)
		for y := box.Min.Y; y < box.Max.Y; y++ {
			f.Set(nameWidth, y, '│', ink.Text)
		}
		if mine := slices.IndexFunc(p.chairs, func(c *chair) bool { return c.Seat == player.Seat }); mine >= 0 {
			f.onClick(image.Rect(0, box.Min.Y, box.Max.X, box.Max.Y), func() { p.startTalking(p.chairs[mine]) })
		}
		p.drawTalkBox(f, box, player.Seat)
	}
}

// drawTalkBox draws the line being typed at the bottom, and above it the latest finished ones.
func (p *play) drawTalkBox(f *frame, box image.Rectangle, seat int) {
	talk := &p.public.Talk
	typing := p.talking != nil && p.talking.chair.Seat == seat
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
		f.write(box, box.Min.Y+len(lines)-1-i, line, "")
	}
	if typing && len(lines) <= box.Dy() {
		p.talking.line.draw(f, row(box.Min.X, box.Min.Y+len(lines)-1, box.Dx()), f.Field)
	}
}
