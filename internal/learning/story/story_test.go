package story_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/internal/engine"
	"jadewar/internal/game/record"
	"jadewar/internal/learning/explain"
	"jadewar/internal/learning/lessons"
	"jadewar/internal/learning/samplewar"
	"jadewar/internal/learning/story"
	"jadewar/internal/learning/study"
	"jadewar/jade"
	"jadewar/jade/bot"
	"jadewar/table"
	"jadewar/table/games"
)

var numGames = flag.Int("games", 3, "the number of games of each kind whose stories are checked")

// gameNumbers returns the numbers of the games to check. A short run checks only the last.
func gameNumbers() (numbers []int) {
	for number := range *numGames {
		if !testing.Short() || number == *numGames-1 {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A reviewed is a game with its review. It answers questions about the game from the rules and the true ranks.
type reviewed struct {
	record *record.Record
	replay *record.Replay
	job    *study.ReviewJob
	review engine.Review
	stepOf map[int]int // the index of each move's step, by the move's number
}

func newReviewed(t *testing.T, r *record.Record, sims int) *reviewed {
	g := &reviewed{record: r, replay: must(r.Replay()), stepOf: map[int]int{}}
	g.job = must(must(study.New(r, false)).NewReviewJob(study.AllSeats))
	g.review = must(g.job.Run(t.Context(), engine.Limits{Sims: sims}, 1, nil))
	for i, step := range r.Steps {
		if step.Verb == table.Move {
			g.stepOf[len(g.stepOf)+1] = i
		}
	}
	return g
}

func (g *reviewed) event(number int) table.Event { return g.replay.Events()[g.stepOf[number]] }

func (g *reviewed) isSameSide(a, b int) bool {
	ally, hasAlly := g.record.Game.Traits().Allies[a]
	return a == b || hasAlly && ally == b
}

// isExplained reports whether a move's fact is the one that its player could have been given in that position.
func (g *reviewed) isExplained(m story.Move) bool {
	steps := g.stepOf[m.Number-1] + 1
	if step, wasMade := g.stepOf[m.Number]; wasMade {
		steps = step
	}
	mirror := &table.Mirror{State: *g.replay.StateAt(steps, m.Seat), Events: g.replay.Events()[:steps]}
	_, err := g.replay.RecordAt(steps).Match.Clone().Apply(table.Step{Verb: table.Move, Move: m.Move})
	voice := explain.NewVoice(i18n.Language{}, nil, explain.Nobody)
	return err == nil && *mirror.View.Turn == m.Seat &&
		(m.Fact == nil || m.Fact.Describe(voice) == must(explain.NewPosition(mirror)).Explain(m.Move).Describe(voice))
}

// provedForMover asks the solver, with another seed and more work, about the role on turn after some moves.
func (g *reviewed) provedForMover(t *testing.T, movesMade int) bot.Proof {
	game := must(games.JadeOf(g.replay.StateAt(movesMade, table.Onlooker)))
	return must(bot.New(bot.Hard, 99).Analyse(t.Context(), game, bot.Limits{Sims: 4000}, nil)).Proof
}

func (g *reviewed) fight(number int) story.Fight {
	board := samplewar.BoardOf(g.replay.StateAt(g.stepOf[number], table.Referee))
	report := games.ReportOf(g.event(number))
	piece := func(at fourstate.Point) explain.Piece {
		return explain.Piece{Seat: board.Pieces[at].Seat, Kinds: 1 << board.Pieces[at].Kind, At: at}
	}
	return story.Fight{
		Number: number, Attacker: piece(report.Move.From), Defender: piece(report.Move.To), Outcome: report.Outcome,
	}
}

// dead returns the pieces of a seat's side, and those of the other side, that fights removed in some moves.
func (g *reviewed) dead(seat, from, to int) (own, other []explain.Piece) {
	for number := from; number <= to; number++ {
		fight := g.fight(number)
		if fight.Outcome == fourstate.Moves {
			continue
		}
		for _, piece := range fight.Dead() {
			if g.isSameSide(int(piece.Seat), seat) {
				own = append(own, piece)
			} else {
				other = append(other, piece)
			}
		}
	}
	return own, other
}

func areSame(a, b []explain.Piece) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(p explain.Piece) bool { return !slices.Contains(b, p) })
}

// wasDefeated reports whether a seat was defeated by a move, or between it and the next.
func (g *reviewed) wasDefeated(seat, number int) bool {
	end, hasNext := g.stepOf[number+1]
	if !hasNext {
		end = len(g.record.Steps)
	}
	return !g.replay.RecordAt(g.stepOf[number]).Match.Defeated(seat) && g.replay.RecordAt(end).Match.Defeated(seat)
}

// holds checks one claim of a story.
func (g *reviewed) holds(t *testing.T, s *story.Story, claim story.Claim) bool {
	switch c := claim.(type) {
	case story.Played:
		return g.event(c.Number).Move == c.Move.Move && g.isExplained(c.Move)
	case story.Better:
		v := g.review.Moves[c.Number-1]
		return v.Best == c.Move.Move && v.Cost() > 0 && g.isExplained(c.Move)
	case story.Allowed:
		_, wasAnswered := g.stepOf[c.Number]
		return c.WasPlayed == (wasAnswered && g.event(c.Number).Move == c.Move.Move) && g.isExplained(c.Move)
	case story.NoMistake:
		return !slices.ContainsFunc(g.review.Moves[c.From-1:c.To], func(v engine.Verdict) bool {
			return g.isSameSide(v.Seat, c.Seat) && v.Mark != ""
		})
	case story.Comeback:
		v := g.review.Moves[c.Number-1]
		return v.Seat == c.Seat && !g.isSameSide(c.Seat, s.Seat) && v.ChanceAfter < v.Chance
	case story.Chain:
		chain := must(games.JadeOf(g.replay.StateAt(c.Number-1, table.Onlooker))).ChainAt(c.Group.Cells[0])
		return chain.Stone == c.Group.Stone && c.Group.Sides.Has(chain.Sides) &&
			(c.Group.UsesBridges || c.Group.Sides == chain.Sides)
	case story.Proof:
		return g.provedForMover(t, c.Number) == bot.Win && (!c.WasWon || g.provedForMover(t, c.Number-1) == bot.Win)
	case story.Resignation:
		next := g.record.Steps[g.stepOf[c.Number]+1]
		return next.Verb == table.Surrender && next.Seat == c.Seat && !c.IsOnTime
	case story.Defeat:
		return g.wasDefeated(c.Seat, c.Number)
	case story.Fight:
		return c == g.fight(c.Number) && c.Outcome != fourstate.Moves
	case story.Outcome:
		return c.Fight == g.fight(c.Number) && c.Outcome != fourstate.Moves
	case story.Odds:
		position := must(explain.NewWarPosition(g.job.Before(c.Number - 1)))
		report := games.ReportOf(g.event(c.Number))
		return c.Seat == int(report.Seat) &&
			math.Abs(position.OutcomeChance(report.Move, report.Outcome)-c.Chance) < 0.001
	case story.Threat:
		return samplewar.BoardOf(g.replay.StateAt(g.stepOf[c.Number]+1, table.Referee)).CanTakeFlag(c.Route)
	case story.Losses:
		lost, taken := g.dead(c.Seat, c.From, c.To)
		return areSame(c.Lost, lost) && areSame(c.Taken, taken)
	case story.NoFights:
		lost, taken := g.dead(0, c.From, c.To)
		return len(lost)+len(taken) == 0
	case story.Course:
		won := slices.Contains(g.record.State(table.Onlooker).View.Winners, c.Seat)
		return won == (c.Result == story.Won) && (c.Number == story.NoLead || s.Chances.After(c.Number) > 0.5)
	case story.Danger:
		return c.Chance == slices.Min(s.Chances.Values) && c.Chance == s.Chances.After(c.Number)
	case story.TurningPoint:
		return c.IsGain() == (s.Result == story.Won)
	}
	_, isSlide := claim.(story.Slide)
	return isSlide
}

// checkMoments checks that the moments are in order, have the right causes, and explain the result.
func (g *reviewed) checkMoments(t *testing.T, s *story.Story) {
	round := 1
	if traits := g.record.Game.Traits(); traits.HasSecrets() {
		round = len(traits.Seats)
	}
	steepest, steepestTold, covered, previous := 0.0, 0.0, 0.0, 0
	for end := round; end <= s.Chances.LastMove(); end++ {
		fall := s.Chances.After(end-round) - s.Chances.After(end)
		steepest = max(steepest, fall)
		if slices.ContainsFunc(s.Moments, func(m story.Moment) bool { return m.From <= end-round+1 && end <= m.To }) {
			steepestTold = max(steepestTold, fall)
		}
	}
	for _, m := range s.Moments {
		covered += m.Before - m.After
		isBlamedRightly := m.Cause != story.Mistake || g.isSameSide(m.Seat, s.Seat) != m.IsGain()
		hasLesson := slices.ContainsFunc(slices.Concat(lessons.Jade, lessons.War), func(l lessons.Lesson) bool {
			return l.Title == m.Lesson
		})
		if m.From <= previous || m.To < m.From || !isBlamedRightly || len(m.Claims) == 0 ||
			m.Lesson != "" && !hasLesson {
			t.Errorf("a wrong moment: %+v", m)
		}
		previous = m.To
	}
	if len(s.Moments) > story.MaxMoments || steepestTold < steepest && (s.Result == story.Lost || steepest >= 0.04) {
		t.Errorf("%d moments tell of a fall of %.2f, and the steepest is %.2f", len(s.Moments), steepestTold, steepest)
	}
	if best := slices.Max(s.Chances.Values); s.Result == story.Lost && covered < best/2 {
		t.Errorf("the moments cover %.2f of %.2f", covered, best)
	}
}

// checkStories checks the story of every side, in both languages. It returns the number of claims.
func (g *reviewed) checkStories(t *testing.T) (count int) {
	for _, seat := range g.record.Game.Traits().Seats[:2] {
		s := must(g.job.Story(g.review, seat))
		g.checkMoments(t, s)
		claims := slices.Clone(s.Summary)
		for _, m := range s.Moments {
			claims = append(claims, m.Claims...)
		}
		for _, claim := range claims {
			english := claim.Sentence(explain.NewVoice(i18n.Language{}, nil, seat))
			chinese := claim.Sentence(explain.NewVoice(i18n.Chinese(), nil, seat))
			if !g.holds(t, s, claim) || !strings.HasSuffix(chinese, "。") || strings.Contains(english+chinese, "%!") {
				t.Errorf("this is wrong: %s %s", english, chinese)
			}
		}
		count += len(claims)
	}
	return count
}

// jadeGame returns a game between two weak bots. One in five ends with a resignation.
func jadeGame(t *testing.T, number int) *record.Record {
	rng := rand.New(rand.NewPCG(uint64(number), 3))
	size := []jade.Size{{Rows: 5, Cols: 6}, {Rows: 6, Cols: 8}, {Rows: 8, Cols: 11}}[number%3]
	game := must(jade.New(jade.Rules{Size: size}))
	player := bot.New(bot.Numbered(2+number%5), rng.Uint64())
	file := fmt.Sprintln("size", size)
	for len(game.Legal()) > 0 {
		if number%5 == 2 && game.Played() == size.Cols {
			file += "resign 1\n"
			break
		}
		move := must(player.Move(t.Context(), game, bot.Limits{}))
		must(0, game.Play(move))
		file += fmt.Sprintln(move)
	}
	return must(record.Parse([]byte(file)))
}

func TestEverySentenceOfAJadeStoryIsTrue(t *testing.T) {
	t.Parallel()
	claims := 0
	for _, number := range gameNumbers() {
		t.Run(
			fmt.Sprint(number),
			func(t *testing.T) { claims += newReviewed(t, jadeGame(t, number), 60).checkStories(t) },
		)
	}
	t.Log(claims, "claims")
}

func TestEverySentenceOfAWarStoryIsTrue(t *testing.T) {
	t.Parallel()
	claims := 0
	for _, number := range gameNumbers() {
		t.Run(
			fmt.Sprint(number),
			func(t *testing.T) { claims += newReviewed(t, samplewar.Play(number), 8).checkStories(t) },
		)
	}
	t.Log(claims, "claims")
}

// tell returns the story of a game of Jade in which the engine saw the given chances for Cross, and no mistakes.
func tell(chances []float64, seat int) *story.Story {
	game := must(jade.New(jade.Rules{Size: jade.Size{Rows: 9, Cols: 11}, First: jade.Cross}))
	file := ""
	var review engine.Review
	for i := range chances[1:] {
		move := game.Legal()[i%2]
		v := engine.Verdict{Number: i + 1, Seat: i % 2, Move: move.String(), Best: move.String()}
		v.Chance, v.ChanceAfter = chances[i], chances[i+1]
		if v.Seat == 1 {
			v.Chance, v.ChanceAfter = 1-v.Chance, 1-v.ChanceAfter
		}
		review.Moves = append(review.Moves, v)
		must(0, game.Play(move))
		file += fmt.Sprintln(move)
	}
	tree := must(study.New(must(record.Parse([]byte(file+"resign 0\n"))), false))
	return must(must(tree.NewReviewJob(study.AllSeats)).Story(review, seat))
}

func spansOf(s *story.Story) (spans [][2]int) {
	for _, m := range s.Moments {
		spans = append(spans, [2]int{m.From, m.To})
	}
	return spans
}

func TestASlowSlideIsOneMoment(t *testing.T) {
	chances := []float64{0.8, 0.8, 0.8}
	for i := range 26 {
		chances = append(chances, 0.77-0.03*float64(i))
	}
	s := tell(chances, 0)
	if m := s.Moments[0]; len(s.Moments) != 1 || m.Cause != story.Outplayed || m.Before-m.After < 0.5 {
		t.Errorf("the moments are %+v", s.Moments)
	}
}

func TestAWinnerIsToldHowTheyWonAndWhereTheyNearlyDidNot(t *testing.T) {
	s := tell([]float64{0.5, 0.5, 0.9, 0.9, 0.9, 0.05, 0.05, 0.02, 0.02}, 1)
	summary := story.Text(explain.NewVoice(i18n.Language{}, nil, 1), s.Summary)
	const want = "You had the lead from move 5 on, and won. " +
		"It nearly went the other way: after move 2 the chance was 10%."
	if !slices.Equal(spansOf(s), [][2]int{{2, 2}, {5, 5}}) || s.Moments[0].IsGain() || summary != want {
		t.Errorf("the story is %q, with the moments %v", summary, spansOf(s))
	}
}
