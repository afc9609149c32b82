// Package locale finds a terminal's language, character set and user name in its environment variables. See [Env].
package locale

import (
	"cmp"
	"slices"
	"strings"

	"jadewar/internal/base/i18n"
)

// An Env is a list of environment variables in the form "NAME=value", as returned by os.Environ. It need not be the
// environment of this process: an ssh session has its own.
type Env []string

// Get returns the value of a variable, or "" if it is not set. If it is set twice, the last value wins.
func (e Env) Get(name string) string {
	for _, entry := range slices.Backward(e) {
		if value, found := strings.CutPrefix(entry, name+"="); found {
			return value
		}
	}
	return ""
}

// Username returns the user's login name, or "" if it is not known.
func (e Env) Username() string { return cmp.Or(e.Get("USER"), e.Get("USERNAME")) }

// localeFor returns the name of the locale for a category such as LC_CTYPE, with the precedence that POSIX defines.
func (e Env) localeFor(category string) string {
	return cmp.Or(e.Get("LC_ALL"), e.Get(category), e.Get("LANG"))
}

// WantsChinese reports whether the user wants Chinese. The language from their settings decides, unless it is empty.
// The locale then decides.
func (e Env) WantsChinese(setting string) bool {
	return strings.HasPrefix(cmp.Or(setting, e.localeFor("LC_MESSAGES")), "zh")
}

// Language returns the language to print in, given the language from the user's settings. It returns Chinese if the
// user wants it and the character set can show it, and English otherwise.
func (e Env) Language(setting string) i18n.Language {
	if e.WantsChinese(setting) && e.NonUTF8Charset() == "" {
		return i18n.Chinese()
	}
	return i18n.Language{}
}

// NonUTF8Charset returns the character set of the locale, or "" if it is UTF-8 or is not specified.
func (e Env) NonUTF8Charset() string {
	// A locale's name has the form language_territory.charset@modifier.
	name, _, _ := strings.Cut(e.localeFor("LC_CTYPE"), "@")
	_, charset, _ := strings.Cut(name, ".")
	if strings.EqualFold(strings.ReplaceAll(charset, "-", ""), "utf8") {
		return ""
	}
	return charset
}

// IsPOSIXLocale reports whether the locale is C or POSIX, which guarantee only ASCII.
func (e Env) IsPOSIXLocale() bool {
	name := e.localeFor("LC_CTYPE")
	return name == "C" || name == "POSIX"
}
