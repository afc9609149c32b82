package record

import (
	"errors"
	"os"
	"strings"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/game/catalog"
)

// This file has the functions that recognise the format of their input, and pass it to the right parser.

var (
	// ErrNoLayouts is the error for a war that has no position yet.
	ErrNoLayouts = i18n.Errorf("the war has no layouts: it needs those of all four seats, or of 0 and 2 alone")
	// ErrIsLayout is wrapped by the error for a file that holds a layout instead of a game.
	// Its text is the end of that error's sentence.
	ErrIsLayout = i18n.Errorf(
		"layout, not a game: import it on the deploy screen, or print it with jadewar convert")
)

// A LineError is an error on one line of a file.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return e.In(i18n.Language{}) }
func (e *LineError) Unwrap() error { return e.Err }

// In returns the error's message in a language.
func (e *LineError) In(l i18n.Language) string {
	return l.T("line %d: %s", e.Line, l.TranslateError(e.Err))
}

// withoutLineNumber returns the cause of a [LineError], and any other error as it is.
func withoutLineNumber(err error) error {
	if lineErr, ok := errors.AsType[*LineError](err); ok {
		return lineErr.Err
	}
	return err
}

// Read reads and parses the game file at path. If there is no such file, path may be a position text instead.
func Read(path string) (*Record, error) {
	data, err := disk.Read(path)
	if err != nil {
		if IsPositionText(path) {
			return ParsePosition(path)
		}
		return nil, err
	}
	r, err := Parse(data)
	return r, disk.WithPath(path, err)
}

// ReadIfReadOnly returns the game at path if further moves must go to a new file. That is so for QQ's files,
// for studies and for position texts. For anything else it returns nil and no error.
func ReadIfReadOnly(path string) (*Record, error) {
	var data []byte
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		data, _ = disk.Read(path)
	} else if !IsPositionText(path) {
		return nil, nil
	}
	r, err := Read(path)
	// A QQ file or a position text is read-only even if it has a fault, so its error is returned too.
	hasReadOnlyFormat := isQQReplay(data) || isQQLayout(data) || IsPositionText(path)
	isStudy := err == nil && r.IsStudy
	if hasReadOnlyFormat || isStudy {
		return r, err
	}
	return nil, nil
}

// Parse parses a game file in any common text encoding, a printed Jade board, a position text or a QQ replay.
// It checks every step against the game's rules.
func Parse(data []byte) (*Record, error) {
	if isQQReplay(data) {
		return parseQQReplay(data)
	}
	if isQQLayout(data) {
		return nil, i18n.Errorf("this is a QQ %s", ErrIsLayout)
	}
	source := text.Decode(data)
	if IsPositionText(source) {
		return ParsePosition(source)
	}
	r, _, err := ParseText(source)
	if err != nil {
		return nil, layoutErrorOr(data, err)
	}
	return r, nil
}

// layoutErrorOr chooses the error for data that failed with err to parse as a game. If data looks like a war's
// layout, it returns an error that says so, which helps the user more. Otherwise it returns err.
func layoutErrorOr(data []byte, err error) error {
	_, layoutErr := ParseLayout(data)
	switch {
	case layoutErr == nil:
		return i18n.Errorf("this is a %s", ErrIsLayout)
	case looksLikeLayout(data):
		return i18n.Errorf("this is no game, and as a layout it has a fault: %s", layoutErr)
	}
	return err
}

// ParseText parses a game file that is in UTF-8. A crash may have left the last line partly written, so it drops
// such a line, and also returns the text without it.
func ParseText(source string) (r *Record, complete string, err error) {
	lastLineStart := strings.LastIndexAny(source, "\r\n") + 1
	complete, lastLine := source[:lastLineStart], source[lastLineStart:]
	if lastLineStart == 0 || !isTruncatedStep(lastLine) {
		r, err = newParser(source).parse()
		return r, source, err
	}
	p := newParser(complete)
	r, err = p.parse()
	if err != nil {
		return nil, "", err
	}
	// A last word such as "resign" may be a person's whole step, or jadewar's own "resign 0" cut short.
	// It counts as cut short only in a file that looks exactly as if jadewar wrote it.
	word := strings.TrimSpace(lastLine)
	looksGenerated := word == catalog.Find(r.Sitting.Setup.Game).ResignWord &&
		strings.HasPrefix(source, r.headerText(withoutVariations))
	if isResignation(word) && !looksGenerated {
		r, err = newParser(source).parse()
		return r, source, err
	}
	r.TruncatedLine = p.lineNumber
	return r, complete, nil
}
