package record

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"jadewar/internal/base/colour"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/game/catalog"
	"jadewar/table"
	"jadewar/table/games"
)

var seatKeys = []string{"player", "colour", "layout"}

// plainKeys are the headers that name no seat, and options those of them that are some game's option.
var plainKeys, options = func() (keys []string, options []catalog.Option) {
	keys = []string{"jadewar", "game", "date", "clock", "fair"}
	for _, game := range catalog.All {
		for _, option := range game.Options {
			keys, options = append(keys, option.Name), append(options, option)
		}
	}
	return keys, options
}()

func isList(key string) bool {
	return slices.ContainsFunc(options, func(o catalog.Option) bool { return o.Name == key && o.IsList })
}

// A header is one line from the head of a file.
type header struct {
	line  int
	key   string
	seat  int // for seatKeys
	value string
	// comment is the text of the comment at the end of the line.
	comment string
}

// name returns what tells a header from the others, such as "size" or "layout 2".
func (h header) name() string {
	if slices.Contains(seatKeys, h.key) {
		return h.key + " " + strconv.Itoa(h.seat)
	}
	return h.key
}

// setValue sets the value, and the comment that was cut from it with its sign.
func (h *header) setValue(value, comment string) {
	h.value = value
	h.comment = strings.TrimSpace(CleanComment(commentText(comment)))
}

func (h header) fault(err error) error { return &LineError{h.line, err} }

// cutField splits off a first word, and any colon or equals sign after it.
func cutField(s string) (word, rest string) {
	ends := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(":=：", r) }
	i := strings.IndexFunc(lineStart(s), ends)
	if i < 0 {
		return text.Fold(lineStart(s)), ""
	}
	rest = strings.TrimSpace(s[i:])
	if mark, size := utf8.DecodeRuneInString(rest); ends(mark) {
		rest = strings.TrimSpace(rest[size:])
	}
	return text.Fold(s[:i]), rest
}

// parseHeader reads a line if it starts with a header's word.
func parseHeader(number int, line string) (h header, isHeader bool, err error) {
	h.line = number
	h.key, h.value = cutField(line)
	if h.key == "color" {
		h.key = "colour"
	}
	if slices.Contains(plainKeys, h.key) {
		h.setValue(cutComment(h.value))
		h.value = text.Fold(h.value)
		if h.value == "" && !isList(h.key) {
			err = i18n.Errorf("%s needs a value", h.key)
		}
		return h, true, err
	}
	if !slices.Contains(seatKeys, h.key) {
		return h, false, nil
	}
	seat, value := h.value, ""
	if i := strings.IndexFunc(seat, unicode.IsSpace); i >= 0 {
		seat, value = seat[:i], strings.TrimSpace(seat[i:])
	}
	seat = strings.TrimSuffix(text.Fold(seat), ":")
	if h.seat, err = strconv.Atoi(seat); err != nil || h.seat < 0 || h.seat >= table.MaxSeats {
		return h, true, i18n.Errorf("%s needs a seat from 0 to 3 first, not %s", h.key, text.Quote(seat))
	}
	h.value = value
	switch {
	case h.key == "layout":
		h.setValue(cutSpacedComment(value))
		h.value = text.Fold(h.value)
	case h.key == "colour" && value != "":
		// A colour may itself start with a #.
		_, size := utf8.DecodeRuneInString(value)
		_, comment := cutComment(value[size:])
		h.setValue(strings.TrimSpace(strings.TrimSuffix(value, comment)), comment)
	}
	return h, true, nil
}

type headers []header

// comments returns the comments on the headers by their names, or nil if there are none.
func (all headers) comments() (comments map[string]string) {
	for _, h := range all {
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

func (all *headers) add(h header) error {
	if h.key == "jadewar" {
		if version, err := strconv.Atoi(h.value); err != nil || version < 1 {
			return i18n.Errorf("%s is not a format version", text.Quote(h.value))
		} else if version > Version {
			return i18n.Errorf("this file has format version %d, and this jadewar reads up to version %d: use a newer jadewar", version, Version)
		}
	}
	i := slices.IndexFunc(*all, func(old header) bool { return old.key == h.key && old.seat == h.seat })
	if i < 0 {
		*all = append(*all, h)
		return nil
	}
	switch {
	case isList(h.key) && len((*all)[i].value) < 1000:
		(*all)[i].value += "," + h.value
	case (*all)[i].value != h.value:
		return i18n.Errorf("%s was given another value on line %d", h.key, (*all)[i].line)
	}
	return nil
}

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
			return nil, h.fault(i18n.Errorf("game %s has no %s", setup.Game, h.key))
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
				return nil, lastLayout.fault(i18n.Errorf("seat %d has no layout: a war needs those of all four seats, or of 0 and 2 alone", p.Seat))
			}
		}
	}
	return r, r.Begin()
}

// apply reads a header that is not one of the game's options.
func (r *Record) apply(h header) (err error) {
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
		err = SetFair(&r.Sitting.Terms, h.value)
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
	return time.Time{}, i18n.Errorf("%s is not a date: write it as 2026-12-31", text.Quote(s))
}

var errLongName = i18n.Errorf("a name has at most %d characters", table.MaxName)

// CheckName refuses a name that would be cut short.
func CheckName(name string) error {
	if utf8.RuneCountInString(strings.Join(strings.Fields(text.Clean(name, len(name))), " ")) > table.MaxName {
		return errLongName
	}
	return nil
}
