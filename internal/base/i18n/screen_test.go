package i18n

import (
	"regexp"
	"testing"
)

func TestEachScreenPhraseRewordsAPhraseThatIsInUse(t *testing.T) {
	oldName := regexp.MustCompile(`COLOURS|MINE|BOMB|SAPPER|MARSHAL|GENERAL`)
	for phrase, reworded := range screenPhrases {
		if _, inUse := Chinese().translations[phrase]; !inUse || oldName.MatchString(reworded) {
			t.Errorf("%q is reworded as %q; in use: %t", phrase, reworded, inUse)
		}
	}
}
