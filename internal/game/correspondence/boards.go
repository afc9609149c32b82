// Package correspondence plays Jade by correspondence, a command at a time, on numbered
// boards that everyone who shares a directory can use. Names are taken on trust.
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
	errStranger = refusal.New("stranger", "%s does not play on board %s")
	errAnswered = refusal.New("answered", "your last move has been answered, and cannot be taken back")
)

// Boards is the directory that holds one game file for each board.
type Boards struct{ Dir string }

const extension = ".txt"

// Path returns the file of a board.
func (b Boards) Path(board int) string { return filepath.Join(b.Dir, strconv.Itoa(board)+extension) }

// filePerm lets those who may use the directory use its files.
func (b Boards) filePerm() (fs.FileMode, error) {
	info, err := os.Stat(b.Dir)
	if err != nil {
		return 0, disk.Named(b.Dir, err)
	}
	return info.Mode().Perm() & 0o666, nil
}

// makeDir makes the directory, open to the same people as the one that it is in.
func (b Boards) makeDir() error {
	if err := os.MkdirAll(filepath.Dir(b.Dir), disk.PrivateDir); err != nil {
		return disk.Named(b.Dir, err)
	}
	parent, err := os.Stat(filepath.Dir(b.Dir))
	if err == nil {
		err = os.Mkdir(b.Dir, parent.Mode().Perm())
	}
	if err == nil {
		shareLike(b.Dir, parent)
	} else if !errors.Is(err, fs.ErrExist) {
		return disk.Named(b.Dir, err)
	}
	return nil
}

// Numbers returns the numbers of the boards, in order.
func (b Boards) Numbers() ([]int, error) {
	files, err := os.ReadDir(b.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, disk.Named(b.Dir, err)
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

// Challenge starts a game on the board with the next number, with the first user as Cross.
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
		return nil, disk.Named(b.Path(board), fs.ErrExist)
	}
	return r, disk.Replace(b.Path(board), []byte(r.Text()), perm)
}

// Read returns the game on a board.
func (b Boards) Read(board int) (*record.Record, error) {
	r, err := record.Read(b.Path(board))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNoBoard.With(strconv.Itoa(board))
	}
	if err == nil && r.Sitting.Setup.Game != games.JadeName {
		return nil, i18n.Errorf("%s is not a game of Jade", b.Path(board))
	}
	return r, err
}

func seatOf(r *record.Record, board int, user string) (int, error) {
	for _, p := range r.Players() {
		if strings.EqualFold(p.Name, table.CleanName(user)) {
			return p.Seat, nil
		}
	}
	return 0, errStranger.With(text.Quote(user), strconv.Itoa(board))
}

// Act carries out a move, an undo or a surrender for the player who has a name.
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
	return b.take(board, func(r *record.Record) (table.Step, error) {
		return table.Step{Verb: action.Verb, Seat: seat, Move: action.Text}, check(r, seat, action.Verb)
	})
}

// TimeOut makes the player on turn lose.
func (b Boards) TimeOut(board int) (*record.Record, error) {
	return b.take(board, func(r *record.Record) (table.Step, error) {
		turn, _ := r.Match.Turn()
		return table.Step{Verb: table.Skip, Seat: turn}, nil
	})
}

// take adds a step. The board is locked from the reading of it to the writing, so of two moves for one turn only one counts.
func (b Boards) take(board int, choose func(*record.Record) (table.Step, error)) (*record.Record, error) {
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
	if err == nil {
		err = r.Take(step)
	}
	if err != nil {
		return nil, err
	}
	return r, file.Append(r.Sitting.Setup, r.Steps[len(r.Steps)-1:])
}

// check applies what correspondence adds to the rules: nobody is there to agree to an undo.
func check(r *record.Record, seat int, verb table.Verb) error {
	switch turn, playing := r.Match.Turn(); {
	case verb != table.Move && verb != table.Undo && verb != table.Surrender:
		return table.ErrVerb.With(text.Quote(string(verb)))
	case !playing:
		return table.ErrOver
	case verb == table.Move && turn != seat:
		return table.ErrNotYourTurn.With(r.Players()[turn].Name)
	case verb == table.Undo && turn == seat && r.Match.View(seat).Moves > 1:
		return errAnswered
	}
	return nil
}
