// Package join takes a guest to a table.
package join

import (
	"context"
	"errors"
	"slices"
	"time"

	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

// searchPause is the rest between two searches of the LAN.
const searchPause = 2 * time.Second

// Dial takes a seat at a table.
type Dial func(context.Context, backend.Invitation) (*backend.Sitting, error)

// Find searches the LAN for tables.
type Find func(context.Context) []backend.Found

// A Screen is the [boardui.Screen].
type Screen struct {
	screen.Context
	boardui.Form
	OwnClub                   string // the address of one that the player is a member of, if any
	dial                      Dial
	find                      Find // nil for a guest who is on the host's machine already, by ssh
	seat                      int
	name, address, code, word *boardui.Input
	found                     []backend.Found
	searched, busy            bool
	watch, club               bool
	asksWord                  bool // a club has said that the name is a member's
	ctx                       context.Context
	stop                      context.CancelFunc
}

// Open opens the screen.
func Open(c screen.Context, in backend.Invitation) {
	j := New(c, c.Desk.Join, c.Desk.Find, in)
	if c.Desk.LastClub != nil {
		j.OwnClub = c.Desk.LastClub()
	}
	c.Push(j)
}

// New returns the screen, filled in with as much of an invitation as is known.
func New(c screen.Context, dial Dial, find Find, in backend.Invitation) *Screen {
	j := &Screen{
		Context: c, dial: dial, find: find, seat: in.Seat, watch: in.Watch, club: in.Club, name: boardui.NewInput(in.Name, table.MaxName),
		address: boardui.NewNarrowInput(in.Address, 100), code: boardui.NewNarrowInput(in.Code, 12), word: boardui.NewNarrowInput(in.Word, 24),
	}
	j.Form = boardui.NewForm(c.Context, j.rows)
	j.ctx, j.stop = context.WithCancel(c.Lifetime())
	if in.Address != "" {
		j.Focus(boardui.Pick(in.Code == "", 1, 2))
	} else if !j.bySSH() {
		j.search()
	}
	return j
}

func (j *Screen) bySSH() bool { return j.find == nil }

func (j *Screen) Close() { j.stop() }

func (j *Screen) search() {
	if j.ctx.Err() != nil {
		return
	}
	j.Work(func() boardui.Then {
		found := j.find(j.ctx)
		return func() {
			j.found, j.searched = found, true
			if len(found) > 0 && j.address.Value() == "" && j.FocusedRow() == 0 {
				j.pick(found[0])
			}
			j.After(searchPause, j.search)
		}
	})
}

func (j *Screen) pick(found backend.Found) {
	j.address.SetValue(found.Address)
	j.Focus(1)
}

func (j *Screen) rows() []boardui.FormRow {
	text := func(label string, l *boardui.Input, help string) boardui.FormRow {
		return boardui.FormRow{Label: label, Fields: []boardui.Field{{Width: 30, Input: l, Help: help}}}
	}
	rows := []boardui.FormRow{
		text(j.T("Address"), j.address, j.T("Type the host's address, or pick a table below.")),
		text(j.T("Join code"), j.code, j.T("Type the 8 characters that the host's screen shows.")),
		text(j.T("Your name"), j.name, j.T("Type the name that the others will see.")),
	}
	memberWord := text(j.T("Your word"), j.word, j.T("New members leave this empty. An old one gets a word with A in the hall."))
	switch {
	case j.club:
		rows[1].Fields[0].Help = j.T("New here? Type the club's code, and then the name that you will always have.")
		rows = append(rows[1:], memberWord)
	case j.bySSH():
		rows = append(rows[1:], text(j.T("Seat word"), j.word, j.T("Coming back? Type the word that you were given. Otherwise leave this empty.")))
	case j.asksWord:
		rows = append(rows, memberWord)
	}
	buttons := []boardui.Field{
		boardui.Button(j.T("JOIN"), j.T("Take a seat."), func() { j.enter(false) }),
		boardui.Button(j.T("WATCH"), j.T("Look on, and see only what is public."), func() { j.enter(true) }),
	}
	if j.watch {
		buttons = buttons[1:]
	} else if j.club {
		buttons = []boardui.Field{boardui.Button(j.T("JOIN"), j.T("Go in to the hall."), func() { j.enter(false) })}
	}
	rows = append(rows, boardui.FormRow{}, boardui.FormRow{Fields: buttons}, boardui.FormRow{})
	if j.OwnClub != "" && !j.watch {
		back := boardui.Button(j.OwnClub, j.T("Go back to the club that you were last at. It needs no code."), func() {
			j.address.SetValue(j.OwnClub)
			j.enter(false)
		})
		rows = append(rows, boardui.FormRow{Label: j.T("Your club"), Fields: []boardui.Field{back}})
	}
	for _, found := range j.found[:min(len(j.found), 10)] {
		title := boardui.Pick(found.Game == "club", j.T("CLUB"), found.Game)
		if game := j.Games.Of(found.Game); game != nil {
			title = j.Phrase(game.About().Title)
		}
		rows = append(rows, boardui.FormRow{
			Label: j.T("On the LAN"), Note: title + "  " + found.Host,
			Fields: []boardui.Field{boardui.Button(found.Address, j.T("Use this table's address."), func() { j.pick(found) })},
		})
	}
	switch {
	case j.bySSH() || len(j.found) > 0 || !j.searched && j.FocusedRow() > 0:
	case j.searched:
		rows = append(rows, boardui.FormRow{Label: j.T("On the LAN"), Note: j.T("No table found yet. Ask the host for the address.")})
	default:
		rows = append(rows, boardui.FormRow{Label: j.T("On the LAN"), Note: j.T("Searching…")})
	}
	return rows
}

func (j *Screen) enter(watch bool) {
	if j.busy {
		return
	}
	if !j.bySSH() && j.address.Value() == "" {
		j.Focus(0)
		j.Send(ui.StatusMsg{Text: j.T("Type the host's address, or pick a table below.")})
		return
	}
	in := backend.Invitation{Address: j.address.Value(), Code: j.code.Value(), Name: j.name.Value(), Word: j.word.Value(), Seat: j.seat, Watch: watch}
	j.busy = true
	j.Work(func() boardui.Then {
		sitting, err := j.dial(j.ctx, in)
		if err != nil {
			return func() {
				if j.busy = false; errors.Is(err, hall.ErrNameTaken) {
					j.asksWord = true
					j.Focus(slices.IndexFunc(j.rows(), func(row boardui.FormRow) bool { return row.Fields[0].Input == j.name }))
				}
				j.ShowError(err)
			}
		}
		// If the screen closes first, nobody else would let go of the seat.
		keep := context.AfterFunc(j.ctx, func() { j.Catch(func() { backend.Leave(sitting) }) })
		return func() {
			stillHeld := keep()
			if stillHeld {
				j.Pop(j)
				j.Send(screen.PlayMsg{Sitting: sitting})
			}
		}
	})
}

func (j *Screen) Commands() []boardui.Command {
	return j.FormCommands(j)
}

func (j *Screen) Draw(f *boardui.Frame) {
	j.DrawForm(f, f.Body(), boardui.Pick(j.club, j.T("JOIN THE CLUB"), j.T("JOIN A TABLE")))
	if j.busy {
		f.Status(j.T("Joining…"), f.Accent)
	}
}
