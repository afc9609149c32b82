package record

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/catalog"
	"jadewar/table"
)

// ErrNoLayouts is the error for a war that has no position yet.
var ErrNoLayouts = i18n.Errorf("the war has no layouts: it needs those of all four seats, or of 0 and 2 alone")

// ErrIsLayout ends the error for a file that holds a layout in place of a game.
var ErrIsLayout = i18n.Errorf("layout, not a game: import it on the deploy screen, or print it with jadewar convert")

var errNoGame = i18n.Errorf("there is no game here: a game file has a line such as game jade or game war, or Jade moves alone, or a printed Jade board")

// Read reads and referees the game file at path. A position's text may stand in place of a path.
func Read(path string) (*Record, error) {
	data, err := disk.Read(path)
	if err != nil && IsPosition(path) {
		return ParsePosition(path)
	} else if err != nil {
		return nil, err
	}
	r, err := Parse(data)
	return r, disk.Named(path, err)
}

// ReadIfReadOnly returns the game at path if it must be played on in a new file: one of QQ's
// files, a study or a position's text. Otherwise it returns nothing.
func ReadIfReadOnly(path string) (*Record, error) {
	var data []byte
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		data, _ = disk.Read(path)
	} else if !IsPosition(path) {
		return nil, nil
	}
	r, err := Read(path)
	if isQQReplay(data) || isQQLayout(data) || IsPosition(path) || err == nil && r.Study {
		return r, err
	}
	return nil, nil
}

// Parse reads and referees a game file, in any of the ways that people save and
// type one, or a QQ replay.
func Parse(data []byte) (*Record, error) {
	if isQQReplay(data) {
		return parseQQReplay(data)
	}
	if isQQLayout(data) {
		return nil, i18n.Errorf("this is a QQ %s", ErrIsLayout)
	}
	source := text.Decode(data)
	if IsPosition(source) {
		return ParsePosition(source)
	}
	r, _, err := ParseText(source)
	if err == nil {
		return r, nil
	}
	switch _, asLayout := ParseLayout(data); {
	case asLayout == nil:
		return nil, i18n.Errorf("this is a %s", ErrIsLayout)
	case likeLayout(data):
		return nil, i18n.Errorf("this is no game, and as a layout it has a fault: %s", asLayout)
	}
	return nil, err
}

// ParseText reads a game file that is in UTF-8. It also returns the text without any half-written last line.
func ParseText(source string) (r *Record, whole string, err error) {
	cut := strings.LastIndexAny(source, "\r\n") + 1
	whole, last := source[:cut], source[cut:]
	if cut == 0 || !torn(last) {
		r, _, err = parseLines(source)
		return r, source, err
	}
	r, lines, err := parseLines(whole)
	if err != nil {
		return nil, "", err
	}
	// A last word such as "resign" may be a person's whole step, or our own "resign 0" cut short.
	// It counts as cut short only in a file that looks exactly as if we wrote it.
	word, setup := strings.TrimSpace(last), r.Sitting.Setup
	if isResignation(word) && (word != catalog.Find(setup.Game).Resign || !strings.HasPrefix(source, r.head(false))) {
		r, _, err = parseLines(source)
		return r, source, err
	}
	r.Torn = lines
	return r, whole, nil
}

