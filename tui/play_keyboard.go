package tui

import (
	"image"
	"slices"
	"strconv"

	"jadewar/internal/base/refusal"
	"jadewar/table"
	"jadewar/tui/internal/canvas"
)

var errFaceDown = refusal.New("face-down", "the board is face down: take the keyboard first")

// hotSeat reports whether people who must not see each other's pieces share this terminal.
func (p *play) hotSeat() bool {
	return len(p.chairs) > 0 && p.public != p.chairs[0] && p.traits.HasSecrets()
}

// active lists the chairs whose players are still in the game, in seat order.
func (p *play) active() []*chair {
	active := slices.DeleteFunc(slices.Clone(p.chairs), func(c *chair) bool {
		return c.End != nil || c.Playing() && c.View.Defeated(c.Seat)
	})
	slices.SortFunc(active, func(a, b *chair) int { return a.Seat - b.Seat })
	return active
}

func (p *play) firstActive(is func(*chair) bool) *chair {
	active := p.active()
	if i := slices.IndexFunc(active, is); i >= 0 {
		return active[i]
	}
	return nil
}

func (p *play) onTurn() *chair {
	return p.firstActive(func(c *chair) bool { return c.View != nil && c.View.OnTurn(c.Seat) })
}

func deploying(c *chair) bool { return c.View == nil && !c.Player(c.Seat).Ready }

// next returns the chair that the keyboard should go to now, if there is one.
func (p *play) next() *chair {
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
func (p *play) placeKeyboard() {
	switch active := p.active(); {
	case len(p.chairs) == 0:
	case !p.hotSeat() && p.onTurn() != nil:
		p.at = p.onTurn()
	case !p.hotSeat(), p.public.Over(), len(active) == 0:
		if p.at == nil {
			p.at = p.chairs[0]
		}
	case p.at == nil:
	case !slices.Contains(active, p.at), p.at.Moment.Number != p.shown.number, p.asked() != nil,
		p.at.View == nil && !deploying(p.at), p.at.Moment.Steps == 0 && p.at.View != nil && p.at != p.onTurn():
		p.at = nil
	}
	if p.sitting.Hold != nil {
		p.sitting.Hold(p.onTurn() != nil && p.onTurn() != p.at)
	}
}

// mustPass reports whether the player at the keyboard has had their turn.
func (p *play) mustPass() bool {
	return p.hotSeat() && p.at != nil && p.public.Playing() && len(p.active()) > 1 && p.at != p.onTurn()
}

func (p *play) turnTo(c *chair) {
	p.stopTalking()
	if c != nil && len(p.chairs) == 1 {
		// The only player here has said that the army is theirs.
		p.public = c
	}
	p.at, p.shown.number = c, p.public.Moment.Number
	p.sync()
}

// faceDown hides the pieces of whoever has the keyboard, if others here must not see them.
func (p *play) faceDown() {
	if p.hotSeat() && p.at != nil && !p.public.Over() {
		p.turnTo(nil)
	}
}

// keyboardCommands pass the keyboard on and take it up. The key that takes it up
// is the seat's number, which no other step of a turn ends with.
func (p *play) keyboardCommands() []command {
	deliberate := func(do func()) func() {
		return func() {
			if !p.echo.repeated {
				do()
			}
		}
	}
	if p.mustPass() {
		return []command{does("space enter", p.T("pass the keyboard"), deliberate(p.faceDown))}
	}
	if next := p.next(); p.hotSeat() && p.at == nil && next != nil {
		return []command{does(strconv.Itoa(next.Seat), p.T("I am %s", next.name()), deliberate(func() { p.turnTo(next) }))}
	}
	return nil
}

func (p *play) drawKeyboard(f *frame) {
	commands := p.keyboardCommands()
	if p.mustPass() {
		label := p.T("space: PASS ON")
		r := f.statusRow()
		r.Min.X = r.Max.X - canvas.Width(label) - 4
		f.status(canvas.Fit(p.status(), r.Min.X-2), f.Accent)
		f.button(r, label, f.Focus, true, p.click(commands[0]))
		return
	}
	war, isWar := p.board.(*warBoard)
	if !isWar || commands == nil || p.asked() != nil {
		return
	}
	next, corner := p.next(), war.layout.Corners().BottomLeft
	corner.Min.Y = max(corner.Min.Y, corner.Max.Y-7)
	inside := f.Box(corner, "", f.Accent, "")
	ink := f.Seat(next.Seat, next.Player(next.Seat).Colour)
	f.Centre(inside.Min.X, inside.Min.Y+(inside.Dy()-4), inside.Dx(), p.T("Pass the keyboard to"), f.Strong)
	f.Centre(inside.Min.X, inside.Min.Y+(inside.Dy()-3), inside.Dx(), " "+next.name()+" ", ink.Face)
	at := image.Rect(inside.Min.X+1, inside.Max.Y-1, inside.Max.X-1, inside.Max.Y)
	f.button(at, p.T("press %d to look", next.Seat), f.Focus, true, p.click(commands[0]))
}

// who finds out which of some chairs is acting, and asks if it cannot tell.
func (p *play) who(title string, among []*chair, then func(*chair)) {
	if len(among) == 1 {
		then(among[0])
		return
	}
	p.faceDown()
	var answers []command
	for _, c := range among {
		answers = append(answers, does(strconv.Itoa(c.Seat), c.name(), func() { then(c) }))
	}
	p.ask(title, p.T("Who is acting?"), append(answers, does("esc", p.T("cancel"), func() {}))...)
}

// actor finds the chair for an action that anyone still playing may take: the
// one whose turn it is to have the keyboard, or else whoever says so.
func (p *play) actor(title string, then func(*chair)) {
	switch active := p.active(); {
	case p.at != nil && !p.mustPass():
		then(p.at)
	case len(active) > 0:
		p.who(title, active, then)
	default:
		p.refuse(table.ErrOnlooker)
	}
}
