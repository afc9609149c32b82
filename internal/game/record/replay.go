package record

import (
	"slices"

	"jadewar/table"
)

// snapshotEvery is how many steps lie between two stored positions. It bounds
// the steps that are replayed to reach any position.
const snapshotEvery = 128

// A Replay gives any position of a record.
type Replay struct {
	record    *Record
	snapshots []table.Match
	events    []table.Event
}

// Replay plays through a record that has begun.
func (r *Record) Replay() (*Replay, error) {
	match, err := r.Game.Begin(r.Sitting.Layouts())
	if err != nil {
		return nil, err
	}
	p := &Replay{record: r, snapshots: []table.Match{match.Clone()}, events: make([]table.Event, len(r.Steps))}
	for i, step := range r.Steps {
		if p.events[i], err = match.Apply(step); err != nil {
			return nil, err
		}
		if (i+1)%snapshotEvery == 0 {
			p.snapshots = append(p.snapshots, match.Clone())
		}
	}
	return p, nil
}

// Events returns every event of the game.
func (p *Replay) Events() []table.Event { return p.events }

// Until returns the game as it stood after a number of steps.
func (p *Replay) Until(steps int) *Record {
	r := *p.record
	r.Abandoned = r.Abandoned && steps == len(r.Steps)
	r.Given = min(r.Given, steps)
	r.Line, r.Match = Line{Steps: slices.Clip(r.Steps[:steps])}, p.snapshots[steps/snapshotEvery].Clone()
	for _, step := range r.Steps[steps-steps%snapshotEvery:] {
		// Each was taken once already.
		_, _ = r.Match.Apply(step)
	}
	return &r
}

// At returns what a viewer saw after a number of steps. While the game is secret, every viewer is an onlooker.
func (p *Replay) At(steps, viewer int) *table.State {
	if p.record.Secret() && !p.record.Study {
		viewer = table.Onlooker
	}
	return p.Until(steps).State(viewer)
}
