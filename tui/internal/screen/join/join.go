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
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

// searchPause is the rest between two searches of the LAN.
const searchPause = 2 * time.Second

// Dial takes a seat at a table.
type Dial func(context.Context, backend.Invitation) (*backend.Sitting, error)

// Find searches the LAN for tables.
type Find func(context.Context) []backend.Found

// A Screen is the [ui.Screen].
type Screen struct {
	screen.Context
	ui.Form
	OwnClub                   string // the address of one that the player is a member of, if any
	dial                      Dial
	find                      Find // nil for a guest who is on the host's machine already, by ssh
	seat                      int
	name, address, code, word *ui.Input
	found                     []backend.Found
	searched, busy            bool
	watch, club               bool
	asksWord                  bool // a club has said that the name is a member's
	ctx                       context.Context
	stop                      context.CancelFunc
}

// New returns the screen, filled in with as much of an invitation as is known.
func New(c screen.Context, dial Dial, find Find, in backend.Invitation) *Screen {
	j := &Screen{
		Context: c, dial: dial, find: find, seat: in.Seat, watch: in.Watch, club: in.Club, name: ui.NewInput(in.Name, table.MaxName),
		address: ui.NewNarrowInput(in.Address, 100), code: ui.NewNarrowInput(in.Code, 12), word: ui.NewNarrowInput(in.Word, 24),
	}
	j.Form = ui.NewForm(c.Context, j.rows)
	j.ctx, j.stop = context.WithCancel(c.Lifetime())
	if in.Address != "" {
		j.Focus(ui.Pick(in.Code == "", 1, 2))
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
	j.Work(func() ui.Then {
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

func (j *Screen) rows() []ui.FormRow {
	text := func(label string, l *ui.Input, help string) ui.FormRow {
		return ui.FormRow{Label: label, Fields: []ui.Field{{Width: 30, Input: l, Help: help}}}
	}
	rows := []ui.FormRow{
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
	buttons := []ui.Field{
		ui.Button(j.T("JOIN"), j.T("Take a seat."), func() { j.enter(false) }),
		ui.Button(j.T("WATCH"), j.T("Look on, and see only what is public."), func() { j.enter(true) }),
	}
	if j.watch {
		buttons = buttons[1:]
	} else if j.club {
		buttons = []ui.Field{ui.Button(j.T("JOIN"), j.T("Go in to the hall."), func() { j.enter(false) })}
	}
	rows = append(rows, ui.FormRow{}, ui.FormRow{Fields: buttons}, ui.FormRow{})
	if j.OwnClub != "" && !j.watch {
		back := ui.Button(j.OwnClub, j.T("Go back to the club that you were last at. It needs no code."), func() {
			j.address.SetValue(j.OwnClub)
			j.enter(false)
		})
		rows = append(rows, ui.FormRow{Label: j.T("Your club"), Fields: []ui.Field{back}})
	}
	for _, found := range j.found[:min(len(j.found), 10)] {
		title := ui.Pick(found.Game == "club", j.T("CLUB"), found.Game)
		if game := j.Games.Of(found.Game); game != nil {
			title = j.Translate(game.About().Title)
		}
		rows = append(rows, ui.FormRow{
			Label: j.T("On the LAN"), Note: title + "  " + found.Host,
			Fields: []ui.Field{ui.Button(found.Address, j.T("Use this table's address."), func() { j.pick(found) })},
		})
	}
	switch {
	case j.bySSH() || len(j.found) > 0 || !j.searched && j.FocusedRow() > 0:
	case j.searched:
		rows = append(rows, ui.FormRow{Label: j.T("On the LAN"), Note: j.T("No table found yet. Ask the host for the address.")})
	default:
		rows = append(rows, ui.FormRow{Label: j.T("On the LAN"), Note: j.T("Searching…")})
	}
	return rows
}

func (j *Screen) enter(watch bool) {
	if j.busy {
		return
	}
	if !j.bySSH() && j.address.Value() == "" {
		j.Focus(0)
		j.Notify(j.T("Type the host's address, or pick a table below."))
		return
	}
	in := backend.Invitation{Address: j.address.Value(), Code: j.code.Value(), Name: j.name.Value(), Word: j.word.Value(), Seat: j.seat, Watch: watch}
	j.busy = true
	j.Work(func() ui.Then {
		sitting, err := j.dial(j.ctx, in)
		if err != nil {
			return func() {
				if j.busy = false; errors.Is(err, hall.ErrNameTaken) {
					j.asksWord = true
					j.Focus(slices.IndexFunc(j.rows(), func(row ui.FormRow) bool { return row.Fields[0].Input == j.name }))
				}
				j.Refuse(err)
			}
		}
		// If the screen closes first, nobody else would let go of the seat.
		keep := context.AfterFunc(j.ctx, func() { j.Catch(func() { backend.Leave(sitting) }) })
		return func() {
			stillHeld := keep()
			if stillHeld {
				j.Pop(j)
				j.Go.Play(sitting, nil)
			}
		}
	})
}

func (j *Screen) Commands() []ui.Command {
	return j.FormCommands(j)
}

func (j *Screen) Draw(f *ui.Frame) {
	j.DrawForm(f, f.Body(), ui.Pick(j.club, j.T("JOIN THE CLUB"), j.T("JOIN A TABLE")))
	if j.busy {
		f.Status(j.T("Joining…"), f.Accent)
	}
}
