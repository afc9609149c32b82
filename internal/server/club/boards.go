package club

import (
	"flag"
	"slices"
	"strconv"
	"strings"

	"jadewar/internal/game/catalog"
	"jadewar/internal/refusal"
	"jadewar/internal/server/club/store"
	"jadewar/internal/server/hall"
	"jadewar/table"
)

// This file has what members do with games by correspondence. The caller of each function holds the club's lock,
// unless its comment says otherwise.

const (
	maxBoardsPerMember  = 20
	maxMessagesPerBoard = 500
	defaultDaysPerMove  = 7
	maxDaysPerMove      = 60
)

var (
	errNoBoard         = refusal.New("no-club-board", "there is no board %s at this club")
	errNotYours        = refusal.New("not-your-board", "you do not play on board %s")
	errTooManyBoards   = refusal.New("most-boards", "%s has 20 games by correspondence already, which is the most")
	errOpponent        = refusal.New("opponent", "challenge another member, who is a person")
	errHasMoved        = refusal.New("has-moved", "you have moved in that game, so it can no longer be declined")
	msgDeclined        = refusal.New("declined", "%s has declined the game on board %s")
	errDays            = refusal.New("days", "a move may take from 1 to 60 days")
	errTooManyMessages = refusal.New("most-messages", "this board has all the messages that it can keep")
	errBoardDamaged    = refusal.New("board-damaged",
		"the file of board %s is missing or damaged: tell the club's administrator")
)

func (c *Club) findBoard(typedNumber string) (*board, error) {
	number, err := parseNumber(typedNumber)
	if err != nil {
		return nil, err
	}
	return c.readBoard(number)
}

func (c *Club) readBoard(number int) (*board, error) {
	row, err := c.store.Board(number)
	if err != nil {
		return nil, err
	}
	if row.Number == 0 {
		return nil, errNoBoard.With(strconv.Itoa(number))
	}
	b, err := c.boards.read(row)
	if err != nil {
		c.log.Error("board not read", "file", boardFileName(number), "reason", redact(err))
		return nil, errBoardDamaged.With(strconv.Itoa(number))
	}
	return b, nil
}

// findOwnBoard returns a board on which a member plays, and their seat there.
func (c *Club) findOwnBoard(m *member, typedNumber string) (b *board, seat int, err error) {
	b, err = c.findBoard(typedNumber)
	if err != nil {
		return nil, 0, err
	}
	seat = slices.Index(b.Members[:], m.ID)
	if seat < 0 {
		return nil, 0, errNotYours.With(strconv.Itoa(b.Number))
	}
	return b, seat, nil
}

// challenge starts a game against a member. The text is their name, followed by flags. The challenger is Cross.
func (c *Club) challenge(req request, typed string) (*board, error) {
	// A name may contain spaces, so it runs up to the first word that starts with a dash.
	name, typedFlags, hasFlags := strings.Cut(" "+typed, " -")
	opponent, err := c.findMember(name)
	if err != nil {
		return nil, err
	}
	setup := table.Setup{Game: catalog.JadeName, Options: map[string]string{}}
	set := flag.NewFlagSet("challenge", flag.ContinueOnError)
	catalog.Find(setup.Game).DefineFlags(set, setup.Options)
	days := set.Int("days", defaultDaysPerMove, "")
	if hasFlags {
		if err := parseFlags(set, "-"+typedFlags); err != nil {
			return nil, err
		}
	}
	rules, err := catalog.Open(setup)
	if err != nil {
		return nil, err
	}
	return c.createBoard(req, rules, [2]store.Member{req.member.Member, opponent}, *days)
}

// rematch follows a finished game with one in which the roles are swapped.
// If the players have started such a game already, it returns that one.
func (c *Club) rematch(req request, b *board) (*board, error) {
	if !isOver(b.game) {
		return nil, table.ErrNotOver
	}
	swapped := [2]int{b.Members[1], b.Members[0]}
	open, err := c.store.OpenBoardsOf(b.Members[0])
	if err != nil {
		return nil, err
	}
	for _, other := range open {
		if other.Number > b.Number && other.Members == swapped {
			return c.readBoard(other.Number)
		}
	}
	var players [2]store.Member
	for seat, id := range swapped {
		players[seat], err = c.store.MemberByID(id)
		if err != nil {
			return nil, err
		}
		if players[seat].Removed {
			return nil, errNoMember.With(strconv.Quote(players[seat].Name))
		}
	}
	return c.createBoard(req, b.game.Game, players, b.Days)
}

