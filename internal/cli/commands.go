package cli

import (
	"math"
	"slices"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/game/catalog"
	"jadewar/table"
)

// A command is one of the program's subcommands. The help, the manual page and the shell completions are all
// generated from the commands.
type command struct {
	name    string // One or two words, such as "club backup". It is empty for the program run with no command.
	args    string // The placeholders of the positional arguments, such as "N [USER]". Brackets mean optional.
	summary string // A command with no summary is left out of the lists in the help and the manual page.
	flags   []flagGroup
	run     runFunc
}

// A runFunc executes a command. The number of arguments has already been checked.
type runFunc func(a *app, args []string) error

// argCountRange returns the minimum and maximum number of positional arguments that the command takes.
func (c *command) argCountRange() (minArgs, maxArgs int) {
	for placeholder := range strings.FieldsSeq(c.args) {
		maxArgs++
		if !strings.HasPrefix(placeholder, "[") {
			minArgs++
		}
		if strings.HasSuffix(placeholder, "...") {
			return minArgs, math.MaxInt
		}
	}
	return minArgs, maxArgs
}

// synopsis returns how the command is called, such as "jadewar show FILE".
func (c *command) synopsis() string {
	return strings.Join(strings.Fields("jadewar "+c.name+" "+c.args), " ")
}

// defaultGame is the game that starts when flags are given without a command. It is the war, so that the command
// lines of x4war, an older program for that game, still work.
var defaultGame = catalog.Find(catalog.WarName)

// commands returns every command, in the order in which the help lists them.
func commands() []*command {
	return slices.Concat(
		playCommands(), hostCommands(), networkCommands(), fileCommands(), documentationCommands(),
		correspondenceCommands(),
	)
}

// playCommands returns the default command, and one command for each game.
func playCommands() []*command {
	list := []*command{{
		summary: i18n.N("open the menu; with the flags of war, start a war, as x4war does"),
		flags:   []flagGroup{gameFlags(defaultGame), seatFlags, playFlags},
		run:     (*app).runDefault,
	}}
	for _, game := range catalog.All {
		list = append(list, &command{
			name:    game.Name,
			summary: game.Summary,
			flags:   []flagGroup{gameFlags(game), seatFlags, playFlags},
			run:     func(a *app, _ []string) error { return a.play(game.Name) },
		})
	}
	return list
}

// hostCommands returns "host GAME" for each game, and a plain "host" that only says that the game is missing.
func hostCommands() []*command {
	var perGame []*command
	var names []string
	for _, game := range catalog.All {
		name := "host " + game.Name
		names = append(names, name)
		perGame = append(perGame, &command{
			name:    name,
			summary: game.HostSummary,
			flags:   []flagGroup{gameFlags(game), seatFlags, playFlags, headlessFlag},
			run:     func(a *app, _ []string) error { return a.host(game.Name) },
		})
	}
	withoutGame := &command{
		name:  "host",
		flags: []flagGroup{playFlags, headlessFlag},
		run:   func(*app, []string) error { return usagef("say which game: %s", strings.Join(names, ", or ")) },
	}
	return append([]*command{withoutGame}, perGame...)
}

// networkCommands returns the commands that join another machine, and that run and administer a club.
func networkCommands() []*command {
	return []*command{
		{
			name:    "join",
			args:    "[ADDRESS] [CODE]",
			summary: i18n.N("join a table or a club; with no address, pick one of those found on the LAN"),
			flags:   []flagGroup{joinFlags},
			run:     (*app).join,
		},
		{
			name:    "club",
			summary: i18n.N("run a club: many tables at one address, with members and a ladder"),
			flags:   []flagGroup{clubFlags, clubDirFlag},
			run:     (*app).serveClub,
		},
		{
			name:    "club members",
			summary: i18n.N("list the club's members"),
			flags:   []flagGroup{clubDirFlag},
			run:     withAdmin((*app).listMembers),
		},
		{
			name:    "club remove",
			args:    "NAME",
			summary: i18n.N("end a membership"),
			flags:   []flagGroup{clubDirFlag},
			run:     withAdmin((*app).removeMember),
		},
		{
			name:    "club close",
			args:    "N",
			summary: i18n.N("close table N"),
			flags:   []flagGroup{clubDirFlag},
			run:     withAdmin((*app).closeClubTable),
		},
		{
			name:    "club word",
			args:    "NAME",
			summary: i18n.N("print a one-time word that lets a member who lost their key back in"),
			flags:   []flagGroup{clubDirFlag},
			run:     withAdmin((*app).printRecoveryWord),
		},
		{
			name:    "club void",
			args:    "N",
			summary: i18n.N("cancel the result of game N, and compute the ratings again"),
			flags:   []flagGroup{clubDirFlag},
			run:     withAdmin((*app).voidGame),
		},
		{
			name:    "club say",
			args:    "TEXT...",
			summary: i18n.N("show a message to every member"),
			flags:   []flagGroup{clubDirFlag},
			run:     withAdmin((*app).sayToClub),
		},
		{
			name:    "club results",
			args:    "[N]",
			summary: i18n.N("print all results, or those of tournament N, as CSV"),
			flags:   []flagGroup{clubDirFlag},
			run:     withAdmin((*app).printResults),
		},
		{
			name:    "club code",
			summary: i18n.N("change the code that newcomers need, and print it"),
			flags:   []flagGroup{clubDirFlag},
			run:     withAdmin((*app).changeClubCode),
		},
		{
			name:    "club backup",
			args:    "DIR",
			summary: i18n.N("copy the club into a new directory, where it can be run"),
			flags:   []flagGroup{clubDirFlag},
			run:     withAdmin((*app).backUpClub),
		},
	}
}

