package lesson

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/progress"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"jadewar/internal/learning/lessons"
	"jadewar/internal/learning/study"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/component"
	"jadewar/tui/internal/screen"
	"jadewar/tui/internal/ui"
	"jadewar/tui/internal/view"
)

const (
	panelGap = 2
	// barHeight covers the progress bar and the line below it, which may name the commonest mistake.
	barHeight = 2
	// A panel has a picture only if there are this many rows to spare.
	minPictureHeight = 12
)

// An Index is the page that lists each game's lessons, with its puzzles and its study board.
type Index struct {
	screen.Context
	courses []*course
	// focus is the index of the course whose list has the focus.
	focus    int
	wasShown bool
	panel    component.Panel
	// listHeight and pictureHeight divide a panel. The picture's height is 0 if there is no room for it.
	listHeight, pictureHeight int
	view                      string
}

// A course is the panel of one game.
type course struct {
	game     view.Game
	lessons  []lessons.Lesson
	progress lessons.Progress
	habit    study.Habit
	list     *component.List[entry]
	// picture shows the entry with the index pictured. It is kept, because it is slow to draw.
	picture  string
	pictured int
}

// An entry is a line of a course's list.
type entry struct {
	kind entryKind
	// index is a lesson's position in its course.
	index int
}

type entryKind int

const (
	lessonEntry entryKind = iota
	puzzlesEntry
	studyEntry
)

// NewIndex returns the page. It needs nothing from the desk.
func NewIndex(c screen.Context) *Index {
	x := &Index{Context: c}
	for _, game := range c.Games {
		x.courses = append(x.courses, x.newCourse(game))
	}
	x.setFocus(0)
	return x
}

func (x *Index) newCourse(game view.Game) *course {
	c := &course{game: game, lessons: game.About().Course}
	row := func(e entry, width int, selected bool) string { return x.entryView(c, e, width, selected) }
	c.list = component.NewList(x.Env, c.zone(), 1, 0, row)
	var entries []entry
	for i := range c.lessons {
		entries = append(entries, entry{kind: lessonEntry, index: i})
	}
	c.list.SetItems(append(entries, entry{kind: puzzlesEntry}, entry{kind: studyEntry}))
	return c
}

func (c *course) zone() string { return "course-" + c.game.About().Name }

func (c *course) doneCount() int {
	count := 0
	for i := range c.lessons {
		if c.progress.IsSolved(&c.lessons[i]) {
			count++
		}
	}
	return count
}

// selectNext selects the first lesson from the selected one onwards that is not done, going round at the end.
// If all are done, it selects the puzzles.
func (c *course) selectNext() {
	for step := range c.lessons {
		if i := component.Cycle(c.list.Index(), step, len(c.lessons)); !c.progress.IsSolved(&c.lessons[i]) {
			c.list.Select(i)
			return
		}
	}
	c.list.Select(len(c.lessons))
}

// Init implements [tea.Model].
func (*Index) Init() tea.Cmd { return nil }

// SetSize implements [ui.Screen].
func (x *Index) SetSize(width, height int) {
	longest := 0
	for _, c := range x.courses {
		longest = max(longest, c.list.Len())
	}
	room := height - component.PanelChromeHeight - barHeight
	x.listHeight = min(longest, room)
	x.pictureHeight = room - x.listHeight - 1
	x.panel = component.Panel{Width: (width - panelGap*(len(x.courses)-1)) / len(x.courses), Height: height}
	if x.pictureHeight < minPictureHeight {
		x.pictureHeight = 0
		x.panel.Height = min(height, component.PanelChromeHeight+barHeight+x.listHeight+1)
	}
	for _, c := range x.courses {
		c.list.SetSize(x.panel.InnerWidth(), x.listHeight)
		c.picture = ""
	}
	if x.wasShown {
		x.redraw()
	}
}

// Keys implements [ui.Screen].
func (x *Index) Keys() []ui.Key {
	return append(x.courses[x.focus].list.Keys(x.T("open")), ui.NewKeyGroup("left right", "←→", x.T("other game")))
}

// Update implements [tea.Model].
func (x *Index) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case ui.ShownMsg:
		x.loadProgress()
	case tea.KeyMsg:
		if name := msg.String(); name == "left" || name == "right" {
			x.setFocus(component.Cycle(x.focus, component.Step(name), len(x.courses)))
		} else {
			x.updateList(msg)
		}
	case ui.ClickMsg:
		x.focusUnder(msg.Hits)
		x.updateList(msg)
	case ui.WheelMsg:
		x.focusUnder(msg.Hits)
		x.updateList(msg)
	default:
		return x, nil
	}
	x.redraw()
	return x, nil
}

// loadProgress reads the progress again. A selection moves on only if a lesson has been solved meanwhile.
func (x *Index) loadProgress() {
	for _, c := range x.courses {
		before := c.doneCount()
		var err error
		c.progress, err = lessons.LoadProgress(x.Notebook, c.game.About().Name)
		x.Warn(err)
		c.habit, err = study.FindHabit(x.Notebook, c.game.About().Name)
		x.Warn(err)
		if c.doneCount() != before {
			c.selectNext()
		}
	}
	if !x.wasShown {
		x.wasShown = true
		x.setFocus(max(slices.IndexFunc(x.courses, func(c *course) bool { return c.doneCount() < len(c.lessons) }), 0))
	}
}

