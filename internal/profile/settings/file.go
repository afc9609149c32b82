package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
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
	formatVersion = 1

	// auto stands in the file for a choice that is the empty string in Settings.
	auto = "auto"

	// The TOML parser's memory use grows with the square of the nesting depth, so it is given only small, flat files.
	maxSizeKB = 16
	maxDepth  = 16
)

var (
	errIgnored  = refusal.New("settings-ignored", "the default settings are in use, because of a fault in %s")
	errNotSaved = refusal.New("settings-not-saved",
		"these settings last only until you leave, as they could not be saved to %s")
)

// tomlFile has a field for each key in the file.
type tomlFile struct {
	Version  int `toml:"jadewar"`
	Name     string
	Language string
	Theme    string
	Pieces   string
	Drawing  string
	Mouse    bool
	Bell     bool
	Motion   bool
	Counts   bool
	Warnings bool
	OneKey   bool `toml:"one_key"`
}

// fileTemplate is used instead of a TOML encoder, so that the file can have comments.
const fileTemplate = `# jadewar's settings. Saving them from the menu rewrites this file.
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

// Load returns the settings in the file at path, or the defaults if there is no file. If the file is unreadable or
// invalid, Load returns the defaults together with an error that should be shown as a warning.
func Load(path string) (Settings, error) {
	s, err := load(path)
	if err != nil {
		return Settings{}, errIgnored.With(err.Error())
	}
	return s, nil
}

// Save writes the settings to path. It refuses to overwrite an invalid file, which the user may want to repair.
func Save(path string, s Settings) error {
	if err := save(path, s); err != nil {
		return errNotSaved.With(err.Error())
	}
	return nil
}

func load(path string) (Settings, error) {
	data, err := disk.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Settings{}, err
	}
	s, err := parse(data)
	return s, disk.WithPath(path, err)
}

func save(path string, s Settings) error {
	if _, err := load(path); err != nil {
		return err
	}
	// If the file is a symbolic link, its target is replaced and the link stays.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), disk.PrivateDir); err != nil {
		return disk.WithPath(path, err)
	}
	quotedName := `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(s.Name) + `"`
	data := fmt.Appendf(nil, fileTemplate, formatVersion, quotedName,
		cmp.Or(s.Language, auto), cmp.Or(s.Theme, auto), cmp.Or(s.Pieces, auto), cmp.Or(s.Drawing, auto),
		!s.NoMouse, !s.NoBell, !s.NoMotion, !s.NoCounts, !s.NoWarnings, s.OneKey)
	return disk.WriteAtomic(path, data, disk.PrivateFile)
}

func parse(data []byte) (Settings, error) {
	file, err := decodeTOML(data)
	if err != nil {
		return Settings{}, err
	}
	s := Settings{
		Name:       table.CleanName(file.Name),
		Language:   normaliseChoice(file.Language),
		Theme:      normaliseChoice(file.Theme),
		Pieces:     normaliseChoice(file.Pieces),
		Drawing:    normaliseChoice(file.Drawing),
		NoMouse:    !file.Mouse,
		NoBell:     !file.Bell,
		NoMotion:   !file.Motion,
		NoCounts:   !file.Counts,
		NoWarnings: !file.Warnings,
		OneKey:     file.OneKey,
	}
	if err := s.Validate(); err != nil {
		return Settings{}, err
	}
	if err := record.CheckName(file.Name); err != nil {
		return Settings{}, err
	}
	return s, nil
}

func decodeTOML(data []byte) (tomlFile, error) {
	if len(data) > maxSizeKB*1024 {
		return tomlFile{}, i18n.Errorf("it is larger than the limit of %d KB", maxSizeKB)
	}
	source := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text.Decode(data))
	if depthUpperBound(source) > maxDepth {
		return tomlFile{}, i18n.Errorf(
			"it has more than %d levels of tables, lists and dotted keys, and the settings need none", maxDepth)
	}
	file := tomlFile{Mouse: true, Bell: true, Motion: true, Counts: true, Warnings: true}
	metadata, err := toml.Decode(source, &file)
	// A newer format is the likely cause of any other error, so it is reported first.
	if file.Version > formatVersion {
		return tomlFile{}, i18n.Errorf("it has format version %d: use a newer jadewar", file.Version)
	}
	if err != nil {
		return tomlFile{}, errors.New(strings.TrimPrefix(err.Error(), "toml: "))
	}
	if unknown := metadata.Undecoded(); len(unknown) > 0 {
		return tomlFile{}, i18n.Errorf("there is no setting %s", text.Quote(unknown[0].String()))
	}
	return file, nil
}

// normaliseChoice converts a choice from the file to its form in Settings. It accepts any case, and US spelling.
// It turns "auto" into the empty string.
func normaliseChoice(value string) string {
	choice := strings.ReplaceAll(text.Fold(value), "color", "colour")
	if choice == auto {
		return ""
	}
	return choice
}

var stringOrComment = regexp.MustCompile(strings.Join([]string{
	`"""(?s:\\.|[^\\])*?"{3,5}`, // A multi-line basic string.
	`'''(?s:.)*?'{3,5}`,         // A multi-line literal string.
	`"(?:\\.|[^"\\\n])*"`,       // A basic string.
	`'[^'\n]*'`,                 // A literal string.
	`#.*`,                       // A comment.
}, "|"))

// depthUpperBound returns an upper bound on the nesting depth of a TOML document, without parsing it. It counts every
// character outside strings and comments that can open a level.
func depthUpperBound(source string) int {
	syntax := stringOrComment.ReplaceAllString(source, "")
	return strings.Count(syntax, ".") + strings.Count(syntax, "[") + strings.Count(syntax, "{")
}
