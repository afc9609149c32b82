package correspondence

import (
	"sync"
	"time"

	"jadewar/internal/base/crash"
	"jadewar/internal/base/queue"
	"jadewar/internal/base/repeat"
	"jadewar/internal/game/record"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// lookEvery is how often an open board looks for the opponent's move.
const lookEvery = time.Second

// seat is a board in the full screen. It locks the board only while it moves,
// so the opponent can go on playing by command.
type seat struct {
	boards        Boards
	board, number int
	user          string
	updates       *queue.Queue[table.Update]
	closed        chan struct{}
	closing       sync.Once

	mu    sync.Mutex
	steps int
}

// Sit returns a user's seat at a board.
func (b Boards) Sit(board int, user string) (table.Seat, error) {
	r, err := b.Read(board)
	if err != nil {
		return nil, err
	}
	s := &seat{boards: b, board: board, user: user, steps: -1, updates: queue.New[table.Update](), closed: make(chan struct{})}
	if s.number, err = seatOf(r, board, user); err != nil {
		return nil, err
	}
	s.show(r, nil)
	go func() {
		if err := crash.Catch(func() { repeat.Every(lookEvery, s.closed, s.look) }); err != nil {
			s.updates.Push(table.Update{End: refusal.From(err)})
		}
	}()
	return s, nil
}

func (s *seat) look() {
	if r, err := s.boards.Read(s.board); err == nil {
		s.show(r, nil)
	}
}

// show queues what is new in a record, if there is one, and an answer.
func (s *seat) show(r *record.Record, answer *table.Answer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	u := table.Update{Answer: answer}
	if r != nil && len(r.Steps) > s.steps {
		s.steps, u.State = len(r.Steps), r.State(s.number)
	} else if answer == nil {
		return
	}
	s.updates.Push(u)
}

func (s *seat) Send(a table.Action) {
	if a.Verb == table.Type {
		return
	}
	answer := &table.Answer{ID: a.ID}
	r, err := s.boards.Act(s.board, s.user, a)
	if err != nil {
		r, answer.Refusal = nil, refusal.From(err)
	}
	s.show(r, answer)
}

func (s *seat) Ready() <-chan struct{} { return s.updates.Ready() }
func (s *seat) Close()                 { s.closing.Do(func() { close(s.closed) }) }

func (s *seat) Take() []table.Update { return s.updates.Take() }
