package layouts

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"jadewar/fourstate"
)

// The file was written by the first release. It must never be changed.
func TestVersion1IsKeptThroughChanges(t *testing.T) {
	dir := t.TempDir()
	d, mine := File{filepath.Join(dir, "layouts.json")}, NamedLayout{Name: "Friday", Layout: fourstate.DefaultLayout()}
	for _, err := range []error{
		os.CopyFS(dir, os.DirFS("testdata/v1")),
		d.Save("Bo", mine),
		d.Save("Bo", mine),
		d.Delete("Cy", "Friday"),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if ann, _ := d.List("Ann"); len(ann) != 1 || ann[0].Layout.String() != "83417/5.1.6/B2.3B/9.4.7/6M251/MFM23" {
		t.Errorf("Ann has %v", ann)
	}
	if bo, _ := d.List("Bo"); !slices.Equal(bo, []NamedLayout{mine}) {
		t.Errorf("Bo has %v", bo)
	}
}

func TestAValueOfTheWrongTypeIsReportedInPlainWords(t *testing.T) {
	file := File{Path: filepath.Join(t.TempDir(), "layouts.json")}
	for contents, want := range map[string]string{
		`[]`:                      "the file must hold one JSON object",
		`{"players": {"Ann": 3}}`: `line 1: a value in "players" has the wrong type`,
		"{\"players\": {\"Ann\": [\n{\"name\": 7}]}}": `line 2: a value in "players.name" has the wrong type`,
	} {
		if err := os.WriteFile(file.Path, []byte(contents), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := file.List("Ann"); err == nil || err.Error() != file.Path+": "+want {
			t.Errorf("%s gave %v, want %s", contents, err, want)
		}
	}
}
