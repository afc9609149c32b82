package warview

import (
	"testing"

	"jadewar/internal/base/i18n"
	"jadewar/table"
)

func TestAMoveIsNamedByItsPieceOnlyToThoseWhoSeeIt(t *testing.T) {
	r, err := Game{}.Blank()
	if err != nil {
		t.Fatal(err)
	}
	names := map[int]string{0: "Brigadier ", table.Referee: "Brigadier ", 1: "", 2: "", table.Onlooker: ""}
	for viewer, want := range names {
		got := Game{}.MoveName(i18n.ScreenEnglish(), r.State(viewer), "(0,0,2) (4,2,1)")
		if got != want+"(0,0,2)→(4,2,1)" {
			t.Errorf("to viewer %d it is %s", viewer, got)
		}
	}
}
