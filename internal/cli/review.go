package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"jadewar/internal/base/i18n"
	"jadewar/internal/engine"
	"jadewar/internal/learning/explain"
	"jadewar/internal/learning/story"
	"jadewar/internal/learning/study"
	"jadewar/table"
)

// review implements "jadewar review FILE".
func (a *app) review(args []string) error {
	rec, seat, err := a.readGameForAnalysis(args[0])
	if err != nil {
		return err
	}
	tree, err := study.New(rec, false /* live */)
	if err != nil {
		return err
	}
	job, err := tree.NewReviewJob(seat)
	if err != nil {
		return err
	}
	var onProgress func(engine.Review, float64)
	if isTerminal(a.stderr) {
		onProgress = func(_ engine.Review, fractionDone float64) { a.drawProgressBar(fractionDone) }
	}
	review, err := job.Run(a.ctx, a.flags.limits, a.flags.seed, onProgress)
	if onProgress != nil {
		a.eraseProgressBar()
	}
	if err != nil {
		return err
	}
	account, err := job.Story(review, seat)
	if err != nil {
		return err
	}
	lang := a.language()
	if a.flags.json {
		lang = i18n.Language{}
	}
	// Without -as, the reader may be anyone, so nobody is "you".
	voice := explain.NewVoice(lang, rec.State(table.Onlooker).Players, seat)
	review.Moves, err = explainMoves(voice, job, review, seat, a.flags.json)
	if err != nil {
		return err
	}
	if a.flags.json {
		return a.printJSON(newReviewJSON(voice, review, account))
	}
	return a.print(
		formatStory(voice, account) + "\n" + formatReviewedMoves(lang, review) + formatReviewNotes(lang, review),
	)
}

// explainMoves returns the verdicts on a seat's moves, or on those of all seats. It gives a reason for the best move
// wherever the played one is marked, or everywhere if withAllReasons is true.
func explainMoves(
	voice explain.Voice, job *study.ReviewJob, review engine.Review, seat int, withAllReasons bool,
) ([]engine.Verdict, error) {
	verdicts := []engine.Verdict{}
	for i, v := range review.Moves {
		if seat != study.AllSeats && v.Seat != seat {
			continue
		}
		if !v.Skipped && (withAllReasons || v.Mark != "") {
			position, err := explain.NewPosition(job.Before(i))
			if err != nil {
				return nil, err
			}
			v.Reason = explain.Reason(voice, position, v.Best, engine.Outlook(v.Proved, v.Proved))
		}
		verdicts = append(verdicts, v)
	}
	return verdicts, nil
}

// reviewJSON is what "jadewar review -json" prints.
type reviewJSON struct {
	engine.Review
	Summary string       `json:"summary"`
	Moments []momentJSON `json:"moments"`
}

type momentJSON struct {
	From   int         `json:"from"`
	To     int         `json:"to"`
	Seat   int         `json:"seat"`
	Cause  story.Cause `json:"cause"`
	Before float64     `json:"before"`
	After  float64     `json:"after"`
	Text   string      `json:"text"`
	Lesson string      `json:"lesson,omitempty"`
}

func newReviewJSON(voice explain.Voice, review engine.Review, s *story.Story) reviewJSON {
	out := reviewJSON{Review: review, Summary: story.Text(voice, s.Summary), Moments: []momentJSON{}}
	for _, m := range s.Moments {
		out.Moments = append(out.Moments, momentJSON{
			From: m.From, To: m.To, Seat: m.Seat, Cause: m.Cause,
			Before: engine.RoundChance(m.Before), After: engine.RoundChance(m.After),
			Text: story.Text(voice, m.Claims), Lesson: voice.Translate(m.Lesson),
		})
	}
	return out
}

// formatStory returns the summary and the numbered moments, each as a paragraph.
func formatStory(voice explain.Voice, s *story.Story) string {
	const width, indent = 80, "   "
	text := ansi.Wrap(story.Text(voice, s.Summary), width, "") + "\n"
	for i, m := range s.Moments {
		text += fmt.Sprintf("\n%d. %s  %s  %s\n", i+1, m.Heading(voice), m.Label(voice), m.Change())
		body := ansi.Wrap(story.Text(voice, m.Claims), width-len(indent), "")
		if m.Lesson != "" {
			body += "\n" + voice.T("Lesson: %s", voice.Translate(m.Lesson))
		}
		text += indent + strings.ReplaceAll(body, "\n", "\n"+indent) + "\n"
	}
	return text
}

func (a *app) drawProgressBar(fractionDone float64) {
	const width = 40
	_, _ = fmt.Fprintf(a.stderr, "\r[%-*s]", width, strings.Repeat("#", int(width*fractionDone)))
}

func (a *app) eraseProgressBar() {
	const eraseLine = "\r\x1b[K"
	_, _ = fmt.Fprint(a.stderr, eraseLine)
}

// formatReviewedMoves lists each move with its player's chance of winning before and after it.
func formatReviewedMoves(lang i18n.Language, review engine.Review) string {
	var list columns
	list.addRow("", lang.T("seat"), lang.T("move|a column's heading"), lang.T("before"), lang.T("after"))
	for _, move := range review.Moves {
		number := strconv.Itoa(move.Number)
		seat := strconv.Itoa(move.Seat)
		if move.Skipped {
			list.addRow(number, seat, move.Move)
			continue
		}
		notation := move.Move + string(move.Mark)
		if move.Fight != nil {
			notation += " " + move.Outcome
		}
		before := engine.FormatEvaluation(lang, move.Chance, move.Proved)
		after := engine.FormatEvaluation(lang, move.ChanceAfter, move.ProvedAfter)
		list.addRow(number, seat, notation, before, after, formatMoveNotes(lang, move))
	}
	return list.String()
}

// formatMoveNotes returns the remarks on a move: what was better if it is a mistake, and how any fight went.
func formatMoveNotes(lang i18n.Language, move engine.Verdict) string {
	var notes []string
	if move.Mark != "" {
		best := move.Best
		if move.Reason != "" {
			best = lang.T("%s, which %s", best, move.Reason)
		}
		notes = append(notes, lang.T("best was %s", best))
		if len(move.Line) > 0 {
			notes = append(notes, lang.T("then %s", strings.Join(move.Line, ", ")))
		}
	}
	if fight := move.Fight; fight != nil {
		if fight.Luck != "" {
			label := lang.T("bad luck")
			if fight.Luck == engine.Lucky {
				label = lang.T("good luck")
			}
			chance := engine.FormatPercent(fight.OutcomeChance)
			notes = append(notes, lang.T("%s: %s of such attacks go so", label, chance))
		}
		if fight.Defender != "" {
			notes = append(notes, lang.T("it met %s", fight.Defender))
		}
	}
	return strings.Join(notes, "; ")
}

// formatReviewNotes returns the lines that follow the list of moves, after a blank one. It returns "" if there are
// none.
func formatReviewNotes(lang i18n.Language, review engine.Review) string {
	var lines []string
	if review.ProvedFrom > 0 {
		lines = append(lines, lang.T("The game is proved from move %d.", review.ProvedFrom))
	}
	if evaluated := review.NumEvaluated(); evaluated < len(review.Moves) {
		lines = append(lines,
			lang.T("The game is long, so only %d of its %d moves were weighed.", evaluated, len(review.Moves)),
			lang.T("With -time or -sims, every move is weighed."))
	}
	if len(lines) == 0 {
		return ""
	}
	return "\n" + strings.Join(lines, "\n") + "\n"
}
