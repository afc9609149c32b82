package play

import (
	"cmp"
	"slices"

	"jadewar/internal/game/record"
	"jadewar/internal/learning/opponents"
	"jadewar/internal/refusal"
	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// minSpaciousCardHeight is the height from which the ending card has a border.
const minSpaciousCardHeight = 9

var errReviewLater = refusal.New("review-later", "a game is reviewed once it is over: to give this one up, press R")

// retainFinishedGame keeps a finished game on the screen if an update shows that somebody else has begun the next.
// It must be called before the update is applied.
func (p *Screen) retainFinishedGame(u table.Update) {
	if u.State == nil || u.State.Moment.Number == p.public.Moment.Number {
		return
	}
	if p.public.Over() && !p.requestedNewGame && p.finished == nil {
		p.finished = new(p.public.Mirror)
		if p.reviewing {
			text := p.T("The next game has begun. Press q to go back to the table.")
			p.Send(ui.StatusMsg{Text: text, Level: ui.Warning, Sticky: true})
		}
	}
	p.requestedNewGame = false
}

// announcePromotion tells a player who has just beaten bots if that moves them up a level. A rematch keeps the same
// bots, so a player who never goes back to the home screen would not find out otherwise.
func (p *Screen) announcePromotion() {
	result, counts := opponents.ResultOf(&p.public.State, p.public.Seat)
	if !counts || result.Outcome != opponents.Won || p.club != nil {
		return
	}
	desk, gameNumber := p.Desk, p.public.Moment.Number
	p.Work(func() boardui.Then {
		own := screen.OwnGames(desk)
		return func() {
			next := p.SuggestOpponent(p.view, own)
			if next.Level > result.Level && p.IsOpen(p) && p.public.Moment.Number == gameNumber {
				text := p.T("Two wins! You move up to level %d. Start it from the home screen.", next.Level)
				p.Send(ui.StatusMsg{Text: text, Sticky: true})
			}
		}
	})
}

// showNextGame leaves the finished game for the one that has followed it.
func (p *Screen) showNextGame() {
	if p.finished != nil {
		p.finished = nil
		p.Refresh()
	}
}

func (p *Screen) nextGameCommand() boardui.Command {
	return boardui.Bind("enter n", p.T("to the next game"), p.showNextGame)
}

// shownGame returns the game that is on the board.
func (p *Screen) shownGame() *table.Mirror { return cmp.Or(p.finished, &p.viewer().Mirror) }

// reviewCommand opens the review. Until the game is over, it only says why it cannot. In a game by correspondence,
// it then opens the study without the engine.
func (p *Screen) reviewCommand() boardui.Command {
	game := p.shownGame()
	review := boardui.Bind("r", p.T("review"), func() { p.openReview(game) })
	switch {
	case game.Over():
		return review
	case p.sitting.Due != nil:
		return boardui.Bind("r", p.T("try moves"), func() { p.openReview(game) })
	case len(p.activeSeats()) > 0:
		return review.Unless(errReviewLater)
	}
	return review.Unless(table.ErrNotOver)
}

func (p *Screen) openReview(game *table.Mirror) {
	r, err := record.FromState(&game.State, game.Events)
	if err != nil {
		p.ShowError(err)
		return
	}
	p.reviewing = true
	visit := screen.Visit{Review: true, Seat: view.Nobody}
	if len(p.seats) == 1 {
		visit.Seat = game.Seat
	}
	p.Send(screen.StudyMsg{Replay: &backend.Replay{Text: r.Text(), Live: !game.Over()}, Visit: visit})
}

// reviewCommands returns the review's command and, once the game is over, those that save something from it.
func (p *Screen) reviewCommands() []boardui.Command {
	commands := []boardui.Command{p.reviewCommand()}
	if game := p.shownGame(); game.Over() {
		account := cmp.Or(p.Account(), view.OwnAccount(p.Context.Context))
		for _, save := range p.view.Keep(p.Context.Context, &game.State, account) {
			commands = append(commands, save.HelpOnly())
		}
	}
	return commands
}

// bothSidesPlayed reports whether a game has gone far enough to have a result at a club.
func (p *Screen) bothSidesPlayed(game *table.Mirror) bool {
	steps := make([]table.Step, len(game.Events))
	for i, event := range game.Events {
		steps[i] = event.Step
	}
	return hall.BothSidesPlayed(p.game, game.Swapped, steps)
}

// isCancelled reports whether a club has cancelled a game. The table's state still names a winner, so the screen
// applies the club's own rule.
func (p *Screen) isCancelled(game *table.Mirror) bool {
	return game.Over() && p.wouldBeCancelled(game)
}

// wouldBeCancelled reports whether a club would give a game no result if it ended now.
func (p *Screen) wouldBeCancelled(game *table.Mirror) bool {
	return p.club != nil && !p.sitting.Tournament && !p.bothSidesPlayed(game)
}

// describeEnding returns the result of a finished game, and the reason for it.
func (p *Screen) describeEnding(game *table.Mirror) (result, reason string) {
	s := &game.State
	switch {
	case p.isCancelled(game):
		return p.T("Game cancelled"), p.T("It ended before both sides had played, so it has no result.")
	case len(p.seats) != 1:
		return view.Result(p.Language, p.view, s), view.Why(p.Language, p.view, s)
	case len(s.View.Winners) == 0:
		result = view.Result(p.Language, p.view, s)
	case slices.Contains(s.View.Winners, s.Seat):
		result = p.T("You won!")
	default:
		result = p.T("You lost.")
	}
	return result, view.Ending(p.Language, p.view, s)
}

// endingButtons returns what can be done after a game. It leaves out quitting if there is a button for that already.
func (p *Screen) endingButtons(hasQuitButton bool) []button {
	commands := []boardui.Command{p.reviewCommand(), p.newGameCommand()}
	if !hasQuitButton {
		commands = append(commands, p.quitCommand())
	}
	if p.finished != nil {
		commands = []boardui.Command{p.reviewCommand(), p.nextGameCommand()}
	}
	var buttons []button
	for _, command := range commands {
		if command.Off == nil {
			buttons = append(buttons, button{label: command.Label(), command: command})
		}
	}
	return buttons
}

// drawEnding draws the card of a finished game: the result, its reason, and what can be done next.
func (p *Screen) drawEnding(f *boardui.Frame, room view.Room) {
	const zone = "ending"
	r := room.Card
	game := p.shownGame()
	if !game.Over() || r.Empty() {
		return
	}
	panel := f.NewPanel(r, "", "")
	panel.Border = canvas.Style{FG: f.Accent.FG}
	if r.Dy() < minSpaciousCardHeight {
		panel.Borderless = true
		panel.Tint = f.Panel
	}
	width, height := panel.InnerSize()
	result, reason := p.describeEnding(game)
	buttons := p.endingButtons(!room.Buttons.Empty())
	heading := []string{f.Focus.Render(canvas.Centred(result, width))}
	body := component.Paragraph(reason, width, f.Normal)
	footer := p.buttonLines(zone, buttons, width)
	if len(heading)+len(body)+len(footer) > height {
		// The status line repeats the reason.
		body = nil
	}
	spare := height - len(heading) - len(body) - len(footer)
	if spare > 0 {
		body = append(body, "")
	}
	if spare > 1 && len(body) > 1 {
		heading = append(heading, "")
	}
	panel.Draw(f, slices.Concat(heading, body, footer)...)
	p.onButtons(f, zone, buttons)
}
