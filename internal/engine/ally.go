package engine

import (
	"slices"

	"jadewar/internal/engine/orders"
	"jadewar/table"
	"jadewar/table/games"
)

// This file has a bot's side of the chat with a human ally. The bot follows the ally's orders, acknowledges them, says
// why when it does something else, and sometimes says what it is doing.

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
	mustAcknowledge bool            // The bot has not answered that order yet.
	excuses         []orders.Excuse // those that the bot has already given for that order
	lastReport      orders.Order    // what the bot last said that it was doing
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
			b.chat.excuses = nil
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

// reportToAlly acknowledges a new order, or gives an excuse for not following the order. If there is no order, it says
// what the bot is doing, provided that has changed.
func (b *bot) reportToAlly() {
	mustAcknowledge := b.chat.mustAcknowledge
	b.chat.mustAcknowledge = false
	isDefeated := b.View != nil && b.View.Defeated(b.Seat)
	if b.Over() || isDefeated {
		return
	}
	order := b.activeOrder()
	excuse := b.engine.excuse(&b.Mirror, order, b.chat.orderedAt.Steps)
	switch {
	case excuse != orders.NoExcuse:
		b.sendExcuse(excuse)
	case mustAcknowledge:
		b.sendReport(b.chat.order)
	case order == orders.None || order == orders.Free:
		b.reportActivity()
	}
}

// sendExcuse gives an excuse, unless the bot has already given it for the current order.
func (b *bot) sendExcuse(excuse orders.Excuse) {
	if slices.Contains(b.chat.excuses, excuse) {
		return
	}
	b.chat.excuses = append(b.chat.excuses, excuse)
	b.chat.reportedAt = b.Moment
	b.seat.Send(table.Action{Verb: table.Say, Text: excuse.Phrase()})
}

// reportActivity says what the bot is doing, if that has changed and the bot has not spoken recently.
func (b *bot) reportActivity() {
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
