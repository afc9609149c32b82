package cli

import (
	"os/exec"
	"strings"
	"testing"
)

func TestBashCompletesCommandsAndTheirFlags(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Skip(err)
	}
	var script strings.Builder
	Run([]string{"completion", "bash"}, nil, &script, new(strings.Builder))
	for typed, want := range map[string]string{
		"cl":                "club",
		"club b":            "backup",
		"host war -two -ho": "-house",
		"show ''":           "",
		"completion z":      "zsh",
		"jade -s":           "-ssh -size",
	} {
		complete := "COMP_WORDS=(jadewar " + typed + "); COMP_CWORD=$((${#COMP_WORDS[@]}-1)); _jadewar; " +
			"printf '%s\\n' ${COMPREPLY[@]} | sort -r | xargs"
		out, err := exec.Command(bash, "-c", script.String()+complete).Output()
		if got := strings.TrimSpace(string(out)); err != nil || got != want {
			t.Errorf("%s: got %q, %v, want %q", typed, got, err, want)
		}
	}
}
