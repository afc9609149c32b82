package club

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"maps"
	stdnet "net"
	"strconv"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"jadewar/internal/base/words"
	"jadewar/internal/club/store"
	"jadewar/internal/hall"
	"jadewar/internal/refusal"
	"jadewar/net"
	"jadewar/table"
)

// wordLasts is how long a word that adds a machine is good for.
const wordLasts = 10 * time.Minute

var (
	errNotMember = refusal.New("not-member", "you are not a member of this club")
	errNoMember  = refusal.New("no-member", "there is no member called %s")
)

// A member is one who has come since the club was opened. The club's lock guards it.
type member struct {
	store.Member
	visit  *visit // nil while they are away
	left   time.Time
	person hall.Person

	// These last as long as a run of their program, so that a broken link changes nothing.
	session string
	place   hall.Place
	heard   int          // how many of the hall's lines they have been sent
	last    table.Answer // to their latest action that changed something

	actions, talk *rate.Limiter
}

// A word adds a machine to a member's.
type word struct {
	member int
	ends   time.Time
}

// seatToken is what holds a member's seat at a table. It need not be secret, as only the club can reach its tables.
func seatToken(member int) string { return "member " + strconv.Itoa(member) }

// seatDigest is what a table keeps of a seatToken.
func seatDigest(member int) string { return table.Digest(seatToken(member)) }

// Codes implements [net.Club].
func (c *Club) Codes(digest string) (codes []string, isMember bool) {
	settings, errSettings := c.store.Settings()
	m, code, err := c.store.ByKey(digest)
	if errSettings != nil || err != nil {
		return nil, false
	}
	if codes = []string{settings.Code}; code != "" && code != settings.Code {
		codes = append(codes, code)
	}
	return codes, m.ID != 0
}

// KeyToken returns the token for an ssh key's fingerprint, which is public. No client can send
// it as a token of its own, since it is not UTF-8, and JSON cannot carry that.
func KeyToken(fingerprint string) string { return "\xffkey " + fingerprint }

// WordToken is KeyToken for a word that a member keeps.
func WordToken(word string) string { return "\xffword " + word }

// Knows reports whether a token is a member's.
func (c *Club) Knows(token string) bool {
	m, _, _ := c.store.ByKey(table.Digest(token))
	return m.ID != 0
}

// KnowsWord reports whether a word is one that a member keeps, or one that adds a machine.
func (c *Club) KnowsWord(word string) bool {
	c.mu.Lock()
	adds := time.Now().Before(c.words[word].ends)
	c.mu.Unlock()
	return adds || c.Knows(WordToken(word))
}

// Admit implements [net.Club]. A word is enough without the code.
func (c *Club) Admit(a net.Arrival) (table.Seat, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return nil, table.ErrClosed
	}
	known, err := c.identify(a)
	if err != nil {
		return nil, c.notSaved(err)
	}
	m := c.member(known)
	if a.Returning && m.session != "" && m.session != a.Session {
		return nil, table.ErrReplaced
	}
	if m.visit != nil {
		c.end(m.visit, table.ErrReplaced)
	}
	if m.session != a.Session || a.Session == "" {
		m.session, m.place, m.heard, m.last = a.Session, hall.Place{}, 0, table.Answer{}
	}
	if m.session == "" {
		m.session = rand.Text()
	}
	m.visit = newVisit(c, m)
	c.log.Info("came", "name", m.Name, "address", addressOf(a.From))
	c.putBack(m)
	return m.visit, nil
}

func (c *Club) member(known store.Member) *member {
	if c.members[known.ID] == nil {
		c.members[known.ID] = &member{
			Member: known, left: c.opened, actions: rate.NewLimiter(actionsASecond, 5*actionsASecond), talk: rate.NewLimiter(linesASecond, linesAtOnce),
		}
	}
	return c.members[known.ID]
}

func addressOf(from stdnet.Addr) string {
	if from == nil {
		return ""
	}
	return from.String()
}

