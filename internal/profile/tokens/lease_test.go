package tokens

import (
	"errors"
	"testing"

	"jadewar/table"
)

func TestWhoGetsWhichToken(t *testing.T) {
	const anySeat = table.AnySeat
	dir := t.TempDir()
	tokens := map[string]int{}
	var running []*Lease
	for seat, l := range []*Lease{{Seat: anySeat, ShellPID: 10}, {Seat: anySeat, ShellPID: 11}, {Name: "Cy", Seat: 2}} {
		l.Dir = dir
		token, _ := l.Token("table")
		l.RecordSeat(seat)
		tokens[token], running = seat, append(running, l)
	}
	for _, l := range running {
		l.Release()
	}
	const fresh, refused = -1, -2
	for _, c := range []struct {
		lease Lease
		want  int
	}{
		{Lease{Seat: anySeat, ShellPID: 11}, 1},
		{Lease{Seat: anySeat, ShellPID: 10}, 0},
		{Lease{Seat: anySeat, ShellPID: 12}, refused},
		{Lease{Seat: 1, ShellPID: 12}, 1},
		{Lease{Name: "Cy", Seat: anySeat}, 2},
		{Lease{Name: "Eve", Seat: 2}, fresh},
		{Lease{Seat: 2}, fresh},
	} {
		c.lease.Dir = dir
		token, err := c.lease.Token("table")
		got, known := tokens[token]
		if errors.Is(err, ErrAmbiguousSeat) {
			got = refused
		} else if !known {
			got = fresh
			c.lease.Discard()
		}
		c.lease.Release()
		if got != c.want {
			t.Errorf("%+v got %d, want %d", c.lease, got, c.want)
		}
	}
}
