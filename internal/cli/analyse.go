package cli

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/internal/engine"
	"jadewar/internal/game/record"
	"jadewar/internal/learning/explain"
	"jadewar/internal/learning/study"
	"jadewar/table"
)

// This file has the commands that ask the engine about the last position of a game.

const defaultAnalysisTime = time.Second

// hint implements "jadewar hint FILE".
func (a *app) hint(args []string) error {
	path := args[0]
	if err := checkLimits(a.flags.limits); err != nil {
		return err
	}
	rec, err := a.readGame(path)
	if err != nil {
		return err
	}
	seat, inProgress := rec.Match.Turn()
	if !inProgress {
		return i18n.Errorf("%s: the game is over, so there is no move to make", path)
	}
	if rec.Match.Stuck() {
		return a.println(fmt.Sprintf("%s %d", table.Skip, seat))
	}
	knowledge, err := seatKnowledge(rec, seat)
	if err != nil {
		return err
	}
	move, outlook, err := engine.Hint(a.ctx, knowledge, a.flags.level, a.flags.limits, a.flags.seed)
	if err != nil {
		return err
	}
	// The reason is only for people. A script gets just the move.
	if !isTerminal(a.stdout) {
		return a.println(move)
	}
	position, err := explain.NewPosition(knowledge)
	if err != nil {
		return err
	}
	voice := explain.NewVoice(a.language(), knowledge.Players, seat)
	if reason := explain.Reason(voice, position, move, outlook); reason != "" {
		move += "  # " + reason
	}
	return a.println(move)
}

// analyse implements "jadewar analyse FILE".
func (a *app) analyse(args []string) error {
	rec, seat, err := a.readGameForAnalysis(args[0])
	if err != nil {
		return err
	}
	if seat == study.AllSeats {
		seat, _ = rec.Match.Turn()
	}
	knowledge, err := seatKnowledge(rec, seat)
	if err != nil {
		return err
	}
	limits := a.flags.limits
	limits.Time = cmp.Or(limits.Time, defaultAnalysisTime)
	analysis, err := engine.Analyse(a.ctx, knowledge, limits, a.flags.seed, nil /* no progress reports */)
	if err != nil {
		return err
	}
	lang := a.language()
	if a.flags.json {
		lang = i18n.Language{}
	}
	position, err := explain.NewPosition(knowledge)
	if err != nil {
		return err
	}
	voice := explain.NewVoice(lang, knowledge.Players, seat)
	for i, choice := range analysis.Moves {
		analysis.Moves[i].Reason = explain.Reason(voice, position, choice.Move, choice.Reason)
	}
	if a.flags.json {
		return a.printJSON(analysis)
	}
	summary := formatEvaluation(lang, analysis, knowledge.Over())
	return a.print(summary + "\n" + formatBestMoves(lang, analysis) + formatHiddenPieces(lang, analysis))
}

func checkLimits(limits engine.Limits) error {
	switch {
	case limits.Time < 0 || limits.Sims < 0:
		return usagef("-time and -sims cannot be negative")
	case limits.Time > 0 && limits.Sims > 0:
		return usagef("give -time or -sims, not both")
	default:
		return nil
	}
}

// readGameForAnalysis checks the flags of analyse and review, and reads the game. It also returns the seat given with
// -as, or study.AllSeats if there is none.
func (a *app) readGameForAnalysis(path string) (rec *record.Record, seat int, err error) {
	if err := checkLimits(a.flags.limits); err != nil {
		return nil, 0, err
	}
	seat = study.AllSeats
	if a.flags.viewer != "" {
		seat, err = parseSeat(text.Fold(a.flags.viewer))
		if err != nil {
			return nil, 0, usagef("-as: %s", err)
		}
	}
	rec, err = a.readGame(path)
	if err != nil {
		return nil, 0, err
	}
	if seat == study.AllSeats {
		// Choosing a seat automatically could reveal an opponent's hidden pieces.
		if rec.HasHiddenInfo() {
			return nil, 0, usagef("this war is not over: say whose knowledge to use, with -as=SEAT")
		}
		return rec, seat, nil
	}
	if err := checkSeatPlays(rec, seat, path); err != nil {
		return nil, 0, err
	}
	return rec, seat, nil
}

// seatKnowledge returns what one seat knows of a game: its view of the position, and the public events.
func seatKnowledge(rec *record.Record, seat int) (*table.Mirror, error) {
	replay, err := rec.Replay()
	if err != nil {
		return nil, err
	}
	return &table.Mirror{State: *rec.State(seat), Events: replay.Events()}, nil
}

// formatEvaluation returns a sentence that gives the seat's chance of winning, or the result of the game.
func formatEvaluation(lang i18n.Language, analysis engine.Analysis, gameOver bool) string {
	seat := analysis.Seat
	switch {
	case gameOver && analysis.Proved == engine.Win:
		return lang.T("Seat %d has won.", seat)
	case gameOver && analysis.Proved == engine.Loss:
		return lang.T("Seat %d has lost.", seat)
	case gameOver:
		return lang.T("Seat %d has drawn.", seat)
	case analysis.Proved == engine.Win:
		return lang.T("Seat %d has a proved win.", seat)
	case analysis.Proved == engine.Loss:
		return lang.T("Seat %d has a proved loss.", seat)
	default:
		return lang.T("Seat %d's chance of winning is %s.", seat, engine.FormatPercent(analysis.Chance))
	}
}

// formatBestMoves lists the best moves after a blank line. It returns "" if there are none.
func formatBestMoves(lang i18n.Language, analysis engine.Analysis) string {
	const maxMoves = 5
	if len(analysis.Moves) == 0 {
		return ""
	}
	var list columns
	list.addRow(lang.T("move|a column's heading"), lang.T("chance"), lang.T("which"), lang.T("and then"))
	for _, candidate := range analysis.Moves[:min(len(analysis.Moves), maxMoves)] {
		chance := engine.FormatEvaluation(lang, candidate.Chance, candidate.Proved)
		list.addRow(candidate.Move, chance, candidate.Reason, strings.Join(candidate.Line, ", "))
	}
	return "\n" + list.String()
}

// formatHiddenPieces lists the most likely kinds of each face-down piece, after a blank line. It returns "" if no
// piece is hidden.
func formatHiddenPieces(lang i18n.Language, analysis engine.Analysis) string {
	const maxKinds = 4
	if len(analysis.Odds) == 0 {
		return ""
	}
	var list columns
	list.addRow(lang.T("face down|a column's heading"), lang.T("most likely"))
	for _, piece := range analysis.Odds {
		var kinds []string
		for _, kind := range piece.KindsByChance()[:min(len(piece.Kinds), maxKinds)] {
			kinds = append(kinds, fmt.Sprintf("%s: %4s", kind, engine.FormatPercent(piece.Kinds[kind])))
		}
		list.addRow(piece.At, strings.Join(kinds, "  "))
	}
	return "\n" + list.String()
}
