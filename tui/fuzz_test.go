package tui

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"jadewar/fourstate"
	"jadewar/internal/game/record"
	"jadewar/internal/profile/settings"
	"jadewar/internal/server/sanitise"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/rig"
	"jadewar/tui/internal/screen/home"
	"jadewar/tui/internal/ui"
)

var seeds = flag.Int("seeds", 10, "how many monkeys the screens are given; a fifth of that with -short")

func eachSeed(t *testing.T, run func(*testing.T, *rand.Rand)) {
	count := *seeds
	if testing.Short() {
		count /= 5
	}
	for seed := range uint64(count) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			run(t, rand.New(rand.NewPCG(seed, 2)))
		})
	}
}

func pick[T any](rng *rand.Rand, from ...T) T { return from[rng.IntN(len(from))] }

// monkey sends one random key, mouse event, paste or size, and checks the frame.
func (r *program) monkey(rng *rand.Rand) {
	r.checkKeys()
	var msg tea.Msg
	switch roll := rng.IntN(100); {
	case roll < 3 || (r.Size.X < ui.MinWidth || r.Size.Y < ui.MinHeight) && roll < 50:
		msg = tea.WindowSizeMsg{
			Width:  pick(rng, 80, 80, 104, 140, 1+rng.IntN(400)),
			Height: pick(rng, 24, 24, 40, 45, 1+rng.IntN(150)),
		}
	case roll < 7:
		text := pick(
			rng,
			"F6o",
			"你好👩‍🚀🇨🇳e\u0301",
			"\x1b[31m\n\u202e",
			strings.Repeat("宽", 300),
			"surrender",
			"undo",
			"layout "+layoutB,
			"sit 1",
			"yes",
			"say hi",
			"redeploy",
			"start",
			"jade:size=3x4:B2x",
		)
		msg = tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true}
	case roll < 35:
		msg = tea.MouseMsg{
			X:      rng.IntN(r.Size.X+2) - 1,
			Y:      rng.IntN(r.Size.Y+2) - 1,
			Action: tea.MouseAction(rng.IntN(3)),
			Button: tea.MouseButton(pick(rng, 1, 1, 1, rng.IntN(8))),
		}
	case roll < 80:
		// One of the keys that the screen offers, so that the monkey gets somewhere.
		keys := pick(rng, r.Top().Keys()...).Keys()
		msg = namedKey(pick(rng, keys...))
	default:
		msg = rig.Key(pick(rng, []rune("\r\r\r\x1b\t\b ↑↓←→0123xofsyn:?é")...))
	}
	lines := strings.Split(r.Send(msg), "\n")
	reading := r.Env.T("Reading") + " …"
	_, atHome := r.Top().(*home.Screen)
	if atHome && len(r.Waiting) > 0 && strings.Contains(r.Frame().Plain(), reading) {
		// The library has just been shown. Only its work is quick, so what the monkey has left undone is dropped.
		r.Waiting = r.Waiting[len(r.Waiting)-1:]
		r.Await("!" + reading)
	}
	for _, line := range lines {
		if _, measured := r.widths[line]; !measured {
			r.widths[line] = ansi.StringWidth(line)
		}
		if len(lines) > r.Size.Y || r.widths[line] > r.Size.X {
			r.Fatalf("after %#v, a frame is larger than %v:\n%s", msg, r.Size, r.Text())
		}
	}
}

func namedKey(name string) tea.KeyMsg {
	for k := tea.KeyF20; k <= tea.KeyDelete+128; k++ {
		if k != tea.KeyRunes && k != tea.KeySpace && k.String() == name {
			return tea.KeyMsg{Type: k}
		}
	}
	return rig.Key([]rune(name)[0])
}

func testDesk(t testing.TB) Desk {
	start := func(plan Plan) (*Sitting, error) {
		game, err := games.Open(plan.Setup)
		config := table.Config{Game: game}
		for _, p := range plan.Players {
			config.Sitting.Places = append(config.Sitting.Places, table.Place{Player: p})
		}
		if err != nil {
			return nil, err
		}
		tab, err := table.Open(config)
		if err != nil {
			return nil, err
		}
		return &Sitting{
			Seats:      tab.Here(),
			Onlooker:   tab.Watch(),
			Close:      tab.Close,
			Invitation: []string{"jadewar join"},
		}, nil
	}
	saved := func() (list []Saved, err error) {
		war := "game war\nlayout 0 " + layoutA + "\nlayout 2 " + layoutB + "\n(0,0,4) (2,0,0) peace"
		for _, text := range []string{"F6o A4x", "F6o resign 1", war} {
			replay := replayOf(t, text)
			list = append(list, Saved{
				State: replay.At(
					len(replay.Events),
					table.Onlooker,
				),
				Replay: func() (*Replay, error) { return replay, nil },
				Resume: func() (*Sitting, error) { return nil, errors.New("no") },
			})
		}
		return append(list, Saved{Err: errors.New("damaged")}), nil
	}
	return Desk{
		Start: start,
		Saved: saved,
		Join:  func(context.Context, Invitation) (*Sitting, error) { return nil, table.ErrFull },
	}
}

