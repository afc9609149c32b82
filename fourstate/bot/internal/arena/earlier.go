package arena

import (
	"errors"
	"sync"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
	"jadewar/fourstate/bot/internal/spar/wire"
	"jadewar/internal/base/rival"
)

// BuildEarlier compiles the bot of a commit, and returns the path of its program.
func BuildEarlier(commit string) (string, error) {
	return rival.Build(commit, "fourstate/bot/internal/spar")
}

// Earlier is the hard level of an earlier commit. It runs a process for each game that asks at once.
type Earlier struct {
	Program string

	lock sync.Mutex
	idle []*rival.Process[wire.Question, wire.Answer]
}

func (e *Earlier) take() (*rival.Process[wire.Question, wire.Answer], error) {
	e.lock.Lock()
	defer e.lock.Unlock()
	if last := len(e.idle) - 1; last >= 0 {
		process := e.idle[last]
		e.idle = e.idle[:last]
		return process, nil
	}
	return rival.Start[wire.Question, wire.Answer](e.Program)
}

func (e *Earlier) ask(q wire.Question) (wire.Answer, error) {
	process, err := e.take()
	if err != nil {
		return wire.Answer{}, err
	}
	answer, err := process.Ask(q)
	e.lock.Lock()
	defer e.lock.Unlock()
	e.idle = append(e.idle, process)
	return answer, err
}

// Close ends the processes.
func (e *Earlier) Close() (err error) {
	for _, process := range e.idle {
		err = errors.Join(err, process.Close())
	}
	e.idle = nil
	return err
}

// Deploy returns the layout that it chooses.
func (e *Earlier) Deploy(rules fourstate.Rules, seed uint64) (fourstate.Layout, error) {
	answer, err := e.ask(wire.Question{Deploy: true, Seed: seed, Seen: fourstate.Sighting{Rules: rules}})
	return answer.Layout, err
}

// Mover returns it as a player.
func (e *Earlier) Mover(seed uint64, limits bot.Limits) Mover {
	return func(s bot.Situation) (fourstate.Move, error) {
		v := s.View
		q := wire.Question{Seed: seed, Limits: limits, Reports: s.History.Reports(), Layouts: s.Layouts}
		q.Seen = fourstate.Sighting{Rules: v.Rules(), Viewer: v.Viewer(), Turn: v.Turn(), Quiet: v.Quiet()}
		for p := range q.Seen.Pieces {
			q.Seen.Pieces[p] = v.At(fourstate.Point(p))
		}
		for seat := range q.Seen.Defeats {
			q.Seen.Defeats[seat] = v.Defeat(fourstate.Seat(seat))
			for _, r := range q.Reports {
				q.Seen.Shown[seat] = q.Seen.Shown[seat] || r.Shown[seat] != 0
			}
		}
		answer, err := e.ask(q)
		return answer.Move, err
	}
}
