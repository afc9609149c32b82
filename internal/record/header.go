package record

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"jadewar/internal/base/text"
	"jadewar/table"
	"jadewar/table/games"
)

// optionNames lists each game's options in the order that they are written.
var optionNames = map[string][]string{
	games.JadeName: {"size", "first"},
	games.WarName:  {"rules", "house", "players", "first"},
}

var (
	plainKeys = []string{"jadewar", "game", "date", "clock", "size", "first", "rules", "house", "players"}
	seatKeys  = []string{"player", "colour", "layout"}
)

// A header is one line from the head of a file.
type header struct {
	line  int
	key   string
	seat  int // for seatKeys
	value string
}

func (h header) fault(err error) error { return &LineError{h.line, err} }

// cutField splits off a first word, and any colon or equals sign after it.
func cutField(s string) (word, rest string) {
	ends := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(":=：", r) }
	i := strings.IndexFunc(opening(s), ends)
	if i < 0 {
		return text.Fold(opening(s)), ""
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
	if h.key, h.value = cutField(line); h.key == "color" {
		h.key = "colour"
	}
	if slices.Contains(plainKeys, h.key) {
		h.value = text.Fold(uncomment(h.value))
		if h.value == "" && h.key != "house" {
			err = fmt.Errorf("%s needs a value", h.key)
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
		return h, true, fmt.Errorf("%s needs a seat from 0 to 3 first, not %s", h.key, text.Quote(seat))
	}
	switch h.value = value; {
	case h.key == "layout":
		h.value = text.Fold(uncomment(value))
	case h.key == "colour" && value != "":
		h.value = value[:1] + uncomment("_" + value[1:])[1:]
	}
	return h, true, nil
}

// uncomment drops a comment: all from a # that starts a word.
func uncomment(s string) string {
	if !strings.Contains(s, "#") {
		return s
	}
	for i, r := range s {
		if r != '#' {
			continue
		}
		if before, _ := utf8.DecodeLastRuneInString(s[:i]); i == 0 || unicode.IsSpace(before) {
			return strings.TrimSpace(s[:i])
		}
	}
	return s
}

type headers []header

func (all headers) find(key string, seat int) (header, bool) {
	for _, h := range all {
		if h.key == key && h.seat == seat {
			return h, true
		}
	}
	return header{}, false
}

func (all *headers) add(h header) error {
	if h.key == "jadewar" {
		if version, err := strconv.Atoi(h.value); err != nil || version < 1 {
			return fmt.Errorf("%s is not a format version", text.Quote(h.value))
		} else if version > Version {
			return fmt.Errorf("this file has format version %d, and this jadewar reads up to version %d: use a newer jadewar", version, Version)
		}
	}
	i := slices.IndexFunc(*all, func(old header) bool { return old.key == h.key && old.seat == h.seat })
	switch {
	case i < 0:
		*all = append(*all, h)
	case h.key == "house" && len((*all)[i].value) < 1000:
		(*all)[i].value += "," + h.value
	case (*all)[i].value != h.value:
		return fmt.Errorf("%s was given another value on line %d", h.key, (*all)[i].line)
	}
	return nil
}
