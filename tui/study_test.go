package tui

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/fourstate"
	"jadewar/internal/profile/notebook"
	"jadewar/jade"
	"jadewar/table"
	"jadewar/table/games"
)

const (
	wonOn3x4 = "size 3x4\nplayer 0 Ann\nplayer 1 Bo\nD1x C2x B3x A3x\n"
	shortWar = "game war\nlayout 0 " + layoutA + "\nlayout 2 " + layoutB + "\n(0,0,4) (2,0,0)\n(2,1,2) (2,1,1)\npeace\n"
)

func TestVariationsAreMadeEditedAndSaved(t *testing.T) {
	book := new(notebook.Memory)
	r := newProgram(t, 120, 30, Options{Desk: Desk{Notebook: book}, Replay: replayOf(t, wonOn3x4)})
	r.Press("→\r←ocbetter\r")
	r.Shows("└  2 B2o", "better", "2/2")
	r.ClickOn("3 B3x")
	r.Shows("3/4")
	r.ClickOn("2 B2o")
	r.Press("\x1bM")
	r.Shows("└  2 C2x")
	r.Press("d")
	r.Shows("!B2o", "!└")
	r.Press("u")
	page, err := book.Read("studies/" + r.Env.Now().Format("2006-01-02-150405") + "-jade.txt")
	if want := "D1x\nB2o  # better\n{\n  C2x\n  B3x\n  A3x\n}\n"; err != nil || !strings.HasSuffix(string(page), want) {
		t.Errorf("the study is %s, %v", page, err)
	}
}

func TestAReviewIsOneKeyFromTheEndAndOutlastsTheTable(t *testing.T) {
	tab, _ := table.Open(table.Config{Game: games.Jade(jade.Rules{Size: jade.Size{Rows: 3, Cols: 4}})})
	options, seats := alone(tab)
	r := newProgram(t, 120, 30, options)
	send(seats, "D1x", "C2x", "A1o", "B3x", "A3o", "C1o", "B1o", "A2x", "B2x", "C3x", "D2o", "D3o")
	r.Shows("r review")
	r.Press("r")
	tab.Close()
	r.Await("How you won")
	r.Shows("move 3  your mistake", "Better: A3x", "x√", "before move 3", "!table is closed")
	r.Press("↓")
	r.Shows("before move 5", "!double threat")
	r.ClickOn("move 3  your mistake")
	r.Press("\r")
	r.Shows("This is the better move")
	r.Press("\x1bH")
	r.Shows("Two ways at once", "Lesson ", "!How you won")
	r.Press("q")
	r.Press("\t")
	r.Press("}")
	r.Shows("A blunder by ", ": win → loss, best was")
	r.Press("h")
	r.Shows("└", "This is the better move", "!saves itself")
	r.Press("\x1b")
	r.Shows("A blunder by ")
	r.Press("r")
	r.Shows("Mistake 1 of", "Find a better move")
	r.Press("h\r")
	r.Shows("Yes: ")
	r.Press("qq")
	r.Shows("The table is closed")
}

func TestAnalysisShowsOnTheBoardAndStopsWhenHidden(t *testing.T) {
	r := newProgram(t, 120, 30, Options{Replay: replayOf(t, "F6o")})
	r.Press("→a")
	r.Await("Parallel ")
	r.Await("━")
	if r.Pass(time.Second) == 0 {
		t.Error("nothing shows that the engine is thinking")
	}
	r.Press("e")
	if r.Pass(time.Second); r.Pass(time.Hour) != 0 {
		t.Error("the analysis goes on under the editor")
	}
}

func TestNoHelpWithAGameThatIsGoingOn(t *testing.T) {
	live := replayOf(t, "F6o A4x")
	live.Live = true
	unfinished := replayOf(t, strings.TrimSuffix(shortWar, "peace\n"))
	for replay, refused := range map[*Replay]string{live: "arbye{", unfinished: "arbye{v\rc:"} {
		r := newProgram(t, 120, 30, Options{Replay: replay})
		for _, key := range refused {
			r.Press(string(key))
			if len(r.Screens()) != 1 || r.Waiting != nil || !strings.Contains(r.Text(), ", so ") {
				t.Errorf("%q was not refused:\n%s", key, r.Text())
			}
		}
	}
}

func TestAStudyThroughASeatsEyesDoesNotDependOnHiddenRanks(t *testing.T) {
	frames := func(enemy string) (frames []string) {
		r := newProgram(t, 160, 45, Options{Replay: replayOf(t, strings.Replace(shortWar, layoutB, enemy, 1))})
		r.Press("v")
		for range 2 {
			r.Press("→")
			for x := range 100 {
				r.Point(tea.MouseActionMotion, image.Pt(x, 10))
				frames = append(frames, r.View())
			}
		}
		r.Press("a")
		r.Await("M ")
		r.Await("%")
		return frames
	}
	if !slices.Equal(frames(layoutA), frames(layoutB)) {
		t.Error("the frames differ")
	}
}

