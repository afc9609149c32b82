package ssh

import (
	"crypto/rand"
	"strings"

	"jadewar/internal/base/text"
)

// NewWord returns a word that a guest can say and remember, and nobody can guess: one of 2^36.
func NewWord() string {
	const consonants, vowels = "bdfghjkmnprstvwz", "aeiu"
	var random [6]byte
	_, _ = rand.Read(random[:]) // it never fails
	var word []byte
	for i, b := range random {
		if i == len(random)/2 {
			word = append(word, '-')
		}
		word = append(word, consonants[b%16], vowels[b/16%4])
	}
	return string(word)
}

// Token returns the seat token for a word, however it was typed, or "" for no word.
// It is shorter than any that the network protocol takes.
func Token(word string) string { return strings.NewReplacer("-", "", " ", "").Replace(text.Fold(word)) }
