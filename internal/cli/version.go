package cli

import (
	_ "embed"
	"runtime/debug"
	"strings"
)

// sourceVersion is the version number of this source tree. It is embedded so that any build can print it.
//
//go:embed version.txt
var sourceVersion string

// release is the version of a release build, which scripts/release sets through the linker. It is otherwise empty.
var release string

// version returns the line that -version prints.
func version() string {
	if release != "" {
		return "jadewar " + release
	}
	commit, modified := buildCommit()
	if modified {
		commit += ", with changes"
	}
	return "jadewar " + strings.TrimSpace(sourceVersion) + " from source (commit " + commit + ")"
}

// buildCommit returns the abbreviated commit that the program was built from, and whether the tree had changes.
func buildCommit() (commit string, modified bool) {
	const abbreviatedLength = 12
	commit = "unknown"
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return commit, false
	}
	for _, setting := range info.Settings {
		switch setting.Key {
		case "vcs.revision":
			commit = setting.Value[:min(len(setting.Value), abbreviatedLength)]
		case "vcs.modified":
			modified = setting.Value == "true"
		}
	}
	return commit, modified
}
