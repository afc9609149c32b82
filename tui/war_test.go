package tui

import (
	"image"
	"slices"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/fourstate"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
)

func TestFramesDoNotDependOnHiddenRanks(t *testing.T) {
	frames := func(others string, width, height int) (frames []string) {
		options, seats := alone(openWar(t, fourstate.Rules{}, true, layoutA, others, others, others))
		r := newRig(t, width, height, options)
		for i, move := range []string{"(0,0,4) (1,0,0)", "(1,0,2) (4,1,0)", "(2,0,2) (4,1,1)", "(3,0,4) (0,0,0)", "(1,0,0) (1,1,1)"} {
			seats[i%4].Send(table.ParseAction(move))
			for p := range fourstate.Point(fourstate.Points) {
				r.point(tea.MouseActionPress, r.warMap().Centre(p))
				r.pass(7 * time.Millisecond)
				frames = append(frames, r.View(), r.send(keyOf('\x1b')))
			}
		}
		r.shows("move 5")
		for range 6 {
			frames = append(frames, r.send(keyOf('[')))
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
	r := newRig(t, 80, 24, options)
	drag := func(from string, to image.Point) {
		r.point(tea.MouseActionPress, r.at(from))
		r.point(tea.MouseActionMotion, to)
		r.point(tea.MouseActionRelease, to)
	}
	drag("(0,4,1)", r.at("(0,3,1)"))
	r.shows("a MINE cannot move")
	drag("(0,0,0)", r.at("(4,1,1)"))
	r.shows("only a SAPPER turns on the railway", "!»")
	drag("(0,0,0)", image.Pt(0, 0))
	r.shows("!»", "!●", "move 0")
	drag("(0,0,4)", r.at("(1,0,0)"))
	r.pass(time.Second)
	r.shows("(0,0,4)→(1,0,0)", "Your GENERAL took Bo's piece", " 8*", "↗")

	r.point(tea.MouseActionPress, r.at("(0,0,2)"))
	r.point(tea.MouseActionMotion, r.at("(4,2,1)"))
	for i, move := range []string{"(1,1,2) (1,1,3)", "(2,1,2) (2,1,1)", "(3,1,2) (3,1,1)"} {
		seats[i+1].Send(table.ParseAction(move))
		r.send(nil)
	}
	r.point(tea.MouseActionRelease, r.at("(4,2,1)"))
	r.pass(time.Second)
	r.shows("Your BRIGADIER moved.  (0,0,2)→(4,2,1)")
	r.point(tea.MouseActionMotion, r.warMap().Corners().TopRight.Min.Add(image.Pt(5, 2)))
	r.shows("◆")
}

func TestDeployByDragging(t *testing.T) {
	options := hotSeat(openWar(t, fourstate.Rules{Two: true}, false, layoutA))
	ann := tap(options)
	r := newRig(t, 104, 40, options)
	r.rules.Two = true
	r.press("0")
	drag := func(from, to image.Point) {
		r.point(tea.MouseActionPress, from)
		r.point(tea.MouseActionRelease, to)
	}
	drag(r.at("(0,0,0)"), r.at("(0,4,1)"))
	r.shows("a MINE must stand in the back two rows")
	drag(r.at("(0,0,0)"), r.at("(0,0,1)"))
	drag(r.at("(0,0,4)"), r.find("RIP"))
	if got, want := ann.Layout, "3761./2.5.4/B2.13/9.4.5/6M7B2/MFM13"; got != want {
		t.Errorf("the layout is %s, want %s", got, want)
	}
	r.press("s")
	r.shows("(0,0,4) is still empty")
	r.press("fs")
	r.shows("press 2 to look", "!FLG")
}

func TestHotSeatKeepsSecrets(t *testing.T) {
	r := newRig(t, 80, 24, hotSeat(openWar(t, fourstate.Rules{}, true, layoutA)))
	r.shows("press 0 to look", "!FLG")
	r.press(":undo\r")
	r.shows(`"undo" is not an action in this game`)
	r.press("0\r:(0,0,")
	r.press("\x1bp")
	r.shows("Bo answers", "!FLG")
	r.press("yyyyy")
	r.shows("Chen answers")
	r.press(":yes\rn")
	r.shows("Dee said no", "press 0 to look")
	r.press("0")
	r.shows("FLG", "!»")
	r.press("t2hello q r\r\x1b")
	r.shows("hello q r", "!FLG", "press 0 to look")
	r.press("R1y")
	r.shows("Bo surrendered", "!FLG")
	r.press("0Ry")
	r.shows("Ann surrendered", "press 2 to look", "!FLG")
	r.press("2Ry")
	r.shows("Bo and Dee win", "FLG")
	r.press("n")
	r.shows("press 0 to look", "!FLG")
}

func TestKeysDoNothingInASmallTerminal(t *testing.T) {
	options, _ := alone(openWar(t, fourstate.Rules{}, true, layoutA))
	r := newRig(t, 80, 23, options)
	r.press("Ry")
	r.send(tea.WindowSizeMsg{Width: 80, Height: 24})
	r.shows("Your move", "!surrendered")
}

func TestNewsReplacesARefusal(t *testing.T) {
	options, seats := alone(openWar(t, fourstate.Rules{}, true, layoutA))
	r := newRig(t, 80, 24, options)
	r.press("n")
	r.shows("not over yet")
	seats[1].Send(table.ParseAction("surrender"))
	r.shows("Bo surrendered.", "!not over yet")
}

func TestTheEndShowsTheLosersPieces(t *testing.T) {
	options, seats := alone(openWar(t, fourstate.Rules{Two: true}, true, layoutA))
	r := newRig(t, 80, 24, options, "NO_COLOR=1")
	r.press(":(0,0,4) (2,0,0)\r")
	r.shows("!▼9")
	seats[1].Send(table.ParseAction("surrender"))
	r.shows("Ann wins: Bo surrendered", "▼9", "▼F", "★1")
}

func TestAnUnprovedArmyStartsFaceDown(t *testing.T) {
	tab := openWar(t, fourstate.Rules{Two: true}, true, layoutA)
	options, seats := alone(tab)
	options.Sitting.FaceDown, options.Sitting.Onlooker = true, tab.Watch()
	r := newRig(t, 80, 24, options)
	r.shows("press 0 to look", "!FLG")
	r.press("0:(0,1,2) (0,1,1)\r")
	seats[1].Send(table.ParseAction("peace"))
	r.press("n")
	r.shows("FLG", "!to look")
}

func TestAGuestWithAGameGoingOnGetsTheBoard(t *testing.T) {
	options, _ := alone(openWar(t, fourstate.Rules{}, true, layoutA))
	options.Sitting.Word = "bababa-dididi"
	newRig(t, 80, 24, options).shows("bababa-dididi", "Your move", "!The table")
}

func TestTheClockTicksOnlyWhileSomethingMoves(t *testing.T) {
	options, _ := alone(openWar(t, fourstate.Rules{}, true, layoutA))
	if ticks := newRig(t, 80, 24, options).pass(time.Hour); ticks != 0 {
		t.Errorf("a still board asked for %d frames", ticks)
	}
	timed, _ := table.Open(table.Config{Game: games.Jade(jade.Rules{Size: jade.DefaultSize()}), Sitting: table.Sitting{Clock: time.Hour}})
	defer timed.Close()
	r := newRig(t, 80, 24, hotSeat(timed))
	if ticks := r.pass(10 * time.Second); ticks != 10 {
		t.Errorf("ten seconds of a running clock asked for %d frames", ticks)
	}
	r = newRig(t, 80, 24, Options{Replay: replayOf(t, "F6o A4x B2o")})
	r.press(" ")
	r.pass(time.Minute)
	r.shows("3/3")
	if r.pass(time.Hour) != 0 {
		t.Error("a replay that has played to its end still ticks")
	}
}
