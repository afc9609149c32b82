package cli

import (
	"slices"
	"strings"
	"testing"
)

func TestACommandLineFromAnInputMethod(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, want := range map[string]struct {
		command string
		args    []string
		flagsOK func(flagValues) bool
	}{
		"ｊｏｉｎ １２７。０。０。１：９\u3000ａｂ ——name＝Ａ。\u3000=b －ｓｅａｔ ２": {
			"join",
			[]string{"127.0.0.1:9", "ab"},
			func(f flagValues) bool { return f.name == "Ａ。\u3000=b" && f.seat == 2 },
		},
		"HOST\u3000WAR -TWO\u3000-CLOCK ６０S -house=open、allies－see -ssh ：２２ -record 'g.txt'": {
			"host war", nil, func(f flagValues) bool {
				return f.clock == "60s" && f.gameOptions["house"] == "open,allies-see" &&
					f.hosting.SSH == ":22" && f.recordPath == "g.txt"
			},
		},
		"jade move １２ —Ａ\u3000Ｂ Ｆ６ｏ":   {"jade move", []string{"12", "—Ａ\u3000Ｂ", "F6o"}, nil},
		"show \"棋\u3000谱。txt\" －－json": {"show", []string{"棋\u3000谱。txt"}, func(f flagValues) bool { return f.json }},
	} {
		given, words, err := splitArgs(strings.Split(line, " "))
		c, args := findCommand(words)
		if err != nil || c == nil {
			t.Fatalf("%s: %v, %q", line, err, words)
		}
		var f flagValues
		if err := f.parse(c, given); err != nil || c.name != want.command || !slices.Equal(args, want.args) ||
			want.flagsOK != nil && !want.flagsOK(f) {
			t.Errorf("%s: got %v, %s %q, %+v", line, err, c.name, args, f)
		}
	}
}
