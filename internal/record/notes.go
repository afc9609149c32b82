package record

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/table"
)

// The limits of a study.
const (
	MaxComment = 1000 // characters
	MaxDepth   = 1000 // variations inside each other
)

// The comments that are read back. Each is a line of its own.
const (
	abandonedComment = "# abandoned: a player fled, and the game has no result"
	givenComment     = "# the order of the stones above is made up"
	studyComment     = "# a study"
	resultComment    = "# result: "
	botComment       = "# seat %d is played by the %s bot"
)

var likeBotComment = regexp.MustCompile(`^# seat (\d) is played by the (easy|normal|hard) bot$`)

var (
	errLoneVariation = i18n.Errorf("a variation must follow the move that it replaces")
	errNotOpen       = i18n.Errorf("there is no variation for this } to close")
	errNotClosed     = i18n.Errorf("this variation has no } to close it")
	errTooDeep       = i18n.Errorf("there are more than %d variations inside each other", MaxDepth)
)

// A Line is some steps, and what a study says of them.
type Line struct {
	Steps []table.Step
	// Comments are keyed by how many of the steps come before them.
	Comments map[int]string
	// Variations are keyed by the index of the step that they replace.
	Variations map[int][]Line
}

// Comment adds to what is said after the steps so far.
func (l *Line) Comment(said string) {
	earlier := l.Comments[len(l.Steps)]
	if said = strings.TrimSpace(text.Clean(said, MaxComment)); said == "" || len(earlier) > MaxComment {
		return
	}
	if l.Comments == nil {
		l.Comments = map[int]string{}
	}
	l.Comments[len(l.Steps)] = strings.TrimSpace(earlier + " " + said)
}

// Vary adds a variation in place of the last step.
func (l *Line) Vary(other Line) {
	if l.Variations == nil {
		l.Variations = map[int][]Line{}
	}
	l.Variations[len(l.Steps)-1] = append(l.Variations[len(l.Steps)-1], other)
}

// An outer line is one that the parser has left for a variation.
type outer struct {
	line          Line
	match, before table.Match
	opened        int // the number of the line with the brace
}

func (p *parser) openVariation() error {
	r := p.record
	switch {
	case p.before == nil:
		return errLoneVariation
	case len(p.outer) == MaxDepth:
		return errTooDeep
	}
	p.outer = append(p.outer, outer{r.Line, r.Match, p.before, p.number})
	r.Line, r.Match, p.before = Line{}, p.before.Clone(), nil
	return nil
}

func (p *parser) closeVariation() error {
	if len(p.outer) == 0 {
		return errNotOpen
	}
	r, left := p.record, p.outer[len(p.outer)-1]
	variation := r.Line
	r.Line, r.Match, p.before, p.outer = left.line, left.match, left.before, p.outer[:len(p.outer)-1]
	if len(variation.Steps) > 0 {
		r.Vary(variation)
	}
	return nil
}

// readComment takes a line that starts with #.
func (p *parser) readComment(line string) {
	switch bot := likeBotComment.FindStringSubmatch(lineStart(line)); {
	case bot != nil:
		if seat, _ := strconv.Atoi(bot[1]); seat < table.MaxSeats {
			p.bots[seat] = table.Display("bot:" + bot[2])
		}
	case line == studyComment:
		p.study = true
	case line == givenComment && p.record != nil && p.outer == nil:
		p.record.Given = len(p.record.Steps)
	case line == abandonedComment, strings.HasPrefix(line, resultComment):
	case p.record == nil:
		p.preface.Comment(strings.TrimPrefix(line[1:], "#"))
	default:
		p.record.Comment(strings.TrimPrefix(line[1:], "#"))
	}
}

// Result returns the line that ends the file of a finished game, and "" for any other.
func (r *Record) Result() string {
	if _, playing := r.Match.Turn(); playing {
		return ""
	}
	state := r.State(table.Onlooker)
	var winners []string
	for _, seat := range state.View.Winners {
		winners = append(winners, fmt.Sprintf("seat %d (%s)", seat, state.Player(seat).Name))
	}
	if winners == nil {
		return resultComment + "a draw\n"
	}
	return resultComment + "won by " + strings.Join(winners, " and ") + "\n"
}

// Annotated returns r as a game file with its comments, variations and result.
func (r *Record) Annotated() string {
	var b strings.Builder
	b.WriteString(r.head(r.Variations != nil))
	if r.Study {
		b.WriteString(studyComment + "\n")
	}
	if preface := r.Comments[0]; preface != "" {
		// The second # keeps it from being taken for one of the comments that are read back.
		b.WriteString("## " + preface + "\n")
	}
	r.write(&b, r.Line, 0)
	return b.String() + r.foot() + r.Result()
}

func (r *Record) write(b *strings.Builder, l Line, depth int) {
	const deepestIndent = 10
	indent := strings.Repeat("  ", min(depth, deepestIndent))
	for i := range l.Steps {
		b.WriteString(indent + strings.TrimSuffix(Lines(r.Sitting.Setup, l.Steps[i:i+1]), "\n"))
		if said := l.Comments[i+1]; said != "" {
			b.WriteString("  # " + said)
		}
		b.WriteByte('\n')
		if depth == 0 && i+1 == r.Given {
			b.WriteString(givenComment + "\n")
		}
		for _, other := range l.Variations[i] {
			b.WriteString(indent + "{\n")
			r.write(b, other, depth+1)
			b.WriteString(indent + "}\n")
		}
	}
}
