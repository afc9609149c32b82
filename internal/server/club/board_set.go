package club

import (
	"errors"
	"os"
	"slices"
	"sync"
	"time"

	"jadewar/internal/game/correspondence"
	"jadewar/internal/game/record"
	"jadewar/internal/refusal"
	"jadewar/internal/server/club/store"
	"jadewar/internal/server/hall"
	"jadewar/table"
)

const day = 24 * time.Hour

var errUndoTooLate = refusal.New("undo-late", "your time for that move has run out, so it cannot be taken back")

// A board is a game by correspondence, as it stood when it was read.
type board struct {
	store.Board
	game *record.Record
	due  time.Time // The player on turn loses at this time. It is zero once the game is over.
	// messageErr says why the message that came with the latest move was not stored.
	messageErr error
}

// A position is what the lists of boards need to know from a board's file.
type position struct {
	moves int // the number of moves made so far
	turn  int // the seat that moves next
	over  bool
	// hasMoved says whether each seat has made a move, even one that it then took back.
	hasMoved [2]bool
}

func positionOf(game *record.Record) position {
	turn, playing := game.Match.Turn()
	p := position{moves: game.Match.View(table.Onlooker).Moves, turn: turn, over: !playing}
	for _, step := range game.Steps {
		if step.Verb == table.Move {
			p.hasMoved[step.Seat] = true
		}
	}
	return p
}

// isChallengeFor reports whether the other player asked for a board's game, and a seat has not moved in it yet.
func (p position) isChallengeFor(seat int, row store.Board) bool {
	return seat != row.Challenger && !p.hasMoved[seat]
}

func timePerMove(b store.Board) time.Duration { return time.Duration(b.Days) * day }

// A boardSet keeps the files of the correspondence boards and their deadlines in the database consistent.
// It has its own lock, so that housekeeping can read boards without holding the club's.
//
// A position's deadline is written before the move that leads to it. So whenever the club crashes, the position in a
// board's file has its deadline, and an undo goes back to a position whose deadline is unchanged.
type boardSet struct {
	files correspondence.Boards
	store *store.Store

	mu sync.Mutex
	// positions has each open board that could be read, by number, so that listing boards reads no file.
	positions map[int]position
	// failed has the boards whose turn must start again because of a failure, and could not be restarted yet.
	failed map[int]bool
}

func newBoardSet(dir Dir, db *store.Store) *boardSet {
	return &boardSet{
		files:     correspondence.Boards{Dir: dir.path(boardsFolder)},
		store:     db,
		positions: map[int]position{},
		failed:    map[int]bool{},
	}
}

// noteError restarts a board's turn if its storage has failed, and returns the error. A refusal is not a failure.
func (s *boardSet) noteError(row store.Board, err error) error {
	if errors.Is(err, correspondence.ErrNoBoard) {
		err = errGameFileMissing
	}
	if !isRefusal(err) {
		// The next sweep tries again if the database is failing too.
		_ = s.restartTurn(row)
	}
	return err
}

// restartTurn gives the player on turn their full time again, because they may have been unable to move.
func (s *boardSet) restartTurn(row store.Board) error {
	s.failed[row.Number] = true
	if err := s.store.PostponeDeadlines(row.Number, time.Now().Add(timePerMove(row))); err != nil {
		return err
	}
	delete(s.failed, row.Number)
	return nil
}

// noteFailure remembers that a player's action at a board was refused because the database failed.
func (s *boardSet) noteFailure(number int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failed[number] = true
}

func (s *boardSet) read(row store.Board) (*board, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.readLocked(row)
}

func (s *boardSet) readLocked(row store.Board) (*board, error) {
	game, err := s.files.Read(row.Number)
	if err != nil {
		delete(s.positions, row.Number)
		return nil, s.noteError(row, err)
	}
	if row.Over && !isOver(game) {
		return nil, errOtherGame
	}
	return s.withDeadline(row, game)
}

// withDeadline returns a board whose file has just been read or written.
func (s *boardSet) withDeadline(row store.Board, game *record.Record) (*board, error) {
	b := &board{Board: row, game: game}
	current := positionOf(game)
	if current.over {
		delete(s.positions, row.Number)
		return b, nil
	}
	var err error
	b.due, err = s.store.Deadline(row.Number, current.moves)
	if err == nil && b.due.IsZero() {
		b.due, err = s.adoptDeadline(row, current.moves)
	}
	if err != nil {
		return nil, s.noteError(row, err)
	}
	s.positions[row.Number] = current
	return b, nil
}

