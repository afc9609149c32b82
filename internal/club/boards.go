package club

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"jadewar/internal/base/text"
	"jadewar/internal/catalog"
	"jadewar/internal/club/store"
	"jadewar/internal/hall"
	"jadewar/internal/record"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// The limits on games by correspondence.
const mostBoards, mostMessages, usualDays, mostDays = 20, 500, 7, 60

const day = 24 * time.Hour

var (
	errNoBoard      = refusal.New("no-club-board", "there is no board %s at this club")
	errNotYours     = refusal.New("not-your-board", "you do not play on board %s")
	errMostBoards   = refusal.New("most-boards", "%s has 20 games by correspondence already, which is the most")
	errOpponent     = refusal.New("opponent", "challenge another member, who is a person")
	errDays         = refusal.New("days", "a move may take from 1 to 60 days")
	errMostMessages = refusal.New("most-messages", "this board has all the messages that it can keep")
)

// A board is a game by correspondence, as it stood when it was read.
type board struct {
	store.Board
	game *record.Record
	due  time.Time
}

func (c *Club) readBoard(listed store.Board) (*board, error) {
	game, err := c.boards.Read(listed.Number)
	info, errStat := os.Stat(c.boards.Path(listed.Number))
	if err := cmp.Or(err, errStat); err != nil {
		return nil, err
	}
	// The file changes with each step and at no other time, so no kill can part a move from its deadline.
	return &board{listed, game, info.ModTime().Add(time.Duration(listed.Days) * day)}, nil
}

func (c *Club) boardTyped(typed string) (*board, error) {
	n, err := number(typed)
	if err != nil {
		return nil, err
	}
	listed, err := c.store.Board(n)
	if err == nil && listed.Number == 0 {
		err = errNoBoard.With(strconv.Itoa(n))
	}
	if err != nil {
		return nil, err
	}
	return c.readBoard(listed)
}

// ownBoard is boardTyped for one of its players.
func (c *Club) ownBoard(member int, typed string) (b *board, seat int, err error) {
	if b, err = c.boardTyped(typed); err != nil {
		return nil, 0, err
	}
	if seat = slices.Index(b.Members[:], member); seat < 0 {
		return nil, 0, errNotYours.With(strconv.Itoa(b.Number))
	}
	return b, seat, nil
}

// boardsOf lists a member's games that are going on and can be read.
func (c *Club) boardsOf(m store.Member) []hall.Board {
	list := []hall.Board{}
	open, _ := c.store.OpenBoards(m.ID)
	for _, listed := range open {
		if b, err := c.readBoard(listed); err == nil {
			seat := slices.Index(b.Members[:], m.ID)
			view := b.game.Match.View(table.Onlooker)
			list = append(list, hall.Board{Number: b.Number, Opponent: b.game.Players()[1-seat].Name, Moves: view.Moves, YourTurn: view.OnTurn(seat), Due: b.due})
		}
	}
	return list
}

// challenge starts a game against the member that typed names before its flags. The challenger is Cross.
func (c *Club) challenge(m store.Member, typed string) (*board, error) {
	name, flags, hasFlags := strings.Cut(" "+typed, " -")
	opponent, err := c.find(name)
	if err != nil {
		return nil, err
	}
	set, options := flag.NewFlagSet("challenge", flag.ContinueOnError), map[string]string{}
	catalog.Find(catalog.JadeName).DefineFlags(set, options)
	days := set.Int("days", usualDays, "")
	if hasFlags {
		if err := parseFlags(set, "-"+flags); err != nil {
			return nil, err
		}
	}
	game, err := catalog.Open(table.Setup{Game: catalog.JadeName, Options: options})
	if err != nil {
		return nil, err
	}
	return c.newBoard(game, [2]store.Member{m, opponent}, *days)
}

// rematch follows a finished game with one in which the roles are swapped, unless its players have a game going on already.
func (c *Club) rematch(b *board) (*board, error) {
	if b.game.Result() == "" {
		return nil, table.ErrNotOver
	}
	open, err := c.store.OpenBoards(b.Members[0])
	if i := slices.IndexFunc(open, func(o store.Board) bool {
		return o.Number > b.Number && o.Members == [2]int{b.Members[1], b.Members[0]}
	}); i >= 0 {
		return c.readBoard(open[i])
	}
	var players [2]store.Member
	for seat := 0; seat < len(players) && err == nil; seat++ {
		players[seat], err = c.find(b.game.Players()[1-seat].Name)
		if err == nil && players[seat].ID != b.Members[1-seat] {
			err = errNoMember.With(strconv.Quote(players[seat].Name))
		}
	}
	if err != nil {
		return nil, err
	}
	return c.newBoard(b.game.Game, players, b.Days)
}

