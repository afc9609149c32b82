package cli

import (
	"fmt"
	"slices"
	"strings"

	"jadewar/internal/base/i18n"
)

// This file generates the manual page, in the roff format that man reads. The page is only in English.

// manualHeader takes programSummary and generalNotes as its arguments.
const manualHeader = `.TH JADEWAR 6 "" jadewar Games
.SH NAME
jadewar \- play Jade and the four-state war
.SH SYNOPSIS
.B jadewar
.RI [ command ]
.RI [ flags ]
.SH DESCRIPTION
%s
Its menu leads to playing, learning and studying, and ? lists the keys of any screen.
.PP
%s
`

const manualFooter = `.SH EXIT STATUS
0 done, 1 refused or failed, 2 wrong usage.
.SH CREDITS
Jade is by Mark Thompson.
The war follows x4war, by Xiaobing Chen.
`

var escapeRoff = strings.NewReplacer(`\`, `\e`, "-", `\-`).Replace

// manualPage returns the manual page. It is generated from the same definitions as the help.
func manualPage() string {
	documented := slices.DeleteFunc(commands(), func(c *command) bool { return c.summary == "" })
	var b strings.Builder
	fmt.Fprintf(&b, manualHeader, escapeRoff(programSummary), escapeRoff(generalNotes))

	b.WriteString(".SH COMMANDS\n")
	for _, cmd := range documented {
		b.WriteString(manualEntry(cmd.synopsis(), cmd.summary))
		if names := specificFlagNames(cmd); len(names) > 0 {
			fmt.Fprintf(&b, ".br\nFlags: %s\n", escapeRoff(strings.Join(names, " ")))
		}
	}

	b.WriteString(".SH FLAGS\n")
	for _, doc := range distinctFlagDocs(documented) {
		b.WriteString(manualEntry(doc.syntax, doc.description))
	}

	b.WriteString(".SH ENVIRONMENT\n")
	b.WriteString(manualEntry("JADEWAR_HOME", "the directory for games, layouts and settings"))
	b.WriteString(manualEntry("LC_ALL, LC_MESSAGES, LANG", "a value that starts with zh chooses Simplified Chinese"))
	b.WriteString(manualEntry("NO_COLOR", "switches colour off"))
	b.WriteString(manualFooter)
	return b.String()
}

// manualEntry returns an indented paragraph with a bold heading.
func manualEntry(heading, description string) string {
	return fmt.Sprintf(".TP\n.B %s\n\\&%s\n", escapeRoff(heading), escapeRoff(description))
}

// specificFlagNames returns the names of a command's flags, without those that every command has.
func specificFlagNames(cmd *command) []string {
	// An empty command has only the flags that every command has.
	common := new(command).flagDocs(i18n.Language{})
	var names []string
	for _, doc := range cmd.flagDocs(i18n.Language{}) {
		if !slices.Contains(common, doc) {
			names = append(names, strings.Fields(doc.syntax)[0])
		}
	}
	return names
}

// distinctFlagDocs returns the documentation of the flags of all the given commands, sorted and without duplicates.
func distinctFlagDocs(cmds []*command) []flagDoc {
	var docs []flagDoc
	for _, cmd := range cmds {
		for _, doc := range cmd.flagDocs(i18n.Language{}) {
			if !slices.Contains(docs, doc) {
				docs = append(docs, doc)
			}
		}
	}
	slices.SortStableFunc(docs, func(a, b flagDoc) int { return strings.Compare(a.syntax, b.syntax) })
	return docs
}
