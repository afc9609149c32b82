// Package noprobe stops Bubble Tea from asking the terminal for its background
// before main, which swallows keys typed ahead and waits 5 s for an answer. A
// terminal called dumb is not asked, so TERM is that until [End].
//
// Only package main may import noprobe, and noprobe may import only os: Go then
// initialises it before Bubble Tea.
package noprobe

import "os"

var term, hadTerm = os.LookupEnv("TERM")

func init() { _ = os.Setenv("TERM", "dumb") }

// End puts TERM back as it was.
func End() {
	if hadTerm {
		_ = os.Setenv("TERM", term)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
