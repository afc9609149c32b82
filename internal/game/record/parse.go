package record

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/game/catalog"
	"jadewar/table"
)

var errNoGame = i18n.Errorf("there is no game here: a game file has a line such as game jade or game war, " +
	"or Jade moves alone, or a printed Jade board")

// A parser reads a game file line by line. A file has optional titles, then headers or a printed Jade board, and
// then steps. The parser creates the record at the first step, and plays each step as it reads it.
type parser struct {
	source     string
	lineNumber int             // The number of the line being read, from 1.
	titleLine  int             // The number of the first title line, or 0.
	laterKeys  map[string]bool // The cache of hasLaterHeader.

	headers headerList
	diagram diagram // A printed board, which a file may have instead of headers.
	start   *Record // If it is not nil, steps with no headers above them continue this game.
	record  *Record // It is nil until the first step.

	mayHaveVariations bool         // The source has a brace.
	beforeLastStep    table.Match  // The position before the last step. It is saved only if mayHaveVariations.
	parents           []parentLine // The lines that enclose the current variation, outermost first.

	preface Line             // It holds the comments above the first step.
	comment *commentBuilder  // The comment on the current position, or nil if it has none yet.
	closed  *closedVariation // If it is not nil, the comments on the rest of the line belong to it.

	// These fields are set by reserved comments.
	bots      [table.MaxSeats]table.Display
	isStudy   bool
	abandoned bool // The last line that is not blank is abandonedComment.
}

func newParser(source string) *parser {
	return &parser{
		source:            strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", "\n"), "\r", "\n"),
		mayHaveVariations: strings.Contains(source, "{") || strings.Contains(source, "｛"),
	}
}

func (p *parser) parse() (*Record, error) {
	for line := range strings.SplitSeq(p.source, "\n") {
		p.lineNumber++
		if err := p.readLine(cleanLine(line)); err != nil {
			return nil, p.lineError(err)
		}
	}
	if err := p.finish(); err != nil {
		return nil, err
	}
	if p.abandoned && p.record.Match != nil {
		_, playing := p.record.Match.Turn()
		p.record.Abandoned = playing
	}
	p.record.Bots = p.bots
	p.record.IsStudy = p.isStudy
	return p.record, nil
}

// lineError adds the number of the current line to an error, unless the error already has a line number.
func (p *parser) lineError(err error) error {
	if p.diagram.isWar && p.headers == nil {
		err = errWarBoard // Some line of a printed war always fails, and that line's own error would not help.
	}
	if _, hasLine := errors.AsType[*LineError](err); hasLine {
		return err
	}
	return &LineError{Line: p.lineNumber, Err: err}
}

// finish checks that the file is complete, and creates the record if the file had no steps.
func (p *parser) finish() error {
	switch {
	case len(p.parents) > 0:
		return &LineError{Line: p.parents[len(p.parents)-1].braceLine, Err: errNotClosed}
	case p.record != nil:
		return nil
	case p.headers == nil && p.diagram.isWar:
		return &LineError{Line: p.titleLine, Err: errWarBoard}
	case !p.hasSetup():
		return &LineError{Line: max(p.titleLine, 1), Err: errNoGame}
	}
	return p.createRecord()
}

// cleanLine removes an email's quote marks, a terminal's colour codes, and the space around a line.
func cleanLine(line string) string {
	const byteOrderMark, zeroWidthSpace, dosEndOfFile = '\ufeff', '\u200b', '\x1a'
	if strings.Contains(line, "\x1b") {
		line = text.Clean(line, len(line))
	}
	isBlank := func(r rune) bool {
		return unicode.IsSpace(r) || r == byteOrderMark || r == zeroWidthSpace || r == dosEndOfFile
	}
	line = strings.TrimLeftFunc(line, func(r rune) bool { return r == '>' || isBlank(r) })
	return strings.TrimRightFunc(line, isBlank)
}

// hasSetup reports whether a header or a printed board has been read.
func (p *parser) hasSetup() bool { return p.headers != nil || p.diagram.hasRows() }

// inPreamble reports whether neither a header nor a step has been read. Only there may titles and boards stand.
func (p *parser) inPreamble() bool { return p.headers == nil && p.record == nil }

