package main

import (
	"io"
	"strings"
	"testing"
)

func TestCommandLines(t *testing.T) {
	for line, want := range map[string]string{
		"war -modern hard:200ms rules": "war, modern: hard:200ms against rules, seed 1 ",
		"jade -sims 5 hard easy@HEAD":  "jade 9x11, 2 random moves: hard:5sims against easy@HEAD:5sims, seed 1 ",
		"jade -self -size 5x5,6x7 -log x easy": "jade 6x7, 0 random moves: " +
			"easy:20ms against easy:20ms, seed 1, unpaired x.6x7",
	} {
		matches, err := parseArgs(strings.Fields(line), io.Discard)
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		if last := matches[len(matches)-1]; last.String()+" "+last.LogPath != want {
			t.Errorf("%s: got %v, with the log %q", line, last, last.LogPath)
		}
	}
}

func TestBadCommandLines(t *testing.T) {
	for _, line := range []string{
		"", "chess hard hard", "jade hard", "jade -self hard hard", "jade -games 3 hard hard", "jade -modern hard hard",
		"war -games 0 hard hard", "war -time 0 hard hard", "jade -size 2x2 hard hard", "war -house x hard hard",
	} {
		if _, err := parseArgs(strings.Fields(line), io.Discard); err == nil {
			t.Errorf("%q was accepted", line)
		}
	}
}
