package warview

import (
	"image"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/fourstate"
	"jadewar/internal/game/record"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// editor is the war's [view.Editor].
type editor struct {
	*boardui.Context
	fourstate.Sighting
	players *table.State
	seat    fourstate.Seat // whose pieces are placed
	cursor  fourstate.Point
	held    *fourstate.Point // the piece being moved
	inHand  fourstate.Kind   // taken from the box, for the next click to place
	layout  Layout
}

func (Game) NewEditor(c *boardui.Context, s *table.State) (view.Editor, error) {
	seen, err := games.WarOf(s)
	if err != nil {
		return nil, err
	}
	e := &editor{Context: c, players: s, cursor: fourstate.At(0, 0, 2)}
	e.Sighting = fourstate.Sighting{Rules: seen.Rules(), Viewer: fourstate.Referee, Turn: seen.Turn()}
	for p := range e.Pieces {
		e.Pieces[p] = seen.At(fourstate.Point(p))
	}
	return e, nil
}

func (e *editor) Study() (*record.Record, error) {
	rules := e.Rules
	rules.First = e.Turn
	return record.NewCustomWar(rules, &e.Pieces)
}

func (e *editor) after(seat fourstate.Seat) fourstate.Seat {
	seats := e.Rules.Seats()
	return seats[(slices.Index(seats, seat)+1)%len(seats)]
}

func (e *editor) put(kind fourstate.Kind) {
	e.held = nil
	e.Pieces[e.cursor] = fourstate.Piece{}
	if kind != fourstate.None {
		e.Pieces[e.cursor] = fourstate.Piece{Seat: e.seat, Kind: kind}
	}
}

// choose takes up the piece at the cursor, or swaps the one that is held with whatever is there.
func (e *editor) choose() {
	switch here := e.Pieces[e.cursor]; {
	case e.inHand != fourstate.None:
		e.put(e.inHand)
		e.inHand = fourstate.None
	case e.held != nil:
		e.Pieces[e.cursor], e.Pieces[*e.held] = e.Pieces[*e.held], here
		e.held = nil
	case here.Kind != fourstate.None:
		e.held = new(e.cursor)
		e.seat = here.Seat
	}
}

func (e *editor) clear() {
	for p, piece := range e.Pieces {
		if piece.Kind != fourstate.Colours {
			e.Pieces[p] = fourstate.Piece{}
		}
	}
	e.held = nil
}

func (e *editor) Commands() []boardui.Command {
	return []boardui.Command{
		boardui.Arrows(e.T("aim"), func(way image.Point) {
			e.cursor = Step(e.cursor, 0, way, func(p fourstate.Point) bool { return !e.Rules.Closed(p) })
		}).HelpOnly(),
		boardui.BindKeys("1 2 3 4 5 6 7 8 9 m b f", "1-9 M B F", e.T("place"), func(pressed string) {
			kind, _ := fourstate.ParseKind(strings.ToUpper(pressed))
			e.put(kind)
		}),
		boardui.Bind("tab", e.T("army"), func() { e.seat = e.after(e.seat) }),
		boardui.Bind("d backspace delete", e.T("remove"), func() { e.put(fourstate.None) }),
		boardui.Bind("W", e.T("whose turn"), func() { e.Turn = e.after(e.Turn) }),
		boardui.Bind("space", e.T("pick a piece up, or put it down"), e.choose).HelpOnly(),
		boardui.Bind("C", e.T("clear all but the flag"), e.clear).HelpOnly(),
	}
}

func (e *editor) Mouse(msg tea.MouseMsg) {
	p, found := e.layout.PointAt(image.Pt(msg.X, msg.Y))
	if !found || e.Rules.Closed(p) {
		return
	}
	e.cursor = p
	switch {
	case boardui.IsPress(msg) && msg.Button == tea.MouseButtonRight:
		e.put(fourstate.None)
	case boardui.IsPress(msg), msg.Action == tea.MouseActionRelease && e.held != nil && *e.held != p:
		e.choose()
	}
}

func (e *editor) Draw(f *boardui.Frame) {
	e.layout = Fit(f.Body(), e.Rules, 0)
	s := &scene{view: e.View(), names: namesFor(e.Context), cursor: &e.cursor, picked: e.held}
	corners := e.layout.Corners()
	panel := f.NewAdaptivePanel(corners.TopLeft, e.T("Armies"), "")
	panel.Draw(f)
	armies := panel.Inside()
	for i, seat := range e.Rules.Seats() {
		player := e.players.Player(int(seat))
		row := boardui.Row(armies.Min.X, armies.Min.Y+i, armies.Dx())
		s.inks[seat] = Game{}.Ink(f.Theme, player)
		if seat == e.seat {
			f.Line(row, row.Min.Y, "▶ "+player.Name+" ", s.inks[seat].Face)
		} else {
			f.Line(row, row.Min.Y, "  "+player.Name+" ", s.inks[seat].Text)
		}
		if seat == e.Turn {
			f.Right(row, row.Min.Y, e.T("to move"), f.Accent)
		}
		f.OnClick(row, func() { e.seat = seat })
	}
	e.drawBox(f, corners.BottomLeft, s)
	e.layout.draw(f, s)
	f.Status(e.T("Drag pieces, or click one in the box. A right click removes one."), f.Accent)
}

// drawBox shows the pieces of the army in hand that are not on the map.
func (e *editor) drawBox(f *boardui.Frame, r image.Rectangle, s *scene) {
	const width = 6
	panel := f.NewAdaptivePanel(r, e.T("In the box"), "")
	panel.Draw(f)
	inside := panel.Inside()
	spare := e.Rules.Army()
	for _, piece := range e.Pieces {
		if piece.Seat == e.seat {
			spare[piece.Kind]--
		}
	}
	across := max(inside.Dx()/width, 1)
	step := rowStep((len(kindsByRank)+across-1)/across, inside.Dy())
	for i, kind := range kindsByRank {
		at := boardui.Row(inside.Min.X+i%across*width, inside.Min.Y+i/across*step, width-1)
		style := f.Path
		if spare[kind] > 0 {
			style = s.inks[e.seat].Face
		} else if spare[kind] < 0 {
			style = f.Danger
		}
		f.Text(at.Min.X, at.Min.Y, canvas.Centred(s.names.Of(kind, width-1), width-1), style)
		f.OnClick(at, func() {
			e.inHand = kind
			e.Send(ui.StatusMsg{Text: e.T("Now click where it goes.")})
		})
	}
}
