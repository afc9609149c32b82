// Package sanitise checks what a host sends. A host can be broken or hostile,
// so its seats are checked, and its text is made plain before anything shows it.
package sanitise

import (
	"slices"

	"jadewar/internal/base/text"
	"jadewar/table"
)

// longestWord bounds each code, move, layout and option that a host sends.
const longestWord = 300

// Refusal makes the text of r plain.
func Refusal(r *table.Refusal) {
	if r != nil {
		cleanWords(&r.Code)
		for i := range r.Args {
			cleanWords(&r.Args[i])
		}
	}
}

func cleanWords(words ...*string) {
	for _, word := range words {
		*word = text.Clean(*word, longestWord)
	}
}

func areSeats(seats ...int) bool {
	return len(seats) <= table.MaxSeats && !slices.ContainsFunc(seats, func(seat int) bool { return seat < 0 || seat >= table.MaxSeats })
}

func cleanDefeats(defeats []table.Defeat) bool {
	for i := range defeats {
		cleanWords(&defeats[i].Cause)
		if !areSeats(defeats[i].Seat) {
			return false
		}
	}
	return len(defeats) <= table.MaxSeats
}

// Update makes the text of u plain, and reports whether the rest of it is possible.
func Update(u *table.Update) bool {
	sound := (u.State == nil || cleanState(u.State)) && (u.Notice == nil || areSeats(u.Notice.Seat)) && (!u.Reset || u.State != nil)
	if u.Notice != nil {
		cleanWords((*string)(&u.Notice.Verb))
	}
	for i := range u.Events {
		e := &u.Events[i]
		cleanWords((*string)(&e.Verb), &e.Move, &e.Outcome)
		for j := range e.Shown {
			cleanWords(&e.Shown[j])
		}
		sound = sound && areSeats(e.Seat) && cleanDefeats(e.Defeats)
	}
	for i := range u.Talk {
		t := &u.Talk[i]
		t.Name, t.Text = table.CleanName(t.Name), text.Clean(t.Text, table.MaxTalk)
		sound = sound && areSeats(t.Seat)
	}
	Refusal(u.End)
	if u.Answer != nil {
		Refusal(u.Answer.Refusal)
	}
	return sound
}

func cleanState(s *table.State) bool {
	sound := (s.Seat == table.Onlooker || areSeats(s.Seat)) && len(s.Players) <= table.MaxSeats
	cleanWords(&s.Setup.Game, &s.Layout)
	s.Notes = text.Clean(s.Notes, table.MaxNotes)
	options := map[string]string{}
	for name, value := range s.Setup.Options {
		cleanWords(&name, &value)
		options[name] = value
	}
	s.Setup.Options = options
	for i := range s.Players {
		p := &s.Players[i]
		p.Name = table.CleanName(p.Name)
		cleanWords(&p.Colour, (*string)(&p.Display))
		sound = sound && areSeats(p.Seat)
	}
	if q := s.Question; q != nil {
		cleanWords((*string)(&q.Verb), (*string)(&q.Bot))
		sound = sound && areSeats(q.By, q.About) && areSeats(q.Waiting...)
	}
	return sound && (s.View == nil || cleanView(s.View))
}

func cleanView(v *table.View) bool {
	cleanWords(&v.Game, &v.Draw)
	for i := range v.Legal {
		cleanWords(&v.Legal[i])
	}
	for i := range v.Pieces {
		cleanWords(&v.Pieces[i].At, &v.Pieces[i].Kind)
	}
	for seat, layout := range v.Layouts {
		v.Layouts[seat] = text.Clean(layout, longestWord)
	}
	return v.Over == (v.Turn == nil) && (v.Over || areSeats(*v.Turn)) && areSeats(v.Winners...) && cleanDefeats(v.Defeats)
}
