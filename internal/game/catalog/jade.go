package catalog

import (
	"cmp"
	"strconv"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/jade"
	"jadewar/table"
)

// resigned is the cause of a [table.Defeat] by resignation. Jade uses the same word as the war.
const resigned = "surrendered"

// JadeName is Jade's name in a set-up.
const JadeName = "jade"

// These boards give the two roles much closer chances than the default 9x11 does. See docs/reference/jade.md.
var (
	// FairJadeSize is the board of quick games, and of a club's "find".
	FairJadeSize = jade.Size{Rows: 8, Cols: 11}
	// SmallJadeSize is the board of a newcomer's first games.
	SmallJadeSize = jade.Size{Rows: 6, Cols: 8}
)

var jadeEntry = Entry{
	Name:           JadeName,
	Summary:        i18n.N("play Jade"),
	HostSummary:    i18n.N("play Jade, with seat 1 open to the network"),
	Options:        jadeOptions,
	Rated:          ratedJade,
	ResignWord:     "resign",
	LooksLikeMoves: looksLikeJadeMoves,
	IsPartialMove:  partialJadeMove.MatchString,
	open: func(setup table.Setup) (table.Game, error) {
		rules, err := JadeRules(setup)
		return Jade(rules), err
	},
}

var jadeOptions = []Option{
	{Name: "size", Usage: i18n.N("the board, as `ROWSxCOLS`, each from 3 to 26 (9x11)")},
	{Name: "first", Usage: i18n.N("the `ROLE` that moves first: cross or parallel (cross)")},
}

// JadeRules parses a setup's options "size" and "first".
func JadeRules(setup table.Setup) (rules jade.Rules, err error) {
	if err := checkOptions(setup, jadeOptions); err != nil {
		return rules, err
	}
	rules.Size, err = jade.ParseSize(cmp.Or(setup.Options["size"], jade.DefaultSize().String()))
	if err != nil {
		return rules, err
	}
	rules.First, err = jade.ParseRole(cmp.Or(setup.Options["first"], "cross"))
	return rules, err
}

// Jade returns a game of Jade for a table.
func Jade(rules jade.Rules) table.Game { return jadeGame{rules: rules} }

// jadeGame implements [table.Game].
type jadeGame struct{ rules jade.Rules }

func (g jadeGame) Setup() table.Setup {
	return table.Setup{Game: JadeName, Options: map[string]string{
		"size": g.rules.Size.String(), "first": strings.ToLower(g.rules.First.String()),
	}}
}

func (jadeGame) Traits() table.Traits {
	return table.Traits{Seats: []int{0, 1}, Undo: true, Swaps: true}
}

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

// Next returns the next game of a sitting, which has the same rules. The players change sides for it.
func (g jadeGame) Next() (next table.Game, swap bool) { return g, true }

// jadeMatch implements [table.Match].
type jadeMatch struct {
	game    *jade.Game
	forfeit []table.Defeat // It has one element if a player resigned or ran out of time, and is otherwise nil.
}

func (m *jadeMatch) Turn() (seat int, playing bool) {
	_, won := m.game.Winner()
	return int(m.game.Turn()), !won && m.forfeit == nil
}

func (m *jadeMatch) Stuck() bool        { return false }
func (m *jadeMatch) Defeated(int) bool  { return false }
func (m *jadeMatch) Clone() table.Match { return &jadeMatch{game: m.game.Clone(), forfeit: m.forfeit} }

func (m *jadeMatch) Apply(step table.Step) (event table.Event, err error) {
	turn, playing := m.Turn()
	switch {
	case m.forfeit != nil, !playing && step.Verb != table.Undo:
		// A winning move can be taken back, but a forfeit is final.
		return event, jade.ErrOver
	case step.Verb == table.Move:
		move, err := jade.ParseMove(step.Move)
		if err != nil {
			return event, err
		}
		event.Step = table.Step{Verb: table.Move, Seat: turn, Move: move.String()}
		return event, m.game.Play(move)
	case step.Seat != 0 && step.Seat != 1:
		return event, table.ErrNoSeat.With(strconv.Itoa(step.Seat))
	case step.Verb == table.Undo:
		err = m.undo(jade.Role(step.Seat))
	case step.Verb == table.Surrender && step.Outcome == table.TimedOut:
		m.forfeit = []table.Defeat{{Seat: step.Seat, Cause: table.TimedOut}}
	case step.Verb == table.Surrender:
		m.forfeit = []table.Defeat{{Seat: step.Seat, Cause: resigned}}
	case step.Verb == table.Skip && step.Seat == turn:
		m.forfeit = []table.Defeat{{Seat: step.Seat, Cause: table.TimedOut}}
	case step.Verb == table.Skip:
		err = errSkipOutOfTurn.With(strconv.Itoa(step.Seat))
	default:
		err = table.ErrVerb.With(text.Quote(string(step.Verb)))
	}
	return table.Event{Step: step, Defeats: m.forfeit}, err
}

// undo takes back a player's last move, and the opponent's reply if there is one.
func (m *jadeMatch) undo(role jade.Role) error {
	count := 1
	if m.game.Turn() == role {
		count = 2
	}
	if m.game.Played() < count {
		return table.ErrNoUndo
	}
	for range count {
		m.game.Undo()
	}
	return nil
}

func (m *jadeMatch) View(viewer int) table.View {
	moves := m.game.Moves()
	v := table.View{Position: basePosition(JadeName, len(moves), m), Defeats: m.forfeit}
	for _, move := range moves {
		v.Pieces = append(v.Pieces, table.Piece{At: move.Cell.String(), Kind: move.Stone.String()})
	}
	if winner, won := m.game.Winner(); won {
		v.Winners = []int{int(winner)}
	} else if m.forfeit != nil {
		v.Winners = []int{1 - m.forfeit[0].Seat} // The other of seats 0 and 1 wins.
	} else if viewer == table.Referee || v.OnTurn(viewer) {
		for _, move := range m.game.Legal() {
			v.Legal = append(v.Legal, move.String())
		}
	}
	return v
}
