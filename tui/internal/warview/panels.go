package warview

import (
	"image"
	"slices"
	"strconv"

	"jadewar/fourstate"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

func (b *board) scene(f *ui.Frame) *Scene {
	scene := &Scene{View: b.drawn, Names: namesFor(b.Context), Notes: b.notes, Targets: b.targets()}
	for _, seat := range b.view.Rules().Seats() {
		scene.Inks[seat] = f.Seat(int(seat), b.player(seat).Colour)
		if b.view.Defeat(seat) != fourstate.NoCause {
			scene.Inks[seat].Face, scene.Inks[seat].Tile = f.Blank.Face, f.Blank.Tile
		}
		if history := b.timeline.history; history != nil {
			scene.Traces[seat] = history.Latest(seat)
		}
	}
	for slot, kind := range b.draft {
		if p := b.bottom().Home(slot); b.deploying() && kind == fourstate.None && p.Terrain() != fourstate.SafeDepot {
			scene.Vacant = append(scene.Vacant, p)
		}
	}
	if b.deploying() {
		// Nearly any piece can be swapped with: lighting them all would hide the army.
		scene.Targets = slices.DeleteFunc(scene.Targets, func(p fourstate.Point) bool { return b.view.At(p).Kind != fourstate.None })
	}
	if b.picked.onMap {
		scene.Picked = &b.picked.point
	}
	if b.cursor.onMap && (b.keyboard || b.picked != spot{}) {
		scene.Cursor = &b.cursor.point
	}
	return scene
}

func (b *board) Draw(f *ui.Frame, stripRows int) view.Room {
	area, strip := view.Split(f, max(stripRows, 4))
	b.layout = Fit(area, b.bottom())
	corners, scene := b.layout.Corners(), b.scene(f)
	b.drawPlayers(f, corners.TopLeft)
	if career, shown := b.pointedCareer(); shown {
		b.drawCareer(f, corners.TopRight, career)
	} else {
		scene.Lit = b.drawMessages(f, corners.TopRight)
	}
	if b.stage.CanAct() {
		scene.Lit = append(scene.Lit, b.goal...)
	}
	b.drawRIP(f, corners.BottomLeft)
	b.layout.Draw(&f.Canvas, f.Theme, scene)
	if b.drag.moved && b.picked != (spot{}) {
		face := b.layout.Face(scene, fourstate.Piece{Seat: b.me(), Kind: b.pickedKind()}, "")
		f.Text(b.mouseAt.X-b.layout.FaceWidth()/2, b.mouseAt.Y, face, f.Focus)
	}
	return view.Room{Strip: strip, Controls: corners.BottomRight, Prompt: corners.BottomLeft}
}

func (b *board) pickedKind() fourstate.Kind {
	if b.picked.inRIP {
		return b.picked.kind
	}
	return b.view.At(b.picked.point).Kind
}

func (b *board) headline() string {
	switch m := b.mirror; {
	case m.Over():
		return view.Result(b.Language, Game{}, &m.State)
	case b.deploying():
		return b.T("Deploy your army")
	case m.View == nil:
		return b.T("Armies are deploying")
	case b.myTurn():
		return b.T("Your move")
	}
	return b.T("%s to move", b.player(b.view.Turn()).Name)
}

func (b *board) drawPlayers(f *ui.Frame, r image.Rectangle) {
	r.Min.X++
	x := f.Text(r.Min.X, r.Min.Y, b.Phrase(Game{}.About().Title), f.Accent)
	if b.mirror.View != nil {
		f.Line(ui.Row(x+1, 0, r.Max.X-x), r.Min.Y, b.T("move %d", b.mirror.View.Moves), f.Faint)
	}
	y, roomy := r.Min.Y+1, r.Dy() > 9
	if roomy {
		f.Line(r, y, Game{}.Rules(b.Language, b.mirror.Setup), f.Faint)
		y += 2
	}
	if b.mirror.Over() {
		f.Line(r, y, " "+b.headline()+" ", f.Focus)
	} else {
		// x4war's arrow is broken unless the viewer is to move.
		x = f.Text(r.Min.X, y, ui.Pick(b.myTurn(), "═══▶ ", "═╱ ▷ "), ui.Pick(b.myTurn(), f.Accent, f.Faint))
		f.Line(ui.Row(x, y, r.Max.X-x), y, b.headline(), f.Strong)
	}
	y += ui.Pick(roomy, 2, 1)
	for i, seat := range b.view.Rules().Seats() {
		b.drawPlayer(f, ui.Row(r.Min.X, y+i, min(r.Dx(), 34)), seat)
	}
}

func (b *board) drawPlayer(f *ui.Frame, r image.Rectangle, seat fourstate.Seat) {
	const sideWidth, noteWidth = 6, 5
	player, rules, y := b.player(seat), b.view.Rules(), r.Min.Y
	ink, style := f.Seat(player.Seat, player.Colour), f.Normal
	if b.mirror.Playing() && b.view.Turn() == seat {
		style = f.Accent
		f.Set(r.Min.X-1, y, '›', f.Accent)
	}
	x := f.Text(r.Min.X, y, Sign(rules, b.bottom(), seat)+" "+strconv.Itoa(player.Seat), ink.Face)
	x = f.Text(x+1, y, canvas.Pad(player.Name, r.Max.X-x-2-sideWidth-noteWidth), style)
	side := b.T("enemy")
	switch {
	case player.Wins > 0 && !b.mirror.Playing():
		side = "★" + strconv.Itoa(player.Wins)
	case b.me() < 0:
		side = ""
	case seat == b.me():
		side = b.T("you")
	case rules.Allied(seat, b.me()):
		side = b.T("ally")
	}
	x = f.Text(x+1, y, canvas.Pad(side, sideWidth), f.Faint)
	note := b.stage.Badge(f, player)
	switch {
	case b.view.Defeat(seat) != fourstate.NoCause:
		note = b.T("out")
	case note != "":
	case b.mirror.View != nil:
		note = strconv.Itoa(b.view.Count(seat))
	case player.Ready:
		note = b.T("ready")
	}
	f.Text(x+noteWidth-canvas.Width(note), y, note, style)
}
