package club

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"jadewar/internal/base/text"
	"jadewar/internal/server/hall"
	"jadewar/table"
)

const (
	talkLinesPerSecond = 1
	talkBurst          = 20
	hallLogLength      = 100

	// The view of the hall is sent at most once in minBroadcastInterval. In a large club it is sent less often, so that
	// it takes at most broadcastBytesPerSecond.
	minBroadcastInterval    = 100 * time.Millisecond
	broadcastBytesPerSecond = 10 << 20
)

// A hallLog holds the latest talk and results in the hall.
type hallLog struct {
	latest []hallLine
	total  int // This counts every line since the club was opened.
}

// A hallLine is one line of a hallLog.
type hallLine struct {
	speaker string // This is empty for a result.
	update  table.Update
}

// appendToHallLog adds a line to the hall's log, and sends it to the members who are there.
func (c *Club) appendToHallLog(news hall.News) {
	log := &c.hallLog
	if len(log.latest) == hallLogLength {
		log.latest = log.latest[1:]
	}
	line := hallLine{update: news.Update()}
	if news.Talk != nil {
		line.speaker = news.Talk.Name
	}
	log.latest = append(log.latest, line)
	log.total++
	for _, m := range c.members {
		if m.inHall() {
			c.sendMissedLines(m)
		}
	}
}

func (c *Club) sendMissedLines(m *member) {
	log := &c.hallLog
	missed := min(log.total-m.hallLinesSent, len(log.latest))
	for _, line := range log.latest[len(log.latest)-missed:] {
		m.conn.pushFrom(line.speaker, line.update)
	}
	m.hallLinesSent = log.total
}

// cleanTalk returns a line of talk as it is shown. It is empty if there is nothing to show.
func cleanTalk(typed string) string { return strings.TrimSpace(text.Clean(typed, table.MaxTalk)) }

// say sends a line to the hall, or to the other onlookers at a table. The players at that table never see it.
func (c *Club) say(m *member, typed string) error {
	line := cleanTalk(typed)
	if line == "" {
		return nil
	}
	if err := countRequest(m.talkLimiter); err != nil {
		return err
	}
	news := hall.News{Talk: &table.Talk{Seat: table.Onlooker, Name: m.Name, Text: line, Done: true}}
	if m.inHall() {
		c.appendToHallLog(news)
		return nil
	}
	for _, onlooker := range c.onlookers(m.location.Table) {
		onlooker.conn.pushFrom(m.Name, news.Update())
	}
	return nil
}

// announce shows the administrator's message to every member, wherever they are. It is sent as a line of talk from the
// club, which every release can show.
func (c *Club) announce(line string) {
	news := hall.News{Talk: &table.Talk{Seat: table.Onlooker, Name: c.name, Text: line, Done: true}, Announced: true}
	update := news.Update()
	for _, m := range c.members {
		if m.conn != nil {
			m.conn.push(update)
		}
	}
}

// moveToHall takes a connected member to the hall. The reason is nil if they asked to go there.
func (c *Club) moveToHall(m *member, reason *table.Refusal) {
	previousTable := m.location.Table
	m.location = hall.Location{}
	m.conn.moveTo(hall.Location{Reason: reason}, nil, false /* playing */)
	c.saveLocation(m)
	c.sendOnlookers(previousTable)
	c.markHallDirty()
	c.sendProfile(m)
	m.conn.push(c.hallView())
	c.sendMissedLines(m)
}

// markHallDirty notes that the view of the hall has changed, so that it is sent again soon.
func (c *Club) markHallDirty() {
	c.hallCache = table.Update{}
	select {
	case c.hallDirty <- struct{}{}:
	default:
	}
}

// hallView returns the tables and the connected members. It is encoded once, however many members it is sent to.
func (c *Club) hallView() table.Update {
	if c.hallCache.Club != nil {
		return c.hallCache
	}
	view := &hall.Hall{Name: c.name, Tables: []hall.Table{}, Online: []hall.MemberInfo{}}
	onlookers := map[int][]string{}
	for _, m := range c.connectedMembers() {
		info := m.info
		info.Table = m.location.Table
		view.Online = append(view.Online, info)
		if m.isOnlooker() {
			onlookers[info.Table] = append(onlookers[info.Table], m.Name)
		}
	}
	for _, number := range slices.Sorted(maps.Keys(c.rooms)) {
		r := c.rooms[number]
		summary := r.summary
		summary.Reserved = r.reservedSeats()
		summary.Tournament = r.tournament.number
		summary.Onlookers = onlookers[number]
		view.Tables = append(view.Tables, summary)
	}
	c.hallCache = hall.News{Club: view}.Update()
	return c.hallCache
}

// connectedMembers lists the members who are at the club now, in the order of their names.
func (c *Club) connectedMembers() []*member {
	var connected []*member
	for _, m := range c.members {
		if m.conn != nil {
			connected = append(connected, m)
		}
	}
	slices.SortFunc(connected, func(a, b *member) int { return cmp.Compare(a.Name, b.Name) })
	return connected
}

// broadcastHall sends the view of the hall to the members there whenever it changes, until the club stops.
func (c *Club) broadcastHall() {
	for {
		select {
		case <-c.stop:
			return
		case <-c.hallDirty:
		}
		bytesSent := c.sendHallToAll()
		pause := max(minBroadcastInterval, time.Duration(bytesSent)*time.Second/broadcastBytesPerSecond)
		select {
		case <-c.stop:
			return
		case <-time.After(pause):
		}
	}
}

func (c *Club) sendHallToAll() (bytesSent int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, m := range c.members {
		if m.inHall() {
			view := c.hallView()
			m.conn.sendHall(view)
			bytesSent += len(view.Club)
		}
	}
	return bytesSent
}

func (c *Club) onlookers(tableNumber int) []*member {
	var onlookers []*member
	for _, m := range c.members {
		if m.location.Table == tableNumber && m.isOnlooker() {
			onlookers = append(onlookers, m)
		}
	}
	return onlookers
}

// sendOnlookers tells everyone at a table who is watching it.
func (c *Club) sendOnlookers(tableNumber int) {
	r := c.rooms[tableNumber]
	if r == nil || c.closed {
		return
	}
	names := []string{}
	for _, m := range c.onlookers(tableNumber) {
		names = append(names, m.Name)
	}
	if len(names) == 0 && !r.hasOnlookers {
		return
	}
	slices.Sort(names)
	r.hasOnlookers = len(names) > 0
	c.sendToTable(r, hall.News{Onlookers: names})
}

// sendToTable sends news to the players and the onlookers at a table.
func (c *Club) sendToTable(r *room, news hall.News) {
	for _, m := range c.members {
		if m.conn != nil && m.location.Table == r.number {
			m.conn.sendNews(news)
		}
	}
}
