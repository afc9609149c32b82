// Package settings keeps a player's settings in a file that people can edit.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"jadewar/internal/base/disk"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/game/record"
	"jadewar/internal/refusal"
	"jadewar/table"
)

const (
	version = 1
	auto    = "auto"

	// The TOML parser takes memory by the square of the depth, so it is given only small, flat files.
	maxSize  = 16 << 10
	maxDepth = 16
)

var (
	errIgnored  = refusal.New("settings-ignored", "the default settings are in use, because of a fault in %s")
	errNotSaved = refusal.New("settings-not-saved", "these settings last only until you leave, as they could not be saved to %s")
)

// Settings are a player's lasting choices. The zero value holds the defaults,
// and an empty word means auto.
type Settings struct {
	Name       string
	Language   string // en or zh
	Theme      string // dark, light, colour-blind or colour-blind-light
	Pieces     string // english, chinese or numbers
	Drawing    string // unicode or ascii
	NoMouse    bool
	NoBell     bool
	NoMotion   bool // moves do not slide, nor fights flash
	NoCounts   bool // Jade does not count the stones that each colour needs
	NoWarnings bool // Jade does not warn of a move that hands over a win
	OneKey     bool // at one keyboard, the board turns face down by itself after a move
}

// Check returns what is wrong with s, or nil.
func (s Settings) Check() error {
	check := func(name, value string, allowed []string) error {
		if slices.Contains(allowed, value) {
			return nil
		}
		return i18n.Errorf("%s cannot be %s: give auto%s", name, text.Quote(value), strings.Join(allowed, ", "))
	}
	return cmp.Or(check("language", s.Language, Languages), check("theme", s.Theme, Themes),
		check("pieces", s.Pieces, PieceSets), check("drawing", s.Drawing, Drawings))
}

// The words that each setting takes.
var (
	Languages = []string{"", "en", "zh"}
	Themes    = []string{"", "dark", "light", "colour-blind", "colour-blind-light"}
	PieceSets = []string{"", "english", "chinese", "numbers"}
	Drawings  = []string{"", "unicode", "ascii"}
)

type file struct {
	Version                                int `toml:"jadewar"`
	Name, Language, Theme, Pieces, Drawing string
	Mouse, Bell, Motion, Counts, Warnings  bool
	OneKey                                 bool `toml:"one_key"`
}

// Load returns the settings at path. With a fault in the file it returns the defaults, and a warning.
func Load(path string) (Settings, error) {
	s, err := load(path)
	if err != nil {
		return Settings{}, errIgnored.With(err.Error())
	}
	return s, nil
}

func load(path string) (Settings, error) {
	data, err := disk.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Settings{}, err
	}
	s, err := parse(data)
	return s, disk.Named(path, err)
}

var stringOrComment = regexp.MustCompile(`"""(?s:\\.|[^\\])*?"{3,5}|'''(?s:.)*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*`)

// depth counts all that can open a level of TOML, so the true depth is no greater.
func depth(source string) int {
	bare := stringOrComment.ReplaceAllString(source, "")
	return strings.Count(bare, ".") + strings.Count(bare, "[") + strings.Count(bare, "{")
}

func parse(data []byte) (Settings, error) {
	if len(data) > maxSize {
		return Settings{}, i18n.Errorf("it is larger than the limit of %d KB", maxSize>>10)
	}
	source := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text.Decode(data))
	if depth(source) > maxDepth {
		return Settings{}, i18n.Errorf("it has more than %d levels of tables, lists and dotted keys, and the settings need none", maxDepth)
	}
	f := file{Mouse: true, Bell: true, Motion: true, Counts: true, Warnings: true}
	meta, err := toml.Decode(source, &f)
	word := func(s string) string {
		return strings.TrimPrefix(strings.ReplaceAll(text.Fold(s), "color", "colour"), auto)
	}
	s := Settings{
		Name: table.CleanName(f.Name), Language: word(f.Language), Theme: word(f.Theme), Pieces: word(f.Pieces), Drawing: word(f.Drawing),
		NoMouse: !f.Mouse, NoBell: !f.Bell, NoMotion: !f.Motion, NoCounts: !f.Counts, NoWarnings: !f.Warnings, OneKey: f.OneKey,
	}
	switch {
	case f.Version > version:
		err = i18n.Errorf("it has format version %d: use a newer jadewar", f.Version)
	case err != nil:
		err = errors.New(strings.TrimPrefix(err.Error(), "toml: "))
	case len(meta.Undecoded()) > 0:
		err = i18n.Errorf("there is no setting %s", text.Quote(meta.Undecoded()[0].String()))
	default:
		err = cmp.Or(s.Check(), record.CheckName(f.Name))
	}
	return s, err
}

const template = `# jadewar's settings. Saving them from the menu rewrites this file.
jadewar = %d

name = %s
language = %q # auto, en or zh
theme = %q # auto, dark, light, colour-blind or colour-blind-light
pieces = %q # auto, english, chinese or numbers
drawing = %q # auto, unicode or ascii
mouse = %t
bell = %t
motion = %t # moves slide, and fights flash
counts = %t # Jade: the stones that each colour needs
warnings = %t # Jade: of a move that hands over a win
one_key = %t # at one keyboard, the board turns face down by itself
`

// Save writes the settings, unless that would overwrite a file with a fault in it.
func Save(path string, s Settings) error {
	if err := save(path, s); err != nil {
		return errNotSaved.With(err.Error())
	}
	return nil
}

func save(path string, s Settings) error {
	if _, err := load(path); err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), disk.PrivateDir); err != nil {
		return disk.Named(path, err)
	}
	name := `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(s.Name) + `"`
	return disk.Replace(path, fmt.Appendf(nil, template, version, name,
		cmp.Or(s.Language, auto), cmp.Or(s.Theme, auto), cmp.Or(s.Pieces, auto), cmp.Or(s.Drawing, auto),
		!s.NoMouse, !s.NoBell, !s.NoMotion, !s.NoCounts, !s.NoWarnings, s.OneKey), disk.PrivateFile)
}
