package record

import (
	"jadewar/internal/base/i18n"
	"jadewar/table"
)

// MaxDepth is how many variations may be inside each other.
const MaxDepth = 1000

var (
	errVariationWithoutMove = i18n.Errorf("a variation must follow the move that it replaces")
	errNotOpen              = i18n.Errorf("there is no variation for this } to close")
	errNotClosed            = i18n.Errorf("this variation has no } to close it")
	errTooDeep              = i18n.Errorf("there are more than %d variations inside each other", MaxDepth)
)

// A Line is a sequence of steps, as in "the main line", with their comments and variations.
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

// AddVariation adds a variation that is an alternative to the last step.
func (l *Line) AddVariation(variation Line) {
	if l.Variations == nil {
		l.Variations = map[int][]Line{}
	}
	l.Variations[len(l.Steps)-1] = append(l.Variations[len(l.Steps)-1], variation)
}

// A parentLine is the parser's saved state for a line in which a variation has been opened.
type parentLine struct {
	line           Line
	comment        *commentBuilder
	match          table.Match
	beforeLastStep table.Match
	braceLine      int // The number of the file's line that has the opening brace.
}

// A closedVariation is a variation whose closing brace is the last thing that the parser has read.
type closedVariation struct {
	line    *Line
	comment *commentBuilder
}

func (p *parser) openVariation() error {
	r := p.record
	switch {
	case p.beforeLastStep == nil:
		return errVariationWithoutMove
	case len(p.parents) == MaxDepth:
		return errTooDeep
	}
	p.parents = append(p.parents, parentLine{
		line:           r.Line,
		comment:        p.comment,
		match:          r.Match,
		beforeLastStep: p.beforeLastStep,
		braceLine:      p.lineNumber,
	})
	r.Line = Line{}
	r.Match = p.beforeLastStep.Clone()
	p.beforeLastStep = nil
	p.endComment()
	return nil
}

func (p *parser) closeVariation() error {
	if len(p.parents) == 0 {
		return errNotOpen
	}
	r := p.record
	variation := r.Line
	lastComment := p.comment
	parent := p.parents[len(p.parents)-1]
	p.parents = p.parents[:len(p.parents)-1]
	r.Line = parent.line
	r.Match = parent.match
	p.beforeLastStep = parent.beforeLastStep
	p.comment = parent.comment
	p.closed = nil
	if len(variation.Steps) == 0 {
		// Braces with no moves hold only a comment, which belongs to the move before them.
		p.addComment(variation.Comments[0])
		return nil
	}
	r.AddVariation(variation)
	siblings := r.Variations[len(r.Steps)-1]
	p.closed = &closedVariation{line: &siblings[len(siblings)-1], comment: lastComment}
	return nil
}
