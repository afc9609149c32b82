package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"jadewar/internal/base/i18n"
)

func readDoc(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestTheManualPageIsCurrent(t *testing.T) {
	if readDoc(t, "../../docs/jadewar.6") != manual() {
		t.Error("run: go run . manual > docs/jadewar.6")
	}
}

func TestEveryCommandAndFlagIsInTheDocs(t *testing.T) {
	page := readDoc(t, "../../docs/commands.md")
	for _, c := range commands() {
		if !strings.Contains(page, "jadewar "+c.name) {
			t.Errorf("no jadewar %s", c.name)
		}
		for _, f := range c.flagHelp(i18n.Language{}) {
			if name := strings.Fields(f.spelling)[0]; !strings.Contains(page, "`"+name) {
				t.Errorf("no %s", name)
			}
		}
	}
}

// An example has no word in capitals standing for a value, but may have a code or a move.
var example, placeholder = regexp.MustCompile("(?m)(?:^|`)jadewar ([a-z-][^`#\n]*)"), regexp.MustCompile(`\b[A-Z]+\b|[\[|]`)

func TestEveryExampleInTheDocsParses(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		for _, match := range example.FindAllStringSubmatch(readDoc(t, page), -1) {
			if placeholder.MatchString(match[1]) || !strings.HasPrefix(match[0], "`") && len(match[1]) > 70 {
				continue
			}
			var complaint strings.Builder
			if Run(append(strings.Fields(match[1]), "-help"), nil, new(strings.Builder), &complaint) != exitDone {
				t.Errorf("%s: jadewar %s: %s", page, match[1], complaint.String())
			}
		}
	}
}
