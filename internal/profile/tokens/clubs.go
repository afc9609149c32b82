package tokens

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/text"
)

// Memberships is the directory in which a program keeps what each club knows it by.
type Memberships string

// A Membership is one member's at one club.
type Membership struct {
	Version int       `json:"jadewar"`
	Club    string    `json:"club"` // its ID and its key
	Address string    `json:"address"`
	Code    string    `json:"code"`
	Name    string    `json:"name"`
	Token   string    `json:"token"`
	Used    time.Time `json:"used"`
}

const membershipVersion = 1

func (dir Memberships) path(m Membership) string {
	return filepath.Join(string(dir), fmt.Sprintf("%.12x.json", sha256.Sum256([]byte(m.Token))))
}

// latest returns the most recently used membership that fits. A file with a fault is left alone.
func (dir Memberships) latest(fits func(Membership) bool) (best Membership, found bool) {
	files, _ := os.ReadDir(string(dir))
	for _, file := range files {
		var m Membership
		data, err := disk.Read(filepath.Join(string(dir), file.Name()))
		if err := cmp.Or(err, json.Unmarshal([]byte(text.Decode(data)), &m)); err == nil && m.Version == membershipVersion && fits(m) && (!found || m.Used.After(best.Used)) {
			best, found = m, true
		}
	}
	return best, found
}

// Find returns the membership of a club under a name, or with "" under any.
func (dir Memberships) Find(club, name string) (Membership, bool) {
	return dir.latest(func(m Membership) bool { return m.Club == club && (name == "" || text.Fold(m.Name) == text.Fold(name)) })
}

// KnownAt reports whether a club that was last reached at an address knows this user.
func (dir Memberships) KnownAt(address string) bool {
	_, found := dir.latest(func(m Membership) bool { return m.Address == address })
	return found
}

// LastAddress returns that of the club that this user was last at, or "".
func (dir Memberships) LastAddress() string {
	last, _ := dir.latest(func(Membership) bool { return true })
	return last.Address
}

// Keep stores a membership, as the one most recently used.
func (dir Memberships) Keep(m Membership) error {
	m.Version, m.Used = membershipVersion, time.Now()
	data, err := json.MarshalIndent(m, "", "\t")
	if err = cmp.Or(err, os.MkdirAll(string(dir), disk.PrivateDir)); err != nil {
		return disk.Named(string(dir), err)
	}
	return disk.Replace(dir.path(m), append(data, '\n'), disk.PrivateFile)
}

// Forget removes a membership that no club has.
func (dir Memberships) Forget(m Membership) { _ = os.Remove(dir.path(m)) }
