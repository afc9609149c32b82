package record

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"jadewar/internal/base/text"
	"jadewar/table"
)

// The reserved comments, which have a meaning to the parser. Each is a line of its own.
const (
	abandonedComment = "# abandoned: a player fled, and the game has no result"
	setupComment     = "# the order of the stones above is made up"
	studyComment     = "# a study"
	resultComment    = "# result: "
	botComment       = "# seat %d is played by the %s"
)

var (
	botCommentPattern    = regexp.MustCompile(`^# seat ([0-3]) is played by the (easy|normal|hard|level [1-8]) bot$`)
	resultCommentPattern = regexp.MustCompile(`^# result: (a draw|won by seat \d \(.*\))$`)
)

// commentSigns are the characters that start a comment.
const commentSigns = "#＃"

// isReservedComment reports whether the parser could take a line for a reserved comment.
func isReservedComment(line string) bool {
	return line == abandonedComment || line == setupComment || line == studyComment ||
		strings.HasPrefix(line, resultComment) || botCommentPattern.MatchString(line)
}

// CleanComment returns a comment in the form that a file stores. It removes control characters, the
// spaces at the end of each line, and blank lines at the start and the end.
func CleanComment(comment string) string {
	lines := strings.Split(comment, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRightFunc(text.Clean(line, len(line)), unicode.IsSpace)
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

// cutComment splits a line at its first comment sign. The comment is returned with its sign.
func cutComment(line string) (before, comment string) {
	i := strings.IndexAny(line, commentSigns)
	if i < 0 {
		return line, ""
	}
	return strings.TrimSpace(line[:i]), line[i:]
}

// cutSpacedComment splits a line at the first comment sign that starts a word. It is for layouts,
// in which a # inside a word may stand for a safe-depot.
func cutSpacedComment(line string) (before, comment string) {
	startsWord := true
	for i, r := range line {
		if startsWord && strings.ContainsRune(commentSigns, r) {
			return strings.TrimSpace(line[:i]), line[i:]
		}
		startsWord = unicode.IsSpace(r)
	}
	return line, ""
}

// cutStepComment splits a line of steps at its first comment sign or //. The comment is returned with its sign.
func cutStepComment(line string) (steps, comment string) {
	steps, comment = cutComment(line)
	if i := strings.Index(steps, "//"); i >= 0 {
		return strings.TrimSpace(line[:i]), line[i:]
	}
	return steps, comment
}

// commentText returns a comment without its sign, and without one space after the sign.
func commentText(comment string) string {
	_, signSize := utf8.DecodeRuneInString(comment)
	if strings.HasPrefix(comment, "//") {
		signSize = len("//")
	}
	comment = comment[signSize:]
	first, size := utf8.DecodeRuneInString(comment)
	if unicode.IsSpace(first) {
		return comment[size:]
	}
	return comment
}

// A commentBuilder collects the pieces of one comment, in linear time however many there are.
type commentBuilder struct {
	text     strings.Builder
	lastLine int // the number of the file's line that held the last piece
	blanks   int // the empty comment lines that have been read since that piece
}

// add appends a piece. Pieces from one line of the file are joined by a space, and others by a line break.
func (b *commentBuilder) add(piece string, line int) {
	switch {
	case b.text.Len() == 0: // The first piece needs no separator.
	case piece == "" && line != b.lastLine:
		b.blanks++
		return
	case piece == "":
		return
	case line == b.lastLine:
		b.text.WriteByte(' ')
	default:
		b.text.WriteString(strings.Repeat("\n", b.blanks+1))
	}
	b.text.WriteString(piece)
	b.lastLine = line
	b.blanks = 0
}

// endComment ends the comment that is being read, since the parser has come to another position.
func (p *parser) endComment() {
	p.comment = nil
	p.closed = nil
}

// addComment adds some text to the comment on what was read last: a step, a variation or the start of the file.
func (p *parser) addComment(piece string) {
	line := &p.preface
	builder := &p.comment
	switch {
	case p.closed != nil:
		line = p.closed.line
		builder = &p.closed.comment
	case p.record != nil:
		line = &p.record.Line
	}
	if *builder == nil {
		*builder = new(commentBuilder)
	}
	(*builder).add(CleanComment(piece), p.lineNumber)
	line.SetComment((*builder).text.String())
}

// readComment reads a line that holds only a comment.
func (p *parser) readComment(line string) {
	bot := botCommentPattern.FindStringSubmatch(lineStart(line))
	switch {
	case bot != nil:
		// The pattern matches only valid levels.
		seat, level := bot[1][0]-'0', bot[2]
		p.bots[seat], _ = table.ParseDisplay("bot:" + strings.TrimPrefix(level, "level "))
	case line == studyComment:
		p.isStudy = true
	case line == setupComment && p.record != nil && len(p.parents) == 0:
		p.record.SetupSteps = len(p.record.Steps)
	case line == abandonedComment, p.isOwnResult(line):
		// These are not stored as comments, because they are written again from the record's state.
	case strings.HasPrefix(line, "##"): // The writer doubles the sign to mark a comment as not reserved.
		p.addComment(commentText(line[1:]))
	default:
		p.addComment(commentText(line))
	}
}

// isOwnResult reports whether a line is the result as jadewar writes it after the last step, whole or cut short.
// The names in it may differ from the header's, since a file can be edited.
func (p *parser) isOwnResult(line string) bool {
	if !strings.HasPrefix(line, resultComment) || p.record == nil || len(p.parents) > 0 {
		return false
	}
	result := p.record.ResultComment()
	return result != "" && (resultCommentPattern.MatchString(line) || strings.HasPrefix(result, line))
}

// The brackets that may hold a remark among the steps.
const (
	openingBrackets = "{(｛（"
	closingBrackets = "})｝）"
)

// cutRemark splits a line of steps at its first remark, which is some words in braces or round brackets.
// Brackets that start with something like a step are not a remark, so that a mistyped move is still an error.
func cutRemark(line string) (before, remark, after string) {
	// Most lines have no bracket, and searching for each kind in turn is much faster than the loop below.
	if !strings.ContainsFunc(openingBrackets, func(r rune) bool { return strings.ContainsRune(line, r) }) {
		return line, "", ""
	}
	opened := -1 // the index of the last opening bracket, while it is not closed
	inside := 0  // the index that follows that bracket
	for i, r := range line {
		switch {
		case strings.ContainsRune(openingBrackets, r):
			opened = i
			inside = i + utf8.RuneLen(r)
		case strings.ContainsRune(closingBrackets, r):
			if opened >= 0 && isRemark(line[inside:i]) {
				return line[:opened], strings.TrimSpace(line[inside:i]), line[i+utf8.RuneLen(r):]
			}
			opened = -1
		}
	}
	return line, "", ""
}

func isRemark(inside string) bool {
	if !strings.ContainsFunc(inside, unicode.IsLetter) {
		return false
	}
	folded := skipToStep(text.Fold(lineStart(inside)))
	first, _ := cutStepWord(folded)
	return first != "" && !isStepWord(first) && !looksLikeMoves(folded, []string{first})
}
