package arena

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"jadewar/internal/arena/protocol"
	"jadewar/jade"
)

// A fakeGame records the games that it is asked to play. Its results depend only on the game's number.
type fakeGame struct {
	Jade
	failAt  int // the number of the game that fails, if it is above zero
	starter []string
	seeds   []Seeds
}

var errFake = errors.New("the game failed")

func (f *fakeGame) Play(contestants [2]Contestant, seeds Seeds) (Result, error) {
	f.starter = append(f.starter, contestants[0].Name)
	f.seeds = append(f.seeds, seeds)
	if f.failAt > 0 && seeds.Game == uint64(f.failAt) {
		return Loss, errFake
	}
	return Win - Result(seeds.Game%3), nil
}

func fakeMatch(game Game, logPath string) Match {
	return Match{Game: game, Players: [2]Player{{Name: "hard"}, {Name: "easy"}}, Games: 4, Seed: 7, LogPath: logPath}
}

func mustRun(t *testing.T, m Match) Score {
	t.Helper()
	score, err := m.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return score
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestAPairSharesItsSeedAndSwapsTheRoles(t *testing.T) {
	game := &fakeGame{}
	score := mustRun(t, fakeMatch(game, ""))
	if want := []string{"hard", "easy", "hard", "easy"}; !slices.Equal(game.starter, want) {
		t.Errorf("role 0 was played by %v", game.starter)
	}
	for number, seeds := range game.seeds {
		if seeds != (Seeds{Match: 7, Game: uint64(number), Pair: uint64(number / 2)}) {
			t.Errorf("game %d had the seeds %+v", number, seeds)
		}
	}
	// Role 0 won, drew, lost and won.
	if !slices.Equal(score.InRole(0), []Result{Win, Loss}) || !slices.Equal(score.InRole(1), []Result{Draw, Loss}) {
		t.Errorf("the first player's results are %v", score.Results)
	}
}

func TestAnUnpairedMatchKeepsTheRoles(t *testing.T) {
	game := &fakeGame{}
	m := fakeMatch(game, "")
	m.Unpaired = true
	m.Games = 3
	score := mustRun(t, m)
	if slices.Contains(game.starter, "easy") || game.seeds[1].Pair == game.seeds[0].Pair ||
		!slices.Equal(score.Results, []Result{Win, Draw, Loss}) {
		t.Errorf("%v started with %v, for %v", game.starter, game.seeds, score.Results)
	}
}

// firstRequest is an engine that records a request and then fails, which ends the game.
type firstRequest struct{ protocol.Request }

func (f *firstRequest) Close() {}

func (f *firstRequest) Handle(r protocol.Request) (protocol.Response, error) {
	f.Request = r
	return protocol.Response{}, errFake
}

func TestAPairOfJadeGamesHasOneOpening(t *testing.T) {
	opening := func(number uint64) []jade.Move {
		engine := &firstRequest{}
		c := Contestant{Player: Player{Name: "hard"}, Engine: engine}
		game := Jade{Size: jade.DefaultSize(), OpeningMoves: 2}
		_, err := game.Play([2]Contestant{c, c}, Seeds{Match: 1, Game: number, Pair: number / 2})
		if !errors.Is(err, errFake) {
			t.Fatalf("got %v", err)
		}
		return engine.JadeMove.Moves
	}
	if a, b, c := opening(0), opening(1), opening(2); len(a) != 2 || !slices.Equal(a, b) || slices.Equal(a, c) {
		t.Errorf("the first three openings are %v, %v and %v", a, b, c)
	}
}

func TestEqualPlayersSplitEveryPairOfWars(t *testing.T) {
	normal := Player{Name: "normal"}
	m := Match{Game: War{}, Players: [2]Player{normal, normal}, Games: 4, Seed: 1, Parallel: 2}
	results := mustRun(t, m).Results
	if results[0] != results[1].opposite() || results[2] != results[3].opposite() || !slices.Contains(results, Win) {
		t.Errorf("got %v", results)
	}
}

func TestTheJadeBotBeatsRandomMovesInBothRoles(t *testing.T) {
	players := [2]Player{{Name: "hard", Limits: Limits{Sims: 8}}, {Name: "random"}}
	m := Match{Game: Jade{Size: jade.Size{Rows: 6, Cols: 8}, OpeningMoves: 2}, Players: players, Games: 2, Seed: 1}
	if results := mustRun(t, m).Results; !slices.Equal(results, []Result{Win, Win}) {
		t.Errorf("got %v", results)
	}
}

func TestAMatchResumesFromALogThatIsCutAnywhere(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	want := mustRun(t, fakeMatch(&fakeGame{}, path))
	whole := readFile(t, path)
	for length := range len(whole) + 1 {
		writeFile(t, path, whole[:length])
		game := &fakeGame{}
		got := mustRun(t, fakeMatch(game, path))
		logged := max(strings.Count(whole[:length], "\n")-1, 0)
		if !reflect.DeepEqual(got, want) || len(game.seeds) != 4-logged || readFile(t, path) != whole {
			t.Fatalf("after %q, played %v for %v, and left %q", whole[:length], game.seeds, got, readFile(t, path))
		}
	}
}

func TestAFailedGameStopsTheMatchAndKeepsEarlierResults(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	failing := &fakeGame{failAt: 2}
	if _, err := fakeMatch(failing, path).Run(t.Context()); !errors.Is(err, errFake) || len(failing.seeds) != 3 {
		t.Fatalf("got %v after %v", err, failing.seeds)
	}
	game := &fakeGame{}
	longer := fakeMatch(game, path)
	longer.Games = 6
	mustRun(t, longer)
	if len(game.seeds) != 4 || game.seeds[0].Game != 2 {
		t.Errorf("then played %v", game.seeds)
	}
}

func TestAForeignOrDamagedLogIsRefusedAndLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	m := fakeMatch(&fakeGame{}, path)
	other := m
	other.Players[1].Limits.Sims = 5
	for _, text := range []string{other.String() + "\n0 win\n", "notes", m.String() + "\n0 won\n1"} {
		writeFile(t, path, text)
		if _, err := m.Run(t.Context()); err == nil || readFile(t, path) != text {
			t.Errorf("%q gave %v, and became %q", text, err, readFile(t, path))
		}
	}
}

