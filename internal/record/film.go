package record

import (
	"slices"

	"jadewar/table"
)

// frameEvery is how many steps lie between two kept positions, so that any
// position is that near one, however long the game.
const frameEvery = 128

// A Film gives any position of a record.
type Film struct {
	record *Record
	frames []table.Match
	events []table.Event
}

// Film plays through a record that has begun.
func (r *Record) Film() (*Film, error) {
	match, err := r.Game.Begin(r.Sitting.Layouts())
	if err != nil {
		return nil, err
	}
	f := &Film{record: r, frames: []table.Match{match.Clone()}, events: make([]table.Event, len(r.Steps))}
	for i, step := range r.Steps {
		if f.events[i], err = match.Apply(step); err != nil {
			return nil, err
		}
		if (i+1)%frameEvery == 0 {
			f.frames = append(f.frames, match.Clone())
		}
	}
	return f, nil
}

// Events returns every event of the game.
func (f *Film) Events() []table.Event { return f.events }

// Secret reports whether the game still has ranks to hide.
func (f *Film) Secret() bool {
	_, playing := f.record.Match.Turn()
	return playing && f.record.Game.Traits().HasSecrets()
}

// Until returns the game as it stood after a number of steps.
func (f *Film) Until(steps int) *Record {
	r := *f.record
	r.Abandoned = r.Abandoned && steps == len(r.Steps)
	r.Steps, r.Match = slices.Clip(r.Steps[:steps]), f.frames[steps/frameEvery].Clone()
	for _, step := range r.Steps[steps-steps%frameEvery:] {
		// Each was taken once already.
		_, _ = r.Match.Apply(step)
	}
	return &r
}

// At returns what a viewer saw after a number of steps. While the game is secret, every viewer is an onlooker.
func (f *Film) At(steps, viewer int) *table.State {
	if f.Secret() {
		viewer = table.Onlooker
	}
	return f.Until(steps).State(viewer)
}
