// Package userpath interprets file paths that users type, paste or drop into a terminal. See [Resolve].
package userpath

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"jadewar/internal/base/text"
)

var (
	backslashEscape = regexp.MustCompile(`\\(.)`)

	// singleQuoteUnescaper undoes the ways to write ' inside single quotes: two of Unix shells, and one of PowerShell.
	singleQuoteUnescaper = strings.NewReplacer(`'\''`, `'`, `'"'"'`, `'`, `''`, `'`)

	// closingQuotes maps each opening quotation mark to its closing one.
	closingQuotes = map[string]string{`'`: `'`, `"`: `"`, `‘`: `’`, `“`: `”`}
)

// Resolve returns the path that the user most likely meant by input. The input may be quoted, have backslash
// escapes, be a file URL, start with ~, or have full-width characters from a Chinese input method.
//
// Any of those could also be part of a real name. Resolve therefore returns the first interpretation that exists,
// or else the first whose directory exists.
func Resolve(input string) string {
	if input == "" || exists(input) {
		return input
	}
	unquoted := unquote(strings.TrimSpace(input))
	candidates := []string{
		expand(unquoted),
		expand(backslashEscape.ReplaceAllString(unquoted, "$1")),
		expand(text.ToHalfWidth(unquoted)),
	}
	for _, path := range candidates {
		if exists(path) {
			return path
		}
	}
	for _, path := range candidates {
		if exists(filepath.Dir(path)) {
			return path
		}
	}
	return candidates[0]
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// unquote removes the quotation marks around a path, and the "& " that PowerShell puts before them.
func unquote(s string) string {
	quoted := strings.TrimPrefix(s, "& ")
	for opening, closing := range closingQuotes {
		rest, opened := strings.CutPrefix(quoted, opening)
		inside, closed := strings.CutSuffix(rest, closing)
		if !opened || !closed {
			continue
		}
		if opening == `'` {
			return singleQuoteUnescaper.Replace(inside)
		}
		return inside
	}
	return s
}

// expand turns a file URL, or a path that starts with ~, into a plain path.
func expand(s string) string {
	if u, err := url.Parse(s); err == nil && u.Scheme == "file" && u.Path != "" {
		return fromFileURL(u)
	}
	rest, hasTilde := strings.CutPrefix(s, "~")
	namesOtherUser := rest != "" && !os.IsPathSeparator(rest[0])
	if !hasTilde || namesOtherUser {
		return s
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return s
	}
	return filepath.Join(home, rest)
}

func fromFileURL(u *url.URL) string {
	switch {
	case runtime.GOOS != "windows":
		return u.Path
	case u.Host == "" || u.Host == "localhost":
		// The URL's path has a slash before the drive letter, as in /C:/games.
		return filepath.FromSlash(strings.TrimPrefix(u.Path, "/"))
	default:
		// A file on another machine has a UNC path.
		return filepath.FromSlash("//" + u.Host + u.Path)
	}
}
