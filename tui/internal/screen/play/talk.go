package play

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/component"
)

// This file has the keys for talking. talk_log.go has what has been said, and talk_view.go draws it.

// A talkInput is the line of talk that a player at this terminal is typing.
type talkInput struct {
	seat *localSeat
	line *component.Input
}

// showsTalk reports whether the talk is worth its room: somebody plays from elsewhere, or somebody here has used it.
func (p *Screen) showsTalk() bool {
	return p.public.Networked() || p.talking != nil || p.logRequested || p.peopleHaveTalked()
}

// canTalk reports whether anyone at this terminal may talk now.
func (p *Screen) canTalk() bool { return len(p.seats) > 0 && p.refusal(table.Say) == nil }

// talkBoxesNeeded says which seats should have a talk box. A box is left empty only for a person who could answer the
// players at this terminal.
func (p *Screen) talkBoxesNeeded() (needed [table.MaxSeats]bool) {
	if !p.showsTalk() {
		return needed
	}
	canTalk := p.canTalk()
	for _, player := range p.public.Players {
		switch seat := player.Seat; {
		case player.Open || seat < 0 || seat >= table.MaxSeats:
		case player.Display.IsBot():
			ally, hasAlly := p.game.Traits().Allies[seat]
			needed[seat] = hasAlly && p.playsHere(ally) && p.lastSaid(seat) != ""
		default:
			needed[seat] = canTalk || p.draft(seat) != "" || p.lastSaid(seat) != ""
		}
	}
	return needed
}

// draft returns what the player in a seat has typed and not yet sent.
func (p *Screen) draft(seat int) string {
	if p.talking != nil && p.talking.seat.Seat == seat {
		return p.talking.line.Value()
	}
	if p.playsHere(seat) {
		// The table may still be echoing a line that has been sent or abandoned.
		return ""
	}
	return p.public.Talk.Typing[seat].Text
}

// lastSaid returns the latest line from a seat, or "".
func (p *Screen) lastSaid(seat int) string {
	for _, line := range slices.Backward(p.public.Talk.Lines) {
		if line.Seat == seat {
			return p.translateTalk(line)
		}
	}
	return ""
}

func (p *Screen) talkCommand() boardui.Command {
	start := func() { p.chooseSeat(p.T("Talk"), p.seats, p.startTalking) }
	talk := boardui.Bind("t", p.T("talk"), start).Unless(p.refusal(table.Say))
	talk.Hidden = !p.showsTalk()
	return talk
}

// scrollCommand scrolls the log while nobody is typing.
func (p *Screen) scrollCommand() boardui.Command {
	return boardui.BindKeys("T pgup pgdown", "T pgup", p.T("read earlier talk"), func(pressed string) {
		switch pressed {
		case "pgup":
			p.logRequested = true
			p.log.scrollPages(1)
		case "pgdown":
			p.log.scrollPages(-1)
		default:
			p.readEarlierTalk()
		}
	}).HelpOnly()
}

// readEarlierTalk shows the log if it is hidden, and otherwise scrolls it back by a page. From the oldest page it
// returns to the newest, so that one key is enough on a keyboard that has no Page Down.
func (p *Screen) readEarlierTalk() {
	if !p.showsTalk() {
		p.logRequested = true
		return
	}
	before := p.log.LinesBelow()
	p.log.scrollPages(1)
	if p.log.LinesBelow() == before {
		p.log.ScrollToEnd()
	}
}

// typingCommands are the commands while a line of talk is being typed.
func (p *Screen) typingCommands() []boardui.Command {
	scroll := func(step int) { p.log.scroll(-step) }
	page := func(step int) { p.log.scrollPages(-step) }
	return []boardui.Command{
		boardui.Bind("enter", p.T("send the line"), p.sendTalk),
		boardui.Steps("up down", "↑↓", p.T("scroll the talk"), scroll),
		boardui.Steps("pgup pgdown", "pgup pgdn", p.T("scroll the talk"), page).HelpOnly(),
		boardui.Bind("esc", p.T("back to the game"), p.stopTalking),
	}
}

func (p *Screen) startTalking(seat *localSeat) {
	if p.talking != nil && p.talking.seat == seat {
		return
	}
	p.turnFaceDown()
	p.stopTalking()
	p.actionInput = nil
	p.talking = &talkInput{seat: seat, line: component.NewInput("", table.MaxTalk)}
}

// typeTalk applies a key to the line of talk. It reports false for the keys of typingCommands.
func (p *Screen) typeTalk(msg tea.KeyMsg) bool {
	commandKeys := []tea.KeyType{tea.KeyEnter, tea.KeyEsc, tea.KeyUp, tea.KeyDown, tea.KeyPgUp, tea.KeyPgDown}
	if slices.Contains(commandKeys, msg.Type) {
		return false
	}
	input := p.talking
	before := input.line.Value()
	input.line.Update(p.Env, msg)
	if input.line.Value() != before {
		p.send(input.seat, table.Action{Verb: table.Type, Text: input.line.Value()})
	}
	return true
}

func (p *Screen) stopTalking() {
	input := p.talking
	p.talking = nil
	if input != nil && input.line.Value() != "" {
		p.send(input.seat, table.Action{Verb: table.Type})
	}
}

// sendTalk says the line that has been typed. It leaves the input open, so that the player's next line is not taken
// for game keys. An empty line closes it.
func (p *Screen) sendTalk() {
	said := p.talking.line.Value()
	if said == "" {
		p.stopTalking()
		return
	}
	p.talking.line.Reset()
	p.log.ScrollToEnd()
	p.log.markAllRead()
	p.send(p.talking.seat, table.Action{Verb: table.Say, Text: said})
}
