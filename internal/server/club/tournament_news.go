package club

import (
	"maps"
	"reflect"
	"slices"
	"time"

	"jadewar/internal/game/catalog"
	"jadewar/internal/game/record"
	"jadewar/internal/server/club/pairing"
	"jadewar/internal/server/club/store"
	"jadewar/internal/server/hall"
)

// finishedTournamentsShown is how many of the latest finished tournaments a member is told of when they arrive.
const finishedTournamentsShown = 3

// A shownTournament is what the club keeps in memory about a tournament that the hall shows.
type shownTournament struct {
	view hall.Tournament // This is what members were last told.
	// breakEnds is the time of the next round. It is zero except during a break, which starts again with the club.
	breakEnds time.Time
	// failure is the fault that was last logged for the tournament, or "".
	failure string
}

func (s *shownTournament) news() hall.News {
	view := s.view
	view.BreakLeftMillis = max(time.Until(s.breakEnds).Milliseconds(), 0)
	return hall.News{Tournament: &view}
}

// loadFinishedTournaments reads the latest finished tournaments, for the hall to show.
func (c *Club) loadFinishedTournaments() {
	numbers, err := c.store.FinishedTournaments(finishedTournamentsShown)
	c.logFailure(err)
	for _, number := range numbers {
		c.updateTournament(number)
	}
}

// sendTournaments tells a member who has just arrived of every tournament that the hall shows.
func (c *Club) sendTournaments(m *member) {
	for _, number := range slices.Sorted(maps.Keys(c.tournaments)) {
		m.conn.sendTournament(c.tournaments[number].news().Update())
	}
}

// showTournament tells every member of a tournament, if it has changed.
func (c *Club) showTournament(t *tournament, shown *shownTournament) {
	view := t.view()
	if view.Stage == hall.Playing && !shown.breakEnds.IsZero() {
		view.Stage = hall.OnBreak
	}
	if reflect.DeepEqual(view, shown.view) {
		return
	}
	shown.view = view
	update := shown.news().Update()
	for _, m := range c.members {
		if m.conn != nil {
			m.conn.sendTournament(update)
		}
	}
	c.forgetOldTournaments()
}

func (c *Club) forgetOldTournaments() {
	finished := 0
	for _, number := range slices.Backward(slices.Sorted(maps.Keys(c.tournaments))) {
		stage := c.tournaments[number].view.Stage
		if stage == hall.Finished {
			finished++
		}
		if stage == hall.Cancelled || stage == hall.Finished && finished > finishedTournamentsShown {
			delete(c.tournaments, number)
		}
	}
}

func (t *tournament) stage() hall.Stage {
	switch {
	case t.IsOver() && t.HasBegun():
		return hall.Finished
	case t.IsOver():
		return hall.Cancelled
	case t.HasBegun():
		return hall.Playing
	}
	return hall.SigningUp
}

func (t *tournament) view() hall.Tournament {
	event := t.Event()
	if !t.HasBegun() {
		event.System = pairing.ChooseSystem(len(event.Players), len(t.wanted.seats()))
	}
	sitting := t.wanted.config.Sitting
	sitting.Setup = t.wanted.config.Game.Setup()
	view := hall.Tournament{
		Number:     t.Number,
		Organiser:  t.Organiser.Name,
		Setup:      sitting.Setup,
		Clock:      record.FormatClock(sitting.Clock, sitting.Terms),
		Rated:      t.wanted.rated && checkRatedTerms(&sitting) == nil,
		Debug:      sitting.Places[0].Layout != "",
		Stage:      t.stage(),
		System:     event.System,
		Round:      event.Round(),
		Rounds:     event.Rounds(),
		WaitMillis: t.wanted.waitTime.Milliseconds(),
		Entrants:   t.Standings(),
		Pairings:   []hall.Pairing{},
	}
	if t.IsOver() || t.Cancelled {
		view.Rounds = view.Round
	}
	for _, p := range t.Pairings {
		if p.Round == view.Round {
			view.Pairings = append(view.Pairings, hall.Pairing{
				Players: t.names(p), Scores: p.Scores, Done: p.Done, Table: p.Table, Record: p.Result,
			})
		}
	}
	return view
}

// names returns the names of a pairing's players.
func (t *tournament) names(p store.Pairing) []string {
	names := make([]string, len(p.Players))
	for i, id := range p.Players {
		names[i] = t.Entrant(id).Name
		if id == pairing.Bot {
			names[i] = catalog.BotName(t.wanted.bot)
		}
	}
	return names
}
