package engine

import (
	"jadewar/internal/engine/orders"
	"jadewar/table"
	"jadewar/table/games"
)

const (
	orderLasts  = 80 // steps
	reportEvery = 24 // steps, at the least, between two things that a bot says unasked
)

// A partner is a bot's side of the talk with a person who is its ally.
type partner struct {
	order, said    orders.Order
	ordered, spoke table.Moment
	owesAnswer     bool
}

// within reports whether a moment is in this game, and fewer than some steps ago.
func (b *bot) within(then table.Moment, steps int) bool {
	return then.Number == b.Moment.Number && b.Moment.Steps < then.Steps+steps
}

// person returns the seat of the bot's ally, if a person has it.
func (b *bot) person() (seat int, found bool) {
	game, err := games.Open(b.Setup)
	if err != nil {
		return 0, false
	}
	seat, found = game.Traits().Allies[b.Seat]
	return seat, found && !b.Player(seat).Display.IsBot()
}

// listen takes in the talk of an update. Talk from before the bot sat down is not for it.
func (b *bot) listen(u table.Update) {
	for _, line := range u.Talk {
		if u.Reset || !line.Done {
			continue
		}
		if ally, found := b.person(); found && line.Seat == ally && orders.Parse(line.Text) != orders.None {
			b.order, b.ordered, b.owesAnswer = orders.Parse(line.Text), b.Moment, true
		}
	}
}

func (b *bot) standingOrder() orders.Order {
	if !b.within(b.ordered, orderLasts) {
		return orders.None
	}
	return b.order
}

// speak answers an order, or says what the bot is doing if that has changed.
func (b *bot) speak() {
	news, asked := b.order, b.owesAnswer
	b.owesAnswer = false
	if b.Over() || b.View != nil && b.View.Defeated(b.Seat) {
		return
	}
	if !asked {
		if _, found := b.person(); !found || b.View == nil || b.within(b.spoke, reportEvery) {
			return
		}
		if news = b.engine.doing(&b.Mirror); news == orders.None || news == b.said && b.spoke.Number == b.Moment.Number {
			return
		}
	}
	b.said, b.spoke = news, b.Moment
	b.seat.Send(table.Action{Verb: table.Say, Text: news.Report()})
}
