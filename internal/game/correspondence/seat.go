package correspondence

import (
	"sync"
	"time"

	"jadewar/internal/base/crash"
	"jadewar/internal/base/periodic"
	"jadewar/internal/base/queue"
	"jadewar/internal/game/record"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// pollInterval is how often an open board's file is read, to find the opponent's move.
const pollInterval = time.Second

// A seat is a [table.Seat] at a board, which here means a numbered correspondence game. It lets that game be played on
// the screens. It locks the board's file only while it makes a move, so the opponent can go on playing with commands.
type seat struct {
	boards    Boards
	board     int // the number of the correspondence game
	number    int // the user's seat number in the game
	user      string
	updates   *queue.Queue[table.Update]
	closed    chan struct{}
	closeOnce sync.Once

	mu        sync.Mutex
	stepsSent int // the number of steps in the latest state that was queued, or -1 before the first
}

// Sit returns a user's seat at a board.
func (b Boards) Sit(board int, user string) (table.Seat, error) {
	r, err := b.Read(board)
	if err != nil {
		return nil, err
	}
	number, err := seatOf(r, board, user)
	if err != nil {
		return nil, err
	}
	s := &seat{
		boards:    b,
		board:     board,
		number:    number,
		user:      user,
		updates:   queue.New[table.Update](),
		closed:    make(chan struct{}),
		stepsSent: -1,
	}
	s.pushUpdate(r, nil)
	go func() {
		if err := crash.Catch(func() { periodic.Run(pollInterval, s.closed, s.poll) }); err != nil {
			s.updates.Push(table.Update{End: refusal.From(err)})
		}
	}()
	return s, nil
}

func (s *seat) poll() {
	if r, err := s.boards.Read(s.board); err == nil {
		s.pushUpdate(r, nil)
	}
}

// pushUpdate queues an update with the answer, and with the record's state if that is new. Either argument may be nil.
func (s *seat) pushUpdate(r *record.Record, answer *table.Answer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	u := table.Update{Answer: answer}
	if r != nil && len(r.Steps) > s.stepsSent {
		s.stepsSent = len(r.Steps)
		u.State = r.State(s.number)
	} else if answer == nil {
		return
	}
	s.updates.Push(u)
}

func (s *seat) Send(a table.Action) {
	if a.Verb == table.Type {
		return // A board has no talk, and a half-typed line needs no refusal.
	}
	answer := &table.Answer{ID: a.ID}
	r, err := s.boards.Act(s.board, s.user, a)
	if err != nil {
		answer.Refusal = refusal.From(err)
		s.pushUpdate(nil, answer)
		return
	}
	s.pushUpdate(r, answer)
}

func (s *seat) Ready() <-chan struct{} { return s.updates.Ready() }

func (s *seat) Close() { s.closeOnce.Do(func() { close(s.closed) }) }

func (s *seat) Take() []table.Update { return s.updates.Take() }
