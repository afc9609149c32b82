// Package view declares what the screens need to know of a game, and has the phrases that all games share.
// Start reading at [Game], [Board] and [Stage].
package view

import (
	"image"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"jadewar/internal/base/i18n"
	"jadewar/internal/engine"
	"jadewar/internal/game/record"
	"jadewar/internal/learning/lessons"
	"jadewar/table"
	"jadewar/tui/internal/boardui"
	"jadewar/tui/internal/theme"
)

// A Game is one game as the screens see it.
type Game interface {
	About() About
	// NewBoard returns a board. The attempt is nil unless the position is that of a lesson.
	NewBoard(*boardui.Context, Stage, *lessons.Attempt) Board
	NewOptions(*boardui.Context) Options
	Ink(*theme.Theme, table.Player) theme.Ink

	// Rules describes the options of a set-up in a few words.
	Rules(i18n.Language, table.Setup) string
	// Role names a seat's part in the game, or is "".
	Role(l i18n.Language, s *table.State, seat int) string
	// Winner says who won a game that has winners.
	Winner(i18n.Language, *table.State) string
	// Reason says why a game is over. It is used when no player's defeat explains that.
	Reason(i18n.Language, *table.State) string
	Defeat(l i18n.Language, name, cause string) string
	// MoveInk returns how to write a move that a seat has made.
	MoveInk(t *theme.Theme, s *table.State, seat int, move string) theme.Ink
	// MoveName describes a move that is about to be made, with its piece if the viewer can see that.
	MoveName(l i18n.Language, before *table.State, move string) string
	// KindName names the piece that has a code.
	KindName(l i18n.Language, code string) string
	// IsFight reports whether an event is one that a replay can jump to.
	IsFight(table.Event) bool

	// Print draws a position in ASCII.
	Print(*boardui.Frame, *table.State) (Printout, error)
	// DrawSample shows a few pieces as the settings make them look.
	DrawSample(*boardui.Context, *boardui.Frame, image.Point)
	// DrawPicture shows a position as large as fits. With a nil state, it shows a sample game.
	DrawPicture(*boardui.Context, *boardui.Frame, image.Rectangle, *table.State)

	// Blank returns a study of a game that has just begun.
	Blank() (*record.Record, error)
	// NewEditor returns an editor that starts from a state, which must show every piece.
	NewEditor(*boardui.Context, *table.State) (Editor, error)
	// Keep returns the commands that save part of a finished game, such as a layout, under an account's name.
	Keep(c *boardui.Context, s *table.State, account string) []boardui.Command
}

// A Printout is the English that goes with a printed board. People mail it, and it is read back, so it must not change.
type Printout struct {
	Seat     func(int) string // what to call each seat
	Footnote string
	Reason   string // why the game ended, or "" for the screens' own words
}

// About is a game's fixed facts. All its texts but Name and Key are phrases, to be translated.
type About struct {
	Name               string // as in a table.Setup
	Key                string // the key that selects this game in a list
	Title, Short, Noun string // as a heading, in a column, and in a sentence
	// Heading is the title of a panel, and Label starts a line of a list.
	Heading, Label string
	// Summary describes the game in one short sentence.
	Summary       string
	Quick         string // the menu's words for playing at once against bots
	Again, GiveUp string // its words for NewGame and Surrender

	Course  []lessons.Lesson
	Puzzles lessons.PuzzleGenerator
}

// A List is the games, in the menu's order.
type List []Game

// Of returns the game with a name, or nil.
func (l List) Of(name string) Game {
	for _, game := range l {
		if game.About().Name == name {
			return game
		}
	}
	return nil
}

// A Board is the part of a screen that knows the game.
type Board interface {
	// Sync updates the board with what the viewer now knows.
	Sync(*table.Mirror) error
	// Forget drops all that the last viewer picked, pointed at or drafted.
	Forget()
	// Suggest selects a move, so that Enter plays it.
	Suggest(move string)
	Commands() []boardui.Command
	Mouse(tea.MouseMsg)
	// LookBack returns the commands that step through a game in progress, without changing it.
	LookBack() []boardui.Command
	// Draw draws the board and its own panels, and returns the room that it leaves for the screen's.
	Draw(*boardui.Frame, Needs) Room
	// Status says what is going on, or what is under the cursor.
	Status() string
	// PointedAt says what is picked or under the cursor, or is "".
	PointedAt() string
	// Legend explains the marks on the board, for the help page.
	Legend() string
}

// An Editor sets a position up by hand. It leaves the status line and the keys to its screen.
type Editor interface {
	Commands() []boardui.Command
	Mouse(tea.MouseMsg)
	Draw(*boardui.Frame)
	// Study returns the position, or says why no game could have it.
	Study() (*record.Record, error)
}

