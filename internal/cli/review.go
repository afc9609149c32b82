package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/engine"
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
	if a.flags.json {
		return a.printJSON(review)
	}
	lang := a.language()
	summary := formatReviewSummary(lang, review, rec.State(table.Onlooker))
	return a.print(formatReviewedMoves(lang, review) + "\n" + summary)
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
		notes = append(notes, lang.T("best was %s, which %s", move.Best, lang.Translate(move.Reason)))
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

// formatReviewSummary returns the lines that follow the list of moves. It takes the players' names from state.
func formatReviewSummary(lang i18n.Language, review engine.Review, state *table.State) string {
	var mistakes []string
	for _, move := range review.Moves {
		if !move.Skipped && move.Mark != "" {
			mistakes = append(mistakes, fmt.Sprintf("%d%s (%s)", move.Number, move.Mark, state.Player(move.Seat).Name))
		}
	}
	lines := []string{lang.T("Mistakes: %s.", cmp.Or(strings.Join(mistakes, ", "), lang.T("none that is clear")))}
	if review.ProvedFrom > 0 {
		lines = append(lines, lang.T("The game is proved from move %d.", review.ProvedFrom))
	}
	if evaluated := review.NumEvaluated(); evaluated < len(review.Moves) {
		lines = append(lines,
			lang.T("The game is long, so only %d of its %d moves were weighed.", evaluated, len(review.Moves)),
			lang.T("With -time or -sims, every move is weighed."))
	}
	return strings.Join(lines, "\n") + "\n"
}
