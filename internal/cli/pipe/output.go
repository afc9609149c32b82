package pipe

import (
	"reflect"

	"jadewar/internal/server/hall"
	"jadewar/table"
)

// This file turns a seat's updates into lines of JSON. Each line is a message, a table.Position or a hall.News.

// A message is a line of output. Only a few of its fields are set at a time.
//
// No field may have the key "game", because scripts recognise a position by that key.
type message struct {
	Table      *tableInfo      `json:"table,omitempty"`
	Event      *table.Event    `json:"event,omitempty"`
	Talk       *table.Talk     `json:"talk,omitempty"`
	Question   *table.Question `json:"question,omitempty"`
	DeclinedBy *int            `json:"declined,omitempty"` // The seat that answered no to a question.
	Notice     *table.Notice   `json:"notice,omitempty"`
	Connection string          `json:"link,omitempty"`   // "lost" or "back".
	Done       table.Verb      `json:"done,omitempty"`   // The verb of an action that was accepted.
	Number     int             `json:"number,omitempty"` // The table or tournament that the action made or found.
	Error      string          `json:"error,omitempty"`  // Why an action was refused.
	Code       string          `json:"code,omitempty"`   // The refusal code of Error or End.
	End        string          `json:"end,omitempty"`    // Why the sitting ended for this seat.
}

// tableInfo says who sits at the table, and what they play.
type tableInfo struct {
	Seat       int            `json:"seat"`
	GameNumber int            `json:"number"`
	Setup      table.Setup    `json:"setup"`
	Players    []table.Player `json:"players"`
	Layout     string         `json:"layout,omitempty"`
}

func newTableInfo(state *table.State) *tableInfo {
	return &tableInfo{
		Seat:       state.Seat,
		GameNumber: state.Moment.Number,
		Setup:      state.Setup,
		Players:    state.Players,
		Layout:     state.Layout,
	}
}

// write writes a value as one line of JSON. It remembers the first error, which makes [Run] return.
func (c *client) write(value any) {
	err := c.encoder.Encode(value)
	if c.writeErr == nil {
		c.writeErr = err
	}
}

// processUpdates handles all the updates that are waiting.
func (c *client) processUpdates() {
	for _, update := range c.seat.Take() {
		c.processUpdate(update)
	}
}

// processUpdate applies an update to the mirror, and writes what has changed.
func (c *client) processUpdate(update table.Update) {
	previous := c.mirror.State
	wasDisconnected := c.mirror.Lost
	c.mirror.Apply(update)
	news, isNews := hall.ReadNews(update)
	if news.At != nil {
		// The member has moved within the club, so what was known of the previous table no longer applies.
		c.location = news.At
		c.mirror = table.Mirror{}
		previous = table.State{}
	}
	if news.Created != 0 {
		c.created = news.Created
	}

	if c.mirror.Lost != wasDisconnected {
		c.writeConnection()
	}
	if isNews {
		c.write(news)
	}
	if info := newTableInfo(&c.mirror.State); !reflect.DeepEqual(info, newTableInfo(&previous)) {
		c.write(message{Table: info})
	}
	c.writeActivity(update)

	questionChanged := !reflect.DeepEqual(c.mirror.Question, previous.Question)
	if questionChanged && c.mirror.Question != nil {
		c.write(message{Question: c.mirror.Question})
	}
	// The position is written after a reset, when the game begins, after each step, and when a question opens,
	// changes or closes.
	if update.Reset || previous.View == nil || c.mirror.Moment != previous.Moment || questionChanged {
		c.writePosition()
	}

	if update.Answer != nil && c.awaitingAnswer && update.Answer.ID == c.lastAction.ID {
		c.awaitingAnswer = false
		c.writeAnswer(update.Answer.Refusal)
	}
	if update.End != nil {
		c.write(message{End: update.End.Error(), Code: update.End.Code})
	}
}

func (c *client) writeConnection() {
	if c.mirror.Lost {
		c.write(message{Connection: "lost"})
	} else {
		c.write(message{Connection: "back"})
	}
}

// writeActivity writes the events, the finished lines of talk and the notice of an update.
func (c *client) writeActivity(update table.Update) {
	for _, event := range update.Events {
		c.write(message{Event: &event})
	}
	for _, talk := range update.Talk {
		if talk.Done {
			c.write(message{Talk: &talk})
		}
	}
	if update.Notice == nil {
		return
	}
	if update.Notice.Verb == table.No {
		c.write(message{DeclinedBy: &update.Notice.Seat})
	} else {
		c.write(message{Notice: update.Notice})
	}
}

// writePosition writes the position, if the game has begun.
func (c *client) writePosition() {
	c.positionWritten = c.mirror.View != nil
	if c.positionWritten {
		c.write(c.mirror.View.Position)
	}
}

// writeAnswer writes the answer to the last action. The refusal is nil if the action was accepted.
func (c *client) writeAnswer(refusal *table.Refusal) {
	if refusal != nil {
		c.write(message{Error: refusal.Error(), Code: refusal.Code})
		return
	}
	// During a game, scripts can rely on getting a position between an action and its acceptance.
	if !c.positionWritten {
		c.writePosition()
	}
	verb := c.lastAction.Verb
	accepted := message{Done: verb}
	if c.location != nil && (verb == hall.Open || verb == hall.Find) {
		accepted.Number = c.location.Table
	} else if verb == hall.NewTournament {
		accepted.Number = c.created
	}
	c.write(accepted)
}
