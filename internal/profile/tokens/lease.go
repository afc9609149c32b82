package tokens

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jadewar/internal/base/disk"
	"jadewar/internal/refusal"
	"jadewar/net"
	"jadewar/table"
)

// ErrAmbiguousSeat means that several stored tokens match. Guessing could show the user another player's army.
var ErrAmbiguousSeat = refusal.New("which-seat", "this same command took more than one seat from this home: "+
	"say which is yours, with jadewar join ADDRESS CODE -seat=N")

// A Lease is one client's exclusive use of a stored seat token. Set the first four fields, call [Lease.Token], and
// call [Lease.Release] or [Lease.Discard] when done.
//
// Several clients may share one directory of tokens. Each token is therefore stored with the table, name and seat
// that were requested, and is locked while a client uses it. A client gets back only a seat that the same request
// took earlier, and that no running client is using.
type Lease struct {
	Dir      string // The directory of the token files.
	Name     string // The player's name, which may be empty.
	Seat     int    // The requested seat, or table.AnySeat.
	ShellPID int    // The process ID of the user's shell, which distinguishes one terminal from another.

	// IsNew is set by Token if it created and locked a new token file.
	IsNew bool
	// SaveErr is set by Token if it could not store a new token. The token then lasts only until the program ends.
	SaveErr error

	file *tokenFile // The locked token, or nil.
}

// A tokenFile is a stored token. Its exported fields are the JSON in the file.
type tokenFile struct {
	Token         string `json:"token"`
	RequestedSeat int    `json:"asked"`
	AssignedSeat  int    `json:"holds"`
	ShellPID      int    `json:"shell"`

	path string
	lock *disk.Lock
}

// Token locks and returns the stored token that matches the lease at the given table. If there is none, it creates one.
func (l *Lease) Token(tableID string) (string, error) {
	// Only one client searches at a time. A search locks every candidate for a moment, so a client that searched at
	// the same time would find its own token locked.
	if searchLock, err := disk.WaitLock(filepath.Join(l.Dir, "looking"), disk.PrivateFile); err == nil {
		defer searchLock.Unlock()
	}
	prefix := shortHash(tableID+"\n"+l.Name) + "_"
	unused := l.lockUnused(prefix)
	matches := l.bestMatches(unused)
	var chosen *tokenFile
	if len(matches) == 1 {
		chosen = matches[0]
	}
	for _, file := range unused {
		if file != chosen {
			file.lock.Unlock()
		}
	}
	switch len(matches) {
	case 0:
		token := net.NewToken()
		l.SaveErr = l.createFile(prefix, token)
		return token, nil
	case 1:
		l.file = chosen
		return chosen.Token, nil
	default:
		return "", ErrAmbiguousSeat
	}
}

// RecordSeat stores which seat the table has assigned to the token. It ignores errors, because the seat is used only
// to choose between several tokens later.
func (l *Lease) RecordSeat(seat int) {
	if l.file != nil && (l.file.AssignedSeat != seat || l.file.ShellPID != l.ShellPID) {
		l.file.AssignedSeat = seat
		_ = l.save()
	}
}

// Release unlocks the token, so that a later client can use it.
func (l *Lease) Release() {
	if l.file != nil {
		l.file.lock.Unlock()
		l.file = nil
	}
}

// Discard deletes the token and releases its lock. Call it when the token no longer holds a seat.
func (l *Lease) Discard() {
	if l.file != nil {
		_ = os.Remove(l.file.path)
	}
	l.Release()
}

// lockUnused locks and returns the tokens whose file names start with prefix, and that no running client is using.
func (l *Lease) lockUnused(prefix string) []*tokenFile {
	var unused []*tokenFile
	entries, _ := os.ReadDir(l.Dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		if file, err := lockAndLoad(filepath.Join(l.Dir, entry.Name())); err == nil {
			unused = append(unused, file)
		}
	}
	return unused
}

func lockAndLoad(path string) (*tokenFile, error) {
	lock, err := disk.TryLock(path, disk.PrivateFile)
	if err != nil {
		return nil, err
	}
	data, err := disk.Read(path)
	if err != nil {
		lock.Unlock()
		return nil, err
	}
	file := &tokenFile{path: path, lock: lock}
	if err := json.Unmarshal(data, file); err != nil {
		lock.Unlock()
		return nil, err
	}
	return file, nil
}

// bestMatches returns the candidates that most likely belong to this client.
func (l *Lease) bestMatches(candidates []*tokenFile) []*tokenFile {
	matches := filter(candidates, func(f *tokenFile) bool { return f.RequestedSeat == l.Seat })

	// A token that was requested for another seat may still be this client's, in two cases. Either the client gave a
	// name, which all the candidates share and which identifies the player. Or the user was refused with
	// ErrAmbiguousSeat, and now asks for the seat that the table had assigned to them.
	resolvesAmbiguity := len(candidates) > 1 && l.Seat != table.AnySeat
	if len(matches) == 0 && (l.Name != "" || resolvesAmbiguity) {
		matches = filter(candidates, func(f *tokenFile) bool {
			return l.Seat == table.AnySeat || f.AssignedSeat == l.Seat
		})
	}

	if sameShell := filter(matches, func(f *tokenFile) bool { return f.ShellPID == l.ShellPID }); len(sameShell) > 0 {
		return sameShell
	}
	return matches
}

func filter(files []*tokenFile, keep func(*tokenFile) bool) []*tokenFile {
	return slices.DeleteFunc(slices.Clone(files), func(f *tokenFile) bool { return !keep(f) })
}

// createFile stores token in a new, locked file whose name starts with prefix.
func (l *Lease) createFile(prefix, token string) error {
	const randomSuffixLength = 8
	path := filepath.Join(l.Dir, prefix+net.NewToken()[:randomSuffixLength])
	if err := os.MkdirAll(l.Dir, disk.PrivateDir); err != nil {
		return err
	}
	lock, err := disk.TryLock(path, disk.PrivateFile)
	if err != nil {
		return err
	}
	l.file = &tokenFile{Token: token, RequestedSeat: l.Seat, AssignedSeat: table.AnySeat, path: path, lock: lock}
	l.IsNew = true
	return l.save()
}

func (l *Lease) save() error {
	l.file.ShellPID = l.ShellPID
	data, err := json.Marshal(l.file)
	if err != nil {
		return err
	}
	return disk.WriteAtomic(l.file.path, append(data, '\n'), disk.PrivateFile)
}
