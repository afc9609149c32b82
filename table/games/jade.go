package games

import (
	"strconv"
	"strings"

	"jadewar/internal/base/text"
	"jadewar/jade"
	"jadewar/table"
)

// Why a game of Jade was lost off the board, as the cause of a [table.Defeat].
const (
	resigned = "surrendered"
	timedOut = "timed-out"
)

// Jade returns Jade as a table plays it.
func Jade(rules jade.Rules) table.Game { return jadeGame{rules} }

type jadeGame struct{ rules jade.Rules }

func (g jadeGame) Setup() table.Setup {
	return table.Setup{Game: JadeName, Options: map[string]string{
		"size": g.rules.Size.String(), "first": strings.ToLower(g.rules.First.String()),
	}}
}

func (jadeGame) Traits() table.Traits { return table.Traits{Seats: []int{0, 1}, Undo: true} }

func (jadeGame) CheckLayout(int, string, bool) (string, error) {
	return "", table.ErrVerb.With(text.Quote(string(table.Deploy)))
}

func (g jadeGame) Begin([table.MaxSeats]string) (table.Match, error) {
	game, err := jade.New(g.rules)
	if err != nil {
		return nil, err
	}
	return &jadeMatch{game: game}, nil
}

func (g jadeGame) Next() (table.Game, bool) { return g, true }

type jadeMatch struct {
	game    *jade.Game
	forfeit []table.Defeat // one, if a player resigned or ran out of time
}

func (m *jadeMatch) Turn() (int, bool) {
	_, won := m.game.Winner()
	return int(m.game.Turn()), !won && m.forfeit == nil
}

func (m *jadeMatch) Stuck() bool        { return false }
func (m *jadeMatch) Defeated(int) bool  { return false }
func (m *jadeMatch) Clone() table.Match { return &jadeMatch{m.game.Clone(), m.forfeit} }

func (m *jadeMatch) Apply(step table.Step) (event table.Event, err error) {
	turn, playing := m.Turn()
	switch {
	case m.forfeit != nil, !playing && step.Verb != table.Undo:
		return event, jade.ErrOver
	case step.Verb == table.Move:
		move, err := jade.ParseMove(step.Move)
		if err != nil {
			return event, err
		}
		return table.Event{Step: table.Step{Verb: table.Move, Seat: turn, Move: move.String()}}, m.game.Play(move)
	case step.Seat != 0 && step.Seat != 1:
		return event, table.ErrNoSeat.With(strconv.Itoa(step.Seat))
	case step.Verb == table.Undo:
		err = m.undo(jade.Role(step.Seat))
	case step.Verb == table.Surrender:
		m.forfeit = []table.Defeat{{Seat: step.Seat, Cause: resigned}}
	case step.Verb == table.Skip && step.Seat == turn:
		m.forfeit = []table.Defeat{{Seat: step.Seat, Cause: timedOut}}
	case step.Verb == table.Skip:
		err = errSkip.With(strconv.Itoa(step.Seat))
	default:
		err = table.ErrVerb.With(text.Quote(string(step.Verb)))
	}
	return table.Event{Step: step, Defeats: m.forfeit}, err
}

// undo takes back a player's last move, and the answer to it if there is one.
func (m *jadeMatch) undo(role jade.Role) error {
	count := 1
	if m.game.Turn() == role {
		count = 2
	}
	if m.game.Played() < count {
		return ErrNoUndo
	}
	for range count {
		m.game.Undo()
	}
	return nil
}

func (m *jadeMatch) View(viewer int) table.View {
	moves := m.game.Moves()
	v := table.View{Position: position(JadeName, len(moves), m), Defeats: m.forfeit}
	for _, move := range moves {
		v.Pieces = append(v.Pieces, table.Piece{At: move.Cell.String(), Kind: move.Stone.String()})
	}
	if winner, won := m.game.Winner(); won {
		v.Winners = []int{int(winner)}
	} else if m.forfeit != nil {
		v.Winners = []int{1 - m.forfeit[0].Seat}
	} else if viewer == table.Referee || v.OnTurn(viewer) {
		for _, move := range m.game.Legal() {
			v.Legal = append(v.Legal, move.String())
		}
	}
	return v
}

// JadeOf returns the game that a state shows, in which the pieces are listed in
// the order played. Before the game begins, it is the empty board.
func JadeOf(s *table.State) (*jade.Game, error) {
	rules, err := jadeRules(s.Setup)
	if err != nil {
		return nil, err
	}
	game, err := jade.New(rules)
	if err != nil || s.View == nil {
		return game, err
	}
	for _, piece := range s.View.Pieces {
		if move, err := jade.ParseMove(piece.At + piece.Kind); err != nil || game.Play(move) != nil {
			return nil, errView
		}
	}
	return game, nil
}