// fileCommands returns the commands that work on a game file.
func fileCommands() []*command {
	return []*command{
		{
			name:    "resume",
			args:    "[FILE]",
			summary: i18n.N("go on with the latest game that is unfinished or was stopped, unless a file is named"),
			flags:   []flagGroup{seatFlags, tableFlags, headlessFlag},
			run:     (*app).resume,
		},
		{
			name:    "replay",
			args:    "FILE",
			summary: i18n.N("open a game on the study board, or list the games in a folder"),
			run:     (*app).replay,
		},
		{
			name:    "show",
			args:    "FILE",
			summary: i18n.N("referee a game file and print the position"),
			flags:   []flagGroup{showFlags},
			run:     (*app).show,
		},
		{
			name:    "hint",
			args:    "FILE",
			summary: i18n.N("print the bot's move for the seat on turn"),
			flags:   []flagGroup{levelFlag, searchFlags},
			run:     (*app).hint,
		},
		{
			name:    "analyse",
			args:    "FILE",
			summary: i18n.N("judge the last position: the chances, the best moves and the war's odds"),
			flags:   []flagGroup{analyseFlags, searchFlags},
			run:     (*app).analyse,
		},
		{
			name:  "analyze",
			args:  "FILE",
			flags: []flagGroup{analyseFlags, searchFlags},
			run:   (*app).analyse,
		},
		{
			name:    "review",
			args:    "FILE",
			summary: i18n.N("judge every move, and mark the mistakes"),
			flags:   []flagGroup{reviewFlags, searchFlags},
			run:     (*app).review,
		},
		{
			name:    "convert",
			args:    "FILE",
			summary: i18n.N("print a QQ replay or a printed board as a game file, or a layout in its codes"),
			run:     (*app).convert,
		},
	}
}

func documentationCommands() []*command {
	return []*command{
		{
			name:    "completion",
			args:    "SHELL",
			summary: i18n.N("print the completions for bash, zsh or fish"),
			run:     (*app).printCompletion,
		},
		{
			name:    "manual",
			summary: i18n.N("print the manual page, jadewar(6)"),
			run:     func(a *app, _ []string) error { return a.print(manualPage()) },
		},
	}
}

func correspondenceCommands() []*command {
	return []*command{
		{
			name:    "jade challenge",
			args:    "USER1 USER2",
			summary: i18n.N("start a numbered correspondence game, with USER1 as Cross"),
			flags:   []flagGroup{gameFlags(catalog.Find(catalog.JadeName))},
			run:     (*app).challenge,
		},
		{
			name:    "jade move",
			args:    "N USER MOVE",
			summary: i18n.N("make a move on board N"),
			run:     boardAction(table.Move),
		},
		{
			name:    "jade undo",
			args:    "N USER",
			summary: i18n.N("take back the user's last move, if it has not been answered"),
			run:     boardAction(table.Undo),
		},
		{
			name:    "jade resign",
			args:    "N USER",
			summary: i18n.N("give up the game on board N"),
			run:     boardAction(table.Surrender),
		},
		{
			name:    "jade board",
			args:    "N",
			summary: i18n.N("print board N"),
			run:     withBoardNumber((*app).showBoard),
		},
		{
			name:    "jade open",
			args:    "N [USER]",
			summary: i18n.N("play on board N in the full screen, or with no USER step through it"),
			run:     withBoardNumber((*app).openBoard),
		},
		{
			name:    "jade list",
			summary: i18n.N("list the boards"),
			run:     (*app).listBoards,
		},
	}
}
