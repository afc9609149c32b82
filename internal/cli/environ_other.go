//go:build !windows

package cli

import "os"

// environ returns the environment variables. Only Windows needs to add to them.
func environ() []string { return os.Environ() }
