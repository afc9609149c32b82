package tui

import (
	"jadewar/table"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/screen/join"
	"jadewar/tui/internal/screen/lesson"
	"jadewar/tui/internal/screen/menu"
	"jadewar/tui/internal/screen/options"
	"jadewar/tui/internal/screen/play"
	"jadewar/tui/internal/screen/replay"
	"jadewar/tui/internal/screen/saved"
	"jadewar/tui/internal/screen/setup"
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
	r := &routes{desk: o.Desk, setups: map[string]*setup.Screen{}}
	r.Context = screen.Context{Context: c, Games: views(o.Desk), Go: r}
	switch {
	case o.Sitting != nil:
		r.Play(o.Sitting, nil)
	case o.Replay != nil:
		r.Replay(o.Replay)
	case o.Join != nil:
		r.Join(*o.Join)
	default:
		r.Push(menu.New(r.Context, menu.Offers{Play: o.Desk.Start != nil, Join: o.Desk.Join != nil, Saved: o.Desk.Saved != nil}))
	}
	r.Warn(o.Warning)
	return r
}

func (r *routes) Setup(game view.Game, forGuests bool) {
	name := game.About().Name
	if r.setups[name] == nil {
		r.setups[name] = setup.New(r.Context, game, r.desk.Start)
	}
	r.setups[name].Open(forGuests)
}

func (r *routes) Play(s *Sitting, left func(*table.State)) { play.Open(r.Context, s, left) }
func (r *routes) Replay(game *Replay)                      { r.Push(replay.New(r.Context, game)) }
func (r *routes) Join(in Invitation)                       { r.Push(join.New(r.Context, r.desk.Join, r.desk.Find, in)) }
func (r *routes) Saved(finished bool)                      { r.Push(saved.New(r.Context, r.desk.Saved, finished)) }
func (r *routes) Lessons(game view.Game)                   { r.Push(lesson.NewCourse(r.Context, game)) }
func (r *routes) Puzzles(game view.Game)                   { r.Push(lesson.NewPuzzles(r.Context, game)) }
func (r *routes) Options()                                 { r.Push(options.New(r.Context, r.desk.SaveSettings)) }
