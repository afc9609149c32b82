package lesson

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"jadewar/internal/profile/settings"
	"jadewar/tui/internal/console"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/ui"
)

var (
	// pressed matches a list of keys after the verb, such as "press F, M or 9", and a key that is called one.
	pressed = regexp.MustCompile(`(?:\b[Pp]ress |按 ?)(\w\b(?:(?:, | or |、| 或 )\w\b)*)|\b(\w) (?:key\b|键)`)
	// loneLetter matches any other letter that stands alone, except for an article, a stone and the s of a possessive.
	loneLetter = regexp.MustCompile(`(?:^|[^\w'%])([b-np-wyzB-Z])\b`)
	character  = regexp.MustCompile(`\b\w\b`)
	keyWords   = map[string]*regexp.Regexp{
		"up":    regexp.MustCompile(`\barrows?\b|方向键`),
		"enter": regexp.MustCompile(`(?i)press enter|enter key|回车`),
		" ":     regexp.MustCompile(`(?i)\bspace\b|空格键`),
		"tab":   regexp.MustCompile(`(?i)\btab\b`),
		"esc":   regexp.MustCompile(`(?i)\besc\b`),
	}
)

// namedKeys returns the names of the keys that a text mentions, sorted.
func namedKeys(text string) []string {
	var names []string
	for _, match := range pressed.FindAllStringSubmatch(text, -1) {
		names = append(names, character.FindAllString(match[1]+match[2], -1)...)
	}
	for _, match := range loneLetter.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	for name, word := range keyWords {
		if word.MatchString(text) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// purposes has what a lesson may say that each key is for, in the words of the help page.
var purposes = map[string][]string{
	"up":    {"move", "aim"},
	"enter": {"pick"},
	"x":     {"place"},
	"o":     {"place"},
	"i":     {"rules"},
	"F":     {"deploy that piece at the cursor"},
	"M":     {"deploy that piece at the cursor"},
	"9":     {"deploy that piece at the cursor"},
}

// effectOf returns the description of what a key does on the top screen, or "". Like the root model, it tries a letter
// in the other case too, which is how s can open the settings.
func effectOf(r *rig.Alone, name string) string {
	keys := r.Top().Keys()
	for _, meaning := range console.Meanings(ui.KeyMsg(name)) {
		i := slices.IndexFunc(keys, func(k ui.Key) bool { return k.Has(meaning) })
		if i >= 0 && keys[i].Unavailable == nil {
			return keys[i].Help().Desc
		}
	}
	return ""
}

func checkNamedKeys(r *rig.Alone) {
	s := topScreen(r)
	for _, name := range namedKeys(s.text()) {
		effect := effectOf(r, name)
		if !slices.ContainsFunc(
			purposes[name],
			func(purpose string) bool { return r.Env.Translate(purpose) == effect },
		) {
			r.Errorf("%s names the key %q, whose effect there is %q: %s", s.lesson.Title, name, effect, s.text())
		}
	}
}

func TestEveryKeyThatALessonNamesDoesWhatItSays(t *testing.T) {
	for _, language := range settings.Languages[1:] {
		for game := range 2 {
			r := openCourse(t, language, game)
			for _, l := range topScreen(r).course {
				// The task is also shown after a failure, when the board's keys are off.
				if names := namedKeys(r.Env.Translate(l.Title) + ". " + r.Env.Translate(l.Task)); len(names) > 0 {
					t.Errorf("%s names the keys %q outside its controls", l.Title, names)
				}
				if got, want := namedKeys(
					r.Env.Translate(l.Controls),
				), namedKeys(
					l.Controls,
				); !slices.Equal(
					got,
					want,
				) {
					t.Errorf("%s names the keys %q in English, and %q in %s", l.Title, want, got, language)
				}
				checkNamedKeys(r)
				solve(r, &l)
				checkNamedKeys(r)
				r.Press("\r")
			}
		}
	}
}

func TestNamedKeysAreFound(t *testing.T) {
	for text, want := range map[string]string{
		"In a real war, f fills the field for you, and s starts.": "f s",
		"实战中，按 f 自动布局，按 s 开战。":                                    "f s",
		"Aim with the arrows, then press F, M or 9.":              "9 F M up",
		"先用方向键移动光标，再按 F、M 或 9。":                                   "9 F M up",
		"Use the x key, and press enter.":                         "enter x",
		"A piece may enter the enemy's field. Put an x on C3.":    "",
	} {
		if got := strings.Join(namedKeys(text), " "); got != want {
			t.Errorf("%s names %q, want %q", text, got, want)
		}
	}
}

func TestTheControlsAreNotShownAfterAFailure(t *testing.T) {
	r := openCourse(t, "", 0)
	r.Shows("press x")
	r.Press(":A1x\r")
	r.Shows("Not quite", "Touching stones", "!press x")
}
