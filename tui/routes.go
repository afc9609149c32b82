package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/i18n"
	"jadewar/internal/profile/notebook"
	"jadewar/internal/profile/settings"
	"jadewar/tui/internal/app"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/screen/club"
	"jadewar/tui/internal/screen/friends"
	"jadewar/tui/internal/screen/home"
	"jadewar/tui/internal/screen/join"
	"jadewar/tui/internal/screen/lesson"
	"jadewar/tui/internal/screen/library"
	"jadewar/tui/internal/screen/options"
	"jadewar/tui/internal/screen/play"
	"jadewar/tui/internal/screen/setup"
	"jadewar/tui/internal/screen/study"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// A router opens the screen that a message asks for. It is the only place that knows all the screens.
type router struct {
	screen.Context
	desk Desk
	// setups holds the set-up screen of each game, because it keeps the score between games.
	setups map[string]*setup.Screen
}

// start opens the first screen.
func start(root *app.Model, o Options) {
	r := &router{setups: map[string]*setup.Screen{}}
	r.useDesk(root.Board, o.Desk)
	root.Router = r.route
	switch {
	case o.Sitting != nil:
		r.Send(screen.PlayMsg{Sitting: (*backend.Sitting)(o.Sitting)})
	case o.Replay != nil:
		r.Send(screen.StudyMsg{Replay: o.Replay.forScreens(), Visit: screen.Browse})
	case o.Folder != "" && o.Desk.Folder != nil:
		library.OpenFolder(r.Context, o.Folder)
	case o.Join != nil:
		r.Send(screen.JoinMsg{Invitation: backend.Invitation(*o.Join)})
	default:
		r.Send(screen.HomeMsg{})
		// After a warning the settings may be unreadable, and a name could not be saved.
		if o.Settings.Name == "" && o.Desk.SaveSettings != nil && o.Warning == nil {
			r.Send(ui.OpenMsg{Screen: home.NewWelcome(r.Context)})
		}
	}
	r.Warn(o.Warning)
}

func (r *router) useDesk(board *boardui.Context, desk Desk) {
	r.desk = desk
	r.Context = screen.Context{Context: board, Games: views(desk), Desk: desk.forScreens(), Notebook: desk.Notebook}
	if desk.Notebook == nil {
		r.Notebook = new(notebook.Memory)
	}
}

func (r *router) route(msg tea.Msg) bool {
	switch msg := msg.(type) {
	case screen.HomeMsg:
		r.Open(home.New(r.Context, r.homePages()))
	case screen.SettingsMsg:
		r.Open(options.New(r.Context))
	case screen.SetupMsg:
		r.setupOf(msg.Game).Show(msg)
	case screen.StartMsg:
		r.setupOf(msg.Game).StartAtOnce(msg)
	case screen.PlayMsg:
		r.play(msg)
	case screen.StudyMsg:
		study.Open(r.Context, msg.Replay, msg.Visit)
	case screen.JoinMsg:
		join.Open(r.Context, msg.Invitation)
	case screen.LessonMsg:
		lesson.OpenCourse(r.Context, msg.Game, msg.Title)
	default:
		return false
	}
	return true
}

// homePages returns the pages that the desk can serve.
func (r *router) homePages() []home.Page {
	var pages []home.Page
	if r.Desk.Start != nil {
		pages = append(pages, home.Page{Title: i18n.N("Play"), Screen: home.NewPlayPage(r.Context)})
	}
	if r.Desk.Start != nil || r.Desk.Join != nil {
		pages = append(pages, home.Page{Title: i18n.N("Friends"), Screen: friends.NewPage(r.Context)})
	}
	pages = append(pages, home.Page{Title: i18n.N("Learn"), Screen: lesson.NewIndex(r.Context)})
	if r.Desk.Saved != nil {
		pages = append(pages, home.Page{Title: i18n.N("Library"), Screen: library.NewPage(r.Context)})
	}
	return append(pages, home.Page{Title: i18n.N("Settings"), Screen: options.NewPage(r.Context)})
}

func (r *router) setupOf(game view.Game) *setup.Screen {
	name := game.About().Name
	if r.setups[name] == nil {
		r.setups[name] = setup.New(r.Context, game)
	}
	return r.setups[name]
}

func (r *router) play(msg screen.PlayMsg) {
	if msg.Sitting.Club == nil {
		play.Open(r.Context, msg.Sitting, msg.OnLeave, nil)
		return
	}
	if r.desk.Member != nil {
		desk, chosen := r.desk.Member()
		r.useDesk(r.Context.Context, desk)
		r.Send(ui.ApplySettingsMsg{Settings: settings.Settings(chosen)})
	}
	club.Open(r.Context, msg.Sitting, func(s *backend.Sitting, commands func() []boardui.Command) (drain func()) {
		return play.Open(r.Context, s, nil, commands).Drain
	})
}
