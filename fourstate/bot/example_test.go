package bot_test

import (
	"context"
	"fmt"

	"jadewar/fourstate"
	"jadewar/fourstate/bot"
)

func Example() {
	rules := fourstate.Rules{Two: true}
	player := bot.New(bot.Hard, 1)
	mine := player.Deploy(rules)
	war, _ := fourstate.New(rules, [4]fourstate.Layout{0: mine, 2: fourstate.DefaultLayout()})
	history := fourstate.NewHistory(rules)

	situation := bot.Situation{View: war.View(0), History: history, Layouts: [4]fourstate.Layout{0: mine}}
	move, _ := player.Move(context.Background(), situation, bot.Limits{Sims: 100})
	report, err := war.Play(move)
	history.Add(report)
	fmt.Println(report.Moved, err)
	// Output: true <nil>
}
