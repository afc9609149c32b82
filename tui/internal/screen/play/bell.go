package play

import (
	"slices"

	"jadewar/table"
	"jadewar/tui/internal/ui"
)

// bells remembers what the bell has rung for, so that it rings once for each thing.
type bells struct {
	hadFreeSeat bool
	wasOnTurn   bool
	lowTime     lowTimeBell
	// deployment is the game in which the player was the last to deploy, and question is the latest one put to them.
	deployment, question occasion
}

// An occasion is the number of a game or a question. The zero value stands for none.
type occasion struct {
	happened bool
	number   int
}

// advance records an occasion, and reports whether it is a new one.
func (o *occasion) advance(number int) (isNew bool) {
	latest := occasion{happened: true, number: number}
	isNew = *o != latest
	*o = latest
	return isNew
}

// announce sets the window's title, and rings the bell for a player who may be looking at another window: when the
// table fills, when the others start to wait for them, and when their time is short. News that comes together rings
// only once.
func (p *Screen) announce() {
	s := &p.public.State
	title := ""
	takesPart := len(p.seats) > 0 || p.isHost()
	ring := takesPart && p.bells.hadFreeSeat && !hasFreeSeat(s)
	p.bells.hadFreeSeat = hasFreeSeat(s)

	mover := p.seatOnTurn()
	if mover != nil {
		title = p.T("%s: your move", mover.name())
		ring = ring || !p.bells.wasOnTurn
	}
	p.bells.wasOnTurn = mover != nil

	if p.isLastToDeploy() {
		title = p.T("Everyone is waiting for you")
		isNew := p.bells.deployment.advance(s.Moment.Number)
		ring = ring || isNew
	}
	if seat := p.askedSeat(); seat != nil && seat.Held() && !p.playsHere(seat.Question.By) {
		title = p.T("Everyone is waiting for you")
		isNew := p.bells.question.advance(seat.Question.Number)
		ring = ring || isNew
	}
	isLowOnTime := p.checkLowTime()
	if isLowOnTime || ring && s.Networked() {
		p.Send(ui.BellMsg{})
	}
	p.Send(ui.TitleMsg{Text: title})
}

// isLastToDeploy reports whether people at other terminals are all ready, and wait only for this one.
func (p *Screen) isLastToDeploy() bool {
	isAwaited := func(player table.Player) bool { return !p.playsHere(player.Seat) && (player.Open || !player.Ready) }
	return p.game.Traits().Deploys && p.firstActiveSeat(isDeploying) != nil && p.hasPeopleElsewhere() &&
		!slices.ContainsFunc(p.public.Players, isAwaited)
}
