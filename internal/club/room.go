package club

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"jadewar/internal/base/crash"
	"jadewar/internal/base/disk"
	"jadewar/internal/catalog"
	"jadewar/internal/club/store"
	"jadewar/internal/hall"
	"jadewar/internal/record"
	"jadewar/internal/refusal"
	"jadewar/internal/storage"
	"jadewar/table"
)

var errNoSitting = errors.New("its game, or the private file beside it, is missing")

// A room is an open table, and its [table.Keeper].
type room struct {
	store.Table
	club     *Club
	table    *table.Table
	onlooker table.Seat                    // the club's own
	sitting  atomic.Pointer[table.Sitting] // as it was last kept

	// The club's lock guards these.
	shown   hall.Table
	watched bool // its players were last told that it has onlookers
	stirred time.Time

	mu      sync.Mutex
	files   *storage.Store
	settled string // the latest file that has been listed
}

// roomFile returns the file of a table's first game. A thousand tables share a folder.
func roomFile(t store.Table) string {
	return fmt.Sprintf("games/%d/table-%d-game.txt", t.ID/1000, t.ID)
}

// openRoom opens a new table, or with nil takes up one that was kept.
func (c *Club) openRoom(listed store.Table, config *table.Config) (_ *room, err error) {
	r, file := &room{Table: listed, club: c, stirred: time.Now()}, c.config.Dir.path(roomFile(listed))
	if err := os.MkdirAll(filepath.Dir(file), disk.PrivateDir); err != nil {
		return nil, err
	}
	var kept *record.Record
	if r.files, kept, err = storage.Open(file); err != nil {
		return nil, err
	}
	if config == nil && kept != nil && r.files.KnowsSeats() {
		config = &table.Config{Game: kept.Game, Sitting: kept.Sitting, Steps: kept.Steps}
	}
	if config == nil {
		r.files.Close()
		if kept == nil {
			// The club was killed as it opened this table, before anyone was told of it.
			return nil, c.store.DropTable(listed.ID)
		}
		return nil, errNoSitting
	}
	opened := make(chan struct{})
	defer close(opened)
	// A bug or a failure in what serves a table ends that table alone.
	serve := func(work func() error) {
		c.tasks.Go(func() {
			if err := crash.Run(work); err != nil {
				<-opened
				r.table.Fail(err)
			}
		})
	}
	config.Keeper = r
	config.Summon = func(seat table.Seat) { serve(func() error { return c.config.PlayBot(seat) }) }
	if r.table, err = table.Open(*config); err != nil {
		r.files.Discard()
		return nil, err
	}
	r.onlooker, c.rooms[r.Number] = r.table.Watch(), r
	c.follow(r)
	serve(func() error {
		for ended := false; !ended; {
			select {
			case <-r.onlooker.Ready():
			case <-r.table.Ended():
				ended = true
			}
			c.mu.Lock()
			c.follow(r)
			c.mu.Unlock()
		}
		return nil
	})
	return r, nil
}

// follow takes in what has happened in a room.
func (c *Club) follow(r *room) {
	for _, u := range r.onlooker.Take() {
		switch {
		case c.rooms[r.Number] != r || c.closed:
		case u.End != nil:
			c.closeRoom(r, u.End)
		case u.State != nil:
			c.summarise(r, u.State)
		}
	}
}

// summarise brings the hall's view of a room up to date. A move alone does not show until the housekeeping's next round.
func (c *Club) summarise(r *room, s *table.State) {
	now := hall.Table{
		Number: r.Number, Rated: r.Rated, Debug: r.dealsLayout(), Setup: s.Setup, Players: s.Players, Begun: s.View != nil, Over: s.Over(), Moves: r.shown.Moves,
		Clock: record.ClockText(time.Duration(s.ClockMillis)*time.Millisecond, s.Terms),
	}
	if !reflect.DeepEqual(now, r.shown) {
		c.touch()
	}
	if now.Over && !r.shown.Over {
		c.run(func() { _ = c.notSaved(r.settle()) })
	}
	if now.Moves = 0; s.View != nil {
		now.Moves = s.View.Moves
	}
	r.shown, r.stirred = now, time.Now()
}

// Keep implements [table.Keeper]. A game is listed before the next begins or a seat changes hands, while the sitting still says who played it.
func (r *room) Keep(s table.Sitting) error {
	sameHolder := func(a, b table.Place) bool { return a.Token == b.Token && a.Display == b.Display }
	if last := r.sitting.Load(); last != nil && (last.Number != s.Number || !slices.EqualFunc(last.Places, s.Places, sameHolder)) {
		if err := r.settle(); err != nil {
			return r.failure(err)
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	err := r.files.Keep(s)
	if err == nil {
		r.sitting.Store(&s)
	}
	return r.failure(err)
}

// Append implements [table.Keeper].
func (r *room) Append(steps []table.Step) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.failure(r.files.Append(steps))
}

// KeepTurn implements [table.TurnKeeper].
func (r *room) KeepTurn(turn table.Turn) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.files.KeepTurn(turn)
}

