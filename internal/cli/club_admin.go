package cli

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"jadewar/internal/base/text"
	"jadewar/internal/server/club"
)

// This file has the subcommands of "jadewar club", with which the admin manages a club.

// withAdmin returns a command's function that opens the club for administration, and passes it to run.
func withAdmin(run func(a *app, admin *club.Admin, args []string) error) runFunc {
	return func(a *app, args []string) error {
		admin, err := club.OpenAdmin(a.clubDir())
		if err != nil {
			return err
		}
		defer admin.Close()
		return run(a, admin, args)
	}
}

// listMembers implements "jadewar club members".
func (a *app) listMembers(admin *club.Admin, _ []string) error {
	members, err := admin.Members()
	if err != nil {
		return err
	}
	var b strings.Builder
	for _, member := range members {
		fmt.Fprintf(&b, "%s\t%s\n", member.Name, time.Unix(member.Joined, 0).Format(time.DateOnly))
	}
	return a.print(b.String())
}

// removeMember implements "jadewar club remove NAME".
func (a *app) removeMember(admin *club.Admin, args []string) error {
	if err := admin.Remove(args[0]); err != nil {
		return err
	}
	return a.println(a.language().T("Removed. Until the code is changed, they can join again as a newcomer."))
}

// closeClubTable implements "jadewar club close N".
func (a *app) closeClubTable(admin *club.Admin, args []string) error {
	number, err := strconv.Atoi(args[0])
	if err != nil {
		return usagef("%s is not the number of a table", text.Quote(args[0]))
	}
	return admin.CloseTable(a.ctx, number)
}

// printRecoveryWord implements "jadewar club word NAME".
func (a *app) printRecoveryWord(admin *club.Admin, args []string) error {
	word, err := admin.NewWord(args[0])
	if err != nil {
		return err
	}
	// Only the word goes to standard output, so that a script can use it.
	_, _ = fmt.Fprintln(a.stderr, a.language().T(
		"This works once, within a day: under Your word when they come by ssh, "+
			"or with jadewar join ADDRESS CODE -word=WORD"))
	return a.println(word)
}

// voidGame implements "jadewar club void N".
func (a *app) voidGame(admin *club.Admin, args []string) error {
	number, err := strconv.Atoi(args[0])
	if err != nil {
		return usagef("%s is not the number of a game", text.Quote(args[0]))
	}
	if err := admin.Void(number); err != nil {
		return err
	}
	return a.println(a.language().T("Game %d no longer counts.", number))
}

// sayToClub implements "jadewar club say TEXT".
func (*app) sayToClub(admin *club.Admin, args []string) error {
	return admin.Say(strings.Join(args, " "))
}

// printResults implements "jadewar club results [N]".
func (a *app) printResults(admin *club.Admin, args []string) error {
	tournament := 0
	if len(args) > 0 {
		var err error
		if tournament, err = strconv.Atoi(args[0]); err != nil || tournament < 1 {
			return usagef("%s is not the number of a tournament", text.Quote(args[0]))
		}
	}
	results, err := admin.ResultsCSV(tournament)
	if err != nil {
		return err
	}
	return a.print(string(results))
}

// changeClubCode implements "jadewar club code".
func (a *app) changeClubCode(admin *club.Admin, _ []string) error {
	code, err := admin.NewCode()
	if err != nil {
		return err
	}
	return a.println(code)
}

// backUpClub implements "jadewar club backup DIR".
func (a *app) backUpClub(admin *club.Admin, args []string) error {
	dir := args[0]
	if err := admin.Backup(dir); err != nil {
		return err
	}
	return a.println(a.language().T("The copy is whole. To run it: jadewar club -dir=%s", dir))
}
