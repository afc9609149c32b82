package tui

import (
	"context"
	"time"

	"jadewar/table"
)

// searchPause is the rest between two searches of the LAN.
const searchPause = 2 * time.Second

// join is the screen that takes a guest to a table.
type join struct {
	form
	seat                      int
	name, address, code, word *line
	found                     []Found
	searched, busy            bool
	watch                     bool
	ctx                       context.Context
	stop                      context.CancelFunc
}

func newJoin(a *app, in Invitation) *join {
	j := &join{
		seat: in.Seat, watch: in.Watch, name: newLine(in.Name, table.MaxName),
		address: newNarrowLine(in.Address, 100), code: newNarrowLine(in.Code, 12), word: newNarrowLine("", 20),
	}
	j.form = form{app: a, rows: j.rows}
	j.ctx, j.stop = context.WithCancel(a.ctx)
	if in.Address != "" {
		j.row = 1
	} else if !j.bySSH() {
		j.search()
	}
	return j
}

// bySSH reports whether the guest is already on the host's machine, with one table to join.
func (j *join) bySSH() bool { return j.desk.Find == nil }

func (j *join) close() { j.stop() }

func (j *join) search() {
	if j.ctx.Err() != nil {
		return
	}
	j.work(func() sequel {
		found := j.desk.Find(j.ctx)
		return func() {
			if j.found, j.searched = found, true; len(found) > 0 && j.address.Value() == "" && j.row == 0 {
				j.pick(found[0])
			}
			j.after(searchPause, j.searchAgain)
		}
	})
}

func (j *join) searchAgain() {
	if j.top() == screen(j) {
		j.search()
	}
}

func (j *join) pick(found Found) {
	j.address.SetValue(found.Address)
	j.row, j.col = 1, 0
}

func (j *join) rows() []formRow {
	text := func(label string, l *line, help string) formRow {
		return formRow{label: label, fields: []field{{width: 30, text: l, help: help}}}
	}
	rows := []formRow{
		text(j.T("Address"), j.address, j.T("Type the host's address, or pick a table below.")),
		text(j.T("Join code"), j.code, j.T("Type the 8 characters that the host's screen shows.")),
		text(j.T("Your name"), j.name, j.T("Type the name that the others will see.")),
	}
	if j.bySSH() {
		rows = append(rows[1:], text(j.T("Seat word"), j.word, j.T("Coming back? Type the word that you were given. Otherwise leave this empty.")))
	}
	buttons := []field{
		pushButton(j.T("JOIN"), j.T("Take a seat."), func() { j.enter(false) }),
		pushButton(j.T("WATCH"), j.T("Look on, and see only what is public."), func() { j.enter(true) }),
	}
	if j.watch {
		buttons = buttons[1:]
	}
	rows = append(rows, formRow{}, formRow{fields: buttons}, formRow{})
	for _, found := range j.found[:min(len(j.found), 10)] {
		rows = append(rows, formRow{
			label: j.T("On the LAN"), note: j.gameName(found.Game) + "  " + found.Host,
			fields: []field{pushButton(found.Address, j.T("Use this table's address."), func() { j.pick(found) })},
		})
	}
	switch {
	case j.bySSH() || len(j.found) > 0 || !j.searched && j.row > 0:
	case j.searched:
		rows = append(rows, formRow{label: j.T("On the LAN"), note: j.T("No table found yet. Ask the host for the address.")})
	default:
		rows = append(rows, formRow{label: j.T("On the LAN"), note: j.T("Searching…")})
	}
	return rows
}

func (j *join) enter(watch bool) {
	if j.busy {
		return
	}
	if !j.bySSH() && j.address.Value() == "" {
		j.row, j.notice = 0, j.T("Type the host's address, or pick a table below.")
		return
	}
	in := Invitation{Address: j.address.Value(), Code: j.code.Value(), Name: j.name.Value(), Word: j.word.Value(), Seat: j.seat, Watch: watch}
	j.busy = true
	j.work(func() sequel {
		sitting, err := j.desk.Join(j.ctx, in)
		if err != nil {
			return func() { j.busy = !j.refuse(err) }
		}
		// If the screen closes first, nobody else would let go of the seat.
		keep := context.AfterFunc(j.ctx, func() { j.catch(sitting.leave) })
		return func() {
			if keep() {
				j.pop(j)
				j.sit(sitting)
			}
		}
	})
}

func (j *join) commands() []command {
	return append(j.formCommands(), does("esc", j.T("back"), func() { j.pop(j) }), j.helpCommand(j, nil))
}

func (j *join) draw(f *frame) {
	if j.drawForm(f, j.T("JOIN A TABLE")); j.busy {
		f.status(j.T("Joining…"), f.Accent)
	}
}
