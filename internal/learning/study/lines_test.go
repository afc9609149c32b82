package study

import (
	"errors"
	"strings"
	"testing"

	"jadewar/internal/game/record"
)

func TestNoCommentIsLostWhenAStudyIsEditedAndSaved(t *testing.T) {
	for _, text := range []string{
		"# one\nsize 5x5 # two\nA1x # three\n# four",
		"F6o A4x { # one\n# two\nE7x # three\n} # four\nC8x",
		"F6o # one\nA4x # two\nB2o # three\nundo 1 # four\nC8x",
		"F6o # one\nA4x B2o {B3o # two\n} # three\nundo 1 # four\nC8x",
		"A1x # one\nB1o # two\n# the order of the stones above is made up\n# three\nC3x # four",
		"A1x # one\nB1o {B2o # two\n} # three\n# the order of the stones above is made up\nC3x # four",
		"F6o # one\n{ # two\nF6o # three\nA4x # four\n}",
	} {
		s := open(text)
		for _, n := range nodes(s.Root) {
			_ = s.Promote(n) // It fails only for the main line.
			saved := open(s.Text()).Text()
			for _, word := range []string{"one", "two", "three", "four"} {
				if !strings.Contains(saved, " "+word+"\n") {
					t.Errorf("%q has lost %q:\n%s", text, word, saved)
				}
			}
		}
	}
}

func TestAVariationsCommentsStayOffTheMainLine(t *testing.T) {
	moves := open("F6o A4x { # before\nE7x # on\n} # after\nC8x").Root.Children[0].Children
	if moves[0].Comment != "" || moves[1].Comment != "before\non\nafter" {
		t.Errorf("the comments are %q and %q", moves[0].Comment, moves[1].Comment)
	}
}

func TestTheMoveAfterAnUndoIsTheMainLine(t *testing.T) {
	line := open("F6o A4x {E7x} undo 1 C8x").Root.Line()
	if last := line[len(line)-1]; last.Move != "C8x" {
		t.Errorf("the main line ends with %s", last.Move)
	}
}

func TestALongCommentIsSavedWhole(t *testing.T) {
	comment := strings.Repeat("好", 3000) + "\n\na study\nresult: a draw"
	s := open("F6o")
	s.SetComment(s.Root.Children[0], comment)
	if got := open(s.Text()).Root.Children[0].Comment; got != comment {
		t.Errorf("%d bytes of %d came back", len(got), len(comment))
	}
}

func TestALineThatComesBackKeepsBothComments(t *testing.T) {
	s := open("F6o # old")
	must(0, s.Delete(s.Root.Children[0]))
	s.SetComment(must(s.Play(s.Root, "F6o")), "new")
	if got := s.Undelete().Comment; got != "old\nnew" {
		t.Errorf("the comment is %q", got)
	}
}

func TestAddingALine(t *testing.T) {
	s := open("F6o # known\nA4x")
	add := func(list string) (*Node, error) {
		return s.AddLine(s.Root, must(record.ParseMoves(list, s.RecordAt(s.Root))))
	}
	must(add("F6o # known"))
	if s.Changes() != 0 {
		t.Error("a line that the study has already counts as a change")
	}
	if _, err := add("F6o A4x undo 1"); !errors.Is(err, errUndoInList) {
		t.Errorf("an undo gives %v", err)
	}
	last := must(add("F6o B2x?! {C2x}"))
	if last.Move != "B2x" || describe(s.Root) != describe(open("F6o # known\nA4x {B2x?!} {C2x}").Root) {
		t.Errorf("the study is\n%s", s.Text())
	}
}
