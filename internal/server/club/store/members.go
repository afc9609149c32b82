package store

import (
	"crypto/rand"
	"database/sql"
	"strconv"

	"jadewar/internal/refusal"
	"jadewar/internal/server/club/rating"
	"jadewar/internal/server/hall"
)

// These are the limits on members.
const (
	MaxMembers       = 5000
	maxKeysPerMember = 20
)

var (
	errClubFull    = refusal.New("club-full", "the club has all the members that it can take, which is %s")
	errTooManyKeys = refusal.New("most-keys", "a member can be known by %s machines at most")
)

// A Member is a person or a bot. A lookup that finds nobody returns the zero Member.
type Member struct {
	ID      int
	Name    string
	Bot     bool
	Removed bool  // The administrator has ended the membership. The row stays, for the member's games.
	Joined  int64 // This is a Unix time.
	// SeatToken holds the member's seat at a table. It is random, so a seat in a table's files can never pass to
	// another member, even if an older database is put beside those files.
	SeatToken string
}

// memberColumns selects the fields of a Member. The columns look and folded_look hold the skeletons of the name (see
// names.go). They are NULL for a removed member, so "look IS NOT NULL" selects the current members. A member from
// before seat tokens were stored has a token that is made from their ID.
const memberColumns = "members.id, members.name, bot, look IS NULL, joined," +
	" coalesce(seat_token, 'member ' || members.id)"

func (m *Member) fields() []any {
	return []any{&m.ID, &m.Name, &m.Bot, &m.Removed, &m.Joined, &m.SeatToken}
}

func queryMembers(q querier, where string, args ...any) ([]Member, error) {
	return queryRows(q, (*Member).fields, "SELECT "+memberColumns+" FROM members WHERE "+where, args...)
}

func queryMember(q querier, where string, args ...any) (Member, error) {
	return queryRow(q, (*Member).fields, "SELECT "+memberColumns+" FROM members WHERE "+where, args...)
}

// A Key identifies one of a member's machines.
type Key struct {
	Digest string // This is the digest of a token, of an ssh key or of a word.
	Code   string // This is the join code that the machine last gave.
}

// MemberByKey returns the member who has a key, and the join code that was last given with that key.
func (s *Store) MemberByKey(digest string) (member Member, code string, err error) {
	type row struct {
		Member
		code string
	}
	found, err := queryRow(s.db, func(r *row) []any { return append(r.fields(), &r.code) },
		"SELECT "+memberColumns+", code FROM keys JOIN members ON member = members.id WHERE digest = ?", digest)
	return found.Member, found.code, err
}

// MemberByID returns a member, even one who has been removed.
func (s *Store) MemberByID(id int) (Member, error) { return queryMember(s.db, "id = ?", id) }

// MemberByName returns the current member who has exactly this name, or else one whose name looks like it.
func (s *Store) MemberByName(name string) (Member, error) { return memberByName(s.db, name) }

func memberByName(q querier, name string) (Member, error) {
	forms := skeletonsOf(name)
	return queryMember(q, `look IS NOT NULL AND (look IN (?1, ?2) OR folded_look IN (?1, ?2))
		ORDER BY name = ?3 DESC, folded_look = ?2 DESC, id`, forms.asTyped, forms.folded, name)
}

// People lists the current members who are not bots, in the order of their names.
func (s *Store) People() ([]Member, error) {
	return queryMembers(s.db, "look IS NOT NULL AND NOT bot ORDER BY name COLLATE NOCASE")
}

// AllMembers lists everyone who has ever been a member.
func (s *Store) AllMembers() ([]Member, error) { return queryMembers(s.db, "TRUE") }

// RemovedMembers lists those whose membership has been ended.
func (s *Store) RemovedMembers() ([]Member, error) { return queryMembers(s.db, "look IS NULL") }

// EnsureBot returns the member that stands for a bot on the ladder, and adds it first if necessary. It also sets the
// bot's skills, which are given by the name of the game.
func (s *Store) EnsureBot(name string, skills map[string]rating.Skill) (bot Member, err error) {
	err = s.inTransaction(func(tx *sql.Tx) error {
		bot, err = findOrAddBot(tx, name)
		if err != nil {
			return err
		}
		for game, skill := range skills {
			err := exec(tx, `INSERT INTO skills VALUES (?, ?, ?, ?, 0)
				ON CONFLICT DO UPDATE SET mean = excluded.mean, deviation = excluded.deviation`,
				bot.ID, game, skill.Mean, skill.Deviation)
			if err != nil {
				return err
			}
		}
		return nil
	})
	return bot, err
}

