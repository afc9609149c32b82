package cli

import (
	"flag"
	"slices"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/paths"
	"jadewar/internal/base/text"
)

// A givenFlag is a flag as it stood on the command line.
type givenFlag struct{ name, value string }

func isSwitch(f *flag.Flag) bool {
	b, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && b.IsBoolFlag()
}

// anyFlag finds a flag in whichever command has it.
func anyFlag(name string) *flag.Flag {
	for _, c := range commands() {
		if f := c.flagSet(new(flags)).Lookup(name); f != nil {
			return f
		}
	}
	return nil
}

// splitArgs parts the flags from the other words, wherever they stand. The flag
// package alone stops at the first word.
func splitArgs(args []string) (given []givenFlag, words []string, err error) {
	for i := 0; i < len(args); i++ {
		args = slices.Concat(args[:i], cutWideSpace(args[i], words), args[i+1:])
		if args[i] == "--" {
			return given, append(words, args[i+1:]...), nil
		}
		name, value, hasValue, isFlag := cutFlag(args[i])
		if !isFlag {
			words = append(words, args[i])
			continue
		}
		switch known := anyFlag(name); {
		case known == nil:
			return nil, nil, usagef("%s is not a flag: see jadewar -help", text.Quote("-"+name))
		case hasValue:
		case isSwitch(known):
			value = "true"
		case i+1 == len(args):
			return nil, nil, usagef("-%s needs a value", name)
		default:
			i++
			value = args[i]
		}
		given = append(given, givenFlag{name, value})
	}
	return given, words, nil
}

func (f *flags) parse(c *command, given []givenFlag) error {
	set := c.flagSet(f)
	f.count = len(given)
	for _, g := range given {
		known := set.Lookup(g.name)
		if known == nil {
			name := strings.TrimSpace("jadewar " + c.name)
			return usagef("-%s is not a flag of %s: see %s -help", g.name, name, name)
		}
		if err := set.Set(g.name, asMeant(valueKind(known), g.value)); err != nil {
			if isSwitch(known) || strings.HasPrefix(err.Error(), "parse error") {
				err = i18n.Errorf("%s is not a value that it takes", text.Quote(g.value))
			}
			return usagef("-%s: %s", g.name, err)
		}
	}
	return nil
}

// asMeant undoes what an input method, Caps Lock or a dropped file did to an
// argument. Its kind is the word that stands for it in the help.
func asMeant(kind, typed string) string {
	switch strings.Trim(kind, "[]12") {
	case "NAME", "USER", "ROLE": // a role may be given as its user's name
		return typed
	case "FILE", "DIR":
		return paths.Find(typed)
	case "ADDRESS", "CODE", "MOVE":
		return text.Narrow(typed)
	}
	return text.Fold(typed)
}

func valueKind(f *flag.Flag) string {
	kind, _ := flag.UnquoteUsage(f)
	return kind
}

// cutFlag splits an argument such as --name=value. A word that only starts
// with an input method's dash is no flag, since it may be a name.
func cutFlag(arg string) (name, value string, hasValue, isFlag bool) {
	name, value, hasValue = strings.Cut(arg, "=")
	if before, after, found := strings.Cut(arg, "＝"); found && len(before) < len(name) {
		name, value, hasValue = before, after, true
	}
	name, dashed := strings.CutPrefix(text.Fold(name), "-")
	name = strings.TrimPrefix(name, "-")
	if name == "h" {
		name = "help"
	}
	return name, value, hasValue, dashed && arg != "-" && (arg[0] == '-' || anyFlag(name) != nil)
}

// cutWideSpace splits an argument at an input method's space, as the shell would
// have at a plain one, unless the space may be part of a name or a path.
func cutWideSpace(arg string, wordsBefore []string) []string {
	first, rest, _ := strings.Cut(arg, "\u3000")
	if first == "" || rest == "" {
		return []string{arg}
	}
	var kinds string
	if name, _, hasValue, isFlag := cutFlag(first); isFlag && hasValue && anyFlag(name) != nil {
		kinds = valueKind(anyFlag(name))
	} else if c, _ := commandOf(wordsBefore); !isFlag && c != nil {
		kinds = c.args
	}
	if slices.ContainsFunc([]string{"NAME", "USER", "FILE", "DIR"}, func(kind string) bool { return strings.Contains(kinds, kind) }) {
		return []string{arg}
	}
	return []string{first, rest}
}

// commandOf returns the command with the longest name that words start with, or nil, and its arguments as they were meant.
func commandOf(words []string) (found *command, args []string) {
	args = words
	for _, c := range commands() {
		name := strings.Fields(c.name)
		starts := len(name) <= len(words) && slices.EqualFunc(name, words[:len(name)], func(n, word string) bool { return n == text.Fold(word) })
		if starts && (len(name) > 0 || len(words) == 0) && (found == nil || len(c.name) > len(found.name)) {
			found, args = c, slices.Clone(words[len(name):])
		}
	}
	if found == nil {
		return nil, args
	}
	kinds := strings.Fields(found.args)
	for i := range min(len(args), len(kinds)) {
		args[i] = asMeant(kinds[i], args[i])
	}
	return found, args
}
