package club

import (
	"slices"
	"strconv"

	"jadewar/internal/refusal"
	"jadewar/internal/server/club/pairing"
	"jadewar/internal/server/club/store"
	"jadewar/internal/server/hall"
	"jadewar/table"
)

// This file has what members do with tournaments. Each request only changes the database. The rounds are run from
// there by tournament_rounds.go, so a tournament goes on after a crash in the same way as it does at any other time.

const (
	maxUnfinishedTournaments = 20
	// maxTournamentsPerOrganiser allows one tournament of each game in an evening.
	maxTournamentsPerOrganiser = 2
)

var (
	errNoTournament       = refusal.New("no-tournament", "there is no tournament %s")
	errTournamentOver     = refusal.New("tournament-over", "tournament %s is over")
	errTournamentBegun    = refusal.New("tournament-begun", "tournament %s has begun already")
	errTournamentFull     = refusal.New("tournament-full", "a tournament has at most %s players")
	errNotOrganiser       = refusal.New("not-organiser", "only the organiser, %s, can do that")
	errNotEntered         = refusal.New("not-entered", "you have not signed up for tournament %s")
	errTooFewEntrants     = refusal.New("too-few", "a tournament needs at least two players")
	errTooManyTournaments = refusal.New("most-tournaments",
		"the club has all the tournaments that it can take, which is %s")
	errOrganising = refusal.New("organising", "you are organising two tournaments already: cancel one first")
)

// A tournament is a stored tournament, with its request parsed.
type tournament struct {
	store.Tournament
	wanted tournamentRequest
}

func readTournament(db *store.Store, number int) (*tournament, error) {
	stored, err := db.Tournament(number)
	if err != nil {
		return nil, err
	}
	if stored.Number == 0 {
		return nil, errNoTournament.With(strconv.Itoa(number))
	}
	wanted, err := parseTournamentRequest(stored.Request)
	return &tournament{Tournament: stored, wanted: wanted}, err
}

func (c *Club) findTournament(typedNumber string) (*tournament, error) {
	number, err := parseNumber(typedNumber)
	if err != nil {
		return nil, err
	}
	return readTournament(c.store, number)
}

// createTournament creates a tournament, unless the request was resent and has done so already. It tells the member the
// tournament's number.
func (c *Club) createTournament(req request, typed string) error {
	m := req.member
	wanted, err := parseTournamentRequest(typed)
	if err != nil {
		return err
	}
	number, err := c.store.LatestTournamentOf(m.ID)
	if err != nil {
		return err
	}
	err = c.once(req, number, func() error {
		if err := c.checkTournamentLimits(m); err != nil {
			return err
		}
		game := wanted.config.Game.Setup().Game
		number, err = c.store.AddTournament(
			store.Tournament{Organiser: m.Member, Game: game, Request: typed, Rounds: wanted.rounds})
		return err
	})
	if err != nil {
		return err
	}
	c.log.Info("tournament created", "tournament", number, "name", m.Name)
	c.updateTournament(number)
	m.conn.sendNews(hall.News{Created: number})
	return nil
}

func (c *Club) checkTournamentLimits(organiser *member) error {
	total, own := 0, 0
	for _, shown := range c.tournaments {
		if shown.view.Stage != hall.Finished {
			total++
			if shown.view.Organiser == organiser.Name {
				own++
			}
		}
	}
	switch {
	case own >= maxTournamentsPerOrganiser:
		return errOrganising
	case total >= maxUnfinishedTournaments:
		return errTooManyTournaments.With(strconv.Itoa(maxUnfinishedTournaments))
	}
	return nil
}

// changeTournament carries out a verb whose text is the number of an unfinished tournament.
func (c *Club) changeTournament(req request, a table.Action) error {
	t, err := c.findTournament(a.Text)
	if err != nil {
		return err
	}
	m := req.member
	isResent := req.id != 0 && req.id == uint64(m.session.Request)
	switch {
	case (a.Verb == hall.Begin || a.Verb == hall.Cancel) && t.Organiser.ID != m.ID:
		return errNotOrganiser.With(t.Organiser.Name)
	case isResent && (t.IsOver() || a.Verb == hall.Begin && t.HasBegun()):
		return nil
	case t.IsOver():
		return errTournamentOver.With(strconv.Itoa(t.Number))
	}
	if err := c.recordRequest(req, 0); err != nil {
		return err
	}
	switch a.Verb {
	case hall.SignUp:
		err = c.signUp(t, m)
	case hall.Begin:
		err = c.begin(t)
	case hall.Cancel:
		err = c.store.CancelTournament(t.Number)
	default:
		if t.Entrant(m.ID).ID == 0 && !isResent {
			return errNotEntered.With(strconv.Itoa(t.Number))
		}
		err = c.store.Withdraw(t.Tournament, m.ID)
	}
	c.updateTournament(t.Number)
	return err
}

func (c *Club) signUp(t *tournament, m *member) error {
	if t.Entrant(m.ID).ID == 0 && len(t.Entrants) >= pairing.MaxPlayers {
		return errTournamentFull.With(strconv.Itoa(pairing.MaxPlayers))
	}
	return c.store.SignUp(t.Number, m.ID)
}

func (c *Club) begin(t *tournament) error {
	players := slices.DeleteFunc(slices.Clone(t.Entrants), func(e store.Entrant) bool { return e.Removed })
	switch {
	case t.HasBegun():
		return errTournamentBegun.With(strconv.Itoa(t.Number))
	case len(players) < 2:
		return errTooFewEntrants
	}
	return c.store.BeginTournament(t.Number, pairing.ChooseSystem(len(players), len(t.wanted.seats())))
}

// standings answers the query for a tournament's standings.
func (c *Club) standings(typedNumber string) (hall.News, error) {
	t, err := c.findTournament(typedNumber)
	if err != nil {
		return hall.News{}, err
	}
	return hall.News{Standings: t.Standings(), Over: new(t.IsOver())}, nil
}
