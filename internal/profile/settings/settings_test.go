package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The file was written by the first release. It must never be changed.
func TestVersion1(t *testing.T) {
	want := Settings{Name: `张 "Wei"`, Language: "zh", Theme: "colour-blind", Pieces: "numbers", NoMouse: true}
	again := filepath.Join(t.TempDir(), "new", "settings.toml")
	if err := Save(again, want); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"testdata/v1/settings.toml", again} {
		if got, err := Load(path); got != want || err != nil {
			t.Errorf("%s: got %+v, %v", path, got, err)
		}
	}
}

func TestABadFileIsNamedAndLeftAlone(t *testing.T) {
	for contents, cause := range map[string]string{
		"name = \"Ann\"\ntheme = dark\n": "line 2",
		`theme = "pink"`:                 `theme cannot be "pink"`,
		`theme = "autodark"`:             `theme cannot be "autodark"`,
		`them = "dark"`:                  `no setting "them"`,
		`mouse = "perhaps"`:              "mouse",
		"jadewar = 2\nnew = 1":           "format version 2",

		"a" + strings.Repeat(".a", 20000) + "=1":             "limit of 16 KB",
		"a" + strings.Repeat(".a", 5000) + "=1":              "16 levels",
		"['#'" + strings.Repeat(`."\""`, 2000) + "]":         "16 levels",
		"a=" + strings.Repeat("[\n", 5000):                   "16 levels",
		`a=["""#"""",` + strings.Repeat("{a=", 4000) + `""]`: "16 levels",
	} {
		path := filepath.Join(t.TempDir(), "settings.toml")
		if err := os.WriteFile(path, []byte(contents), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := Load(path); got != (Settings{}) || err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %+v and %v, want the defaults and %q", contents, got, err, cause)
		}
		err := Save(path, Settings{Name: "Bo"})
		if after, _ := os.ReadFile(path); err == nil || string(after) != contents {
			t.Errorf("%q was overwritten", contents)
		}
	}
}

func TestDotsInNamesAndCommentsAreNoDepth(t *testing.T) {
	name := strings.Repeat(".[", 12)
	if s, err := parse([]byte("# " + name + "\nname = '" + name + "'\n")); err != nil || s.Name != name {
		t.Errorf("got %+v, %v", s, err)
	}
}