// createBoard starts a game by correspondence, unless the request was resent and has started it already.
func (c *Club) createBoard(req request, rules table.Game, players [2]store.Member, days int) (*board, error) {
	latest, err := c.store.LatestBoardOf([2]int{players[0].ID, players[1].ID})
	if err != nil {
		return nil, err
	}
	// A new board changes the number of these players' latest board, which shows that a resent request took effect.
	if req.progressSince(latest) != 0 {
		return c.readBoard(latest)
	}
	if players[0].ID == players[1].ID || players[0].Bot || players[1].Bot {
		return nil, errOpponent
	}
	if days < 1 || days > maxDaysPerMove {
		return nil, errDays
	}
	if err := c.checkAllowance(req.member); err != nil {
		return nil, err
	}
	if err := c.recordRequest(req, latest); err != nil {
		return nil, err
	}
	challenger := slices.IndexFunc(players[:], func(p store.Member) bool { return p.ID == req.member.ID })
	b, err := c.boards.create(rules, players, challenger, days)
	if err != nil {
		return nil, err
	}
	c.sendBoard(b)
	return b, nil
}

// checkAllowance returns an error if a member may not take on another game. A challenge from somebody else does not
// count until the member has moved.
func (c *Club) checkAllowance(m *member) error {
	boards, err := c.boards.summaries(m.ID, nil)
	if err != nil {
		return err
	}
	if len(slices.DeleteFunc(boards, func(b hall.Board) bool { return b.Challenge })) >= maxBoardsPerMember {
		return errTooManyBoards.With(m.Name)
	}
	return nil
}

// decline cancels a board's game, as long as a seat has not moved in it.
func (c *Club) decline(req request, b *board, seat int, comment string) (*board, error) {
	if positionOf(b.game).hasMoved[seat] {
		return nil, errHasMoved
	}
	// A resignation before both sides have played cancels the game.
	return c.actAtBoard(req, b, seat, table.Action{Verb: table.Surrender}, comment)
}

// contributions counts the steps and the messages of one seat at a board. Each request there adds to this number.
func (c *Club) contributions(b *board, seat int) (int, error) {
	messages, err := c.store.Messages(b.Board)
	count := 0
	for _, message := range messages {
		if message.Seat == seat {
			count++
		}
	}
	for _, step := range b.game.Steps {
		// A Skip is the club's doing, when a deadline has passed.
		if step.Seat == seat && step.Verb != table.Skip {
			count++
		}
	}
	return count, err
}

// actAtBoard carries out a seat's move, undo, resignation or message, and returns the board after it.
// The comment is a message that goes with a move, or is empty.
func (c *Club) actAtBoard(req request, b *board, seat int, a table.Action, comment string) (*board, error) {
	progress, err := c.contributions(b, seat)
	if err != nil {
		return nil, err
	}
	// A request has up to two parts: the action, and then its comment. Each adds one to the seat's contributions, so
	// a resent request can carry on where it stopped.
	partsDone := req.progressSince(progress)
	if partsDone == 0 && a.Verb == table.Move && positionOf(b.game).isChallengeFor(seat, b.Board) {
		if err := c.checkAllowance(req.member); err != nil {
			return nil, err
		}
	}
	if partsDone == 0 {
		if err := c.recordRequest(req, progress); err != nil {
			c.boards.noteFailure(b.Number)
			return nil, err
		}
		if a.Verb == table.Say {
			return b, c.addMessage(req.member, b, seat, a.Text)
		}
		b, err = c.boards.play(b.Board, seat, a)
		if err != nil {
			return nil, err
		}
		// The step stands even if this fails, and the next sweep tries again.
		c.logFailure(c.settleBoard(b))
		c.sendBoard(b)
	}
	if partsDone <= 1 {
		// The move has been made, so a message that cannot be stored must not make it look refused.
		b.messageErr = c.forMember(c.addMessage(req.member, b, seat, comment))
	}
	return b, nil
}

