// Package tokens stores the tokens with which a guest's program holds seats.
//
// Several clients may share one home. A token is filed under its table and the
// name and seat that were asked for, and is locked while a client uses it, so a
// client gets back only a seat that the same command took and has since lost.
package tokens

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jadewar/internal/base/disk"
	"jadewar/internal/refusal"
	"jadewar/net"
	"jadewar/table"
)

// ErrWhich refuses to guess between two seats, since a wrong guess would show another's army.
var ErrWhich = refusal.New("which-seat", "this same command took more than one seat from this home: say which is yours, with jadewar join ADDRESS CODE -seat=N")

// A Lease is one client's use of a stored token, which is locked until Release.
type Lease struct {
	Dir  string
	Name string
	Seat int
	// Shell is the process ID of the shell that ran the command. It tells one terminal from another.
	Shell int
	// Err is why the token could not be stored. It then lasts as long as the program.
	Err error

	// Fresh is set if the token was made for this client.
	Fresh bool

	held *stored
}

// stored is a token's file.
type stored struct {
	Token string `json:"token"`
	Asked int    `json:"asked"` // the seat that the command named
	Holds int    `json:"holds"`
	Shell int    `json:"shell"`

	path string
	lock *disk.Lock
}

// Token returns the stored token for a table that is this command's, or else stores a new one.
func (l *Lease) Token(tableID string) (string, error) {
	owner := fmt.Sprintf("%.12x_", sha256.Sum256([]byte(tableID+"\n"+l.Name)))
	// Clients that start together look one at a time, or one could find its own token locked by the other.
	if turn, err := disk.WaitLock(filepath.Join(l.Dir, "looking"), disk.PrivateFile); err == nil {
		defer turn.Unlock()
	}
	idle := l.idle(owner)
	mine := l.choose(idle)
	for _, s := range idle {
		if len(mine) != 1 || s != mine[0] {
			s.lock.Unlock()
		}
	}
	switch len(mine) {
	case 0:
		return l.create(owner), nil
	case 1:
		l.held = mine[0]
		return l.held.Token, nil
	}
	return "", ErrWhich
}

// idle locks and returns an owner's tokens that no running client is using.
func (l *Lease) idle(owner string) (all []*stored) {
	entries, _ := os.ReadDir(l.Dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), owner) {
			continue
		}
		s := &stored{path: filepath.Join(l.Dir, entry.Name())}
		var err error
		if s.lock, err = disk.TryLock(s.path, disk.PrivateFile); err != nil {
			continue
		}
		data, err := disk.Read(s.path)
		if err := cmp.Or(err, json.Unmarshal(data, s)); err != nil {
			s.lock.Unlock()
			continue
		}
		all = append(all, s)
	}
	return all
}

// choose returns the tokens that may be this command's, as few as it can.
func (l *Lease) choose(idle []*stored) []*stored {
	those := func(from []*stored, fits func(*stored) bool) []*stored {
		return slices.DeleteFunc(slices.Clone(from), func(s *stored) bool { return !fits(s) })
	}
	mine := those(idle, func(s *stored) bool { return s.Asked == l.Seat })
	if len(mine) == 0 && (l.Name != "" || len(idle) > 1 && l.Seat != table.AnySeat) {
		// A name is enough by itself, and -seat settles what was refused as ErrWhich.
		mine = those(idle, func(s *stored) bool { return l.Seat == table.AnySeat || s.Holds == l.Seat })
	}
	if here := those(mine, func(s *stored) bool { return s.Shell == l.Shell }); len(here) > 0 {
		return here
	}
	return mine
}

func (l *Lease) create(owner string) string {
	s := &stored{Token: net.NewToken(), Asked: l.Seat, Holds: table.AnySeat, path: filepath.Join(l.Dir, owner+net.NewToken()[:8])}
	l.Err = os.MkdirAll(l.Dir, disk.PrivateDir)
	if l.Err == nil {
		s.lock, l.Err = disk.TryLock(s.path, disk.PrivateFile)
	}
	if l.Err == nil {
		l.held, l.Fresh = s, true
		l.Err = l.write()
	}
	return s.Token
}

func (l *Lease) write() error {
	l.held.Shell = l.Shell
	data, err := json.Marshal(l.held)
	if err != nil {
		return err
	}
	return disk.Replace(l.held.path, append(data, '\n'), disk.PrivateFile)
}

// Holds notes the seat that the token has. It only helps to choose, so a failure is ignored.
func (l *Lease) Holds(seat int) {
	if l.held != nil && (l.held.Holds != seat || l.held.Shell != l.Shell) {
		l.held.Holds = seat
		_ = l.write()
	}
}

// Release lets a later client use the token.
func (l *Lease) Release() {
	if l.held != nil {
		l.held.lock.Unlock()
		l.held = nil
	}
}

// Forget is Release for a token that holds no seat.
func (l *Lease) Forget() {
	if l.held != nil {
		_ = os.Remove(l.held.path)
	}
	l.Release()
}
