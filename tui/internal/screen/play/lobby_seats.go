package play

import (
	"slices"
	"strconv"

	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/view"
)

// A side is the players who win or lose together: a team, or one player alone.
type side struct {
	heading string
	players []table.Player
}

func (l *lobby) sides() []side {
	p := l.play
	s := &p.public.State
	var sides []side
	for _, player := range s.Players {
		ally, hasAlly := p.game.Traits().Allies[player.Seat]
		switch {
		case !hasAlly:
			role := p.view.Role(l.Language, s, player.Seat)
			sides = append(sides, side{heading: role, players: []table.Player{player}})
		case player.Seat < ally:
			team := []table.Player{player, s.Player(ally)}
			sides = append(sides, side{heading: l.T("Team %d", len(sides)+1), players: team})
		}
	}
	return sides
}

// players returns the players in the order in which they are listed.
func (l *lobby) players() []table.Player {
	var players []table.Player
	for _, side := range l.sides() {
		players = append(players, side.players...)
	}
	return players
}

func (l *lobby) selected() table.Player { return l.play.public.Player(l.selectedSeat) }

func (l *lobby) moveSelection(step int) {
	players := l.players()
	if len(players) == 0 {
		return
	}
	i := slices.IndexFunc(players, func(player table.Player) bool { return player.Seat == l.selectedSeat })
	l.selectedSeat = players[component.Cycle(i, step, len(players))].Seat
}

// describe returns the name and the state that are shown for a seat.
func (l *lobby) describe(player table.Player) (name, state string) {
	s := &l.play.public.State
	name = player.Name
	switch {
	case player.Open && s.Playing():
		state = l.T("free")
	case player.StandIn:
		state = l.T("away; a bot plays")
	case player.Open && l.play.sitting.Tournament:
		name = l.T("(reserved)")
		state = l.T("waiting for its player")
	case player.Open:
		name = l.T("(free)")
		state = l.T("waiting for a guest")
	case player.Away:
		state = l.T("away")
	case l.play.playsHere(player.Seat):
		state = l.T("you")
	case player.Display == table.Here:
		state = l.T("the host")
	default:
		state = view.DisplayName(l.Language, player.Display)
	}
	if player.Claimed {
		state += l.T(", ") + l.T("took over")
	}
	if player.Ready && !player.Open && s.View == nil && l.play.game.Traits().Deploys {
		state += l.T(", ") + l.T("ready")
	}
	return name, state
}

// seatRefusal returns why nothing can be done with a seat, or nil.
func (l *lobby) seatRefusal(player table.Player) error {
	switch {
	case len(l.play.seats) == 0:
		return table.ErrOnlooker
	case l.play.sitting.Tournament:
		return hall.ErrTournamentTable
	case !player.Open && !player.Away && !player.StandIn && !l.canTrade(player):
		return table.ErrSeatTaken.With(strconv.Itoa(player.Seat), player.Name)
	}
	return nil
}

func (l *lobby) canChangeSeats() bool { return l.play.public.View == nil && len(l.play.seats) == 1 }

func (l *lobby) canTrade(player table.Player) bool {
	return l.canChangeSeats() && !l.play.playsHere(player.Seat) && !player.Open && !player.Away
}

// offerSeat asks what to do with a seat.
func (l *lobby) offerSeat(player table.Player) {
	if err := l.seatRefusal(player); err != nil {
		l.ShowError(err)
		return
	}
	title := l.T("Seat %d", player.Seat)
	if l.canTrade(player) {
		trade := table.Action{Verb: table.Trade, Text: strconv.Itoa(player.Seat)}
		question := l.T("Ask %s to change seats with you?", player.Name)
		l.Confirm(title, question, func() { l.play.perform(trade, skipConfirmation) })
		return
	}
	l.Ask(title, l.T("What shall be done with this seat?"), append(l.seatActions(player), l.Cancel())...)
}

func (l *lobby) seatActions(player table.Player) []boardui.Command {
	p := l.play
	var actions []boardui.Command
	add := func(key, label string, verb table.Verb, argument string) {
		action := table.Action{Verb: verb, Text: strconv.Itoa(player.Seat) + argument}
		actions = append(actions, boardui.Bind(key, label, func() { p.perform(action, skipConfirmation) }))
	}
	switch {
	case !player.Open:
		add("o", l.T("open it to someone else"), table.Release, "")
	case l.canChangeSeats():
		add("s", l.T("sit here"), table.Sit, "")
	}
	if player.StandIn {
		return actions
	}
	// An army that is already in the field is given only to the strongest bot.
	if !p.public.Playing() || !p.game.Traits().HasSecrets() {
		add("e", view.DisplayName(l.Language, table.BotEasy), table.SeatBot, " easy")
		add("n", view.DisplayName(l.Language, table.BotNormal), table.SeatBot, " normal")
	}
	add("h", view.DisplayName(l.Language, table.BotHard), table.SeatBot, " hard")
	if p.public.Playing() {
		add("R", l.T("have it surrender"), table.Forfeit, "")
	}
	return actions
}
