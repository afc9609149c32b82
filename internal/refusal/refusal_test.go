package refusal

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
)

var (
	errPlain = New("plain", "%s waits for %s")
	errPiece = AboutPiece("piece", "the %s of %s")
)

func TestOnlyTheWordingAndAPieceAreTranslated(t *testing.T) {
	translate := strings.NewReplacer("waits", "WAITS", "mine", "MINE").Replace
	for want, r := range map[string]*Refusal{
		"mine WAITS for 5%d": errPlain.With("mine", "5%d"),
		"the MINE of mine":   errPiece.With("mine", "mine"),
		// Another version may send any code, with any number of arguments.
		"later mine": {Code: "later", Args: []string{"mine"}},
		"piece":      errPiece,
	} {
		if got := r.In(translate); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFromFindsARefusalOrQuotesTheError(t *testing.T) {
	inner := errPlain.With("Ann", "Bo")
	got := From(fmt.Errorf("line 1: %w", inner))
	if got != inner || !errors.Is(got, errPlain) || errors.Is(got, errPiece) {
		t.Errorf("got %#v", got)
	}
	if got := From(io.EOF); got.Code != "failed" || got.Error() != "EOF" {
		t.Errorf("got %#v", got)
	}
}
