package record

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"jadewar/table"
)

// Result returns the line that ends the file of a finished game, and "" for any other.
func (r *Record) Result() string {
	if r.Match == nil {
		return ""
	}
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
	unplaced := r.writeHead(&b)
	if r.Study {
		b.WriteString(studyComment + "\n")
	}
	preface := strings.Join(append(unplaced, r.Comments[0]), "\n")
	for line := range strings.Lines(preface) {
		// The second # keeps the line from being taken for one of the comments that are read back.
		b.WriteString(strings.TrimSpace("## "+line) + "\n")
	}
	r.write(&b, r.Line, 0)
	return b.String() + r.foot() + r.Result()
}

// writeHead writes the headers, each with its comment. It returns the comments of any headers that are not written.
func (r *Record) writeHead(b *strings.Builder) (unplaced []string) {
	comments := maps.Clone(r.headerComments)
	for line := range strings.Lines(r.head(r.Variations != nil)) {
		line = strings.TrimSuffix(line, "\n")
		h, _, _ := parseHeader(0, line)
		b.WriteString(line)
		writeComment(b, comments[h.name()], "")
		delete(comments, h.name())
	}
	for _, name := range slices.Sorted(maps.Keys(comments)) {
		unplaced = append(unplaced, name+": "+comments[name])
	}
	return unplaced
}

func (r *Record) write(b *strings.Builder, l Line, depth int) {
	const deepestIndent = 10
	indent := strings.Repeat("  ", min(depth, deepestIndent))
	for i := range l.Steps {
		b.WriteString(indent + strings.TrimSuffix(Lines(r.Sitting.Setup, l.Steps[i:i+1]), "\n"))
		writeComment(b, l.Comments[i+1], indent)
		if depth == 0 && i+1 == r.Given {
			b.WriteString(givenComment + "\n")
		}
		for _, other := range l.Variations[i] {
			b.WriteString(indent + "{")
			writeComment(b, other.Comments[0], indent+"  ")
			r.write(b, other, depth+1)
			b.WriteString(indent + "}\n")
		}
	}
}

// writeComment ends the current line with the first line of a comment, and writes the other lines below it.
func writeComment(b *strings.Builder, comment, indent string) {
	first, others, _ := strings.Cut(comment, "\n")
	if first != "" {
		b.WriteString("  # " + first)
	}
	b.WriteByte('\n')
	for line := range strings.Lines(others) {
		line = strings.TrimSpace("# " + line)
		if isReadBack(line) {
			line = "#" + line
		}
		b.WriteString(indent + line + "\n")
	}
}
