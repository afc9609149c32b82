package club

import (
	"strconv"
	"strings"

	"golang.org/x/time/rate"

	"jadewar/internal/base/text"
	"jadewar/internal/game/catalog"

	"jadewar/internal/refusal"
	"jadewar/internal/server/hall"
	"jadewar/net"
	"jadewar/table"
)

// These limit the requests that one member makes of the club itself. Moves at a table do not count.
const (
	requestsPerSecond = 20
	requestBurst      = 100
)

var (
	errInHall  = refusal.New("in-hall", "that is for a table, and you are in the hall: open, enter or watch one")
	errTooFast = refusal.New("too-fast", "that is too much at once: wait a moment")
	errNumber  = refusal.New("number", "%s is not a number")
	// errOutdated has a code that every release knows, and can word.
	errOutdated = net.ErrVersion.With(strconv.Itoa(net.Version)+"+tournaments", strconv.Itoa(net.Version))
)

func parseNumber(typed string) (int, error) {
	n, err := strconv.Atoi(text.Fold(typed))
	if err != nil || n < 0 {
		return 0, errNumber.With(text.Quote(typed))
	}
	return n, nil
}

// parseGameName returns the name of the game that somebody has typed.
func parseGameName(typed string) (string, error) {
	name := text.Fold(strings.TrimSpace(typed))
	_, err := catalog.Open(table.Setup{Game: name})
	return name, err
}

// countRequest counts one request against a rate limit, and returns errTooFast if the limit has been reached.
func countRequest(limiter *rate.Limiter) error {
	if allowed := limiter.Allow(); !allowed {
		return errTooFast
	}
	return nil
}

// act carries out every action of a member, except those that go to a table at which they are playing.
func (c *Club) act(conn *connection, a table.Action) error {
	m := conn.member
	if a.Verb == table.Type {
		return nil
	}
	if err := countRequest(m.requestLimiter); err != nil {
		return err
	}
	switch {
	case conn.isOutdated && hall.IsTournamentVerb(a.Verb):
		return errOutdated
	case a.Verb == hall.Upload:
		return c.config.ImportProfile(c.config.Dir.memberHome(m.ID), a.Text)
	case isQuery(a.Verb):
		news, err := c.answerQuery(m, a)
		if err != nil {
			return c.forMember(err)
		}
		conn.sendNews(news)
		return nil
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case m.conn != conn:
		// This connection has ended, or a newer one has replaced it.
		return table.ErrClosed
	case a.ID != 0 && a.ID == m.lastAnswer.ID && m.lastAnswer.Refusal != nil:
		// The latest request has been sent again, and gets the same refusal.
		return m.lastAnswer.Refusal
	case a.ID != 0 && a.ID <= m.lastAnswer.ID:
		// The request has been handled already, so it is only acknowledged.
		return nil
	}
	err := c.forMember(c.applyRequest(request{member: m, id: a.ID}, a))
	m.lastAnswer = table.Answer{ID: max(a.ID, m.lastAnswer.ID)}
	if err != nil {
		m.lastAnswer.Refusal = refusal.From(err)
	}
	return err
}

// applyRequest carries out an action that may change something. The caller holds the club's lock.
func (c *Club) applyRequest(req request, a table.Action) error {
	m := req.member
	if m.inHall() && a.Seen != (table.Moment{}) && (a.Verb == table.Say || a.Verb == table.Quit) {
		// The action was meant for a table that has closed since. In the hall it would mean something else.
		return table.ErrStale
	}
	switch a.Verb {
	case hall.Open:
		return c.takeSeatOnce(req, func() error { return c.openTable(m, a.Text) })
	case hall.Enter:
		return c.takeSeatOnce(req, func() error { return c.enterTable(m, a.Text) })
	case hall.Find:
		return c.takeSeatOnce(req, func() error { return c.findGame(m, a.Text) })
	case hall.Watch:
		return c.watch(m, a.Text)
	case hall.Invite:
		return c.invite(m, a.Text)
	case hall.SitAtBoard:
		return c.openBoard(m, a.Text)
	case hall.Word:
		word, err := newPairingWord(c.store, m.ID, pairingWordLifetime)
		if err == nil {
			m.conn.sendNews(hall.News{Word: word})
		}
		return err
	case hall.Mute, hall.Unmute:
		return c.setMuted(m, a.Text, a.Verb == hall.Mute)
	case hall.Abort:
		return c.abort(req)
	case hall.NewTournament:
		return c.createTournament(req, a.Text)
	case hall.SignUp, hall.Withdraw, hall.Begin, hall.Cancel:
		return c.changeTournament(req, a)
	case hall.Jade:
		output, err := c.runJadeCommand(req, a.Text)
		if err != nil {
			return err
		}
		m.conn.sendNews(hall.News{Jade: output})
		return nil
	case hall.Leave, table.Quit:
		if c.isMeantForEarlierRound(m, a) {
			return table.ErrStale
		}
		return c.leaveOnce(req, a.Verb)
	}
	return c.applyTableVerb(req, a)
}

// applyTableVerb carries out one of a table's verbs for a member who is at a board, in the hall, or watching.
func (c *Club) applyTableVerb(req request, a table.Action) error {
	m := req.member
	switch {
	case m.location.Board != 0:
		return c.actAtOpenBoard(req, a)
	case m.conn.isBarred(a.Verb) && !m.isOnlooker():
		return hall.ErrTournamentTable
	case a.Verb == table.Say:
		return c.say(m, a.Text)
	case m.inHall():
		return errInHall
	case a.Verb == table.Sit:
		return c.takeSeatOnce(req, func() error { return c.enterTable(m, strconv.Itoa(m.location.Table)+" "+a.Text) })
	}
	return table.ErrOnlooker
}

// takeSeatOnce calls takeSeat, unless the request was resent and the member has the seat already.
func (c *Club) takeSeatOnce(req request, takeSeat func() error) error {
	tableID := 0
	if r := c.roomOf(req.member.Member); r != nil {
		tableID = r.id
	}
	return c.once(req, tableID, takeSeat)
}

// leaveOnce takes a member to the hall. A Quit that is sent in the hall disconnects them instead, unless it is a resent
// copy of the Quit that took them there.
func (c *Club) leaveOnce(req request, verb table.Verb) error {
	// These are the two values of the number that shows whether a resent request took effect. See session.go.
	const (
		inHall    = 0
		elsewhere = 1
	)
	m := req.member
	if !m.inHall() {
		// A member can still stop watching when the database is failing.
		c.logFailure(c.recordRequest(req, elsewhere))
		return c.leave(m)
	}
	if verb == table.Quit && req.progressSince(inHall) == 0 {
		c.disconnect(m.conn, table.ErrLeft)
		return nil
	}
	return c.leave(m)
}