func (c *Club) newBoard(game table.Game, players [2]store.Member, days int) (*board, error) {
	switch {
	case players[0].ID == players[1].ID || players[0].Bot || players[1].Bot:
		return nil, errOpponent
	case days < 1 || days > mostDays:
		return nil, errDays
	}
	for _, p := range players {
		if open, err := c.store.OpenBoards(p.ID); err != nil || len(open) >= mostBoards {
			return nil, cmp.Or(err, error(errMostBoards.With(p.Name)))
		}
	}
	n, _, err := c.boards.Challenge(game, [2]string{players[0].Name, players[1].Name})
	listed := store.Board{Number: n, Members: [2]int{players[0].ID, players[1].ID}, Days: days}
	if err == nil {
		err = c.store.AddBoard(listed)
	}
	if err != nil {
		return nil, err
	}
	return c.boardChanged(listed)
}

// play takes a seat's move, undo or resignation.
func (c *Club) play(b *board, seat int, a table.Action) (*board, error) {
	if _, err := c.boards.Act(b.Number, b.game.Players()[seat].Name, a); err != nil {
		return nil, err
	}
	return c.boardChanged(b.Board)
}

func (c *Club) leaveMessage(b *board, seat int, said string) error {
	if said = strings.TrimSpace(text.Clean(said, table.MaxTalk)); said == "" {
		return nil
	}
	if r := c.seatOf(b.Members[seat]); r != nil && r.silent() {
		return table.ErrNoTalk
	}
	if earlier, err := c.store.Messages(b.Number); err != nil || len(earlier) >= mostMessages {
		return cmp.Or(err, error(errMostMessages))
	}
	if err := c.store.AddMessage(b.Number, seat, said); err != nil {
		return err
	}
	for _, id := range b.Members {
		if m := c.members[id]; m != nil && m.visit != nil && m.place.Board == b.Number {
			m.visit.push(table.Update{Talk: []table.Talk{{Seat: seat, Name: b.game.Players()[seat].Name, Text: said, Done: true}}})
		}
	}
	return nil
}

// boardChanged reads a board again, lists its game if that is over, and tells its players.
func (c *Club) boardChanged(listed store.Board) (*board, error) {
	b, err := c.readBoard(listed)
	if err != nil {
		return nil, err
	}
	if b.game.Result() != "" {
		// The step stands even if this fails, and the next sweep tries again.
		_ = c.notSaved(c.finish(b.game, store.Result{File: fmt.Sprintf("boards/%d.txt", b.Number), Board: b.Number, Members: b.Members[:]}))
	}
	for seat, id := range b.Members {
		if m := c.members[id]; m != nil && m.visit != nil {
			if c.introduce(m); m.place.Board == b.Number {
				m.visit.push(c.boardView(b, seat))
			}
		}
	}
	return b, nil
}

// boardView returns a board as a table would show it to a newcomer.
func (c *Club) boardView(b *board, seat int) table.Update {
	u := table.Update{Reset: true, State: b.game.State(seat), Talk: c.messages(b)}
	u.State.Moment.Number = b.Number
	for i := range u.State.Players {
		u.State.Players[i].Display = table.LAN
	}
	if replay, err := b.game.Replay(); err == nil {
		u.Events = replay.Events()
	}
	return u
}

func (c *Club) messages(b *board) []table.Talk {
	said, _ := c.store.Messages(b.Number)
	for i := range said {
		said[i].Name = b.game.Players()[said[i].Seat].Name
	}
	return said
}

func (c *Club) visitBoard(m *member, typed string) error {
	b, seat, err := c.ownBoard(m.ID, typed)
	if err = cmp.Or(err, c.checkFree(m)); err == nil {
		c.moveTo(m, hall.Place{Board: b.Number}, nil, false)
		m.visit.push(c.boardView(b, seat))
	}
	return err
}

// actAtBoard carries out a table's verb for a member who has a board before them.
func (c *Club) actAtBoard(m *member, a table.Action) error {
	b, seat, err := c.ownBoard(m.ID, strconv.Itoa(m.place.Board))
	switch {
	case err != nil:
	case a.Verb == table.Say:
		err = c.leaveMessage(b, seat, a.Text)
	case a.Verb == table.NewGame:
		if b, err = c.rematch(b); err == nil {
			err = c.visitBoard(m, strconv.Itoa(b.Number))
		}
	default:
		_, err = c.play(b, seat, a)
	}
	return err
}

func (c *Club) resignBoards(member int) error {
	open, err := c.store.OpenBoards(member)
	for _, listed := range open {
		if b, errRead := c.readBoard(listed); errRead == nil && b.game.Result() == "" {
			_, errPlay := c.play(b, slices.Index(b.Members[:], member), table.Action{Verb: table.Surrender})
			err = cmp.Or(err, errPlay)
		}
	}
	return err
}

// sweepBoards makes those lose whose time has run out.
func (c *Club) sweepBoards() {
	open, _ := c.store.OpenBoards(0)
	for _, listed := range open {
		b, err := c.readBoard(listed)
		if err != nil || b.game.Result() == "" && time.Now().Before(b.due) {
			continue
		}
		if b.game.Result() == "" {
			_, err = c.boards.TimeOut(b.Number)
		}
		if err == nil {
			_, err = c.boardChanged(listed)
		}
		_ = c.notSaved(err)
	}
}
