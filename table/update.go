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
	// Close disconnects from the seat. The player is then away, and has not quit.
	Close()
}

// A RemoteSeat is a Seat whose player may be on a network connection that can fail unnoticed.
// Every seat that a Table returns implements it.
type RemoteSeat interface {
	Seat
	// Heard reports that the connection works. The argument is the moment that the player was last shown, or the zero
	// Moment if that is unknown. After the first call it must be called at least every two seconds. The clock refunds
	// a longer silence, and a player loses a turn only after a call that comes once their time has run out.
	Heard(seen Moment)
}

// An Update is a message from the table to one seat. Its parts are shared with other seats, and must not be changed.
type Update struct {
	Reset  bool     `json:"reset,omitempty"` // forget earlier events and talk
	State  *State   `json:"state,omitempty"`
	Events []Event  `json:"events,omitempty"`
	Talk   []Talk   `json:"talk,omitempty"`
	Notice *Notice  `json:"notice,omitempty"`
	Answer *Answer  `json:"answer,omitempty"`
	End    *Refusal `json:"end,omitempty"` // why this is the last update
	// Club carries a message from a club to its member. A table never reads or writes it.
	Club json.RawMessage `json:"club,omitempty"`
	// Lost says that the connection to the table has broken. An update with Reset follows when it is restored.
	Lost bool `json:"-"`
}

// A State is the table as one seat sees it.
type State struct {
	Moment       Moment    `json:"moment"`
	Seat         int       `json:"seat"` // the viewer's seat, which changes when players swap
	Setup        Setup     `json:"setup"`
	Players      []Player  `json:"players"`
	Layout       string    `json:"layout,omitempty"` // the viewer's own layout
	Notes        string    `json:"notes,omitempty"`  // the viewer's own notes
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

// A Question is a proposal that is carried out only if the seats in Waiting agree.
type Question struct {
	Verb    Verb    `json:"verb"` // Peace, Undo, Pause, Trade, Release, SeatBot or Forfeit
	By      int     `json:"by"`
	About   int     `json:"about,omitempty"` // the seat, for Trade, Release, SeatBot and Forfeit
	Bot     Display `json:"bot,omitempty"`
	Waiting []int   `json:"waiting"`
	Number  int     `json:"number,omitempty"` // counts the questions since the table was opened
}

// Stalled reports whether the open question waits only for players who are absent. Such a question does not hold up
// play: a move, another question or anyone's No ends it.
func (s *State) Stalled() bool {
	present := func(seat int) bool { return !s.Player(seat).Away && !s.Player(seat).Open }
	return s.Question != nil && !slices.ContainsFunc(s.Question.Waiting, present)
}

// A Clock is the time that was left for the current turn when the state was made.
type Clock struct {
	LeftMillis int64 `json:"leftMillis"`
	Running    bool  `json:"running"`
	Paused     bool  `json:"paused,omitempty"` // by agreement
	// BankMillis is each seat's time for the rest of the game, as of its last move.
	// It is set only if [Terms] has GameMillis.
	BankMillis [MaxSeats]int64 `json:"bankMillis,omitzero"`
}

// Left returns LeftMillis as a duration.
func (c *Clock) Left() time.Duration { return time.Duration(c.LeftMillis) * time.Millisecond }

// Talk is a line in a player's talk box.
type Talk struct {
	Seat int    `json:"seat"`
	Name string `json:"name"`
	Text string `json:"text"`
	Done bool   `json:"done,omitempty"` // otherwise it is still being typed
}

// A Notice reports something that has just happened. Its Verb is one of:
//   - No: the seat turned a question down.
//   - Release, SeatBot, Forfeit: the others decided that for the seat.
//   - Claim: someone with no token for the seat has taken over its army.
//   - Return: the seat's owner has it back.
//   - Swap: the seat's new player has taken over the first move.
type Notice struct {
	Verb Verb `json:"verb"`
	Seat int  `json:"seat"`
}

// An Answer says whether an action was carried out. It arrives after the updates for the changes that the action made.
type Answer struct {
	ID      uint64   `json:"id"`
	Refusal *Refusal `json:"refusal,omitempty"`
}

// maxTalkLines is how many finished lines of talk are remembered.
const maxTalkLines = 200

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
	if len(c.Lines) == maxTalkLines {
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

// swap updates the conversation when the players of two seats change places.
func (c *Conversation) swap(a, b int) {
	c.Typing[a], c.Typing[b] = Talk{}, Talk{}
	for i := range c.Lines {
		if seat := &c.Lines[i].Seat; *seat == a || *seat == b {
			*seat = a + b - *seat // This turns a into b, and b into a.
		}
	}
}

// A Mirror is a client's copy of everything that its seat knows. It is built by applying the seat's updates in order.
type Mirror struct {
	State
	Events []Event
	Talk   Conversation
	End    *Refusal // why the updates have ended, or nil
	Lost   bool     // The connection to the table is broken at present.
}

// Apply adds the next update to the mirror.
func (m *Mirror) Apply(u Update) {
	if u.Reset {
		m.Events = nil
		m.Talk = Conversation{}
	}
	// A lost connection stays lost until the update with Reset that follows a reconnection.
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
