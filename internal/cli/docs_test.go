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
	if readDoc(t, "../../docs/jadewar.6") != manualPage() {
		t.Error("run: go run . manual > docs/jadewar.6")
	}
}

func TestEveryCommandAndFlagIsInTheDocs(t *testing.T) {
	page := readDoc(t, "../../docs/commands.md")
	for _, c := range commands() {
		if !strings.Contains(page, "jadewar "+c.name) {
			t.Errorf("no jadewar %s", c.name)
		}
		for _, f := range c.flagDocs(i18n.Language{}) {
			if name := strings.Fields(f.syntax)[0]; !strings.Contains(page, "`"+name) {
				t.Errorf("no %s", name)
			}
		}
	}
}

var (
	// example matches a command line at the start of a line or of a code span.
	example = regexp.MustCompile("(?m)(?:^|`)jadewar ([a-z-][^`#\n]*)")
	// placeholder matches FILE, [ or |, which show that a command line is a synopsis and cannot be run.
	placeholder = regexp.MustCompile(`\b[A-Z]+\b|[\[|]`)
)

func TestEveryExampleInTheDocsParses(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		for _, match := range example.FindAllStringSubmatch(readDoc(t, page), -1) {
			if placeholder.MatchString(match[1]) || !strings.HasPrefix(match[0], "`") && len(match[1]) > 70 {
				continue
			}
			var stderr strings.Builder
			if Run(append(strings.Fields(match[1]), "-help"), nil, new(strings.Builder), &stderr) != exitSuccess {
				t.Errorf("%s: jadewar %s: %s", page, match[1], stderr.String())
			}
		}
	}
}