func (x *Index) setFocus(focus int) {
	x.focus = focus
	for i, c := range x.courses {
		c.list.Focused = i == focus
	}
}

func (x *Index) focusUnder(pointer ui.Hits) {
	for i, c := range x.courses {
		if _, found := pointer.In(c.zone()); found {
			x.setFocus(i)
		}
	}
}

func (x *Index) updateList(msg tea.Msg) {
	c := x.courses[x.focus]
	if chosen := c.list.Update(msg); !chosen {
		return
	}
	switch e, _ := c.list.Selected(); e.kind {
	case lessonEntry:
		open(x.Context, c.game).startCourse(e.index)
	case puzzlesEntry:
		OpenPuzzles(x.Context, c.game)
	case studyEntry:
		x.StudyOrRefuse(c.game.Blank())
	}
}

// View implements [tea.Model].
func (x *Index) View() string { return x.view }

func (x *Index) redraw() {
	panels := make([]string, len(x.courses))
	for i, c := range x.courses {
		panel := x.panel
		panel.Title = x.Translate(c.game.About().Heading)
		panel.Focused = i == x.focus
		contents := x.barView(c) + "\n" + x.habitView(c) + "\n" + c.list.View()
		if x.pictureHeight > 0 {
			x.updatePicture(c)
			contents += "\n\n" + c.picture
		}
		panels[i] = panel.Render(x.Env, contents)
	}
	x.view = component.Beside(panelGap, panels...)
}

func (x *Index) barView(c *course) string {
	label := x.T("%d of %d lessons", c.doneCount(), len(c.lessons))
	const labelWidth = 17
	// The bar is drawn without colours and styled afterwards, so that it follows the theme on every terminal.
	bar := progress.New(progress.WithWidth(x.panel.InnerWidth()-labelWidth), progress.WithoutPercentage(),
		progress.WithFillCharacters('━', '─'), progress.WithColorProfile(termenv.Ascii))
	line := bar.ViewAs(float64(c.doneCount()) / float64(len(c.lessons)))
	empty := strings.TrimLeft(line, string(bar.Full))
	line = x.doneStyle().Render(strings.TrimSuffix(line, empty)) + x.Styles.Border.Render(empty)
	return component.Spread(line, x.Styles.Faint.Render(label), x.panel.InnerWidth())
}

// habitView points to the lesson about the player's most frequent kind of mistake, or returns "".
func (x *Index) habitView(c *course) string {
	i := slices.IndexFunc(c.lessons, func(l lessons.Lesson) bool { return l.Title == c.habit.Lesson })
	if i < 0 {
		return ""
	}
	return x.Styles.Warning.Render(component.Fit(x.T("Your commonest mistake: lesson %d", i+1), x.panel.InnerWidth()))
}

// habitCount says how often the player has made a mistake, in fewer words if the room is small.
func (x *Index) habitCount(habit study.Habit, room int) string {
	if text := x.T("%d in %d games", habit.Count, habit.NumGames); lipgloss.Width(text) < room {
		return text
	}
	return fmt.Sprint("×", habit.Count)
}

func (x *Index) doneStyle() lipgloss.Style {
	if !x.Theme.Coloured() {
		return x.Styles.Strong
	}
	return x.Theme.Style(x.Theme.X.Text)
}

func (x *Index) entryView(c *course, e entry, width int, selected bool) string {
	mark := "     "
	style := x.Styles.Strong
	var title, note string
	switch e.kind {
	case lessonEntry:
		tick := " "
		if c.progress.IsSolved(&c.lessons[e.index]) {
			tick = x.doneStyle().Render("√")
		}
		mark = tick + x.Styles.Faint.Render(fmt.Sprintf("%3d ", e.index+1))
		style = x.Styles.Plain
		title = x.Translate(c.lessons[e.index].Title)
		if c.lessons[e.index].Title == c.habit.Lesson {
			note = x.Styles.Warning.Render(x.habitCount(c.habit, width-lipgloss.Width(mark+title)))
		}
	case puzzlesEntry:
		title = x.T("Puzzles")
		level := c.progress.Level(c.game.About().Puzzles) + 1
		note = x.Styles.Faint.Render(x.T("level %d, %d solved", level, c.progress.Solved))
	case studyEntry:
		title = x.T("Study board")
	}
	if selected {
		style = x.Styles.Selected
	}
	return component.Spread(mark+style.Render(title), note, width)
}

// updatePicture draws the position of the selected lesson as the learner will see it, or else some game in progress.
func (x *Index) updatePicture(c *course) {
	if c.picture != "" && c.pictured == c.list.Index() {
		return
	}
	var position *table.State
	if e, _ := c.list.Selected(); e.kind == lessonEntry {
		if attempt, err := c.lessons[e.index].Start(seatNames(x.Env)); err == nil && attempt.View != nil {
			position = &attempt.State
		}
	}
	c.pictured = c.list.Index()
	c.picture = boardui.Render(x.Env, x.panel.InnerWidth(), x.pictureHeight, func(f *boardui.Frame) {
		c.game.DrawPicture(x.Context.Context, f, f.Bounds(), position)
	})
}