func TestParsePlayer(t *testing.T) {
	defaults := Limits{Time: time.Second, Sims: 9}
	for text, want := range map[string]string{
		"hard": "hard:9sims", "easy:200ms": "easy:200ms", "hard@HEAD~2:64sims": "hard@HEAD~2:64sims", "rules": "rules",
		"1": "1:9sims", "8@HEAD:1s": "8@HEAD:1s",
	} {
		if p, err := ParsePlayer(War{}, text, defaults); err != nil || p.String() != want {
			t.Errorf("%s: got %v, %v", text, p, err)
		}
	}
	for _, text := range []string{
		"", "random", "rules@HEAD", "rules:1s", "hard@", "hard:64", "hard:0sims", "hard:-1s", "0", "9",
	} {
		if p, err := ParsePlayer(War{}, text, defaults); err == nil {
			t.Errorf("%q was read as %v", text, p)
		}
	}
}

func TestLevelsHaveTheValuesOfTheBotPackages(t *testing.T) {
	values := map[string]int{"easy": 0, "2": 0, "normal": 1, "5": 1, "hard": 2, "8": 2, "1": 11, "7": 17}
	for name, want := range values {
		if got := (Player{Name: name}).level(); got != want {
			t.Errorf("%s has the value %d, want %d", name, got, want)
		}
	}
}

func TestAWorkerPlaysAsTheLinkedBotDoes(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles a program")
	}
	local := Player{Name: "hard", Limits: Limits{Sims: 1}}
	built, err := local.Build(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	m := Match{Game: War{}, Players: [2]Player{built, local}, Games: 2, Seed: 1}
	if results := mustRun(t, m).Results; results[0] != results[1].opposite() || results[0] == Draw {
		t.Errorf("got %v", results)
	}
}
