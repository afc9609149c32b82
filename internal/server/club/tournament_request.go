package club

import (
	"flag"
	"slices"
	"strconv"
	"time"

	"jadewar/internal/refusal"
	"jadewar/internal/server/club/pairing"
	"jadewar/table"
)

const (
	defaultBreak = time.Minute
	defaultWait  = 5 * time.Minute
	minWait      = time.Second
	// maxPause is the longest break, and the longest wait.
	maxPause = time.Hour
)

var (
	errRounds     = refusal.New("rounds", "a tournament has 1 to %s rounds")
	errPause      = refusal.New("pause-length", "a break is at most an hour long, and a wait from a second to an hour")
	errBotsInDuel = refusal.New("tournament-bots", "bots play only in a tournament of wars for four")
)

// A tournamentRequest is a tournament as its organiser asks for it.
type tournamentRequest struct {
	// tableRequest describes each of its tables, with every seat open.
	tableRequest
	rounds int // This is 0 if the club is to choose.
	// breakTime is the time between rounds, and waitTime is how long a table waits for its players.
	breakTime, waitTime time.Duration
	// bot plays the seats for which there is no member.
	bot table.Display
}

// parseTournamentRequest parses the name of a game, followed by a table's flags and those of a tournament.
func parseTournamentRequest(typed string) (tournamentRequest, error) {
	r := tournamentRequest{bot: table.BotNormal}
	var err error
	r.tableRequest, err = parseRequest(typed, tableFlags{mustEnd: true}, func(set *flag.FlagSet) {
		set.IntVar(&r.rounds, "rounds", 0, "")
		set.DurationVar(&r.breakTime, "break", defaultBreak, "")
		set.DurationVar(&r.waitTime, "wait", defaultWait, "")
	})
	switch {
	case err != nil:
		return r, err
	case r.rounds < 0 || r.rounds > pairing.MaxRounds:
		return r, errRounds.With(strconv.Itoa(pairing.MaxRounds))
	case r.breakTime < 0 || r.waitTime < minWait || max(r.breakTime, r.waitTime) > maxPause:
		return r, errPause
	}
	// A flag that gives any seat to a bot only chooses the level of the bots that fill up a table.
	for i, place := range r.config.Sitting.Places {
		if !place.Display.IsBot() {
			continue
		}
		if len(r.seats()) == 2 {
			return r, errBotsInDuel
		}
		r.bot = place.Display
		r.config.Sitting.Places[i] = r.config.Sitting.Places[0]
		r.config.Sitting.Places[i].Seat = place.Seat
	}
	return r, nil
}

func (r tournamentRequest) seats() []int { return r.config.Game.Traits().Seats }

// configFor returns the table for a pairing's players. The members' seats are open until they sit down.
func (r tournamentRequest) configFor(playerIDs []int) table.Config {
	config := r.config
	config.Sitting.Places = slices.Clone(config.Sitting.Places)
	for i, seat := range r.seats() {
		if playerIDs[i] == pairing.Bot {
			*config.Sitting.Place(seat) = table.Place{Player: table.Player{Seat: seat, Display: r.bot}}
		}
	}
	return config
}
