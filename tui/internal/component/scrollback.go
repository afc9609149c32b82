package component

import "slices"

// A Scrollback is the scroll position of a log that grows at its end. L is the type of one wrapped line.
//
// It does not use Bubbles' viewport, which measures its whole text whenever a line is added. A club sends each line to
// up to a thousand logs, so a log wraps only the entries that it needs.
type Scrollback[L any] struct {
	// EntryCount returns the number of entries in the log.
	EntryCount func() int
	// EntryLines returns the wrapped lines of an entry, in a new slice. The oldest entry has index 0.
	EntryLines func(index int) []L
	linesBelow int
}

// LinesBelow returns how many lines the log has been scrolled back.
func (s *Scrollback[L]) LinesBelow() int { return s.linesBelow }

// ScrollToEnd makes the log show its newest line, and follow new entries.
func (s *Scrollback[L]) ScrollToEnd() { s.linesBelow = 0 }

// Scroll moves a window of some height back by some lines, or forwards if the number is negative.
func (s *Scrollback[L]) Scroll(lines, height int) {
	wanted := max(s.linesBelow+lines, 0)
	s.linesBelow = max(len(s.lastLines(wanted+height))-height, 0)
}

// EntryAdded must be called after each new entry. If the log is scrolled back, it keeps the same lines in view.
func (s *Scrollback[L]) EntryAdded() {
	if s.linesBelow > 0 {
		s.linesBelow += len(s.EntryLines(s.EntryCount() - 1))
	}
}

// Window returns the lines that are visible in a window of some height.
func (s *Scrollback[L]) Window(height int) []L {
	lines := s.lastLines(s.linesBelow + height)
	return lines[:min(len(lines), max(height, 0))]
}

// lastLines returns some lines from the end of the log, or all of its lines if it has fewer.
func (s *Scrollback[L]) lastLines(count int) []L {
	var lines []L
	for i := s.EntryCount() - 1; i >= 0 && len(lines) < count; i-- {
		entry := s.EntryLines(i)
		slices.Reverse(entry)
		lines = append(lines, entry...)
	}
	lines = lines[:min(len(lines), max(count, 0))]
	slices.Reverse(lines)
	return lines
}
