package record

import (
	"maps"
	"slices"

	"jadewar/table"
)

// snapshotInterval is how many steps lie between two stored positions. It bounds
// the steps that are replayed to reach any position.
const snapshotInterval = 128

// A Replay gives fast access to any position of a record.
type Replay struct {
	record    *Record
	snapshots []table.Match
	events    []table.Event
}

// Replay plays all the record's steps, and returns a Replay of them. The game must have begun.
func (r *Record) Replay() (*Replay, error) {
	match, err := r.Game.Begin(r.Sitting.Layouts())
	if err != nil {
		return nil, err
	}
	rp := &Replay{record: r, snapshots: []table.Match{match.Clone()}, events: make([]table.Event, len(r.Steps))}
	for i, step := range r.Steps {
		rp.events[i], err = match.Apply(step)
		if err != nil {
			return nil, err
		}
		if (i+1)%snapshotInterval == 0 {
			rp.snapshots = append(rp.snapshots, match.Clone())
		}
	}
	return rp, nil
}

// Events returns every event of the game.
func (rp *Replay) Events() []table.Event { return rp.events }

// RecordAt returns the game as it stood after a number of steps, with the comments so far and without variations.
func (rp *Replay) RecordAt(steps int) *Record {
	r := *rp.record
	r.Abandoned = r.Abandoned && steps == len(r.Steps)
	r.SetupSteps = min(r.SetupSteps, steps)
	r.Line = Line{Steps: slices.Clip(r.Steps[:steps]), Comments: maps.Clone(r.Comments)}
	maps.DeleteFunc(r.Comments, func(stepsBefore int, _ string) bool { return stepsBefore > steps })
	r.Match = rp.snapshots[steps/snapshotInterval].Clone()
	for _, step := range r.Steps[steps-steps%snapshotInterval:] {
		// This cannot fail, because Record.Replay has applied the same steps.
		_, _ = r.Match.Apply(step)
	}
	return &r
}

// StateAt returns what a viewer saw after a number of steps.
// If [Record.IsOnlookerOnly] is true of the game, every viewer is treated as an onlooker.
func (rp *Replay) StateAt(steps, viewer int) *table.State {
	if rp.record.IsOnlookerOnly() {
		viewer = table.Onlooker
	}
	return rp.RecordAt(steps).State(viewer)
}
