package cli

import (
	"fmt"
	"strconv"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/cli/desk"
	"jadewar/internal/game/correspondence"
	"jadewar/internal/game/record"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui"
)

// This file has the commands for correspondence games of Jade. Each game is a numbered board, and each move is one
// run of the program.

// These are the seats of Jade's two roles.
const (
	crossSeat    = 0
	parallelSeat = 1
)

func (a *app) boards() correspondence.Boards { return correspondence.Boards{Dir: a.home.BoardsDir()} }

// challenge implements "jadewar jade challenge USER1 USER2".
func (a *app) challenge(args []string) error {
	users := [2]string(args) // The index is the seat, so the first user plays Cross.
	if err := checkUserNames(users); err != nil {
		return err
	}
	resolveFirstMover(a.flags.gameOptions, users)
	game, err := games.Open(table.Setup{Game: games.JadeName, Options: a.flags.gameOptions})
	if err != nil {
		return usageError{err}
	}
	number, rec, err := a.boards().Challenge(game, users)
	if err != nil {
		return err
	}
	return a.printBoard(number, rec)
}

func checkUserNames(users [2]string) error {
	for _, user := range users {
		if err := record.CheckName(user); err != nil {
			return usageError{err}
		}
		if table.CleanName(user) == "" {
			return usagef("each user needs a name")
		}
	}
	if strings.EqualFold(table.CleanName(users[0]), table.CleanName(users[1])) {
		return usagef("the two users need different names")
	}
	return nil
}

// resolveFirstMover replaces a user's name in the option "first" with their seat. The name of a role takes priority.
func resolveFirstMover(options map[string]string, users [2]string) {
	first := options["first"]
	if _, err := jade.ParseRole(first); err == nil {
		return
	}
	for seat, user := range users {
		if strings.EqualFold(first, user) {
			options["first"] = strconv.Itoa(seat)
			return
		}
	}
}

// withBoardNumber returns a command's function that parses the first argument as the number of a board, and passes
// that number and the other arguments to run.
func withBoardNumber(run func(a *app, number int, args []string) error) runFunc {
	return func(a *app, args []string) error {
		number, err := strconv.Atoi(args[0])
		if err != nil {
			return usagef("%s is not the number of a board: see jadewar jade list", text.Quote(args[0]))
		}
		return run(a, number, args[1:])
	}
}

// boardAction implements "jadewar jade move", "undo" and "resign", whose arguments are N USER [MOVE].
func boardAction(verb table.Verb) runFunc {
	return withBoardNumber(func(a *app, number int, args []string) error {
		user := args[0]
		action := table.Action{Verb: verb}
		if len(args) > 1 {
			action.Text = args[1]
		}
		rec, err := a.boards().Act(number, user, action)
		if err != nil {
			return err
		}
		return a.printBoard(number, rec)
	})
}

// showBoard implements "jadewar jade board N".
func (a *app) showBoard(number int, _ []string) error {
	rec, err := a.boards().Read(number)
	if err != nil {
		return err
	}
	return a.printBoard(number, rec)
}

// printBoard prints the number of a board and its position.
func (a *app) printBoard(number int, rec *record.Record) error {
	title := fmt.Sprint("board ", number)
	a.printError(rec.TruncationWarning(title))
	if err := a.println(title); err != nil {
		return err
	}
	return a.printPosition(rec.State(table.Onlooker))
}

// listBoards implements "jadewar jade list". It reports a board that cannot be read, and lists the others.
func (a *app) listBoards([]string) error {
	numbers, err := a.boards().Numbers()
	if err != nil {
		return err
	}
	lang := a.language()
	if len(numbers) == 0 {
		return a.println(lang.T("There are no boards yet. Start one with: jadewar jade challenge USER1 USER2"))
	}
	var b strings.Builder
	for _, number := range numbers {
		rec, err := a.boards().Read(number)
		if err != nil {
			a.printError(err)
			continue
		}
		state := rec.State(table.Onlooker)
		b.WriteString(lang.T("board %d: %s (Cross) v %s (Parallel), %s, move %d, %s",
			number, state.Player(crossSeat).Name, state.Player(parallelSeat).Name,
			state.Setup.Options["size"], state.View.Moves, boardStatus(lang, state)) + "\n")
	}
	return a.print(b.String())
}

// boardStatus says who is to move, or who has won.
func boardStatus(lang i18n.Language, state *table.State) string {
	switch {
	case !state.Over():
		return lang.T("%s to move", state.Player(*state.View.Turn).Name)
	case state.View.Winners[0] == crossSeat:
		return lang.T("%s wins", lang.T("Cross"))
	default:
		return lang.T("%s wins", lang.T("Parallel"))
	}
}

// openBoard implements "jadewar jade open N [USER]". Without a user, it opens the board as a replay.
func (a *app) openBoard(number int, args []string) error {
	rec, err := a.boards().Read(number)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		return a.runScreens(func(localDesk *desk.Local, options *tui.Options) (err error) {
			options.Replay, err = localDesk.Replay(a.boards().Path(number), rec)
			return err
		})
	}
	user := args[0]
	return a.runScreens(func(_ *desk.Local, options *tui.Options) error {
		seat, err := a.boards().Sit(number, user)
		if err != nil {
			return err
		}
		options.Sitting = &tui.Sitting{
			Seats: []table.Seat{seat},
			Verbs: []table.Verb{table.Move, table.Undo, table.Surrender, table.Quit},
		}
		return nil
	})
}
