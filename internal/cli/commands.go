package cli

import (
	"slices"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/game/catalog"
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
	menu := &command{"", "", i18n.N("open the menu; with the flags of war, start a war, as x4war does"), []flagGroup{gameFlags(x4warGame), seatFlags, playFlags}, (*run).menu}
	hostWhich := &command{"host", "", "", []flagGroup{playFlags, hostFlags}, func(*run, []string) error {
		return usagef("say which game: %s", strings.Join(hostNames, ", or "))
	}}
	return slices.Concat([]*command{menu}, play, []*command{hostWhich}, host, []*command{
		{"join", "[ADDRESS] [CODE]", i18n.N("join a table or a club; with no address, pick one of those found on the LAN"), []flagGroup{joinFlags}, (*run).join},
		{"club", "", i18n.N("run a club: many tables at one address, with members and a ladder"), []flagGroup{clubFlags, dirFlag}, (*run).club},
		{"club members", "", i18n.N("list the club's members"), []flagGroup{dirFlag}, asKeeper((*run).listMembers)},
		{"club remove", "NAME", i18n.N("end a membership"), []flagGroup{dirFlag}, asKeeper((*run).removeMember)},
		{"club close", "N", i18n.N("close table N"), []flagGroup{dirFlag}, asKeeper((*run).closeTable)},
		{"club code", "", i18n.N("change the code that newcomers need, and print it"), []flagGroup{dirFlag}, asKeeper((*run).changeCode)},
		{"club backup", "DIR", i18n.N("copy the club into a new directory, where it can be run"), []flagGroup{dirFlag}, asKeeper((*run).backUp)},
		{"resume", "[FILE]", i18n.N("go on with the latest game that is unfinished or was stopped, unless a file is named"), []flagGroup{seatFlags, tableFlags, hostFlags}, (*run).resume},
		{"replay", "FILE", i18n.N("open a game on the study board, or list the games in a folder"), nil, (*run).replay},
		{"show", "FILE", i18n.N("referee a game file and print the position"), []flagGroup{showFlags}, (*run).show},
		{"hint", "FILE", i18n.N("print the bot's move for the seat on turn"), []flagGroup{levelFlag, thinkFlags}, (*run).hint},
		{"analyse", "FILE", i18n.N("judge the last position: the chances, the best moves and the war's odds"), []flagGroup{analyseFlags, thinkFlags}, (*run).analyse},
		{"analyze", "FILE", "", []flagGroup{analyseFlags, thinkFlags}, (*run).analyse},
		{"review", "FILE", i18n.N("judge every move, and mark the mistakes"), []flagGroup{reviewFlags, thinkFlags}, (*run).review},
		{"convert", "FILE", i18n.N("print a QQ replay or a printed board as a game file, or a layout in its codes"), nil, (*run).convert},
		{"completion", "SHELL", i18n.N("print the completions for bash, zsh or fish"), nil, (*run).completion},
		{"manual", "", i18n.N("print the manual page, jadewar(6)"), nil, func(r *run, _ []string) error { return r.print(manual()) }},
		{"jade challenge", "USER1 USER2", i18n.N("start a numbered correspondence game, with USER1 as Cross"), []flagGroup{gameFlags(catalog.Find(catalog.JadeName))}, (*run).challenge},
		{"jade move", "N USER MOVE", i18n.N("make a move on board N"), nil, boardAction(table.Move)},
		{"jade undo", "N USER", i18n.N("take back the user's last move, if it has not been answered"), nil, boardAction(table.Undo)},
		{"jade resign", "N USER", i18n.N("give up the game on board N"), nil, boardAction(table.Surrender)},
		{"jade board", "N", i18n.N("print board N"), nil, onBoard((*run).board)},
		{"jade open", "N [USER]", i18n.N("play on board N in the full screen, or with no USER step through it"), nil, onBoard((*run).openBoard)},
		{"jade list", "", i18n.N("list the boards"), nil, (*run).listBoards},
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
