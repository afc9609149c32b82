package warview

import (
	"image"
	"strings"
	"testing"

	"github.com/muesli/termenv"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

func TestATileInTextIsTheTileOnTheMap(t *testing.T) {
	game, err := Game{}.Blank()
	if err != nil {
		t.Fatal(err)
	}
	mirror := &table.Mirror{State: *game.State(0)}
	mirror.Players[1].Colour = "orchid"
	b := &board{Context: boardui.NewContext(&ui.Env{}, nil), stage: view.Still{}}
	if err := b.Sync(mirror); err != nil {
		t.Fatal(err)
	}
	layout := Fit(image.Rect(0, 0, 88, 28), fourstate.Rules{}, 0)
	pieces := map[string]fourstate.Piece{
		"B":   {Seat: 0, Kind: fourstate.Bomb},
		"F":   {Seat: 1, Kind: fourstate.Colours},
		"789": {Seat: 1, Kind: fourstate.Hidden},
		"9":   {Seat: 2, Kind: fourstate.Hidden},
		"7B":  {Seat: 3, Kind: fourstate.Hidden},
	}
	for _, profile := range []termenv.Profile{termenv.TrueColor, termenv.ANSI, termenv.Ascii} {
		th := theme.New(theme.Choice{Profile: profile, Dark: true})
		s := &scene{view: b.view, names: plainEnglish}
		for codes, piece := range pieces {
			s.inks[piece.Seat] = Game{}.Ink(th, b.player(piece.Seat))
			onMap := s.tileAt(th, false, layout, piece, note{possible: kindsWithCodes(codes)})
			inText := b.tileOf(th, piece.Seat, kindsWithCodes(codes), layout.tile, false)
			if strings.TrimSpace(inText.label) != onMap.label || inText.style != onMap.style {
				t.Errorf("with %s, %s is %v in text and %v on the map", profile.Name(), codes, inText, onMap)
			}
		}
	}
}
