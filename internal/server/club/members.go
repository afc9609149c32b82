package club

import (
	"crypto/hmac"
	stdnet "net"
	"strconv"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"jadewar/internal/base/passphrase"
	"jadewar/internal/refusal"
	"jadewar/internal/server/club/store"
	"jadewar/internal/server/hall"
	"jadewar/net"
	"jadewar/table"
)

const (
	// pairingWordLifetime is how long a word that adds a machine stays valid.
	pairingWordLifetime = 10 * time.Minute
	// recoveryWordLifetime is the same for a word that the administrator has made.
	recoveryWordLifetime = day
	pairingWordParts     = 3
)

var (
	errNotMember = refusal.New("not-member", "you are not a member of this club")
	errNoMember  = refusal.New("no-member", "there is no member called %s")
)

// A member is the state of somebody who has come since the club was opened. The club's lock guards it.
type member struct {
	store.Member
	conn   *connection // This is nil while the member is away.
	leftAt time.Time
	info   hall.MemberInfo // This is the name and the ratings, as they were last read.

	// These last as long as the session, so a broken connection changes nothing.
	session       store.Session
	location      hall.Location
	hallLinesSent int
	lastAnswer    table.Answer // This is the answer to the latest request that could change something.

	requestLimiter, talkLimiter *rate.Limiter
}

func (m *member) inHall() bool { return m.conn != nil && m.location == hall.Location{} }

func (m *member) isOnlooker() bool {
	if m.conn == nil {
		return false
	}
	seat, playing := m.conn.tableSeat()
	return seat != nil && !playing
}

// KeyToken returns the token that stands for an ssh key. The key's fingerprint is public, so the token starts with
// a byte that is not valid UTF-8. JSON cannot carry that byte, so no client can send this token as its own.
func KeyToken(fingerprint string) string { return "\xffkey " + fingerprint }

// WordToken returns the token that stands for the word of a member whose ssh client has no key. See [KeyToken].
func WordToken(word string) string { return "\xffword " + word }

// Codes implements [net.Club].
func (c *Club) Codes(digest string) (codes []string, isMember bool) {
	settings, err := c.store.Settings()
	if err != nil {
		return nil, false
	}
	m, lastCode, err := c.store.MemberByKey(digest)
	if err != nil {
		return nil, false
	}
	codes = []string{settings.Code}
	if lastCode != "" && lastCode != settings.Code {
		codes = append(codes, lastCode)
	}
	return codes, m.ID != 0
}

// Knows reports whether a token belongs to a member.
func (c *Club) Knows(token string) bool {
	m, _, err := c.store.MemberByKey(table.Digest(token))
	return err == nil && m.ID != 0
}

// KnowsWord implements [net.Club].
func (c *Club) KnowsWord(word string) bool {
	owner, err := c.store.OwnerOfWord(table.Digest(word))
	return err == nil && owner != 0 || c.Knows(WordToken(word))
}

// Admit implements [net.Club]. A member's word is enough, without the join code.
func (c *Club) Admit(a net.Arrival) (table.Seat, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return nil, table.ErrClosed
	}
	stored, err := c.identify(a)
	if err != nil {
		return nil, c.forMember(err)
	}
	m := c.memberState(stored)
	isFirstVisit := m.session.ID == "" // The member has not come since the club was started.
	if isFirstVisit {
		if err := c.loadSession(m); err != nil {
			return nil, c.forMember(err)
		}
	}
	isNewSession := a.Session == "" || a.Session != m.session.ID
	if isNewSession && a.Returning && m.session.ID != "" {
		// This program is reconnecting, but the member has since started another, which keeps the connection.
		return nil, table.ErrReplaced
	}
	if m.conn != nil {
		c.disconnect(m.conn, table.ErrReplaced)
	}
	if isNewSession {
		c.startSession(m, a.Session)
	}
	m.conn = newConnection(c, m, a.NoTournaments)
	c.loadMutes(m)
	c.log.Info("came", "name", m.Name, "address", addressOf(a.From))
	// A member who starts their program again has finished with a game that is over. The first visit after a restart
	// of the club is an exception: it gives a member on ssh a new session, although they have not chosen to leave.
	leaveIfOver := isNewSession && !isFirstVisit
	c.returnToLocation(m, leaveIfOver)
	c.sendTournaments(m)
	return m.conn, nil
}

// memberState returns the state of a member, which it creates on their first visit.
func (c *Club) memberState(stored store.Member) *member {
	if c.members[stored.ID] == nil {
		c.seatHolders.Store(table.Digest(stored.SeatToken), stored)
		c.members[stored.ID] = &member{
			Member:         stored,
			leftAt:         c.openedAt,
			requestLimiter: rate.NewLimiter(requestsPerSecond, requestBurst),
			talkLimiter:    rate.NewLimiter(talkLinesPerSecond, talkBurst),
		}
	}
	return c.members[stored.ID]
}

// connected returns the member with an ID if they are at the club now, and otherwise nil.
func (c *Club) connected(memberID int) *member {
	if m := c.members[memberID]; m != nil && m.conn != nil {
		return m
	}
	return nil
}

