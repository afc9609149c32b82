// Earlier answers a match's questions with moves, in gob. The match builds it
// against an earlier commit, so it uses only what the first release had.
package main

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"log"
	"os"

	"jadewar/jade"
	"jadewar/jade/bot"
	"jadewar/jade/bot/internal/earlier/question"
)

func main() {
	if err := serve(gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout)); !errors.Is(err, io.EOF) {
		log.Fatal(err)
	}
}

func serve(questions *gob.Decoder, answers *gob.Encoder) error {
	var player *bot.Player
	var last question.Question
	for {
		var q question.Question
		if err := questions.Decode(&q); err != nil {
			return err
		}
		if player == nil || q.Level != last.Level || q.Seed != last.Seed {
			player, last = bot.New(q.Level, q.Seed), q
		}
		move, err := answer(player, q)
		if err == nil {
			err = answers.Encode(move)
		}
		if err != nil {
			return err
		}
	}
}

func answer(player *bot.Player, q question.Question) (jade.Move, error) {
	g, err := jade.New(q.Rules)
	for i := 0; err == nil && i < len(q.Moves); i++ {
		err = g.Play(q.Moves[i])
	}
	if err != nil {
		return jade.Move{}, err
	}
	return player.Move(context.Background(), g, q.Limits)
}
