package record

import (
	"jadewar/internal/base/i18n"
	"jadewar/table"
)

// MaxDepth is how many variations may be inside each other.
const MaxDepth = 1000

var (
	errLoneVariation = i18n.Errorf("a variation must follow the move that it replaces")
	errNotOpen       = i18n.Errorf("there is no variation for this } to close")
	errNotClosed     = i18n.Errorf("this variation has no } to close it")
	errTooDeep       = i18n.Errorf("there are more than %d variations inside each other", MaxDepth)
)

// A Line is some steps, with their comments and variations.
type Line struct {
	Steps []table.Step
	// Comments are keyed by how many of the steps come before them. A comment may have several lines.
	Comments map[int]string
	// Variations are keyed by the index of the step that they replace.
	Variations map[int][]Line
}

// SetComment sets the comment that follows the steps so far. It does nothing if the comment is empty.
func (l *Line) SetComment(comment string) {
	if comment == "" {
		return
	}
	if l.Comments == nil {
		l.Comments = map[int]string{}
	}
	l.Comments[len(l.Steps)] = comment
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
	comment       *commentBuilder
	match, before table.Match
	opened        int // the number of the line with the brace
}

// A closedVariation is one whose closing brace is the last thing that the parser has read.
type closedVariation struct {
	line    *Line
	comment *commentBuilder
}

func (p *parser) openVariation() error {
	r := p.record
	switch {
	case p.before == nil:
		return errLoneVariation
	case len(p.outer) == MaxDepth:
		return errTooDeep
	}
	p.outer = append(p.outer, outer{r.Line, p.comment, r.Match, p.before, p.number})
	r.Line = Line{}
	r.Match = p.before.Clone()
	p.before = nil
	p.startComment()
	return nil
}

func (p *parser) closeVariation() error {
	if len(p.outer) == 0 {
		return errNotOpen
	}
	r := p.record
	variation := r.Line
	lastComment := p.comment
	left := p.outer[len(p.outer)-1]
	p.outer = p.outer[:len(p.outer)-1]
	r.Line = left.line
	r.Match = left.match
	p.before = left.before
	p.comment = left.comment
	p.closed = nil
	if len(variation.Steps) == 0 {
		// Braces with no moves hold only a comment, which belongs to the move before them.
		p.addComment(variation.Comments[0])
		return nil
	}
	r.Vary(variation)
	siblings := r.Variations[len(r.Steps)-1]
	p.closed = &closedVariation{&siblings[len(siblings)-1], lastComment}
	return nil
}
