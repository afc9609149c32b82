package record

import (
	"regexp"
	"slices"
	"strings"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
)

// longestLayoutFile is in bytes, and leaves room for a mail round the layout.
const longestLayoutFile = 16 << 10

var (
	errLongLayout  = i18n.Errorf("this is too long for a layout, which is six rows of five")
	errManyLayouts = i18n.Errorf("there is more than one layout here: a file holds one")

	layoutLabel = regexp.MustCompile(`^(layout|布局|佈局|布阵|阵型)(\s*[:=]|\s|$)`)
	// tableRule matches a line that is drawn between the rows of a table.
	tableRule     = regexp.MustCompile(`^[-=+|: \x{2500}-\x{257f}]+$`)
	likeLayoutRow = regexp.MustCompile(`^[1-9mbf./]{4,}$|^[^a-z]*([兵排连連营營团團旅师師司雷炸旗][^a-z]*){3}$`)
)

// ParseLayout reads a .jql file, or a text file that holds a layout, on one line
// or on six. Other lines, such as a title, may stand above and below it.
func ParseLayout(data []byte) (fourstate.Layout, error) {
	if isQQLayout(data) {
		return parseQQLayout(data)
	}
	if isQQReplay(data) {
		return fourstate.Layout{}, i18n.Errorf("this is a QQ replay, not a layout: open it with jadewar replay, and press K to keep a layout from it")
	}
	if len(data) > longestLayoutFile {
		return fourstate.Layout{}, errLongLayout
	}
	lines := layoutLines(data)
	var found []fourstate.Layout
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
		title := max(slices.IndexFunc(lines, likeLayoutRow.MatchString), 0)
		return fourstate.ParseLayout(strings.Join(lines[title:], "/"))
	case 1:
		return found[0], nil
	}
	return fourstate.Layout{}, errManyLayouts
}

// layoutLines returns the lines of a file that say something, folded.
func layoutLines(data []byte) (lines []string) {
	for _, line := range strings.FieldsFunc(text.Decode(data), func(r rune) bool { return r == '\r' || r == '\n' }) {
		line, _ = cutSpacedComment(unquote(line))
		line = strings.TrimSpace(layoutLabel.ReplaceAllString(text.Fold(line), ""))
		if line != "" && !tableRule.MatchString(line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// likeLayout reports whether at least half of a file's lines look like a layout's.
func likeLayout(data []byte) bool {
	if len(data) > longestLayoutFile {
		return false
	}
	lines, like := layoutLines(data), 0
	for _, line := range lines {
		if likeLayoutRow.MatchString(line) {
			like++
		}
	}
	return like > 0 && 2*like >= len(lines)
}
