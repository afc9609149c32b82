// Package correspondence lets people play Jade by correspondence, one command at a time. Each game is a numbered board,
// stored as a file in a directory that the players share. There is no authentication: anyone who can write to the
// directory can play under any name. Start reading at [Boards].
package correspondence

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/game/record"
	"jadewar/internal/game/storage"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/table/games"
)

// ErrNoBoard is the error for a board whose file is missing or empty.
var ErrNoBoard = refusal.New("no-board", "there is no board %s: see jadewar jade list")

var (
	errNotAPlayer = refusal.New("stranger", "%s does not play on board %s")
	errAnswered   = refusal.New("answered", "your last move has been answered, and cannot be taken back")
)

// Boards is the directory that holds one game file for each board.
type Boards struct{ Dir string }

const extension = ".txt"

// Path returns the path of a board's file.
func (b Boards) Path(board int) string { return filepath.Join(b.Dir, strconv.Itoa(board)+extension) }

// filePerm returns the permissions for a file in the directory: the directory's own, without the execute bits.
func (b Boards) filePerm() (fs.FileMode, error) {
	info, err := os.Stat(b.Dir)
	if err != nil {
		return 0, disk.WithPath(b.Dir, err)
	}
	return info.Mode().Perm() & 0o666, nil
}

// makeDir creates the directory if it is missing, with the same group and permissions as its parent.
func (b Boards) makeDir() error {
	if err := os.MkdirAll(filepath.Dir(b.Dir), disk.PrivateDir); err != nil {
		return disk.WithPath(b.Dir, err)
	}
	parent, err := os.Stat(filepath.Dir(b.Dir))
	if err != nil {
		return disk.WithPath(b.Dir, err)
	}
	err = os.Mkdir(b.Dir, parent.Mode().Perm())
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return disk.WithPath(b.Dir, err)
	}
	copyPermissions(b.Dir, parent)
	return nil
}

// Numbers returns the numbers of the boards, in order.
func (b Boards) Numbers() ([]int, error) {
	files, err := os.ReadDir(b.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, disk.WithPath(b.Dir, err)
	}
	var boards []int
	for _, file := range files {
		if number, err := strconv.Atoi(strings.TrimSuffix(file.Name(), extension)); err == nil {
			boards = append(boards, number)
		}
	}
	slices.Sort(boards)
	return boards, nil
}

// Challenge starts a game on a new board, numbered after the highest existing one. The first user plays Cross.
func (b Boards) Challenge(game table.Game, users [2]string) (board int, r *record.Record, err error) {
	if err := b.makeDir(); err != nil {
		return 0, nil, err
	}
	perm, err := b.filePerm()
	if err != nil {
		return 0, nil, err
	}
	lock, err := disk.WaitLock(filepath.Join(b.Dir, "numbers"), perm)
	if err != nil {
		return 0, nil, err
	}
	defer lock.Unlock()
	boards, err := b.Numbers()
	if err != nil {
		return 0, nil, err
	}
	board = slices.Max(append(boards, 0)) + 1
	r, err = b.Create(board, game, users)
	return board, r, err
}

// Create starts a game on a board whose number the caller has chosen. It never replaces an existing board.
func (b Boards) Create(board int, game table.Game, users [2]string) (*record.Record, error) {
	r := record.New(game)
	r.Date = time.Now()
	for seat, user := range users {
		r.Sitting.Place(seat).Name = table.CleanName(user)
	}
	if err := r.Begin(); err != nil {
		return nil, err
	}
	if err := b.makeDir(); err != nil {
		return nil, err
	}
	perm, err := b.filePerm()
	if err != nil {
		return nil, err
	}
	if storage.Exists(b.Path(board)) {
		return nil, disk.WithPath(b.Path(board), fs.ErrExist)
	}
	return r, disk.WriteAtomic(b.Path(board), []byte(r.Text()), perm)
}

// Read returns the game on a board.
func (b Boards) Read(board int) (*record.Record, error) {
	r, err := record.Read(b.Path(board))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNoBoard.With(strconv.Itoa(board))
	}
	if err != nil {
		return nil, err
	}
	if r.Sitting.Setup.Game != games.JadeName {
		return nil, i18n.Errorf("%s is not a game of Jade", b.Path(board))
	}
	return r, nil
}

func seatOf(r *record.Record, board int, user string) (int, error) {
	for _, p := range r.Players() {
		if strings.EqualFold(p.Name, table.CleanName(user)) {
			return p.Seat, nil
		}
	}
	return 0, errNotAPlayer.With(text.Quote(user), strconv.Itoa(board))
}

// Act carries out a move, an undo or a surrender for the named user.
func (b Boards) Act(board int, user string, action table.Action) (*record.Record, error) {
	r, err := b.Read(board)
	if err != nil {
		return nil, err
	}
	seat, err := seatOf(r, board, user)
	if err != nil {
		return nil, err
	}
	return b.ActAs(board, seat, action)
}

// ActAs carries out a move, an undo or a surrender for the player in a seat.
func (b Boards) ActAs(board, seat int, action table.Action) (*record.Record, error) {
	return b.addStep(board, func(r *record.Record) (table.Step, error) {
		return table.Step{Verb: action.Verb, Seat: seat, Move: action.Text}, checkAction(r, seat, action.Verb)
	})
}

// TimeOut makes the player on turn lose. In Jade, a skipped turn is a defeat.
func (b Boards) TimeOut(board int) (*record.Record, error) {
	return b.addStep(board, func(r *record.Record) (table.Step, error) {
		turn, _ := r.Match.Turn()
		return table.Step{Verb: table.Skip, Seat: turn}, nil
	})
}

// addStep appends the step that choose returns. The board stays locked from reading it to writing it, so only one of
// two simultaneous moves is accepted.
func (b Boards) addStep(board int, choose func(*record.Record) (table.Step, error)) (*record.Record, error) {
	// This first read reports a missing or faulty board before any lock is taken.
	if _, err := b.Read(board); err != nil {
		return nil, err
	}
	perm, err := b.filePerm()
	if err != nil {
		return nil, err
	}
	lock, err := disk.WaitLock(b.Path(board), perm)
	if err != nil {
		return nil, err
	}
	file, r, err := storage.OpenFile(b.Path(board), lock, perm)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if r == nil {
		return nil, ErrNoBoard.With(strconv.Itoa(board))
	}
	step, err := choose(r)
	if err != nil {
		return nil, err
	}
	if err := r.Apply(step); err != nil {
		return nil, err
	}
	return r, file.Append(r.Sitting.Setup, r.Steps[len(r.Steps)-1:])
}

// checkAction returns the reason why a seat may not use a verb, or nil. The opponent is not present to agree to an
// undo, so a player may take back a move only until it has been answered.
func checkAction(r *record.Record, seat int, verb table.Verb) error {
	turn, playing := r.Match.Turn()
	switch {
	case verb != table.Move && verb != table.Undo && verb != table.Surrender:
		return table.ErrVerb.With(text.Quote(string(verb)))
	case !playing:
		return table.ErrOver
	case verb == table.Move && turn != seat:
		return table.ErrNotYourTurn.With(r.Players()[turn].Name)
	case verb == table.Undo && turn == seat && r.Match.View(seat).Moves > 1:
		// With fewer moves, the seat on turn has not moved yet, and the game itself refuses the undo.
		return errAnswered
	}
	return nil
}
