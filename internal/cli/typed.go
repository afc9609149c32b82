package cli

import (
	"flag"
	"slices"
	"strings"

	"jadewar/internal/base/paths"
	"jadewar/internal/base/text"
)

// asMeant undoes what an input method, Caps Lock or a dropped file did to an
// argument. Its kind is the word that stands for it in the help.
func asMeant(kind, typed string) string {
	switch strings.Trim(kind, "[]12") {
	case "NAME", "USER", "ROLE": // a role may be given as its user's name
		return typed
	case "FILE":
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
	if slices.ContainsFunc([]string{"NAME", "USER", "FILE"}, func(kind string) bool { return strings.Contains(kinds, kind) }) {
		return []string{arg}
	}
	return []string{first, rest}
}

// commandOf is findCommand for words as they were typed. It returns the command's arguments as they were meant.
func commandOf(words []string) (c *command, args []string) {
	folded := make([]string, len(words))
	for i, word := range words {
		folded[i] = text.Fold(word)
	}
	c, rest := findCommand(folded)
	args = slices.Clone(words[len(words)-len(rest):])
	if c == nil {
		return nil, args
	}
	kinds := strings.Fields(c.args)
	for i := range min(len(args), len(kinds)) {
		args[i] = asMeant(kinds[i], args[i])
	}
	return c, args
}
