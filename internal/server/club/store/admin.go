package store

import (
	"database/sql"
	"time"

	"jadewar/internal/server/club/rating"
)

// A Notice is something that the administrator has left for the running club.
type Notice struct {
	ID int
	// Text is a message for every member. If it is empty, the notice says that results have changed.
	Text string
}

// AddNotice leaves a message for the running club to show.
func (s *Store) AddNotice(text string) error { return addNotice(s.db, text) }

func addNotice(q querier, text string) error {
	return exec(q, "INSERT INTO notices (text) VALUES (?)", text)
}

// NoticesAfter returns the notices whose ID is higher than id, oldest first.
func (s *Store) NoticesAfter(id int) ([]Notice, error) {
	fields := func(n *Notice) []any { return []any{&n.ID, &n.Text} }
	return queryRows(s.db, fields, "SELECT id, text FROM notices WHERE id > ? ORDER BY id", id)
}

// ClearNotices deletes all the notices.
func (s *Store) ClearNotices() error { return exec(s.db, "DELETE FROM notices") }

// SetWord stores the digest of the one word with which a member can add a machine.
func (s *Store) SetWord(memberID int, digest string, expires time.Time) error {
	return exec(s.db, "INSERT OR REPLACE INTO words VALUES (?, ?, ?)", memberID, digest, expires.Unix())
}

// OwnerOfWord returns the ID of the member whose word has a digest and has not expired, or 0.
func (s *Store) OwnerOfWord(digest string) (int, error) {
	return queryValue[int](s.db, "SELECT member FROM words WHERE digest = ? AND expires > ?", digest, time.Now().Unix())
}

// DeleteWord deletes the word with a digest, if there is one.
func (s *Store) DeleteWord(digest string) error {
	return exec(s.db, "DELETE FROM words WHERE digest = ?", digest)
}

// VoidGame takes a game's result out of the lists and out of any tournament, and computes the ratings again without it.
// It reports false if there is no such game, or if it is void already.
func (s *Store) VoidGame(number int) (found bool, err error) {
	err = s.inTransaction(func(tx *sql.Tx) error {
		type game struct {
			name  string
			rated bool
		}
		g, err := queryRow(tx, func(g *game) []any { return []any{&g.name, &g.rated} },
			"UPDATE games SET voided = 1 WHERE id = ? AND NOT voided RETURNING name, rated", number)
		if found = g.name != ""; err != nil || !found {
			return err
		}
		err = exec(tx,
			"UPDATE pairing_seats SET score = NULL WHERE pairing IN (SELECT id FROM pairings WHERE game = ?)", number)
		if err == nil && g.rated {
			err = recomputeRatings(tx, g.name)
		}
		if err != nil {
			return err
		}
		return addNotice(tx, "")
	})
	return found, err
}

// A scoreRow is one player's score in a rated game, with the rating that it led to.
type scoreRow struct {
	game, place, member int
	score               float64
	rating, change      int
}

// recomputeRatings plays through all the rated results of one game, and stores the ratings that come out.
func recomputeRatings(tx *sql.Tx, gameName string) error {
	skills, err := queryRows(tx, (*skillRow).fields, `SELECT member, name, bot, game, mean, deviation, 0
		FROM skills JOIN members ON member = id WHERE game = ?`, gameName)
	if err != nil {
		return err
	}
	ladder := map[int]*skillRow{}
	for _, skill := range skills {
		if !skill.bot {
			skill.Skill = rating.New()
		}
		ladder[skill.memberID] = &skill
	}
	fields := func(r *scoreRow) []any { return []any{&r.game, &r.place, &r.member, &r.score, &r.rating, &r.change} }
	scores, err := queryRows(tx, fields, `SELECT game, place, member, score, rating, change
		FROM scores JOIN games ON game = id WHERE name = ? AND rated AND NOT voided ORDER BY game, place`, gameName)
	for err == nil && len(scores) > 0 {
		count := 1
		for count < len(scores) && scores[count].game == scores[0].game {
			count++
		}
		err = rateAgain(tx, scores[:count], ladder)
		scores = scores[count:]
	}
	if err != nil {
		return err
	}
	for member, skill := range ladder {
		err := exec(tx, "UPDATE skills SET mean = ?, deviation = ?, games = ? WHERE member = ? AND game = ?",
			skill.Mean, skill.Deviation, skill.games, member, gameName)
		if err != nil {
			return err
		}
	}
	return nil
}

// rateAgain applies the scores of one game to a ladder, and corrects the ratings that are stored with them.
func rateAgain(tx *sql.Tx, scores []scoreRow, ladder map[int]*skillRow) error {
	players := make([]rating.Player, len(scores))
	for place, row := range scores {
		players[place] = rating.Player{Skill: ladder[row.member].Skill, Side: place % 2, Score: row.score}
	}
	isCounted := map[int]bool{} // One bot may have several seats.
	for place, newSkill := range rating.Update(players) {
		row := scores[place]
		skill := ladder[row.member]
		if !skill.bot {
			skill.Skill = newSkill
		}
		if !isCounted[row.member] {
			isCounted[row.member] = true
			skill.games++
		}
		change := skill.Rating() - players[place].Rating()
		if row.rating == skill.Rating() && row.change == change {
			continue
		}
		err := exec(tx, "UPDATE scores SET rating = ?, change = ? WHERE game = ? AND place = ?",
			skill.Rating(), change, row.game, row.place)
		if err != nil {
			return err
		}
	}
	return nil
}
