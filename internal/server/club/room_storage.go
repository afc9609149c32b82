package club

import (
	"errors"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"jadewar/internal/game/catalog"
	"jadewar/internal/game/record"
	"jadewar/internal/game/storage"
	"jadewar/internal/server/club/store"
	"jadewar/table"
)

var (
	errGameFileMissing    = errors.New("the game file is missing or empty")
	errPrivateFileMissing = errors.New("the private file beside the game is missing, or belongs to another game")
	errUnknownHolder      = errors.New("a seat is held by somebody whom the database does not know")
)

// A roomStorage is the [table.Keeper] of one of the club's tables. It writes each game to a file that the database
// has reserved, and lists the game when it is over. It never takes the club's lock.
//
// It uses one [storage.Store] for each game. A single host lets one Store follow the whole sitting, but here the
// database must say which game is current, so that a crash cannot lose a result or count it twice.
type roomStorage struct {
	club *Club
	// saved can be read without waiting for a write to the disk.
	saved atomic.Pointer[savedState]
	// lastFailure is the Unix time of the latest write that failed.
	lastFailure atomic.Int64

	// mu keeps the row, the choice of file and the listing of a game consistent with each other.
	mu      sync.Mutex
	row     store.Table
	files   *storage.Store // This is nil before the first game has been written, and after the room has closed.
	game    *record.Record // This is what the current file holds.
	settled bool           // The current game is over, and has been listed or cancelled.
}

// A savedState is a table's sitting as it was last saved, and the status of its game at that time.
type savedState struct {
	table.Sitting
	gameStatus
}

// loadRoomStorage reads the current game of a table that was open when the club last ran.
func (c *Club) loadRoomStorage(row store.Table) (*roomStorage, error) {
	path := c.config.Dir.path(gameFileName(row.ID, row.GameFile))
	files, game, err := storage.OpenGame(path)
	if err != nil {
		return nil, err
	}
	if err := c.checkLoadedGame(files, game); err != nil {
		files.Close()
		return nil, err
	}
	return &roomStorage{club: c, row: row, files: files, game: game}, nil
}

func (c *Club) checkLoadedGame(files *storage.Store, game *record.Record) error {
	if game == nil {
		return errGameFileMissing
	}
	if !files.HasSitting() {
		return errPrivateFileMissing
	}
	for _, place := range game.Sitting.Places {
		if _, known := c.holderOf(place); place.Token != "" && !known {
			return errUnknownHolder
		}
	}
	return nil
}

// Keep implements [table.Keeper].
func (s *roomStorage) Keep(sitting table.Sitting) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.reportFailure(s.keep(sitting))
}

func (s *roomStorage) keep(sitting table.Sitting) error {
	if s.game == nil {
		return s.startGameFile(sitting)
	}
	// A finished game must be listed while the saved sitting still says who played it.
	sameHolder := func(a, b table.Place) bool { return a.Token == b.Token && a.Display == b.Display }
	isNextGame := sitting.Number != s.game.Sitting.Number
	if isNextGame || !slices.EqualFunc(s.game.Sitting.Places, sitting.Places, sameHolder) {
		if err := s.settleLocked(); err != nil {
			return err
		}
	}
	if isNextGame {
		return s.startGameFile(sitting)
	}
	if err := s.files.Keep(sitting); err != nil {
		return err
	}
	return s.setSitting(sitting)
}

// startGameFile writes a new game to a new file. The game becomes the table's only when the database says so.
// A crash before that leaves the previous game in place, and a file that is never used.
func (s *roomStorage) startGameFile(sitting table.Sitting) error {
	rules, err := catalog.Open(sitting.Setup)
	if err != nil {
		return err
	}
	row := s.row
	row.RatingPromised = false
	var files *storage.Store
	row.GameFile, files, err = s.createGameFile()
	if err != nil {
		return err
	}
	if err := files.Keep(sitting); err != nil {
		files.CloseOrDelete()
		return err
	}
	if err := s.club.store.SetCurrentGame(row); err != nil {
		// A commit that reports an error may still have reached the disk, so the files stay.
		files.Close()
		return err
	}
	if s.files != nil {
		s.files.CloseFinished()
	}
	s.row = row
	s.files = files
	s.game = record.New(rules)
	s.settled = false
	return s.setSitting(sitting)
}

