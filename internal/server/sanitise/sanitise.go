// Package sanitise checks the updates that a guest receives, because a host can be broken or hostile. It rejects seat
// numbers that would be out of range, and removes control characters from text before that can reach a terminal.
// Start reading at [Update].
package sanitise

import (
	"slices"

	"jadewar/internal/base/text"
	"jadewar/table"
)

// maxFieldLength is the most characters that are kept of each code, move, layout and option.
const maxFieldLength = 300

// Refusal cleans the text of r in place. It does nothing if r is nil.
func Refusal(r *table.Refusal) {
	if r != nil {
		cleanFields(&r.Code)
		for i := range r.Args {
			cleanFields(&r.Args[i])
		}
	}
}

// cleanFields removes control characters from each string, and cuts it to maxFieldLength.
func cleanFields(fields ...*string) {
	for _, field := range fields {
		*field = text.Clean(*field, maxFieldLength)
	}
}

// areSeats reports whether every number is a possible seat, and there are no more of them than a table has seats.
func areSeats(seats ...int) bool {
	outOfRange := func(seat int) bool { return seat < 0 || seat >= table.MaxSeats }
	return len(seats) <= table.MaxSeats && !slices.ContainsFunc(seats, outOfRange)
}

func cleanDefeats(defeats []table.Defeat) (valid bool) {
	for i := range defeats {
		cleanFields(&defeats[i].Cause)
		if !areSeats(defeats[i].Seat) {
			return false
		}
	}
	return len(defeats) <= table.MaxSeats
}

// Update cleans the text of u in place, and reports whether the rest of u is valid.
// An invalid update may be only partly cleaned, and must not be used.
func Update(u *table.Update) (valid bool) {
	valid = !u.Reset // A reset is valid only if it comes with a state.
	if u.State != nil {
		valid = cleanState(u.State)
	}
	if u.Notice != nil {
		cleanFields((*string)(&u.Notice.Verb))
		valid = valid && areSeats(u.Notice.Seat)
	}
	for i := range u.Events {
		eventValid := cleanEvent(&u.Events[i])
		valid = valid && eventValid
	}
	for i := range u.Talk {
		t := &u.Talk[i]
		t.Name = table.CleanName(t.Name)
		t.Text = text.Clean(t.Text, table.MaxTalk)
		valid = valid && areSeats(t.Seat)
	}
	Refusal(u.End)
	if u.Answer != nil {
		Refusal(u.Answer.Refusal)
	}
	return valid
}

func cleanEvent(e *table.Event) (valid bool) {
	cleanFields((*string)(&e.Verb), &e.Move, &e.Outcome)
	for i := range e.Shown {
		cleanFields(&e.Shown[i])
	}
	defeatsValid := cleanDefeats(e.Defeats)
	return defeatsValid && areSeats(e.Seat)
}

func cleanState(s *table.State) (valid bool) {
	valid = (s.Seat == table.Onlooker || areSeats(s.Seat)) && len(s.Players) <= table.MaxSeats
	cleanFields(&s.Setup.Game, &s.Layout)
	s.Notes = text.Clean(s.Notes, table.MaxNotes)
	options := map[string]string{}
	for name, value := range s.Setup.Options {
		cleanFields(&name, &value)
		options[name] = value
	}
	s.Setup.Options = options
	for i := range s.Players {
		p := &s.Players[i]
		p.Name = table.CleanName(p.Name)
		cleanFields(&p.Colour, (*string)(&p.Display))
		valid = valid && areSeats(p.Seat)
	}
	if q := s.Question; q != nil {
		cleanFields((*string)(&q.Verb), (*string)(&q.Bot))
		valid = valid && areSeats(q.By, q.About) && areSeats(q.Waiting...)
	}
	if !valid || s.View == nil {
		return valid
	}
	return cleanView(s.View)
}

func cleanView(v *table.View) (valid bool) {
	cleanFields(&v.Game, &v.Draw)
	for i := range v.Legal {
		cleanFields(&v.Legal[i])
	}
	for i := range v.Pieces {
		cleanFields(&v.Pieces[i].At, &v.Pieces[i].Kind)
	}
	for seat, layout := range v.Layouts {
		v.Layouts[seat] = text.Clean(layout, maxFieldLength)
	}
	defeatsValid := cleanDefeats(v.Defeats)
	// A view has a seat on turn exactly when its game is not over.
	turnValid := v.Over == (v.Turn == nil) && (v.Over || areSeats(*v.Turn))
	return defeatsValid && turnValid && areSeats(v.Winners...)
}
