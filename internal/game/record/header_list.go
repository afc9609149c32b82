package record

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"jadewar/internal/base/colour"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/game/catalog"
	"jadewar/table"
)

// maxListBytes limits a list option that repeated headers add to, so that joining them cannot take quadratic time.
const maxListBytes = 1000

// A headerList holds the headers of a file in order. No two have the same name.
type headerList []header

// add adds a header. A header may be repeated with the same value, and a list option with any value.
func (list *headerList) add(h header) error {
	if h.key == "jadewar" {
		if err := checkVersion(h.value); err != nil {
			return err
		}
	}
	i := slices.IndexFunc(*list, func(other header) bool { return other.key == h.key && other.seat == h.seat })
	if i < 0 {
		*list = append(*list, h)
		return nil
	}
	earlier := &(*list)[i]
	switch {
	case isListOption(h.key) && len(earlier.value) < maxListBytes:
		earlier.value += "," + h.value
	case earlier.value != h.value:
		return i18n.Errorf("%s was given another value on line %d", h.key, earlier.line)
	}
	return nil
}

func checkVersion(value string) error {
	version, err := strconv.Atoi(value)
	if err != nil || version < 1 {
		return i18n.Errorf("%s is not a format version", text.Quote(value))
	}
	if version > Version {
		return i18n.Errorf("this file has format version %d, and this jadewar reads up to version %d: "+
			"use a newer jadewar", version, Version)
	}
	return nil
}

// comments returns the headers' comments by header name, or nil if there are none.
func (list headerList) comments() (comments map[string]string) {
	for _, h := range list {
		if h.comment == "" {
			continue
		}
		if comments == nil {
			comments = map[string]string{}
		}
		comments[h.name()] = h.comment
	}
	return comments
}

// seatsWithLayouts returns the seats that have a layout header, in ascending order.
func (list headerList) seatsWithLayouts() (seats []int) {
	for _, h := range list {
		if h.key == "layout" {
			seats = append(seats, h.seat)
		}
	}
	slices.Sort(seats)
	return seats
}

// baseSetup returns a set-up with the name of the game, and with those options that the layouts imply.
func (list headerList) baseSetup() (table.Setup, error) {
	seats := list.seatsWithLayouts()
	setup := table.Setup{Game: catalog.DefaultGame(seats != nil).Name, Options: map[string]string{}}
	if i := slices.IndexFunc(list, func(h header) bool { return h.key == "game" }); i >= 0 {
		setup.Game = list[i].value
		if _, err := catalog.Open(setup); err != nil {
			return table.Setup{}, list[i].lineError(err)
		}
	}
	for _, option := range catalog.Find(setup.Game).Options {
		if seats != nil && slices.Equal(seats, option.ImpliedBySeats) {
			setup.Options[option.Name] = option.On
		}
	}
	return setup, nil
}

// game returns the game that the headers describe.
func (list headerList) game() (table.Game, error) {
	setup, err := list.baseSetup()
	if err != nil {
		return nil, err
	}
	for _, h := range list {
		if !catalog.HasOption(allOptions, h.key) {
			continue
		}
		if !catalog.HasOption(catalog.Find(setup.Game).Options, h.key) {
			return nil, h.lineError(i18n.Errorf("game %s has no %s", setup.Game, h.key))
		}
		// The game is opened after each option, so that an error names the line that causes it.
		setup.Options[h.key] = h.value
		if _, err := catalog.Open(setup); err != nil {
			return nil, h.lineError(err)
		}
	}
	return catalog.Open(setup)
}

// toRecord returns a record with no steps. Its game has begun, unless it is a war with no layouts.
func (list headerList) toRecord() (*Record, error) {
	game, err := list.game()
	if err != nil {
		return nil, err
	}
	r := New(game)
	var lastLayout *header
	for i, h := range list {
		if err := r.applyHeader(h); err != nil {
			return nil, h.lineError(err)
		}
		if h.key == "layout" {
			lastLayout = &list[i]
		}
	}
	if !game.Traits().Deploys {
		return r, r.Begin()
	}
	if lastLayout == nil {
		return r, nil
	}
	for _, p := range r.Sitting.Places {
		if p.Layout == "" {
			return nil, lastLayout.lineError(i18n.Errorf(
				"seat %d has no layout: a war needs those of all four seats, or of 0 and 2 alone", p.Seat))
		}
	}
	return r, r.Begin()
}

// applyHeader stores a header's value in r. It ignores the game's options, which r already has.
func (r *Record) applyHeader(h header) (err error) {
	place := r.Sitting.Place(h.seat)
	if place == nil {
		return i18n.Errorf("seat %d does not play in this game", h.seat)
	}
	switch h.key {
	case "date":
		r.Date, err = parseDate(h.value)
	case "clock":
		err = SetClock(&r.Sitting, h.value)
	case "fair":
		err = SetTerms(&r.Sitting.Terms, h.value)
	case "player":
		place.Name = table.CleanName(h.value)
		err = CheckName(h.value)
	case "colour":
		place.Colour = h.value
		_, err = colour.Parse(h.value)
	case "layout":
		const mustBeFinished = true
		place.Layout, err = r.Game.CheckLayout(h.seat, h.value, mustBeFinished)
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
	return time.Time{}, i18n.Errorf("%s is not a date: write it as 2026-12-31", text.Quote(s))
}

var errLongName = i18n.Errorf("a name has at most %d characters", table.MaxName)

// CheckName returns an error for a player's name that is so long that a table would shorten it.
func CheckName(name string) error {
	cleaned := strings.Join(strings.Fields(text.Clean(name, len(name))), " ")
	if utf8.RuneCountInString(cleaned) > table.MaxName {
		return errLongName
	}
	return nil
}
