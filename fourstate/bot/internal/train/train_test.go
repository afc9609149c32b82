package main

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"jadewar/fourstate"
	"jadewar/fourstate/bot/internal/corpus"
	"jadewar/fourstate/bot/internal/learn"
	"jadewar/fourstate/bot/internal/model"
	"jadewar/fourstate/bot/internal/nn"
	"jadewar/internal/arena/wargame"
)

// A toyMove is one of the choices in a game that has a single move.
type toyMove struct {
	estimate   float64 // the utility that the value net gives it
	winRate    float64 // how often it really wins
	repetition int32
}

// trainToyPolicy trains a new policy on a game with a single move, and returns its probability for each choice.
func trainToyPolicy(moves []toyMove) []float32 {
	const rounds, gamesPerRound = 60, 512
	rng := rand.New(rand.NewPCG(1, 1))
	var schema nn.Schema
	feature := schema.Block(len(moves))
	var input nn.Input
	input.Reset()
	for i := range moves {
		input.OneHot(feature, i)
		input.AddSample(input.EndPart(nn.EmptyPart, nn.EmptyPart))
	}
	all := decision{input: input, corrections: make([]float32, len(moves))}
	net := learn.New(schema.Rows, 1, rng)
	var trainer learn.Trainer
	for range rounds {
		probs := all.probsUnder(net.Quantise(), new(nn.Runner))
		examples := make([]learn.Example, gamesPerRound)
		for i := range examples {
			examples[i] = playToyGame(moves, &input, probs, rng)
		}
		trainer.Fit(net, examples, learn.OptimizerConfig{BatchSize: 128, LearningRate: 2e-3}, rng)
	}
	return all.probsUnder(net.Quantise(), new(nn.Runner))
}

func playToyGame(moves []toyMove, input *nn.Input, probs []float32, rng *rand.Rand) learn.Example {
	logits := make([]int32, len(probs))
	played := 0
	roll := rng.Float32()
	for i, p := range probs {
		logits[i] = int32(math.Log(float64(p)+logEpsilon) * nn.One)
		if roll >= 0 {
			played = i
		}
		roll -= p
	}
	t := turn{bySeat0Side: true, estimate: winning(0.5), decision: newDecision(input, logits, played, rng)}
	for _, i := range t.decision.sampled {
		sampled := sampledMove{utility: moves[i].estimate, repetition: moves[i].repetition}
		t.sampledMoves = append(t.sampledMoves, sampled)
		t.humanProbs = append(t.humanProbs, 1/float32(len(moves)))
	}
	return policyExample(&t, winning(moves[played].winRate))
}

func winning(prob float64) outcome {
	return outcome{wdl: [3]float64{model.Win: prob, model.Loss: 1 - prob}}
}

func TestThePolicyLearnsTheBestMoveOfAToyGame(t *testing.T) {
	// The best move is always the first.
	for name, moves := range map[string][]toyMove{
		"the value net is right":    {{0.6, 0.6, 0}, {0.5, 0.5, 0}, {0.4, 0.4, 0}},
		"the value net is wrong":    {{0.4, 0.6, 0}, {0.5, 0.5, 0}, {0.6, 0.4, 0}},
		"the other moves repeat it": {{0.5, 0.5, 0}, {0.5, 0.5, 2}, {0.5, 0.5, 2}},
	} {
		if probs := trainToyPolicy(moves); probs[0] < 0.8 {
			t.Errorf("%s: the probabilities are %v", name, probs)
		}
	}
}

func TestSelfPlayTeachesANewValueNetWhoIsWinning(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays and trains for a few seconds")
	}
	rng := rand.New(rand.NewPCG(1, 1))
	r := run{checkpoint: embeddedCheckpoint()}
	r.nets = r.quantise(r.ExpertPolicy)
	r.addPastExpert(rng)
	r.realGames = generatedGames(rng)
	r.expertLayouts = r.realGames[0].Layouts[:]
	examplesOf := func(games int) (examples []learn.Example) {
		for range games {
			e, err := r.playEpisode(rng)
			if err != nil {
				t.Fatal(err)
			}
			value, _ := e.examples(valueLambda)
			examples = append(examples, value...)
		}
		return examples
	}
	training, heldOut := examplesOf(48), examplesOf(16)

	net := untrainedCheckpoint().Value
	// With a learning rate of zero, Fit only measures the loss.
	heldOutLoss := func() float64 { return r.trainer.Fit(net, heldOut, learn.OptimizerConfig{BatchSize: 1024}, rng) }
	before := heldOutLoss()
	for range 2 {
		r.trainer.Fit(net, training, learn.OptimizerConfig{BatchSize: 32, LearningRate: 1e-3}, rng)
	}
	if after := heldOutLoss(); after > before*2/3 {
		t.Errorf("the error in other games went from %.4f to %.4f", before, after)
	}
}

// generatedGames returns games that have layouts but no moves, to stand in for real ones.
func generatedGames(rng *rand.Rand) []corpus.Game {
	games := make([]corpus.Game, 8)
	for i := range games {
		games[i].Layouts = wargame.RandomLayouts(fourstate.Rules{}, rng)
	}
	return games
}

func TestAWarmStartSavesTheEmbeddedNetsAndResumes(t *testing.T) {
	dir := t.TempDir()
	first, err := loadCheckpoint(dir, embeddedCheckpoint)
	if err != nil {
		t.Fatal(err)
	}
	first.RoundsDone[selfPlayStage] = 7
	if err := first.save(dir); err != nil {
		t.Fatal(err)
	}
	resumed, err := loadCheckpoint(dir, untrainedCheckpoint)
	if err != nil || resumed.RoundsDone[selfPlayStage] != 7 {
		t.Fatalf("resumed after the rounds %v: %v", resumed.RoundsDone, err)
	}
	if !reflect.DeepEqual(resumed.quantise(resumed.AverageExpert), model.Trained()) {
		t.Error("the nets differ from the embedded ones")
	}
}
