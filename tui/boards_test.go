package tui

import (
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/fourstate"
	"jadewar/internal/engine/orders"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
)

func send(seats []table.Seat, lines ...string) {
	for i, line := range lines {
		seats[i%len(seats)].Send(table.ParseAction(line))
	}
}

// openJade opens a small game of Jade for two at this keyboard, with no names.
func openJade(t *testing.T, sitting table.Sitting) *table.Table {
	tab, err := table.Open(
		table.Config{Game: games.Jade(jade.Rules{Size: jade.Size{Rows: 3, Cols: 4}}), Sitting: sitting},
	)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.Close)
	return tab
}

func TestJadeCountsAndWarns(t *testing.T) {
	for name, c := range map[string]struct {
		table    bool
		settings Settings
		want     []string
	}{
		"on": {want: []string{"Stones to join", "Careful: "}},
		"off for the player": {
			settings: Settings{NoCounts: true, NoWarnings: true},
			want:     []string{"!Stones to join", "!Careful"},
		},
		"off for the table": {table: true, want: []string{"!Stones to join", "!Careful"}},
	} {
		t.Run(name, func(t *testing.T) {
			options := hotSeat(openJade(t, table.Sitting{NoDeductions: c.table}))
			options.Settings = c.settings
			r := newProgram(t, 80, 24, options)
			r.Press(":D1x\r:C2x\r:B3x\r←")
			r.Shows(c.want...)
		})
	}
}

func TestLookingBackChangesNothing(t *testing.T) {
	r := newProgram(t, 80, 24, hotSeat(openJade(t, table.Sitting{})))
	r.Press(":D1x\r:C2o\r[")
	r.Shows("Looking back at move 1 of 2")
	r.Press("x")
	r.Shows("Last move: C2o", "!Looking back")

	options, seats := alone(openWar(t, fourstate.Rules{Two: true}, true, layoutA))
	r = newProgram(t, 80, 24, options)
	before := strings.Split(r.Text(), "\n")[6:11]
	send(seats, "(0,0,4) (2,0,0)", "(2,0,2) (4,1,1)")
	r.Press("[[")
	r.Shows("Looking back at move 0 of 2", "!General took")
	if !slices.Equal(before, strings.Split(r.Text(), "\n")[6:11]) {
		t.Errorf("the start of the war looks otherwise:\n%s", r.Text())
	}
	r.Press("\x1b")
	r.Shows("move 2", "!Looking back")
}

func TestAReplayNumbersMovesAndSkipsUndos(t *testing.T) {
	r := newProgram(t, 80, 24, Options{Replay: replayOf(t, "F6o\nA4x\nundo 1\nB2x\nC3o\nresign 1\n")})
	r.Press("→→")
	r.Shows("2/3", "2 B2x", "!A4x")
	r.Press("g3\r")
	r.Shows("3/3")
}

func TestAimingSaysWhatIsCertain(t *testing.T) {
	options, seats := alone(openWar(t, fourstate.Rules{Two: true}, true, layoutA))
	options.Settings.NoMotion = true
	r := newProgram(t, 120, 30, options)
	r.rules.Two = true
	aim := func(from, to string) {
		r.Press("\x1b")
		r.Point(tea.MouseActionPress, r.at(from))
		r.Point(tea.MouseActionMotion, r.at(to))
	}
	aim("(0,0,4)", "(2,0,0)")
	r.Shows("nothing is certain")
	send(seats, "(0,1,2) (0,1,1)", "(2,0,4) (0,0,0)")
	r.Shows("Bo's", "took your")
	aim("(0,0,1)", "(0,0,0)")
	r.Shows("Captain attacks (0,0,0): it loses for certain")
	r.Press("\x1b#")
	r.Point(tea.MouseActionMotion, r.at("(0,1,1)"))
	r.Shows("Still in play", " 1 1 1 2")
}

func TestMarksComeFromThePaletteOrAName(t *testing.T) {
	options, _ := alone(openWar(t, fourstate.Rules{}, true, layoutA))
	ann := tap(options)
	r := newProgram(t, 80, 24, options, "LANG=zh_CN.UTF-8")
	for keys, want := range map[string]string{"m师长\r": "师", "mmarshal\r": "司", "m?\b→→\r": "军", "m好棋\r": "好"} {
		r.Point(tea.MouseActionMotion, r.at("(1,0,0)"))
		r.Press(keys)
		if !strings.HasSuffix(ann.Notes, "="+want) {
			t.Errorf("%q made the mark %q, want %s", keys, ann.Notes, want)
		}
	}
}

func TestAnOpenReplaySpeaksAsPlayersDo(t *testing.T) {
	record := "game war\nlayout 0 " + layoutA + "\nlayout 2 " + layoutB + "\n(0,0,4) (2,0,0)\npeace\n"
	r := newProgram(t, 120, 30, Options{Replay: replayOf(t, record)}, "LANG=zh_CN.UTF-8")
	r.Press("→")
	r.Shows("军长 吃掉", "师长，在")
}

