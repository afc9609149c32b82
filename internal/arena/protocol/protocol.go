// Package protocol defines the requests that a match sends to a bot, and the [Handler] that answers them.
//
// This package is also compiled against the bots of earlier commits. It may therefore use only the standard library and
// the names that the first release exported.
package protocol

import (
	"context"
	"errors"

	"jadewar/fourstate"
	warbot "jadewar/fourstate/bot"
	"jadewar/jade"
	jadebot "jadewar/jade/bot"
)

// A Request asks for a move or a layout. Exactly one of its fields is set.
type Request struct {
	JadeMove  *JadeMove
	WarMove   *WarMove
	WarLayout *WarLayout
}

// A Response holds the answer in the field that has the same name as the request's.
type Response struct {
	JadeMove  jade.Move
	WarMove   fourstate.Move
	WarLayout fourstate.Layout
}

// JadeMove asks for a move in the position that Moves lead to.
type JadeMove struct {
	Level  jadebot.Level
	Seed   uint64
	Limits jadebot.Limits
	Rules  jade.Rules
	Moves  []jade.Move
}

// WarMove asks for a move in a situation. Its last three fields are the situation in a form that can be encoded.
type WarMove struct {
	Level    warbot.Level
	Seed     uint64
	Limits   warbot.Limits
	Sighting fourstate.Sighting
	Reports  []fourstate.Report
	Layouts  [4]fourstate.Layout
}

// WarLayout asks for a starting layout.
type WarLayout struct {
	Level warbot.Level
	Seed  uint64
	Rules fourstate.Rules
}

// A Handler answers the requests for one player in one game. The zero value is ready to use.
type Handler struct {
	// jadePlayer is created by the first request and then reused, because it keeps its search tree between moves.
	jadePlayer *jadebot.Player
}

// Handle answers one request.
func (h *Handler) Handle(request Request) (Response, error) {
	switch {
	case request.JadeMove != nil:
		move, err := h.jadeMove(request.JadeMove)
		return Response{JadeMove: move}, err
	case request.WarMove != nil:
		move, err := warMove(request.WarMove)
		return Response{WarMove: move}, err
	case request.WarLayout != nil:
		r := request.WarLayout
		return Response{WarLayout: warbot.New(r.Level, r.Seed).Deploy(r.Rules)}, nil
	}
	return Response{}, errors.New("the request is empty")
}

func (h *Handler) jadeMove(r *JadeMove) (jade.Move, error) {
	game, err := jade.New(r.Rules)
	if err != nil {
		return jade.Move{}, err
	}
	for _, move := range r.Moves {
		if err := game.Play(move); err != nil {
			return jade.Move{}, err
		}
	}
	if h.jadePlayer == nil {
		h.jadePlayer = jadebot.New(r.Level, r.Seed)
	}
	return h.jadePlayer.Move(context.Background(), game, r.Limits)
}

func warMove(r *WarMove) (fourstate.Move, error) {
	history := fourstate.NewHistory(r.Sighting.Rules)
	for _, report := range r.Reports {
		history.Add(report)
	}
	situation := warbot.Situation{View: r.Sighting.View(), History: history, Layouts: r.Layouts}
	return warbot.New(r.Level, r.Seed).Move(context.Background(), situation, r.Limits)
}