// holderOf returns the member who holds a place at a table. It reports false for a free seat or a bot's.
func (c *Club) holderOf(place table.Place) (store.Member, bool) {
	holder, found := c.seatHolders.Load(place.Token)
	if !found {
		return store.Member{}, false
	}
	return holder.(store.Member), true
}

func addressOf(from stdnet.Addr) string {
	if from == nil {
		return ""
	}
	return from.String()
}

// identify returns the member who has an arrival's token.
// An unknown token is given to the member whose word comes with it, or else to a new member.
func (c *Club) identify(a net.Arrival) (store.Member, error) {
	key := store.Key{Digest: table.Digest(a.Token), Code: a.Code}
	known, lastCode, err := c.store.MemberByKey(key.Digest)
	switch {
	case err != nil:
		return store.Member{}, err
	case known.ID != 0 && a.Code != "" && a.Code != lastCode:
		// The machine has used a different join code, which is remembered so that it can use that code again.
		return known, c.store.SetKey(known.ID, key)
	case known.ID != 0:
		return known, nil
	case a.Returning:
		return store.Member{}, errNotMember
	case a.Word != "":
		return c.addMachine(passphrase.Normalise(a.Word), key)
	}
	return c.enrol(a, key)
}

// enrol adds a new member.
func (c *Club) enrol(a net.Arrival, key store.Key) (store.Member, error) {
	settings, err := c.store.Settings()
	if err != nil {
		return store.Member{}, err
	}
	if !hmac.Equal([]byte(a.Code), []byte(settings.Code)) {
		return store.Member{}, net.ErrCode
	}
	name := table.CleanName(a.Name)
	if isReservedName(name) {
		return store.Member{}, hall.ErrNoName
	}
	added, err := c.store.AddMember(name, key)
	if err != nil {
		return store.Member{}, err
	}
	c.log.Info("joined", "name", name, "address", addressOf(a.From))
	return added, nil
}

// isReservedName reports whether a name is invisible, could be read as a flag, or looks like that of an empty seat.
func isReservedName(name string) bool {
	for seat := range table.MaxSeats {
		if store.LookAlike(name, table.DefaultName(seat)) || store.LookAlike(name, table.BotName(seat)) {
			return true
		}
	}
	return store.LookAlike(name, "") || strings.HasPrefix(name, "-")
}

// addMachine gives a key to the member who has a word. That is a pairing word, or the word that they keep for ssh.
func (c *Club) addMachine(word string, key store.Key) (store.Member, error) {
	owner, _, err := c.store.MemberByKey(table.Digest(WordToken(word)))
	if err != nil {
		return store.Member{}, err
	}
	if owner.ID == 0 {
		owner.ID, err = c.store.OwnerOfWord(table.Digest(word))
	}
	if err == nil {
		err = c.store.SetKey(owner.ID, key)
	}
	if err == nil {
		err = c.store.DeleteWord(table.Digest(word))
	}
	if err != nil {
		return store.Member{}, err
	}
	// SetKey has done nothing if nobody has the word, or if its owner has just been removed.
	owner, _, err = c.store.MemberByKey(key.Digest)
	if err != nil {
		return store.Member{}, err
	}
	if owner.ID == 0 {
		return store.Member{}, net.ErrWord
	}
	c.log.Info("added a machine", "name", owner.Name)
	return owner, nil
}

// newPairingWord returns a word with which a member can add one machine. It replaces their earlier word.
func newPairingWord(db *store.Store, memberID int, lifetime time.Duration) (string, error) {
	word := passphrase.New(pairingWordParts)
	return word, db.SetWord(memberID, table.Digest(passphrase.Normalise(word)), time.Now().Add(lifetime))
}

// Home returns the name of the member who has a token, and the directory for their settings, layouts and studies.
func (c *Club) Home(token string) (dir, name string, err error) {
	m, _, err := c.store.MemberByKey(table.Digest(token))
	if err != nil {
		return "", "", c.forMember(err)
	}
	if m.ID == 0 {
		return "", "", errNotMember
	}
	return c.config.Dir.memberHome(m.ID), m.Name, nil
}

// findMember returns the member whose name somebody has typed.
func (c *Club) findMember(typed string) (store.Member, error) {
	name := table.CleanName(typed)
	m, err := c.store.MemberByName(name)
	if err == nil && m.ID == 0 {
		return m, errNoMember.With(strconv.Quote(name))
	}
	return m, err
}

// sendProfile tells a connected member of their own ratings and boards.
// If the ratings cannot be read, it sends those that were read last.
func (c *Club) sendProfile(m *member) {
	if people, err := c.store.WithRatings(m.Member); err == nil {
		m.info = people[0]
	}
	m.info.Name = m.Name
	muted := m.conn.mutedNames()
	boards, err := c.boards.summaries(m.ID, muted)
	c.logFailure(err)
	m.conn.sendNews(hall.News{You: &hall.You{MemberInfo: m.info, Boards: boards, Muted: muted}})
}

// disconnect ends a connection. Its member keeps any seat that they have.
func (c *Club) disconnect(conn *connection, reason *table.Refusal) {
	m := conn.member
	if m.conn != conn {
		return
	}
	conn.end(reason)
	m.conn = nil
	m.leftAt = time.Now()
	c.log.Info("left", "name", m.Name, "reason", reason.Code)
	c.sendOnlookers(m.location.Table)
	c.markHallDirty()
}
