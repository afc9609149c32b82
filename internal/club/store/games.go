package store

import (
	"cmp"
	"database/sql"
	"math"
	"time"

	"jadewar/internal/club/rating"
	"jadewar/internal/hall"
)

// A Result is a game that has just finished.
type Result struct {
	File    string // below the club's directory, with slashes
	Game    string
	Moves   int
	Rated   bool
	Board   int // if it was played by correspondence
	Members []int
	Scores  []float64
}

// Finish lists a game and rates it, and returns it as it is listed. If its file is listed already it does nothing, and returns nil.
func (s *Store) Finish(r Result) (listed *hall.Game, err error) {
	err = s.change(func(tx *sql.Tx) error {
		id, err := one[int](tx, "INSERT INTO games (file, name, ended, moves, rated) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING id",
			r.File, r.Game, time.Now().Unix(), r.Moves, r.Rated)
		if err != nil || id == 0 {
			return err
		}
		before, after, err := rate(tx, r)
		for place := 0; place < len(r.Members) && err == nil; place++ {
			member := r.Members[place]
			_, err = tx.Exec("INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?)", id, place, member, r.Scores[place],
				sql.Null[int]{V: after[member].Rating(), Valid: r.Rated}, after[member].Rating()-before[member].Rating())
		}
		if err == nil {
			_, err = tx.Exec("UPDATE boards SET over = 1 WHERE number = ?", r.Board)
		}
		if err != nil {
			return err
		}
		game, err := first(games(tx, "SELECT ?", id))
		listed = &game
		return err
	})
	if err != nil {
		return nil, err
	}
	return listed, nil
}

// rate stores the new skills of a rated game's players. A bot that had several seats gets the changes of them all.
func rate(tx *sql.Tx, r Result) (before, after map[int]rating.Skill, err error) {
	if !r.Rated {
		return nil, nil, nil
	}
	before, after = map[int]rating.Skill{}, map[int]rating.Skill{}
	players := make([]rating.Player, len(r.Members))
	for place, member := range r.Members {
		skill, err := first(all(tx, func(s *rating.Skill) []any { return []any{&s.Mean, &s.Deviation} },
			"SELECT mean, deviation FROM skills WHERE member = ? AND game = ?", member, r.Game))
		if err != nil {
			return nil, nil, err
		}
		skill = cmp.Or(skill, rating.New())
		before[member], after[member] = skill, skill
		players[place] = rating.Player{Skill: skill, Side: place % 2, Score: r.Scores[place]}
	}
	for place, skill := range rating.After(players) {
		member := r.Members[place]
		after[member] = rating.Skill{Mean: after[member].Mean + skill.Mean - before[member].Mean, Deviation: skill.Deviation}
	}
	for member, skill := range after {
		if _, err := tx.Exec(`INSERT INTO skills VALUES (?, ?, ?, ?, 1)
			ON CONFLICT DO UPDATE SET mean = excluded.mean, deviation = excluded.deviation, games = games + 1`, member, r.Game, skill.Mean, skill.Deviation); err != nil {
			return nil, nil, err
		}
	}
	return before, after, nil
}

// games returns those whose IDs a query gives, the latest first.
func games(q querier, ids string, args ...any) ([]hall.Game, error) {
	type row struct {
		game  hall.Game
		ended int64
		score hall.Score
	}
	rows, err := all(q, func(r *row) []any {
		return []any{&r.game.Number, &r.game.Name, &r.ended, &r.game.Moves, &r.game.Rated, &r.score.Name, &r.score.Score, &r.score.Change}
	}, `SELECT games.id, games.name, ended, moves, rated, members.name, score, change
		FROM games JOIN scores ON game = games.id JOIN members ON member = members.id WHERE games.id IN (`+ids+`) ORDER BY games.id DESC, place`, args...)
	list := []hall.Game{}
	for _, r := range rows {
		if len(list) == 0 || list[len(list)-1].Number != r.game.Number {
			r.game.Ended = time.Unix(r.ended, 0)
			list = append(list, r.game)
		}
		last := &list[len(list)-1]
		last.Players = append(last.Players, r.score)
	}
	return list, err
}

