package play

import (
	"slices"
	"strconv"

	"jadewar/internal/engine/orders"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/ui"
)

var errNoBotAlly = refusal.New("no-bot-ally", "your ally is not a bot that is still playing")

// hasBotAlly reports whether a seat's ally is a bot that can be asked something.
func (p *Screen) hasBotAlly(seat *localSeat) bool {
	ally, found := p.game.Traits().Allies[seat.Seat]
	return found && seat.Player(ally).Display.IsBot() && seat.Playing() && !seat.View.Defeated(ally)
}

func (p *Screen) allyCommand() boardui.Command {
	askers := slices.DeleteFunc(slices.Clone(p.seats), func(seat *localSeat) bool { return !p.hasBotAlly(seat) })
	ask := boardui.Bind("@", p.T("ask your ally"), func() { p.chooseSeat(p.T("Your ally"), askers, p.askAlly) })
	ask.Hidden = len(askers) == 0
	return ask.Unless(boardui.ErrIf(len(askers) == 0, errNoBotAlly))
}

func (p *Screen) askAlly(seat *localSeat) {
	var answers []boardui.Command
	for i, order := range orders.All {
		request := p.Translate(order.RequestPhrase())
		say := func() { p.send(seat, table.Action{Verb: table.Say, Text: request}) }
		answers = append(answers, boardui.Bind(strconv.Itoa(i+1), request, say))
	}
	p.Ask(p.T("Your ally"), p.T("What should it do? Everyone hears what you ask."), append(answers, p.Cancel())...)
}

// translateTalk returns a line of talk in the reader's language, if it is one that bots say.
func (p *Screen) translateTalk(line table.Talk) string {
	if orders.IsReport(line.Text) {
		return p.Translate(line.Text)
	}
	return line.Text
}

// peopleHaveTalked reports whether anything has been said apart from requests to bots and their reports.
func (p *Screen) peopleHaveTalked() bool {
	return slices.ContainsFunc(p.public.Talk.Lines, func(line table.Talk) bool {
		isRequest := func(o orders.Order) bool { return line.Text == p.Translate(o.RequestPhrase()) }
		return !orders.IsReport(line.Text) && !slices.ContainsFunc(orders.All, isRequest)
	})
}

// showBotReports puts what a bot has just said on the status line, if the log is hidden.
func (p *Screen) showBotReports(u table.Update) {
	for _, line := range u.Talk {
		if !u.Reset && !p.showsTalk() && orders.IsReport(line.Text) {
			p.Send(ui.StatusMsg{Text: p.public.shownName(line.Name) + ": " + p.translateTalk(line)})
		}
	}
}
