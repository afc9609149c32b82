// Package words makes secrets that a person can say and remember.
package words

import (
	"crypto/rand"
	"strings"

	"jadewar/internal/base/text"
)

// New returns a word of some parts, such as kadimu-fezira. Each part is one of 2^18.
func New(parts int) string {
	const consonants, vowels, syllables = "bdfghjkmnprstvwz", "aeiu", 3
	random := make([]byte, parts*syllables)
	_, _ = rand.Read(random) // it never fails
	var word []byte
	for i, b := range random {
		if i > 0 && i%syllables == 0 {
			word = append(word, '-')
		}
		word = append(word, consonants[b%16], vowels[b/16%4])
	}
	return string(word)
}

// Plain returns a word in one spelling, however it was typed. That of three parts is shorter than any token that the network protocol takes.
func Plain(word string) string { return strings.NewReplacer("-", "", " ", "").Replace(text.Fold(word)) }
