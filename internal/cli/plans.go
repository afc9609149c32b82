package cli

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

// plans is the file of the latest set-up of each game. It only saves typing, so a fault in it is passed over.
type plans struct {
	Version int                 `json:"jadewar"`
	Games   map[string]tui.Plan `json:"games"`
}

const plansVersion = 1

func (r *run) readPlans() (p plans) {
	data, _ := disk.Read(r.home.Plans())
	_ = json.Unmarshal(data, &p)
	return p
}

func (r *run) lastPlan(game string) tui.Plan { return r.readPlans().Games[game] }

func (r *run) keepPlan(plan tui.Plan) {
	// A lone player's name is left to the settings, so that a change there counts.
	isHere := func(p table.Player) bool { return p.Display == table.Here }
	if i := slices.IndexFunc(plan.Players, isHere); i >= 0 && plan.Players[i].Name == r.ownName() && !slices.ContainsFunc(plan.Players[i+1:], isHere) {
		plan.Players = slices.Clone(plan.Players)
		plan.Players[i].Name = table.DefaultName(plan.Players[i].Seat)
	}
	old := r.readPlans()
	next := plans{plansVersion, map[string]tui.Plan{}}
	maps.Copy(next.Games, old.Games)
	next.Games[plan.Setup.Game] = plan
	data, err := json.MarshalIndent(next, "", "\t")
	if err == nil && old.Version <= plansVersion && os.MkdirAll(filepath.Dir(r.home.Plans()), disk.PrivateDir) == nil {
		_ = disk.Replace(r.home.Plans(), append(data, '\n'), disk.PrivateFile)
	}
}