func TestPlayingOnAgainstBotsStaysInTheStudy(t *testing.T) {
	r := newProgram(t, 120, 30, Options{Replay: replayOf(t, shortWar)})
	r.Press("→be")
	r.Shows("as Player 2 saw it")
	r.Press(":(2,1,0) (2,1,1)\r")
	r.Await("!The bot is thinking")
	r.Pass(time.Second)
	r.Shows("3/3", "└  2 ", "into a safe-depot", "Your move")
}

func TestPositionsAreSetUpCopiedAndPasted(t *testing.T) {
	r := newProgram(t, 80, 24, Options{})
	r.Paste("jade:size=3x4:B2x")
	r.Press("e←o→→xW\ry")
	r.Shows("jade:size=3x4:first=cross:D2x+B2o")
	r.Press("\x1b")
	r.Paste(" war:rules=modern:0=" + layoutA + ":2=" + layoutB + "\n")
	r.Press("eC9\r")
	r.Shows("seat 2 needs its flag, and a piece that can move")
	r.Press("\t↑b\ry")
	r.Shows("set-by=hand:0=9@002F@051:2=F@253B@421")
	r.Press("\x1b")
	r.Paste("jade:size=3x4:Z9x")
	r.Shows("Z9")
	r.Paste(strings.TrimSuffix(shortWar, "peace\n"))
	r.Shows("this war is unfinished")
	r.Paste("size 5x5\rA1x\r")
	r.Paste("B2o C3x")
	r.Shows("1 B2o", "2 C3x", "2/2")
}

type keptLayouts map[string]NamedLayout

func (k keptLayouts) List(string) ([]NamedLayout, error)      { return nil, nil }
func (k keptLayouts) Delete(string, string) error             { return nil }
func (k keptLayouts) Import(string) (fourstate.Layout, error) { return fourstate.Layout{}, nil }

func (k keptLayouts) Save(player string, l NamedLayout) error {
	k[player] = l
	return nil
}

func TestTheLibraryFiltersCountsKeepsAndDeletes(t *testing.T) {
	var deleted []string
	saved := []Saved{{Path: "bad.txt", Err: errors.New("bad.txt: line 3: nonsense")}}
	for day, text := range []string{
		wonOn3x4 + "# seat 1 is played by the hard bot", "player 0 Chen\nplayer 1 Ann\nF6o resign 1", "F6o", shortWar,
	} {
		replay, path := replayOf(t, text), string(rune('a'+day))+".txt"
		saved = append(saved, Saved{
			Date: time.Date(
				2026,
				3,
				1+day,
				0,
				0,
				0,
				0,
				time.UTC,
			),
			Path:   path,
			State:  replay.At(len(replay.Events), table.Onlooker),
			Resume: func() (*Sitting, error) { return nil, table.ErrFull },
			Delete: func() error { deleted = append(deleted, path); return nil },
		})
	}
	layouts := keptLayouts{}
	r := newProgram(
		t,
		80,
		24,
		Options{
			Settings: Settings{Name: "Me"},
			Desk:     Desk{Layouts: layouts, Saved: func() ([]Saved, error) { return saved, nil }},
		},
	)
	r.ClickOn("Library")
	r.Await("4 of 4")
	r.Shows("1 skipped: bad.txt", "1-0-0", "a.txt", "Cross wins")
	for keys, want := range map[string]string{
		"ann": "2 of 4", ">2026-03-02": "2 of 4", "2026-03-04 war": "1 of 4", "zed": "No game fits",
	} {
		r.Press("/" + keys)
		r.Shows(want)
		r.Press("\x1b")
	}
	r.Press("/ann\r→→→→")
	r.Shows("1 of 4", "Chen v Ann")
	r.Press("dndy→→/\x1b↓↓K2\r")
	if r.Shows("3 of 3"); !slices.Equal(deleted, []string{"b.txt"}) || layouts["Me"].Layout.String() != layoutB {
		t.Errorf("deleted %v, and kept %v", deleted, layouts)
	}
}

func TestAWrongTryIsAnsweredWithItsRefutation(t *testing.T) {
	r := newProgram(t, 120, 30, Options{Replay: replayOf(t, "size 3x4\nD1x C2x A1o B3x A3o C1o B1o A2x B2x")})
	r.Press("r")
	r.Await("Why ")
	r.Press("r")
	r.Shows("Find a better move")
	r.Press(":B1o\r")
	r.Await("is not enough")
	r.Shows("The reply would be ")
}
