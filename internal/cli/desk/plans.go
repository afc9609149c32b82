package desk

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"jadewar/internal/base/disk"
	"jadewar/table"
	"jadewar/tui"
)

// This file remembers the user's most recent choices on each game's set-up screen, which are called a plan. They
// only save the user some typing, so every error is ignored.

const plansFormatVersion = 1

// plansFile is the JSON form of the stored plans.
type plansFile struct {
	Version int                 `json:"jadewar"`
	Games   map[string]tui.Plan `json:"games"` // The key is the game's name.
}

func (l *Local) loadPlans() plansFile {
	var plans plansFile
	data, _ := disk.Read(l.config.Home.PlansFile())
	_ = json.Unmarshal(data, &plans)
	return plans
}

// lastPlan returns the most recent plan for a game, or the zero Plan if there is none.
func (l *Local) lastPlan(game string) tui.Plan { return l.loadPlans().Games[game] }

// savePlan stores plan as the most recent one for its game. It does not overwrite a file from a newer jadewar.
func (l *Local) savePlan(plan tui.Plan) {
	stored := l.loadPlans()
	if stored.Version > plansFormatVersion {
		return
	}
	plan.Players = withoutOwnName(plan.Players, PlayerName(l.config.Home))
	updated := plansFile{Version: plansFormatVersion, Games: map[string]tui.Plan{}}
	maps.Copy(updated.Games, stored.Games)
	updated.Games[plan.Setup.Game] = plan
	data, err := json.MarshalIndent(updated, "", "\t")
	if err != nil {
		return
	}
	path := l.config.Home.PlansFile()
	if err := os.MkdirAll(filepath.Dir(path), disk.PrivateDir); err != nil {
		return
	}
	_ = disk.WriteAtomic(path, append(data, '\n'), disk.PrivateFile)
}

// withoutOwnName replaces the user's name with the seat's default name, if the user is the only player at this
// terminal. The set-up screen then takes the name from the settings, so a later change there has an effect.
func withoutOwnName(players []table.Player, ownName string) []table.Player {
	isLocal := func(p table.Player) bool { return p.Display == table.Here }
	i := slices.IndexFunc(players, isLocal)
	if i < 0 || players[i].Name != ownName || slices.ContainsFunc(players[i+1:], isLocal) {
		return players
	}
	players = slices.Clone(players)
	players[i].Name = table.DefaultName(players[i].Seat)
	return players
}
