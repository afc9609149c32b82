package tui

import (
	"context"

	"jadewar/internal/profile/layouts"
	"jadewar/internal/profile/settings"
	"jadewar/table"
	"jadewar/tui/internal/backend"
)

// The screens cannot import this package, so they have their own copies of its types, in package backend.
// This file converts to those. A nil function stays nil, because that means that something is not offered.

func (d Desk) forScreens() backend.Desk {
	desk := backend.Desk{LastClub: d.LastClub}
	if d.Start != nil {
		desk.Start = func(plan backend.Plan) (*backend.Sitting, error) { return convertSitting(d.Start(Plan(plan))) }
	}
	if d.LastPlan != nil {
		desk.LastPlan = func(game string) backend.Plan { return backend.Plan(d.LastPlan(game)) }
	}
	if d.Join != nil {
		desk.Join = func(ctx context.Context, in backend.Invitation) (*backend.Sitting, error) {
			return convertSitting(d.Join(ctx, Invitation(in)))
		}
	}
	if d.Find != nil {
		desk.Find = func(ctx context.Context) []backend.Found {
			return convertAll(d.Find(ctx), func(found Found) backend.Found { return backend.Found(found) })
		}
	}
	if d.Saved != nil {
		desk.Saved = func() ([]backend.Saved, error) { return convertSaved(d.Saved()) }
	}
	if d.Folder != nil {
		desk.Folder = func(path string) ([]backend.Saved, error) { return convertSaved(d.Folder(path)) }
	}
	if d.SaveSettings != nil {
		desk.SaveSettings = func(s settings.Settings) error { return d.SaveSettings(Settings(s)) }
	}
	return desk
}

func convertSitting(s *Sitting, err error) (*backend.Sitting, error) {
	return (*backend.Sitting)(s), err
}

func convertSaved(all []Saved, err error) ([]backend.Saved, error) {
	return convertAll(all, Saved.forScreens), err
}

func convertAll[From, To any](all []From, convert func(From) To) []To {
	var converted []To
	for _, from := range all {
		converted = append(converted, convert(from))
	}
	return converted
}

func (r *Replay) forScreens() *backend.Replay {
	if r == nil {
		return nil
	}
	replay := &backend.Replay{Events: r.Events, At: r.At, Text: r.Text, Page: r.Page, Live: r.Live}
	if r.PlayOn != nil {
		replay.PlayOn = func(steps int, players []table.Player) (*backend.Sitting, error) {
			return convertSitting(r.PlayOn(steps, players))
		}
	}
	return replay
}

func (s Saved) forScreens() backend.Saved {
	saved := backend.Saved{Date: s.Date, State: s.State, Err: s.Err, Path: s.Path, Shelf: s.Shelf, Delete: s.Delete}
	saved.Replay = func() (*backend.Replay, error) {
		replay, err := s.Replay()
		return replay.forScreens(), err
	}
	if s.Resume != nil {
		saved.Resume = func() (*backend.Sitting, error) { return convertSitting(s.Resume()) }
	}
	return saved
}

func (d Desk) layouts() layouts.Store {
	if d.Layouts == nil {
		return nil
	}
	return convertedLayouts{d.Layouts}
}

type convertedLayouts struct{ Layouts }

func (l convertedLayouts) Save(player string, layout layouts.NamedLayout) error {
	return l.Layouts.Save(player, NamedLayout(layout))
}

func (l convertedLayouts) List(player string) ([]layouts.NamedLayout, error) {
	all, err := l.Layouts.List(player)
	return convertAll(all, func(one NamedLayout) layouts.NamedLayout { return layouts.NamedLayout(one) }), err
}
