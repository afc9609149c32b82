package tui

import (
	"context"
	"image"
	"slices"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/fourstate"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/rig"
)

func TestFramesDoNotDependOnHiddenRanks(t *testing.T) {
	t.Parallel()
	frames := func(others string, width, height int) (frames []string) {
		options, seats := alone(openWar(t, fourstate.Rules{}, true, layoutA, others, others, others))
		r := newProgram(t, width, height, options)
		for i, move := range []string{
			"(0,0,4) (1,0,0)", "(1,0,2) (4,1,0)", "(2,0,2) (4,1,1)", "(3,0,4) (0,0,0)", "(1,0,0) (1,1,1)",
		} {
			seats[i%4].Send(table.ParseAction(move))
			for p := range fourstate.Point(fourstate.Points) {
				r.Point(tea.MouseActionPress, r.warMap().Centre(p))
				r.Pass(7 * time.Millisecond)
				frames = append(frames, r.View(), r.Send(rig.Key('\x1b')))
			}
		}
		r.Shows("move 5")
		for range 6 {
			frames = append(frames, r.Send(rig.Key('[')))
		}
		return frames
	}
	for _, size := range []image.Point{{80, 24}, {160, 45}} {
		if !slices.Equal(frames(layoutA, size.X, size.Y), frames(layoutB, size.X, size.Y)) {
			t.Errorf("at %v the frames differ", size)
		}
	}
}

func TestDragsAndRefusals(t *testing.T) {
	options, seats := alone(openWar(t, fourstate.Rules{}, true, layoutA))
	r := newProgram(t, 80, 24, options)
	drag := func(from string, to image.Point) {
		r.Point(tea.MouseActionPress, r.at(from))
		r.Point(tea.MouseActionMotion, to)
		r.Point(tea.MouseActionRelease, to)
	}
	drag("(0,4,1)", r.at("(0,3,1)"))
	r.Shows("a mine cannot move")
	drag("(0,0,0)", r.at("(4,1,1)"))
	r.Shows("only a Sapper turns on the railway", "!»")
	drag("(0,0,0)", image.Pt(0, 0))
	r.Shows("!»", "!●", "move 0")
	drag("(0,0,4)", r.at("(1,0,0)"))
	r.Pass(time.Second)
	r.Shows("Your General took Bo's piece in Bo's field.", " 8*", "↗")

	r.Point(tea.MouseActionPress, r.at("(0,0,2)"))
	r.Point(tea.MouseActionMotion, r.at("(4,2,1)"))
	for i, move := range []string{"(1,1,2) (1,1,3)", "(2,1,2) (2,1,1)", "(3,1,2) (3,1,1)"} {
		seats[i+1].Send(table.ParseAction(move))
		r.Send(nil)
	}
	r.Point(tea.MouseActionRelease, r.at("(4,2,1)"))
	r.Pass(time.Second)
	r.Shows("Your Brigadier moved to the middle.", "!)→(")
	r.Point(tea.MouseActionMotion, r.warMap().Corners().TopRight.Min.Add(image.Pt(5, 2)))
	r.Shows("◆", ")→(")
}

func TestEnterPlaysAHintWhereverThePointerHasStrayed(t *testing.T) {
	options := hotSeat(openWar(t, fourstate.Rules{Two: true}, true, layoutA))
	options.Sitting.Hint = func(context.Context, *table.Mirror) (string, error) { return "(0,0,2) (4,1,1)", nil }
	r := newProgram(t, 80, 24, options)
	r.rules.Two = true
	r.Press("0h")
	r.Await("Hint: Brigadier (0,0,2)→(4,1,1)")
	r.Point(tea.MouseActionMotion, r.at("(4,2,1)"))
	r.Shows("◆")
	r.Press("\r")
	r.Shows("moved to the middle.")
	r.Point(tea.MouseActionMotion, r.Find("to the middle"))
	r.Shows("(0,0,2)→(4,1,1)")
}

func TestDeployByDragging(t *testing.T) {
	options := hotSeat(openWar(t, fourstate.Rules{Two: true}, false, layoutA))
	ann := tap(options)
	r := newProgram(t, 104, 40, options)
	r.rules.Two = true
	r.Press("0")
	drag := func(from, to image.Point) {
		r.Point(tea.MouseActionPress, from)
		r.Point(tea.MouseActionRelease, to)
	}
	drag(r.at("(0,0,0)"), r.at("(0,4,1)"))
	r.Shows("a mine must stand in the back two rows")
	drag(r.at("(0,0,0)"), r.at("(0,0,1)"))
	drag(r.at("(0,0,4)"), r.Find("RIP"))
	if got, want := ann.Layout, "3761./2.5.4/B2.13/9.4.5/6M7B2/MFM13"; got != want {
		t.Errorf("the layout is %s, want %s", got, want)
	}
	r.Press("s")
	r.Shows("(0,0,4) is still empty")
	r.Press("fs")
	r.Shows("press 2 to look", "!FLG")
}

