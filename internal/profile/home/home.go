// Package home says where a user's games, layouts and settings live.
package home

import (
	"os"
	"path/filepath"
	"strconv"

	"github.com/adrg/xdg"
)

// A Home is the directories of one user, or of all who share a JADEWAR_HOME.
type Home struct{ data, config string }

// Find returns the user's usual directories, or JADEWAR_HOME where that is set.
func Find() Home {
	if dir := os.Getenv("JADEWAR_HOME"); dir != "" {
		return At(dir)
	}
	return Home{filepath.Join(xdg.DataHome, "jadewar"), filepath.Join(xdg.ConfigHome, "jadewar")}
}

// At returns a home that keeps everything under dir.
func At(dir string) Home { return Home{dir, dir} }

// Data returns the directory that holds all but the settings.
func (h Home) Data() string { return h.data }

// Games returns the directory in which games save themselves.
func (h Home) Games() string { return filepath.Join(h.data, "games") }

// Elsewhere returns the file that lists the latest games kept outside Games.
func (h Home) Elsewhere() string { return filepath.Join(h.data, "elsewhere.txt") }

// Seats returns the directory of the tokens that hold seats at other machines' tables.
func (h Home) Seats() string { return filepath.Join(h.data, "seats") }

// Memberships returns the directory of the tokens by which other machines' clubs know this user.
func (h Home) Memberships() string { return filepath.Join(h.data, "memberships") }

// Club returns the directory of this machine's own club, unless another is named.
func (h Home) Club() string { return filepath.Join(h.data, "club") }

// HostKey returns the file of the key that guests by ssh know this machine by.
func (h Home) HostKey() string { return filepath.Join(h.data, "ssh", "host_ed25519") }

// PortKey returns the file of a key that replaces HostKey on one port, because a club has shown it there.
func (h Home) PortKey(port int) string { return h.HostKey() + ".port-" + strconv.Itoa(port) }

// Boards returns the directory of the correspondence games.
func (h Home) Boards() string { return filepath.Join(h.data, "boards") }

// Plans returns the file of the latest set-up of each game.
func (h Home) Plans() string { return filepath.Join(h.data, "setups.json") }

// Layouts returns the file of the saved layouts.
func (h Home) Layouts() string { return filepath.Join(h.data, "layouts.json") }

// Settings returns the file of the settings.
func (h Home) Settings() string { return filepath.Join(h.config, "settings.toml") }
