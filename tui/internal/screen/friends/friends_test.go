package friends

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"jadewar/internal/profile/settings"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

var (
	bo     = backend.Found{Address: "127.0.0.2:9", Game: games.WarName, Host: "Bo"}
	friday = backend.Found{Address: "127.0.0.1:9", Game: "club", Host: "Friday"}
)

// A lan is the page, with a network whose tables the test chooses.
type lan struct {
	*rig.Alone
	tables   []backend.Found
	searches int
}

func open(t *testing.T) *lan {
	l := new(lan)
	l.Alone = rig.NewAlone(t, settings.Settings{}, func(c screen.Context) {
		c.Desk = backend.Desk{
			Start: func(backend.Plan) (*backend.Sitting, error) { return new(backend.Sitting), nil },
			Join: func(context.Context, backend.Invitation) (*backend.Sitting, error) {
				return new(backend.Sitting), nil
			},
			LastClub: func() string { return "127.0.0.9:9" },
			Find: func(context.Context) []backend.Found {
				l.searches++
				return l.tables
			},
		}
		c.Open(NewPage(c))
	})
	l.Send(ui.ShownMsg{})
	return l
}

// answer lets the next search run, if there is one, and find some tables.
func (l *lan) answer(tables ...backend.Found) {
	l.tables = tables
	l.Pass(time.Minute)
	waiting := l.Waiting
	l.Waiting = nil
	for _, work := range waiting {
		l.Send(work())
	}
}

func TestASearchResultNeverMovesTheFocusOrAnItem(t *testing.T) {
	l := open(t)
	l.Press("→↓")
	before := l.Find("▶ Type an address")
	l.answer(bo)
	if l.Find("▶ Type an address") != before {
		t.Error("the focused item has moved")
	}
	l.Press("↓")
	before = l.Find("▶ Bo's table")
	l.answer(friday, bo)
	l.answer(friday)
	l.Shows("!Not answering")
	l.answer(friday)
	l.Shows("Not answering", "Friday")
	if l.Find("▶ Bo's table") != before {
		t.Error("the focused table has moved")
	}
	l.Press("↓")
	l.Send(ui.ShownMsg{})
	l.Shows("▶ Friday", "!Bo's table")
}

func TestTheSearchRunsOnlyWhileThePageIsShown(t *testing.T) {
	l := open(t)
	l.answer()
	l.Shows("None yet")
	l.Send(ui.HiddenMsg{})
	l.answer(bo)
	if l.searches != 1 || !l.NextTick().IsZero() {
		t.Errorf("searched %d times, and the next tick is at %v", l.searches, l.NextTick())
	}
}

func TestEveryTableOfManyCanBeReached(t *testing.T) {
	l := open(t)
	var tables []backend.Found
	for i := range 12 {
		tables = append(
			tables,
			backend.Found{Address: fmt.Sprint("127.0.0.1:", i), Game: "club", Host: fmt.Sprint("C", i)},
		)
	}
	l.answer(tables...)
	l.Press("→" + strings.Repeat("↓", 11) + "\r")
	l.Shows("▶ C11", "Type an address")
	if l.Join.Invitation.Address != "127.0.0.1:11" {
		t.Errorf("joined %+v", l.Join)
	}
}

func TestTheMouseReachesEverything(t *testing.T) {
	l := open(t)
	l.answer(bo)
	for text, address := range map[string]string{"Bo's table": bo.Address, "Your club": "127.0.0.9:9", "Type an": ""} {
		l.ClickOn(text)
		if want := (backend.Invitation{Address: address, Seat: table.AnySeat}); l.Join.Invitation != want {
			t.Errorf("%s joins %+v", text, l.Join)
		}
	}
	l.ClickOn("War for two")
	if l.Start.Game.About().Name != games.WarName || l.Start.Players != 2 || l.Start.Opponents != screen.Guests {
		t.Errorf("started %+v", l.Start)
	}
	l.ClickOn("Choose the rules")
	l.ClickOn("w War")
	if l.Setup.Game.About().Name != games.WarName || l.Setup.Opponents != screen.Guests {
		t.Errorf("set up %+v", l.Setup)
	}
}

func TestHotSeatAndAPastedInvitation(t *testing.T) {
	l := open(t)
	l.Press("↓↓↓↓↓\r")
	if l.Start.Players != 4 || l.Start.Opponents != screen.HotSeat {
		t.Errorf("started %+v", l.Start)
	}
	l.Paste("jadewar join 127.0.0.1:9 K7QM3XWD")
	if l.Join.Invitation.Code != "K7QM3XWD" {
		t.Errorf("joined %+v", l.Join)
	}
}