func TestHotSeatKeepsSecrets(t *testing.T) {
	r := newProgram(t, 80, 24, hotSeat(openWar(t, fourstate.Rules{}, true, layoutA)))
	r.Shows("press 0 to look", "!FLG")
	r.Press(":undo\r")
	r.Shows(`"undo" is not an action in this game`)
	r.Press("0\r:(0,0,")
	r.Press("\x1bp")
	r.Shows("Bo answers", "!FLG")
	r.Press("yyyyy")
	r.Shows("Chen answers")
	r.Press(":yes\rn")
	r.Shows("Dee said no", "press 0 to look")
	r.Press("0")
	r.Shows("FLG", "!»")
	r.Press("t2hello q r\r\x1b")
	r.Shows("hello q r", "!FLG", "press 0 to look")
	r.Press("R1y")
	r.Shows("Bo surrendered", "!FLG")
	r.Press("0Ry")
	r.Shows("Ann surrendered", "press 2 to look", "!FLG")
	r.Press("2Ry")
	r.Shows("Bo and Dee win", "FLG")
	r.Press("n")
	r.Shows("press 0 to look", "!FLG")
}

func TestKeysDoNothingInASmallTerminal(t *testing.T) {
	options, _ := alone(openWar(t, fourstate.Rules{}, true, layoutA))
	r := newProgram(t, 80, 23, options)
	r.Press("Ry")
	r.Send(tea.WindowSizeMsg{Width: 80, Height: 24})
	r.Shows("Your move", "!surrendered")
}

func TestAQuestionCanBeWithdrawn(t *testing.T) {
	options, seats := alone(openWar(t, fourstate.Rules{Two: true}, true, layoutA))
	r := newProgram(t, 80, 24, options)
	r.Press("p")
	r.Shows("u withdraw the question")
	r.Press("u")
	r.Shows("Ann has withdrawn the question.")
	r.Press("p")
	seats[1].Send(table.ParseAction("no"))
	r.Shows("Bo said no.")
}

func TestNewsReplacesARefusal(t *testing.T) {
	options, seats := alone(openWar(t, fourstate.Rules{}, true, layoutA))
	r := newProgram(t, 80, 24, options)
	r.Press("n")
	r.Shows("not over yet")
	seats[1].Send(table.ParseAction("surrender"))
	r.Shows("Bo surrendered.", "!not over yet")
}

func TestTheEndShowsTheLosersPieces(t *testing.T) {
	options, seats := alone(openWar(t, fourstate.Rules{Two: true}, true, layoutA))
	r := newProgram(t, 80, 24, options, "NO_COLOR=1")
	r.Press(":(0,0,4) (2,0,0)\r")
	r.Shows("!▼9")
	seats[1].Send(table.ParseAction("surrender"))
	r.Shows("Ann wins: Bo surrendered", "▼9", "▼F", "★1")
}

func TestAnUnprovedArmyStartsFaceDown(t *testing.T) {
	tab := openWar(t, fourstate.Rules{Two: true}, true, layoutA)
	options, seats := alone(tab)
	options.Sitting.FaceDown, options.Sitting.Onlooker = true, tab.Watch()
	r := newProgram(t, 80, 24, options)
	r.Shows("press 0 to look", "!FLG")
	r.Press("0:(0,1,2) (0,1,1)\r")
	seats[1].Send(table.ParseAction("peace"))
	r.Press("n")
	r.Shows("FLG", "!to look")
}

func TestAGuestWithAGameGoingOnGetsTheBoard(t *testing.T) {
	options, _ := alone(openWar(t, fourstate.Rules{}, true, layoutA))
	options.Sitting.Word = "bababa-dididi"
	newProgram(t, 80, 24, options).Shows("bababa-dididi", "Your move", "!Seats")
}

func TestTheClockTicksOnlyWhileSomethingMoves(t *testing.T) {
	options, _ := alone(openWar(t, fourstate.Rules{}, true, layoutA))
	if ticks := newProgram(t, 80, 24, options).Pass(time.Hour); ticks != 0 {
		t.Errorf("a still board asked for %d frames", ticks)
	}
	timed, _ := table.Open(
		table.Config{Game: games.Jade(jade.Rules{Size: jade.DefaultSize()}), Sitting: table.Sitting{Clock: time.Hour}},
	)
	defer timed.Close()
	r := newProgram(t, 80, 24, hotSeat(timed))
	if ticks := r.Pass(10 * time.Second); ticks != 10 {
		t.Errorf("ten seconds of a running clock asked for %d frames", ticks)
	}
	r = newProgram(t, 80, 24, Options{Replay: replayOf(t, "F6o A4x B2o")})
	r.Press(" ")
	r.Pass(time.Minute)
	r.Shows("3/3")
	if r.Pass(time.Hour) != 0 {
		t.Error("a replay that has played to its end still ticks")
	}
}
