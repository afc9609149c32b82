package club

import (
	"fmt"
	"strings"
	"time"

	"jadewar/internal/club/store"
	"jadewar/internal/hall"
	"jadewar/internal/refusal"
	"jadewar/table"
)

var errCommand = refusal.New("club-command", "the commands are: jade list, jade board N, jade challenge NAME [-size=9x11] [-days=7], jade move N MOVE [MESSAGE], jade say N MESSAGE, jade undo N, jade resign N and jade rematch N")

// Command carries out a line such as jade move 7 F6o for the member who has a token, and returns what to print.
func (c *Club) Command(token, line string) (string, error) {
	m, _, err := c.store.ByKey(table.Digest(token))
	word, rest := hall.CutWord(line)
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case err != nil:
		return "", c.notSaved(err)
	case table.Verb(word) != hall.Jade:
		return "", errCommand
	case m.ID == 0:
		return "", errNotMember
	case c.closed:
		return "", table.ErrClosed
	case !c.member(m).actions.Allow():
		return "", errTooFast
	}
	said, err := c.correspond(m, rest)
	return said, c.notSaved(err)
}

// correspond carries out what follows the word jade.
func (c *Club) correspond(m store.Member, line string) (string, error) {
	verb, rest := hall.CutWord(line)
	var b *board
	var err error
	switch verb {
	case "list":
		if rest == "" {
			return c.listBoards(m), nil
		}
		err = errCommand
	case "challenge":
		b, err = c.challenge(m, rest)
	case "board":
		b, err = c.boardTyped(rest)
	case "move", "say", "undo", "resign", "rematch":
		b, err = c.commandAtBoard(m, verb, rest)
	default:
		err = errCommand
	}
	if err != nil {
		return "", err
	}
	return c.printBoard(b, m)
}

func (c *Club) commandAtBoard(m store.Member, verb, args string) (*board, error) {
	which, rest := hall.CutWord(args)
	b, seat, err := c.ownBoard(m.ID, which)
	switch {
	case err != nil:
		return nil, err
	case verb == "say":
		return b, c.leaveMessage(b, seat, rest)
	case verb == "rematch":
		return c.rematch(b)
	case verb != "move":
		return c.play(b, seat, table.ParseAction(verb))
	}
	move, message := hall.CutWord(rest)
	if b, err = c.play(b, seat, table.Action{Verb: table.Move, Text: move}); err != nil {
		return nil, err
	}
	// The move has been made, so a message that cannot be kept must not make it look refused.
	_ = c.notSaved(c.leaveMessage(b, seat, message))
	return b, nil
}

const deadlineFormat = "2006-01-02 15:04 MST"

// printBoard writes a board. Its messages are for its players alone.
func (c *Club) printBoard(b *board, reader store.Member) (string, error) {
	const messagesShown = 5
	drawn, err := c.config.Print(b.game.State(table.Onlooker))
	var out strings.Builder
	fmt.Fprintf(&out, "board %d\n%s", b.Number, drawn)
	if b.game.Result() == "" {
		fmt.Fprintf(&out, "# due by %s\n", b.due.UTC().Format(deadlineFormat))
	}
	if said := c.messages(b); reader.ID == b.Members[0] || reader.ID == b.Members[1] {
		for _, line := range said[max(len(said)-messagesShown, 0):] {
			fmt.Fprintf(&out, "# %s: %s\n", line.Name, line.Text)
		}
	}
	return out.String(), err
}

func (c *Club) listBoards(m store.Member) string {
	var list strings.Builder
	for _, b := range c.boardsOf(m) {
		turn := b.Opponent + "'s turn"
		if b.YourTurn {
			turn = "your turn"
		}
		fmt.Fprintf(&list, "board %d: against %s, move %d, %s, due by %s\n", b.Number, b.Opponent, b.Moves, turn, b.Due.In(time.UTC).Format(deadlineFormat))
	}
	if list.Len() == 0 {
		return "You have no game going on. Start one with: jade challenge NAME\n"
	}
	return list.String()
}