func (p *parser) readLine(line string) error {
	p.closed = nil
	// Blank lines may follow the comment, but any other line cancels it.
	p.abandoned = line == abandonedComment || p.abandoned && line == ""
	if p.inPreamble() {
		done, err := p.diagram.read(p.lineNumber, lineStart(line))
		if done || err != nil {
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
	if p.inPreamble() && isTitle(lineStart(steps), p.hasLaterHeader) && !p.isOneTypedLine() {
		p.titleLine = cmp.Or(p.titleLine, p.lineNumber)
		p.addComment(line)
		return nil
	}
	// Most lines of a war are moves, so those do not pay for an attempt to parse a header.
	if line[0] != '(' {
		isHeader, err := p.readHeader(line)
		if isHeader {
			return err
		}
	}
	if err := p.readStepsAndRemarks(steps); err != nil {
		return err
	}
	if comment != "" {
		p.addComment(commentText(comment))
	}
	return nil
}

// readHeader reads a line if it is a header.
func (p *parser) readHeader(line string) (isHeader bool, err error) {
	h, isHeader, err := parseHeader(p.lineNumber, line)
	switch {
	case !isHeader:
		return false, nil
	case p.diagram.hasRows():
		return true, i18n.Errorf("%s cannot follow a printed board: a file holds one game", h.key)
	case p.record != nil:
		return true, i18n.Errorf("%s belongs above the moves: a file holds one game", h.key)
	case err != nil:
		return true, err
	}
	countBefore := len(p.headers)
	err = p.headers.add(h)
	if len(p.headers) == countBefore && h.comment != "" {
		// A repeated header is written back only once, so its comment goes above the first step.
		p.addComment(h.name() + ": " + h.comment)
	}
	return true, err
}

// isOneTypedLine reports whether the source is a list of moves on one line, which cannot be a title.
func (p *parser) isOneTypedLine() bool { return p.start != nil && !strings.Contains(p.source, "\n") }

// hasLaterHeader reports whether a header with the given key follows the current line.
func (p *parser) hasLaterHeader(key string) bool {
	if p.laterKeys != nil {
		return p.laterKeys[key]
	}
	p.laterKeys = map[string]bool{}
	number := 0
	for line := range strings.SplitSeq(p.source, "\n") {
		number++
		if number <= p.lineNumber {
			continue
		}
		if h, isHeader, _ := parseHeader(number, cleanLine(line)); isHeader {
			p.laterKeys[h.key] = true
		}
	}
	return p.laterKeys[key]
}

// createRecord sets p.record from everything that stands above the steps.
func (p *parser) createRecord() (err error) {
	switch {
	case p.diagram.hasRows():
		p.record, err = p.diagram.toRecord()
		if err != nil {
			return &LineError{Line: p.diagram.lettersLine, Err: err}
		}
	case p.start != nil && p.headers == nil:
		p.record = p.start
	default:
		p.record, err = p.headers.toRecord()
		if err != nil {
			return err
		}
	}
	p.record.Comments = p.preface.Comments
	p.record.headerComments = p.headers.comments()
	if len(p.record.Steps) > 0 {
		// The stones of a printed board have become steps, so later comments do not continue the preface.
		p.endComment()
	}
	return nil
}

// lookahead is how many bytes of a line are examined at a time. It is longer than any step or row of a board.
// The limit means that an error at the start of a huge line is found quickly.
const lookahead = 1024

// lineStart returns the first lookahead bytes of s, rounded up to a whole character.
func lineStart(s string) string {
	end := min(len(s), lookahead)
	for end < len(s) && !utf8.RuneStart(s[end]) {
		end++
	}
	return s[:end]
}

// readStepsAndRemarks reads a line of steps, which may have remarks in brackets between them.
func (p *parser) readStepsAndRemarks(line string) error {
	for line != "" {
		steps, remark, rest := cutRemark(line)
		if err := p.readSteps(steps); err != nil {
			return err
		}
		if remark != "" {
			p.addComment(remark)
		}
		line = rest
	}
	return nil
}

// readSteps reads a list of steps. It folds the text a piece at a time, as it needs it.
func (p *parser) readSteps(unfolded string) error {
	folded := ""
	for folded != "" || unfolded != "" {
		if len(folded) < lookahead && unfolded != "" {
			piece := lineStart(unfolded)
			folded = strings.TrimLeft(folded+text.Fold(piece), stepSeparators)
			unfolded = unfolded[len(piece):]
			continue
		}
		rest, err := p.readStep(folded)
		if err != nil {
			return err
		}
		folded = strings.TrimLeft(rest, stepSeparators)
	}
	return nil
}

// readStep reads the step, the brace, the move number or the annotation at the start of a folded line.
func (p *parser) readStep(line string) (rest string, err error) {
	if annotation, rest := cutAnnotation(line); annotation != "" {
		p.addComment(annotation)
		return rest, nil
	}
	if rest := trimMoveNumber(line); len(rest) < len(line) {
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
	if p.mayHaveVariations {
		p.beforeLastStep = p.record.Match.Clone()
	}
	if err := p.record.Apply(step); err != nil {
		return "", err
	}
	p.endComment()
	if marks != "" {
		p.addComment(marks)
	}
	return rest, nil
}

// beginSteps checks that a folded line looks like the first step, and creates the record.
func (p *parser) beginSteps(line string) error {
	first, _ := cutStepWord(line)
	words := wordsOf(line)
	mayBeStep := len(words) == 0 || looksLikeMoves(line, words) || looksLikeMoves(line, []string{first}) ||
		first == string(table.Peace)
	if !mayBeStep {
		suggestion := ""
		if key := guessHeaderKey(words); key != "" {
			suggestion = ": did you mean " + key + "?"
		}
		return i18n.Errorf("%s is neither a header nor a move%s", text.Quote(line), suggestion)
	}
	if err := p.createRecord(); err != nil {
		return err
	}
	if p.record.Match == nil {
		return ErrNoLayouts
	}
	// Nearly every line is a step. The second limit keeps a file of blank lines from reserving much memory.
	const minLineBytes = len("F6o\n")
	p.record.Steps = slices.Grow(p.record.Steps, min(strings.Count(p.source, "\n"), len(p.source)/minLineBytes))
	return nil
}
