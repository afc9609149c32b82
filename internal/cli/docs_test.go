package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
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
	page := readDoc(t, "../../docs/reference/commands.md")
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

// pages returns the paths of all the Markdown files.
func pages() []string {
	top, _ := filepath.Glob("../../*.md")
	manual, _ := filepath.Glob("../../docs/*/*.md")
	return append(top, manual...)
}

var (
	link    = regexp.MustCompile(`\]\(([^)#]*)(?:#([^)]*))?\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	// notInAnchor matches what GitHub leaves out of the anchor of a heading.
	notInAnchor = regexp.MustCompile(`[^\pL\d -]`)
)

func anchorsIn(page string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(match[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func TestEveryLinkInTheDocsLeadsSomewhere(t *testing.T) {
	for _, page := range pages() {
		for _, match := range link.FindAllStringSubmatch(readDoc(t, page), -1) {
			target, anchor := page, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchorsIn(readDoc(t, target)), anchor) {
				t.Errorf("%s: no such heading: %s", page, match[0])
			}
		}
	}
}

func TestEveryExampleInTheDocsParses(t *testing.T) {
	for _, page := range pages() {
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
