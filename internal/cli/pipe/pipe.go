// Package pipe plays a seat by lines: typed actions in, and JSON objects out.
package pipe

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"

	"jadewar/internal/server/hall"
	"jadewar/table"
)

const longestLine = 4096

// A note is any line of output but a view. None has the key game.
type note struct {
	Table    *lobby          `json:"table,omitempty"`
	Event    *table.Event    `json:"event,omitempty"`
	Talk     *table.Talk     `json:"talk,omitempty"`
	Question *table.Question `json:"question,omitempty"`
	Declined *int            `json:"declined,omitempty"`
	Notice   *table.Notice   `json:"notice,omitempty"`
	Link     string          `json:"link,omitempty"`
	Done     table.Verb      `json:"done,omitempty"`
	Number   int             `json:"number,omitempty"` // of the club's table that was opened or found
	Error    string          `json:"error,omitempty"`
	Code     string          `json:"code,omitempty"`
	End      string          `json:"end,omitempty"`
}

// lobby is who sits where, and what they play.
type lobby struct {
	Seat    int            `json:"seat"`
	Number  int            `json:"number"`
	Setup   table.Setup    `json:"setup"`
	Players []table.Player `json:"players"`
	Layout  string         `json:"layout,omitempty"`
}

type session struct {
	table.Mirror
	seat    table.Seat
	out     *json.Encoder
	failure error        // the first failure to write
	asked   table.Action // the latest action
	waiting bool         // for its answer
	shown   bool         // a view has been written since
	club    *hall.Place  // where the member is; nil unless the seat is a club's
}

// Run plays until the sitting ends, ctx ends, or a player's input ends and has all been answered.
func Run(ctx context.Context, seat table.Seat, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &session{seat: seat, out: json.NewEncoder(out)}
	s.out.SetEscapeHTML(false)
	input := readLines(ctx, in)
	for s.catchUp(); s.End == nil && s.failure == nil; s.catchUp() {
		lines := input
		if s.waiting {
			lines = nil
		}
		select {
		case <-ctx.Done():
			return nil
		case <-seat.Ready():
		case line, more := <-lines:
			if !more && s.Seat != table.Onlooker {
				return nil
			} else if !more {
				input = nil
			}
			s.catchUp()
			s.send(line)
		}
	}
	if s.End != nil && !errors.Is(s.End, table.ErrQuit) && !errors.Is(s.End, table.ErrLeft) {
		return s.End
	}
	return s.failure
}

// readLines cuts a line short one byte past the limit.
func readLines(ctx context.Context, in io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for reader := bufio.NewReaderSize(in, longestLine+1); ; {
			start, more, err := reader.ReadLine()
			line := string(start)
			for more && err == nil {
				_, more, _ = reader.ReadLine()
			}
			if err != nil {
				return
			}
			select {
			case lines <- line:
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}

func (s *session) send(line string) {
	if len(line) > longestLine {
		write(s, note{Error: "that line is longer than the limit of 4096 bytes", Code: "too-long"})
		return
	}
	line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
	if line == "" {
		return
	}
	action := table.ParseAction(line)
	if s.club != nil {
		action = hall.ParseAction(line)
	}
	action.ID = s.asked.ID + 1
	// A script may know of a new game before this seat has heard of it.
	if !s.Over() || action.Verb == table.NewGame || action.Verb == table.Undo {
		action.Seen = s.Moment
	}
	s.asked, s.waiting, s.shown = action, true, false
	s.seat.Send(action)
}

func write[T note | table.Position | hall.News](s *session, line T) {
	s.failure = cmp.Or(s.failure, s.out.Encode(line))
}

func lobbyOf(s *table.State) *lobby {
	return &lobby{s.Seat, s.Moment.Number, s.Setup, s.Players, s.Layout}
}

func (s *session) catchUp() {
	for _, u := range s.seat.Take() {
		before, wasLost := s.State, s.Lost
		s.Apply(u)
		news, isNews := hall.Read(u)
		if news.At != nil {
			s.club, s.Mirror, before = news.At, table.Mirror{}, table.State{}
		}
		if s.Lost != wasLost {
			write(s, note{Link: map[bool]string{true: "lost", false: "back"}[s.Lost]})
		}
		if isNews {
			write(s, news)
		}
		if now := lobbyOf(&s.State); !reflect.DeepEqual(now, lobbyOf(&before)) {
			write(s, note{Table: now})
		}
		s.tell(u)
		asking := !reflect.DeepEqual(s.Question, before.Question)
		if asking && s.Question != nil {
			write(s, note{Question: s.Question})
		}
		if u.Reset || before.View == nil || s.Moment != before.Moment || asking {
			s.showView()
		}
		s.conclude(u)
	}
}

func (s *session) showView() {
	s.shown = s.View != nil
	if s.shown {
		write(s, s.View.Position)
	}
}

func (s *session) tell(u table.Update) {
	for _, event := range u.Events {
		write(s, note{Event: &event})
	}
	for _, talk := range u.Talk {
		if talk.Done {
			write(s, note{Talk: &talk})
		}
	}
	if u.Notice != nil && u.Notice.Verb == table.No {
		write(s, note{Declined: &u.Notice.Seat})
	} else if u.Notice != nil {
		write(s, note{Notice: u.Notice})
	}
}

func (s *session) conclude(u table.Update) {
	if u.Answer != nil && s.waiting && u.Answer.ID == s.asked.ID {
		s.waiting = false
		if u.Answer.Refusal != nil {
			write(s, note{Error: u.Answer.Refusal.Error(), Code: u.Answer.Refusal.Code})
		} else {
			if !s.shown {
				s.showView()
			}
			done := note{Done: s.asked.Verb}
			if s.club != nil && (done.Done == hall.Open || done.Done == hall.Find) {
				done.Number = s.club.Table
			}
			write(s, done)
		}
	}
	if u.End != nil {
		write(s, note{End: u.End.Error(), Code: u.End.Code})
	}
}
