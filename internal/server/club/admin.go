package club

import (
	"context"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/refusal"
	"jadewar/internal/server/club/store"
	"jadewar/net"
	"jadewar/table"
)

const (
	closeTableTimeout      = 10 * time.Second
	closeTablePollInterval = 50 * time.Millisecond
)

var errNoGameToVoid = refusal.New("no-game-to-void", "there is no game %s, or it is void already")

// An Admin carries out the administrator's commands, on the club's own machine. It works through the database, which
// a running club checks twice a second, so it does not matter whether the club is running.
type Admin struct {
	dir   Dir
	store *store.Store
}

// OpenAdmin opens the database of a club that has been started at least once.
func OpenAdmin(dir Dir) (*Admin, error) {
	if !hasContents(dir.database()) && dir.hasClubFiles() {
		return nil, dir.errDatabaseLost()
	}
	if !hasContents(dir.database()) {
		return nil, i18n.Errorf("there is no club in %s: name its directory with -dir", dir)
	}
	// A backup must not migrate the database, so that an older jadewar can still run both the club and the copy.
	db, err := store.OpenUnmigrated(dir.database())
	if err != nil {
		return nil, err
	}
	return &Admin{dir: dir, store: db}, nil
}

func (a *Admin) migrate() error { return disk.WithPath(a.dir.database(), a.store.Migrate()) }

// Close closes the database.
func (a *Admin) Close() { a.store.Close() }

// Members lists the people who are members, in the order of their names.
func (a *Admin) Members() ([]store.Member, error) {
	if err := a.migrate(); err != nil {
		return nil, err
	}
	return a.store.People()
}

// Remove ends a membership. A running club disconnects the member within a second, and they give up their games.
func (a *Admin) Remove(name string) error {
	m, err := a.findPerson(name)
	if err != nil {
		return err
	}
	return a.store.RemoveMember(m.ID)
}

func (a *Admin) findPerson(name string) (store.Member, error) {
	if err := a.migrate(); err != nil {
		return store.Member{}, err
	}
	m, err := a.store.MemberByName(name)
	if err == nil && (m.ID == 0 || m.Bot) {
		err = errNoMember.With(strconv.Quote(name))
	}
	return m, err
}

// NewWord returns a word with which a member who has lost their key can come in once, within a day.
func (a *Admin) NewWord(name string) (string, error) {
	m, err := a.findPerson(name)
	if err != nil {
		return "", err
	}
	return newPairingWord(a.store, m.ID, recoveryWordLifetime)
}

// Void cancels the result of the finished game with a number, and computes the ratings again.
func (a *Admin) Void(number int) error {
	if err := a.migrate(); err != nil {
		return err
	}
	found, err := a.store.VoidGame(number)
	if err == nil && !found {
		return errNoGameToVoid.With(strconv.Itoa(number))
	}
	return err
}

// Say shows a message to every member who is at the club, within a second.
func (a *Admin) Say(message string) error {
	switch {
	case cleanTalk(message) == "":
		return i18n.Errorf("the message is empty")
	case utf8.RuneCountInString(message) > table.MaxTalk:
		return i18n.Errorf("a message has at most %d characters", table.MaxTalk)
	case !disk.IsLocked(a.dir.database()):
		return i18n.Errorf("the club is not running, so nobody would see the message")
	}
	if err := a.migrate(); err != nil {
		return err
	}
	return a.store.AddNotice(cleanTalk(message))
}

// CloseTable closes a table, and waits until a running club has done so. An unfinished game gets no result.
func (a *Admin) CloseTable(ctx context.Context, number int) error {
	if err := a.migrate(); err != nil {
		return err
	}
	tables, err := a.store.Tables()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(tables, func(t store.Table) bool { return t.Number == number })
	if i < 0 {
		return errNoTable.With(strconv.Itoa(number))
	}
	id := tables[i].ID
	if err := a.store.AskToClose(id); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, closeTableTimeout)
	defer cancel()
	// A running club holds this lock. A club that is not running closes the table when it next starts.
	for disk.IsLocked(a.dir.database()) {
		tables, err := a.store.Tables()
		if err != nil || !slices.ContainsFunc(tables, func(t store.Table) bool { return t.ID == id }) {
			return err
		}
		select {
		case <-ctx.Done():
			return i18n.Errorf("the club has not closed the table yet: see its log")
		case <-time.After(closeTablePollInterval):
		}
	}
	return nil
}

// NewCode changes the join code that newcomers need, and returns the new code. Existing members are not affected.
func (a *Admin) NewCode() (string, error) {
	if err := a.migrate(); err != nil {
		return "", err
	}
	settings, err := a.store.Settings()
	if err != nil {
		return "", err
	}
	settings.Code = net.NewSecret().Code
	return settings.Code, a.store.SetSettings(settings)
}
