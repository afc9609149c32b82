package play

import (
	"image"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/profile/settings"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/view"
)

// A fakeBoard draws nothing, and leaves a fixed room.
type fakeBoard struct {
	view.Board
	room view.Room
}

func (b *fakeBoard) Draw(*boardui.Frame, view.Needs) view.Room { return b.room }

// sitAgainstBo opens a game of Jade in which the screen has Ann's seat. It also returns Bo's seat.
func sitAgainstBo(t *testing.T, clock time.Duration) (*rig.Alone, *Screen, table.Seat) {
	config := table.Config{Game: games.Jade(jade.Rules{Size: jade.Size{Rows: 3, Cols: 4}})}
	config.Sitting.Clock = clock
	for seat, name := range []string{"Ann", "Bo"} {
		config.Sitting.Places = append(config.Sitting.Places, table.Place{Player: table.Player{Seat: seat, Name: name}})
	}
	tab, err := table.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.Close)
	seats := tab.Here()
	var p *Screen
	r := rig.NewAlone(t, settings.Settings{}, func(c screen.Context) {
		p = Open(c, &backend.Sitting{Seats: seats[:1]}, nil, nil)
	})
	return r, p, seats[1]
}

func TestTheSmallestLogScrollsCountsAndWraps(t *testing.T) {
	r, p, bo := sitAgainstBo(t, 0)
	p.board = &fakeBoard{Board: p.board, room: view.Room{Talk: image.Rect(0, 0, 28, 4)}}
	for _, line := range []string{"first", "second", "third", "fourth", "fifth"} {
		bo.Send(table.Action{Verb: table.Say, Text: line})
	}
	r.Shows("Bo  fifth", "↑ 2 unread", "!first")
	r.Press("T")
	bo.Send(table.Action{Verb: table.Say, Text: "sixth"})
	r.Shows("Bo  first", "↓ 1 unread", "!sixth")
	r.Send(tea.KeyMsg{Type: tea.KeyPgDown})
	r.Send(tea.MouseMsg{X: 1, Y: 1, Button: tea.MouseButtonWheelDown})
	r.Shows("sixth", "!unread")
	r.Press("ta line that is too long for one row")
	r.Shows("a line that is too long", "for one row", "!…")
}

func TestTypingShowsInItsBoxOrElseInTheLog(t *testing.T) {
	r, p, bo := sitAgainstBo(t, 0)
	board := &fakeBoard{Board: p.board, room: view.Room{Talk: image.Rect(0, 0, 60, 20)}}
	p.board = board
	bo.Send(table.Action{Verb: table.Type, Text: "hello"})
	r.Shows("Bo  hello▏")
	board.room.TalkBoxes[1] = image.Rect(60, 0, 80, 2)
	r.Shows("hello▏", "!Bo  hello")
	bo.Send(table.Action{Verb: table.Type, Text: "hello" + strings.Repeat(" again", 8)})
	r.Shows("Bo  hello again")
}

func TestOnlyTheOwnClockRingsAndOnlyOnce(t *testing.T) {
	r, p, _ := sitAgainstBo(t, time.Minute)
	r.Pass(49 * time.Second)
	if p.ShortOfTime(0) || r.Device.Bells != 0 {
		t.Fatal("the warning came early")
	}
	r.Pass(5 * time.Second)
	if !p.ShortOfTime(0) || p.ShortOfTime(1) || r.Device.Bells != 1 {
		t.Fatalf("short of time: %v, bells: %d", p.ShortOfTime(0), r.Device.Bells)
	}
	r.Press("x")
	r.Pass(55 * time.Second)
	if !p.ShortOfTime(1) || r.Device.Bells != 1 {
		t.Errorf("short of time: %v, bells: %d", p.ShortOfTime(1), r.Device.Bells)
	}
}

func TestACancelledGameHasNoWinner(t *testing.T) {
	r, p, bo := sitAgainstBo(t, 0)
	bo.Send(table.Action{Verb: table.Surrender})
	r.Shows("You won!")
	p.club = func() []boardui.Command { return nil }
	r.Shows("Game cancelled", "!You won!")
}

func TestABoxOfOneRowIsFilledFromTheEnd(t *testing.T) {
	r, p, bo := sitAgainstBo(t, 0)
	board := &fakeBoard{Board: p.board}
	board.room.TalkBoxes[1] = image.Rect(0, 0, 20, 1)
	p.board = board
	bo.Send(table.Action{Verb: table.Type, Text: "one two three four five"})
	r.Shows("three four five▏")
}

func TestAPauseDoesNotHideWhatIsPointedAt(t *testing.T) {
	r, _, bo := sitAgainstBo(t, time.Minute)
	r.Press("P")
	bo.Send(table.ParseAction("yes"))
	r.Shows("The clock is stopped. Press P to go on.")
	r.Press("↑↑←←←")
	r.Shows("The clock is stopped. A1")
}
