package record

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/game/catalog"
	"jadewar/jade"
	"jadewar/table"
)

// A position's text is a game file on one line that needs no quoting in a shell: the game, its
// options, its layouts and its steps, with colons between. The steps are kept because in the
// war they are what each seat knows.
var (
	longPoint  = regexp.MustCompile(`\((\d),(\d),(\d)\) ?`)
	shortPoint = regexp.MustCompile(`@(\d)(\d)(\d)`)
	shorten    = strings.NewReplacer("\n", "+", ",", "+", " ", "_")
)

// Position returns the one-line text of the last position. It holds every rank, and no name.
func (r *Record) Position() string {
	setup := r.Sitting.Setup
	fields := []string{setup.Game}
	for _, option := range catalog.Find(setup.Game).Options {
		if value := setup.Options[option.Name]; value != "" && option.OnForLayouts == nil {
			fields = append(fields, option.Name+"="+value)
		}
	}
	for _, p := range r.Sitting.Places {
		if p.Layout != "" {
			fields = append(fields, fmt.Sprintf("%d=%s", p.Seat, p.Layout))
		}
	}
	bare := make([]table.Step, len(r.Steps))
	for i, step := range r.Steps {
		bare[i] = table.Step{Verb: step.Verb, Seat: step.Seat, Move: step.Move}
	}
	if len(bare) > 0 {
		fields = append(fields, strings.TrimSuffix(Lines(setup, bare), "\n"))
	}
	return shorten.Replace(longPoint.ReplaceAllString(strings.Join(fields, ":"), "@$1$2$3"))
}

// IsPosition reports whether a text starts as a position's does.
func IsPosition(s string) bool {
	game, rest, _ := strings.Cut(strings.TrimSpace(lineStart(s)), ":")
	key, _, found := strings.Cut(rest, "=")
	entry := catalog.Find(game)
	return found && entry != nil && catalog.HasOption(entry.Options, key)
}

// ParsePosition reads a position's text, which a mail may have broken over lines. The record is a study.
func ParsePosition(s string) (*Record, error) {
	if !IsPosition(s) {
		return nil, i18n.Errorf("%s is not the text of a position", text.Quote(s))
	}
	fields := strings.Split(strings.Join(strings.Fields(s), ""), ":")
	file := []string{"game " + fields[0]}
	for _, field := range fields[1:] {
		key, value, isHeader := strings.Cut(field, "=")
		switch {
		case !isHeader:
			file = append(file, strings.ReplaceAll(field, "+", "\n"))
		case len(key) == 1:
			file = append(file, "layout "+key+" "+value)
		default:
			file = append(file, key+" "+strings.ReplaceAll(value, "+", ","))
		}
	}
	r, _, err := parseLines(shortPoint.ReplaceAllString(strings.ReplaceAll(strings.Join(file, "\n"), "_", " "), "($1,$2,$3) "))
	if onLine, placed := errors.AsType[*LineError](err); placed {
		err = onLine.Err
	}
	if err == nil && r.Match == nil {
		err = ErrNoLayouts
	}
	if err != nil {
		return nil, i18n.Errorf("the position's text has a fault: %s", err)
	}
	r.Study = true
	return r, nil
}

// Of returns the record of a game from what a viewer who sees every layout has been told of it.
func Of(s *table.State, events []table.Event) (*Record, error) {
	game, err := catalog.Open(s.Setup)
	if err != nil {
		return nil, err
	}
	r := New(game)
	r.Sitting.Terms = s.Terms
	for i := range r.Sitting.Places {
		place := &r.Sitting.Places[i]
		player := s.Player(place.Seat)
		place.Name, place.Layout, place.Ready = table.CleanName(player.Name), s.View.Layouts[place.Seat], true
		if player.Display.IsBot() && !player.StandIn {
			r.Bots[place.Seat] = player.Display
		}
	}
	err = r.Begin()
	for i := 0; i < len(events) && err == nil; i++ {
		err = r.Take(events[i].Step)
	}
	return r, err
}

// JadeByHand returns a study that starts with some stones, in an order that is made up.
func JadeByHand(size jade.Size, stones []jade.Move, turn jade.Role) (*Record, error) {
	r, err := (&diagram{size: size, stones: stones, turn: &turn}).record()
	if errors.Is(err, errNoOrder) {
		return nil, i18n.Errorf("no game of Jade can reach this board: it is won too early, or its opening is barred")
	}
	if err != nil {
		return nil, err
	}
	r.Study, r.Given = true, len(stones)
	return r, nil
}

// WarByHand returns a study that starts with some pieces. The seat on turn is rules.First.
func WarByHand(rules fourstate.Rules, pieces *[fourstate.Points]fourstate.Piece) (*Record, error) {
	game, layouts := catalog.WarByHand(rules, pieces)
	r := New(game)
	r.Study = true
	for i := range r.Sitting.Places {
		place := &r.Sitting.Places[i]
		place.Layout, place.Ready = layouts[place.Seat], true
	}
	return r, r.Begin()
}
