package tui

import (
	"context"

	"jadewar/internal/profile/notebook"
	"jadewar/internal/profile/settings"
	"jadewar/table"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/screen/club"
	"jadewar/tui/internal/screen/join"
	"jadewar/tui/internal/screen/lesson"
	"jadewar/tui/internal/screen/library"
	"jadewar/tui/internal/screen/menu"
	"jadewar/tui/internal/screen/options"
	"jadewar/tui/internal/screen/play"
	"jadewar/tui/internal/screen/setup"
	"jadewar/tui/internal/screen/study"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// routes opens each screen, with just the part of the desk that it needs.
type routes struct {
	screen.Context
	desk   Desk
	setups map[string]*setup.Screen // kept for the evening, with their scores
}

// start opens the first screen.
func start(c *ui.Context, o Options) screen.Routes {
	r := &routes{setups: map[string]*setup.Screen{}}
	r.use(c, o.Desk)
	switch {
	case o.Sitting != nil:
		r.Play((*backend.Sitting)(o.Sitting), nil)
	case o.Replay != nil:
		r.Study(o.Replay.inner(), screen.Browse)
	case o.Folder != "" && o.Desk.Folder != nil:
		library.OpenFolder(r.Context, r.folder(), o.Folder)
	case o.Join != nil:
		r.Join(backend.Invitation(*o.Join))
	default:
		r.Menu()
	}
	r.Warn(o.Warning)
	return r
}

func (r *routes) use(c *ui.Context, desk Desk) {
	r.desk = desk
	r.Context = screen.Context{Context: c, Games: views(desk), Go: r, Notebook: ui.Pick[notebook.Notebook](desk.Notebook == nil, new(notebook.Memory), desk.Notebook)}
}

func (r *routes) Menu() {
	r.Push(menu.New(r.Context, menu.Offers{Play: r.desk.Start != nil, Join: r.desk.Join != nil, Saved: r.desk.Saved != nil}))
}

func (r *routes) Play(s *backend.Sitting, left func(*table.State)) {
	if s.Club == nil {
		play.Open(r.Context, s, left, nil)
		return
	}
	if r.desk.Member != nil {
		desk, chosen := r.desk.Member()
		r.use(r.Context.Context, desk)
		r.SetSettings(settings.Settings(chosen))
	}
	club.Open(r.Context, s)
}

func (r *routes) PlayAtClub(s *backend.Sitting, commands func() []ui.Command) (drain func()) {
	return play.Open(r.Context, s, nil, commands).Drain
}

func (r *routes) setup(game view.Game) *setup.Screen {
	name := game.About().Name
	if r.setups[name] == nil {
		var last Plan
		if r.desk.LastPlan != nil {
			last = r.desk.LastPlan(name)
		}
		start := func(p backend.Plan) (*backend.Sitting, error) { return inner(r.desk.Start(Plan(p))) }
		r.setups[name] = setup.New(r.Context, game, backend.Plan(last), start)
	}
	return r.setups[name]
}

func (r *routes) Setup(game view.Game, forGuests bool) { r.setup(game).Open(forGuests) }
func (r *routes) AgainstBots(game view.Game)           { r.setup(game).StartAgainstBots() }

func (r *routes) Study(game *backend.Replay, visit screen.Visit) { study.Open(r.Context, game, visit) }
func (r *routes) Lessons(game view.Game)                         { lesson.OpenCourse(r.Context, game) }
func (r *routes) Puzzles(game view.Game)                         { lesson.OpenPuzzles(r.Context, game) }

func (r *routes) Join(in backend.Invitation) {
	dial := func(ctx context.Context, in backend.Invitation) (*backend.Sitting, error) {
		return inner(r.desk.Join(ctx, Invitation(in)))
	}
	find := func(ctx context.Context) []backend.Found {
		return convert(r.desk.Find(ctx), func(f Found) backend.Found { return backend.Found(f) })
	}
	j := join.New(r.Context, dial, ui.Pick(r.desk.Find == nil, nil, find), in)
	if r.desk.LastClub != nil {
		j.OwnClub = r.desk.LastClub()
	}
	r.Push(j)
}

func innerList(all []Saved, err error) ([]backend.Saved, error) {
	return convert(all, Saved.inner), err
}

func (r *routes) Library(toContinue bool) {
	library.Open(r.Context, func() ([]backend.Saved, error) { return innerList(r.desk.Saved()) }, r.folder(), toContinue)
}

func (r *routes) folder() library.Folder {
	return ui.Pick(r.desk.Folder == nil, nil, func(path string) ([]backend.Saved, error) { return innerList(r.desk.Folder(path)) })
}

func (r *routes) Options() {
	save := func(s settings.Settings) error { return r.desk.SaveSettings(Settings(s)) }
	r.Push(options.New(r.Context, ui.Pick(r.desk.SaveSettings == nil, nil, save)))
}
