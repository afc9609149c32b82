package lessons

import (
	"jadewar/internal/base/i18n"
	"jadewar/jade"
)

// Jade is the course in Jade.
var Jade = []Lesson{
	{
		Title: i18n.N("Chains"),
		Task: i18n.N("Touching stones of one colour form a chain. Join the top of the board to the bottom, by " +
			"filling the gap in the x stones."),
		Controls: i18n.N("Left-click the gap, or go there with the arrows and press x."),
		Explanation: i18n.N("Nobody owns a colour. On every turn you may place either an x or an o. " +
			"A side of the board " +
			"lights up in the colour that reaches it."),
		Stones:  "..x../o.x../.o.../..xo./.x...",
		Goal:    JoinTopAndBottom,
		Moves:   1,
		Answers: []string{"C3x"},
	},
	{
		Title: i18n.N("How Cross wins"),
		Task: i18n.N("You are Cross. You win when one chain, of either colour, touches all four sides. Win in one " +
			"move."),
		Controls: i18n.N("To place an o, right-click or press o."),
		Explanation: i18n.N("A corner cell touches two sides, so a chain between opposite corners wins for Cross " +
			"too."),
		Stones:  ".xo../..ox./oo.oo/.xo../..ox.",
		Goal:    Win,
		Moves:   1,
		Answers: []string{"C3o"},
	},
	{
		Title: i18n.N("How Parallel wins"),
		Task: i18n.N("Now you are Parallel. You win when an x chain and an o chain both join top to bottom, " +
			"or both join left to right. Win in one move."),
		Explanation: i18n.N("Once both colours run the same way, nothing can cross them. One of the two players " +
			"always wins: there are no draws."),
		Stones:  ".x.o./.x.o./.x.../.x.o./.x.o.",
		Role:    jade.Parallel,
		Goal:    Win,
		Moves:   1,
		Answers: []string{"D3o"},
	},
	{
		Title: i18n.N("Your own stone can beat you"),
		Task: i18n.N("Now you are Cross. The position decides who wins, not who placed the " +
			"last stone: an o on D3 loses for you, even if you put it there. Stop Parallel."),
		Explanation: i18n.N("To cut a chain, put the other colour in its gap. And before each move, ask whose win it " +
			"would complete."),
		Stones:  ".x.o./.x.o./.x.../.x.o./.x.o.",
		Goal:    Survive,
		Moves:   1,
		Answers: []string{"D3x"},
	},
	{
		Title: i18n.N("Two ways at once"),
		Task: i18n.N("You are Cross. A single gap can be blocked, but not two at once. Join the two corners " +
			"in two moves: first find a cell that leaves you two ways to finish."),
		Explanation: i18n.N("A stone that would win is called a threat. Those are all the rules: the next lessons " +
			"are about playing well."),
		Stones:  "o...x/...../.o.../..x.o/xx...",
		Goal:    Win,
		Moves:   2,
		Answers: []string{"D3x"},
	},
	{
		Title: i18n.N("Bridges"),
		Task: i18n.N("A bridge is two stones of one colour with two empty cells between them, each of which " +
			"touches both. You are Cross, and the x chain lacks only the bottom. Make a bridge to the x on B5, " +
			"and win in two moves."),
		Explanation: i18n.N("If the other colour goes into one gap of a bridge, you fill the other gap. So a bridge " +
			"is nearly as good as a chain, and goes twice as fast."),
		Stones:  "xxxxx/.ox../...../...../ox...",
		Goal:    Win,
		Moves:   2,
		Answers: []string{"C3x"},
	},
	{
		Title: i18n.N("Cutting a bridge"),
		Task: i18n.N("The x stones on C2 and B4 make a bridge. You are Cross, and the o chain must get to the " +
			"right. Put an o in a gap of the bridge so that it makes a second threat too. Win in two moves."),
		Explanation: i18n.N("Two stones of the other colour cut a bridge, and either player may place them. One " +
			"threat is simply answered, so enter a bridge with a stone that threatens something else as well."),
		Stones:  "o.x../o.xoo/o..x./ox.../oo...",
		Goal:    Win,
		Moves:   2,
		Answers: []string{"C3o"},
	},
	{
		Title: i18n.N("Reaching a side"),
		Task: i18n.N("A stone in the second row from a side touches two cells of the first row. If both are " +
			"empty, that is a bridge to the side. You are Cross: reach the bottom in two moves. Mind the o that " +
			"is there."),
		Explanation: i18n.N("A bridge to a side need not be filled until somebody enters it. Spend the move that you " +
			"save on another side."),
		Stones:  "xxxxx/..x../.oxx./...../.o...",
		Goal:    Win,
		Moves:   2,
		Answers: []string{"D4x"},
	},
	{
		Title: i18n.N("Ladders"),
		Task: i18n.N("A ladder is a run of threats along a side, each blocked in its turn. You are Cross. " +
			"Push the x chain along the fourth row, towards the x that waits on F4, and win in four moves."),
		Explanation: i18n.N("A ladder by itself never gets through. It needs a stone of its colour waiting ahead, so " +
			"look along the side before you start one, or put that stone there first."),
		Stones:  "xxxxxxx/.x...../.xooooo/.x...x./oo.....",
		Goal:    Win,
		Moves:   4,
		Answers: []string{"C4x"},
	},
	{
		Title: i18n.N("Waiting moves"),
		Task: i18n.N("You are Parallel. You win if D2 and A4 get different colours, and Cross wins if they " +
			"get the same. So whoever fills one of them first loses. Find a waiting move, one that changes " +
			"nothing, and win in two moves."),
		Explanation: i18n.N("Near the end, count the cells that do not matter. If there is an odd number of them, " +
			"take one: the other player will run out first."),
		Stones:  "x.xo/xxx./xxxo/.ooo",
		Role:    jade.Parallel,
		Goal:    Win,
		Moves:   2,
		Answers: []string{"B1x"},
	},
	{
		Title: i18n.N("Thinking as Cross"),
		Task: i18n.N("The x chain joins top and bottom. Now you, Cross, need x to reach both the left and the " +
			"right. One of the two is safe already. Play at the other, and win in three moves."),
		Explanation: i18n.N("Cross needs all four sides, and is only as strong as the weakest. Keep to one colour, " +
			"and always play where it is least safe."),
		Stones:  "..xo./..xo./.xx../..x../..xo.",
		Goal:    Win,
		Moves:   3,
		Answers: []string{"D3x"},
	},
	{
		Title: i18n.N("Thinking as Parallel"),
		Task: i18n.N("Now you are Parallel. Half of your win is there: x joins top and " +
			"bottom. Now o must do so too, on either side of it. Make two bridges with one stone, and win in " +
			"three moves."),
		Explanation: i18n.N("Let Cross build the first chain for you, and run the other colour beside it, wherever " +
			"Cross is weakest. That is the course. Try the puzzles, or an easy bot."),
		Stones:  "..xo./..xo./.xx../..x../..xo.",
		Role:    jade.Parallel,
		Goal:    Win,
		Moves:   3,
		Answers: []string{"E3o"},
	},
}
