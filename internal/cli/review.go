package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/engine"
	"jadewar/internal/learning/study"
	"jadewar/table"
)

func (r *run) review(args []string) error {
	rec, seat, err := r.readAs(args[0])
	if err != nil {
		return err
	}
	tree, err := study.New(rec, false)
	if err != nil {
		return err
	}
	job, err := tree.NewJob(seat)
	if err != nil {
		return err
	}
	var progress func(engine.Review, float64)
	if isTerminal(r.err) {
		const width = 40
		progress = func(_ engine.Review, done float64) {
			_, _ = fmt.Fprintf(r.err, "\r[%-*s]", width, strings.Repeat("#", int(width*done)))
		}
	}
	review, err := job.Run(r.ctx, r.flags.limits, r.flags.seed, progress)
	if progress != nil {
		_, _ = fmt.Fprint(r.err, "\r\x1b[K")
	}
	switch {
	case err != nil:
		return err
	case r.flags.json:
		return json.NewEncoder(r.out).Encode(review)
	}
	return r.print(describeReview(r.language(), review, rec.State(table.Onlooker)))
}

func describeReview(l i18n.Language, review engine.Review, s *table.State) string {
	var out columns
	var marked []string
	out.add("", l.T("seat"), l.T("move|a column's heading"), l.T("before"), l.T("after"))
	for _, v := range review.Moves {
		if v.Skipped {
			out.add(strconv.Itoa(v.Number), strconv.Itoa(v.Seat), v.Move)
			continue
		}
		var notes []string
		if v.Mark != "" {
			marked = append(marked, fmt.Sprintf("%d%s (%s)", v.Number, v.Mark, s.Player(v.Seat).Name))
			notes = append(notes, l.T("best was %s, which %s", v.Best, l.Phrase(v.Reason)))
		}
		if v.Mark != "" && len(v.Line) > 0 {
			notes = append(notes, l.T("then %s", strings.Join(v.Line, ", ")))
		}
		if f := v.Fight; f != nil && f.Luck != "" {
			notes = append(notes, l.T("%s: %s of such attacks go so", map[engine.Luck]string{engine.Lucky: l.T("good luck"), engine.Unlucky: l.T("bad luck")}[f.Luck], engine.Percent(f.Odds)))
		}
		if f := v.Fight; f != nil && f.Met != "" {
			notes = append(notes, l.T("it met %s", f.Met))
		}
		played := v.Move + string(v.Mark)
		if v.Fight != nil {
			played += " " + v.Outcome
		}
		out.add(strconv.Itoa(v.Number), strconv.Itoa(v.Seat), played, engine.Standing(l, v.Chance, v.Proved), engine.Standing(l, v.After, v.ProvedAfter), strings.Join(notes, "; "))
	}
	summary := "\n" + l.T("Mistakes: %s.", cmp.Or(strings.Join(marked, ", "), l.T("none that is clear"))) + "\n"
	if review.ProvedFrom > 0 {
		summary += l.T("The game is proved from move %d.", review.ProvedFrom) + "\n"
	}
	if weighed := review.Weighed(); weighed < len(review.Moves) {
		summary += l.T("The game is long, so only %d of its %d moves were weighed.", weighed, len(review.Moves)) + "\n"
		summary += l.T("With -time or -sims, every move is weighed.") + "\n"
	}
	return out.String() + summary
}
