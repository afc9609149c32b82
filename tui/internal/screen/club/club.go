// Package club is a club's hall, from which a member goes to its tables and boards.
package club

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
)

// firstRating is the one that everybody starts with.
const firstRating = 1500

// keptLines is how many lines of talk are remembered.
const keptLines = 300

// A Screen is the [ui.Screen]. It holds the member's one seat, and lends the part of it that is a table's to the screen of that table.
type Screen struct {
	screen.Context
	sitting *backend.Sitting
	stop    context.CancelFunc
	sent    uint64
	waiting map[uint64]func(table.Answer) // by the ID of the action
	lost    bool

	you        hall.You
	hall       hall.Hall
	lines      []hall.News // talk, results and invitations
	at         hall.Location
	whyUnrated *table.Refusal // This says why the member's table is not rated, if it was meant to be.
	table      *tableSeat     // nil in the hall
	arriving   bool           // the next state is of a place that the member has just come to
	onlookers  []string
	gallery    []string // what the onlookers have said

	tab     tab
	lists   [tabs]*ui.List
	seat    int // among the chosen table's free ones
	ladder  []hall.Standing
	game    int // whose ladder and ratings are shown
	games   []hall.Game
	members []hall.MemberInfo
	talk    *ui.Input // nil unless a line is being typed
}

// Open opens the screen for a sitting, whose Club has its first update waiting.
func Open(c screen.Context, sitting *backend.Sitting) {
	s := &Screen{Context: c, sitting: sitting, waiting: map[uint64]func(table.Answer){}, game: len(c.Games) - 1}
	for i := range s.lists {
		s.lists[i] = ui.NewList()
	}
	var ctx context.Context
	ctx, s.stop = context.WithCancel(s.Lifetime())
	s.Push(s)
	s.listen(ctx)
	s.Drain()
	if sitting.Word != "" {
		s.Ask(s.T("Your word"), s.T("Your ssh has no key, so to come back you will need this word:")+"\n\n"+sitting.Word, ui.Bind("enter esc", s.T("I have kept it"), func() {}))
	}
	s.Warn(sitting.Warning)
}

func (s *Screen) Close() {
	s.stop()
	s.sitting.Club.Close()
}

func (s *Screen) listen(ctx context.Context) {
	s.Work(func() ui.Then {
		select {
		case <-s.sitting.Club.Ready():
			return func() {
				if s.Drain(); s.IsOpen(s) {
					s.listen(ctx)
				}
			}
		case <-ctx.Done():
			return nil
		}
	})
}

// send numbers an action among all of this visit's, and hands its answer to then.
func (s *Screen) send(a table.Action, then func(table.Answer)) {
	if a.Verb != table.Type {
		s.sent++
		a.ID, s.waiting[s.sent] = s.sent, then
	}
	s.sitting.Club.Send(a)
}

// ask sends an action of the hall's, and shows its refusal if it has one.
func (s *Screen) ask(verb table.Verb, text string) {
	s.send(table.Action{Verb: verb, Text: text}, func(a table.Answer) {
		if a.Refusal != nil {
			s.Refuse(a.Refusal)
		}
	})
}

// Drain takes in all that the club has sent.
func (s *Screen) Drain() {
	for _, u := range s.sitting.Club.Take() {
		if s.IsOpen(s) {
			s.take(u)
		}
	}
	// A table's screen takes its news in the same frame.
	if s.table != nil && s.table.drain != nil && len(s.table.updates) > 0 {
		s.table.drain()
	}
}

func (s *Screen) take(u table.Update) {
	news, isNews := hall.ReadNews(u)
	switch {
	case isNews:
		s.hear(news)
	case u.End != nil:
		s.Pop(s)
		if !errors.Is(u.End, table.ErrLeft) {
			s.Ask(s.T("You have left the club"), s.TranslateError(hall.RewordForClub(u.End)), ui.Bind("enter esc q", s.T("leave"), func() {}))
		}
	default:
		answer := u.Answer
		u.Answer, s.lost = nil, s.lost || u.Lost
		s.passOn(u)
		if answer != nil && s.waiting[answer.ID] != nil {
			s.waiting[answer.ID](*answer)
			delete(s.waiting, answer.ID)
		}
	}
}

