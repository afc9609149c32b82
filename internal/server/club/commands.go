package club

import (
	"fmt"
	"slices"
	"strings"

	"jadewar/internal/refusal"
	"jadewar/internal/server/club/store"
	"jadewar/internal/server/hall"
	"jadewar/table"
)

const (
	deadlineFormat = "2006-01-02 15:04 MST"
	// messagesPrinted is how many of a board's latest messages are printed with it.
	messagesPrinted = 5
)

var errCommand = refusal.New("club-command", "the commands are: jade list, jade board N, "+
	"jade challenge NAME [-size=9x11] [-days=7], jade move N MOVE [MESSAGE], jade say N MESSAGE, "+
	"jade undo N, jade decline N, jade resign N and jade rematch N")

// Command carries out a line such as "jade move 7 F6o" for the member who has a token. It returns the text to print.
func (c *Club) Command(token, line string) (string, error) {
	stored, _, err := c.store.MemberByKey(table.Digest(token))
	if err != nil {
		return "", c.forMember(err)
	}
	word, rest := hall.CutWord(line)
	if table.Verb(word) != hall.Jade {
		return "", errCommand
	}
	if stored.ID == 0 {
		return "", errNotMember
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return "", table.ErrClosed
	}
	m := c.memberState(stored)
	if err := countRequest(m.requestLimiter); err != nil {
		return "", err
	}
	output, err := c.runJadeCommand(request{member: m}, rest)
	return output, c.forMember(err)
}

// runJadeCommand carries out the part of a command that follows the word "jade".
func (c *Club) runJadeCommand(req request, line string) (string, error) {
	verb, args := hall.CutWord(line)
	var b *board
	var err error
	switch verb {
	case "list":
		if args != "" {
			return "", errCommand
		}
		return c.printBoardList(req.member)
	case "challenge":
		b, err = c.challenge(req, args)
	case "board":
		b, err = c.findBoard(args)
	case "move", "say", "undo", "decline", "resign", "rematch":
		b, err = c.runBoardCommand(req, verb, args)
	default:
		return "", errCommand
	}
	if err != nil {
		return "", err
	}
	return c.printBoard(b, req.member)
}

// runBoardCommand carries out a command whose first argument is the number of one of the member's boards.
func (c *Club) runBoardCommand(req request, verb, args string) (*board, error) {
	typedNumber, rest := hall.CutWord(args)
	b, seat, err := c.findOwnBoard(req.member, typedNumber)
	if err != nil {
		return nil, err
	}
	switch verb {
	case "rematch":
		return c.rematch(req, b)
	case "decline":
		return c.decline(req, b, seat, rest)
	case "say":
		return c.actAtBoard(req, b, seat, table.Action{Verb: table.Say, Text: rest}, "")
	case "move":
		move, message := hall.CutWord(rest)
		return c.actAtBoard(req, b, seat, table.Action{Verb: table.Move, Text: move}, message)
	}
	// The verb is "undo" or "resign", and the rest of the line is a message.
	return c.actAtBoard(req, b, seat, table.ParseAction(verb), rest)
}

// printBoard returns a board as text. Only its players are shown its messages.
func (c *Club) printBoard(b *board, reader *member) (string, error) {
	diagram, err := c.config.Print(b.game.State(table.Onlooker))
	if err != nil {
		return "", err
	}
	var out strings.Builder
	fmt.Fprintf(&out, "board %d\n%s", b.Number, diagram)
	if statusOf(store.Table{}, b.game).cancelled {
		fmt.Fprintf(&out, "# %s\n", msgCancelled)
	} else if !isOver(b.game) {
		fmt.Fprintf(&out, "# due by %s\n", b.due.UTC().Format(deadlineFormat))
	}
	if !slices.Contains(b.Members[:], reader.ID) {
		return out.String(), nil
	}
	messages, err := c.store.Messages(b.Board)
	c.logFailure(err)
	muted, err := c.store.MutedBy(reader.ID)
	c.logFailure(err)
	messages = withoutMuted(messages, muted)
	for _, message := range messages[max(len(messages)-messagesPrinted, 0):] {
		fmt.Fprintf(&out, "# %s: %s\n", message.Name, message.Text)
	}
	if b.messageErr != nil {
		fmt.Fprintf(&out, "# your message was not sent: %s\n", b.messageErr)
	}
	return out.String(), nil
}

func (c *Club) printBoardList(m *member) (string, error) {
	muted, err := c.store.MutedBy(m.ID)
	if err != nil {
		return "", err
	}
	boards, err := c.boards.summaries(m.ID, muted)
	if err != nil {
		return "", err
	}
	if len(boards) == 0 {
		return "You have no game going on. Start one with: jade challenge NAME\n", nil
	}
	var list strings.Builder
	for _, b := range boards {
		turn := b.Opponent + "'s turn"
		if b.YourTurn {
			turn = "your turn"
		}
		fmt.Fprintf(&list, "board %d: against %s, move %d, %s, due by %s\n",
			b.Number, b.Opponent, b.Moves, turn, b.Due.UTC().Format(deadlineFormat))
	}
	return list.String(), nil
}
