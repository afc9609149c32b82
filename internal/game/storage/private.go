package storage

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/game/record"
	"jadewar/table"
)

const privateVersion = 1

// Hosting is what a host needs to come back at the same address, with the same code.
type Hosting struct {
	Listen   string `json:"listen"`
	SSH      string `json:"ssh,omitempty"`
	Code     string `json:"code"`
	ID       string `json:"id"`
	Headless bool   `json:"headless,omitempty"`
}

// private is what belongs to the sitting and not to the game. It is kept in a
// file beside the record, so that the record can be mailed.
type private struct {
	Version int           `json:"jadewar"`
	Sitting table.Sitting `json:"sitting"`
	Hosting *Hosting      `json:"hosting,omitempty"`
	First   string        `json:"first,omitempty"` // the name of the sitting's first record
	Next    string        `json:"next,omitempty"`  // the name of the record of the game after this
	// Asked is what flags or the menu last said of the seats. People may have changed seats since.
	Asked []table.Player `json:"asked,omitempty"`
	// Going is set until the sitting moves on to its next game, or somebody ends it with QUIT.
	Going bool `json:"going,omitempty"`
}

// PrivatePath returns the path of the private file that belongs to a game file.
func PrivatePath(game string) string { return disk.Beside(game, ".private") }

// readPrivate returns the private file that belongs to r, or nil if there is none.
func readPrivate(path string, r *record.Record) (*private, error) {
	path = PrivatePath(path)
	data, err := disk.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var p private
	err = json.Unmarshal(data, &p)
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
func (p *private) belongsTo(r *record.Record) bool {
	if p.Sitting.Setup.Game != r.Sitting.Setup.Game || !maps.Equal(p.Sitting.Setup.Options, r.Sitting.Setup.Options) {
		return false
	}
	for _, recorded := range r.Sitting.Places {
		if kept := p.Sitting.Place(recorded.Seat); kept == nil || kept.Layout != cmp.Or(recorded.Layout, kept.Layout) {
			return false
		}
	}
	return true
}

func (p *private) write(game string) error {
	p.Version = privateVersion
	data, err := json.MarshalIndent(p, "", "\t")
	if err != nil {
		return err
	}
	return disk.Replace(PrivatePath(game), append(data, '\n'), disk.PrivateFile)
}
