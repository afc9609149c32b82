package cli

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"

	"jadewar/internal/base/text"
)

// followers returns the words that can follow each start of a command: the rest of its name, and then its flags.
func followers() map[string][]string {
	next := map[string][]string{"completion": slices.Sorted(maps.Keys(shells))}
	for _, c := range commands() {
		if words := strings.Fields(c.name); len(words) > 0 {
			start := strings.Join(words[:len(words)-1], " ")
			next[start] = slices.Insert(next[start], 0, words[len(words)-1])
		}
		c.flagSet(new(flags)).VisitAll(func(f *flag.Flag) { next[c.name] = append(next[c.name], "-"+f.Name) })
	}
	return next
}

// A shell's completions are a head, one case for each start of a command, and a foot. Each offers files where no word fits.
type shell struct{ head, each, foot string }

var shells = map[string]shell{
	"bash": {
		head: "_jadewar() {\n\tlocal words\n\tcase \"${COMP_WORDS[*]:1:COMP_CWORD-1} \" in\n",
		each: "\t'%s'*) words='%s' ;;\n",
		foot: "\tesac\n\tCOMPREPLY=($(compgen -W \"$words\" -- \"${COMP_WORDS[COMP_CWORD]}\"))\n" +
			"\t[[ ${COMP_WORDS[COMP_CWORD]} || $words != -* ]] || COMPREPLY=()\n}\ncomplete -o default -F _jadewar jadewar\n",
	},
	"zsh": {
		head: "#compdef jadewar\n_jadewar() {\n\tlocal next\n\tcase \"${words[2,CURRENT-1]} \" in\n",
		each: "\t'%s'*) next='%s' ;;\n",
		foot: "\tesac\n\t[[ $PREFIX != -* && $next == -* ]] || compadd -- ${=next} && (( compstate[nmatches] )) || _files\n}\n" +
			"if [[ $funcstack[1] == _jadewar ]]; then _jadewar; else compdef _jadewar jadewar; fi\n",
	},
	"fish": {
		head: "function __jadewar\n\tswitch (string join ' ' -- (commandline -opc)[2..] '')''\n",
		each: "\t\tcase '%s*'\n\t\t\tprintf '%%s\\n' %s\n",
		foot: "\tend\nend\ncomplete -c jadewar -a '(__jadewar)'\n",
	},
}

func (r *run) completion(args []string) error {
	s, known := shells[args[0]]
	if !known {
		return usagef("%s is not a shell that has completions: give bash, zsh or fish", text.Quote(args[0]))
	}
	next, script := followers(), s.head
	// Backwards, a longer start comes before the one that it starts with, and the empty one last.
	for _, start := range slices.Backward(slices.Sorted(maps.Keys(next))) {
		script += fmt.Sprintf(s.each, strings.TrimLeft(start+" ", " "), strings.Join(next[start], " "))
	}
	return r.print(script + s.foot)
}
