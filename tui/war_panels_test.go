package tui

import (
	"image"
	"regexp"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/fourstate"
	"jadewar/table"
)

var panelTestSizes = []image.Point{{X: 80, Y: 24}, {X: 120, Y: 30}, {X: 160, Y: 45}, {X: 200, Y: 55}}

// threeFights is a round in which each of the other players attacks.
var threeFights = []string{"(0,0,2) (4,2,1)", "(1,0,0) (0,0,4)", "(2,0,0) (1,0,4)", "(3,0,4) (0,0,0)"}

func TestCardsAndMessagesDoNotDependOnHiddenRanks(t *testing.T) {
	// The layouts swap two ranks, one of which fights and dies, and every fight has the same outcome.
	const otherLayout = "53618/2.7.4/B2.13/9.4.5/6M7B2/MFM13"
	frames := func(size image.Point, enemy string) string {
		options, seats := alone(openWar(t, fourstate.Rules{}, true, layoutA, enemy, layoutA, enemy))
		options.Settings.NoMotion = true
		r := newProgram(t, size.X, size.Y, options)
		send(seats, threeFights...)
		r.Send(nil)
		r.Shows("took")
		all := r.View()
		for range 2 {
			r.Press("#")
			all += r.View()
		}
		r.Press("[")
		return all + r.View()
	}
	for _, size := range panelTestSizes {
		if frames(size, layoutA) != frames(size, otherLayout) {
			t.Errorf("at %v, the screen depends on ranks that the viewer cannot know", size)
		}
	}
}

func TestEverythingSinceYourLastTurnStaysVisible(t *testing.T) {
	const strongFront = "93618/2.5.4/B2.13/7.4.5/6M7B2/MFM13"
	for _, size := range panelTestSizes {
		options, seats := alone(openWar(t, fourstate.Rules{}, true, layoutA, strongFront))
		options.Settings.NoMotion = true
		r := newProgram(t, size.X, size.Y, options)
		send(seats, "(0,0,2) (4,2,1)", "(1,1,2) (1,1,1)", "(2,1,2) (2,1,1)", "(3,0,4) (0,0,0)")
		// Ann attacks, both enemies attack her, and her ally's fight is news that must not push hers out.
		send(seats, "(0,0,1) (0,0,0)", "(1,0,0) (0,0,4)", "(2,0,0) (1,0,4)", "(0,0,0) (0,1,0)")
		r.Send(nil)
		for _, want := range []string{`5 Your .* fell to`, `6 Bo.* took`, `8 Dee.* took`} {
			if !regexp.MustCompile(want).MatchString(r.Text()) {
				t.Errorf("at %v, no message matches %q:\n%s", size, want, r.Text())
			}
		}
	}
}

func TestPointingAtAListedMoveDrawsItOnTheBoard(t *testing.T) {
	r := newProgram(t, 120, 30, Options{Replay: replayOf(t, shortWar)})
	r.Shows("!◆", "!(0,")
	r.Point(tea.MouseActionMotion, r.Find("Moves").Add(image.Pt(8, 1)))
	r.Shows("◆", ")→(")
	r.Point(tea.MouseActionMotion, r.Find("Moves"))
	r.Shows("!◆", "!)→(")
}

func TestAListedMoveShowsWhatWasDeducedFromIt(t *testing.T) {
	r := newProgram(t, 120, 30, Options{Replay: replayOf(t, shortWar)})
	r.Press("v")
	r.Shows("as Player 0 saw it")
	if want := regexp.MustCompile(`1 .8. took ≤7`); !want.MatchString(r.Text()) {
		t.Errorf("no move matches %q:\n%s", want, r.Text())
	}
}

// playFights returns Ann's screen after a round with three fights.
func playFights(t *testing.T, size image.Point) *program {
	options, seats := alone(openWar(t, fourstate.Rules{}, true, layoutA, layoutB))
	options.Settings.NoMotion = true
	r := newProgram(t, size.X, size.Y, options, "COLORTERM=truecolor")
	send(seats, threeFights...)
	r.Send(nil)
	return r
}

func TestNoTileIsUnderlined(t *testing.T) {
	for _, size := range panelTestSizes {
		f := playFights(t, size).Frame()
		for y := range f.Height {
			for x := range f.Width {
				if char, style := f.At(x, y); style.Underline {
					t.Fatalf("at %v, %q is underlined in column %d of row %d", size, char, x, y)
				}
			}
		}
	}
}

func TestPointingAtAnArmysRIPListsIt(t *testing.T) {
	r := playFights(t, image.Pt(120, 30))
	r.Shows("!RIP Ann:")
	r.Point(tea.MouseActionMotion, r.Find("Ann you").Add(image.Pt(0, 2)))
	r.Shows("RIP Ann: ")
}

// playTrade returns Ann's screen and all the seats, after two equal pieces have died in the middle.
func playTrade(t *testing.T, size image.Point) (*program, []table.Seat) {
	options, seats := alone(openWar(t, fourstate.Rules{}, true, layoutA, layoutA, layoutA, layoutA))
	options.Settings.NoMotion = true
	r := newProgram(t, size.X, size.Y, options, "COLORTERM=truecolor")
	send(seats, "(0,0,2) (4,1,1)", "(1,0,2) (4,1,1)")
	return r, seats
}

func TestTheTilesOfAWrappedMessageDoNotTouch(t *testing.T) {
	for _, size := range panelTestSizes[1:] {
		r, _ := playTrade(t, size)
		top, bottom := r.Find("Messages"), r.Find("classic")
		f := r.Frame()
		for y := top.Y; y < bottom.Y; y++ {
			for x := top.X; x < f.Width; x++ {
				_, upper := f.At(x, y)
				_, lower := f.At(x, y+1)
				_, page := f.At(top.X, top.Y)
				if upper.BG != page.BG && lower.BG != page.BG {
					t.Fatalf("at %v, two tiles touch in column %d of row %d:\n%s", size, x, y, r.Text())
				}
			}
		}
	}
}

func TestAQuietMoveHasAVerbWhereThereIsRoom(t *testing.T) {
	playFights(t, image.Pt(200, 55)).Shows("moved to the middle")
}

func TestAPieceDoesNotTakeOverTheStarOfAnEarlierFight(t *testing.T) {
	r, seats := playTrade(t, image.Pt(120, 30))
	r.Shows("traded with", "*")
	send(seats[2:], "(2,0,2) (4,1,1)")
	r.Shows("!*")
}

func TestTheLineOfTheLastMoveHasItsPlayersColour(t *testing.T) {
	r, _ := playTrade(t, image.Pt(120, 30))
	arrow := r.Find("━←").Add(image.Pt(1, 0))
	beyondFight := r.Find("━*")
	_, want := r.Frame().At(arrow.X, arrow.Y)
	_, onRoute := r.Frame().At(arrow.X-1, arrow.Y)
	_, offRoute := r.Frame().At(beyondFight.X, beyondFight.Y)
	if onRoute != want || offRoute == want {
		t.Errorf("the arrow is %v, the railway under it %v, and beyond the move %v", want, onRoute, offRoute)
	}
}
