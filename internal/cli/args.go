package cli

import (
	"flag"
	"slices"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/base/userpath"
)

// This file splits the command line into a command, its arguments and its flags.
//
// The flag package defines the flags and parses their values, but it does not split the command line, for two
// reasons. It stops at the first positional argument, while jadewar accepts flags anywhere. And it does not
// understand the full-width characters that a Chinese input method types.

// ideographicSpace is the space that a Chinese input method types. Shells do not split arguments at it.
const ideographicSpace = "\u3000"

// A flagArg is a flag as it was given on the command line.
type flagArg struct {
	name     string
	value    string
	hasValue bool // The value was in the same argument, as in -name=value.
}

// splitArgs separates the flags from the positional arguments, which include the command's name.
func splitArgs(args []string) (flags []flagArg, positional []string, err error) {
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if first, rest, found := cutAtIdeographicSpace(arg, positional); found {
			arg = first
			args = append([]string{rest}, args...)
		}
		if arg == "--" {
			return flags, append(positional, args...), nil
		}
		given, isFlag := parseFlagArg(arg)
		if !isFlag {
			positional = append(positional, arg)
			continue
		}
		definition := lookupFlag(given.name)
		switch {
		case definition == nil:
			return nil, nil, usagef("%s is not a flag: see jadewar -help", text.Quote("-"+given.name))
		case given.hasValue:
			// The flag is complete.
		case isBoolFlag(definition):
			given.value = "true"
		case len(args) == 0:
			return nil, nil, usagef("-%s needs a value", given.name)
		default:
			given.value = args[0]
			args = args[1:]
		}
		flags = append(flags, given)
	}
	return flags, positional, nil
}

// parseFlagArg parses an argument such as --name=value, and reports whether it is a flag.
func parseFlagArg(arg string) (given flagArg, isFlag bool) {
	name, value, hasValue := strings.Cut(arg, "=")
	// The name ends at the first equals sign, which may be the full-width one.
	if before, after, found := strings.Cut(arg, "＝"); found && len(before) < len(name) {
		name, value, hasValue = before, after, true
	}
	name, hasDash := strings.CutPrefix(text.Fold(name), "-")
	if !hasDash || arg == "-" {
		return flagArg{}, false
	}
	name = strings.TrimPrefix(name, "-")
	if name == "h" {
		name = "help"
	}
	// A player's name may start with a full-width dash, so such a dash starts a flag only if that flag exists.
	if arg[0] != '-' && lookupFlag(name) == nil {
		return flagArg{}, false
	}
	return flagArg{name: name, value: value, hasValue: hasValue}, true
}

// cutAtIdeographicSpace splits an argument at its first ideographic space, as the shell would have at a plain space.
// It does not split if the space could be part of a name, a message or a path.
func cutAtIdeographicSpace(arg string, earlierPositional []string) (first, rest string, found bool) {
	first, rest, _ = strings.Cut(arg, ideographicSpace)
	if first == "" || rest == "" {
		return arg, "", false
	}
	placeholders := placeholdersFor(first, earlierPositional)
	for _, mayHaveSpaces := range []string{"NAME", "USER", "TEXT", "FILE", "DIR"} {
		if strings.Contains(placeholders, mayHaveSpaces) {
			return arg, "", false
		}
	}
	return first, rest, true
}

// placeholdersFor returns the placeholders, such as "N USER", that an argument could be a value of.
func placeholdersFor(arg string, earlierPositional []string) string {
	given, isFlag := parseFlagArg(arg)
	if !isFlag {
		if cmd, _ := findCommand(earlierPositional); cmd != nil {
			return cmd.args
		}
		return ""
	}
	if definition := lookupFlag(given.name); definition != nil && given.hasValue {
		return placeholderOf(definition)
	}
	return ""
}

// findCommand returns the command with the longest name that the positional arguments start with, and the remaining
// arguments, normalised. It returns nil if there is no such command.
func findCommand(positional []string) (found *command, args []string) {
	for _, cmd := range commands() {
		if cmd.matches(positional) && (found == nil || len(cmd.name) > len(found.name)) {
			found = cmd
		}
	}
	if found == nil {
		return nil, nil
	}
	args = slices.Clone(positional[len(strings.Fields(found.name)):])
	placeholders := strings.Fields(found.args)
	for i := range min(len(args), len(placeholders)) {
		args[i] = normaliseArg(placeholders[i], args[i])
	}
	return found, args
}

// matches reports whether the positional arguments start with the command's name. The command with no name matches
// only if there are none.
func (c *command) matches(positional []string) bool {
	if c.name == "" {
		return len(positional) == 0
	}
	for i, word := range strings.Fields(c.name) {
		if i == len(positional) || text.Fold(positional[i]) != word {
			return false
		}
	}
	return true
}

// parse sets the flags that were given for a command.
func (f *flagValues) parse(cmd *command, flags []flagArg) error {
	set := cmd.flagSet(f)
	f.anyGiven = len(flags) > 0
	for _, given := range flags {
		definition := set.Lookup(given.name)
		if definition == nil {
			name := strings.TrimSpace("jadewar " + cmd.name)
			return usagef("-%s is not a flag of %s: see %s -help", given.name, name, name)
		}
		if err := set.Set(given.name, normaliseArg(placeholderOf(definition), given.value)); err != nil {
			// The flag package's own messages are unhelpful, and cannot be translated.
			if isBoolFlag(definition) || strings.HasPrefix(err.Error(), "parse error") {
				err = i18n.Errorf("%s is not a value that it takes", text.Quote(given.value))
			}
			return usagef("-%s: %s", given.name, err)
		}
	}
	return nil
}

// normaliseArg undoes what an input method, Caps Lock or dropping a file did to an argument. What is safe to undo
// depends on the argument's placeholder in the help, such as FILE, [CODE] or USER1.
func normaliseArg(placeholder, arg string) string {
	// Without its brackets and digits, [CODE] is CODE and USER1 is USER.
	switch strings.Trim(placeholder, "[]12") {
	case "NAME", "USER", "TEXT...", "ROLE": // A role may be given as the name of its user.
		return arg
	case "FILE", "DIR":
		return userpath.Resolve(arg)
	case "ADDRESS", "CODE", "MOVE":
		return text.ToHalfWidth(arg)
	default:
		return text.Fold(arg)
	}
}

// lookupFlag returns the definition of a flag from the first command that has it, or nil if none has.
func lookupFlag(name string) *flag.Flag {
	for _, cmd := range commands() {
		if definition := cmd.flagSet(new(flagValues)).Lookup(name); definition != nil {
			return definition
		}
	}
	return nil
}

// placeholderOf returns the word, such as FILE, that stands for a flag's value in the help.
func placeholderOf(f *flag.Flag) string {
	placeholder, _ := flag.UnquoteUsage(f)
	return placeholder
}

func isBoolFlag(f *flag.Flag) bool {
	value, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && value.IsBoolFlag()
}
