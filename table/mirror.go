package table

import "slices"

// keptTalk is how many finished lines of talk are remembered.
const keptTalk = 200

// A Conversation is the talk at a table.
type Conversation struct {
	Lines  []Talk         // finished, oldest first
	Typing [MaxSeats]Talk // unfinished, by seat
}

func (c *Conversation) add(t Talk) {
	if t.Seat < 0 || t.Seat >= MaxSeats {
		return
	}
	c.Typing[t.Seat] = t
	if !t.Done {
		return
	}
	c.Typing[t.Seat] = Talk{}
	if len(c.Lines) == keptTalk {
		c.Lines = slices.Delete(c.Lines, 0, 1)
	}
	c.Lines = append(c.Lines, t)
}

func (c *Conversation) all() []Talk {
	all := slices.Clone(c.Lines)
	for _, t := range c.Typing {
		if t.Text != "" {
			all = append(all, t)
		}
	}
	return all
}

// swap follows two players who change seats.
func (c *Conversation) swap(a, b int) {
	c.Typing[a], c.Typing[b] = Talk{}, Talk{}
	for i := range c.Lines {
		if seat := &c.Lines[i].Seat; *seat == a || *seat == b {
			*seat = a + b - *seat
		}
	}
}

// A Mirror adds a seat's updates up into all that the seat knows.
type Mirror struct {
	State
	Events []Event
	Talk   Conversation
	End    *Refusal
	Lost   bool
}

// Apply takes in the next update.
func (m *Mirror) Apply(u Update) {
	if u.Reset {
		m.Events, m.Talk = nil, Conversation{}
	}
	m.Lost = u.Lost || m.Lost && !u.Reset
	if u.State != nil {
		m.State = *u.State
	}
	m.Events = append(m.Events, u.Events...)
	for _, t := range u.Talk {
		m.Talk.add(t)
	}
	if u.End != nil {
		m.End = u.End
	}
}
