package play

import (
	"image"
	"slices"
	"strconv"

	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
)

var errFaceDown = refusal.New("face-down", "the board is face down: take the keyboard first")

// hotSeat reports whether people who must not see each other's pieces share this terminal.
func (p *Screen) hotSeat() bool {
	return len(p.seats) > 0 && p.public != p.seats[0] && p.game.Traits().HasSecrets()
}

// active lists the seats whose players are still in the game, in seat order.
func (p *Screen) active() []*localSeat {
	active := slices.DeleteFunc(slices.Clone(p.seats), func(c *localSeat) bool {
		return c.End != nil || c.Playing() && c.View.Defeated(c.Seat)
	})
	slices.SortFunc(active, func(a, b *localSeat) int { return a.Seat - b.Seat })
	return active
}

func (p *Screen) firstActive(is func(*localSeat) bool) *localSeat {
	active := p.active()
	if i := slices.IndexFunc(active, is); i >= 0 {
		return active[i]
	}
	return nil
}

func (p *Screen) onTurn() *localSeat {
	return p.firstActive(func(c *localSeat) bool { return c.View != nil && c.View.OnTurn(c.Seat) })
}

func deploying(c *localSeat) bool { return c.View == nil && !c.Player(c.Seat).Ready }

// next returns the seat that the keyboard should go to now, if there is one.
func (p *Screen) next() *localSeat {
	if active := p.active(); len(active) == 1 {
		return active[0]
	}
	if p.public.View == nil {
		return p.firstActive(deploying)
	}
	return p.onTurn()
}

// placeKeyboard decides whose eyes the screen is for. In hot-seat it only ever
// turns the board face down: turning it to a player takes that player's key.
func (p *Screen) placeKeyboard() {
	switch active := p.active(); {
	case len(p.seats) == 0:
	case !p.hotSeat() && p.onTurn() != nil:
		p.keyboard = p.onTurn()
	case !p.hotSeat(), p.public.Over(), len(active) == 0:
		if p.keyboard == nil {
			p.keyboard = p.seats[0]
		}
	case p.keyboard == nil:
	case p.Settings().OneKey && p.mustPass(),
		!slices.Contains(active, p.keyboard),
		p.keyboard.Moment.Number != p.shown.number,
		p.asked() != nil,
		p.keyboard.View == nil &&
			!deploying(p.keyboard),
		p.keyboard.Moment.Steps == 0 && p.keyboard.View != nil && p.keyboard != p.onTurn():
		p.keyboard = nil
	}
	if p.sitting.Hold != nil {
		p.sitting.Hold(p.onTurn() != nil && p.onTurn() != p.keyboard)
	}
}

// mustPass reports whether the player at the keyboard has had their turn.
func (p *Screen) mustPass() bool {
	return p.hotSeat() && p.keyboard != nil && p.public.Playing() && len(p.active()) > 1 && p.keyboard != p.onTurn()
}

func (p *Screen) turnTo(c *localSeat) {
	p.stopTalking()
	if c != nil && len(p.seats) == 1 {
		// The only player here has said that the army is theirs.
		p.public = c
	}
	p.keyboard, p.shown.number = c, p.public.Moment.Number
	p.Refresh()
}

// faceDown hides the pieces of whoever has the keyboard, if others here must not see them.
func (p *Screen) faceDown() {
	if p.hotSeat() && p.keyboard != nil && !p.public.Over() {
		p.turnTo(nil)
	}
}

// keyboardCommands pass the keyboard on and take it up. The key that takes it up
// is the seat's number, which no other step of a turn ends with.
func (p *Screen) keyboardCommands() []boardui.Command {
	deliberate := func(do func()) func() {
		return func() {
			if !p.Repeated() {
				do()
			}
		}
	}
	if p.ending != nil {
		return nil
	}
	if p.mustPass() {
		return []boardui.Command{boardui.Bind("space enter", p.T("pass the keyboard"), deliberate(p.faceDown))}
	}
	if next := p.next(); p.hotSeat() && p.keyboard == nil && next != nil {
		return []boardui.Command{
			boardui.Bind(strconv.Itoa(next.Seat), p.T("I am %s", next.name()), deliberate(func() { p.turnTo(next) })),
		}
	}
	return nil
}

func (p *Screen) drawKeyboard(f *boardui.Frame, corner image.Rectangle) {
	commands := p.keyboardCommands()
	if p.mustPass() && commands != nil {
		label := p.T("space: PASS ON")
		r := f.StatusRow()
		r.Min.X = r.Max.X - canvas.Width(label) - 4
		f.Status(canvas.Fit(p.status(), r.Min.X-2), f.Accent)
		f.PushButton(r, label, f.Focus, true, p.Click(commands[0]))
		return
	}
	if commands == nil || p.asked() != nil {
		return
	}
	next := p.next()
	inside := f.Box(corner, "", f.Accent, f.Normal)
	y := inside.Min.Y + (inside.Dy()-4)/2
	ink := p.view.Ink(f.Theme, next.Player(next.Seat))
	f.Centre(inside.Min.X, y, inside.Dx(), p.T("Pass the keyboard to"), f.Strong)
	f.Centre(inside.Min.X, y+1, inside.Dx(), " "+next.name()+" ", ink.Face)
	at := image.Rect(inside.Min.X+1, y+3, inside.Max.X-1, y+4)
	f.PushButton(at, p.T("press %d to look", next.Seat), f.Focus, true, p.Click(commands[0]))
}

// who finds out which of some seats is acting, and asks if it cannot tell.
func (p *Screen) who(title string, among []*localSeat, then func(*localSeat)) {
	if len(among) == 1 {
		then(among[0])
		return
	}
	p.faceDown()
	var answers []boardui.Command
	for _, c := range among {
		answers = append(answers, boardui.Bind(strconv.Itoa(c.Seat), c.name(), func() { then(c) }))
	}
	p.Ask(title, p.T("Who is acting?"), append(answers, p.Cancel())...)
}

// actor finds the seat for an action that anyone still playing may take: the
// one whose turn it is to have the keyboard, or else whoever says so.
func (p *Screen) actor(title string, then func(*localSeat)) {
	switch active := p.active(); {
	case p.keyboard != nil && !p.mustPass():
		then(p.keyboard)
	case len(active) > 0:
		p.who(title, active, then)
	default:
		p.ShowError(table.ErrOnlooker)
	}
}
