package cli

import (
	"flag"
	"fmt"
	"strings"

	"jadewar/internal/base/i18n"

	"github.com/charmbracelet/x/ansi"
)

var (
	about     = i18n.N("jadewar plays Jade and the four-state war in a terminal.")
	flagNotes = i18n.N("Flags take one dash or two, = or a space, and may stand anywhere. Games, layouts and settings live in your usual directories, or under JADEWAR_HOME where that is set.")
)

// A flagHelp is a flag as the help lists it.
type flagHelp struct{ spelling, usage string }

func (c *command) flagHelp(l i18n.Language) (list []flagHelp) {
	c.flagSet(new(flags)).VisitAll(func(f *flag.Flag) {
		value, usage := valueKind(f), strings.ReplaceAll(l.Phrase(f.Usage), "`", "")
		spelling := "-" + f.Name
		if perSeat := len(f.Name) == 2 && f.Name[1] <= '9'; perSeat && f.Name[1] != '0' {
			return
		} else if perSeat {
			spelling = fmt.Sprintf("-%[1]c0 -%[1]c1 -%[1]c2 -%[1]c3", f.Name[0])
		}
		if !isSwitch(f) {
			spelling += " " + value
		}
		list = append(list, flagHelp{spelling, usage})
	})
	return list
}

func (c *command) help(l i18n.Language) string {
	const termWidth, textWidth = 28, 49
	var b strings.Builder
	item := func(term, text string) {
		indent := "\n" + strings.Repeat(" ", termWidth+2)
		if len(term) >= termWidth {
			term += indent
		}
		fmt.Fprintf(&b, "  %-*s%s\n", termWidth, term, strings.ReplaceAll(ansi.Wrap(text, textWidth, ""), "\n", indent))
	}
	if c.name == "" {
		fmt.Fprintf(&b, "%s\n\n", l.Phrase(about))
	}
	b.WriteString(l.T("Usage:") + "\n")
	for _, other := range commands() {
		if other.summary != "" && (c.name == "" || strings.HasPrefix(other.name+" ", c.name+" ")) {
			item(other.synopsis(), l.Phrase(other.summary))
		}
	}
	b.WriteString("\n" + l.T("Flags:") + "\n")
	for _, f := range c.flagHelp(l) {
		item(f.spelling, f.usage)
	}
	notes := l.Phrase(flagNotes)
	if c.name == "" {
		notes = l.T("Each command lists its own flags with -help.") + " " + notes
	}
	return b.String() + "\n" + ansi.Wrap(notes, 79, "") + "\n"
}