func findOrAddBot(q querier, name string) (Member, error) {
	bot, err := queryMember(q, "bot AND name = ?", name)
	if err != nil || bot.ID != 0 {
		return bot, err
	}
	namesake, err := memberByName(q, name)
	if err != nil {
		return Member{}, err
	}
	if namesake.ID != 0 {
		// A person took the name before the club had this level. They keep it.
		return findOrAddBot(q, name+"*")
	}
	return insertMember(q, name, true /* isBot */)
}

func insertMember(q querier, name string, isBot bool) (Member, error) {
	forms := skeletonsOf(name)
	return queryRow(q, (*Member).fields, `INSERT INTO members (id, name, look, folded_look, bot, seat_token)
		SELECT max(last_member, (SELECT coalesce(max(id), 0) FROM members)) + 1, ?, ?, ?, ?, ? FROM club
		RETURNING `+memberColumns, name, forms.asTyped, forms.folded, isBot, rand.Text())
}

// AddMember adds a person, with the key of their first machine.
func (s *Store) AddMember(name string, key Key) (Member, error) {
	var added Member
	err := s.inTransaction(func(tx *sql.Tx) error {
		namesake, err := memberByName(tx, name)
		if err != nil {
			return err
		}
		if namesake.ID != 0 {
			return hall.ErrNameTaken.With(namesake.Name)
		}
		count, err := queryValue[int](tx, "SELECT count(*) FROM members WHERE look IS NOT NULL AND NOT bot")
		if err != nil {
			return err
		}
		if count >= MaxMembers {
			return errClubFull.With(strconv.Itoa(MaxMembers))
		}
		added, err = insertMember(tx, name, false /* isBot */)
		if err != nil {
			return err
		}
		return exec(tx, "INSERT INTO keys VALUES (?, ?, ?)", key.Digest, added.ID, key.Code)
	})
	return added, err
}

// SetKey gives a member another key, or changes the join code of one that they have.
// It does nothing for a member who has been removed.
func (s *Store) SetKey(memberID int, key Key) error {
	return s.inTransaction(func(tx *sql.Tx) error {
		others, err := queryValue[int](tx, "SELECT count(*) FROM keys WHERE member = ? AND digest != ?",
			memberID, key.Digest)
		if err != nil {
			return err
		}
		if others >= maxKeysPerMember {
			return errTooManyKeys.With(strconv.Itoa(maxKeysPerMember))
		}
		return exec(tx, "INSERT OR REPLACE INTO keys SELECT ?, id, ? FROM members WHERE id = ? AND look IS NOT NULL",
			key.Digest, key.Code, memberID)
	})
}

// RemoveMember ends a membership, which frees the name. The member's games stay.
func (s *Store) RemoveMember(memberID int) error {
	return s.inTransaction(func(tx *sql.Tx) error {
		if err := exec(tx, "DELETE FROM keys WHERE member = ?", memberID); err != nil {
			return err
		}
		return exec(tx, "UPDATE members SET look = NULL, folded_look = NULL WHERE id = ?", memberID)
	})
}

// SetMuted stores whether a member has muted another.
func (s *Store) SetMuted(memberID, otherID int, isMuted bool) error {
	if isMuted {
		return exec(s.db, "INSERT OR IGNORE INTO mutes VALUES (?, ?)", memberID, otherID)
	}
	return exec(s.db, "DELETE FROM mutes WHERE member = ? AND muted = ?", memberID, otherID)
}

// MutedBy returns the names of the current members whom a member has muted.
func (s *Store) MutedBy(memberID int) ([]string, error) {
	return queryValues[string](s.db,
		"SELECT name FROM mutes JOIN members ON muted = id WHERE member = ? AND look IS NOT NULL ORDER BY name",
		memberID)
}

// A Session is one run of a member's program. It is stored so that a restart of the club does not interrupt it.
type Session struct {
	ID string
	// Request is the ID of the latest request that changes something, and Progress is a number that this request
	// changes, as it was before the request. Together they tell whether a request that is sent again took effect.
	Request, Progress int64
	// WatchedTable is the ID of the table that the member is watching, and Board is the number of the board that they
	// have open. Each may be 0. A seat at a table is recorded in that table's files.
	WatchedTable, Board int
}

// Session returns a member's latest session.
func (s *Store) Session(memberID int) (Session, error) {
	fields := func(v *Session) []any { return []any{&v.ID, &v.Request, &v.Progress, &v.WatchedTable, &v.Board} }
	return queryRow(s.db, fields,
		"SELECT id, request, progress, watched_table, board FROM sessions WHERE member = ?", memberID)
}

// SetSession replaces a member's latest session.
func (s *Store) SetSession(memberID int, v Session) error {
	return exec(s.db, "INSERT OR REPLACE INTO sessions VALUES (?, ?, ?, ?, ?, ?)",
		memberID, v.ID, v.Request, v.Progress, v.WatchedTable, v.Board)
}
