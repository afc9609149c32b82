package lessons

import (
	"jadewar/internal/base/i18n"
	"jadewar/table"
)

// Most lessons add these pieces to the learner's and the enemy's army, because an army is valid only if it has
// COLOURS and a piece that can move.
const (
	ownExtras   = " F(0,5,1) 2(0,2,2)"
	enemyExtras = " F(2,5,1) 2(2,2,2)"
)

// War is the course in the four-state war.
var War = []Lesson{
	{
		Title: i18n.N("Deploying"),
		Task: i18n.N("Move your last three pieces from their box, the RIP, to the empty depots □. The flag needs " +
			"a base-depot { }, and a mine the back two rows."),
		Controls: i18n.N("Drag them, or aim with the arrows and press F, M or 9."),
		Explanation: i18n.N("You win by taking the enemy's flag. Nobody else sees your ranks, not even your ally. " +
			"In a real war, you can also have the whole field filled for you."),
		Draft:   "7361./2.5.4/B2.13/8.4.5/6.7B2/M.M13",
		Goal:    Deploy,
		Answers: []string{"73619/2.5.4/B2.13/8.4.5/6M7B2/MFM13"},
	},
	{
		Title: i18n.N("Railways"),
		Task: i18n.N("A piece takes one step along a thin path, or goes any distance straight along a thick " +
			"railway. Take your Brigadier (6) to the ◆ in two moves."),
		Controls: i18n.N("Drag it, or aim with the arrows and press enter at each end of a move."),
		Explanation: i18n.N("Nothing is jumped. With four players, the curve that joins two neighbouring fields " +
			"counts as straight."),
		Armies:  [table.MaxSeats]string{0: "6(0,3,0)" + ownExtras, 2: enemyExtras},
		Goal:    Reach,
		Point:   "(4,1,2)",
		Moves:   2,
		Answers: []string{"(0,3,0) (4,1,0)"},
	},
	{
		Title: i18n.N("SAPPERs and MINEs"),
		Task: i18n.N("Only a Sapper (1) may turn on the railway, and it is the only piece that beats a mine. " +
			"Clear the enemy's mine in one move."),
		Explanation: i18n.N("A mine never moves, and kills any other rank that steps on it. But a piece that turns " +
			"has shown everyone that it is a Sapper."),
		Armies: [table.MaxSeats]string{
			0: "1(0,4,2) 9(2,3,2)" + ownExtras,
			2: "M(2,4,2)" + enemyExtras,
		},
		Goal:    Beat,
		Point:   "(2,4,2)",
		Moves:   1,
		Answers: []string{"(0,4,2) (2,4,2)"},
	},
	{
		Title: i18n.N("Fights"),
		Task: i18n.N("Move onto an enemy to fight. The higher rank wins, and equals both die. Beat the Colonel " +
			"(5) in the centre, and lose nothing."),
		Controls: i18n.N("Press i to see the ranks."),
		Explanation: i18n.N("From the top: Marshal, General, Major General, Brigadier, Colonel, Major, Captain, " +
			"Lieutenant, Sapper."),
		Armies: [table.MaxSeats]string{
			0: "4(0,0,2) 6(4,1,0) 5(4,1,2)" + ownExtras,
			2: "5(4,1,1)" + enemyExtras,
		},
		Goal:    Beat,
		Point:   "(4,1,1)",
		Moves:   1,
		Answers: []string{"(4,1,0) (4,1,1)"},
	},
	{
		Title: i18n.N("BOMBs"),
		Task: i18n.N("No rank beats the Marshal (9). But a bomb dies with whatever it meets. Get rid of the " +
			"Marshal."),
		Explanation: i18n.N("When a Marshal dies, that player's flag turns face up for everyone."),
		Armies: [table.MaxSeats]string{
			0: "8(0,0,2) B(4,1,2)" + ownExtras,
			2: "9(4,1,1)" + enemyExtras,
		},
		Goal:    Remove,
		Point:   "(4,1,1)",
		Moves:   1,
		Answers: []string{"(4,1,2) (4,1,1)"},
	},
	{
		Title: i18n.N("Safe-depots"),
		Task: i18n.N("The enemy's Marshal is next to your General (8). Nobody can be attacked in a safe-depot " +
			"( ), which has paths to all eight neighbours. Take shelter at the ◆."),
		Explanation: i18n.N("Any field's safe-depots shelter anyone. Take yours before the enemy does."),
		Armies: [table.MaxSeats]string{
			0: "8(0,2,0)" + ownExtras,
			2: "9(0,1,0)" + enemyExtras,
		},
		Goal:    Reach,
		Point:   "(0,3,1)",
		Moves:   1,
		Answers: []string{"(0,2,0) (0,3,1)"},
	},
	{
		Title: i18n.N("Hidden ranks"),
		Task: i18n.N("In a real war the enemy's pieces are face down, and you learn only who won a fight. Find " +
			"out something about the piece in the centre: attack it with your Captain (3)."),
		Explanation: i18n.N("It beat a Captain, so it is a Major or higher. In a real war the board remembers this " +
			"for you, as ≥4, and you can add a mark of your own."),
		Armies: [table.MaxSeats]string{
			0: "3(0,0,2)" + ownExtras,
			2: "7(4,1,1) 3(2,5,3)" + enemyExtras,
		},
		FaceDown: true,
		Goal:     Fight,
		Moves:    1,
		Answers:  []string{"(0,0,2) (4,1,1)"},
	},
	{
		Title: i18n.N("Base-depots and the COLOURS"),
		Task: i18n.N("The flag stands on one of two base-depots { }, and a piece that enters one dies there, or " +
			"by the modern rules is stuck. Take the flag in two moves. A mine is in the way."),
		Explanation: i18n.N("A player who loses the flag leaves the board, with all their pieces. Those are the " +
			"rules for two. The next lessons are about four players, and playing well."),
		Armies: [table.MaxSeats]string{
			0: "8(2,3,1) 1(4,1,1) 7(2,4,3)" + ownExtras,
			2: "M(2,4,1) M(2,5,0) M(2,5,2) 3(2,5,3)" + enemyExtras,
		},
		Goal:    Win,
		Moves:   2,
		Answers: []string{"(4,1,1) (2,4,1)"},
	},
	{
		Title: i18n.N("Four players"),
		Task: i18n.N("Your ally is the player opposite you, and the two at your sides are the enemy. They move " +
			"after you and before you. An enemy stands next to your ally's flag, at the top. Save it."),
		Explanation: i18n.N("You win together when both enemies are gone, even if one of you has fallen. Two " +
			"against one soon wins, so help your ally, and attack the enemy that they attack."),
		Armies: [table.MaxSeats]string{
			"8(2,4,4) 5(4,1,1)" + ownExtras,
			"7(2,4,1) F(1,5,1) 2(1,2,2)",
			enemyExtras,
			"4(4,1,0) F(3,5,1) 3(3,2,2)",
		},
		Goal:    Survive,
		Moves:   1,
		Answers: []string{"(2,4,4) (2,4,1)"},
	},
	{
		Title: i18n.N("Probing"),
		Task: i18n.N("To probe is to attack with a piece that you can spare, just to learn. An unknown piece " +
			"offers itself to your General (8). Probe it first. Keep your Sapper (1), which you will need for " +
			"mines."),
		Explanation: i18n.N("Both died. It may have been another Lieutenant, but it was a bomb, meant for your " +
			"General. A piece that has won a fight is no bomb, so big pieces hunt those."),
		Armies: [table.MaxSeats]string{
			0: "8(0,0,2) 2(4,1,0) 1(4,1,2) 9(0,3,2)" + ownExtras,
			2: "B(4,1,1) 9(2,3,2) 3(2,5,3)" + enemyExtras,
		},
		FaceDown: true,
		Goal:     PlayAnswer,
		Moves:    1,
		Answers:  []string{"(4,1,0) (4,1,1)"},
	},
	{
		Title: i18n.N("Guarding the COLOURS"),
		Task: i18n.N("An enemy Sapper has cleared the mine in front of your flag, and the Marshal is right behind " +
			"it. You have a Captain (3) and a bomb at hand. Hold out for two moves. The order matters."),
		Explanation: i18n.N("A Sapper seldom comes alone. Take it with a small piece, and keep a bomb at home for " +
			"what follows."),
		Armies: [table.MaxSeats]string{
			0: "3(0,4,0) B(0,4,2) M(0,5,0) M(0,5,2) F(0,5,1) 2(0,0,4)",
			2: "1(0,4,1) 9(0,3,1)" + enemyExtras,
		},
		Goal:    Survive,
		Moves:   2,
		Answers: []string{"(0,4,0) (0,4,1)"},
	},
	{
		Title: i18n.N("Hunting with BOMBs"),
		Task: i18n.N("Two enemy pieces have broken into your front row, and you have a bomb behind each. A bomb " +
			"is worth a General or a Marshal. The messages say what each piece took. Blow up the right one."),
		Explanation: i18n.N("Only the Marshal beats a General. That is why players deploy a bomb behind a big piece: " +
			"whatever takes the one is worth the other."),
		Position: "war:first=2:0=81253/B.1.B/62.17/9.4.5/6M743/MFM23:2=51239/2.1.4/B3.1B/8.4.7/6M756/MFM23:" +
			"@204@000+@012@011+@200@004",
		Goal:    PlayAnswer,
		Moves:   1,
		Answers: []string{"(0,1,0) (0,0,0)"},
	},
	{
		Title: i18n.N("Reading a piece"),
		Task: i18n.N("All that a piece has done is its history, and it tells you its rank. Your Lieutenant (2) in " +
			"the centre can attack to the left or the right. Look at how each piece came there, and take the one " +
			"that you are sure to beat."),
		Explanation: i18n.N("It turned on the railway, so it was a Sapper. Likewise a piece that has moved is no " +
			"mine, and one that has won is no bomb. That is the course. Try the puzzles, or the easy bots."),
		Position: "war:first=2:0=81253/B.1.B/62.17/9.4.5/6M743/MFM23:2=52139/2.1.4/B3.1B/8.4.7/6M756/MFM23:" +
			"@204@410+@002@411+@202@412",
		Goal:    PlayAnswer,
		Moves:   1,
		Answers: []string{"(4,1,1) (4,1,2)"},
	},
}
