package table

import (
	"slices"
	"time"
)

// keptAnswers is how many of a player's latest actions can be sent again and get the same answer.
const keptAnswers = 32

// A chair is what is known of a place only while the table runs.
type chair struct {
	seat    *seat // nil while the player is away
	left    time.Time
	session string
	answers []Answer // the latest given in that session, oldest first
}

// recall returns the answer to an action that has been sent before.
func (c *chair) recall(id uint64) (answer Answer, repeated bool) {
	if id == 0 || len(c.answers) == 0 || id > c.answers[len(c.answers)-1].ID {
		return Answer{ID: id}, false
	}
	if i := slices.IndexFunc(c.answers, func(a Answer) bool { return a.ID == id }); i >= 0 {
		return c.answers[i], true
	}
	return Answer{id, ErrStale}, true
}

func (c *chair) remember(answer Answer) {
	if answer.ID != 0 {
		c.answers = append(c.answers[max(len(c.answers)+1-keptAnswers, 0):], answer)
	}
}