func replayOf(t testing.TB, text string) *Replay {
	r, err := record.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	film, _ := r.Replay()
	if r.HasHiddenInfo() {
		return &Replay{Events: film.Events(), At: film.StateAt}
	}
	return &Replay{
		Events: film.Events(),
		At:     film.StateAt,
		PlayOn: func(int, []table.Player) (*Sitting, error) { return nil, table.ErrFull },
	}
}

func TestMonkeys(t *testing.T) {
	eachSeed(t, func(t *testing.T, rng *rand.Rand) {
		for events := 0; events < 600; {
			options := Options{Desk: testDesk(t)}
			rules := fourstate.Rules{Two: pick(rng, false, true), Modern: pick(rng, false, true)}
			switch rng.IntN(6) {
			case 3, 4:
				options.Replay = replayOf(t, pick(rng, wonOn3x4, shortWar, strings.TrimSuffix(shortWar, "peace\n")))
			case 0:
				options = hotSeat(openWar(t, rules, pick(rng, false, true), layoutA))
			case 1:
				options, _ = alone(openWar(t, rules, pick(rng, false, true), layoutA))
			case 2:
				size := jade.Size{Rows: 3 + rng.IntN(24), Cols: 3 + rng.IntN(24)}
				options.Sitting, _ = options.Desk.Start(Plan{Setup: games.Jade(jade.Rules{Size: size}).Setup()})
			}
			options.Settings = Settings{
				Language: pick(rng, settings.Languages...),
				Pieces:   pick(rng, settings.PieceSets...),
				Drawing:  pick(rng, settings.DrawingModes...),
			}
			r := newProgram(t, 80, 24, options, pick(rng, "NO_COLOR=1", "COLORTERM=truecolor", "A=B"))
			for ; len(r.Screens()) > 0 && events < 600; events++ {
				r.monkey(rng)
			}
		}
	})
}

// script is a seat that says what it is told to.
type script struct{ updates []table.Update }

func (s *script) Send(table.Action)      {}
func (s *script) Ready() <-chan struct{} { return nil }
func (s *script) Close()                 {}

func (s *script) Take() (taken []table.Update) {
	taken, s.updates = s.updates, nil
	return taken
}

var jsonValue = regexp.MustCompile(`"[^"]*"[,}\]]|-?\d+[,}\]]|(true|false|null)[,}\]]`)

func TestABrokenHostCannotBreakTheScreens(t *testing.T) {
	var honest []string
	jadeTable, _ := table.Open(table.Config{Game: games.Jade(jade.Rules{Size: jade.Size{Rows: 3, Cols: 4}})})
	for game, tab := range []*table.Table{jadeTable, openWar(t, fourstate.Rules{Two: true}, false, layoutA)} {
		seats := tab.Here()
		lines := [][]string{
			{"A1x", "B1o", "undo", "no", "resign"},
			{"start", "start", "(0,0,4) (2,0,0)", "peace", "no", "say hi", "surrender"},
		}
		for i, line := range lines[game] {
			seats[i%2].Send(table.ParseAction(line))
		}
		for _, u := range seats[0].Take() {
			line, _ := json.Marshal(u)
			honest = append(honest, string(line))
		}
	}
	eachSeed(t, func(t *testing.T, rng *rand.Rand) {
		seat := &script{}
		var r *program
		for range 100 {
			odds := 2 + rng.IntN(60)
			line := jsonValue.ReplaceAllStringFunc(pick(rng, honest...), func(value string) string {
				if rng.IntN(odds) > 0 {
					return value
				}
				other := pick(rng, "-1", "0", "1", "3", "null")
				if value[0] == '"' {
					other = pick(
						rng,
						`""`,
						`"jade"`,
						`"war"`,
						`"(4,1,1)"`,
						`"(1,5,1)"`,
						`"(4,1,1) (0,0,0)"`,
						`"."`,
						`"?"`,
						`"F"`,
						`"both"`,
						`"peace"`,
						`"26x26"`,
						`"2"`,
						"null",
					)
				}
				return other + value[len(value)-1:]
			})
			var u table.Update
			if json.Unmarshal([]byte(line), &u) != nil || !sanitise.Update(&u) {
				continue
			}
			seat.updates = append(seat.updates, u)
			if r == nil || len(r.Screens()) == 0 {
				r = newProgram(t, 80, 24, Options{Sitting: &Sitting{Seats: []table.Seat{seat}}})
			}
			for i := 0; i < 3 && len(r.Screens()) > 0; i++ {
				r.monkey(rng)
			}
		}
	})
}
