package club

import (
	"cmp"
	"hash/fnv"
	"image"
	"slices"
	"strconv"
	"strings"

	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

func (s *Screen) Draw(f *ui.Frame) {
	const widest = 150
	s.fill(s.tab)
	body := f.Body()
	margin := max((f.Width-widest)/2, 1)
	all := image.Rect(margin, 0, f.Width-margin, body.Max.Y)
	end := f.Right(all, 0, strings.TrimSpace(s.you.Name+"  "+s.ratings(s.you.MemberInfo)), f.Strong)
	x := f.Line(ui.Row(all.Min.X, 0, end-all.Min.X-10), 0, s.hall.Name, f.Accent)
	f.Text(x+2, 0, s.T("%d here", len(s.hall.Online)), f.Faint)
	s.drawTabs(f, all.Min.X)
	menu := s.menuCommand()
	label := menu.Label()
	f.PushButton(ui.Row(all.Max.X-canvas.Width(label)-2, 1, canvas.Width(label)+2), label, f.Button, true, s.Click(menu))

	talk := image.Rect(all.Min.X, all.Max.Y-max(all.Dy()/4, 6), all.Max.X, all.Max.Y)
	main := image.Rect(all.Min.X, 3, all.Max.X, talk.Min.Y-1)
	if s.tab == tablesTab {
		here := image.Rect(main.Max.X-max(main.Dx()/4, 24), main.Min.Y, main.Max.X, main.Max.Y)
		main.Max.X = here.Min.X - 1
		s.drawHere(f, here)
	}
	s.drawTab(f, main)
	s.drawTalk(f, talk)
	if s.lost {
		f.Status(s.T("The club is out of reach. Trying again…"), f.Warning)
	}
}

func (s *Screen) drawTabs(f *ui.Frame, x int) {
	for t := range tabs {
		label, style := " "+s.tabName(t)+" ", ui.Pick(t == turnTab && s.turns() > 0, f.Accent, f.Faint)
		if t == s.tab {
			label, style = ui.Pick(f.Coloured(), label, "["+s.tabName(t)+"]"), f.Focus
		}
		f.OnClick(ui.Row(x, 1, canvas.Width(label)), func() { s.show(t) })
		x = f.Text(x, 1, label, style) + 1
	}
}

func (s *Screen) drawTab(f *ui.Frame, r image.Rectangle) {
	if s.tab == ladderTab {
		label := "‹ " + s.Translate(s.Games[s.game].About().Title) + " ›"
		f.Text(r.Min.X+3, r.Min.Y, label, f.Accent)
		f.OnClick(ui.Row(r.Min.X+3, r.Min.Y, canvas.Width(label)), func() { s.changeGame(1) })
		r.Min.Y++
	}
	switch list := s.lists[s.tab]; {
	case len(list.Items()) == 0:
		f.Paragraph(r.Inset(1), [tabs]string{
			s.T("No table is open. Press n to open one, with bots if you like, or F to be found a rated game."),
			s.T("Jade can be played here over days, a move at a time. Press n to challenge a member."),
			s.T("Nobody has a rating at this game yet. The arrows turn to the other."), s.T("No game has been finished yet."), "",
		}[s.tab], f.Faint)
	case s.tab == tablesTab:
		s.drawTables(f, r)
	default:
		list.Draw(f, r, ui.Pick(s.tab == gamesTab, 20, 31))
	}
}

// drawTables draws the page of them that has the choice, with gaps between if they all fit so.
func (s *Screen) drawTables(f *ui.Frame, r image.Rectangle) {
	list := s.lists[tablesTab]
	pitch := ui.Pick(3*len(s.hall.Tables) <= r.Dy()+1, 3, 2)
	list.SetHeight((r.Dy() + pitch - 2) / pitch)
	f.OnWheel(r, func(lines int) { list.Select(min(max(list.Index()+lines, 0), len(s.hall.Tables)-1)) })
	first, end := list.Paginator.GetSliceBounds(len(s.hall.Tables))
	for i, t := range s.hall.Tables[first:end] {
		card := image.Rect(r.Min.X, r.Min.Y+pitch*i, r.Max.X, r.Min.Y+pitch*i+2)
		chosen := first+i == list.Index()
		f.OnClick(card, func() {
			if list.Select(first + i); chosen {
				s.goTo(t, s.chosenSeat(t))
			}
		})
		s.drawTable(f, card, t, chosen)
	}
	if end < len(s.hall.Tables) {
		f.Text(r.Min.X+1, r.Max.Y, "↓ "+s.T("%d more", len(s.hall.Tables)-end), f.Faint)
	}
}

func (s *Screen) drawTable(f *ui.Frame, r image.Rectangle, t hall.Table, chosen bool) {
	game, free := s.Games.Of(t.Setup.Game), len(freeSeats(t))
	f.Clear(r, ui.Pick(chosen, f.Blend(f.Panel, f.Accent.FG, 0.12), f.Panel))
	f.Text(r.Min.X, r.Min.Y, ui.Pick(chosen, "▶", " ")+strconv.Itoa(t.Number), ui.Pick(chosen, f.Accent, f.Strong))
	inside := image.Rect(r.Min.X+5, r.Min.Y, r.Max.X-1, r.Max.Y)
	state := s.T("move %d", t.Moves)
	switch {
	case free > 0:
		state = s.T("%d free", free)
	case t.Over:
		state = s.T("finished")
	case !t.Begun:
		state = s.T("deploying")
	}
	if len(t.Onlookers) > 0 {
		state += s.T(", ") + s.T("%d watching", len(t.Onlookers))
	}
	end := f.Right(inside, r.Min.Y, state, ui.Pick(free > 0, f.Accent, f.Faint))
	about := []string{s.shortName(t.Setup.Game), ui.Pick(t.Rated, s.T("rated"), ""), ui.Pick(t.Unrated != nil, s.T("unrated"), ""), ui.Pick(t.Debug, s.T("known layouts"), ""), t.Clock, game.Rules(s.Language, t.Setup)}
	about = slices.DeleteFunc(about, func(part string) bool { return part == "" })
	f.Line(ui.Row(inside.Min.X, r.Min.Y, end-inside.Min.X-1), r.Min.Y, strings.Join(about, s.T(", ")), f.Normal)
	for i, p := range view.Named(s.Context.Context, t.Players, view.Nobody) {
		cell := ui.Row(inside.Min.X+i*(inside.Dx()+1)/table.MaxSeats, r.Min.Y+1, inside.Dx()/table.MaxSeats)
		name, style := p.Name, ui.Pick(p.Away, f.Faint, f.Normal)
		if p.Open {
			name, style = s.T("free"), f.Faint
			f.OnClick(cell, func() { s.goTo(t, p.Seat) })
		}
		if chosen && p.Seat == s.chosenSeat(t) {
			name, style = s.T("sit here"), f.Accent
		}
		p.Seat = min(max(p.Seat, 0), table.MaxSeats-1)
		cell.Min.X = f.Text(cell.Min.X, cell.Min.Y, "▌", game.Ink(f.Theme, p).Text)
		f.Line(cell, cell.Min.Y, name, style)
	}
}

// drawHere lists those in the hall first, and then those at tables, each by their rating.
func (s *Screen) drawHere(f *ui.Frame, r image.Rectangle) {
	game := s.Games[s.game].About()
	inside := f.Card(r, s.T("Here"), s.Translate(game.Short))
	f.OnClick(ui.Row(r.Min.X, r.Min.Y, r.Dx()), func() { s.changeGame(1) })
	people := slices.SortedStableFunc(slices.Values(s.hall.Online), func(a, b hall.MemberInfo) int {
		return cmp.Or(min(a.Table, 1)-min(b.Table, 1), b.Ratings[game.Name].Rating-a.Ratings[game.Name].Rating)
	})
	for i, p := range people {
		row := ui.Row(inside.Min.X, inside.Min.Y+i, inside.Dx())
		if i == inside.Dy()-1 && len(people) > inside.Dy() {
			f.Line(row, row.Min.Y, s.T("%d more", len(people)-i), f.Faint)
			break
		}
		f.Text(row.Max.X-5, row.Min.Y, rating(p.Ratings[game.Name]), f.Normal)
		f.OnClick(row, func() { s.ask(hall.Member, p.Name) })
		row.Max.X -= 6
		where := ui.Pick(p.Table == 0, s.T("free|a member who is not at a table"), s.T("table %d", p.Table))
		row.Max.X = f.Right(row, row.Min.Y, where, ui.Pick(p.Table == 0, f.X.Text, f.Faint)) - 1
		f.Line(row, row.Min.Y, p.Name, ui.Pick(p.Name == s.you.Name, f.Strong, f.Normal))
	}
}

func (s *Screen) drawTalk(f *ui.Frame, r image.Rectangle) {
	const nameWidth = 10
	inside := f.Card(r, s.T("Talk"), "t")
	f.OnClick(r, func() { s.talk = cmp.Or(s.talk, ui.NewInput("", table.MaxTalk)) })
	f.OnWheel(r, func(lines int) {
		if lines < 0 {
			s.showTalk()
		}
	})
	y := inside.Max.Y
	if s.talk != nil {
		y--
		s.talk.Draw(f, ui.Row(inside.Min.X, y, inside.Dx()), f.Field)
	}
	f.Within(inside, func() {
		for i := len(s.lines) - 1; i >= 0 && y > inside.Min.Y; i-- {
			n := s.lines[i]
			wrapped := canvas.Wrap(s.line(n), inside.Dx()-nameWidth)
			y -= len(wrapped)
			for j, part := range wrapped {
				f.Text(inside.Min.X+nameWidth, y+j, part, ui.Pick(n.Talk != nil, f.Normal, ui.Pick(n.Invited != nil, f.Accent, f.Faint)))
			}
			if n.Invited != nil {
				at := image.Rect(inside.Min.X, y, inside.Max.X, y+len(wrapped)).Intersect(inside)
				f.OnClick(at, func() {
					// It only points the table out, since by now another may have that number.
					s.show(tablesTab)
					s.choose(n.Invited.Table)
				})
			}
			if n.Talk != nil {
				hash := fnv.New32()
				_, _ = hash.Write([]byte(n.Talk.Name))
				f.Line(ui.Row(inside.Min.X, y, nameWidth-1), y, n.Talk.Name, f.Seat(int(hash.Sum32()%table.MaxSeats), "").Text)
			}
		}
	})
}

func (s *Screen) showTalk() {
	var lines []string
	for _, n := range s.lines {
		if n.Talk != nil {
			lines = append(lines, n.Talk.Name+": "+s.line(n))
		} else {
			lines = append(lines, s.line(n))
		}
	}
	s.ShowLog(s.T("Talk"), cmp.Or(strings.Join(lines, "\n"), s.T("Nobody has said anything yet.")))
}