func (c *Club) addMessage(m *member, b *board, seat int, typed string) error {
	line := cleanTalk(typed)
	if line == "" {
		return nil
	}
	// A member who is playing a war without talk could otherwise use a board to tell their ally their ranks.
	if r := c.roomOf(m.Member); r != nil && r.forbidsTalk() {
		return table.ErrNoTalk
	}
	earlier, err := c.store.Messages(b.Board)
	if err != nil {
		return err
	}
	if len(earlier) >= maxMessagesPerBoard {
		return errTooManyMessages
	}
	if err := c.store.AddMessage(b.Number, seat, line); err != nil {
		return err
	}
	for _, id := range b.Members {
		if player := c.connected(id); player != nil && player.location.Board == b.Number {
			player.conn.push(table.Update{Talk: []table.Talk{{Seat: seat, Name: m.Name, Text: line, Done: true}}})
		}
	}
	return nil
}

// settleBoard lists or cancels a board's game if it is over. It does not need the club's lock.
func (c *Club) settleBoard(b *board) error {
	if !isOver(b.game) {
		return nil
	}
	file := boardFileName(b.Number)
	// A board is not at a table, so it has the zero Table.
	if !statusOf(store.Table{}, b.game).cancelled {
		return c.addResult(b.game, store.Result{File: file, Board: b.Number, Members: b.Members[:]})
	}
	if err := c.store.CloseBoard(b.Number); err != nil {
		return err
	}
	message := msgCancelled
	if last := b.game.Steps[len(b.game.Steps)-1]; last.Verb == table.Surrender && last.Seat != b.Challenger {
		message = msgDeclined.With(b.Names[last.Seat], strconv.Itoa(b.Number))
	}
	c.announceCancelled(file, b.Members[:], message)
	return nil
}

// sendBoard tells a board's players that it has changed.
func (c *Club) sendBoard(b *board) {
	for seat, id := range b.Members {
		m := c.connected(id)
		if m == nil {
			continue
		}
		c.sendProfile(m)
		if m.location.Board == b.Number {
			m.conn.push(c.boardSnapshot(b, seat))
		}
	}
}

// boardSnapshot returns a board in the form in which a table sends its whole state to somebody who has just sat down.
func (c *Club) boardSnapshot(b *board, seat int) table.Update {
	messages, err := c.store.Messages(b.Board)
	c.logFailure(err)
	u := table.Update{Reset: true, State: b.game.State(seat), Talk: messages}
	u.State.Moment.Number = b.Number
	for i := range u.State.Players {
		u.State.Players[i].Display = table.LAN
	}
	if replay, err := b.game.Replay(); err == nil {
		u.Events = replay.Events()
	}
	return u
}

// openBoard takes a member to one of their boards, where they can play as they would at a table.
func (c *Club) openBoard(m *member, typedNumber string) error {
	b, seat, err := c.findOwnBoard(m, typedNumber)
	if err != nil {
		return err
	}
	if err := c.checkUnseated(m); err != nil {
		return err
	}
	c.moveTo(m, hall.Location{Board: b.Number}, nil, false /* playing */)
	m.conn.push(c.boardSnapshot(b, seat))
	return nil
}

// actAtOpenBoard carries out one of a table's verbs for a member who has a board open.
func (c *Club) actAtOpenBoard(req request, a table.Action) error {
	m := req.member
	b, seat, err := c.findOwnBoard(m, strconv.Itoa(m.location.Board))
	if err != nil {
		return err
	}
	if a.Verb != table.NewGame {
		_, err := c.actAtBoard(req, b, seat, a, "")
		return err
	}
	return c.once(req, b.Number, func() error {
		// The call of once already keeps a resent request from taking effect twice, so rematch gets one without an ID.
		next, err := c.rematch(request{member: m}, b)
		if err != nil {
			return err
		}
		return c.openBoard(m, strconv.Itoa(next.Number))
	})
}
