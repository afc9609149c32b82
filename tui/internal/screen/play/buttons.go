package play

import (
	"image"
	"slices"
	"strings"

	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/ui"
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

// buttonLines returns some buttons in as many rows of a width as they need, with a blank row between two rows.
// Each button is a zone with a name.
func (p *Screen) buttonLines(zone string, buttons []button, width int) []string {
	spare := width
	for _, b := range buttons {
		spare -= b.width()
	}
	gap := component.ButtonGap
	if spare < gap*(len(buttons)-1) {
		gap = 1
	}
	var lines []string
	used := 0
	for i, b := range buttons {
		drawn := ui.Zone(zone, i, p.buttonViews.get(p.Env, b))
		switch {
		case i == 0:
			lines = append(lines, drawn)
			used = b.width()
		case used+gap+b.width() > width:
			lines = append(lines, "", drawn)
			used = b.width()
		default:
			lines[len(lines)-1] += strings.Repeat(" ", gap) + drawn
			used += gap + b.width()
		}
	}
	return lines
}

// onButtons makes the zones with a name run the commands of some buttons.
func (p *Screen) onButtons(f *boardui.Frame, zone string, buttons []button) {
	// The first half of a double click may have changed the phase, and put another button in this place.
	f.OnZone(zone, func(i int) { p.unlessRepeated(p.Click(buttons[i].command))() })
}

// drawPhaseButtons leaves out the buttons that do not fit in r, whose keys still work.
func (p *Screen) drawPhaseButtons(f *boardui.Frame, r image.Rectangle) {
	const zone = "phase"
	buttons := p.phaseButtons()
	f.Place(r, strings.Join(p.buttonLines(zone, buttons, r.Dx()), "\n"))
	p.onButtons(f, zone, buttons)
}

// A buttonCache holds the buttons that have been rendered in one theme, since Lip Gloss is slow to do that.
type buttonCache struct {
	theme *theme.Theme
	views map[buttonLook]string
}

type buttonLook struct {
	label string
	state component.ButtonState
}

func (c *buttonCache) get(env *ui.Env, b button) string {
	if c.theme != env.Theme {
		*c = buttonCache{theme: env.Theme, views: map[buttonLook]string{}}
	}
	look := buttonLook{label: b.label, state: component.Idle}
	if b.command.Off != nil {
		look.state = component.Disabled
	}
	if c.views[look] == "" {
		c.views[look] = component.Button(env, look.label, look.state)
	}
	return c.views[look]
}
