// Package keyring stores the tokens with which a guest's program holds seats.
//
// Several clients may share one home. A token is filed under its table and the
// name and seat that were asked for, and is locked while a client uses it, so a
// client gets back only a seat that the same command took and has since lost.
package keyring

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"jadewar/internal/disk"
	"jadewar/net"
	"jadewar/table"
)

// A Key is one client's token.
type Key struct {
	Dir  string
	Name string
	Seat int
	// Err is why the token could not be stored. It then lasts as long as the program.
	Err error

	path  string
	lock  *disk.Lock
	fresh bool
}

// Token returns a stored token for a table that no running client is using, or else stores a new one.
func (k *Key) Token(tableID string) string {
	owner := fmt.Sprintf("%.12x_", sha256.Sum256([]byte(tableID+"\n"+k.Name)))
	if k.Err = os.MkdirAll(k.Dir, disk.PrivateDir); k.Err != nil {
		return net.NewToken()
	}
	for _, name := range k.candidates(owner) {
		if k.take(name) == nil {
			if token, err := disk.Read(k.path); err == nil {
				return strings.TrimSpace(string(token))
			}
			k.Release()
		}
	}
	token := net.NewToken()
	if k.Err = k.take(owner + strconv.Itoa(k.Seat) + "_" + net.NewToken()[:8]); k.Err == nil {
		k.fresh, k.Err = true, disk.Replace(k.path, []byte(token+"\n"), disk.PrivateFile)
	}
	return token
}

// candidates lists the files of the same command, and then, for a player with a name, those that left the seat open.
func (k *Key) candidates(owner string) []string {
	entries, _ := os.ReadDir(k.Dir)
	var same, near []string
	for _, entry := range entries {
		rest, owned := strings.CutPrefix(entry.Name(), owner)
		switch seat, _, _ := strings.Cut(rest, "_"); {
		case !owned:
		case seat == strconv.Itoa(k.Seat):
			same = append(same, entry.Name())
		case k.Name != "" && (k.Seat == table.AnySeat || seat == strconv.Itoa(table.AnySeat)):
			near = append(near, entry.Name())
		}
	}
	return slices.Concat(same, near)
}

func (k *Key) take(name string) (err error) {
	k.path = filepath.Join(k.Dir, name)
	k.lock, err = disk.TryLock(k.path, disk.PrivateFile)
	return err
}

// Fresh reports whether the token was made for this client.
func (k *Key) Fresh() bool { return k.fresh }

// Release lets a later client use the token.
func (k *Key) Release() {
	if k.lock != nil {
		k.lock.Unlock()
		k.lock = nil
	}
}

// Forget is Release for a token that holds no seat.
func (k *Key) Forget() {
	if k.lock != nil {
		_ = os.Remove(k.path)
	}
	k.Release()
}
