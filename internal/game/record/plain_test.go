package record_test

import (
	"jadewar/internal/game/record"
	"jadewar/tui"
)

func init() { record.Plain = tui.Plain }