// adoptDeadline stores a deadline for a position that has none. Release 0.2.0 took deadlines from the times of the
// files. Nothing says how long the club has been down since, so the player gets at least a day.
func (s *boardSet) adoptDeadline(row store.Board, moves int) (time.Time, error) {
	info, err := os.Stat(s.files.Path(row.Number))
	if err != nil {
		return time.Time{}, err
	}
	// The time left is counted from the file's last change, and is limited to between a day and the time per move.
	left := min(max(time.Until(info.ModTime().Add(timePerMove(row))), day), timePerMove(row))
	due := time.Now().Add(left).Truncate(time.Second)
	return due, s.store.SetDeadline(row.Number, moves, due)
}

// create starts a game on a new board, with the players in seat order. The challenger is a seat.
// A crash leaves at most an unused number and an unused file.
func (s *boardSet) create(rules table.Game, players [2]store.Member, challenger, days int) (*board, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	number, err := s.store.ReserveBoardNumber()
	if err != nil {
		return nil, err
	}
	row := store.Board{
		Number:     number,
		Members:    [2]int{players[0].ID, players[1].ID},
		Names:      [2]string{players[0].Name, players[1].Name},
		Days:       days,
		Challenger: challenger,
	}
	game, err := s.files.Create(number, rules, row.Names)
	if err != nil {
		return nil, err
	}
	if err := s.store.AddBoard(row, time.Now().Add(timePerMove(row))); err != nil {
		return nil, err
	}
	return s.withDeadline(row, game)
}

// play carries out a seat's move, undo or resignation.
func (s *boardSet) play(row store.Board, seat int, a table.Action) (*board, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	b, err := s.readLocked(row)
	if err != nil {
		return nil, err
	}
	if err := s.prepareDeadline(b, seat, a.Verb); err != nil {
		return nil, s.noteError(row, err)
	}
	game, err := s.files.ActAs(row.Number, seat, a)
	if err != nil {
		return nil, s.noteError(row, err)
	}
	delete(s.failed, row.Number)
	return s.withDeadline(row, game)
}

// prepareDeadline makes sure that the position to which an action would lead has the right deadline.
func (s *boardSet) prepareDeadline(b *board, seat int, verb table.Verb) error {
	current := positionOf(b.game)
	switch {
	case current.over:
		return nil
	case verb == table.Move && current.turn == seat:
		return s.store.SetDeadline(b.Number, current.moves+1, time.Now().Add(timePerMove(b.Board)))
	case verb != table.Undo || current.turn == seat || current.moves == 0:
		// The action is not an undo of the seat's own latest move, so it leads to no position with a deadline.
		return nil
	}
	earlier, err := s.store.Deadline(b.Number, current.moves-1)
	switch {
	case err != nil:
		return err
	case earlier.IsZero():
		// The move was made under release 0.2.0, which kept no earlier deadline.
		return s.store.SetDeadline(b.Number, current.moves-1, b.due)
	case earlier.Before(time.Now()):
		return errUndoTooLate
	}
	return nil
}

// sweep checks one open board, and makes the player on turn lose if their deadline has passed.
// It returns the board if its game is over, and otherwise nil.
func (s *boardSet) sweep(row store.Board) (*board, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failed[row.Number] {
		if err := s.restartTurn(row); err != nil {
			return nil, err
		}
	}
	if known, found := s.positions[row.Number]; found {
		due, err := s.store.Deadline(row.Number, known.moves)
		if err != nil || time.Now().Before(due) {
			return nil, err
		}
	}
	b, err := s.readLocked(row)
	switch {
	case err != nil:
		return nil, err
	case isOver(b.game):
		return b, nil
	case time.Now().Before(b.due):
		return nil, nil
	}
	game, err := s.files.TimeOut(row.Number)
	if err != nil {
		return nil, s.noteError(row, err)
	}
	return s.withDeadline(row, game)
}

// summaries lists a member's games in progress. It leaves out a board whose file cannot be read, and any challenge
// from a member whose name is among the muted ones.
func (s *boardSet) summaries(memberID int, muted []string) ([]hall.Board, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	list := []hall.Board{}
	rows, err := s.store.OpenBoardsOf(memberID)
	if err != nil {
		return list, err
	}
	for _, row := range rows {
		current, found := s.positions[row.Number]
		if !found {
			continue
		}
		due, err := s.store.Deadline(row.Number, current.moves)
		if err != nil {
			return list, err
		}
		seat := slices.Index(row.Members[:], memberID)
		board := hall.Board{
			Number:    row.Number,
			Opponent:  row.Names[1-seat], // The two seats are 0 and 1.
			Moves:     current.moves,
			YourTurn:  current.turn == seat,
			Due:       due,
			Challenge: current.isChallengeFor(seat, row),
		}
		if !board.Challenge || !slices.Contains(muted, board.Opponent) {
			list = append(list, board)
		}
	}
	return list, nil
}
