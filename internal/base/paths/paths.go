// Package paths reads a file's path as terminals drop or paste it.
package paths

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"jadewar/internal/base/text"
)

// Find returns the file that was meant by a typed, pasted or dropped path: the
// first reading of it that exists, or else the first whose directory does.
func Find(typed string) string {
	if typed == "" || exists(typed) {
		return typed
	}
	bare := unquote(strings.TrimSpace(typed))
	readings := []string{expand(bare), expand(escaped.ReplaceAllString(bare, "$1")), expand(text.Narrow(bare))}
	for _, path := range readings {
		if exists(path) {
			return path
		}
	}
	for _, path := range readings {
		if exists(filepath.Dir(path)) {
			return path
		}
	}
	return readings[0]
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

var (
	escaped = regexp.MustCompile(`\\(.)`)
	// Two ways in which a Unix shell writes ' inside single quotes, and PowerShell's.
	innerQuote = strings.NewReplacer(`'\''`, `'`, `'"'"'`, `'`, `''`, `'`)
)

// unquote takes away the quotation marks round a path, and the & that PowerShell puts before them.
func unquote(s string) string {
	quoted := strings.TrimPrefix(s, "& ")
	for opening, closing := range map[string]string{`'`: `'`, `"`: `"`, `‘`: `’`, `“`: `”`} {
		rest, opened := strings.CutPrefix(quoted, opening)
		inside, closed := strings.CutSuffix(rest, closing)
		switch {
		case opened && closed && opening == `'`:
			return innerQuote.Replace(inside)
		case opened && closed:
			return inside
		}
	}
	return s
}

// expand turns a file URL, or a path that starts with ~, into a plain path.
func expand(s string) string {
	if u, err := url.Parse(s); err == nil && u.Scheme == "file" && u.Path != "" {
		return fromURL(u)
	}
	rest, fromHome := strings.CutPrefix(s, "~")
	home, err := os.UserHomeDir()
	if !fromHome || err != nil || rest != "" && !os.IsPathSeparator(rest[0]) {
		return s
	}
	return filepath.Join(home, rest)
}

func fromURL(u *url.URL) string {
	switch {
	case runtime.GOOS != "windows":
		return u.Path
	case u.Host == "" || u.Host == "localhost":
		return filepath.FromSlash(strings.TrimPrefix(u.Path, "/"))
	}
	return filepath.FromSlash("//" + u.Host + u.Path)
}
