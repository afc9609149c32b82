package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// environ is the environment, with Windows' own language where LANG does not give one.
func environ() []string {
	languages, err := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	if err != nil || len(languages) == 0 || os.Getenv("LANG") != "" {
		return os.Environ()
	}
	return append(os.Environ(), "LANG="+languages[0])
}
