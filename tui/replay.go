package tui

import (
	"cmp"
	"image"
	"slices"
	"sort"
	"strconv"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/fourstate"
	"jadewar/internal/base/refusal"
	"jadewar/internal/base/text"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/canvas"
)

var errStillSecret = refusal.New("still-secret", "this war is unfinished, so it is shown only as an onlooker sees it")

var replaySpeeds = [...]time.Duration{2 * time.Second, time.Second, 500 * time.Millisecond, 200 * time.Millisecond, 50 * time.Millisecond}

// replay steps through a game.
type replay struct {
	*app
	film   *Replay
	mirror table.Mirror
	board  board
	isWar  bool
	steps  int
	viewer int
	fights []int // the numbers of steps after which one has just happened

	way, speed int // way is 1 or -1 while it plays by itself, and otherwise 0
	run        int // counts the times that it was set playing, so that an old timer does nothing
	bar        image.Rectangle
	dragging   bool
}

func newReplay(a *app, film *Replay) *replay {
	r := &replay{app: a, film: film, viewer: table.Referee, speed: 2}
	game := film.At(0, table.Onlooker).Setup.Game
	r.board, r.isWar = newBoard(a, r, game), game == games.WarName
	for i, e := range film.Events {
		if e.Outcome != "" && e.Outcome != fourstate.Moves.String() {
			r.fights = append(r.fights, i+1)
		}
	}
	r.seek(0)
	return r
}

func (r *replay) acts() bool                { return false }
func (r *replay) act(table.Action)          {}
func (r *replay) settled() bool             { return true }
func (r *replay) badge(table.Player) string { return "" }
func (r *replay) close()                    { r.way = 0 }

func (r *replay) seek(steps int) {
	r.steps = min(max(steps, 0), len(r.film.Events))
	r.mirror.State, r.mirror.Events = *r.film.At(r.steps, r.viewer), r.film.Events[:r.steps]
	r.refuse(r.board.sync(&r.mirror))
}

// jump is seek at the player's word, which stops the auto-play.
func (r *replay) jump(steps int) {
	r.way = 0
	r.seek(steps)
}

func (r *replay) toFight(way int) {
	i, found := slices.BinarySearch(r.fights, r.steps)
	if way < 0 {
		i--
	} else if found {
		i++
	}
	if i < 0 || i >= len(r.fights) {
		r.notice = r.T("There is no other fight that way.")
		return
	}
	r.jump(r.fights[i])
}

func (r *replay) autoPlay(way int) {
	if r.way != 0 {
		r.way = 0
		return
	}
	r.way, r.run = way, r.run+1
	r.advance(r.run)
}

func (r *replay) advance(run int) {
	if r.way == 0 || run != r.run {
		return
	}
	if r.seek(r.steps + r.way); r.steps == 0 || r.steps == len(r.film.Events) {
		r.way = 0
		return
	}
	r.after(replaySpeeds[r.speed], func() { r.advance(run) })
}

func (r *replay) nextEyes() {
	viewers := []int{table.Referee}
	for _, p := range r.mirror.Players {
		viewers = append(viewers, p.Seat)
	}
	viewers = append(viewers, table.Onlooker)
	r.viewer = viewers[(slices.Index(viewers, r.viewer)+1)%len(viewers)]
	r.seek(r.steps)
}

func (r *replay) eyes() string {
	switch r.mirror.Seat {
	case table.Referee:
		return r.T("all pieces up")
	case table.Onlooker:
		return r.T("as an onlooker")
	}
	return r.T("as %s saw it", r.mirror.Player(r.mirror.Seat).Name)
}

func (r *replay) playOn() {
	r.way = 0
	start := func(others table.Display) func() {
		return func() {
			mine, players := *r.mirror.View.Turn, slices.Clone(r.mirror.Players)
			if r.viewer >= 0 {
				mine = r.viewer
			}
			for i := range players {
				if players[i].Display = table.Here; players[i].Seat != mine {
					players[i].Display = others
				}
			}
			if sitting, err := r.film.PlayOn(r.steps, players); !r.refuse(err) {
				r.sit(sitting)
			}
		}
	}
	r.ask(r.T("Play on from here"), r.T("This starts a new game, and leaves the saved one as it is. Who plays the other seats?"),
		does("p enter", r.T("people at this keyboard"), start(table.Here)),
		does("b", r.T("bots"), start(table.BotNormal)),
		does("esc", r.T("cancel"), func() {}))
}

func (r *replay) eyesCommand() command {
	return does("v", r.T("view"), r.nextEyes).unless(when(r.film.PlayOn == nil, errStillSecret))
}

