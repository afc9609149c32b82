package cli

import (
	"flag"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"jadewar/internal/base/i18n"
)

// These texts appear in both the help and the manual page.
var (
	programSummary = i18n.N("jadewar plays Jade and the four-state war in a terminal.")
	generalNotes   = i18n.N("Flags take one dash or two, = or a space, and may stand anywhere. " +
		"Games, layouts and settings live in your usual directories, or under JADEWAR_HOME where that is set.")
)

// The help is a list with two columns. These widths are in terminal cells.
const (
	helpWidth        = 79
	helpIndent       = "  "
	headingWidth     = 28
	descriptionWidth = helpWidth - len(helpIndent) - headingWidth
)

// A flagDoc is the documentation of one flag.
type flagDoc struct {
	syntax      string // For example "-record FILE".
	description string
}

// flagDocs returns the documentation of the command's flags, in alphabetical order.
func (c *command) flagDocs(lang i18n.Language) []flagDoc {
	var docs []flagDoc
	c.flagSet(new(flagValues)).VisitAll(func(f *flag.Flag) {
		syntax := "-" + f.Name
		if isSeatFlag(f.Name) {
			// The flags for the four seats, such as -p0 to -p3, share one entry.
			if !strings.HasSuffix(f.Name, "0") {
				return
			}
			syntax = fmt.Sprintf("-%[1]c0 -%[1]c1 -%[1]c2 -%[1]c3", f.Name[0])
		}
		if !isBoolFlag(f) {
			syntax += " " + placeholderOf(f)
		}
		docs = append(docs, flagDoc{syntax: syntax, description: strings.ReplaceAll(lang.Translate(f.Usage), "`", "")})
	})
	return docs
}

// isSeatFlag reports whether a flag's name is a letter followed by the number of a seat.
func isSeatFlag(name string) bool { return len(name) == 2 && '0' <= name[1] && name[1] <= '9' }

// help returns the text that -help prints: the command, its subcommands and its flags.
func (c *command) help(lang i18n.Language) string {
	isTopLevel := c.name == ""
	var b strings.Builder
	if isTopLevel {
		b.WriteString(lang.Translate(programSummary) + "\n\n")
	}

	b.WriteString(lang.T("Usage:") + "\n")
	for _, other := range commands() {
		isRelevant := isTopLevel || other.name == c.name || strings.HasPrefix(other.name, c.name+" ")
		if isRelevant && other.summary != "" {
			b.WriteString(helpEntry(other.synopsis(), lang.Translate(other.summary)))
		}
	}

	b.WriteString("\n" + lang.T("Flags:") + "\n")
	for _, doc := range c.flagDocs(lang) {
		b.WriteString(helpEntry(doc.syntax, doc.description))
	}

	notes := lang.Translate(generalNotes)
	if isTopLevel {
		notes = lang.T("Each command lists its own flags with -help.") + " " + notes
	}
	b.WriteString("\n" + ansi.Wrap(notes, helpWidth, "") + "\n")
	return b.String()
}

// helpEntry formats one entry of the list. A heading that is too wide for its column gets a line of its own.
func helpEntry(heading, description string) string {
	continuation := "\n" + helpIndent + strings.Repeat(" ", headingWidth)
	if len(heading) >= headingWidth {
		heading += continuation
	}
	description = strings.ReplaceAll(ansi.Wrap(description, descriptionWidth, ""), "\n", continuation)
	return fmt.Sprintf("%s%-*s%s\n", helpIndent, headingWidth, heading, description)
}