func parseLines(source string) (r *Record, lines int, err error) {
	p := parser{source: strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", "\n"), "\r", "\n"), branches: strings.ContainsAny(source, "{}")}
	for line := range strings.SplitSeq(p.source, "\n") {
		p.number++
		if err := p.read(unquote(line)); err != nil {
			if p.diagram.ofWar && p.headers == nil {
				err = errWarBoard
			}
			if _, placed := errors.AsType[*LineError](err); !placed {
				err = &LineError{p.number, err}
			}
			return nil, 0, err
		}
	}
	switch {
	case len(p.outer) > 0:
		err = &LineError{p.outer[len(p.outer)-1].opened, errNotClosed}
	case p.record != nil:
	case p.headers == nil && p.diagram.ofWar:
		err = &LineError{p.title, errWarBoard}
	case p.headers == nil && !p.diagram.drawn():
		err = &LineError{max(p.title, 1), errNoGame}
	default:
		err = p.begin()
	}
	if err != nil {
		return nil, 0, err
	}
	if p.abandoned && p.record.Match != nil {
		_, p.record.Abandoned = p.record.Match.Turn()
	}
	p.record.Bots, p.record.Study = p.bots, p.study
	return p.record, p.number, nil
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
	diagram diagram // takes the place of the headers
	record  *Record // nil until the first step

	branches bool        // there may be variations
	before   table.Match // the position before the last step, if there may be
	outer    []outer
	preface  Line // has the comments above the first step
	bots     [table.MaxSeats]table.Display
	study    bool

	abandoned bool // the last line that is not blank says so
}

func (p *parser) read(line string) error {
	p.abandoned = line == abandonedComment || p.abandoned && line == ""
	if p.headers == nil && p.record == nil {
		taken, err := p.diagram.read(p.number, lineStart(line))
		if taken || err != nil {
			return err
		}
	}
	if line == "" {
		return nil
	}
	if line[0] == '#' {
		p.readComment(line)
		return nil
	}
	if p.headers == nil && p.record == nil && isTitle(lineStart(line), p.given) {
		p.title = cmp.Or(p.title, p.number)
		return nil
	}
	if line[0] != '(' {
		h, isHeader, err := parseHeader(p.number, line)
		switch {
		case isHeader && p.diagram.drawn():
			return i18n.Errorf("%s cannot follow a printed board: a file holds one game", h.key)
		case isHeader && p.record != nil:
			return i18n.Errorf("%s belongs above the moves: a file holds one game", h.key)
		case err != nil:
			return err
		case isHeader:
			return p.headers.add(h)
		}
	}
	steps := uncomment(line)
	comment := strings.TrimSpace(line[len(steps):])
	if p.branches {
		steps = spaceBraces.Replace(steps)
	}
	err := p.readSteps(steps)
	if err == nil && comment != "" && p.record != nil {
		p.record.Comment(comment[1:])
	}
	return err
}

var spaceBraces = strings.NewReplacer("{", " { ", "}", " } ")

// begin turns all that stands above the steps into a game.
func (p *parser) begin() (err error) {
	if !p.diagram.drawn() {
		p.record, err = p.headers.record()
	} else if p.record, err = p.diagram.record(); err != nil {
		err = &LineError{p.diagram.line, err}
	}
	if err == nil {
		p.record.Comments = p.preface.Comments
	}
	return err
}

// lookahead is how many bytes of a line are looked at together. It is more than
// any step or row takes, and keeps a fault at the start of a huge line cheap.
const lookahead = 1024

// lineStart returns as much of s as is looked at together.
func lineStart(s string) string {
	end := min(len(s), lookahead)
	for end < len(s) && !utf8.RuneStart(s[end]) {
		end++
	}
	return s[:end]
}

// given reports whether a later line starts with a header's key.
func (p *parser) given(key string) bool {
	if p.keys == nil {
		p.keys = map[string]bool{}
		number := 0
		for line := range strings.SplitSeq(p.source, "\n") {
			number++
			if number > p.number {
				h, isHeader, _ := parseHeader(number, unquote(line))
				if isHeader {
					p.keys[h.key] = true
				}
			}
		}
	}
	return p.keys[key]
}

func (p *parser) readSteps(line string) error {
	for folded := ""; folded != "" || line != ""; {
		if len(folded) < lookahead && line != "" {
			more := lineStart(line)
			folded, line = strings.TrimLeft(folded+text.Fold(more), catalog.Separators), line[len(more):]
			continue
		}
		if p.record == nil {
			if err := p.beginSteps(folded); err != nil {
				return err
			}
		}
		var err error
		if folded, err = p.readStep(folded); err != nil {
			return err
		}
	}
	return nil
}

// readStep takes the step or the brace with which a folded line starts.
func (p *parser) readStep(line string) (rest string, err error) {
	switch line[0] {
	case '{':
		return strings.TrimLeft(line[1:], catalog.Separators), p.openVariation()
	case '}':
		return strings.TrimLeft(line[1:], catalog.Separators), p.closeVariation()
	}
	turn, _ := p.record.Match.Turn()
	step, rest, err := cutStep(line, turn)
	if err != nil {
		return "", err
	}
	step.LeftMillis, rest = cutTimeLeft(rest)
	if p.branches {
		p.before = p.record.Match.Clone()
	}
	return rest, p.record.Take(step)
}

// beginSteps is begin, for a folded line that should hold the first step.
func (p *parser) beginSteps(line string) error {
	if words := wordsOf(cutNumber(line)); len(words) > 0 && !likeMoves(cutNumber(line), words) && words[0] != "peace" {
		return i18n.Errorf("%s is neither a header nor a move%s", text.Quote(line), suggestion(words))
	}
	if err := p.begin(); err != nil {
		return err
	}
	if p.record.Match == nil {
		return ErrNoLayouts
	}
	// Nearly every line is a step, and none is shorter than this.
	const shortestLine = len("F6o\n")
	p.record.Steps = slices.Grow(p.record.Steps, min(strings.Count(p.source, "\n"), len(p.source)/shortestLine))
	return nil
}

func suggestion(words []string) string {
	if key := likeHeader(words); key != "" {
		return ": did you mean " + key + "?"
	}
	return ""
}
