package passphrase

import (
	"regexp"
	"testing"
)

func TestAWordIsSyllablesInParts(t *testing.T) {
	shape := regexp.MustCompile(`^([^aeiou-][aeiu]){3}(-([^aeiou-][aeiu]){3}){2}$`)
	if a, b := New(3), New(3); !shape.MatchString(a) || a == b {
		t.Errorf("got %s and %s", a, b)
	}
}

func TestAWordIsTheSameHoweverItIsTyped(t *testing.T) {
	for _, typed := range []string{"kadimu-fezira", " Kadimu FEZIRA ", "ｋａｄｉｍｕ－ｆｅｚｉｒａ", "kadimu——fezira"} {
		if got := Normalise(typed); got != "kadimufezira" {
			t.Errorf("%q is %q", typed, got)
		}
	}
}
