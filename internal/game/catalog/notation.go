package catalog

import (
	"regexp"
	"slices"
	"strings"
)

// This file has the parts of the notation of steps that all games share.

// Separators are the characters that may stand between the steps on a line, and between a step's words.
const Separators = " \t,;"

// CutWord splits off the first word of s.
func CutWord(s string) (word, rest string) {
	if i := strings.IndexAny(s, Separators); i >= 0 {
		return s[:i], strings.TrimLeft(s[i:], Separators)
	}
	return s, ""
}

// Marks are the characters of an annotation on a move, such as ?! or !!.
const Marks = "?!"

// CutMarks splits off the marks with which s starts, if there are any.
func CutMarks(s string) (marks, rest string) {
	rest = strings.TrimLeft(s, Marks)
	return s[:len(s)-len(rest)], strings.TrimLeft(rest, Separators)
}

var digit = regexp.MustCompile(`\d`)

func zeroDigits(line string) string { return digit.ReplaceAllString(line, "0") }

// IsProperPrefix reports whether line is the start of one of the patterns, but neither empty nor all of it.
// In a pattern, 0 stands for any digit.
func IsProperPrefix(line string, patterns ...string) bool {
	prefix := zeroDigits(line)
	return prefix != "" && slices.ContainsFunc(patterns, func(pattern string) bool {
		return prefix != pattern && strings.HasPrefix(pattern, prefix)
	})
}
