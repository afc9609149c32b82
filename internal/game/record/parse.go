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
	"jadewar/internal/game/catalog"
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
	return nil, explainLayout(data, err)
}

// explainLayout returns a better error than err if data, which is no game, holds a layout.
func explainLayout(data []byte, err error) error {
	_, asLayout := ParseLayout(data)
	switch {
	case asLayout == nil:
		return i18n.Errorf("this is a %s", ErrIsLayout)
	case likeLayout(data):
		return i18n.Errorf("this is no game, and as a layout it has a fault: %s", asLayout)
	}
	return err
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
	p := newParser(source)
	r, err = p.parse()
	return r, p.number, err
}

func newParser(source string) *parser {
	return &parser{
		source:   strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", "\n"), "\r", "\n"),
		branches: strings.Contains(source, "{") || strings.Contains(source, "｛"),
	}
}

func (p *parser) parse() (r *Record, err error) {
	for line := range strings.SplitSeq(p.source, "\n") {
		p.number++
		if err := p.read(unquote(line)); err != nil {
			if p.diagram.ofWar && p.headers == nil {
				err = errWarBoard
			}
			if _, placed := errors.AsType[*LineError](err); !placed {
				err = &LineError{p.number, err}
			}
			return nil, err
		}
	}
	switch {
	case len(p.outer) > 0:
		err = &LineError{p.outer[len(p.outer)-1].opened, errNotClosed}
	case p.record != nil:
	case p.headers == nil && p.diagram.ofWar:
		err = &LineError{p.title, errWarBoard}
	case !p.hasHead():
		err = &LineError{max(p.title, 1), errNoGame}
	default:
		err = p.begin()
	}
	if err != nil {
		return nil, err
	}
	if p.abandoned && p.record.Match != nil {
		_, p.record.Abandoned = p.record.Match.Turn()
	}
	p.record.Bots, p.record.Study = p.bots, p.study
	return p.record, nil
}

// unquote drops a mail's quoting, a terminal's colour codes, and the space around a line.
func unquote(line string) string {
	if strings.Contains(line, "\x1b") {
		line = text.Clean(line, len(line))
	}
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
	start   *Record // if it is not nil, steps with no head above them go on from it
	record  *Record // nil until the first step

	branches bool        // there may be variations
	before   table.Match // the position before the last step, if there may be
	outer    []outer
	preface  Line             // has the comments above the first step
	comment  *commentBuilder  // the comment on the current position, or nil if it has none yet
	closed   *closedVariation // takes the comments on the rest of the line, if it is not nil
	bots     [table.MaxSeats]table.Display
	study    bool

	abandoned bool // the last line that is not blank says so
}

// hasHead reports whether a header or a printed board has been read.
func (p *parser) hasHead() bool { return p.headers != nil || p.diagram.drawn() }

func (p *parser) read(line string) error {
	p.closed = nil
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
	steps, comment := cutStepComment(line)
	if steps == "" {
		p.readComment(line)
		return nil
	}
	if p.headers == nil && p.record == nil && isTitle(lineStart(steps), p.given) && !p.isOneTypedLine() {
		p.title = cmp.Or(p.title, p.number)
		p.addComment(line)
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
			return p.addHeader(h)
		}
	}
	for steps != "" {
		before, remark, after := cutRemark(steps)
		if err := p.readSteps(before); err != nil {
			return err
		}
		if remark != "" {
			p.addComment(remark)
		}
		steps = after
	}
	if comment != "" {
		p.addComment(commentText(comment))
	}
	return nil
}

// addHeader keeps a header. A repeated header is written only once, so its comment goes above the first step.
func (p *parser) addHeader(h header) error {
	known := len(p.headers)
	err := p.headers.add(h)
	if len(p.headers) == known && h.comment != "" {
		p.addComment(h.name() + ": " + h.comment)
	}
	return err
}

// isOneTypedLine reports whether the text is a list of moves on one line, which cannot be a title.
func (p *parser) isOneTypedLine() bool { return p.start != nil && !strings.Contains(p.source, "\n") }

// begin turns all that stands above the steps into a game.
func (p *parser) begin() (err error) {
	switch {
	case p.diagram.drawn():
		p.record, err = p.diagram.record()
		if err != nil {
			return &LineError{p.diagram.line, err}
		}
	case p.start != nil && p.headers == nil:
		p.record = p.start
	default:
		p.record, err = p.headers.record()
		if err != nil {
			return err
		}
	}
	p.record.Comments = p.preface.Comments
	p.record.headerComments = p.headers.comments()
	if len(p.record.Steps) > 0 {
		p.startComment()
	}
	return nil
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
			folded = strings.TrimLeft(folded+text.Fold(more), betweenSteps)
			line = line[len(more):]
			continue
		}
		rest, err := p.readStep(folded)
		if err != nil {
			return err
		}
		folded = strings.TrimLeft(rest, betweenSteps)
	}
	return nil
}

// readStep takes the step, the brace, the move number or the annotation with which a folded line starts.
func (p *parser) readStep(line string) (rest string, err error) {
	if annotation, rest := cutAnnotation(line); annotation != "" {
		p.addComment(annotation)
		return rest, nil
	}
	if rest := cutNumber(line); len(rest) < len(line) {
		return rest, nil
	}
	if p.record == nil {
		if err := p.beginSteps(line); err != nil {
			return "", err
		}
	}
	switch line[0] {
	case '{':
		return line[1:], p.openVariation()
	case '}':
		return line[1:], p.closeVariation()
	}
	turn, _ := p.record.Match.Turn()
	step, rest, err := cutStep(line, turn)
	if err != nil {
		return "", err
	}
	marks, rest := catalog.CutMarks(rest)
	step.LeftMillis, rest = cutTimeLeft(rest)
	if p.branches {
		p.before = p.record.Match.Clone()
	}
	if err := p.record.Take(step); err != nil {
		return "", err
	}
	p.startComment()
	if marks != "" {
		p.addComment(marks)
	}
	return rest, nil
}

// beginSteps is begin, for a folded line that should start with the first step.
func (p *parser) beginSteps(line string) error {
	first, _ := cutStepWord(line)
	words := wordsOf(line)
	if len(words) > 0 && !likeMoves(line, words) && !likeMoves(line, []string{first}) && first != "peace" {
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
