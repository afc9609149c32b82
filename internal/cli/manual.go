package cli

import (
	"fmt"
	"slices"
	"strings"

	"jadewar/internal/base/i18n"
)

// roff escapes text for a manual page.
var roff = strings.NewReplacer(`\`, `\e`, "-", `\-`).Replace

// manual returns the manual page, made from the same definitions as -help.
func manual() string {
	var b strings.Builder
	item := func(term, text string) { fmt.Fprintf(&b, ".TP\n.B %s\n\\&%s\n", roff(term), roff(text)) }
	fmt.Fprintf(&b, ".TH JADEWAR 6 \"\" jadewar Games\n.SH NAME\njadewar \\- play Jade and the four-state war\n"+
		".SH SYNOPSIS\n.B jadewar\n.RI [ command ]\n.RI [ flags ]\n.SH DESCRIPTION\n%s\n%s\n.PP\n%s\n.SH COMMANDS\n",
		roff(about), "Its menu leads to playing, learning and studying, and ? lists the keys of any screen.", roff(flagNotes))
	var flags []flagHelp
	for _, c := range commands() {
		if c.summary == "" {
			continue
		}
		item(c.synopsis(), c.summary)
		var names []string
		for _, f := range c.flagHelp(i18n.Language{}) {
			if !slices.Contains(flags, f) {
				flags = append(flags, f)
			}
			if !slices.Contains(new(command).flagHelp(i18n.Language{}), f) {
				names = append(names, strings.Fields(f.spelling)[0])
			}
		}
		if names != nil {
			fmt.Fprintf(&b, ".br\nFlags: %s\n", roff(strings.Join(names, " ")))
		}
	}
	b.WriteString(".SH FLAGS\n")
	slices.SortStableFunc(flags, func(x, y flagHelp) int { return strings.Compare(x.spelling, y.spelling) })
	for _, f := range flags {
		item(f.spelling, f.usage)
	}
	b.WriteString(".SH ENVIRONMENT\n")
	item("JADEWAR_HOME", "the directory for games, layouts and settings")
	item("LC_ALL, LC_MESSAGES, LANG", "a value that starts with zh chooses Simplified Chinese")
	item("NO_COLOR", "switches colour off")
	b.WriteString(".SH EXIT STATUS\n0 done, 1 refused or failed, 2 wrong usage.\n" +
		".SH CREDITS\nJade is by Mark Thompson.\nThe war follows x4war, by Xiaobing Chen.\n")
	return b.String()
}
