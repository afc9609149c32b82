package study

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"jadewar/internal/learning/study"
	"jadewar/internal/profile/settings"
	"jadewar/jade"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/screen"
)

func show(t *testing.T, text string) (*rig.Alone, *Screen) {
	r := rig.NewAlone(
		t,
		settings.Settings{},
		func(c screen.Context) { Open(c, &backend.Replay{Text: text}, screen.Browse) },
	)
	return r, rig.Unwrap(r.Top()).(*Screen)
}

func TestTheListHasEveryMoveOfAnyTreeOnceAndAfterItsParent(t *testing.T) {
	for seed := range uint64(10) {
		rng := rand.New(rand.NewPCG(seed, 3))
		_, s := show(t, "game jade")
		nodes := []*study.Node{s.study.Root}
		for range 60 {
			move := jade.Move{Cell: jade.Cell{Row: rng.IntN(9), Col: rng.IntN(11)}, Stone: jade.X}
			if n, err := s.study.Play(
				nodes[max(len(nodes)-1-rng.IntN(4), 0)],
				move.String(),
			); err == nil &&
				!slices.Contains(nodes, n) {
				nodes = append(nodes, n)
			}
		}
		for _, width := range []int{10, 28, 58} {
			listed := []*study.Node{s.study.Root}
			for _, row := range s.addLine(nil, s.study.Root.Children[0], 0, s.columns(width)) {
				for _, n := range row.nodes {
					if slices.Contains(listed, n) || !slices.Contains(listed, n.Parent) {
						t.Fatalf("seed %d, width %d: move %d %s is out of place", seed, width, n.Number, n.Move)
					}
					listed = append(listed, n)
				}
			}
			if len(listed) != len(nodes) {
				t.Fatalf("seed %d, width %d: %d of %d are listed", seed, width, len(listed), len(nodes))
			}
		}
	}
}

func TestAClickOnTheGraphFindsTheMoveThatIsDrawnThere(t *testing.T) {
	for moves := 1; moves <= 58; moves++ {
		graph := track{Rectangle: image.Rect(1, 0, 59, 3), nodes: make([]*study.Node, moves)}
		for i := range moves {
			if got := graph.index(graph.column(i)); got != i {
				t.Fatalf("of %d moves, a click on %d finds %d", moves, i, got)
			}
		}
	}
}

func TestPlayingOnOutlastsAnotherScreenAndHasAnUndo(t *testing.T) {
	r, _ := show(t, "size 5x5\nA1x B2o C3x D4o")
	r.Press("be")
	r.Shows("Your move, for Cross", "b stop the bots", "!u undo")
	r.Paste("A1x B2o")
	r.Paste("no\rgame")
	rig.Unwrap(r.Top()).(*Screen).setUp()
	r.Press("\x1b")
	r.Shows("1/4", "The bot is thinking")
	r.Await("!The bot is thinking")
	r.Pass(time.Second)
	r.Shows(" 2/")
	r.Press("u")
	r.Shows(" 0/", "Your move")
	r.Press("\x1b")
	r.Shows("b play on")
}
