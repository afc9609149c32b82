package record

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"jadewar/internal/game/catalog"
	"jadewar/table"
)

// This file writes game files.

const dateFormat = "2006-01-02 15:04 -0700"

// Text returns r as a game file, without its comments and variations.
func (r *Record) Text() string {
	setup := r.Sitting.Setup
	text := r.headerText(withoutVariations)
	if r.SetupSteps > 0 {
		text += FormatSteps(setup, r.Steps[:r.SetupSteps]) + setupComment + "\n"
	}
	return text + FormatSteps(setup, r.Steps[r.SetupSteps:]) + r.footer()
}

// AnnotatedText returns r as a game file with its comments, variations and result.
func (r *Record) AnnotatedText() string {
	var b strings.Builder
	leftover := r.writeHeaders(&b)
	if r.IsStudy {
		b.WriteString(studyComment + "\n")
	}
	preface := strings.Join(append(leftover, r.Comments[0]), "\n")
	for line := range strings.Lines(preface) {
		// The second # keeps the parser from taking the line for a reserved comment.
		b.WriteString(strings.TrimSpace("## "+line) + "\n")
	}
	r.writeLine(&b, r.Line, 0)
	return b.String() + r.footer() + r.ResultComment()
}

func (r *Record) footer() string {
	if r.Abandoned {
		return abandonedComment + "\n"
	}
	return ""
}

// withoutVariations names the false value of a hasVariations argument, which affects the file's format version.
const withoutVariations = false

// headerText returns the record's header lines, and the blank line that follows them.
func (r *Record) headerText(hasVariations bool) string {
	s := r.Sitting
	s.Places = slices.Clone(s.Places)
	for i := range s.Places {
		s.Places[i].Display = r.Bots[s.Places[i].Seat]
	}
	return formatHeaders(s, r.Date, hasVariations)
}

// FormatHeaders returns the header lines of a game file, and the blank line that follows them.
func FormatHeaders(s table.Sitting, date time.Time) string {
	return formatHeaders(s, date, withoutVariations)
}

func formatHeaders(s table.Sitting, date time.Time, hasVariations bool) string {
	var b strings.Builder
	// A file has the oldest version that can hold it, so that older releases can read as many files as possible.
	version := 1
	if hasVariations || catalog.IsCustomPosition(s.Setup) || s.Terms != (table.Terms{}) {
		version = Version
	}
	fmt.Fprintf(&b, "jadewar %d\ngame %s\n", version, s.Setup.Game)
	if !date.IsZero() {
		fmt.Fprintf(&b, "date %s\n", date.Format(dateFormat))
	}
	for _, option := range catalog.Find(s.Setup.Game).Options {
		impliedByLayouts := option.ImpliedBySeats != nil && s.Begun
		if value := s.Setup.Options[option.Name]; value != "" && !impliedByLayouts {
			fmt.Fprintf(&b, "%s %s\n", option.Name, value)
		}
	}
	if clock := FormatClock(s.Clock, s.Terms); clock != "" {
		fmt.Fprintf(&b, "clock %s\n", clock)
	}
	if fair := FormatTerms(s.Terms); fair != "" {
		fmt.Fprintf(&b, "fair %s\n", fair)
	}
	for _, p := range s.Places {
		writePlayer(&b, p.Player)
	}
	for _, p := range s.Places {
		if s.Begun && p.Layout != "" {
			fmt.Fprintf(&b, "layout %d %s\n", p.Seat, p.Layout)
		}
	}
	return b.String() + "\n"
}

func writePlayer(b *strings.Builder, p table.Player) {
	if p.Name != "" {
		fmt.Fprintf(b, "player %d %s\n", p.Seat, p.Name)
	}
	if p.Colour != "" {
		fmt.Fprintf(b, "colour %d %s\n", p.Seat, p.Colour)
	}
	if p.Display.IsBot() && !p.StandIn {
		fmt.Fprintf(b, botComment+"\n", p.Seat, catalog.BotName(p.Display))
	}
}

// writeHeaders writes the headers, each with its comment.
// It returns the comments of any headers that are no longer written.
func (r *Record) writeHeaders(b *strings.Builder) (leftover []string) {
	comments := maps.Clone(r.headerComments)
	for line := range strings.Lines(r.headerText(r.Variations != nil)) {
		line = strings.TrimSuffix(line, "\n")
		h, _, _ := parseHeader(0, line)
		b.WriteString(line)
		writeComment(b, comments[h.name()], "")
		delete(comments, h.name())
	}
	for _, name := range slices.Sorted(maps.Keys(comments)) {
		leftover = append(leftover, name+": "+comments[name])
	}
	return leftover
}

// writeLine writes the steps of a line, each followed by its comment and its variations.
func (r *Record) writeLine(b *strings.Builder, l Line, depth int) {
	const maxIndent = 10
	indent := strings.Repeat("  ", min(depth, maxIndent))
	for i := range l.Steps {
		b.WriteString(indent + strings.TrimSuffix(FormatSteps(r.Sitting.Setup, l.Steps[i:i+1]), "\n"))
		writeComment(b, l.Comments[i+1], indent)
		if depth == 0 && i+1 == r.SetupSteps {
			b.WriteString(setupComment + "\n")
		}
		for _, variation := range l.Variations[i] {
			b.WriteString(indent + "{")
			writeComment(b, variation.Comments[0], indent+"  ")
			r.writeLine(b, variation, depth+1)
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
		if isReservedComment(line) {
			line = "#" + line
		}
		b.WriteString(indent + line + "\n")
	}
}

// ResultComment returns the comment line that states the result of a finished game, or "" if the game is unfinished.
func (r *Record) ResultComment() string {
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