// Annotations are what a study shows on its board.
type Annotations struct {
	Moves   []engine.Choice // the best, in order
	Odds    []engine.Odds
	Numbers bool // pieces show the numbers of the moves that placed them
	Aiming  bool // the arrows move the board's cursor
	Near    int  // the seat that is at the bottom of the screen when the referee is the viewer
	// Pointed is the move that the pointer is on in a list, or "", and PointedSeat is the seat that makes it.
	Pointed     string
	PointedSeat int
	// Preview is the start of an engine's line, up to the move that the pointer is on. It is shown in place of Moves.
	Preview []string
	Moment  MarkedMoment
}

// A MarkedMoment is a moment of a review's story, as it is shown on the position before its move.
type MarkedMoment struct {
	// Played is the move that was made, or "" if no moment is shown. Better may be "" too.
	Played, Better string
	Seat           int
	// Points are the cells or the points that the story is about.
	Points []string
}

// ChoiceLetter marks one of the best moves, both on a board that cannot write its chance and in the list.
func ChoiceLetter(rank int) rune { return 'a' + rune(rank) }

// Needs are what a screen wants to draw round its board.
type Needs struct {
	StripRows     int
	Talk, Buttons bool
	// Story asks for room for a review's story, in place of the analysis and the moves.
	Story bool
	// TalkBoxes says, for each seat, whether its player should have a talk box.
	TalkBoxes [table.MaxSeats]bool
}

// Room has the areas that a board leaves for a screen's [Needs]. An area is empty if the board has no place for it.
type Room struct {
	Strip, Buttons image.Rectangle
	// Talk is for the log of what has been said, with its border or heading if there is room for one.
	Talk image.Rectangle
	// TalkBoxes has, for each seat, the inside of the box that shows the player's typing. Where a box is empty, the
	// typing is shown as a line of the log instead.
	TalkBoxes [table.MaxSeats]image.Rectangle
	// Card is for something that must be seen beside the board. It may cover the board's own panels.
	Card image.Rectangle
	// Analysis and Moves are empty unless the stage has Annotations.
	Analysis, Moves image.Rectangle
	// Story is a tall panel beside the board. A board that has no room for that gives the story the strip instead, and
	// leaves Strip empty. The story can then use Card, Analysis and Moves as well.
	Story image.Rectangle
}

// Split divides a frame above the status line between a board and the strip below it.
func Split(f *boardui.Frame, stripRows int) (area, strip image.Rectangle) {
	line := f.Height - 2 - stripRows
	return image.Rect(0, 0, f.Width, line), image.Rect(0, line, f.Width, f.Height-2)
}

// A Stage is the screen that shows a board, as that board sees it.
type Stage interface {
	// CanAct reports whether the viewer may touch the pieces.
	CanAct() bool
	// Act sends an action for the viewer.
	Act(table.Action)
	// Settled reports whether every action sent has been answered.
	Settled() bool
	// Account returns the name under which the viewer's things are saved, which may not be the one shown.
	Account() string
	// SharesKeyboard reports whether other players may be using this terminal too.
	SharesKeyboard() bool
	// Badge returns a few words on a player for beside their name, or "".
	Badge(*boardui.Frame, table.Player) string
	// ShortOfTime reports whether a seat's clock, which its badge shows, is nearly out.
	ShortOfTime(seat int) bool
	// Annotations is nil unless the stage is a study, where the viewer who sees all moves for every seat.
	Annotations() *Annotations
}

// Still is a Stage on which nothing can be done. Screens with no table embed it.
type Still struct{}

func (Still) CanAct() bool                              { return false }
func (Still) Act(table.Action)                          {}
func (Still) Settled() bool                             { return true }
func (Still) SharesKeyboard() bool                      { return false }
func (Still) Account() string                           { return table.DefaultName(0) }
func (Still) Badge(*boardui.Frame, table.Player) string { return "" }
func (Still) ShortOfTime(int) bool                      { return false }
func (Still) Annotations() *Annotations                 { return nil }

// TypeCommand returns the command that asks for a move to be typed, on a screen that has no line for typed actions.
func TypeCommand(c *boardui.Context, stage Stage) boardui.Command {
	submit := func(typed string) {
		action := table.ParseAction(typed)
		if typed != "" && (action.Verb == table.Move || action.Verb == table.Deploy) {
			stage.Act(action)
		}
	}
	ask := func() {
		question := c.T("A move, such as F6o or (0,0,2) (4,2,1):")
		c.Prompt(c.T("Your move"), question, boardui.NewNarrowInput("", table.MaxTalk), submit)
	}
	return boardui.Bind(":", c.T("type"), ask).HelpOnly()
}

// DrawTask fills the strip below a board with something for the player to do.
func DrawTask(f *boardui.Frame, strip image.Rectangle, heading, task string) {
	f.Text(0, strip.Min.Y, strings.Repeat("─", f.Width), f.Border)
	f.Text(2, strip.Min.Y, " "+heading+" ", f.Accent)
	f.Paragraph(image.Rect(1, strip.Min.Y+1, strip.Max.X-1, strip.Max.Y), task, f.Normal)
}
