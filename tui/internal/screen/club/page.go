package club

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"jadewar/internal/server/hall"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

// A page is a member's: their ratings over time, their partners and their games.
type page struct {
	screen.Context
	hall.Profile
	club *Screen
	list *ui.List
}

func (p *page) Commands() []ui.Command {
	p.list.SetEntries(p.club.gameEntries(p.Profile.Games))
	commands := p.list.Commands(p.Context.Context, p.T("replay"))
	if p.Name != p.club.you.Name {
		commands = append(commands, p.club.challengeCommand(p.Name).Before(func() { p.Pop(p) }))
	}
	return append(commands, p.BackCommand(p), p.HelpCommand(p, nil))
}

func (p *page) Draw(f *ui.Frame) {
	body, games := f.Body(), p.Context.Games
	f.Text(1, 0, p.club.nameOf(p.Name), f.Accent)
	bottom, width := 2+max(body.Dy()/3, 8), (f.Width-1)/len(games)
	for i, game := range slices.Backward(games) {
		about, left := game.About(), 1+(len(games)-1-i)*width
		r, note := p.Ratings[about.Name], p.T("no rated games")
		if r.Games > 0 {
			note = rating(r) + "  " + p.T("games: %d", r.Games)
		}
		drawGraph(f, f.Card(image.Rect(left, 2, left+width-1, bottom), p.Translate(about.Title), note), p.History[about.Name])
	}
	var partners []string
	for _, ally := range p.Partners {
		partners = append(partners, p.T("%s (won %d of %d)", p.club.nameOf(ally.Name), ally.Won, ally.Games))
	}
	if partners != nil {
		f.Paragraph(image.Rect(1, bottom+1, f.Width-1, bottom+3), p.T("Partners: %s", strings.Join(partners, p.T(", "))), f.Normal)
		bottom += 2
	}
	p.list.SetEntries(p.club.gameEntries(p.Profile.Games))
	p.list.Draw(f, image.Rect(1, bottom+1, f.Width-1, body.Max.Y-1), 20)
}

// drawGraph draws ratings as columns, from the one that everybody starts with.
func drawGraph(f *ui.Frame, r image.Rectangle, ratings []int) {
	const leastRange, labelWidth = 60, 5
	if len(ratings) == 0 || r.Dx() <= labelWidth {
		return
	}
	ratings = append([]int{firstRating}, ratings...)
	low, high := slices.Min(ratings)-leastRange/2, slices.Max(ratings)+leastRange/2
	f.Text(r.Min.X, r.Min.Y, strconv.Itoa(high), f.Faint)
	f.Text(r.Min.X, r.Max.Y-1, strconv.Itoa(low), f.Faint)
	r.Min.X += labelWidth
	eighths := []rune(" ▁▂▃▄▅▆▇█")
	for x := range r.Dx() {
		height := (ratings[x*len(ratings)/r.Dx()] - low) * 8 * r.Dy() / max(high-low, 1)
		for y := range r.Dy() {
			if filled := min(height-8*y, 8); filled > 0 {
				f.Set(r.Min.X+x, r.Max.Y-1-y, ui.Pick(f.ASCII, '#', eighths[filled]), f.X.Text)
			}
		}
	}
}
