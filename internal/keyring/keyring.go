// Package keyring stores the tokens with which a guest's program holds seats.
//
// Several clients may share one home. A token is filed under its table and the
// name and seat that were asked for, and is locked while a client uses it, so a
// client gets back only a seat that the same command took and has since lost.
package keyring

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/refusal"
	"jadewar/net"
	"jadewar/table"
)

// ErrWhich refuses to guess between two seats, since a wrong guess would show another's army.
var ErrWhich = refusal.New("which-seat", "this same command took more than one seat from this home: say which is yours, with jadewar join ADDRESS CODE -seat=N")

// A Key is one client's token.
type Key struct {
	Dir  string
	Name string
	Seat int
	// Shell tells the terminal that the command was typed in from others, as its process ID does.
	Shell int
	// Err is why the token could not be stored. It then lasts as long as the program.
	Err error

	held  *stored
	fresh bool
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
func (k *Key) Token(tableID string) (string, error) {
	owner := fmt.Sprintf("%.12x_", sha256.Sum256([]byte(tableID+"\n"+k.Name)))
	// Clients that start together look one at a time, or one could find its own token locked by the other.
	if turn, err := disk.WaitLock(filepath.Join(k.Dir, "looking"), disk.PrivateFile); err == nil {
		defer turn.Unlock()
	}
	idle := k.idle(owner)
	mine := k.choose(idle)
	for _, s := range idle {
		if len(mine) != 1 || s != mine[0] {
			s.lock.Unlock()
		}
	}
	switch len(mine) {
	case 0:
		return k.create(owner), nil
	case 1:
		k.held = mine[0]
		return k.held.Token, nil
	}
	return "", ErrWhich
}

// idle locks and returns an owner's tokens that no running client is using.
func (k *Key) idle(owner string) (all []*stored) {
	entries, _ := os.ReadDir(k.Dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), owner) {
			continue
		}
		s := &stored{path: filepath.Join(k.Dir, entry.Name())}
		var err error
		if s.lock, err = disk.TryLock(s.path, disk.PrivateFile); err != nil {
			continue
		}
		if data, err := disk.Read(s.path); err != nil || json.Unmarshal(data, s) != nil {
			s.lock.Unlock()
			continue
		}
		all = append(all, s)
	}
	return all
}

// choose returns the tokens that may be this command's, as few as it can.
func (k *Key) choose(idle []*stored) []*stored {
	those := func(from []*stored, fits func(*stored) bool) []*stored {
		return slices.DeleteFunc(slices.Clone(from), func(s *stored) bool { return !fits(s) })
	}
	mine := those(idle, func(s *stored) bool { return s.Asked == k.Seat })
	if len(mine) == 0 && (k.Name != "" || len(idle) > 1 && k.Seat != table.AnySeat) {
		// A name is enough by itself, and -seat settles what was refused as ErrWhich.
		mine = those(idle, func(s *stored) bool { return k.Seat == table.AnySeat || s.Holds == k.Seat })
	}
	if here := those(mine, func(s *stored) bool { return s.Shell == k.Shell }); len(here) > 0 {
		return here
	}
	return mine
}

func (k *Key) create(owner string) string {
	s := &stored{Token: net.NewToken(), Asked: k.Seat, Holds: table.AnySeat, path: filepath.Join(k.Dir, owner+net.NewToken()[:8])}
	if k.Err = os.MkdirAll(k.Dir, disk.PrivateDir); k.Err == nil {
		s.lock, k.Err = disk.TryLock(s.path, disk.PrivateFile)
	}
	if k.Err == nil {
		k.held, k.fresh = s, true
		k.Err = k.write()
	}
	return s.Token
}

func (k *Key) write() error {
	k.held.Shell = k.Shell
	data, err := json.Marshal(k.held)
	if err != nil {
		return err
	}
	return disk.Replace(k.held.path, append(data, '\n'), disk.PrivateFile)
}

// Holds notes the seat that the token has. It only helps to choose, so a failure is let pass.
func (k *Key) Holds(seat int) {
	if k.held != nil && (k.held.Holds != seat || k.held.Shell != k.Shell) {
		k.held.Holds = seat
		_ = k.write()
	}
}

// Fresh reports whether the token was made for this client.
func (k *Key) Fresh() bool { return k.fresh }

// Release lets a later client use the token.
func (k *Key) Release() {
	if k.held != nil {
		k.held.lock.Unlock()
		k.held = nil
	}
}

// Forget is Release for a token that holds no seat.
func (k *Key) Forget() {
	if k.held != nil {
		_ = os.Remove(k.held.path)
	}
	k.Release()
}
