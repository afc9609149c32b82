package storage

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/game/record"
	"jadewar/table"
)

// privateVersion is the version of the private file's format.
const privateVersion = 1

// Hosting is what a host saves so that it can restart at the same addresses, with the same join code.
type Hosting struct {
	Listen   string `json:"listen"`
	SSH      string `json:"ssh,omitempty"`
	Code     string `json:"code"`
	ID       string `json:"id"` // It identifies the table to guests, who store their tokens under it.
	Headless bool   `json:"headless,omitempty"`
}

// A privateFile holds the data that belongs to the sitting and not to the game, such as tokens and the join code.
// It is stored beside the game file, so that the game file can be shared without revealing them.
type privateFile struct {
	Version int           `json:"jadewar"`
	Sitting table.Sitting `json:"sitting"`
	Hosting *Hosting      `json:"hosting,omitempty"`
	First   string        `json:"first,omitempty"` // the file name of the sitting's first game
	Next    string        `json:"next,omitempty"`  // the file name of the game after this one
	// Requested holds the players as the command line or the set-up screen last specified them. They may have changed
	// seats since.
	Requested []table.Player `json:"asked,omitempty"`
	// Active is set until the sitting moves on to its next game, or somebody ends it with QUIT.
	Active bool `json:"going,omitempty"`
}

// PrivatePath returns the path of the private file that belongs to a game file.
func PrivatePath(gamePath string) string { return disk.SidecarPath(gamePath, ".private") }

// readPrivate returns the private file that belongs to r, or nil if there is none.
func readPrivate(path string, r *record.Record) (*privateFile, error) {
	path = PrivatePath(path)
	data, err := disk.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var p privateFile
	err = disk.DecodeJSON(data, &p)
	if p.Version > privateVersion {
		return nil, i18n.Errorf("%s has format version %d: use a newer jadewar", path, p.Version)
	}
	if err != nil {
		return nil, i18n.Errorf("%s is damaged; remove it to go on without the sitting's seats and code: %s", path, err)
	}
	if !p.belongsTo(r) {
		return nil, nil
	}
	return &p, nil
}

// belongsTo reports whether the record is still the game that p was written for.
func (p *privateFile) belongsTo(r *record.Record) bool {
	if p.Sitting.Setup.Game != r.Sitting.Setup.Game || !maps.Equal(p.Sitting.Setup.Options, r.Sitting.Setup.Options) {
		return false
	}
	for _, recorded := range r.Sitting.Places {
		saved := p.Sitting.Place(recorded.Seat)
		// A game file has no layouts until the war begins, so only a layout that it has is compared.
		if saved == nil || recorded.Layout != "" && recorded.Layout != saved.Layout {
			return false
		}
	}
	return true
}

func (p *privateFile) write(gamePath string) error {
	p.Version = privateVersion
	data, err := json.MarshalIndent(p, "", "\t")
	if err != nil {
		return err
	}
	return disk.WriteAtomic(PrivatePath(gamePath), append(data, '\n'), disk.PrivateFile)
}
