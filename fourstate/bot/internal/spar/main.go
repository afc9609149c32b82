// Command spar plays the war for a match in another process. It uses only
// released names, so that package rival can build it against any commit.
package main

import (
	"context"
	"encoding/gob"
	"log"
	"os"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/fourstate/bot/internal/spar/wire"
)

func main() {
	questions, answers := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)
	for {
		var q wire.Question
		if questions.Decode(&q) != nil {
			return
		}
		a, err := answer(&q)
		if err == nil {
			err = answers.Encode(a)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

func answer(q *wire.Question) (wire.Answer, error) {
	player := bot.New(bot.Hard, q.Seed)
	if q.Deploy {
		return wire.Answer{Layout: player.Deploy(q.Seen.Rules)}, nil
	}
	s := bot.Situation{View: q.Seen.View(), History: fourstate.NewHistory(q.Seen.Rules), Layouts: q.Layouts}
	for _, r := range q.Reports {
		s.History.Add(r)
	}
	move, err := player.Move(context.Background(), s, q.Limits)
	return wire.Answer{Move: move}, err
}
