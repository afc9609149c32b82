package tui

import (
	"slices"
	"strings"

	"jadewar/internal/base/locale"
)

// withTmuxColour returns an environment in which COLORTERM counts under tmux too. The library that detects colours
// ignores it there, although tmux accepts true colour and reduces it to what the outer terminal can show. The library
// does accept tmux-direct, which is terminfo's name for tmux with true colour.
func withTmuxColour(env locale.Env) locale.Env {
	colours := strings.ToLower(env.Get("COLORTERM"))
	if !underTmux(env) || colours != "truecolor" && colours != "24bit" {
		return env
	}
	return append(slices.Clip(env), "TERM=tmux-direct")
}

// underTmux reports whether the terminal is tmux. It often has the same TERM as GNU screen, which sets STY and may
// inherit COLORTERM without being able to show true colour.
func underTmux(env locale.Env) bool {
	term := env.Get("TERM")
	if strings.HasPrefix(term, "screen") {
		return env.Get("TMUX") != "" && env.Get("STY") == ""
	}
	return strings.HasPrefix(term, "tmux")
}