// failure logs an error of the disk, and returns what members may be told of it.
func (r *room) failure(err error) error {
	if err == nil {
		return nil
	}
	r.club.log.Error("not saved", "table", r.Number, "reason", redacted(err))
	return errors.New(redacted(err))
}

// settle lists and rates the room's game, if it has finished and that has not been done.
func (r *room) settle() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	file := path.Join(path.Dir(roomFile(r.Table)), filepath.Base(r.files.Path()))
	if r.settled == file || !r.sitting.Load().Begun {
		return nil
	}
	if err := r.files.Mend(); err != nil {
		return err
	}
	game, err := record.Read(r.files.Path())
	if err != nil || game.Result() == "" {
		return err
	}
	result := store.Result{File: file, Rated: r.Rated && !unwanted(game, r.sitting.Load().Number)}
	for _, place := range r.sitting.Load().Places {
		id, err := r.club.holderOf(place)
		if err != nil {
			return err
		}
		result.Members = append(result.Members, cmp.Or(id, r.club.bots[place.Display]))
	}
	if err := r.club.finish(game, result); err != nil {
		return err
	}
	r.settled = file
	return nil
}

// unwanted reports whether a game is a rematch that began at one player's word, and that its loser never moved in.
func unwanted(game *record.Record, number int) bool {
	moved := func(seat int) bool {
		return slices.ContainsFunc(game.Steps, func(s table.Step) bool { return s.Verb == table.Move && s.Seat == seat })
	}
	defeats := game.Match.View(table.Onlooker).Defeats
	return number > 1 && !game.Game.Traits().Deploys && len(defeats) > 0 && !moved(defeats[0].Seat)
}

// finish lists a game that is over, whose file and members a result has.
func (c *Club) finish(game *record.Record, result store.Result) error {
	view := game.Match.View(table.Onlooker)
	result.Game, result.Moves = view.Game, view.Moves
	for _, place := range game.Sitting.Places {
		score := 0.0
		switch fled := (table.Step{Verb: table.Surrender, Seat: place.Seat, Outcome: table.Fled}); {
		case slices.Contains(game.Steps, fled):
		case slices.Contains(view.Winners, place.Seat):
			score = 1
		case len(view.Winners) == 0:
			score = 0.5
		}
		result.Scores = append(result.Scores, score)
	}
	listed, err := c.store.Finish(result)
	if listed != nil {
		c.log.Info("finished", "game", listed.Number, "file", result.File, "rated", result.Rated, "scores", listed.Players)
		c.run(func() { c.announce(listed, result.Members) })
	}
	return err
}

// holderOf returns the ID of the member who holds a place, or 0.
func (c *Club) holderOf(place table.Place) (int, error) {
	if place.Token == "" {
		return 0, nil
	}
	ids, err := c.store.EverNamed(place.Name)
	if i := slices.IndexFunc(ids, func(id int) bool { return place.Token == seatDigest(id) }); i >= 0 {
		return ids[i], nil
	}
	return 0, cmp.Or(err, error(errNoMember.With(place.Name)))
}

// seats reports whether the member with a seatDigest holds a seat in the room, and has not left it.
func (r *room) seats(digest string) bool {
	return slices.ContainsFunc(r.sitting.Load().Places, func(p table.Place) bool { return p.Token == digest && !p.Left })
}

func (r *room) freeSeats() (free int) {
	for _, p := range r.sitting.Load().Places {
		if p.Open {
			free++
		}
	}
	return free
}

// silent reports whether the room's players may not talk just now.
func (r *room) silent() bool {
	game, err := catalog.Open(r.shown.Setup)
	return err == nil && game.Traits().HasSecrets() && r.sitting.Load().Terms.NoTalk && r.shown.Begun && !r.shown.Over
}

func (r *room) deserted() bool {
	return !slices.ContainsFunc(r.sitting.Load().Places, func(p table.Place) bool { return p.Token != "" && !p.Left })
}

// stop stops the table, which stays as it was kept.
func (r *room) stop() {
	r.table.Close()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.files.Close()
}

var errTableClosed = refusal.New("table-closed", "the club's keeper has closed the table")

// closeRoom ends a table, and brings those at it to the hall. One whose
// result cannot be listed stays in the database, and opens again with the club.
func (c *Club) closeRoom(r *room, why *table.Refusal) {
	r.table.Close()
	err := r.settle()
	if err == nil {
		if err = c.store.DropTable(r.ID); err == nil {
			r.tidy()
		}
	}
	r.stop()
	_ = c.notSaved(err)
	c.log.Info("closed", "table", r.Number, "reason", why.Code)
	delete(c.rooms, r.Number)
	for _, m := range c.members {
		if m.place.Table == r.Number && m.visit != nil {
			c.toHall(m, why)
		} else if m.place.Table == r.Number {
			m.place = hall.Place{}
		}
	}
	c.touch()
}

// tidy removes the private files of a table that has closed, and its last game if that never began.
func (r *room) tidy() {
	r.mu.Lock()
	defer r.mu.Unlock()
	private := r.files.PrivateFiles()
	r.files.Discard()
	for _, file := range private {
		_ = os.Remove(file)
	}
}