func TestAMoveTakesAQuarterOfASecondUnlessMotionIsOff(t *testing.T) {
	for _, off := range []bool{false, true} {
		options, seats := alone(openWar(t, fourstate.Rules{}, true, layoutA))
		options.Settings.NoMotion = off
		r := newProgram(t, 80, 24, options)
		send(seats, "(0,0,4) (1,0,0)")
		r.Shows("General took")
		if ticks := r.Pass(300 * time.Millisecond); (ticks == 0) != off || r.Pass(time.Hour) != 0 {
			t.Errorf("with motion off %v, %d frames", off, ticks)
		}
	}
}

func TestTheOthersKeepTheFinalBoard(t *testing.T) {
	options, seats := alone(openWar(t, fourstate.Rules{Two: true}, true, layoutA))
	r := newProgram(t, 80, 24, options)
	send(seats[1:], "surrender", "new")
	r.Shows("You won!", "Bo surrendered", "The next game has begun", "!Deploy")
	r.Press("f\r")
	r.Shows("Deploy your army", "!You won!")
	r.Press("s")
	send(seats[1:], "start", "surrender")
	r.Shows("You won!")
	r.Press("n")
	r.Shows("Deploy your army")
}

func TestOneKeyAMove(t *testing.T) {
	options := hotSeat(openWar(t, fourstate.Rules{Two: true}, true, layoutA))
	options.Settings.OneKey = true
	r := newProgram(t, 80, 24, options)
	r.Press("0:(0,0,4) (2,0,0)\r")
	for range 20 {
		r.Shows("press 2 to look", "!FLG", "!General", "!MIN")
		r.Pass(16 * time.Millisecond)
	}
}

func TestOneKeyStartsAGameAsItWasLastSetUp(t *testing.T) {
	var started Plan
	last := Plan{
		Setup:   games.War(fourstate.Rules{Modern: true, Two: true}).Setup(),
		Players: []table.Player{{Seat: 2, Display: table.BotHard}},
	}
	desk := testDesk(t)
	start := desk.Start
	desk.LastPlan = func(string) Plan { return last }
	desk.Start = func(plan Plan) (*Sitting, error) {
		started = plan
		return start(plan)
	}
	r := newProgram(t, 80, 24, Options{Desk: desk}, "USER=ann")
	r.Press("2")
	r.Shows("Deploy your army", "ann", "Hard bot", "!PLAYER", "!BOT", "!t talk")
	if started.Setup.Options["rules"] != "modern" || len(started.Players) != 2 {
		t.Errorf("started %+v", started)
	}
}

func TestNoKeyIsOfferedThatTheSeatCannotTake(t *testing.T) {
	options, seats := alone(openJade(t, table.Sitting{}))
	options.Sitting.Verbs = []table.Verb{table.Move, table.Quit}
	r := newProgram(t, 80, 24, options)
	send(seats, "resign")
	r.Shows("q quit", "!t talk", "!rematch")
}

func TestACorrespondenceGameShowsItsDeadlineAndLetsMovesBeTried(t *testing.T) {
	options, _ := alone(openJade(t, table.Sitting{}))
	var due time.Time
	options.Sitting.Due = func() time.Time { return due }
	r := newProgram(t, 80, 24, options)
	due = r.Env.Now().Add(73 * time.Hour)
	r.Press("→")
	r.Shows("3 days left")
	r.Press("r:B2o\r")
	r.Shows("1/1")
	r.Press("a")
	r.Shows(", so ")
}

func TestAskingABotAllyNeedsNoTalkBoxes(t *testing.T) {
	var ally table.Seat
	config := table.Config{Game: games.War(fourstate.Rules{}), Summon: func(seat table.Seat) { ally = seat }}
	for seat, display := range []table.Display{table.Here, table.Here, table.BotEasy, table.Here} {
		player := table.Player{Seat: seat, Display: display, Ready: true}
		config.Sitting.Places = append(
			config.Sitting.Places,
			table.Place{Player: player, Layout: fourstate.DefaultLayout().String()},
		)
	}
	tab, err := table.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	defer tab.Close()
	options, _ := alone(tab)
	options.Settings.Language = "zh"
	r := newProgram(t, 120, 30, options)
	r.Press("@1")
	var heard table.Mirror
	for _, u := range ally.Take() {
		heard.Apply(u)
	}
	if lines := heard.Talk.Lines; len(lines) != 1 || orders.Parse(lines[0].Text) != orders.AttackLeft {
		t.Fatalf("the bot heard %+v", lines)
	}
	ally.Send(table.Action{Verb: table.Say, Text: orders.AttackLeft.ReportPhrase()})
	r.Press("\t")
	r.Press("T")
	r.Shows("进攻上家", "我在打你的上家。")
}
