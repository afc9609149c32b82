package cli

import (
	"flag"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

const about = "jadewar plays Jade and the four-state war in a terminal."

const flagNotes = "Flags take one dash or two, = or a space, and may stand anywhere. " +
	"Games, layouts and settings live in your usual directories, or under JADEWAR_HOME where that is set."

// A flagHelp is a flag as the help lists it.
type flagHelp struct{ spelling, usage string }

func (c *command) flagHelp() (list []flagHelp) {
	c.flagSet(new(flags)).VisitAll(func(f *flag.Flag) {
		value, usage := flag.UnquoteUsage(f)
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

func (c *command) help() string {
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
		fmt.Fprintf(&b, "%s\n\n", about)
	}
	b.WriteString("Usage:\n")
	for _, other := range commands() {
		if other.summary != "" && (c.name == "" || strings.HasPrefix(other.name+" ", c.name+" ")) {
			item(other.synopsis(), other.summary)
		}
	}
	b.WriteString("\nFlags:\n")
	for _, f := range c.flagHelp() {
		item(f.spelling, f.usage)
	}
	notes := flagNotes
	if c.name == "" {
		notes = "Each command lists its own flags with -help. " + notes
	}
	return b.String() + "\n" + ansi.Wrap(notes, 79, "") + "\n"
}

// release is set by the release script.
var release string

func version() string {
	if release != "" {
		return "jadewar " + release
	}
	commit, changed := "unknown", ""
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			switch {
			case setting.Key == "vcs.revision":
				commit = setting.Value[:min(len(setting.Value), 12)]
			case setting.Key == "vcs.modified" && setting.Value == "true":
				changed = ", with changes"
			}
		}
	}
	return "jadewar from source (commit " + commit + changed + ")"
}

// roff escapes text for a manual page.
var roff = strings.NewReplacer(`\`, `\e`, "-", `\-`).Replace

// manual returns the manual page, made from the same definitions as -help.
func manual() string {
	var b strings.Builder
	item := func(term, text string) { fmt.Fprintf(&b, ".TP\n.B %s\n\\&%s\n", roff(term), roff(text)) }
	fmt.Fprintf(&b, ".TH JADEWAR 6 \"\" jadewar Games\n.SH NAME\njadewar \\- play Jade and the four-state war\n"+
		".SH SYNOPSIS\n.B jadewar\n.RI [ command ]\n.RI [ flags ]\n.SH DESCRIPTION\n%s\n%s\n.PP\n%s\n.SH COMMANDS\n",
		roff(about), "Everything is reached from its menu, and ? lists the keys of any screen.", roff(flagNotes))
	var flags []flagHelp
	for _, c := range commands() {
		if c.summary == "" {
			continue
		}
		item(c.synopsis(), c.summary)
		var names []string
		for _, f := range c.flagHelp() {
			if !slices.Contains(flags, f) {
				flags = append(flags, f)
			}
			if !slices.Contains(new(command).flagHelp(), f) {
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
