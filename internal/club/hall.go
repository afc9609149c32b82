package club

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"jadewar/internal/base/text"
	"jadewar/internal/hall"
	"jadewar/internal/refusal"
	"jadewar/table"
)

const (
	// A member may say linesAtOnce lines, and then linesASecond.
	linesAtOnce, linesASecond = 20, 1
	keptLines                 = 100
	// The hall is shown again after at least showEvery, and after longer if that would send more than bytesASecond.
	showEvery, bytesASecond = 100 * time.Millisecond, 10 << 20
)

var errNotHere = refusal.New("not-here", "%s is not in the hall")

// lines are the latest talk and results in the hall.
type lines struct {
	kept  []table.Update
	count int // of all that there have been
}

func (m *member) inHall() bool { return m.visit != nil && m.place == hall.Place{} }

// say adds a line to the hall's.
func (c *Club) say(news hall.News) {
	l := &c.lines
	l.kept, l.count = append(l.kept[max(len(l.kept)+1-keptLines, 0):], news.Update()), l.count+1
	for _, m := range c.members {
		if m.inHall() {
			c.catchUp(m)
		}
	}
}

// catchUp sends a member the hall's lines that they have missed.
func (c *Club) catchUp(m *member) {
	l := &c.lines
	m.visit.push(l.kept[max(len(l.kept)-(l.count-m.heard), 0):]...)
	m.heard = l.count
}

// speak says a line in the hall, or to the other onlookers of a table. Its players never hear that.
func (c *Club) speak(m *member, said string) error {
	if said = strings.TrimSpace(text.Clean(said, table.MaxTalk)); said == "" {
		return nil
	}
	if !m.talk.Allow() {
		return errTooFast
	}
	news := hall.News{Talk: &table.Talk{Seat: table.Onlooker, Name: m.Name, Text: said, Done: true}}
	if m.inHall() {
		c.say(news)
		return nil
	}
	for _, other := range c.onlookers(m.place.Table) {
		other.visit.tell(news)
	}
	return nil
}

func (c *Club) invite(m *member, name string) error {
	found, err := c.find(name)
	switch guest := c.members[found.ID]; {
	case err != nil:
		return err
	case m.place.Table == 0:
		return errInHall
	case guest == nil || !guest.inHall():
		return errNotHere.With(found.Name)
	case !m.talk.Allow():
		return errTooFast
	default:
		guest.visit.tell(hall.News{Invited: &hall.Invitation{By: m.Name, Table: m.place.Table}})
		return nil
	}
}

// toHall brings a member who is here to the hall. why is nil if they asked for that.
func (c *Club) toHall(m *member, why *table.Refusal) {
	from := m.place.Table
	m.place = hall.Place{}
	m.visit.sit(hall.Place{Why: why}, nil, false)
	c.showOnlookers(from)
	c.touch()
	c.introduce(m)
	m.visit.push(c.hallView())
	c.catchUp(m)
}

// touch notes that the hall looks different.
func (c *Club) touch() {
	c.view = table.Update{}
	select {
	case c.changed <- struct{}{}:
	default:
	}
}

func (c *Club) hallView() table.Update {
	if c.view.Club != nil {
		return c.view
	}
	view, onlookers := &hall.Hall{Name: c.name, Tables: []hall.Table{}, Here: []hall.Person{}}, map[int][]string{}
	for _, m := range c.here() {
		person := m.person
		person.Table = m.place.Table
		view.Here = append(view.Here, person)
		if m.looksOn() {
			onlookers[person.Table] = append(onlookers[person.Table], m.Name)
		}
	}
	for _, number := range slices.Sorted(maps.Keys(c.rooms)) {
		t := c.rooms[number].shown
		t.Onlookers = onlookers[number]
		view.Tables = append(view.Tables, t)
	}
	c.view = hall.News{Club: view}.Update()
	return c.view
}

// here lists the members who are, by name.
func (c *Club) here() (all []*member) {
	for _, m := range c.members {
		if m.visit != nil {
			all = append(all, m)
		}
	}
	slices.SortFunc(all, func(a, b *member) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

// keepHallShown sends those in the hall its changes.
func (c *Club) keepHallShown() {
	for rest := time.Duration(0); c.wait(rest); {
		select {
		case <-c.stop:
		case <-c.changed:
			rest = max(showEvery, time.Duration(c.showHall())*time.Second/bytesASecond)
		}
	}
}

func (c *Club) showHall() (bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, m := range c.members {
		if m.inHall() {
			m.visit.show(c.hallView())
			bytes += len(c.view.Club)
		}
	}
	return bytes
}

func (m *member) looksOn() bool {
	if m.visit == nil {
		return false
	}
	seat, playing := m.visit.seated()
	return seat != nil && !playing
}

func (c *Club) onlookers(number int) (all []*member) {
	for _, m := range c.members {
		if m.place.Table == number && m.looksOn() {
			all = append(all, m)
		}
	}
	return all
}

// showOnlookers tells everyone at a table who looks on.
func (c *Club) showOnlookers(number int) {
	if c.rooms[number] == nil || c.closed {
		return
	}
	names := []string{}
	for _, m := range c.onlookers(number) {
		names = append(names, m.Name)
	}
	slices.Sort(names)
	if r := c.rooms[number]; len(names) > 0 || r.watched {
		r.watched = len(names) > 0
		for _, m := range c.members {
			if m.visit != nil && m.place.Table == number {
				m.visit.tell(hall.News{Onlookers: names})
			}
		}
	}
}
