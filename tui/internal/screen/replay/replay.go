// Package replay steps through a game.
package replay

import (
	"cmp"
	"image"
	"slices"
	"sort"
	"strconv"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/backend"
	"jadewar/tui/internal/canvas"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

var errStillSecret = refusal.New("still-secret", "this war is unfinished, so it is shown only as an onlooker sees it")

var replaySpeeds = [...]time.Duration{2 * time.Second, time.Second, 500 * time.Millisecond, 200 * time.Millisecond, 50 * time.Millisecond}

// A Screen is the [ui.Screen].
type Screen struct {
	screen.Context
	view.Still
	game   view.Game
	record *backend.Replay
	mirror table.Mirror
	board  view.Board
	secret bool // its players saw less than all
	steps  int
	viewer int
	fights []int // the numbers of steps after which one has just happened

	way, speed int // way is 1 or -1 while it plays by itself, and otherwise 0
	run        int // counts the times that it was set playing, so that an old timer does nothing
	bar        image.Rectangle
	dragging   bool
}

// New returns the screen at the start of a game.
func New(c screen.Context, record *backend.Replay) *Screen {
	setup := record.At(0, table.Onlooker).Setup
	r := &Screen{Context: c, game: c.Games.Of(setup.Game), record: record, viewer: table.Referee, speed: 2}
	if rules, err := games.Open(setup); err == nil {
		r.secret = rules.Traits().HasSecrets()
	}
	r.board = r.game.NewBoard(c.Context, r, nil)
	for i, e := range record.Events {
		if r.game.IsFight(e) {
			r.fights = append(r.fights, i+1)
		}
	}
	r.seek(0)
	return r
}

func (r *Screen) Close() { r.way = 0 }

func (r *Screen) seek(steps int) {
	r.steps = min(max(steps, 0), len(r.record.Events))
	r.mirror.State, r.mirror.Events = *r.record.At(r.steps, r.viewer), r.record.Events[:r.steps]
	r.Refuse(r.board.Sync(&r.mirror))
}

// jump is seek at the player's word, which stops the auto-play.
func (r *Screen) jump(steps int) {
	r.way = 0
	r.seek(steps)
}

func (r *Screen) toFight(way int) {
	i, found := slices.BinarySearch(r.fights, r.steps)
	if way < 0 {
		i--
	} else if found {
		i++
	}
	if i < 0 || i >= len(r.fights) {
		r.Notify(r.T("There is no other fight that way."))
		return
	}
	r.jump(r.fights[i])
}

func (r *Screen) autoPlay(way int) {
	if r.way != 0 {
		r.way = 0
		return
	}
	r.way, r.run = way, r.run+1
	r.advance(r.run)
}

func (r *Screen) advance(run int) {
	if r.way == 0 || run != r.run {
		return
	}
	r.seek(r.steps + r.way)
	if r.steps == 0 || r.steps == len(r.record.Events) {
		r.way = 0
		return
	}
	r.After(replaySpeeds[r.speed], func() { r.advance(run) })
}

func (r *Screen) nextEyes() {
	viewers := []int{table.Referee}
	for _, p := range r.mirror.Players {
		viewers = append(viewers, p.Seat)
	}
	viewers = append(viewers, table.Onlooker)
	r.viewer = viewers[(slices.Index(viewers, r.viewer)+1)%len(viewers)]
	r.seek(r.steps)
}

func (r *Screen) eyes() string {
	switch r.mirror.Seat {
	case table.Referee:
		return r.T("all pieces up")
	case table.Onlooker:
		return r.T("as an onlooker")
	}
	return r.T("as %s saw it", r.mirror.Player(r.mirror.Seat).Name)
}

func (r *Screen) playOn() {
	r.way = 0
	start := func(others table.Display) func() {
		return func() {
			mine, players := *r.mirror.View.Turn, slices.Clone(r.mirror.Players)
			if r.viewer >= 0 {
				mine = r.viewer
			}
			for i := range players {
				players[i].Display = ui.Pick(players[i].Seat == mine, table.Here, others)
			}
			r.PlayOrRefuse(r.record.PlayOn(r.steps, players))
		}
	}
	r.Ask(r.T("Play on from here"), r.T("This starts a new game, and leaves the saved one as it is. Who plays the other seats?"),
		ui.Bind("p enter", r.T("people at this keyboard"), start(table.Here)),
		ui.Bind("b", r.T("bots"), start(table.BotNormal)),
		r.Cancel())
}

func (r *Screen) eyesCommand() ui.Command {
	return ui.Bind("v", r.T("view"), r.nextEyes).Unless(ui.ErrIf(r.record.PlayOn == nil, errStillSecret))
}

func (r *Screen) Commands() []ui.Command {
	last := len(r.record.Events)
	by := map[string]int{"left": -1, "right": 1, "up": -10, "pgup": -10, "down": 10, "pgdown": 10, "home": -last, "end": last}
	step := func(pressed string) { r.jump(r.steps + by[pressed]) }
	commands := []ui.Command{
		ui.BindKeys("left right", "←→", r.T("step"), step),
		ui.BindKeys("up down pgup pgdown", "↑↓", r.T("step by ten"), step).HelpOnly(),
		ui.BindKeys("home end", "home end", r.T("go to the start or the end"), step).HelpOnly(),
		ui.Bind("g", r.T("go to a step"), func() {
			r.Prompt(r.T("Go to"), r.T("The number of the step, from 0 to %d:", last), ui.NewNarrowInput("", 9), func(typed string) {
				if steps, err := strconv.Atoi(typed); err == nil {
					r.jump(steps)
				}
			})
		}).HelpOnly(),
		ui.Bind("space", ui.Pick(r.way != 0, r.T("stop"), r.T("play")), func() { r.autoPlay(1) }),
		ui.Bind("b", r.T("play backwards"), func() { r.autoPlay(-1) }).HelpOnly(),
		ui.Steps("- + =", "+ -", r.T("play faster or slower"), func(by int) {
			r.speed = min(max(r.speed+by, 0), len(replaySpeeds)-1)
		}).HelpOnly(),
	}
	if r.secret {
		commands = append(commands, ui.Steps("F f", "f/F", r.T("fights"), r.toFight), r.eyesCommand())
	}
	playOn := ui.Bind("p", r.T("play on"), r.playOn).Unless(cmp.Or(ui.ErrIf(r.record.PlayOn == nil, errStillSecret), ui.ErrIf(r.mirror.Over(), table.ErrOver)))
	return slices.Concat(commands, r.board.Commands(),
		[]ui.Command{playOn, ui.Bind("q esc", r.T("close"), func() { r.Pop(r) }), r.HelpCommand(r, r.board.Legend)})
}

func (r *Screen) Mouse(msg tea.MouseMsg) {
	at := image.Pt(msg.X, msg.Y)
	r.dragging = ui.IsPress(msg) && at.In(r.bar) || r.dragging && msg.Action == tea.MouseActionMotion && msg.Button != tea.MouseButtonNone
	if !r.dragging {
		r.board.Mouse(msg)
	} else if span := r.bar.Dx() - 1; span > 0 {
		r.jump(((at.X-r.bar.Min.X)*len(r.record.Events) + span/2) / span)
	}
}

func (r *Screen) drawCorner(f *ui.Frame, corner image.Rectangle) {
	at := ui.Row(corner.Max.X-26, corner.Max.Y-2, 25)
	f.Centre(at.Min.X, at.Min.Y-2, at.Dx(), r.T("REPLAY"), f.Accent)
	f.PushButton(at, r.eyes(), f.Button, r.record.PlayOn != nil, r.Click(r.eyesCommand()))
}

func (r *Screen) Draw(f *ui.Frame) {
	room := r.board.Draw(f, 0)
	if !room.Controls.Empty() {
		r.drawCorner(f, room.Controls)
	}
	strip := room.Strip
	y, last := strip.Min.Y+strip.Dy()/2, len(r.record.Events)
	x := 1
	for _, b := range [...]struct {
		label string
		press func()
	}{
		{"|◀", func() { r.jump(0) }}, {"◀", func() { r.jump(r.steps - 1) }},
		{canvas.Pad(ui.Pick(r.way != 0, r.T("stop"), r.T("play")), 4), func() { r.autoPlay(1) }},
		{"▶", func() { r.jump(r.steps + 1) }}, {"▶|", func() { r.jump(last) }},
	} {
		width := canvas.Width(b.label) + 2
		f.PushButton(ui.Row(x, y, width), b.label, f.Button, true, b.press)
		x += width + 1
	}
	count := strconv.Itoa(r.steps) + "/" + strconv.Itoa(last)
	r.bar = ui.Row(x+1, y, f.Width-x-4-2*len(strconv.Itoa(last))-1)
	f.Text(f.Width-1-canvas.Width(count), y, count, f.Strong)
	r.drawBar(f)
	f.Status(cmp.Or(ui.Pick(r.mirror.Over(), "", view.Ending(r.Language, r.game, &r.mirror.State)), r.board.Status()), f.Accent)
}

// drawBar draws the position bar, with a dot above it wherever there is a fight.
func (r *Screen) drawBar(f *ui.Frame) {
	y, last := r.bar.Min.Y, max(len(r.record.Events), 1)
	column := func(steps int) int { return r.bar.Min.X + steps*(r.bar.Dx()-1)/last }
	for x := r.bar.Min.X; x < r.bar.Max.X; x++ {
		if x < column(r.steps) {
			f.Set(x, y, '━', f.Accent)
		} else {
			f.Set(x, y, '─', f.Border)
		}
		if i := sort.Search(len(r.fights), func(i int) bool { return column(r.fights[i]) >= x }); i < len(r.fights) && column(r.fights[i]) == x {
			f.Set(x, y-1, '·', f.Faint)
		}
	}
	f.Set(column(r.steps), y, '●', f.Accent)
}
