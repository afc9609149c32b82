package engine

import (
	"jadewar/internal/engine/orders"
	"jadewar/table"
	"jadewar/table/games"
)

// This file has a bot's side of the chat with a human ally. The bot follows the ally's orders, acknowledges them, and
// sometimes says what it is doing.

const (
	// orderLifetime is the number of steps for which a bot follows an order.
	orderLifetime = 80
	// reportInterval is the minimum number of steps between a bot's last message and one that nobody asked for.
	reportInterval = 24
)

// allyChat is the state of a bot's chat with its human ally.
type allyChat struct {
	order           orders.Order // the ally's latest order
	orderedAt       table.Moment
	mustAcknowledge bool         // The bot has not answered that order yet.
	lastReport      orders.Order // what the bot last said that it was doing
	reportedAt      table.Moment
}

// isRecent reports whether a moment is in the current game, and less than the given number of steps ago.
func (b *bot) isRecent(moment table.Moment, steps int) bool {
	return moment.Number == b.Moment.Number && b.Moment.Steps < moment.Steps+steps
}

// humanAlly returns the seat of the bot's ally. It reports false if there is no ally, or if the ally is a bot.
func (b *bot) humanAlly() (seat int, ok bool) {
	game, err := games.Open(b.Setup)
	if err != nil {
		return 0, false
	}
	seat, ok = game.Traits().Allies[b.Seat]
	return seat, ok && !b.Player(seat).Display.IsBot()
}

// readOrders looks for orders from the ally in the chat lines of an update.
func (b *bot) readOrders(u table.Update) {
	// A reset repeats old lines, which may have been written before the bot took its seat.
	if u.Reset {
		return
	}
	for _, line := range u.Talk {
		if !line.Done {
			continue // The line is still being typed.
		}
		if ally, ok := b.humanAlly(); !ok || line.Seat != ally {
			continue
		}
		if order := orders.Parse(line.Text); order != orders.None {
			b.chat.order = order
			b.chat.orderedAt = b.Moment
			b.chat.mustAcknowledge = true
		}
	}
}

// activeOrder returns the ally's latest order, or orders.None if it has expired.
func (b *bot) activeOrder() orders.Order {
	if !b.isRecent(b.chat.orderedAt, orderLifetime) {
		return orders.None
	}
	return b.chat.order
}

// reportToAlly acknowledges a new order. If there is none, it says what the bot is doing, provided that has changed.
func (b *bot) reportToAlly() {
	mustAcknowledge := b.chat.mustAcknowledge
	b.chat.mustAcknowledge = false
	isDefeated := b.View != nil && b.View.Defeated(b.Seat)
	if b.Over() || isDefeated {
		return
	}
	if mustAcknowledge {
		b.sendReport(b.chat.order)
		return
	}
	if _, ok := b.humanAlly(); !ok || b.View == nil || b.isRecent(b.chat.reportedAt, reportInterval) {
		return
	}
	activity := b.engine.currentActivity(&b.Mirror)
	reportedInThisGame := b.chat.reportedAt.Number == b.Moment.Number
	alreadyReported := reportedInThisGame && activity == b.chat.lastReport
	if activity != orders.None && !alreadyReported {
		b.sendReport(activity)
	}
}

func (b *bot) sendReport(activity orders.Order) {
	b.chat.lastReport = activity
	b.chat.reportedAt = b.Moment
	b.seat.Send(table.Action{Verb: table.Say, Text: activity.ReportPhrase()})
}
