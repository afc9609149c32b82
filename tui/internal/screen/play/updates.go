package play

import (
	"context"
	"errors"

	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/ui"
)

// This file sends actions to the table, and applies the updates that come back.

// send sends a seat's action to the table. A table in this program has answered by the time it returns.
func (p *Screen) send(seat *localSeat, action table.Action) {
	if action.Verb != table.Type {
		seat.lastSentID++
		action.ID = seat.lastSentID
		action.Seen = seat.Moment
	}
	if seat.Question != nil && (action.Verb == table.Yes || action.Verb == table.No) {
		action.Question = seat.Question.Number
	}
	if action.Verb == table.NewGame {
		p.requestedNewGame = true
	}
	seat.conn.Send(action)
	p.Drain()
}

// listen waits in the background for a seat's updates, for as long as the screen is open.
func (p *Screen) listen(ctx context.Context, seat *localSeat) {
	p.Work(func() boardui.Then {
		select {
		case <-seat.conn.Ready():
			return func() {
				p.Drain()
				if p.IsOpen(p) {
					p.listen(ctx, seat)
				}
			}
		case <-ctx.Done():
			return nil
		}
	})
}

// Drain applies the waiting updates of all the seats at once, so that no frame mixes old and new states.
func (p *Screen) Drain() {
	if !p.IsOpen(p) {
		return
	}
	changed := p.board == nil
	for _, seat := range p.connections() {
		for _, u := range seat.conn.Take() {
			p.applyUpdate(seat, u)
			changed = changed || u.State != nil || u.Answer != nil
		}
	}
	if changed {
		p.Refresh()
	}
	if changed && p.lobby != nil {
		p.lobby.layOut()
	}
	for _, seat := range p.connections() {
		// One of several players may leave without closing the screen for the others.
		if seat.End != nil && p.IsOpen(p) && (seat == p.public || !errors.Is(seat.End, table.ErrLeft)) {
			p.closeBecause(seat.withShownNames(seat.End))
		}
	}
}

func (p *Screen) applyUpdate(seat *localSeat, u table.Update) {
	isPublic := seat == p.public
	if isPublic {
		p.retainFinishedGame(u)
		p.clearOldStatus(u)
	}
	if gameBegins := u.State != nil && seat.View == nil && u.State.View != nil; gameBegins {
		p.Send(ui.ExpireStatusMsg{})
	}
	if seat.Question != nil {
		seat.lastAsker = seat.Question.By
	}
	wasPlaying := seat.Playing()
	seat.Apply(u)
	if u.State != nil {
		seat.tablePlayers = seat.Players
		p.namePlayers()
	}
	if u.Answer != nil {
		p.applyAnswer(seat, u.Answer)
	}
	if !isPublic {
		return
	}
	if u.State != nil {
		p.stateTime = p.Now()
	}
	p.log.update(u)
	p.showBotReports(u)
	if wasPlaying && seat.Over() {
		p.announcePromotion()
	}
	if u.Notice != nil {
		p.showNotice(*u.Notice)
	}
}

// clearOldStatus removes a message from the status line if an update makes it out of date.
func (p *Screen) clearOldStatus(u table.Update) {
	if u.Lost {
		p.Send(ui.StatusMsg{Text: ""})
	} else if len(u.Events) > 0 || u.Reset || u.End != nil {
		p.Send(ui.ExpireStatusMsg{})
	}
}

func (p *Screen) applyAnswer(seat *localSeat, answer *table.Answer) {
	seat.lastAnsweredID = max(seat.lastAnsweredID, answer.ID)
	if answer.Refusal != nil {
		p.ShowError(seat.withShownNames(answer.Refusal))
		p.leaving = false
		p.requestedNewGame = false
	}
}

func (p *Screen) showNotice(notice table.Notice) {
	name := p.public.Player(notice.Seat).Name
	switch {
	case notice.Verb != table.No:
		p.Send(ui.StatusMsg{Text: p.describeNotice(&p.public.State, notice), Level: ui.Warning, Sticky: true})
	case notice.Seat == p.public.lastAsker:
		p.Send(ui.StatusMsg{Text: p.T("%s has withdrawn the question.", name)})
	default:
		p.Send(ui.StatusMsg{Text: p.T("%s said no.", name)})
	}
}

// closeBecause closes the screen, and shows the reason unless the player asked to leave.
func (p *Screen) closeBecause(reason error) {
	if p.reviewing && p.Hidden(p) {
		// The review stays open. When it closes, Refresh calls this method again.
		p.closeReason = reason
		return
	}
	p.Pop(p)
	if !p.leaving && (p.club == nil || !errors.Is(reason, table.ErrLeft)) {
		label := p.T("leave")
		if p.club != nil {
			label = p.T("OK") // The player is back in the hall already.
		}
		leave := boardui.Bind("enter esc q", label, func() {})
		p.Ask(p.T("The table is closed"), p.TranslateError(reason), leave)
	}
}
