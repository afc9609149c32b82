package cli

import (
	"flag"
	"fmt"
	"slices"
	"strings"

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
				err = fmt.Errorf("%s is not a value that it takes", text.Quote(g.value))
			}
			return usagef("-%s: %w", g.name, err)
		}
	}
	return nil
}
