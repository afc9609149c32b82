package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// environ returns the environment variables. If LANG is not set, it adds LANG with the display language of Windows.
func environ() []string {
	languages, err := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	if err != nil || len(languages) == 0 || os.Getenv("LANG") != "" {
		return os.Environ()
	}
	return append(os.Environ(), "LANG="+languages[0])
}
