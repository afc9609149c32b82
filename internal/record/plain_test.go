package record_test

import (
	"jadewar/internal/record"
	"jadewar/tui"
)

func init() { record.Plain = tui.Plain }
