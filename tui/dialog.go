package tui

import "jadewar/tui/internal/canvas"

// A dialog asks a question over another screen, and closes when it is answered.
type dialog struct {
	*app
	title, question string
	answers         []command
}

func (*dialog) overlays() {}

func (a *app) ask(title, question string, answers ...command) {
	a.push(&dialog{a, title, question, answers})
}

// confirm asks before something that cannot be taken back.
func (a *app) confirm(title, question string, yes func()) {
	a.ask(title, question, does("y", a.T("yes"), yes), does("n esc", a.T("no"), func() {}))
}

func (d *dialog) commands() []command {
	commands := make([]command, len(d.answers))
	for i, answer := range d.answers {
		commands[i] = answer
		commands[i].run = func(pressed string) {
			d.pop(d)
			answer.run(pressed)
		}
	}
	return commands
}

func (d *dialog) draw(f *frame) { d.drawQuestion(f, d.title, d.question, d.commands()) }

// drawQuestion draws a question with a button for each answer: in a row if they fit, or else one below another.
func (a *app) drawQuestion(f *frame, title, question string, answers []command) {
	const width, gap = 46, 2
	lines, widest := canvas.Wrap(question, width), 0
	labels := make([]string, len(answers))
	for i, answer := range answers {
		labels[i] = answer.binding.Help().Key + " " + answer.binding.Help().Desc
		widest = min(max(widest, canvas.Width(labels[i])+4), width)
	}
	across := len(answers)
	if across*(widest+gap)-gap > width {
		across = 1
	}
	inside := f.window(width, len(lines)+2+len(answers)/across, title)
	for i, line := range lines {
		f.Centre(inside.Min.X, inside.Min.Y+1+i, width, line, "")
	}
	left := inside.Min.X + (width-across*(widest+gap)+gap)/2
	for i, answer := range answers {
		at := row(left+i%across*(widest+gap), inside.Min.Y+len(lines)+2+i/across, widest)
		f.button(at, labels[i], f.Button, true, func() {
			if !a.echo.doubleClick() {
				a.click(answer)()
			}
		})
	}
}
