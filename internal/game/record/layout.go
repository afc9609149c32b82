package record

import (
	"regexp"
	"slices"
	"strings"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
)

// maxLayoutFileBytes limits the size of a layout file. It leaves room for an email around the layout.
const maxLayoutFileBytes = 16 << 10

var (
	errLongLayout      = i18n.Errorf("this is too long for a layout, which is six rows of five")
	errManyLayouts     = i18n.Errorf("there is more than one layout here: a file holds one")
	errReplayNotLayout = i18n.Errorf(
		"this is a QQ replay, not a layout: open it with jadewar replay, and press K to keep a layout from it")

	// layoutLabel matches the word "layout" at the start of a line, in English or in Chinese.
	layoutLabel = regexp.MustCompile(`^(layout|布局|佈局|布阵|阵型)(\s*[:=]|\s|$)`)
	// tableRule matches a line that is drawn between the rows of a table.
	tableRule = regexp.MustCompile(`^[-=+|: \x{2500}-\x{257f}]+$`)
	// roughLayoutRow matches a line that is probably a row of a layout, in codes or in Chinese.
	roughLayoutRow = regexp.MustCompile(`^[1-9mbf./]{4,}$|^[^a-z]*([兵排连連营營团團旅师師司雷炸旗][^a-z]*){3}$`)
)

// ParseLayout parses a .jql file, or a text file that holds a layout, on one line
// or on six. Other lines, such as a title, may stand above and below it.
func ParseLayout(data []byte) (fourstate.Layout, error) {
	if isQQLayout(data) {
		return parseQQLayout(data)
	}
	if isQQReplay(data) {
		return fourstate.Layout{}, errReplayNotLayout
	}
	if len(data) > maxLayoutFileBytes {
		return fourstate.Layout{}, errLongLayout
	}
	lines := layoutLines(data)
	var found []fourstate.Layout
	// Try every single line, and then every run of six lines.
	for _, height := range [...]int{1, fourstate.FieldRows} {
		for top := 0; top+height <= len(lines); top++ {
			if l, err := fourstate.ParseLayout(strings.Join(lines[top:top+height], "/")); err == nil {
				found = append(found, l)
			}
		}
	}
	found = slices.Compact(found)
	switch len(found) {
	case 0:
		// Parse the likeliest lines again, for the error that they give.
		firstRow := max(slices.IndexFunc(lines, roughLayoutRow.MatchString), 0)
		return fourstate.ParseLayout(strings.Join(lines[firstRow:], "/"))
	case 1:
		return found[0], nil
	}
	return fourstate.Layout{}, errManyLayouts
}

// layoutLines returns a file's folded lines, without comments, labels, table rules and blank lines.
func layoutLines(data []byte) (lines []string) {
	for _, line := range strings.FieldsFunc(text.Decode(data), func(r rune) bool { return r == '\r' || r == '\n' }) {
		line, _ = cutSpacedComment(cleanLine(line))
		line = strings.TrimSpace(layoutLabel.ReplaceAllString(text.Fold(line), ""))
		if line != "" && !tableRule.MatchString(line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// looksLikeLayout reports whether at least half of a file's lines look like rows of a layout.
func looksLikeLayout(data []byte) bool {
	if len(data) > maxLayoutFileBytes {
		return false
	}
	lines := layoutLines(data)
	rows := 0
	for _, line := range lines {
		if roughLayoutRow.MatchString(line) {
			rows++
		}
	}
	return rows > 0 && 2*rows >= len(lines)
}
