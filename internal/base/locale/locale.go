// Package locale reads a terminal's language and character set from its environment.
package locale

import (
	"cmp"
	"slices"
	"strings"

	"jadewar/internal/base/i18n"
)

// An Env is an environment, in the form of os.Environ.
type Env []string

// Get returns the value of a variable, or "".
func (e Env) Get(name string) string {
	for _, entry := range slices.Backward(e) {
		if value, found := strings.CutPrefix(entry, name+"="); found {
			return value
		}
	}
	return ""
}

// Login returns the name of the user, or "".
func (e Env) Login() string { return cmp.Or(e.Get("USER"), e.Get("USERNAME")) }

func (e Env) of(category string) string {
	return cmp.Or(e.Get("LC_ALL"), e.Get(category), e.Get("LANG"))
}

// Chinese reports whether a chosen language, or with none the locale's, is Chinese.
func (e Env) Chinese(chosen string) bool {
	return strings.HasPrefix(cmp.Or(chosen, e.of("LC_MESSAGES")), "zh")
}

// Language returns the one to print in: Chinese where that is asked for and the locale can show it.
func (e Env) Language(chosen string) i18n.Language {
	if e.Chinese(chosen) && e.OtherCharset() == "" {
		return i18n.Chinese()
	}
	return i18n.Language{}
}

// OtherCharset returns the character set that the locale names, unless that is UTF-8.
func (e Env) OtherCharset() string {
	name, _, _ := strings.Cut(e.of("LC_CTYPE"), "@")
	_, charset, _ := strings.Cut(name, ".")
	if strings.EqualFold(strings.ReplaceAll(charset, "-", ""), "utf8") {
		return ""
	}
	return charset
}

// Bare reports whether the locale is C, which promises nothing past ASCII.
func (e Env) Bare() bool {
	name := e.of("LC_CTYPE")
	return name == "C" || name == "POSIX"
}
