package cli

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"

	"jadewar/internal/base/text"
)

// A completionScript is the template of a shell's completion script. The script is one switch statement on the words
// typed so far. It offers file names where none of its own words fits.
type completionScript struct {
	header     string
	caseFormat string // Formats one case from the typed prefix and the words that can follow it.
	footer     string
}

// completionScripts holds the template for each supported shell.
var completionScripts = map[string]completionScript{
	"bash": {
		header: `_jadewar() {
	local words
	case "${COMP_WORDS[*]:1:COMP_CWORD-1} " in
`,
		caseFormat: "\t'%s'*) words='%s' ;;\n",
		footer: `	esac
	COMPREPLY=($(compgen -W "$words" -- "${COMP_WORDS[COMP_CWORD]}"))
	[[ ${COMP_WORDS[COMP_CWORD]} || $words != -* ]] || COMPREPLY=()
}
complete -o default -F _jadewar jadewar
`,
	},
	"zsh": {
		header: `#compdef jadewar
_jadewar() {
	local next
	case "${words[2,CURRENT-1]} " in
`,
		caseFormat: "\t'%s'*) next='%s' ;;\n",
		footer: `	esac
	[[ $PREFIX != -* && $next == -* ]] || compadd -- ${=next} && (( compstate[nmatches] )) || _files
}
if [[ $funcstack[1] == _jadewar ]]; then _jadewar; else compdef _jadewar jadewar; fi
`,
	},
	"fish": {
		header: `function __jadewar
	switch (string join ' ' -- (commandline -opc)[2..] '')''
`,
		caseFormat: "\t\tcase '%s*'\n\t\t\tprintf '%%s\\n' %s\n",
		footer: `	end
end
complete -c jadewar -a '(__jadewar)'
`,
	},
}

// printCompletion implements "jadewar completion SHELL".
func (a *app) printCompletion(args []string) error {
	shell := args[0]
	template, supported := completionScripts[shell]
	if !supported {
		return usagef("%s is not a shell that has completions: give bash, zsh or fish", text.Quote(shell))
	}
	candidates := completionCandidates()
	script := template.header
	// The shell takes the first case that matches. Reverse order puts "club backup" before "club", and "" last.
	for _, prefix := range slices.Backward(slices.Sorted(maps.Keys(candidates))) {
		// A space after the prefix makes it match only whole words. The empty prefix stays empty, and matches anything.
		pattern := strings.TrimLeft(prefix+" ", " ")
		script += fmt.Sprintf(template.caseFormat, pattern, strings.Join(candidates[prefix], " "))
	}
	return a.print(script + template.footer)
}

// completionCandidates maps each prefix of a command's name, such as "" or "club", to the words that can follow it.
// Subcommands come first, and flags after them.
func completionCandidates() map[string][]string {
	candidates := map[string][]string{"completion": slices.Sorted(maps.Keys(completionScripts))}
	for _, cmd := range commands() {
		if words := strings.Fields(cmd.name); len(words) > 0 {
			last := len(words) - 1
			parent := strings.Join(words[:last], " ")
			candidates[parent] = slices.Insert(candidates[parent], 0, words[last])
		}
		cmd.flagSet(new(flagValues)).VisitAll(func(f *flag.Flag) {
			candidates[cmd.name] = append(candidates[cmd.name], "-"+f.Name)
		})
	}
	return candidates
}
