// Package warview is the four-state war as the screens show it: its map and panels, its words and its set-up rows.
package warview

import (
	"fmt"
	"image"
	"strings"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/internal/game/record"
	"jadewar/internal/learning/lessons"
	"jadewar/internal/profile/layouts"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/theme"
	"jadewar/tui/internal/view"
)

// Game is the war's [view.Game].
type Game struct {
	Layouts layouts.Store // nil if none can be saved
	// Adder, unless it is nil, saves many layouts in the same store at once.
	Adder layouts.Adder
	// MayBrowse says that the player may see this machine's files. It must be false for a guest who came by ssh.
	MayBrowse bool
}

func (Game) About() view.About {
	return view.About{
		Name: games.WarName, Key: "w", Title: i18n.N("FOUR-STATE WAR"), Short: i18n.N("war"), Noun: i18n.N("the war"),
		Heading: i18n.N("The four-state war"), Label: i18n.N("War"), Summary: i18n.N("Two against two, ranks hidden."),
		Quick: i18n.N("play the war with bots"),
		Again: i18n.N("NEW GAME"), GiveUp: i18n.N("SURRENDER"), Course: lessons.War, Puzzles: lessons.WarPuzzles,
	}
}

func (g Game) NewBoard(c *boardui.Context, stage view.Stage, lesson *lessons.Attempt) view.Board {
	b := &board{Context: c, stage: stage, game: g}
	if lesson == nil {
		b.memory = newLayoutMemory()
	} else if p, err := fourstate.ParsePoint(lesson.Target); err == nil {
		b.goal = []fourstate.Point{p}
	}
	return b
}

func (Game) Ink(t *theme.Theme, p table.Player) theme.Ink { return t.Seat(p.Seat, p.Colour) }

func (g Game) MoveInk(t *theme.Theme, s *table.State, seat int, _ string) theme.Ink {
	return g.Ink(t, s.Player(seat))
}

func (Game) KindName(l i18n.Language, code string) string {
	kind, _ := fourstate.ParseKind(code)
	return l.Translate(kind.String())
}

func (g Game) MoveName(l i18n.Language, before *table.State, move string) string {
	from, _, _ := strings.Cut(move, " ")
	if before.View != nil {
		for _, piece := range before.View.Pieces {
			if piece.At == from && piece.Kind != fourstate.Hidden.Code() {
				return g.KindName(l, piece.Kind) + " " + view.Written(move)
			}
		}
	}
	return view.Written(move)
}

// Blank deploys four of the stock layouts.
func (Game) Blank() (*record.Record, error) {
	r := record.New(games.War(fourstate.Rules{}))
	for seat := range r.Sitting.Places {
		r.Sitting.Places[seat].Layout = stockLayouts[seat].rows
	}
	r.IsStudy = true
	return r, r.Begin()
}

func (Game) IsFight(e table.Event) bool {
	return e.Verb == table.Move && e.Outcome != fourstate.Moves.String()
}

func (Game) Rules(l i18n.Language, setup table.Setup) string {
	rules, _ := games.WarRules(setup)
	parts := []string{l.T("classic")}
	if rules.Modern {
		parts[0] = l.T("modern")
	}
	if rules.Two {
		parts = append(parts, l.T("two players"))
	}
	return strings.Join(append(parts, houseNames(l, rules.House)...), l.T(", "))
}

func (Game) Role(l i18n.Language, s *table.State, seat int) string {
	if len(s.Players) < table.MaxSeats {
		return ""
	}
	return l.T("ally of seat %d", seat^2)
}

func (Game) Winner(l i18n.Language, s *table.State) string {
	names := view.Names(l, s, s.View.Winners)
	if len(s.View.Winners) == 1 && names != l.T("You") {
		return l.T("%s wins", names)
	}
	return l.T("%s win", names)
}

func (Game) Reason(l i18n.Language, s *table.State) string {
	if fourstate.ParseCause(s.View.Draw) == fourstate.Quiet {
		return l.T("%d moves in a row had no fight", s.View.Quiet)
	}
	return l.T("all agreed to PEACE")
}

func (Game) Defeat(l i18n.Language, name, cause string) string {
	switch fourstate.ParseCause(cause) {
	case fourstate.Captured:
		return l.T("%s lost the COLOURS", name)
	case fourstate.WalledIn:
		return l.T("%s cannot move", name)
	case fourstate.TimedOut:
		return l.T("%s missed five turns", name)
	}
	return l.T("%s surrendered", name)
}

func (Game) Print(f *boardui.Frame, s *table.State) (out view.Printout, err error) {
	seen, err := games.WarOf(s)
	if err != nil {
		return out, err
	}
	f.Begin(image.Pt(72, 2*fourstate.GridSide-1), f.Now)
	bottom := max(seen.Viewer(), 0)
	Fit(f.Bounds(), seen.Rules(), bottom).draw(f, &scene{view: seen, names: letters})
	out.Footnote = fmt.Sprintf("Seat %d is at the bottom. An arrowhead points away from a piece's owner.\n", bottom)
	out.Seat = func(seat int) string { return fmt.Sprint("seat ", seat) }
	return out, nil
}
