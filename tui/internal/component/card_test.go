package component_test

import (
	"strings"
	"testing"

	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/ui"
)

func TestACardHasExactlyItsSize(t *testing.T) {
	bold := canvas.Style{Bold: true}
	lines := []string{ui.Zone("line", 0, bold.Render("好👍🏽 a line that is long")), "", "short"}
	for width := 6; width < 40; width++ {
		for _, borderless := range []bool{false, true} {
			card := component.Card{
				Title: bold.Render("一个 title"), Note: "note", Footer: "2/5", FooterNote: bold.Render("13 left"),
				Width: width, Height: 4, Border: bold, Borderless: borderless,
			}
			rows := strings.Split(card.Render(lines), "\n")
			for _, row := range rows {
				if canvas.StyledWidth(row) != width || len(rows) != card.Height {
					t.Fatalf("%+v has %d rows, one of which is %q", card, len(rows), row)
				}
			}
		}
	}
}
