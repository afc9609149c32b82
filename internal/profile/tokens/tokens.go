// Package tokens stores the secrets that identify a user to other machines.
//
// A [Lease] manages the token with which a guest gets their seat back at a remote table. A [MembershipStore] holds
// the tokens that identify the user to clubs.
package tokens

import (
	"crypto/sha256"
	"fmt"
)

// shortHash returns the first 12 bytes of the SHA-256 hash of s in hexadecimal, for use in a file name.
func shortHash(s string) string { return fmt.Sprintf("%.12x", sha256.Sum256([]byte(s))) }
