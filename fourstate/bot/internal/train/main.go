// Command train teaches the war's bot from nothing: first from real games, and then by self-play.
//
//	go run ./fourstate/bot/internal/train -games REAL-GAMES -dir RUN
//
// It keeps a checkpoint in RUN, goes on from it when run again, and leaves the nets in RUN/weights.bin.
package main

import (
	"bytes"
	"encoding/gob"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/charmbracelet/bubbles/progress"

	"jadewar/fourstate/bot/internal/arena"
	"jadewar/fourstate/bot/internal/corpus"
	"jadewar/fourstate/bot/internal/learn"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/fourstate/bot/internal/nn"
	"jadewar/internal/base/cores"
	"jadewar/internal/base/disk"
	"jadewar/internal/base/rival"
)

// A checkpoint is all that a run has learned.
type checkpoint struct {
	Belief, People, Expert, Judge *learn.Net
	Elders                        []*nn.Net      // earlier experts, to play against
	Done                          map[string]int // rounds, by stage
}

type run struct {
	checkpoint
	dir     string
	first   arena.Earlier
	form    form
	games   []corpus.Game
	trainer learn.Trainer
	nets    *model.Nets // the checkpoint's nets in integers, as of the start of this round
}

// A stage is some rounds of one kind of learning. A round is told how much of the stage is done, and says how it went.
type stage struct {
	name   string
	rounds int
	round  func(done float64, rng *rand.Rand) (string, error)
}

func main() {
	var r run
	games := flag.String("games", "", "the `folder` of real games")
	flag.StringVar(&r.dir, "dir", "", "the `folder` for the checkpoint and the weights")
	flag.StringVar(&r.first.Program, "first", "", "the first release's sparring `program`, if it is not to be built from git")
	rounds := flag.Int("rounds", 1200, "rounds of self-play")
	limit := flag.Duration("for", 0, "stop after this long")
	flag.Parse()
	debug.SetGCPercent(400) // Each round makes its examples afresh.
	stages := []stage{{"odds", oddsRounds, r.learnOdds}, {"people", peopleRounds, r.learnPeople}, {"self-play", *rounds, r.selfPlay}}
	if err := r.train(*games, stages, *limit); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func (r *run) train(games string, stages []stage, limit time.Duration) (err error) {
	if games == "" || r.dir == "" {
		return errors.New("name the folders with -games and -dir")
	}
	if r.games, _, err = corpus.Read(games); err != nil {
		return err
	}
	if err := r.load(); err != nil {
		return err
	}
	if r.first.Program == "" {
		if r.first.Program, err = arena.BuildEarlier(rival.FirstRelease); err != nil {
			return err
		}
	}
	defer func() { err = errors.Join(err, r.first.Close()) }()
	start, saved, bar := time.Now(), time.Now(), progress.New(progress.WithWidth(30))
	for number, s := range stages {
		for r.Done[s.name] < s.rounds && (limit == 0 || time.Since(start) < limit) {
			r.nets = r.rounded()
			done := r.Done[s.name]
			news, err := s.round(float64(done)/float64(s.rounds), rand.New(rand.NewPCG(uint64(number), uint64(done))))
			if err != nil {
				return err
			}
			r.Done[s.name]++
			fmt.Printf("\r%-9s %s %d/%d  %s ", s.name, bar.ViewAs(float64(done+1)/float64(s.rounds)), done+1, s.rounds, news)
			if done+1 == s.rounds || time.Since(saved) > time.Minute {
				saved = time.Now()
				if err := r.save(); err != nil {
					return err
				}
			}
		}
	}
	return r.save()
}

func (r *run) rounded() *model.Nets {
	nets, learned := make([]*nn.Net, 4), []*learn.Net{r.Belief, r.People, r.Expert, r.Judge}
	cores.Spread(len(nets), func(_, i int) { nets[i] = learned[i].Round() })
	return &model.Nets{Belief: nets[0], People: nets[1], Expert: nets[2], Judge: nets[3]}
}

func (r *run) load() error {
	data, err := os.ReadFile(filepath.Join(r.dir, "checkpoint"))
	if err == nil {
		return gob.NewDecoder(bytes.NewReader(data)).Decode(&r.checkpoint)
	}
	if !errors.Is(err, os.ErrNotExist) {
		return err
	}
	shapes, rng := model.Untrained(), rand.New(rand.NewPCG(1, 1))
	like := func(n *nn.Net) *learn.Net { return learn.New(len(n.Rows), n.Groups(), rng) }
	r.checkpoint = checkpoint{like(shapes.Belief), like(shapes.People), like(shapes.Expert), like(shapes.Judge), nil, map[string]int{}}
	return os.MkdirAll(r.dir, 0o755)
}

func (r *run) save() error {
	fmt.Println()
	var kept, weights bytes.Buffer
	return errors.Join(
		gob.NewEncoder(&kept).Encode(r.checkpoint), disk.Replace(filepath.Join(r.dir, "checkpoint"), kept.Bytes(), 0o644),
		r.rounded().Write(&weights), disk.Replace(filepath.Join(r.dir, "weights.bin"), weights.Bytes(), 0o644))
}

// between returns what is a share of the way from start to end.
func between(start, end, share float64) float64 { return start + (end-start)*share }
