// Package home gives the paths of the files and directories in which jadewar stores a user's data. See [Home].
package home

import (
	"os"
	"path/filepath"
	"strconv"

	"github.com/adrg/xdg"
)

// A Home is the location of one user's data and settings. Its methods only build paths, and create nothing.
type Home struct {
	dataDir   string
	configDir string
}

// Default returns the home of the current user. It is the directory in JADEWAR_HOME if that variable is set, and
// otherwise it is in the system's usual data and configuration directories.
func Default() Home {
	if dir := os.Getenv("JADEWAR_HOME"); dir != "" {
		return At(dir)
	}
	return Home{
		dataDir:   filepath.Join(xdg.DataHome, "jadewar"),
		configDir: filepath.Join(xdg.ConfigHome, "jadewar"),
	}
}

// At returns a home that stores everything under dir.
func At(dir string) Home { return Home{dataDir: dir, configDir: dir} }

// DataDir returns the directory that holds everything except the settings.
func (h Home) DataDir() string { return h.dataDir }

// GamesDir returns the directory in which games are saved automatically.
func (h Home) GamesDir() string { return filepath.Join(h.dataDir, "games") }

// ExternalGamesFile returns the file that lists the recent games that were saved outside the games directory.
func (h Home) ExternalGamesFile() string { return filepath.Join(h.dataDir, "elsewhere.txt") }

// SeatTokensDir returns the directory of the tokens with which the user holds seats at remote tables.
func (h Home) SeatTokensDir() string { return filepath.Join(h.dataDir, "seats") }

// MembershipsDir returns the directory of the tokens that identify the user to remote clubs.
func (h Home) MembershipsDir() string { return filepath.Join(h.dataDir, "memberships") }

// ClubDir returns the default directory of a club that runs on this machine.
func (h Home) ClubDir() string { return filepath.Join(h.dataDir, "club") }

// HostKeyFile returns the file of this machine's ssh host key.
func (h Home) HostKeyFile() string { return filepath.Join(h.dataDir, "ssh", "host_ed25519") }

// PortKeyFile returns the file of the ssh host key for one port. That file exists if a club has used the port with a
// different key, which ssh clients now expect there.
func (h Home) PortKeyFile(port int) string { return h.HostKeyFile() + ".port-" + strconv.Itoa(port) }

// BoardsDir returns the directory of the correspondence games.
func (h Home) BoardsDir() string { return filepath.Join(h.dataDir, "boards") }

// PlansFile returns the file that holds the user's most recent choices on the set-up screen of each game.
func (h Home) PlansFile() string { return filepath.Join(h.dataDir, "setups.json") }

// LayoutsFile returns the file of the saved layouts.
func (h Home) LayoutsFile() string { return filepath.Join(h.dataDir, "layouts.json") }

// SettingsFile returns the file of the user's settings.
func (h Home) SettingsFile() string { return filepath.Join(h.configDir, "settings.toml") }
