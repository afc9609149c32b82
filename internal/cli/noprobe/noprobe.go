// Package noprobe stops Bubble Tea from asking the terminal for its background colour before main starts. That query
// discards keys that were typed ahead, and waits five seconds if the terminal does not answer.
//
// Bubble Tea does not query a dumb terminal, so this package sets TERM to "dumb" until [RestoreTerm] is called.
//
// This works only if Go initialises this package before Bubble Tea. To keep that order, this package must import
// only os, and only package main may import it.
package noprobe

import "os"

var originalTerm, termWasSet = os.LookupEnv("TERM")

func init() { _ = os.Setenv("TERM", "dumb") }

// RestoreTerm gives TERM its original value. Call it at the start of main.
func RestoreTerm() {
	if termWasSet {
		_ = os.Setenv("TERM", originalTerm)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
