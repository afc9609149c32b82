package warview

import (
	"image"
	"strings"

	"jadewar/fourstate"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/canvas"
)

// This file draws the pictures of a war that the menus show.

// sample returns a war before its first move, as seat 0 sees it.
func sample(rules fourstate.Rules) *fourstate.View {
	seen := fourstate.Sighting{Rules: rules}
	for _, seat := range rules.Seats() {
		for slot, kind := range fourstate.DefaultLayout() {
			if kind == fourstate.None {
				continue
			}
			if seat != 0 {
				kind = fourstate.Hidden
			}
			seen.Pieces[seat.Home(slot)] = fourstate.Piece{Seat: seat, Kind: kind}
		}
	}
	return seen.View()
}

// DrawPicture implements [view.Game].
func (Game) DrawPicture(c *boardui.Context, f *boardui.Frame, r image.Rectangle, state *table.State) {
	s := &scene{view: sample(fourstate.Rules{}), names: namesFor(c)}
	if state != nil {
		seen, err := games.WarOf(state)
		if err != nil {
			return
		}
		s.view = seen
	}
	for seat := range s.inks {
		s.inks[seat] = f.Seat(seat, "")
	}
	s.drawPicture(f, r)
}

// drawPicture draws the map if there is room for it, and otherwise each point as a block of one row or half a row.
func (s *scene) drawPicture(f *boardui.Frame, r image.Rectangle) {
	if r.Dx() >= mapWidth(widths[0].pitch, widths[0].tile) && r.Dy() >= fourstate.GridSide {
		Fit(r, s.view.Rules(), 0).draw(f, s)
		return
	}
	perRow := 2 // rows of the grid in one row of the screen
	if r.Dy() >= fourstate.GridSide {
		perRow = 1
	}
	pitch := min(max(r.Dx()/fourstate.GridSide, 2), 3)
	size := image.Pt(pitch*fourstate.GridSide-1, (fourstate.GridSide+perRow-1)/perRow)
	corner := r.Min.Add(r.Size().Sub(size).Div(2))
	for p := range fourstate.Point(fourstate.Points) {
		if s.view.Rules().Closed(p) {
			continue
		}
		row, col := p.Grid(0)
		at := corner.Add(image.Pt(pitch*col, row/perRow))
		switch {
		case !f.Coloured() || f.ASCII:
			s.drawSign(f, at, s.view.At(p))
		case perRow == 1:
			s.drawBlock(f, boardui.Row(at.X, at.Y, pitch-1), s.view.At(p), "▆")
		case row%2 == 0:
			s.drawBlock(f, boardui.Row(at.X, at.Y, pitch-1), s.view.At(p), "▀")
		default:
			s.drawBlock(f, boardui.Row(at.X, at.Y, pitch-1), s.view.At(p), "▄")
		}
	}
}

func (s *scene) drawSign(f *boardui.Frame, at image.Point, piece fourstate.Piece) {
	sign := "·"
	if piece.Kind != fourstate.None {
		sign = Sign(s.view.Rules(), 0, piece.Seat)
	}
	f.Text(at.X, at.Y, sign, s.inks[piece.Seat].Text)
}

// drawBlock draws a point with a block character. It keeps any point that is in the other half of the same cells.
func (s *scene) drawBlock(f *boardui.Frame, r image.Rectangle, piece fourstate.Piece, block string) {
	style := canvas.Style{FG: s.inks[piece.Seat].Face.BG}
	if piece.Kind == fourstate.None {
		style.FG = f.Tiles[2]
	}
	if style.FG == 0 {
		return
	}
	if char, there := f.At(r.Min.X, r.Min.Y); char != ' ' {
		style.BG = there.FG
	}
	f.Text(r.Min.X, r.Min.Y, strings.Repeat(block, r.Dx()), style)
}

// DrawSample implements [view.Game].
func (Game) DrawSample(c *boardui.Context, f *boardui.Frame, at image.Point) {
	const width = 5
	kinds := [table.MaxSeats]fourstate.Kind{fourstate.Marshal, fourstate.General, fourstate.Sapper, fourstate.Bomb}
	for seat, kind := range kinds {
		f.Text(at.X+(width+1)*seat, at.Y, canvas.Centred(namesFor(c).Of(kind, width), width), f.Seat(seat, "").Face)
	}
}
