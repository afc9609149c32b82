package cli

import (
	"fmt"
	"strconv"
	"strings"

	"jadewar/internal/base/text"
	"jadewar/internal/game/correspondence"
	"jadewar/internal/game/record"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui"
)

func (r *run) boards() correspondence.Boards { return correspondence.Boards{Dir: r.home.Boards()} }

func (r *run) challenge(users []string) error {
	for seat, user := range users {
		if err := record.CheckName(user); err != nil {
			return usageError{err}
		} else if table.CleanName(user) == "" {
			return usagef("each user needs a name")
		}
		if _, err := jade.ParseRole(r.flags.options["first"]); err != nil && strings.EqualFold(r.flags.options["first"], user) {
			r.flags.options["first"] = strconv.Itoa(seat)
		}
	}
	if strings.EqualFold(table.CleanName(users[0]), table.CleanName(users[1])) {
		return usagef("the two users need different names")
	}
	game, err := games.Open(table.Setup{Game: games.JadeName, Options: r.flags.options})
	if err != nil {
		return usageError{err}
	}
	board, rec, err := r.boards().Challenge(game, [2]string(users))
	if err != nil {
		return err
	}
	return r.printNumbered(board, rec)
}

// onBoard makes a command whose first argument is the number of a board.
func onBoard(do func(r *run, board int, args []string) error) func(*run, []string) error {
	return func(r *run, args []string) error {
		board, err := strconv.Atoi(args[0])
		if err != nil {
			return usagef("%s is not the number of a board: see jadewar jade list", text.Quote(args[0]))
		}
		return do(r, board, args[1:])
	}
}

// boardAction makes the command that takes a user's action.
func boardAction(verb table.Verb) func(*run, []string) error {
	return onBoard(func(r *run, board int, args []string) error {
		rec, err := r.boards().Act(board, args[0], table.Action{Verb: verb, Text: strings.Join(args[1:], "")})
		if err != nil {
			return err
		}
		return r.printNumbered(board, rec)
	})
}

func (r *run) board(board int, _ []string) error {
	rec, err := r.boards().Read(board)
	if err != nil {
		return err
	}
	return r.printNumbered(board, rec)
}

func (r *run) printNumbered(board int, rec *record.Record) error {
	r.warn(rec.TornNotice(fmt.Sprint("board ", board)))
	if err := r.print(fmt.Sprintln("board", board)); err != nil {
		return err
	}
	return r.printBoard(rec.State(table.Onlooker))
}

func (r *run) listBoards([]string) error {
	boards, err := r.boards().Numbers()
	if err != nil {
		return err
	}
	var list strings.Builder
	l := r.language()
	for _, board := range boards {
		rec, err := r.boards().Read(board)
		if err != nil {
			r.warn(err)
			continue
		}
		s := rec.State(table.Onlooker)
		var standing string
		if s.Over() {
			standing = l.T("%s wins", [...]string{l.T("Cross"), l.T("Parallel")}[s.View.Winners[0]])
		} else {
			standing = l.T("%s to move", s.Player(*s.View.Turn).Name)
		}
		list.WriteString(l.T("board %d: %s (Cross) v %s (Parallel), %s, move %d, %s",
			board, s.Player(0).Name, s.Player(1).Name, s.Setup.Options["size"], s.View.Moves, standing) + "\n")
	}
	if len(boards) == 0 {
		list.WriteString(l.T("There are no boards yet. Start one with: jadewar jade challenge USER1 USER2") + "\n")
	}
	return r.print(list.String())
}

// openBoard shows a board in the full screen: to play on as a user, or else to step through.
func (r *run) openBoard(board int, user []string) error {
	rec, err := r.boards().Read(board)
	if err != nil {
		return err
	}
	return r.screens(func(b *backend, options *tui.Options) (err error) {
		if len(user) == 0 {
			options.Replay, err = b.replayOf(r.boards().Path(board), rec)
			return err
		}
		seat, err := r.boards().Sit(board, user[0])
		options.Sitting = &tui.Sitting{Seats: []table.Seat{seat}, Verbs: []table.Verb{table.Move, table.Undo, table.Surrender, table.Quit}}
		return err
	})
}
