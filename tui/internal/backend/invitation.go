package backend

import (
	"strings"

	"jadewar/table"
)

// ParseJoinCommand reads a line of the form "jadewar join ADDRESS CODE", which is how a host invites others.
// It reports false for any other text.
func ParseJoinCommand(line string) (Invitation, bool) {
	arguments, found := strings.CutPrefix(strings.TrimSpace(line), "jadewar join ")
	words := strings.Fields(arguments)
	if !found || len(words) == 0 || strings.ContainsAny(arguments, "\r\n") {
		return Invitation{}, false
	}
	// An IPv6 address is quoted for the shell, and a code may have been typed in groups.
	address := strings.Trim(words[0], `"`)
	code := strings.ReplaceAll(strings.Join(words[1:], ""), "-", "")
	return Invitation{Address: address, Code: code, Seat: table.AnySeat}, true
}
