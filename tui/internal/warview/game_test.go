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
	for viewer, want := range map[int]string{0: "BRIGADIER ", table.Referee: "BRIGADIER ", 1: "", 2: "", table.Onlooker: ""} {
		if got := (Game{}).MoveName(
			i18n.Language{},
			r.State(viewer),
			"(0,0,2) (4,2,1)",
		); got != want+"(0,0,2)→(4,2,1)" {
			t.Errorf("to viewer %d it is %s", viewer, got)
		}
	}
}
