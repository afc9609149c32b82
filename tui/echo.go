package tui

import (
	"image"
	"time"
)

// echoTime is longer than a keyboard's delay before it repeats, and than a double click.
const echoTime = 700 * time.Millisecond

// echo tells a held key or a double click from a deliberate one.
type echo struct {
	input string
	at    image.Point
	when  time.Time
	// repeated is set if the latest key or click only repeats the one before.
	repeated bool
}

func (e *echo) hear(input string, at image.Point) {
	now, d := time.Now(), at.Sub(e.at)
	repeated := input == e.input && max(d.X, -d.X, d.Y, -d.Y) <= 1 && now.Sub(e.when) < echoTime
	*e = echo{input, at, now, repeated}
}

func (e *echo) doubleClick() bool { return e.repeated && e.input == "click" }
