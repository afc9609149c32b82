package record

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"jadewar/internal/base/colour"
	"jadewar/internal/base/text"
	"jadewar/internal/catalog"
	"jadewar/table"
	"jadewar/table/games"
)

// setup works out the game and its options.
func (all headers) setup() (table.Game, error) {
	var deployed []int
	for _, h := range all {
		if h.key == "layout" {
			deployed = append(deployed, h.seat)
		}
	}
	slices.Sort(deployed)
	setup := table.Setup{Game: catalog.Implied(deployed != nil).Name, Options: map[string]string{}}
	if i := slices.IndexFunc(all, func(h header) bool { return h.key == "game" }); i >= 0 {
		setup.Game = all[i].value
		if _, err := games.Open(setup); err != nil {
			return nil, all[i].fault(err)
		}
	}
	own := catalog.Find(setup.Game).Options
	for _, option := range own {
		if deployed != nil && slices.Equal(deployed, option.OnForLayouts) {
			setup.Options[option.Name] = option.On
		}
	}
	game, err := games.Open(setup)
	for _, h := range all {
		if !catalog.HasOption(options, h.key) {
			continue
		}
		if !catalog.HasOption(own, h.key) {
			return nil, h.fault(fmt.Errorf("game %s has no %s", setup.Game, h.key))
		}
		setup.Options[h.key] = h.value
		if game, err = games.Open(setup); err != nil {
			return nil, h.fault(err)
		}
	}
	return game, err
}

// record turns the head of a file into a game with no steps.
func (all headers) record() (*Record, error) {
	game, err := all.setup()
	if err != nil {
		return nil, err
	}
	r := New(game)
	var lastLayout header
	for _, h := range all {
		if err := r.apply(h); err != nil {
			return nil, h.fault(err)
		}
		if h.key == "layout" {
			lastLayout = h
		}
	}
	if game.Traits().Deploys {
		if lastLayout.line == 0 {
			return r, nil
		}
		for _, p := range r.Sitting.Places {
			if p.Layout == "" {
				return nil, lastLayout.fault(fmt.Errorf("seat %d has no layout: a war needs those of all four seats, or of 0 and 2 alone", p.Seat))
			}
		}
	}
	return r, r.Begin()
}

// apply reads a header that is not one of the game's options.
func (r *Record) apply(h header) (err error) {
	place := r.Sitting.Place(h.seat)
	if place == nil {
		return fmt.Errorf("seat %d does not play in this game", h.seat)
	}
	switch h.key {
	case "date":
		r.Date, err = parseDate(h.value)
	case "clock":
		r.Sitting.Clock, err = ParseClock(h.value)
	case "player":
		place.Name, err = table.CleanName(h.value), CheckName(h.value)
	case "colour":
		place.Colour = h.value
		_, err = colour.Parse(h.value)
	case "layout":
		place.Layout, err = r.Game.CheckLayout(h.seat, h.value, true)
		place.Ready = true
	}
	return err
}

func parseDate(s string) (time.Time, error) {
	s = strings.Join(strings.Fields(s), " ")
	for _, format := range [...]string{dateFormat, "2006-01-02 15:04", time.DateOnly} {
		if date, err := time.Parse(format, s); err == nil {
			return date, nil
		}
	}
	return time.Time{}, fmt.Errorf("%s is not a date: write it as 2026-12-31", text.Quote(s))
}

// ParseClock reads the time for a move: 60s, 2m, plain seconds, or 0 for no clock.
func ParseClock(s string) (time.Duration, error) {
	limit, err := time.ParseDuration(s)
	if err != nil {
		limit, err = time.ParseDuration(s + "s")
	}
	if err != nil || limit < 0 {
		return 0, fmt.Errorf("%s is not a time for each move: give one such as 60s or 2m", text.Quote(s))
	}
	return limit, nil
}

var errLongName = errors.New("a name has at most " + strconv.Itoa(table.MaxName) + " characters")

// CheckName refuses a name that would be cut short.
func CheckName(name string) error {
	if utf8.RuneCountInString(strings.Join(strings.Fields(text.Clean(name, len(name))), " ")) > table.MaxName {
		return errLongName
	}
	return nil
}
