package arena

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
)

// A matchLog saves results as they arrive, so that a match can be resumed. The first line of the file describes the
// match. Each other line has a game's number and the result of the player that the command names first, such as "17
// win".
type matchLog struct {
	file     *os.File       // nil if results are not saved
	previous map[int]Result // the results that the file had when it was opened
}

// openLog opens or creates the log of the match with the given title. An empty path gives a log that saves nothing. It
// does not change a file that is not the log of this match.
func openLog(path, title string) (*matchLog, error) {
	if path == "" {
		return &matchLog{}, nil
	}
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	text := string(data)
	header := title + "\n"
	// The program may have been stopped in the middle of writing any line, including the first.
	isPartOfHeader := strings.HasPrefix(header, text) // This includes an empty or missing file.
	if !strings.HasPrefix(text, header) && !isPartOfHeader {
		firstLine, _, _ := strings.Cut(text, "\n")
		return nil, fmt.Errorf("%s is not the log of this match: it starts with %.200q", path, firstLine)
	}
	complete := text[:strings.LastIndexByte(text, '\n')+1]
	previous, err := parseResults(strings.TrimPrefix(complete, header))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}

	if len(complete) < len(text) {
		if err := os.Truncate(path, int64(len(complete))); err != nil {
			return nil, err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return nil, err
	}
	if complete == "" {
		if _, err := file.WriteString(header); err != nil {
			return nil, errors.Join(err, file.Close())
		}
	}
	return &matchLog{file: file, previous: previous}, nil
}

func parseResults(text string) (map[int]Result, error) {
	results := map[int]Result{}
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		numberText, resultName, _ := strings.Cut(line, " ")
		number, err := strconv.Atoi(numberText)
		result := slices.Index(resultNames, resultName)
		if err != nil || number < 0 || result < 0 {
			return nil, fmt.Errorf("%q is not a result", line)
		}
		results[number] = Result(result)
	}
	return results, nil
}

func (l *matchLog) append(number int, result Result) error {
	if l.file == nil {
		return nil
	}
	_, err := fmt.Fprintln(l.file, number, result)
	return err
}

func (l *matchLog) close() {
	if l.file != nil {
		_ = l.file.Close() // Writes are not buffered, so append has reported any error.
	}
}
