package cli

import "runtime/debug"

// release is set by the release script.
var release string

func version() string {
	if release != "" {
		return "jadewar " + release
	}
	name, commit, changed := "from source", "unknown", ""
	if info, ok := debug.ReadBuildInfo(); ok {
		// Go takes this from the latest tag, or makes one up from the commit.
		if v := info.Main.Version; v != "" && v != "(devel)" {
			name = v
		}
		for _, setting := range info.Settings {
			switch {
			case setting.Key == "vcs.revision":
				commit = setting.Value[:min(len(setting.Value), 12)]
			case setting.Key == "vcs.modified" && setting.Value == "true":
				changed = ", with changes"
			}
		}
	}
	return "jadewar " + name + " (commit " + commit + changed + ")"
}
