package tui

import (
	"context"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
)

const (
	joinCode    = "K7QM3XWD"
	joinCommand = "jadewar join 127.0.0.1:1992 " + joinCode
	// maxFriendsKeys is how many keys lead from Home to a lobby, or to a seat. The join code is not counted.
	maxFriendsKeys = 4
)

// hostTable opens a table at which Ann has the first seat, and all the others are free.
func hostTable(t testing.TB, game table.Game) (*table.Table, *Sitting) {
	config := table.Config{Game: game}
	for i, seat := range game.Traits().Seats {
		player := table.Player{Seat: seat, Name: table.DefaultName(seat), Display: table.LAN}
		if i == 0 {
			player = table.Player{Seat: seat, Name: "Ann", Display: table.Here}
		}
		config.Sitting.Places = append(config.Sitting.Places, table.Place{Player: player})
	}
	tab, err := table.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.Close)
	return tab, &Sitting{Seats: tab.Here(), Hold: tab.Hold, Invitation: []string{joinCommand}}
}

func hostWar(t testing.TB, rules fourstate.Rules) (*program, *table.Table) {
	tab, sitting := hostTable(t, games.War(rules))
	return newProgram(t, 80, 24, Options{Sitting: sitting}), tab
}

func seatGuest(t testing.TB, tab *table.Table, name string) table.Seat {
	seat, err := tab.Join(table.Guest{Name: name, Seat: table.AnySeat, Token: name + "'s token"})
	if err != nil {
		t.Fatal(err)
	}
	return seat
}

func act(seat table.Seat, lines ...string) {
	for _, line := range lines {
		seat.Send(table.ParseAction(line))
	}
}

func (r *program) hasRung(times int) {
	r.Helper()
	if text := r.Text(); r.Device.Bells != times {
		r.Fatalf("the bell has rung %d times, not %d:\n%s", r.Device.Bells, times, text)
	}
}

func TestAHostReachesTheCodeInFourKeys(t *testing.T) {
	for keys, want := range map[string]string{"\t\r": "Parallel", "\t↓\r": "Team 2", "\t↓↓\r": "two players"} {
		start := func(plan Plan) (*Sitting, error) {
			game, err := games.Open(plan.Setup)
			if err != nil || plan.Players[1].Display != table.LAN {
				t.Fatalf("started %+v: %v", plan, err)
			}
			_, sitting := hostTable(t, game)
			return sitting, nil
		}
		r := newProgram(t, 80, 24, Options{Desk: Desk{Start: start}})
		r.Press(keys)
		r.Shows(joinCode, want)
		if utf8.RuneCountInString(keys) > maxFriendsKeys {
			t.Errorf("%q is too long", keys)
		}
	}
}

func TestAGuestReachesTheirSeatInFourKeysAndTheCode(t *testing.T) {
	for _, keys := range []string{"→\r", "1"} {
		tab, _ := hostTable(t, games.War(fourstate.Rules{}))
		desk := Desk{
			Start: func(Plan) (*Sitting, error) { return nil, table.ErrFull },
			Find: func(context.Context) []Found {
				return []Found{{Address: "127.0.0.1:1992", Game: games.WarName, Host: "Ann"}}
			},
			Join: func(_ context.Context, in Invitation) (*Sitting, error) {
				if in.Code != joinCode || in.Address != "127.0.0.1:1992" {
					t.Errorf("dialled %+v", in)
				}
				seat, err := tab.Join(table.Guest{Name: in.Name, Seat: in.Seat, Token: "token"})
				return &Sitting{Seats: []table.Seat{seat}}, err
			},
		}
		r := newProgram(t, 80, 24, Options{Desk: desk, Settings: Settings{Name: "Bo"}})
		r.Press("\t")
		r.Await("Ann's table")
		r.Press(keys + joinCode + "\r")
		r.Await("Team 1")
		r.Shows("Bo", "you")
		if all := "\t" + keys + "\r"; utf8.RuneCountInString(all) > maxFriendsKeys {
			t.Errorf("%q is too long", all)
		}
	}
}

