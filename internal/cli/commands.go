package cli

import (
	"slices"
	"strings"

	"jadewar/internal/catalog"
	"jadewar/table"
)

// A command is one way to call the program. The help and the manual page are made from these.
type command struct {
	name    string
	args    string // an optional one starts with [
	summary string
	flags   []flagGroup
	run     func(r *run, args []string) error
}

// x4warGame is the game that flags start when no command is given, as x4war's did.
var x4warGame = catalog.Find(catalog.WarName)

func commands() []*command {
	var play, host []*command
	var hostNames []string
	for _, game := range catalog.All {
		start := func(guests bool) func(*run, []string) error {
			return func(r *run, _ []string) error { return r.play(game.Name, guests) }
		}
		play = append(play, &command{game.Name, "", game.Summary, []flagGroup{gameFlags(game), seatFlags, playFlags}, start(false)})
		host = append(host, &command{"host " + game.Name, "", game.HostSummary, []flagGroup{gameFlags(game), seatFlags, playFlags, hostFlags}, start(true)})
		hostNames = append(hostNames, "host "+game.Name)
	}
	menu := &command{"", "", "open the menu; with the flags of war, start a war, as x4war does", []flagGroup{gameFlags(x4warGame), seatFlags, playFlags}, (*run).menu}
	hostWhich := &command{"host", "", "", []flagGroup{playFlags, hostFlags}, func(*run, []string) error {
		return usagef("say which game: %s", strings.Join(hostNames, ", or "))
	}}
	return slices.Concat([]*command{menu}, play, []*command{hostWhich}, host, []*command{
		{"join", "[ADDRESS] [CODE]", "join a table or a club; with no address, pick one of those found on the LAN", []flagGroup{joinFlags}, (*run).join},
		{"club", "", "run a club: many tables at one address, with members and a ladder", []flagGroup{clubFlags, dirFlag}, (*run).club},
		{"club members", "", "list the club's members", []flagGroup{dirFlag}, asKeeper((*run).listMembers)},
		{"club remove", "NAME", "end a membership", []flagGroup{dirFlag}, asKeeper((*run).removeMember)},
		{"club close", "N", "close table N", []flagGroup{dirFlag}, asKeeper((*run).closeTable)},
		{"club code", "", "change the code that newcomers need, and print it", []flagGroup{dirFlag}, asKeeper((*run).changeCode)},
		{"club backup", "DIR", "copy the club into a new directory, where it can be run", []flagGroup{dirFlag}, asKeeper((*run).backUp)},
		{"resume", "[FILE]", "go on with the latest game that is unfinished or was stopped, unless a file is named", []flagGroup{seatFlags, tableFlags, hostFlags}, (*run).resume},
		{"replay", "FILE", "open a game on the study board, or list the games in a folder", nil, (*run).replay},
		{"show", "FILE", "referee a game file and print the position", []flagGroup{showFlags}, (*run).show},
		{"hint", "FILE", "print the bot's move for the seat on turn", []flagGroup{levelFlag, thinkFlags}, (*run).hint},
		{"analyse", "FILE", "judge the last position: the chances, the best moves and the war's odds", []flagGroup{analyseFlags, thinkFlags}, (*run).analyse},
		{"analyze", "FILE", "", []flagGroup{analyseFlags, thinkFlags}, (*run).analyse},
		{"review", "FILE", "judge every move, and mark the mistakes", []flagGroup{reviewFlags, thinkFlags}, (*run).review},
		{"convert", "FILE", "print a QQ replay or a printed board as a game file, or a layout in its codes", nil, (*run).convert},
		{"manual", "", "print the manual page, jadewar(6)", nil, func(r *run, _ []string) error { return r.print(manual()) }},
		{"jade challenge", "USER1 USER2", "start a numbered correspondence game, with USER1 as Cross", []flagGroup{gameFlags(catalog.Find(catalog.JadeName))}, (*run).challenge},
		{"jade move", "N USER MOVE", "make a move on board N", nil, boardAction(table.Move)},
		{"jade undo", "N USER", "take back the user's last move, if it has not been answered", nil, boardAction(table.Undo)},
		{"jade resign", "N USER", "give up the game on board N", nil, boardAction(table.Surrender)},
		{"jade board", "N", "print board N", nil, onBoard((*run).board)},
		{"jade open", "N [USER]", "play on board N in the full screen, or with no USER step through it", nil, onBoard((*run).openBoard)},
		{"jade list", "", "list the boards", nil, (*run).listBoards},
	})
}

func (c *command) arity() (least, most int) {
	for arg := range strings.FieldsSeq(c.args) {
		most++
		if arg[0] != '[' {
			least++
		}
	}
	return least, most
}

func (c *command) synopsis() string {
	return strings.Join(strings.Fields("jadewar "+c.name+" "+c.args), " ")
}
