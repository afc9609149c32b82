package record

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"jadewar/jade"
	"jadewar/table"
)

// printedBoard is a board in the format that the first release printed.
const printedBoard = `board 1
JADE, 3x4, after 2 moves
Cross: ann
Parallel: bo

  A B C D
 1 . . . x
  2 . . o .
   3 . . . .

Last move: D1x
ann (Cross) to move.
`

// Plain is tui.Plain, which only the external tests can import without a cycle.
var Plain func(*table.State) (string, error)

func printed(t *testing.T, r *Record) string {
	board, err := Plain(r.State(table.Onlooker))
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func TestEveryPrintedBoardReadsBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	names := []string{
		"Ann", "张伟", "#1", "B2", "game jade", "Cross wins: x resigned", "a b c", "(Cross)", "Last move: F6o", "> x",
	}
	for range 600 {
		size := jade.Size{Rows: 3 + rng.IntN(1+rng.IntN(10)), Cols: 3 + rng.IntN(1+rng.IntN(10))}
		r, err := Parse([]byte("size " + size.String() + "\nfirst " + jade.Role(rng.IntN(2)).String() +
			"\nplayer 0 " + names[rng.IntN(len(names))] + "\nplayer 1 " + names[rng.IntN(len(names))] + "\n"))
		if err != nil {
			t.Fatal(err)
		}
		for range rng.IntN(1 + rng.IntN(2*size.Rows*size.Cols)) {
			if legal := r.Match.View(table.Referee).Legal; len(legal) > 0 {
				_ = r.Apply(table.Step{Verb: table.Move, Move: legal[rng.IntN(len(legal))]})
			}
		}
		// A step that is refused leaves the game going on.
		_ = r.Apply(table.Step{
			Verb: []table.Verb{table.Surrender, table.Skip, table.Peace}[rng.IntN(3)],
			Seat: rng.IntN(2),
		})
		board := printed(t, r)
		for _, file := range []string{
			board, "Hi Bo,\r\n\r\n> " + strings.ReplaceAll(board, "\n", "\r\n> ") + "\r\n-- \r\nAnn\r\n",
		} {
			again, err := Parse([]byte(file))
			if err != nil {
				t.Fatalf("%v in\n%s", err, file)
			}
			if printed(t, again) != board {
				t.Fatalf("this board\n%s\nreads as\n%s", file, printed(t, again))
			}
		}
	}
}

func TestMovesMayFollowAPrintedBoard(t *testing.T) {
	r, err := Parse([]byte(printedBoard + "\nSee you\nA1x\nresign\n"))
	if err != nil || !strings.HasSuffix(r.Text(), "C2o\n"+setupComment+"\nD1x\nA1x\nresign 1\n") {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestFaultsInAPrintedBoard(t *testing.T) {
	changed := func(pairs ...string) string { return replacing(pairs...)(printedBoard) }
	war, _ := Parse([]byte(cleanWar))
	for file, cause := range map[string]string{
		changed(" 1 . .", " 1 o ."):                     "says 2 moves, and it has 3 stones",
		changed(" 1 . .", " 1 ."):                       "line 7: row 1 of the board has 3 cells",
		changed(" 1 . .", " 1 0 ."):                     "line 7: \"1 0 . . x\" is not a row",
		changed("  2 . . o .\n", ""):                    "row 2 of the board should come here",
		changed("   3 . . . .\n", ""):                   "another size",
		changed("D1x", "D1o"):                           "D1o, is not on the board",
		changed("ann (Cross) to move", "Cross wins: x"): "its stones do not",
		changed(". . . x", "x x x x", ". . o .", "x . o .", "3 . .", "3 x .", "2 moves", "7 moves", "D1x",
			"C2o"): "no game of Jade",
		printedBoard + printedBoard: "a second board",
		printedBoard + "size 5x5\n": "cannot follow a printed board",
		printed(t, war):             "a printed war",
	} {
		_, err := Parse([]byte(file))
		if _, placed := errors.AsType[*LineError](err); !placed || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q for\n%s", err, cause, file)
		}
	}
}
