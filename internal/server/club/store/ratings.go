package store

import (
	"cmp"
	"database/sql"

	"jadewar/internal/server/club/rating"
	"jadewar/internal/server/hall"
)

// updateSkills stores the new skills of a rated game's players, and returns their skills before and after, by ID.
// A bot's skill is fixed, so only its number of games changes.
func updateSkills(tx *sql.Tx, r Result) (before, after map[int]rating.Skill, err error) {
	before = map[int]rating.Skill{}
	after = map[int]rating.Skill{}
	players := make([]rating.Player, len(r.Members))
	for place, member := range r.Members {
		skill, err := queryRow(tx, func(s *rating.Skill) []any { return []any{&s.Mean, &s.Deviation} },
			"SELECT mean, deviation FROM skills WHERE member = ? AND game = ?", member, r.Game)
		if err != nil {
			return nil, nil, err
		}
		skill = cmp.Or(skill, rating.New())
		before[member] = skill
		after[member] = skill
		// The players are in seat order, in which the two sides alternate.
		players[place] = rating.Player{Skill: skill, Side: place % 2, Score: r.Scores[place]}
	}
	for place, skill := range rating.Update(players) {
		member, err := queryMember(tx, "id = ?", r.Members[place])
		if err != nil {
			return nil, nil, err
		}
		if !member.Bot {
			after[member.ID] = skill
		}
	}
	for member, skill := range after {
		err := exec(tx, `INSERT INTO skills VALUES (?, ?, ?, ?, 1)
			ON CONFLICT DO UPDATE SET mean = excluded.mean, deviation = excluded.deviation, games = games + 1`,
			member, r.Game, skill.Mean, skill.Deviation)
		if err != nil {
			return nil, nil, err
		}
	}
	return before, after, nil
}

// A skillRow is one current member's skill at one game.
type skillRow struct {
	rating.Skill
	memberID   int
	name, game string
	bot        bool
	games      int
}

func (r *skillRow) fields() []any {
	return []any{&r.memberID, &r.name, &r.bot, &r.game, &r.Mean, &r.Deviation, &r.games}
}

func (r *skillRow) rating() hall.Rating {
	return hall.Rating{Rating: r.Rating(), Games: r.games, Provisional: r.IsProvisional()}
}

// querySkills leaves out the skill of a bot that has not played, although the database has it.
func (s *Store) querySkills(where string, args ...any) ([]skillRow, error) {
	return queryRows(s.db, (*skillRow).fields, `SELECT member, name, bot, game, mean, deviation, games
		FROM skills JOIN members ON member = id WHERE look IS NOT NULL AND games > 0 AND `+where+
		" ORDER BY mean DESC, name", args...)
}

// Ladder lists every member who has a rating at a game, the strongest first.
func (s *Store) Ladder(game string) ([]hall.Standing, error) {
	rows, err := s.querySkills("game = ?", game)
	ladder := make([]hall.Standing, len(rows))
	for i, r := range rows {
		ladder[i] = hall.Standing{Name: r.name, Rating: r.rating(), Bot: r.bot}
	}
	return ladder, err
}

// WithRatings returns the names and the ratings of some members, in the same order.
func (s *Store) WithRatings(members ...Member) ([]hall.MemberInfo, error) {
	var rows []skillRow
	var err error
	if len(members) == 1 {
		rows, err = s.querySkills("member = ?", members[0].ID)
	} else {
		rows, err = s.querySkills("TRUE")
	}
	if err != nil {
		return nil, err
	}
	ratings := map[int]map[string]hall.Rating{}
	for _, r := range rows {
		if ratings[r.memberID] == nil {
			ratings[r.memberID] = map[string]hall.Rating{}
		}
		ratings[r.memberID][r.game] = r.rating()
	}
	people := make([]hall.MemberInfo, len(members))
	for i, m := range members {
		people[i] = hall.MemberInfo{Name: m.Name, Ratings: ratings[m.ID]}
	}
	return people, nil
}

const (
	// latestGamesOfMember selects the IDs of the latest ?2 games of the member ?1.
	latestGamesOfMember = `SELECT game FROM scores JOIN games ON game = games.id WHERE member = ?1 AND NOT voided
		GROUP BY game ORDER BY game DESC LIMIT ?2`
	// gamesInHistory limits the games behind a page's graph and partners, so that a page does not get slower with age.
	gamesInHistory = 500
	maxPartners    = 5
)

// Page returns a member's ratings, the history of those ratings, their usual partners, and their latest games and
// tournaments.
func (s *Store) Page(m Member) (*hall.Profile, error) {
	people, err := s.WithRatings(m)
	if err != nil {
		return nil, err
	}
	games, err := queryGames(s.db, latestGamesOfMember, m.ID, gamesPerPage)
	if err != nil {
		return nil, err
	}
	partners, err := s.partners(m.ID)
	if err != nil {
		return nil, err
	}
	history, err := s.ratingHistory(m.ID)
	if err != nil {
		return nil, err
	}
	placings, err := s.placings(m.ID)
	if err != nil {
		return nil, err
	}
	return &hall.Profile{
		MemberInfo: people[0],
		History:    history,
		Partners:   partners,
		Games:      games,
		Placings:   placings,
	}, nil
}

// partners returns the allies with whom a member has played most. In a game of four, allies are two places apart.
func (s *Store) partners(memberID int) ([]hall.Partner, error) {
	fields := func(p *hall.Partner) []any { return []any{&p.Name, &p.Games, &p.Won} }
	return queryRows(s.db, fields, `SELECT name, count(*), sum(own.score = 1) FROM scores AS own
		JOIN scores AS ally ON ally.game = own.game AND ally.place = (own.place + 2) % 4
		JOIN members ON ally.member = id
		WHERE own.member = ?1 AND own.game IN (`+latestGamesOfMember+`)
		GROUP BY id ORDER BY 2 DESC, 3 DESC, id LIMIT ?3`, memberID, gamesInHistory, maxPartners)
}

// ratingHistory returns a member's rating after each rated game, oldest first, by the name of the game.
func (s *Store) ratingHistory(memberID int) (map[string][]int, error) {
	type point struct {
		game   string
		rating int
	}
	points, err := queryRows(s.db, func(p *point) []any { return []any{&p.game, &p.rating} },
		`SELECT name, rating FROM scores JOIN games ON game = id
		WHERE member = ?1 AND rated AND game IN (`+latestGamesOfMember+") GROUP BY game ORDER BY game",
		memberID, gamesInHistory)
	history := map[string][]int{}
	for _, p := range points {
		history[p.game] = append(history[p.game], p.rating)
	}
	return history, err
}