// createGameFile creates the table's next game file, and returns its number. It skips a number whose file exists
// already, which can happen after the database has been restored from a backup.
func (s *roomStorage) createGameFile() (int, *storage.Store, error) {
	for {
		number, err := s.club.store.ReserveGameFile(s.row.ID)
		if err != nil {
			return 0, nil, err
		}
		path := s.club.config.Dir.path(gameFileName(s.row.ID, number))
		files, err := storage.CreateAt(path)
		if !errors.Is(err, fs.ErrExist) || !storage.Exists(path) {
			return number, files, err
		}
	}
}

func (s *roomStorage) setSitting(sitting table.Sitting) error {
	s.game.Sitting = sitting
	if sitting.Begun && s.game.Match == nil {
		if err := s.game.Begin(); err != nil {
			return err
		}
	}
	s.publish()
	return nil
}

func (s *roomStorage) publish() {
	s.saved.Store(&savedState{Sitting: s.game.Sitting, gameStatus: statusOf(s.row, s.game)})
}

// Append implements [table.Keeper].
func (s *roomStorage) Append(steps []table.Step) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.files.Append(steps); err != nil {
		return s.reportFailure(err)
	}
	for _, step := range steps {
		if err := s.game.Apply(step); err != nil {
			return s.reportFailure(err)
		}
	}
	s.publish()
	return nil
}

// KeepTurn implements [table.TurnKeeper].
func (s *roomStorage) KeepTurn(turn table.Turn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.files.KeepTurn(turn)
}

// reportFailure logs a failed write, and returns the error without the club's paths. It returns nil for nil.
func (s *roomStorage) reportFailure(err error) error {
	if err == nil {
		return nil
	}
	s.lastFailure.Store(time.Now().Unix())
	// Nothing has been saved yet if the table is still opening. Whoever opens it logs that failure instead, so that
	// housekeeping does not log it again at each attempt.
	if s.saved.Load() != nil {
		s.club.log.Error("not saved", "table", s.row.Number, "reason", redact(err))
	}
	return errors.New(redact(err))
}

// settle lists or cancels the current game if it is over. It does nothing if that has been done.
func (s *roomStorage) settle() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.settleLocked()
}

func (s *roomStorage) settleLocked() error {
	if s.settled || s.files == nil || !isOver(s.game) {
		return nil
	}
	status := statusOf(s.row, s.game)
	result := store.Result{File: gameFileName(s.row.ID, s.row.GameFile), Pairing: s.row.Pairing}
	result.Rated = status.rated && status.bothPlayed
	for _, place := range s.game.Sitting.Places {
		if holder, isMember := s.club.holderOf(place); isMember {
			result.Members = append(result.Members, holder.ID)
		} else {
			result.Members = append(result.Members, s.club.botIDs[place.Display])
		}
	}
	if status.cancelled {
		s.club.announceCancelled(result.File, result.Members, msgCancelled)
	} else if err := s.club.addResult(s.game, result); err != nil {
		return err
	}
	s.settled = true
	return nil
}

// close releases the files, so that the table can be opened again later.
func (s *roomStorage) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.files != nil {
		// This puts back a file that somebody has removed while the table was open.
		s.club.logFailure(s.files.Repair())
		s.files.Close()
		s.files = nil
	}
}

// deleteTable removes a closed table from the database, and then the files that only resuming it would need.
// After an error the table is still stored, and housekeeping will open it again.
func (s *roomStorage) deleteTable() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.settleLocked(); err != nil {
		return err
	}
	if err := s.club.store.DeleteTable(s.row.ID); err != nil {
		return err
	}
	if s.files != nil {
		s.files.CloseFinished()
		s.files = nil
	}
	return nil
}