// pageOfGames is how many games are listed at once.
const pageOfGames = 100

// Games lists the latest games before a number, or with 0 the latest of all.
func (s *Store) Games(before int) ([]hall.Game, error) {
	return games(s.db, "SELECT id FROM games WHERE id < ? ORDER BY id DESC LIMIT ?", cmp.Or(before, math.MaxInt), pageOfGames)
}

// File returns a listed game's, or "".
func (s *Store) File(game int) (string, error) {
	return one[string](s.db, "SELECT file FROM games WHERE id = ?", game)
}

type skillRow struct {
	rating.Skill
	member     int
	name, game string
	bot        bool
	games      int
}

func (r skillRow) rating() hall.Rating {
	return hall.Rating{Rating: r.Rating(), Games: r.games, Unsure: r.Unsure()}
}

func (s *Store) skills(where string, args ...any) ([]skillRow, error) {
	return all(s.db, func(r *skillRow) []any {
		return []any{&r.member, &r.name, &r.bot, &r.game, &r.Mean, &r.Deviation, &r.games}
	},
		"SELECT member, name, bot, game, mean, deviation, games FROM skills JOIN members ON member = id WHERE look IS NOT NULL AND "+where+" ORDER BY mean DESC, name", args...)
}

// Ladder lists every member who has played a rated game of one kind, best first.
func (s *Store) Ladder(game string) ([]hall.Standing, error) {
	rows, err := s.skills("game = ?", game)
	ladder := make([]hall.Standing, len(rows))
	for i, r := range rows {
		ladder[i] = hall.Standing{Name: r.name, Rating: r.rating(), Bot: r.bot}
	}
	return ladder, err
}

// People returns members with their ratings.
func (s *Store) People(members ...Member) ([]hall.Person, error) {
	where, args := "1", []any{}
	if len(members) == 1 {
		where, args = "member = ?", []any{members[0].ID}
	}
	rows, err := s.skills(where, args...)
	ratings := map[int]map[string]hall.Rating{}
	for _, r := range rows {
		if ratings[r.member] == nil {
			ratings[r.member] = map[string]hall.Rating{}
		}
		ratings[r.member][r.game] = r.rating()
	}
	people := make([]hall.Person, len(members))
	for i, m := range members {
		people[i] = hall.Person{Name: m.Name, Ratings: ratings[m.ID]}
	}
	return people, err
}

// Page returns a member's. The graphs and the partners are from their latest games alone, so that it takes no longer as those grow.
func (s *Store) Page(m Member) (page hall.Page, err error) {
	const latest = "SELECT game FROM scores WHERE member = ?1 GROUP BY game ORDER BY game DESC LIMIT ?2"
	const gamesCounted, mostPartners = 500, 5
	if page.Person, err = first(s.People(m)); err != nil {
		return page, err
	}
	if page.Games, err = games(s.db, latest, m.ID, pageOfGames); err != nil {
		return page, err
	}
	page.Partners, err = all(s.db, func(p *hall.Partner) []any { return []any{&p.Name, &p.Games, &p.Won} },
		`SELECT name, count(*), sum(own.score = 1) FROM scores AS own
		JOIN scores AS ally ON ally.game = own.game AND ally.place = (own.place + 2) % 4 JOIN members ON ally.member = id
		WHERE own.member = ?1 AND own.game IN (`+latest+`) GROUP BY id ORDER BY 2 DESC, 3 DESC, id LIMIT ?3`, m.ID, gamesCounted, mostPartners)
	if err != nil {
		return page, err
	}
	type point struct {
		game   string
		rating int
	}
	points, err := all(s.db, func(p *point) []any { return []any{&p.game, &p.rating} },
		"SELECT name, rating FROM scores JOIN games ON game = id WHERE member = ?1 AND rated AND game IN ("+latest+") GROUP BY game ORDER BY game", m.ID, gamesCounted)
	page.History = map[string][]int{}
	for _, p := range points {
		page.History[p.game] = append(page.History[p.game], p.rating)
	}
	return page, err
}
