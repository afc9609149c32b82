package desk

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jadewar/internal/game/record"
	"jadewar/internal/profile/home"
)

func TestPlayingOnKeepsTheCommentsSoFar(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.txt")
	check(t, os.WriteFile(path, []byte("game jade\nF6o # bold\nA4x # timid\nB2o # too late\n"), 0o600))
	local := New(Config{Home: home.At(t.TempDir())})
	replay, err := local.openReplay(path)
	check(t, err)
	sitting, err := replay.PlayOn(2, nil)
	check(t, err)
	defer sitting.Close()

	played, err := record.Read(local.Tables()[0].Path())
	check(t, err)
	if got := played.AnnotatedText(); !strings.HasSuffix(got, "F6o  # bold\nA4x  # timid\n") {
		t.Errorf("the copy is\n%s", got)
	}
}
