package canvas

import (
	"slices"
	"testing"
)

func TestHalfAWideCharacterNeverStays(t *testing.T) {
	var c Canvas
	c.Reset(7, 1)
	c.Text(0, 0, "一二三四", Style{})
	c.Set(1, 0, 'a', Style{})
	c.Set(4, 0, 'b', Style{})
	if got, want := c.Plain(), " a二b"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestADoubtfulWidthIsFollowedByItsColumn(t *testing.T) {
	var c Canvas
	c.Reset(9, 1)
	c.Text(0, 0, "👍🏽\x1be\u0301|", Style{})
	if got, want := c.String(), "👍\x1b[3Ge\u0301\x1b[4G|\x1b[K"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrap(t *testing.T) {
	if got, want := Wrap(
		"one two three\n一二三四，五",
		8,
	), []string{
		"one two",
		"three",
		"一二三",
		"四，五",
	}; !slices.Equal(
		got,
		want,
	) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPieceStandsOnItsFieldsTint(t *testing.T) {
	var c Canvas
	c.Reset(3, 1)
	c.Tint(c.Bounds(), Numbered(236))
	c.Set(0, 0, 'a', Style{FG: Numbered(9), Bold: true})
	c.Set(1, 0, 'b', Style{BG: RGB(1, 2, 3)})
	if got, want := c.String(), "\x1b[0;1;91;48;5;236ma\x1b[0;48;2;1;2;3mb\x1b[0;48;5;236m \x1b[0m"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