// identify returns whose token an arrival has. One that is new is given to a new member, or by a word to an old one.
func (c *Club) identify(a net.Arrival) (store.Member, error) {
	key := store.Key{Digest: table.Digest(a.Token), Code: a.Code}
	known, code, err := c.store.ByKey(key.Digest)
	switch {
	case err != nil:
		return known, err
	case known.ID != 0 && a.Code != "" && a.Code != code:
		return known, c.store.SetKey(known.ID, key)
	case known.ID != 0:
		return known, nil
	case a.Returning:
		return known, errNotMember
	case a.Word != "":
		return c.addMachine(words.Plain(a.Word), key)
	}
	settings, err := c.store.Settings()
	name := table.CleanName(a.Name)
	switch look := store.Look(name); {
	case err != nil:
		return known, err
	case !hmac.Equal([]byte(a.Code), []byte(settings.Code)):
		return known, net.ErrCode
	case look == "" || isDefaultName(look) || strings.HasPrefix(name, "-"):
		return known, hall.ErrNoName
	}
	if known, err = c.store.Add(name, key); err == nil {
		c.log.Info("joined", "name", name, "address", addressOf(a.From))
	}
	return known, err
}

func isDefaultName(look string) bool {
	for seat := range table.MaxSeats {
		if look == store.Look(table.DefaultName(seat)) || look == store.Look(table.BotName(seat)) {
			return true
		}
	}
	return false
}

// addMachine gives a key to the member who was given a word: one that lasts ten minutes, or the one that they keep.
func (c *Club) addMachine(typed string, key store.Key) (store.Member, error) {
	owner, _, err := c.store.ByKey(table.Digest(WordToken(typed)))
	if w := c.words[typed]; time.Now().Before(w.ends) {
		owner = c.members[w.member].Member
	}
	if err != nil || owner.ID == 0 {
		return owner, cmp.Or(err, error(net.ErrWord))
	}
	if err := c.store.SetKey(owner.ID, key); err != nil {
		return owner, err
	}
	delete(c.words, typed)
	// A member who has just been removed gets no key.
	if owner, _, err = c.store.ByKey(key.Digest); err == nil && owner.ID == 0 {
		err = net.ErrWord
	}
	c.log.Info("added a machine", "name", owner.Name)
	return owner, err
}

// newWord returns a word that adds one machine to a member's, in place of any earlier one.
func (c *Club) newWord(m *member) string {
	maps.DeleteFunc(c.words, func(_ string, w word) bool { return w.member == m.ID })
	spelt := words.New(3)
	c.words[words.Plain(spelt)] = word{m.ID, time.Now().Add(wordLasts)}
	return spelt
}

// Home returns the directory for the settings, layouts, studies and progress of the member who has a token, and their name.
func (c *Club) Home(token string) (dir, name string, err error) {
	m, _, err := c.store.ByKey(table.Digest(token))
	if err == nil && m.ID == 0 {
		err = errNotMember
	}
	return c.config.Dir.home(m.ID), m.Name, c.notSaved(err)
}

// find returns the member with a name.
func (c *Club) find(name string) (store.Member, error) {
	m, err := c.store.ByName(table.CleanName(name))
	if err == nil && m.ID == 0 {
		err = errNoMember.With(strconv.Quote(table.CleanName(name)))
	}
	return m, err
}

// introduce tells a member who is here of their own ratings and boards. If the database fails, they keep what they had.
func (c *Club) introduce(m *member) {
	if people, err := c.store.People(m.Member); err == nil {
		m.person = people[0]
	}
	m.person.Name = m.Name
	m.visit.tell(hall.News{You: &hall.You{Person: m.person, Boards: c.boardsOf(m.Member)}})
}

// end ends a visit. Whatever seat it held stays its member's.
func (c *Club) end(v *visit, why *table.Refusal) {
	m := v.member
	if m.visit != v {
		return
	}
	v.finish(why)
	m.visit, m.left = nil, time.Now()
	c.log.Info("left", "name", m.Name, "reason", why.Code)
	c.showOnlookers(m.place.Table)
	c.touch()
}
