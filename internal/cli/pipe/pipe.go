// Package pipe lets a script play a seat. It reads one action from each line of input, and writes what happens as one
// JSON object on each line of output. It implements "jadewar join -pipe". Start with [Run].
package pipe

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"jadewar/internal/server/hall"
	"jadewar/table"
)

// maxLineLength is the length in bytes of the longest line of input that is accepted.
const maxLineLength = 4096

// A client holds the state of one call of Run.
type client struct {
	seat     table.Seat
	mirror   table.Mirror   // What the seat knows, rebuilt from its updates.
	location *hall.Location // Where the member is in the club. It is nil unless the seat is at a club.
	created  int            // The number of the tournament that the member created last.

	encoder  *json.Encoder
	writeErr error // The first error from writing the output.

	lastAction      table.Action
	awaitingAnswer  bool // The table has not answered lastAction yet.
	positionWritten bool // The position has been written since lastAction was sent.
}

// Run plays a seat until the sitting ends, ctx is cancelled, or the input ends and every action has been answered.
// An onlooker needs no input, so for one the end of the input does not stop Run.
func Run(ctx context.Context, seat table.Seat, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	c := &client{seat: seat, encoder: json.NewEncoder(out)}
	c.encoder.SetEscapeHTML(false)
	input := readLines(ctx, in)
	for {
		c.processUpdates()
		if c.mirror.End != nil || c.writeErr != nil {
			return c.exitError()
		}
		// The next line is read only after the previous action has been answered. A nil channel is never ready.
		lines := input
		if c.awaitingAnswer {
			lines = nil
		}
		select {
		case <-ctx.Done():
			return nil
		case <-seat.Ready():
		case line, ok := <-lines:
			if !ok {
				if c.mirror.Seat != table.Onlooker {
					return nil
				}
				input = nil // An onlooker goes on watching. The line is empty, so sendAction ignores it.
			}
			c.processUpdates()
			c.sendAction(line)
		}
	}
}

// exitError returns the error with which Run ends. A player who quits or leaves is not an error.
func (c *client) exitError() error {
	end := c.mirror.End
	if end != nil && !errors.Is(end, table.ErrQuit) && !errors.Is(end, table.ErrLeft) {
		return end
	}
	return c.writeErr
}

// sendAction parses a line of input and sends it to the table. It ignores a blank line.
func (c *client) sendAction(line string) {
	const byteOrderMark = "\ufeff"
	if len(line) > maxLineLength {
		c.write(message{Error: "that line is longer than the limit of 4096 bytes", Code: "too-long"})
		return
	}
	line = strings.TrimSpace(strings.TrimPrefix(line, byteOrderMark))
	if line == "" {
		return
	}
	action := table.ParseAction(line)
	if c.location != nil {
		action = hall.ParseAction(line)
	}
	action.ID = c.lastAction.ID + 1
	// Seen lets the table refuse an action that was meant for an earlier position. After a game has ended it is left
	// out of most actions, because a script may already know of the next game before this seat does.
	if !c.mirror.Over() || action.Verb == table.NewGame || action.Verb == table.Undo {
		action.Seen = c.mirror.Moment
	}
	c.lastAction = action
	c.awaitingAnswer = true
	c.positionWritten = false
	c.seat.Send(action)
}

// readLines sends the lines of in on a channel, which it closes at the end of the input.
func readLines(ctx context.Context, in io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		// The extra byte lets sendAction see that a truncated line was too long.
		reader := bufio.NewReaderSize(in, maxLineLength+1)
		for {
			line, err := readTruncatedLine(reader)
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

// readTruncatedLine reads one line, and discards whatever does not fit in the reader's buffer.
func readTruncatedLine(reader *bufio.Reader) (string, error) {
	start, hasMore, err := reader.ReadLine()
	if err != nil {
		return "", err
	}
	line := string(start)
	for hasMore {
		_, hasMore, _ = reader.ReadLine()
	}
	return line, nil
}
