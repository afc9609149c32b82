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
	game    view.Game
	record  *backend.Replay
	mirror  table.Mirror
	players []table.Player // as the record names them
	board   view.Board
	secret  bool // its players saw less than all
	// stops are the numbers of steps that can be shown: all but undos and what they took back. moves has the number of each one's move.
	stops, moves []int
	at           int // among the stops
	viewer       int
	fights       []int // the stops at which one has just happened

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
	r.stops, r.moves = []int{0}, []int{0}
	for i, e := range record.Events {
		if e.Verb == table.Undo {
			kept := slices.Index(r.moves, record.At(i+1, table.Onlooker).View.Moves) + 1
			r.stops, r.moves = r.stops[:kept], r.moves[:kept]
			continue
		}
		if r.game.IsFight(e) {
			r.fights = append(r.fights, len(r.stops))
		}
		r.stops, r.moves = append(r.stops, i+1), append(r.moves, r.moves[len(r.moves)-1]+ui.Pick(e.Verb == table.Move, 1, 0))
	}
	r.seek(0)
	return r
}

func (r *Screen) Close() { r.way = 0 }

func (r *Screen) last() int { return len(r.stops) - 1 }

func (r *Screen) seek(stop int) {
	r.at = min(max(stop, 0), r.last())
	steps := r.stops[r.at]
	r.mirror.State, r.mirror.Events = *r.record.At(steps, r.viewer), r.record.Events[:steps]
	r.players, r.mirror.Players = r.mirror.Players, view.Named(r.Context.Context, r.mirror.Players, view.Nobody)
	r.Refuse(r.board.Sync(&r.mirror))
}

// jump is seek at the player's word, which stops the auto-play.
func (r *Screen) jump(stop int) {
	r.way = 0
	r.seek(stop)
}

func (r *Screen) toFight(way int) {
	i, found := slices.BinarySearch(r.fights, r.at)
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
	r.seek(r.at + r.way)
	if r.at == 0 || r.at == r.last() {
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
	r.board.Forget()
	r.seek(r.at)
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
			mine, players := *r.mirror.View.Turn, slices.Clone(r.players)
			if r.viewer >= 0 {
				mine = r.viewer
			}
			for i := range players {
				players[i].Display = ui.Pick(players[i].Seat == mine, table.Here, others)
			}
			r.PlayOrRefuse(r.record.PlayOn(r.stops[r.at], players))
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
	last := r.last()
	by := map[string]int{"left": -1, "right": 1, "up": -10, "pgup": -10, "down": 10, "pgdown": 10, "home": -last, "end": last}
	step := func(pressed string) { r.jump(r.at + by[pressed]) }
	commands := []ui.Command{
		ui.BindKeys("left right", "←→", r.T("step"), step),
		ui.BindKeys("up down pgup pgdown", "↑↓", r.T("step by ten"), step).HelpOnly(),
		ui.BindKeys("home end", "home end", r.T("go to the start or the end"), step).HelpOnly(),
		ui.Bind("g", r.T("go to a move"), func() {
			r.Prompt(r.T("Go to"), r.T("The number of the move, from 0 to %d:", r.moves[last]), ui.NewNarrowInput("", 9), func(typed string) {
				if move, err := strconv.Atoi(typed); err == nil {
					r.jump(sort.SearchInts(r.moves, move))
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
		r.jump(((at.X-r.bar.Min.X)*r.last() + span/2) / span)
	}
}

func (r *Screen) Draw(f *ui.Frame) {
	strip := r.board.Draw(f, view.Needs{StripRows: 2}).Strip
	y, last := strip.Min.Y+strip.Dy()/2, r.last()
	x := 1
	for _, b := range [...]struct {
		label string
		press func()
	}{
		{"|◀", func() { r.jump(0) }}, {"◀", func() { r.jump(r.at - 1) }},
		{canvas.Pad(ui.Pick(r.way != 0, r.T("stop"), r.T("play")), 4), func() { r.autoPlay(1) }},
		{"▶", func() { r.jump(r.at + 1) }}, {"▶|", func() { r.jump(last) }},
	} {
		width := canvas.Width(b.label) + 2
		f.PushButton(ui.Row(x, y, width), b.label, f.Button, true, b.press)
		x += width + 1
	}
	right := f.Width - 1
	if r.secret {
		const width = 20
		right -= width + 1
		f.PushButton(ui.Row(right+1, y, width), r.eyes(), f.Button, r.record.PlayOn != nil, r.Click(r.eyesCommand()))
	}
	count := strconv.Itoa(r.moves[r.at]) + "/" + strconv.Itoa(r.moves[last])
	r.bar = ui.Row(x+1, y, right-x-3-2*len(strconv.Itoa(last))-1)
	f.Text(right-canvas.Width(count), y, count, f.Strong)
	r.drawBar(f)
	f.Status(cmp.Or(ui.Pick(r.mirror.Over(), "", view.Ending(r.Language, r.game, &r.mirror.State)), r.board.Status()), f.Accent)
}

// drawBar draws the position bar, with a dot above it wherever there is a fight.
func (r *Screen) drawBar(f *ui.Frame) {
	y, last := r.bar.Min.Y, max(r.last(), 1)
	column := func(stop int) int { return r.bar.Min.X + stop*(r.bar.Dx()-1)/last }
	for x := r.bar.Min.X; x < r.bar.Max.X; x++ {
		if x < column(r.at) {
			f.Set(x, y, '━', f.Accent)
		} else {
			f.Set(x, y, '─', f.Border)
		}
		if i := sort.Search(len(r.fights), func(i int) bool { return column(r.fights[i]) >= x }); i < len(r.fights) && column(r.fights[i]) == x {
			f.Set(x, y-1, '·', f.Faint)
		}
	}
	f.Set(column(r.at), y, '●', f.Accent)
}
