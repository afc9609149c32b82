package record

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/game/catalog"
	"jadewar/table"
)

// This file parses one header line. header_list.go makes a game from all of a file's headers.

var (
	// allOptions holds the options of every game.
	allOptions = listOptions()
	// seatKeys are the keys of the headers that have a seat before their value, such as "player 0 Ann".
	seatKeys = []string{"player", "colour", "layout"}
	// plainKeys are the keys of all other headers.
	plainKeys = listPlainKeys()
)

func listOptions() (options []catalog.Option) {
	for _, game := range catalog.All {
		options = append(options, game.Options...)
	}
	return options
}

func listPlainKeys() []string {
	keys := []string{"jadewar", "game", "date", "clock", "fair"}
	for _, option := range allOptions {
		keys = append(keys, option.Name)
	}
	return keys
}

func isListOption(key string) bool {
	return slices.ContainsFunc(allOptions, func(o catalog.Option) bool { return o.Name == key && o.IsList })
}

// A header is a line above the steps of a game file, such as "size 9x11" or "player 0 Ann".
type header struct {
	line    int
	key     string
	seat    int // It is 0 unless the key is one of seatKeys.
	value   string
	comment string // The text of the comment at the end of the line.
}

// name returns a name that is unique among a file's headers, such as "size" or "layout 2".
func (h header) name() string {
	if slices.Contains(seatKeys, h.key) {
		return h.key + " " + strconv.Itoa(h.seat)
	}
	return h.key
}

// setValue sets the header's value and its comment. The comment argument includes its # sign.
func (h *header) setValue(value, comment string) {
	h.value = value
	h.comment = strings.TrimSpace(CleanComment(commentText(comment)))
}

func (h header) lineError(err error) error { return &LineError{Line: h.line, Err: err} }

// cutField splits off the first word, which it normalises with [text.Fold]. It drops any colon or equals sign after
// that word.
func cutField(s string) (word, rest string) {
	endsWord := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(":=：", r) }
	// Only the start of the line is searched, because a line may be very long and a key is short.
	i := strings.IndexFunc(lineStart(s), endsWord)
	if i < 0 {
		return text.Fold(lineStart(s)), ""
	}
	rest = strings.TrimSpace(s[i:])
	if next, size := utf8.DecodeRuneInString(rest); endsWord(next) {
		rest = strings.TrimSpace(rest[size:])
	}
	return text.Fold(s[:i]), rest
}

// parseHeader parses a line if it starts with a header's key.
func parseHeader(lineNumber int, line string) (h header, isHeader bool, err error) {
	h.line = lineNumber
	h.key, h.value = cutField(line)
	if h.key == "color" {
		h.key = "colour"
	}
	switch {
	case slices.Contains(plainKeys, h.key):
		err = h.parsePlainValue()
	case slices.Contains(seatKeys, h.key):
		err = h.parseSeatValue()
	default:
		return h, false, nil
	}
	return h, true, err
}

// parsePlainValue splits h.value, which holds all the text after the key, into the value and a comment.
func (h *header) parsePlainValue() error {
	h.setValue(cutComment(h.value))
	h.value = text.Fold(h.value)
	if h.value == "" && !isListOption(h.key) {
		return i18n.Errorf("%s needs a value", h.key)
	}
	return nil
}

// parseSeatValue splits h.value, which holds all the text after the key, into a seat, the value and a comment.
// A "player" header has no comment, because a name may contain any character.
func (h *header) parseSeatValue() error {
	seatText, value := h.value, ""
	if i := strings.IndexFunc(seatText, unicode.IsSpace); i >= 0 {
		seatText, value = seatText[:i], strings.TrimSpace(seatText[i:])
	}
	seatText = strings.TrimSuffix(text.Fold(seatText), ":")
	seat, err := strconv.Atoi(seatText)
	if err != nil || seat < 0 || seat >= table.MaxSeats {
		return i18n.Errorf("%s needs a seat from 0 to 3 first, not %s", h.key, text.Quote(seatText))
	}
	h.seat = seat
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
	return nil
}