func TestTheLobbyCopiesTheInvitationAndScrollsItsTalk(t *testing.T) {
	r, tab := hostWar(t, fourstate.Rules{})
	r.Shows("█", "Team 1", "Team 2", "(free)")
	r.Press("y")
	if r.Device.Copied != joinCommand {
		t.Errorf("copied %q", r.Device.Copied)
	}
	bo := seatGuest(t, tab, "Bo")
	act(bo, "say first", "say second", "say "+strings.Repeat("and so on ", 19)+"the end")
	r.ClickOn("t to talk")
	r.Press("q yes?\r")
	r.Shows("the end", "Ann q yes?", "!first")
	r.Send(tea.KeyMsg{Type: tea.KeyPgUp})
	act(bo, "say last")
	r.Shows("Bo  first", "!last")
}

func TestTalkGoesOnWhenTheLobbyCloses(t *testing.T) {
	r, tab := hostWar(t, fourstate.Rules{Two: true})
	r.Press("thello ")
	seatGuest(t, tab, "Bo")
	r.Shows("!Join code")
	r.Press("friends")
	r.Shows("hello friends")
}

func TestTheBellRingsOnceForAFullTableAndOnceForTheLastToDeploy(t *testing.T) {
	r, tab := hostWar(t, fourstate.Rules{})
	guests := []table.Seat{seatGuest(t, tab, "Bo"), seatGuest(t, tab, "Chen")}
	r.hasRung(0)
	guests = append(guests, seatGuest(t, tab, "Dee"))
	for _, guest := range guests {
		r.hasRung(1)
		act(guest, "layout "+layoutA, "start")
	}
	r.hasRung(2)
	act(guests[0], "redeploy")
	r.hasRung(2)
	act(guests[0], "start")
	r.hasRung(2)
}

func askedForPeace(t *testing.T, keysBefore string) (*program, table.Seat) {
	options, seats := alone(openWar(t, fourstate.Rules{Two: true}, true, layoutA))
	r := newProgram(t, 80, 24, options)
	r.Press(keysBefore)
	act(seats[1], "peace")
	r.Text()
	return r, seats[1]
}

func TestKeysForTheBoardAgreeToNothing(t *testing.T) {
	r, _ := askedForPeace(t, "")
	for _, key := range "\r→→\r ↑↑\r\r" {
		r.Pass(300 * time.Millisecond)
		r.Press(string(key))
	}
	r.Shows("Bo asks for PEACE")
	r.Pass(time.Second)
	r.Press("\r→→\r")
	r.Shows("all agreed to PEACE")
}

func TestKeysForTalkAgreeToNothing(t *testing.T) {
	r, _ := askedForPeace(t, "t")
	r.Press("why not\r")
	r.Shows("Bo has a question for you", "why not")
	r.Press("\x1b")
	r.Shows("Bo asks for PEACE")
	r.Press("tyes?\r\r")
	r.Shows("Bo asks for PEACE")
	r.ClickOn("n no")
	r.Shows("!Bo asks for PEACE", "!all agreed")
}

func TestAQuestionWaitsForAnotherDialogAndClosesWhenWithdrawn(t *testing.T) {
	r, bo := askedForPeace(t, "?")
	r.Shows("!Bo asks for PEACE")
	r.Press("\x1b")
	r.Pass(time.Second)
	r.Shows("Bo asks for PEACE")
	act(bo, "no")
	r.Shows("!Bo asks for PEACE", "Bo has withdrawn")
	if len(r.Screens()) != 1 {
		t.Errorf("%d screens are open", len(r.Screens()))
	}
}

func BenchmarkTheLobby(b *testing.B) {
	_, sitting := hostTable(b, games.War(fourstate.Rules{}))
	r := newProgram(b, 200, 55, Options{Sitting: sitting})
	for b.Loop() {
		r.Press("↓")
	}
}

func TestNoPageOfHomeRedrawsWhileIdle(t *testing.T) {
	r := newProgram(t, 80, 24, Options{Desk: testDesk(t)})
	for range 5 {
		r.Await("!Reading …")
		if ticks := r.Pass(time.Hour); ticks > 0 {
			t.Errorf("%d ticks were asked for by\n%s", ticks, r.Text())
		}
		r.Press("\t")
	}
}
