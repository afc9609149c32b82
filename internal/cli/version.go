package cli

import (
	_ "embed"
	"runtime/debug"
	"strings"
)

// number is the version of this source, which a build may know nothing else of.
//
//go:embed version.txt
var number string

// release is set by the release script.
var release string

func version() string {
	if release != "" {
		return "jadewar " + release
	}
	commit, changed := "unknown", ""
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			switch {
			case setting.Key == "vcs.revision":
				commit = setting.Value[:min(len(setting.Value), 12)]
			case setting.Key == "vcs.modified" && setting.Value == "true":
				changed = ", with changes"
			}
		}
	}
	return "jadewar " + strings.TrimSpace(number) + " from source (commit " + commit + changed + ")"
}
