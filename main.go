// Jadewar plays Jade and the four-state war in a terminal.
//
// The commands are in package internal/cli.
package main

import (
	"os"

	"jadewar/internal/cli"
	"jadewar/internal/cli/noprobe"
)

func main() {
	noprobe.RestoreTerm()
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
