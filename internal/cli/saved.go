package cli

import (
	"slices"

	"jadewar/internal/game/record"
	"jadewar/internal/game/storage"
	"jadewar/internal/server/hosting"
	"jadewar/table"
)

func (r *run) resume(args []string) error {
	if len(args) == 0 {
		latest, err := hosting.Latest(r.home)
		if err != nil {
			return err
		}
		args = []string{latest}
	}
	if _, err := record.Read(args[0]); err != nil {
		return err
	}
	f := &r.flags
	o := hosting.Order{Record: args[0], Clock: f.clock, Fair: f.fair, Hosting: f.hosting}
	for seat, p := range f.players {
		p.Seat = seat
		o.Players = append(o.Players, p)
	}
	playsHere := slices.ContainsFunc(o.Players, func(p table.Player) bool { return p.Display == table.Here })
	if before := storage.Summarise(args[0]).Hosting; before != nil && before.Headless && (!playsHere || r.checkTerminal() != nil) {
		o.Hosting.Headless = true
	}
	return r.playOrServe(o)
}
