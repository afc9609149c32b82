// Package library lists games: the player's own, their studies and correspondence, or those in any folder.
package library

import (
	"cmp"
	"context"
	"image"
	"path/filepath"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/text"
	"jadewar/internal/refusal"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

var (
	errNoFolders = refusal.New("no-folders", "no folders can be opened here")
	errKept      = refusal.New("kept", "this game cannot be deleted here")
	errNoFaults  = refusal.New("no-faults", "every file could be read")
)

// A Folder lists the games in a directory.
type Folder func(path string) ([]backend.Saved, error)

// A Screen is the [ui.Screen].
type Screen struct {
	screen.Context
	title   string // of a folder
	read    func() ([]backend.Saved, error)
	folder  Folder // nil if there are none to open
	own     bool   // the games are the player's, and change as they play
	reading ui.Task

	games, shown []*game
	faults       []backend.Saved
	filter       filter
	typing       bool
	list         *ui.List
}

// Open lists the player's games, or only those that can be continued.
func Open(c screen.Context, read func() ([]backend.Saved, error), folder Folder, toContinue bool) {
	open(&Screen{Context: c, read: read, folder: folder, own: true, filter: filter{result: ui.Pick(toContinue, resumable, anyResult)}})
}

// OpenFolder lists the games in a directory.
func OpenFolder(c screen.Context, folder Folder, path string) {
	open(&Screen{Context: c, title: text.Clean(path, len(path)), read: func() ([]backend.Saved, error) { return folder(path) }, folder: folder})
}

func open(s *Screen) {
	s.list, s.filter.words = ui.NewList(), ui.NewInput("", 60)
	s.Push(s)
	s.load()
}

func (s *Screen) load() {
	s.reading.Start(s.Context.Context, func(context.Context, func(ui.Then)) ui.Then {
		all, err := s.read()
		return func() {
			s.Refuse(err)
			s.games, s.faults = nil, nil
			for _, saved := range all {
				if saved.Err != nil {
					s.faults = append(s.faults, saved)
				} else {
					s.games = append(s.games, s.newGame(saved))
				}
			}
			wasListing := len(s.shown) > 0
			if s.sift(); wasListing && len(s.shown) == 0 {
				// The last game to continue has just been finished.
				s.filter.result = anyResult
				s.sift()
			}
		}
	})
}

func (s *Screen) Refresh() {
	if s.own {
		s.load()
	}
}

func (s *Screen) Close() { s.reading.Stop() }

// sift lists the games that pass the filter. The choice stays on its game, if that does.
func (s *Screen) sift() {
	was, passes := s.chosen(), s.filter.test()
	s.shown = slices.DeleteFunc(slices.Clone(s.games), func(g *game) bool { return !passes(g) })
	entries := make([]ui.Entry, len(s.shown))
	for i, g := range s.shown {
		entries[i] = ui.Entry{Label: g.label, Detail: g.standing, Open: func() { s.open(g, g.resumable()) }}
	}
	s.list.SetEntries(entries)
	if i := slices.IndexFunc(s.shown, func(g *game) bool { return was != nil && g.Path == was.Path && g.Path != "" }); i >= 0 {
		s.list.Select(i)
	}
}

func (s *Screen) chosen() *game {
	if len(s.shown) == 0 {
		return nil
	}
	return s.shown[s.list.Index()]
}

func (s *Screen) open(g *game, resume bool) {
	if resume {
		s.PlayOrRefuse(g.Resume())
	} else {
		s.study(g, screen.Browse)
	}
}

func (s *Screen) study(g *game, visit screen.Visit) {
	replay, err := g.Replay()
	if s.Refuse(err); err == nil {
		s.Go.Study(replay, visit)
	}
}

func (s *Screen) delete(g *game) {
	s.Confirm(s.T("Delete"), s.T("Delete %s for good?", ui.Pick(g.Path == "", g.label, filepath.Base(g.Path))), func() {
		err := g.Delete()
		if s.Refuse(err); err == nil {
			s.games = slices.DeleteFunc(s.games, func(other *game) bool { return other == g })
			s.sift()
		}
	})
}

func (s *Screen) showFaults() {
	const mostShown = 500
	var lines []string
	for _, bad := range s.faults[:min(len(s.faults), mostShown)] {
		lines = append(lines, text.Clean(s.TranslateError(bad.Err), 400))
	}
	s.ShowPage(s.T("Skipped files: %d", len(s.faults)), strings.Join(lines, "\n"))
}

func (s *Screen) askForFolder() {
	s.Prompt(s.T("Open a folder"), s.T("Type or drop a folder of game files or QQ replays:"), ui.NewInput("", 1000), func(path string) {
		if path != "" {
			OpenFolder(s.Context, s.folder, path)
		}
	})
}

func (s *Screen) Key(msg tea.KeyMsg) bool {
	if !s.typing {
		return s.TakePaste(msg)
	}
	taken := msg.Type != tea.KeyUp && msg.Type != tea.KeyDown && s.filter.words.Take(msg)
	if taken {
		s.sift()
	}
	return taken
}

func (s *Screen) Commands() []ui.Command {
	g := s.chosen()
	commands := s.list.Commands(s.Context.Context, ui.Pick(g != nil && g.resumable(), s.T("continue"), s.T("open")))
	if s.typing {
		return append(commands[:min(len(commands), 1)], ui.Bind("enter", s.T("done"), func() { s.typing = false }), ui.Bind("esc", s.T("cancel"), s.clearSearch))
	}
	if s.filter.words.Value() != "" {
		commands = append(commands, ui.Bind("esc", s.T("clear the search"), s.clearSearch))
	}
	commands = append(commands, ui.Bind("/", s.T("search"), func() { s.typing = true }), s.resultCommand())
	if g != nil {
		commands = append(commands,
			ui.Bind("r", ui.Pick(g.ended(), s.T("review"), s.T("replay")), func() { s.study(g, screen.Visit{Review: g.ended(), Seat: view.Nobody}) }),
			ui.Bind("d delete", s.T("delete"), func() { s.delete(g) }).Unless(ui.ErrIf(g.Delete == nil, errKept)))
		commands = append(commands, g.view.Keep(s.Context.Context, g.State, view.OwnAccount(s.Context.Context))...)
	}
	return append(commands,
		ui.Bind("O", s.T("folder"), s.askForFolder).Unless(ui.ErrIf(s.folder == nil, errNoFolders)),
		ui.Bind("!", s.T("list the skipped files"), s.showFaults).Unless(ui.ErrIf(s.faults == nil, errNoFaults)).HelpOnly(),
		s.SettingsCommand(), s.BackCommand(s), s.HelpCommand(s, s.helpNotes))
}

func (s *Screen) clearSearch() {
	s.typing = false
	s.filter.words.Reset()
	s.sift()
}

func (s *Screen) resultCommand() ui.Command {
	return ui.Bind("tab", s.T("result"), func() {
		s.filter.result = (s.filter.result + 1) % results
		s.sift()
	})
}

func (s *Screen) helpNotes() string {
	return s.T("A search takes any of these words at once: part of a player's name, jade or war, study, a date such as 2026-12, or >2026-12-01 and <2027 for later and earlier. Won and lost go by the player that you search for, or else by you.")
}

func (s *Screen) Draw(f *ui.Frame) {
	body := f.Body()
	side := min(max(f.Width*2/5, 35), 90)
	left, right := image.Rect(1, 0, f.Width-side-2, body.Max.Y), image.Rect(f.Width-side-1, 0, f.Width-1, body.Max.Y)
	end := f.Right(left, 0, s.T("%d of %d", len(s.shown), len(s.games)), f.Faint)
	f.Text(left.Min.X, 0, canvas.Tail(cmp.Or(s.title, s.T("LIBRARY")), end-2), f.Accent)
	s.drawFilter(f, ui.Row(left.Min.X, 1, left.Dx()))
	rows := image.Rect(left.Min.X, 3, left.Max.X, left.Max.Y-1)
	if s.faults != nil {
		f.Line(rows, rows.Max.Y, "  "+s.T("! %d skipped: %s", len(s.faults), filepath.Base(s.faults[0].Path)), f.Warning)
		f.OnClick(ui.Row(rows.Min.X, rows.Max.Y, rows.Dx()), s.showFaults)
	}
	if s.own {
		right.Max.Y -= s.drawRecord(f, right) + 1
	}
	switch g := s.chosen(); {
	case g != nil:
		s.list.Draw(f, rows, rows.Dx()-4-ui.Pick(rows.Dx() > 60, 14, 9))
		s.drawPreview(f, right, g)
		f.Status(canvas.Tail(cmp.Or(g.Path, g.label), f.Width-2), f.Faint)
	case s.reading.Running():
		f.Line(rows, rows.Min.Y, s.T("Reading")+" "+f.Spinner(), f.Faint)
	case len(s.games) == 0 && !s.own:
		f.Paragraph(rows, s.T("There are no games in this folder."), f.Faint)
	case len(s.games) == 0 || s.filter.result == resumable && s.filter.words.Value() == "":
		f.Paragraph(rows, s.T("There are none yet. Every game saves itself as it is played."), f.Faint)
	default:
		f.Paragraph(rows, s.T("No game fits the search."), f.Faint)
	}
}

func (s *Screen) drawFilter(f *ui.Frame, r image.Rectangle) {
	const width = 15
	f.PushButton(ui.Row(r.Max.X-width, r.Min.Y, width), s.resultName(s.filter.result), f.Button, true, s.Click(s.resultCommand()))
	r.Max.X -= width + 1
	f.OnClick(r, func() { s.typing = true })
	if s.typing {
		s.filter.words.Draw(f, r, f.Field)
		return
	}
	style := f.Field
	style.Faint = s.filter.words.Value() == ""
	f.Text(r.Min.X, r.Min.Y, canvas.Pad(cmp.Or(s.filter.words.Value(), "/ "+s.T("a player or a date")), r.Dx()), style)
}

func (s *Screen) drawPreview(f *ui.Frame, r image.Rectangle, g *game) {
	heading := s.Translate(g.view.About().Short) + s.T(", ") + g.view.Rules(s.Language, g.State.Setup)
	inside := f.Card(r, heading, ui.Pick(g.Shelf != "", s.Translate(g.Shelf), g.Date.Format("15:04")))
	sides := view.Sides(g.State)
	about := s.T("%s v %s", sides[0], sides[1]) + "\n" + cmp.Or(view.Ending(s.Language, g.view, g.State), g.standing)
	caption := image.Rect(inside.Min.X, inside.Max.Y-min(len(canvas.Wrap(about, inside.Dx())), 5), inside.Max.X, inside.Max.Y)
	f.Paragraph(caption, about, f.Normal)
	inside.Max.Y = caption.Min.Y
	f.Within(inside, func() { g.view.DrawPicture(s.Context.Context, f, inside, g.State) })
}
