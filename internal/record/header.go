package record

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"jadewar/internal/base/text"
	"jadewar/internal/catalog"
	"jadewar/table"
)

var seatKeys = []string{"player", "colour", "layout"}

// plainKeys are the headers that name no seat, and options those of them that are some game's option.
var plainKeys, options = func() (keys []string, options []catalog.Option) {
	keys = []string{"jadewar", "game", "date", "clock"}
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
		h.value = text.Fold(uncomment(h.value))
		if h.value == "" && !isList(h.key) {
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
	h.value = value
	switch {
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
	case isList(h.key) && len((*all)[i].value) < 1000:
		(*all)[i].value += "," + h.value
	case (*all)[i].value != h.value:
		return fmt.Errorf("%s was given another value on line %d", h.key, (*all)[i].line)
	}
	return nil
}
