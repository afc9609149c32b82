package store

import (
	"cmp"
	"database/sql"
	"strconv"
	"strings"
	"unicode"

	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"

	"jadewar/internal/hall"
	"jadewar/internal/refusal"
)

// The limits on members.
const (
	MostMembers = 5000
	mostKeys    = 20 // of one member
)

// The reasons for which nobody is added.
var (
	errNoRoom = refusal.New("club-full", "the club has all the members that it can take, which is %s")
	errKeys   = refusal.New("most-keys", "a member can be known by %s machines at most")
)

// A Member is a person or a bot. The zero Member is nobody.
type Member struct {
	ID     int
	Name   string
	Bot    bool
	Joined int64 // in Unix time
}

const memberColumns = "members.id, members.name, bot, joined"

func (m *Member) fields() []any { return []any{&m.ID, &m.Name, &m.Bot, &m.Joined} }

// Look returns what a name has in common with all that look like it: whatever their
// case, accents, spaces and invisible marks, and with Unicode's confusable characters as one.
func Look(name string) string {
	plain := func(s string) string {
		return strings.Map(func(r rune) rune {
			if unicode.In(r, unicode.Z, unicode.Mn, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point) || r == '⠀' {
				return -1
			}
			return r
		}, norm.NFKD.String(s))
	}
	// Some letters are confusable only as capitals and some only as small letters. I is both l and i.
	look := plain(confusables.Skeleton(strings.ToLower(confusables.Skeleton(strings.ToUpper(confusables.Skeleton(plain(name)))))))
	return strings.ReplaceAll(strings.ToLower(look), "i", "l")
}

// A Key is what a member is known by.
type Key struct {
	Digest string
	Code   string // the club's, when the key last gave it
}

// ByKey returns the member who has a key, and the code that goes with it.
func (s *Store) ByKey(digest string) (Member, string, error) {
	type row struct {
		Member
		code string
	}
	found, err := first(all(s.db, func(r *row) []any { return append(r.fields(), &r.code) },
		"SELECT "+memberColumns+", code FROM keys JOIN members ON member = members.id WHERE digest = ?", digest))
	return found.Member, found.code, err
}

// ByName returns the member who has a name, or one that looks like it.
func (s *Store) ByName(name string) (Member, error) { return byName(s.db, name) }

func byName(q querier, name string) (Member, error) {
	return first(all(q, (*Member).fields, "SELECT "+memberColumns+" FROM members WHERE look = ?", Look(name)))
}

// EverNamed returns the IDs of all who have had just this name, removed or not.
func (s *Store) EverNamed(name string) ([]int, error) {
	return all(s.db, func(id *int) []any { return []any{id} }, "SELECT id FROM members WHERE name = ?", name)
}

// Members lists the people who are members, by name.
func (s *Store) Members() ([]Member, error) {
	return all(s.db, (*Member).fields, "SELECT "+memberColumns+" FROM members WHERE look IS NOT NULL AND NOT bot ORDER BY name COLLATE NOCASE")
}

// AddBot gives a bot its place among the members, unless it has one.
func (s *Store) AddBot(name string) error {
	if m, err := s.ByName(name); err != nil || m.ID != 0 {
		return err
	}
	return s.exec("INSERT INTO members (name, look, bot) VALUES (?, ?, 1)", name, Look(name))
}

// Add makes a new member, with their first key.
func (s *Store) Add(name string, key Key) (m Member, err error) {
	err = s.change(func(tx *sql.Tx) error {
		if m, err = byName(tx, name); err != nil || m.ID != 0 {
			return cmp.Or[error](err, hall.ErrNameTaken.With(m.Name))
		}
		if count, err := one[int](tx, "SELECT count(*) FROM members WHERE look IS NOT NULL AND NOT bot"); err != nil || count >= MostMembers {
			return cmp.Or[error](err, errNoRoom.With(strconv.Itoa(MostMembers)))
		}
		if m, err = first(all(tx, (*Member).fields, "INSERT INTO members (name, look) VALUES (?, ?) RETURNING "+memberColumns, name, Look(name))); err != nil {
			return err
		}
		_, err = tx.Exec("INSERT INTO keys VALUES (?, ?, ?)", key.Digest, m.ID, key.Code)
		return err
	})
	return m, err
}

// SetKey adds a key to a member's, or changes its code.
func (s *Store) SetKey(member int, key Key) error {
	return s.change(func(tx *sql.Tx) error {
		if others, err := one[int](tx, "SELECT count(*) FROM keys WHERE member = ? AND digest != ?", member, key.Digest); err != nil || others >= mostKeys {
			return cmp.Or[error](err, errKeys.With(strconv.Itoa(mostKeys)))
		}
		_, err := tx.Exec("INSERT OR REPLACE INTO keys SELECT ?, id, ? FROM members WHERE id = ? AND look IS NOT NULL", key.Digest, key.Code, member)
		return err
	})
}

// Remove ends a membership. Their games stay.
func (s *Store) Remove(member int) error {
	return s.change(func(tx *sql.Tx) error {
		_, err := tx.Exec("DELETE FROM keys WHERE member = ?", member)
		if err == nil {
			_, err = tx.Exec("UPDATE members SET look = NULL WHERE id = ?", member)
		}
		return err
	})
}

// Removed lists the IDs of those who are members no longer.
func (s *Store) Removed() ([]int, error) {
	return all(s.db, func(id *int) []any { return []any{id} }, "SELECT id FROM members WHERE look IS NULL")
}