func (r *replay) commands() []command {
	last := len(r.film.Events)
	by := map[string]int{"left": -1, "right": 1, "up": -10, "pgup": -10, "down": 10, "pgdown": 10, "home": -last, "end": last}
	step := func(pressed string) { r.jump(r.steps + by[pressed]) }
	commands := []command{
		takes("left right", "←→", r.T("step"), step),
		takes("up down pgup pgdown", "↑↓", r.T("step by ten"), step).quietly(),
		takes("home end", "home end", r.T("go to the start or the end"), step).quietly(),
		does("g", r.T("go to a step"), func() {
			r.prompt(r.T("Go to"), r.T("The number of the step, from 0 to %d:", last), "", 9, func(typed string) {
				if steps, err := strconv.Atoi(text.Narrow(typed)); err == nil {
					r.jump(steps)
				}
			})
		}).quietly(),
		does("space", either(r.T("play"), r.T("stop"))(r.way != 0), func() { r.autoPlay(1) }),
		does("b", r.T("play backwards"), func() { r.autoPlay(-1) }).quietly(),
		takes("+ = -", "+ -", r.T("play faster or slower"), func(pressed string) {
			r.speed = min(max(r.speed+map[string]int{"+": 1, "=": 1, "-": -1}[pressed], 0), len(replaySpeeds)-1)
		}).quietly(),
	}
	if r.isWar {
		commands = append(commands, takes("f F", "f/F", r.T("fights"), func(pressed string) {
			r.toFight(map[string]int{"f": 1, "F": -1}[pressed])
		}), r.eyesCommand())
	}
	playOn := does("p", r.T("play on"), r.playOn).unless(cmp.Or(when(r.film.PlayOn == nil, errStillSecret), when(r.mirror.Over(), table.ErrOver)))
	return slices.Concat(commands, r.board.commands(),
		[]command{playOn, does("q esc", r.T("close"), func() { r.pop(r) }), r.helpCommand(r, r.board.legend)})
}

func (r *replay) mouse(msg tea.MouseMsg) {
	at := image.Pt(msg.X, msg.Y)
	r.dragging = isPress(msg) && at.In(r.bar) || r.dragging && msg.Action == tea.MouseActionMotion && msg.Button != tea.MouseButtonNone
	if !r.dragging {
		r.board.mouse(msg)
	} else if span := r.bar.Dx() - 1; span > 0 {
		r.jump(((at.X-r.bar.Min.X)*len(r.film.Events) + span/2) / span)
	}
}

func (r *replay) drawCorner(f *frame, corner image.Rectangle) {
	at := row(corner.Max.X-26, corner.Max.Y-2, 25)
	f.Centre(at.Min.X, at.Min.Y-2, at.Dx(), r.T("REPLAY"), f.Accent)
	f.button(at, r.eyes(), f.Button, r.film.PlayOn != nil, r.click(r.eyesCommand()))
}

func (r *replay) draw(f *frame) {
	area, strip := split(f, r.board.stripRows())
	r.board.draw(f, area)
	y, last := strip.Min.Y+strip.Dy()/2, len(r.film.Events)
	x := 1
	for _, b := range [...]struct {
		label string
		press func()
	}{
		{"|◀", func() { r.jump(0) }}, {"◀", func() { r.jump(r.steps - 1) }},
		{canvas.Pad(either(r.T("play"), r.T("stop"))(r.way != 0), 4), func() { r.autoPlay(1) }},
		{"▶", func() { r.jump(r.steps + 1) }}, {"▶|", func() { r.jump(last) }},
	} {
		width := canvas.Width(b.label) + 2
		f.button(row(x, y, width), b.label, f.Button, true, b.press)
		x += width + 1
	}
	count := strconv.Itoa(r.steps) + "/" + strconv.Itoa(last)
	r.bar = row(x+1, y, f.Width-x-4-2*len(strconv.Itoa(last))-1)
	f.Text(f.Width-1-canvas.Width(count), y, count, f.Strong)
	r.drawBar(f)
	f.status(either(r.board.status(), r.abandonment())(abandoned(&r.mirror.State)), f.Accent)
}

func abandoned(s *table.State) bool { return s.View != nil && s.View.Draw == games.Abandoned }

func (a *app) abandonment() string {
	return a.T("The game was abandoned: a player fled, and it has no result.")
}

// drawBar draws the position bar, with a dot above it wherever there is a fight.
func (r *replay) drawBar(f *frame) {
	y, last := r.bar.Min.Y, max(len(r.film.Events), 1)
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
