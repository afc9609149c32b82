package canvas

import (
	"slices"
	"testing"
)

func TestHalfAWideCharacterNeverStays(t *testing.T) {
	var c Canvas
	c.Reset(7, 1)
	c.Text(0, 0, "一二三四", "")
	c.Set(1, 0, 'a', "")
	c.Set(4, 0, 'b', "")
	if got, want := c.Plain(), " a二b"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestADoubtfulWidthIsFollowedByItsColumn(t *testing.T) {
	var c Canvas
	c.Reset(9, 1)
	c.Text(0, 0, "👍🏽\x1be\u0301|", "")
	if got, want := c.String(), "👍\x1b[3Ge\u0301\x1b[4G|"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrap(t *testing.T) {
	if got, want := Wrap("one two three\n一二三四，五", 8), []string{"one two", "three", "一二三", "四，五"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
