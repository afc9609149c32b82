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
func (p *Screen) hasBotAlly(c *localSeat) bool {
	ally, found := p.game.Traits().Allies[c.Seat]
	return found && c.Player(ally).Display.IsBot() && c.Playing() && !c.View.Defeated(ally)
}

func (p *Screen) allyCommand() boardui.Command {
	askers := slices.DeleteFunc(slices.Clone(p.seats), func(c *localSeat) bool { return !p.hasBotAlly(c) })
	ask := boardui.Bind("@", p.T("ask your ally"), func() { p.who(p.T("Your ally"), askers, p.askAlly) })
	ask.Hidden = len(askers) == 0
	return ask.Unless(boardui.ErrIf(len(askers) == 0, errNoBotAlly))
}

func (p *Screen) askAlly(c *localSeat) {
	var answers []boardui.Command
	for i, order := range orders.All {
		request := p.Translate(order.RequestPhrase())
		answers = append(
			answers,
			boardui.Bind(
				strconv.Itoa(i+1),
				request,
				func() { p.send(c, table.Action{Verb: table.Say, Text: request}) },
			),
		)
	}
	p.Ask(p.T("Your ally"), p.T("What should it do? Everyone hears what you ask."), append(answers, p.Cancel())...)
}

// spoken returns a line of talk in the reader's language, if it is one that bots say.
func (p *Screen) spoken(line table.Talk) string {
	if orders.IsReport(line.Text) {
		return p.Translate(line.Text)
	}
	return line.Text
}

// chatted reports whether anything has been said apart from the talk with bots, which needs no boxes.
func (p *Screen) chatted() bool {
	return slices.ContainsFunc(p.public.Talk.Lines, func(line table.Talk) bool {
		asks := func(o orders.Order) bool { return line.Text == p.Translate(o.RequestPhrase()) }
		return !orders.IsReport(line.Text) && !slices.ContainsFunc(orders.All, asks)
	})
}

// hearBots shows what a bot has just said, where there is no talk box to.
func (p *Screen) hearBots(u table.Update) {
	for _, line := range u.Talk {
		if !u.Reset && !p.hasTalk() && orders.IsReport(line.Text) {
			p.Send(ui.StatusMsg{Text: p.public.shownName(line.Name) + ": " + p.spoken(line)})
		}
	}
}
