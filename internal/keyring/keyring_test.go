package keyring

import (
	"errors"
	"testing"

	"jadewar/table"
)

func TestWhoGetsWhichToken(t *testing.T) {
	const anySeat = table.AnySeat
	dir := t.TempDir()
	tokens := map[string]int{}
	var running []*Key
	for seat, k := range []*Key{{Seat: anySeat, Shell: 10}, {Seat: anySeat, Shell: 11}, {Name: "Cy", Seat: 2}} {
		k.Dir = dir
		token, _ := k.Token("table")
		k.Holds(seat)
		tokens[token], running = seat, append(running, k)
	}
	for _, k := range running {
		k.Release()
	}
	const fresh, refused = -1, -2
	for _, c := range []struct {
		key  Key
		want int
	}{
		{Key{Seat: anySeat, Shell: 11}, 1},
		{Key{Seat: anySeat, Shell: 10}, 0},
		{Key{Seat: anySeat, Shell: 12}, refused},
		{Key{Seat: 1, Shell: 12}, 1},
		{Key{Name: "Cy", Seat: anySeat}, 2},
		{Key{Name: "Eve", Seat: 2}, fresh},
		{Key{Seat: 2}, fresh},
	} {
		c.key.Dir = dir
		token, err := c.key.Token("table")
		got, known := tokens[token]
		if errors.Is(err, ErrWhich) {
			got = refused
		} else if !known {
			got = fresh
			c.key.Forget()
		}
		if c.key.Release(); got != c.want {
			t.Errorf("%+v got %d, want %d", c.key, got, c.want)
		}
	}
}
