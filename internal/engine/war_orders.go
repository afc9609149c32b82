package engine

import (
	"slices"

	"jadewar/fourstate"
	"jadewar/internal/engine/orders"
	"jadewar/table"
	"jadewar/table/games"
)

// This file relates a bot's moves in the war to the orders that its ally can give. All the players hear what a bot
// says, so these functions use only public events.

// fieldOrders holds the order that sends the bot to each field. A field is one seat's quarter of the board, and has
// that seat's number. The index is the field's number minus the bot's, modulo 4. Left and right are as the bot's ally
// sees them.
var fieldOrders = []orders.Order{orders.Defend, orders.AttackLeft, orders.Help, orders.AttackRight}

// requestedField returns the field to which an order sends a seat, or [fourstate.Onlooker] if it names none.
func requestedField(seat int, order orders.Order) fourstate.Seat {
	offset := slices.Index(fieldOrders, order)
	if offset < 0 {
		return fourstate.Onlooker
	}
	return fourstate.Seat((seat + offset) % len(fieldOrders))
}

func (warEngine) excuse(m *table.Mirror, order orders.Order, since int) orders.Excuse {
	field := requestedField(m.Seat, order)
	if field == fourstate.Onlooker || m.View == nil {
		return orders.NoExcuse
	}
	if m.View.Defeated(int(field)) {
		return orders.AlreadyDefeated
	}
	attack, victim, found := lastAttack(m, since)
	switch attacked := fourstate.Seat(attack.To.Field()); {
	case !found || victim == field || attacked == field:
		return orders.NoExcuse
	case attacked == fourstate.Seat(m.Seat) || attacked == fourstate.Seat(m.Seat).Ally():
		return orders.Intruder
	}
	return orders.UrgentFight
}

// lastAttack returns the seat's latest attack and the owner of the piece that it attacked. It finds none if
// the seat has not attacked since there were the given number of events.
func lastAttack(m *table.Mirror, since int) (attack fourstate.Move, victim fourstate.Seat, found bool) {
	rules, err := games.WarRules(m.Setup)
	if err != nil {
		return attack, victim, false
	}
	history := fourstate.NewHistory(rules)
	for i, event := range m.Events {
		report := games.ReportOf(event)
		if target, isAttack := history.Career(report.Move.To); isAttack && report.Moved && event.Seat == m.Seat {
			attack, victim, found = report.Move, target.Seat(), i >= since
		}
		history.Add(report)
	}
	return attack, victim, found
}

// currentActivity returns the order for the field in which the seat's last two moves both ended, if there is one.
func (warEngine) currentActivity(m *table.Mirror) orders.Order {
	const recentMoves = 2
	var fields []int
	fought := false
	for _, event := range slices.Backward(m.Events) {
		if event.Seat != m.Seat {
			continue
		}
		if report := games.ReportOf(event); report.Moved {
			fields = append(fields, report.Move.To.Field())
			fought = fought || report.Outcome != fourstate.Moves
		}
		if len(fields) == recentMoves {
			break
		}
	}
	if len(fields) < recentMoves || slices.Min(fields) != slices.Max(fields) {
		return orders.None
	}
	field := fields[0]
	if field == fourstate.Middle || m.View.Defeated(field) {
		return orders.None
	}
	// Moves in the seat's own field count as defending only if one of them was a fight.
	if field == m.Seat && !fought {
		return orders.None
	}
	return fieldOrders[(field-m.Seat+len(fieldOrders))%len(fieldOrders)]
}
