package record

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"jadewar/internal/disk"
	"jadewar/internal/text"
	"jadewar/table"
)

// ErrNoLayouts is the error for a war that has no position yet.
var ErrNoLayouts = errors.New("the war has no layouts: it needs those of all four seats, or of 0 and 2 alone")

var errNoGame = errors.New("there is no game here: a game file has a line such as game jade or game war, or Jade moves alone")

// Read reads and referees the game file at path.
func Read(path string) (*Record, error) {
	data, err := disk.Read(path)
	if err != nil {
		return nil, err
	}
	r, err := Parse(data)
	return r, disk.Named(path, err)
}

// Parse reads and referees a game file, in any of the ways that people save and
// type one, or a QQ replay.
func Parse(data []byte) (*Record, error) {
	if isQQReplay(data) {
		return parseQQReplay(data)
	}
	if IsQQLayout(data) {
		return nil, errIsLayout
	}
	r, _, err := parseText(text.Decode(data))
	return r, err
}

// parseText also returns the text without its half-written last line.
func parseText(source string) (r *Record, whole string, err error) {
	whole = source
	cut := strings.LastIndexAny(source, "\r\n") + 1
	if cut > 0 && torn(source[cut:]) {
		whole = source[:cut]
	}
	p := parser{source: strings.ReplaceAll(strings.ReplaceAll(whole, "\r\n", "\n"), "\r", "\n")}
	for line := range strings.SplitSeq(p.source, "\n") {
		p.number++
		if err := p.read(unquote(line)); err != nil {
			if _, placed := errors.AsType[*LineError](err); !placed {
				err = &LineError{p.number, err}
			}
			return nil, "", err
		}
	}
	if p.record == nil {
		if p.headers == nil {
			return nil, "", &LineError{max(p.title, 1), errNoGame}
		}
		if p.record, err = p.headers.record(); err != nil {
			return nil, "", err
		}
	}
	if whole != source {
		p.record.Torn = p.number
	}
	return p.record, whole, nil
}

// unquote drops a mail's quoting, and the space around a line.
func unquote(line string) string {
	blank := func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' || r == '\x1a' }
	return strings.TrimRightFunc(strings.TrimLeftFunc(line, func(r rune) bool { return r == '>' || blank(r) }), blank)
}

type parser struct {
	source  string
	number  int // of the line being read
	title   int // the number of the first title line
	keys    map[string]bool
	headers headers
	record  *Record // nil until the first step
}

func (p *parser) read(line string) error {
	if line == "" || line[0] == '#' {
		return nil
	}
	if p.headers == nil && p.record == nil && isTitle(line, p.given) {
		if p.title == 0 {
			p.title = p.number
		}
		return nil
	}
	if line[0] != '(' {
		h, isHeader, err := parseHeader(p.number, line)
		switch {
		case isHeader && p.record != nil:
			return fmt.Errorf("%s belongs above the moves: a file holds one game", h.key)
		case err != nil:
			return err
		case isHeader:
			return p.headers.add(h)
		}
	}
	return p.readSteps(strings.TrimLeft(text.Fold(uncomment(line)), separators))
}

// given reports whether a later line starts with a header's key.
func (p *parser) given(key string) bool {
	if p.keys == nil {
		p.keys = map[string]bool{}
		number := 0
		for line := range strings.SplitSeq(p.source, "\n") {
			if number++; number > p.number {
				h, isHeader, _ := parseHeader(number, unquote(line))
				if isHeader {
					p.keys[h.key] = true
				}
			}
		}
	}
	return p.keys[key]
}

func (p *parser) readSteps(line string) (err error) {
	if p.record == nil {
		if words := wordsOf(cutNumber(line)); len(words) > 0 && !likeMoves(cutNumber(line), words) && words[0] != "peace" {
			return fmt.Errorf("%s is neither a header nor a move%s", text.Quote(line), suggestion(words))
		}
		if p.record, err = p.headers.record(); err != nil {
			return err
		}
		if p.record.Match == nil {
			return ErrNoLayouts
		}
		// Nearly every line is a step, and none is shorter than this.
		const shortestLine = len("F6o\n")
		p.record.Steps = make([]table.Step, 0, min(strings.Count(p.source, "\n"), len(p.source)/shortestLine))
	}
	for line != "" {
		step, rest, err := cutStep(line)
		if err != nil {
			return err
		}
		if err := p.record.Take(step); err != nil {
			return err
		}
		line = rest
	}
	return nil
}

func suggestion(words []string) string {
	if key := likeHeader(words); key != "" {
		return ": did you mean " + key + "?"
	}
	return ""
}
