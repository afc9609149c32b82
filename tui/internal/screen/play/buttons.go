package play

import (
	"image"
	"slices"

	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
)

// buttonPadding is the width that a button adds to its label.
const buttonPadding = 2

var errNoUndo = refusal.New("no-undo-in-war", "the war has begun, and nothing in it can be taken back")

// A button is a command that is drawn with a label.
type button struct {
	label   string
	command boardui.Command
}

func (b button) width() int { return canvas.Width(b.label) + buttonPadding }

func (p *Screen) newGameCommand() boardui.Command {
	return p.command("n", p.Translate(p.view.About().Again), table.NewGame)
}

func (p *Screen) startCommand() boardui.Command { return p.command("s", p.T("START WAR"), table.Start) }

func (p *Screen) redeployCommand() boardui.Command {
	redeploy := p.command("u", p.T("REDEPLOY"), table.Redeploy)
	if p.public.Playing() {
		return redeploy.Unless(errNoUndo)
	}
	return redeploy
}

func (p *Screen) peaceCommand() boardui.Command { return p.command("p", p.T("PEACE"), table.Peace) }

func (p *Screen) surrenderCommand() boardui.Command {
	return p.command("R", p.Translate(p.view.About().GiveUp), table.Surrender)
}

// phaseButtons returns those of x4war's six buttons that belong to the present phase. One that is refused only for
// the moment, such as START WAR with an unfinished layout, stays in its place and says why when it is clicked.
func (p *Screen) phaseButtons() []button {
	var commands []boardui.Command
	switch {
	case p.finished != nil:
		commands = append(commands, boardui.Bind("n", p.Translate(p.view.About().Again), p.showNextGame))
	case len(p.seats) == 0:
	case p.public.Over():
		commands = append(commands, p.newGameCommand())
	case p.public.View == nil:
		if slices.ContainsFunc(p.seats, isDeploying) {
			commands = append(commands, p.startCommand())
		}
		if redeploy := p.redeployCommand(); redeploy.Off == nil {
			commands = append(commands, redeploy)
		}
	case len(p.activeSeats()) > 0:
		commands = append(commands, p.peaceCommand(), p.surrenderCommand())
	}
	var buttons []button
	for _, command := range append(commands, p.command("q", p.T("QUIT"), table.Quit)) {
		buttons = append(buttons, button{label: command.Help().Desc, command: command})
	}
	return buttons
}

// drawButtons draws buttons from the top left of r, in as many rows as they need. It leaves out those that do not
// fit, whose keys still work.
func (p *Screen) drawButtons(f *boardui.Frame, r image.Rectangle, buttons []button) {
	spare := r.Dx()
	for _, b := range buttons {
		spare -= b.width()
	}
	gap := component.ButtonGap
	if spare < gap*(len(buttons)-1) {
		gap = 1
	}
	at := r.Min
	for _, b := range buttons {
		if at.X > r.Min.X && at.X+b.width() > r.Max.X {
			at = image.Pt(r.Min.X, at.Y+1)
		}
		if area := boardui.Row(at.X, at.Y, b.width()); area.In(r) {
			p.drawButton(f, area, b)
		}
		at.X += b.width() + gap
	}
}

func (p *Screen) drawButton(f *boardui.Frame, area image.Rectangle, b button) {
	state := component.Idle
	if b.command.Off != nil {
		state = component.Disabled
	}
	f.DrawStyled(area.Min, component.Button(p.Env, b.label, state), func(string, image.Point) {})
	// The first half of a double click may have changed the phase, and put another button in this place.
	f.OnClick(area, p.unlessRepeated(p.Click(b.command)))
}
