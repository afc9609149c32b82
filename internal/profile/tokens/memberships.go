package tokens

import (
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/text"
)

const membershipFormatVersion = 1

// A Membership holds what the user needs to return to a club as the same member.
type Membership struct {
	Version  int       `json:"jadewar"` // The format version, which Save sets.
	Club     string    `json:"club"`    // Identifies the club by its ID and its key.
	Address  string    `json:"address"` // Where the club was last reached.
	Code     string    `json:"code"`    // The club's join code.
	Name     string    `json:"name"`    // The member's name.
	Token    string    `json:"token"`   // The secret that identifies the member.
	LastUsed time.Time `json:"used"`
}

// A MembershipStore is a directory that has one JSON file for each membership.
type MembershipStore string

// Find returns the most recently used membership of a club that has the given member's name. An empty name matches
// every member.
func (s MembershipStore) Find(club, name string) (Membership, bool) {
	return s.mostRecent(func(m Membership) bool {
		return m.Club == club && (name == "" || text.Fold(m.Name) == text.Fold(name))
	})
}

// HasAddress reports whether the user is a member of a club that was last reached at address.
func (s MembershipStore) HasAddress(address string) bool {
	_, found := s.mostRecent(func(m Membership) bool { return m.Address == address })
	return found
}

// LastAddress returns the address of the club that the user visited most recently, or "" if there is none.
func (s MembershipStore) LastAddress() string {
	last, _ := s.mostRecent(func(Membership) bool { return true })
	return last.Address
}

// Save stores a membership, and marks it as the most recently used.
func (s MembershipStore) Save(m Membership) error {
	m.Version = membershipFormatVersion
	m.LastUsed = time.Now()
	data, err := json.MarshalIndent(m, "", "\t")
	if err != nil {
		return disk.WithPath(string(s), err)
	}
	if err := os.MkdirAll(string(s), disk.PrivateDir); err != nil {
		return disk.WithPath(string(s), err)
	}
	return disk.WriteAtomic(s.path(m), append(data, '\n'), disk.PrivateFile)
}

// Delete removes a membership. It ignores errors, because a leftover file does no harm.
func (s MembershipStore) Delete(m Membership) { _ = os.Remove(s.path(m)) }

// path returns the file of a membership. It is named after a hash of the token, which is unique but is a secret.
func (s MembershipStore) path(m Membership) string {
	return filepath.Join(string(s), shortHash(m.Token)+".json")
}

// mostRecent returns the most recently used membership that matches. It skips files that it cannot understand.
func (s MembershipStore) mostRecent(matches func(Membership) bool) (latest Membership, found bool) {
	files, _ := os.ReadDir(string(s))
	for _, file := range files {
		m, ok := loadMembership(filepath.Join(string(s), file.Name()))
		if !ok || !matches(m) {
			continue
		}
		if !found || m.LastUsed.After(latest.LastUsed) {
			latest, found = m, true
		}
	}
	return latest, found
}

func loadMembership(path string) (m Membership, ok bool) {
	data, err := disk.Read(path)
	if err != nil {
		return Membership{}, false
	}
	if err := json.Unmarshal([]byte(text.Decode(data)), &m); err != nil {
		return Membership{}, false
	}
	return m, m.Version == membershipFormatVersion
}
