package warview

import (
	"image"
	"slices"
	"strings"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/internal/game/catalog"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/table/games"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

// board is the war's [view.Board].
type board struct {
	*boardui.Context
	stage        view.Stage
	game         Game
	mirror       *table.Mirror
	view         *fourstate.View
	drawn        *fourstate.View // the view; or an earlier one; or at the end, with the armies that have just left it
	told         int             // how many events the viewer has been shown, or -1 before the war
	timeline     timeline
	labelledLine labelledLine
	layout       Layout
	ripSpots     []ripSpot // where the last frame drew each kind
	// A position that was set up by hand has no history, and a lesson's may have a point to reach.
	byHand bool
	goal   []fourstate.Point
	memory *layoutMemory // nil in a lesson
	// These are the pages that the last frame offered, and where it drew the messages and the dead pieces.
	lossesSpots  []lossesSpot
	pages        []page
	messageSpots []messageSpot
	deductions
	selection
}

// selection is what one viewer has picked, pointed at or drafted. The next viewer at the keyboard must get none of it.
type selection struct {
	draft     fourstate.Layout
	picked    spot
	suggested spot // where enter puts the picked piece, wherever the pointer has strayed
	cursor    spot
	stale     spot           // where the cursor was when news came, which the status line tells until it moves
	overlay   boardui.Screen // a mark, if open
	picker    ui.Screen      // the list of layouts, if open
	keyboard  bool           // the cursor was last moved by a key
	drag      drag
	mouseAt   image.Point
	past      int // one more than the events that the viewer is looking back at; 0 for the present
	scrolled  int // how many messages the box is scrolled back
	motion    *motion
	page      page // the one chosen with the # key
	followed  bool // the viewer has been shown the war
}

var errCounterShown = refusal.New("counter-shown", "the counter is on the screen already")

// A spot is a point on the map, or a kind's place in the RIP. The zero spot is nowhere.
type spot struct {
	onMap, inRIP bool
	point        fourstate.Point
	kind         fourstate.Kind
}

func mapSpot(p fourstate.Point) spot { return spot{onMap: true, point: p} }

func (b *board) Forget() {
	b.Pop(b.overlay)
	b.Dismiss(b.picker)
	b.selection = selection{}
}

func (b *board) Sync(m *table.Mirror) error {
	wasDeploying, before, news := b.told < 0, b.view, len(m.Events)-b.told
	b.mirror, b.byHand = m, catalog.IsCustomPosition(m.Setup)
	if b.stage.Settled() {
		b.draft, _ = fourstate.ParseLayout(m.Layout)
	}
	if err := b.rebuildView(); err != nil {
		return err
	}
	if news != 0 {
		b.stale, b.motion = b.cursor, nil
	}
	b.told = len(m.Events)
	if m.View == nil {
		b.told = -1
	}
	if b.past > len(m.Events) {
		b.past = 0
	}
	if !b.byHand {
		b.timeline.follow(m, b.view.Rules())
	}
	moves := b.followed && news > 0 && news <= table.MaxSeats && len(m.Events) > 0 && b.past == 0 && b.Animates()
	if moves && b.timeline.history != nil {
		before = b.timeline.position(m, b.view, len(m.Events)-1)
	}
	b.show()
	if moves {
		b.startMotion(before)
	}
	b.followed = true
	gone := b.picked.onMap && m.View != nil && b.view.CheckPiece(b.mover(), b.picked.point) != nil
	if gone || wasDeploying && !b.deploying() || m.Over() {
		b.putBack()
	}
	b.followDeployment()
	return nil
}

// events returns those that led to the position which is shown.
func (b *board) events() []table.Event {
	if b.past > 0 {
		return b.mirror.Events[:b.past-1]
	}
	return b.mirror.Events
}

// show works out the position to draw, and what can be deduced in it.
func (b *board) show() {
	b.drawn = b.timeline.finalPosition(b.mirror, b.view)
	if b.timeline.history != nil && b.past > 0 {
		b.drawn = b.timeline.position(b.mirror, b.view, b.past-1)
	} else if b.timeline.history != nil {
		b.timeline.seek(b.mirror.Events)
	}
	b.deduce()
	b.noteMoves()
}

// lookBack shows the war after some events, or with all of them the present.
func (b *board) lookBack(events int) {
	if b.timeline.history != nil {
		b.past = 0
		if events < len(b.mirror.Events) {
			b.past = max(events, 0) + 1
		}
		b.picked, b.drag, b.stale, b.motion, b.scrolled = spot{}, drag{}, b.cursor, nil, 0
		b.show()
	}
}

func (b *board) LookBack() []boardui.Command {
	shownKeys := "["
	if b.past > 0 {
		shownKeys = "[ ]"
	}
	step := boardui.Steps("[ ]", shownKeys, b.T("look back"), func(by int) { b.lookBack(len(b.events()) + by) })
	step.Hidden = len(b.mirror.Events) == 0 || b.picked != spot{}
	if b.past == 0 {
		return []boardui.Command{step}
	}
	return []boardui.Command{
		step,
		boardui.Bind("esc", b.T("back to the game"), func() { b.lookBack(len(b.mirror.Events)) }),
	}
}

// rebuildView uses the draft as the viewer's layout.
func (b *board) rebuildView() error {
	state := b.mirror.State
	state.Layout = b.draft.String()
	seen, err := games.WarOf(&state)
	if err == nil {
		b.view, b.drawn = seen, seen
	}
	return err
}

func (b *board) me() fourstate.Seat { return b.view.Viewer() }

// mover returns the seat whose pieces the viewer may move. In a study, one who sees all moves for the seat on turn.
func (b *board) mover() fourstate.Seat {
	if b.me() == fourstate.Referee {
		return b.view.Turn()
	}
	return b.me()
}

// bottom returns the seat whose field is at the bottom of the screen.
func (b *board) bottom() fourstate.Seat {
	if notes := b.stage.Annotations(); notes != nil && b.me() == fourstate.Referee {
		return fourstate.Seat(notes.Near)
	}
	return max(b.me(), 0)
}

func (b *board) player(seat fourstate.Seat) table.Player { return b.mirror.Player(int(seat)) }

func (b *board) deploying() bool {
	return b.stage.CanAct() && b.mirror.View == nil && !b.player(b.me()).Ready
}

func (b *board) fighting() bool {
	return b.stage.CanAct() && b.mirror.Playing() && b.mover() >= 0 && b.view.Defeat(b.mover()) == fourstate.NoCause
}

func (b *board) myTurn() bool { return b.mirror.Playing() && b.view.Turn() == b.me() }

// targets lists where the picked piece may go.
func (b *board) targets() (points []fourstate.Point) {
	switch {
	case b.picked == spot{}:
	case b.deploying():
		for slot := range b.draft {
			if p := b.me().Home(slot); mapSpot(p) != b.picked {
				if _, err := b.drafted(b.picked, mapSpot(p)); err == nil {
					points = append(points, p)
				}
			}
		}
	case b.picked.onMap:
		for _, m := range b.view.AppendMovesFrom(nil, b.picked.point) {
			points = append(points, m.To)
		}
	}
	return points
}

// pick takes up the piece at a spot, or says why not.
func (b *board) pick(s spot) {
	b.picked, b.suggested = spot{}, spot{}
	switch {
	case b.past > 0:
		b.lookBack(len(b.mirror.Events))
	case b.deploying() && b.kindAt(s) != fourstate.None:
		b.picked = s
	case !b.fighting() || !s.onMap || b.view.At(s.point).Kind == fourstate.None:
	case b.view.At(s.point).Seat != b.mover() && b.mover() == b.me():
		b.Send(ui.StatusMsg{Text: b.T("That piece is not yours.")})
	case b.view.At(s.point).Seat != b.mover():
		b.Send(ui.StatusMsg{Text: b.T("%s to move", b.player(b.mover()).Name)})
	default:
		err := b.view.CheckPiece(b.mover(), s.point)
		b.ShowError(err)
		if err == nil {
			b.picked = s
		}
	}
}

// drop puts the picked piece down on a spot. Whatever comes of it, nothing stays picked.
func (b *board) drop(to spot) {
	from := b.picked
	b.picked = spot{}
	switch {
	case from == spot{} || to == spot{} || from == to:
	case b.deploying():
		b.deploy(b.drafted(from, to))
	case to.onMap:
		b.stage.Act(table.Action{Verb: table.Move, Text: fourstate.Move{From: from.point, To: to.point}.String()})
	}
}

// choose is a click or the enter key on a spot.
func (b *board) choose(s spot) {
	if b.picked == (spot{}) || b.changesMind(s) {
		b.pick(s)
	} else {
		b.drop(s)
	}
}

// changesMind reports whether choosing s means another piece, and not a place for the picked one.
func (b *board) changesMind(s spot) bool {
	if s == b.picked {
		return false
	}
	if b.deploying() {
		return s.inRIP && b.picked.inRIP
	}
	piece := b.view.At(s.point)
	return s.onMap && piece.Kind != fourstate.None && piece.Seat == b.mover()
}

func (b *board) Suggest(text string) {
	if move, err := fourstate.ParseMove(text); err == nil {
		b.lookBack(len(b.mirror.Events))
		b.picked, b.cursor, b.drag, b.keyboard = mapSpot(move.From), mapSpot(move.To), drag{}, true
		b.suggested = b.cursor
	}
}

func (b *board) suggests() bool { return b.suggested.onMap && b.picked.onMap }

// aim returns the point of the keyboard's cursor, and shows the cursor.
func (b *board) aim() fourstate.Point {
	if b.suggests() {
		b.cursor = b.suggested
	} else if !b.cursor.onMap {
		b.cursor = mapSpot(fourstate.At(int(b.bottom()), 0, 2))
	}
	b.keyboard, b.stale, b.suggested = true, spot{}, spot{}
	return b.cursor.point
}

// cycle moves the cursor to the next place that the picked piece can go, or else to the next piece that can move.
func (b *board) cycle(by int) {
	points := b.targets()
	if b.picked == (spot{}) {
		for p := range fourstate.Point(fourstate.Points) {
			if b.view.CheckPiece(b.mover(), p) == nil && len(b.view.AppendMovesFrom(nil, p)) > 0 {
				points = append(points, p)
			}
		}
	}
	from := b.aim()
	if at := slices.Index(points, from); at >= 0 {
		b.cursor = mapSpot(points[(at+by+len(points))%len(points)])
	} else if len(points) > 0 {
		b.cursor = mapSpot(points[0])
	}
}

func (b *board) Commands() []boardui.Command {
	counter := b.pageCommand()
	rules := boardui.Bind("i", b.T("rules"), func() { b.ShowPage(b.T("Rules"), b.rulesCard(b.view.Rules())) })
	if !b.stage.CanAct() {
		return []boardui.Command{counter, rules.HelpOnly()}
	}
	commands := []boardui.Command{boardui.Arrows(b.T("aim"), func(way image.Point) {
		b.cursor = mapSpot(Step(b.aim(), b.bottom(), way, func(p fourstate.Point) bool {
			return !b.view.Rules().Closed(p) && (!b.deploying() || p.Field() == int(b.me()))
		}))
	})}
	choose := boardui.Bind("enter space", b.T("pick"), func() { b.choose(mapSpot(b.aim())) })
	var putBack []boardui.Command
	if b.picked != (spot{}) {
		choose.SetHelp("enter", b.T("put down"))
		putBack = append(putBack, boardui.Bind("esc", b.T("put back"), b.putBack))
	}
	switch {
	case b.deploying():
		// At 80 columns, the arrows would push the key that starts the war off the bottom line.
		commands[0].Hidden = true
		return slices.Concat(
			b.deployCommands(),
			commands,
			[]boardui.Command{choose},
			putBack,
			[]boardui.Command{rules.HelpOnly()},
		)
	case b.fighting():
		next := boardui.Steps("shift+tab tab", "tab", b.T("cycle"), b.cycle)
		waits := b.view.Turn() != b.mover()
		choose.Hidden, next.Hidden, commands[0].Hidden = waits, waits, waits
		commands = append(commands, choose, next)
		if b.stage.Annotations() != nil {
			return slices.Concat(commands, putBack, []boardui.Command{counter.HelpOnly(), rules.HelpOnly()})
		}
		commands = append(commands, b.markCommand())
	}
	commands[0].Hidden = commands[0].Hidden || !b.fighting()
	return slices.Concat(commands, putBack, []boardui.Command{counter, rules.HelpOnly()})
}

func (b *board) Legend() string {
	mouse := b.T("Drag a piece, or click it and then click where it goes.")
	if b.stage.Annotations() == nil {
		mouse = i18n.JoinSentences(mouse, b.T("A right click marks a face-down piece with your guess."))
	}
	legend := strings.Join([]string{
		b.T("━━ railway   ── path   ( ) safe-depot   { } base-depot"),
		b.T("A safe-depot also has a path to each of its four diagonal neighbours."),
		b.T("A bright piece is face up and a dark one is face down. One with a · has moved."),
		b.T("≥7 that rank or higher   ≤5 that or lower   4-6 between those"),
		b.T("7/B that rank or a bomb   ≥7M at least that, or a mine   7? your own mark"),
		b.T("→ ↑ a player's latest move   * a fight   ● ! where the picked piece can go"),
		b.T("Without colours: △ ▽ your side's pieces   ◀ ▶ ▼ the enemy's"),
		b.T(
			"The counter has how many of each piece an army may still have: bright where that is " +
				"certain, and · where all are lost. 2/5 is two missed turns of five.",
		),
		b.T("(w,x,y) is field, row from the front, column. The middle is field 4."),
	}, "\n")
	if !b.stage.CanAct() {
		return legend
	}
	return mouse + "\n\n" + legend
}
