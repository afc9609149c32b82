// Package passphrase generates passphrases that a person can pronounce and remember. Players use them to get a seat
// back, or to identify themselves to a club. The user interface calls such a passphrase a "word".
package passphrase

import (
	"crypto/rand"
	"strings"

	"jadewar/internal/base/text"
)

// The lengths of these two lists are powers of two, so a random byte chooses from them without bias.
const (
	consonants = "bdfghjkmnprstvwz"
	vowels     = "aeiu"
)

const syllablesPerPart = 3

var separatorRemover = strings.NewReplacer("-", "", " ", "")

// New returns a random passphrase with the given number of parts, such as "kadimu-fezira" for two. Each part has
// 18 bits of entropy.
func New(parts int) string {
	random := make([]byte, parts*syllablesPerPart)
	_, _ = rand.Read(random) // It never fails.
	var letters []byte
	for i, b := range random {
		if i > 0 && i%syllablesPerPart == 0 {
			letters = append(letters, '-')
		}
		consonant := consonants[int(b)%len(consonants)]
		vowel := vowels[int(b)/len(consonants)%len(vowels)]
		letters = append(letters, consonant, vowel)
	}
	return string(letters)
}

// Normalise returns the canonical form of a typed passphrase: in lower case, without hyphens or spaces.
//
// With up to three parts, this form is shorter than any token that the network protocol accepts. A passphrase
// therefore cannot be used as such a token.
func Normalise(typed string) string { return separatorRemover.Replace(text.Fold(typed)) }
