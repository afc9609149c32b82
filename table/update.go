package table

import (
	"encoding/json"
	"slices"
	"time"
)

// A Seat is one player's, or one onlooker's, connection to a table.
type Seat interface {
	// Send hands over an action. Its answer comes in an Update.
	Send(Action)
	// Ready receives whenever there may be updates to take.
	Ready() <-chan struct{}
	// Take returns the updates that have arrived, oldest first. It does not wait.
	Take() []Update
	// Close lets go of the seat. The player is then away, and has not quit.
	Close()
}

// A RemoteSeat is a Seat whose player may be at the far end of a link that can
// die unnoticed. The seats that a Table gives out are all of this kind.
type RemoteSeat interface {
	Seat
	// Heard says that the link works, and what the player has last been shown,
	// if that is known. Once called, it must be called at least every two
	// seconds: the clock gives a longer silence back, and a turn is not lost
	// until the link has been heard to work after its time ran out.
	Heard(seen Moment)
}

// An Update is news for one seat. Its parts are shared, and must not be changed.
type Update struct {
	Reset  bool     `json:"reset,omitempty"` // forget earlier events and talk
	State  *State   `json:"state,omitempty"`
	Events []Event  `json:"events,omitempty"`
	Talk   []Talk   `json:"talk,omitempty"`
	Notice *Notice  `json:"notice,omitempty"`
	Answer *Answer  `json:"answer,omitempty"`
	End    *Refusal `json:"end,omitempty"` // why this is the last update
	// Club is the news of a club at which the table stands, which no table reads or writes.
	Club json.RawMessage `json:"club,omitempty"`
	// Lost says that the way to the table is cut. An update with Reset follows once it is mended.
	Lost bool `json:"-"`
}

// A State is the table as one seat sees it.
type State struct {
	Moment       Moment    `json:"moment"`
	Seat         int       `json:"seat"` // the viewer's; it changes when players swap
	Setup        Setup     `json:"setup"`
	Players      []Player  `json:"players"`
	Layout       string    `json:"layout,omitempty"` // the viewer's own
	Notes        string    `json:"notes,omitempty"`  // the viewer's own
	View         *View     `json:"view,omitempty"`   // nil until the game begins
	Question     *Question `json:"question,omitempty"`
	Clock        *Clock    `json:"clock,omitempty"`
	ClockMillis  int64     `json:"clockMillis,omitempty"` // the time for each move
	NoDeductions bool      `json:"noDeductions,omitempty"`
	Terms        Terms     `json:"terms,omitzero"`
	Swapped      bool      `json:"swapped,omitempty"` // the players have changed sides in this game
}

// Player returns the player in a seat, or the zero Player.
func (s *State) Player(seat int) Player {
	for _, p := range s.Players {
		if p.Seat == seat {
			return p
		}
	}
	return Player{}
}

// Playing reports whether a game has begun and is not over.
func (s *State) Playing() bool { return s.View != nil && !s.View.Over }

// Over reports whether the game has ended.
func (s *State) Over() bool { return s.View != nil && s.View.Over }

// Networked reports whether any seat is for a guest.
func (s *State) Networked() bool {
	return slices.ContainsFunc(s.Players, func(p Player) bool { return p.Display == LAN || p.StandIn })
}

// A Question is something that happens only if the others agree.
type Question struct {
	Verb    Verb    `json:"verb"` // Peace, Undo, Pause, Trade, Release, SeatBot or Forfeit
	By      int     `json:"by"`
	About   int     `json:"about,omitempty"` // the seat, for Trade, Release, SeatBot and Forfeit
	Bot     Display `json:"bot,omitempty"`
	Waiting []int   `json:"waiting"`
	Number  int     `json:"number,omitempty"` // counts the questions since the table was opened
}

// Stalled reports whether a question waits only for players who are not there.
// It then holds nobody up: a move, another question or anyone's No ends it.
func (s *State) Stalled() bool {
	present := func(seat int) bool { return !s.Player(seat).Away && !s.Player(seat).Open }
	return s.Question != nil && !slices.ContainsFunc(s.Question.Waiting, present)
}

// A Clock is the time left for the current turn, when the state was made.
type Clock struct {
	LeftMillis int64 `json:"leftMillis"`
	Running    bool  `json:"running"`
	Paused     bool  `json:"paused,omitempty"` // by agreement
	// BankMillis is each seat's time for the rest of the game, as of its last move, where the Terms keep that.
	BankMillis [MaxSeats]int64 `json:"bankMillis,omitzero"`
}

// Left returns the time that remained.
func (c *Clock) Left() time.Duration { return time.Duration(c.LeftMillis) * time.Millisecond }

// Talk is a line in a player's talk box.
type Talk struct {
	Seat int    `json:"seat"`
	Name string `json:"name"`
	Text string `json:"text"`
	Done bool   `json:"done,omitempty"` // otherwise it is still being typed
}

// A Notice tells of something that has just happened. Its Verb is one of:
//   - No: the seat turned a question down.
//   - Release, SeatBot, Forfeit: the others decided that for the seat.
//   - Claim: someone with no token for the seat has taken over its army.
//   - Return: the seat's owner has it back.
//   - Swap: the seat's new player has taken over the first move.
type Notice struct {
	Verb Verb `json:"verb"`
	Seat int  `json:"seat"`
}

// An Answer tells whether an action was carried out. The changes that it made come first.
type Answer struct {
	ID      uint64   `json:"id"`
	Refusal *Refusal `json:"refusal,omitempty"`
}

// keptTalk is how many finished lines of talk are remembered.
const keptTalk = 200

// A Conversation is the talk at a table.
type Conversation struct {
	Lines  []Talk         // finished, oldest first
	Typing [MaxSeats]Talk // unfinished, by seat
}

func (c *Conversation) add(t Talk) {
	if t.Seat < 0 || t.Seat >= MaxSeats {
		return
	}
	c.Typing[t.Seat] = t
	if !t.Done {
		return
	}
	c.Typing[t.Seat] = Talk{}
	if len(c.Lines) == keptTalk {
		c.Lines = slices.Delete(c.Lines, 0, 1)
	}
	c.Lines = append(c.Lines, t)
}

func (c *Conversation) all() []Talk {
	all := slices.Clone(c.Lines)
	for _, t := range c.Typing {
		if t.Text != "" {
			all = append(all, t)
		}
	}
	return all
}

// swap follows two players who change seats.
func (c *Conversation) swap(a, b int) {
	c.Typing[a], c.Typing[b] = Talk{}, Talk{}
	for i := range c.Lines {
		if seat := &c.Lines[i].Seat; *seat == a || *seat == b {
			*seat = a + b - *seat
		}
	}
}

// A Mirror adds a seat's updates up into all that the seat knows.
type Mirror struct {
	State
	Events []Event
	Talk   Conversation
	End    *Refusal
	Lost   bool
}

// Apply takes in the next update.
func (m *Mirror) Apply(u Update) {
	if u.Reset {
		m.Events, m.Talk = nil, Conversation{}
	}
	m.Lost = u.Lost || m.Lost && !u.Reset
	if u.State != nil {
		m.State = *u.State
	}
	m.Events = append(m.Events, u.Events...)
	for _, t := range u.Talk {
		m.Talk.add(t)
	}
	if u.End != nil {
		m.End = u.End
	}
}