func (s *Screen) hear(n hall.News) {
	switch {
	case n.At != nil:
		s.move(*n.At)
	case n.You != nil:
		s.introduce(*n.You)
	case n.Club != nil:
		s.showHall(*n.Club)
	case n.Talk != nil && s.at.Table != 0:
		s.overhear(*n.Talk)
	case n.Talk != nil, n.Result != nil, n.Invited != nil:
		s.lines = append(s.lines[max(len(s.lines)+1-keptLines, 0):], n)
		s.heed(n)
	case n.Message != nil:
		s.Warn(n.Message)
	case n.Onlookers != nil:
		s.onlookers = n.Onlookers
	case n.Ladder != nil:
		s.ladder = n.Ladder
	case n.Members != nil:
		s.members = n.Members
	case n.Games != nil:
		s.games = n.Games
	case n.Member != nil:
		s.Push(&page{Context: s.Context, club: s, Profile: *n.Member, list: ui.NewList()})
	case n.Record != "":
		s.study(n.Record)
	case n.Word != "":
		s.showWord(n.Word)
	}
}

func (s *Screen) showWord(word string) {
	line := cmp.Or(append(slices.Clip(s.sitting.Invitation), "jadewar join ADDRESS CODE")...) + " -word=" + word
	s.ShowPage(s.T("Add a machine"), strings.Join([]string{
		s.T("Within ten minutes, give this word on ssh's first screen on the other machine:"), "    " + word,
		s.T("Or run this there, with the code that the club has now:"), "    " + line,
	}, "\n\n"))
}

// heed does what a new line of the hall's calls for.
func (s *Screen) heed(n hall.News) {
	if n.Result != nil && s.tab != tablesTab {
		s.show(s.tab)
	}
	if n.Invited != nil {
		s.Bell()
		s.choose(n.Invited.Table)
		s.Notify(i18n.JoinSentences(s.line(n), ui.Pick(s.tab == tablesTab, s.T("Press enter to sit."), s.T("It is under Tables."))))
	}
}

func (s *Screen) introduce(you hall.You) {
	before, first := s.turns(), s.you.Name == ""
	// The ladder that is shown is that of the game that the member has just played, or plays most.
	newGames := func(game int) int {
		name := s.Games[game].About().Name
		return you.Ratings[name].Games - s.you.Ratings[name].Games
	}
	for game := range s.Games {
		about := s.Games[game].About()
		if was, now := s.you.Ratings[about.Name], you.Ratings[about.Name]; !first && now.Games > was.Games && s.at.Table != 0 {
			s.Report(s.T("Your rating at %s is now %s (%+d).", s.Translate(about.Noun), rating(now), now.Rating-ui.Pick(was.Games == 0, firstRating, was.Rating)))
		}
		if newGames(game) > newGames(s.game) {
			s.changeGame(game - s.game)
		}
	}
	for _, b := range you.Boards {
		if isNew := !slices.ContainsFunc(s.you.Boards, func(old hall.Board) bool { return old.Number == b.Number }); isNew && !first && s.at == (hall.Location{}) {
			s.Notify(s.T("You have a new game by correspondence, with %s.", b.Opponent))
		}
	}
	if s.you = you; s.turns() > before && s.at == (hall.Location{}) {
		s.Notify(s.T("Your turn, in games by correspondence: %d", s.turns()))
		if !first {
			s.Bell()
		}
	}
}

// turns counts the boards on which it is the member's turn.
func (s *Screen) turns() int {
	return len(slices.DeleteFunc(slices.Clone(s.you.Boards), func(b hall.Board) bool { return !b.YourTurn }))
}

// showHall takes in a new view. The choice stays on its table, wherever that has moved to.
func (s *Screen) showHall(h hall.Hall) {
	was := s.chosenTable().Number
	s.hall = h
	s.hall.Tables = slices.DeleteFunc(h.Tables, func(t hall.Table) bool { return s.Games.Of(t.Setup.Game) == nil || len(t.Players) > table.MaxSeats })
	s.fill(tablesTab)
	s.choose(was)
}

func (s *Screen) choose(number int) {
	if i := slices.IndexFunc(s.hall.Tables, func(t hall.Table) bool { return t.Number == number }); i >= 0 {
		s.lists[tablesTab].Select(i)
	}
}
