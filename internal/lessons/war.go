package lessons

import "jadewar/internal/base/i18n"

// home and away keep each side from being walled in, or from having no COLOURS.
const (
	home = " F(0,5,1) 2(0,2,2)"
	away = " F(2,5,1) 2(2,2,2)"
)

// War is the course in the four-state war.
var War = []Lesson{
	{
		Title: i18n.N("Deploying"),
		Task:  i18n.N("Drag your last three pieces from the RIP, at the bottom left, to the empty depots. The COLOURS (the flag) need a base-depot { }, and a MINE the back two rows. By keys: aim with the arrows, then press F, M or 9."),
		Moral: i18n.N("Nobody else sees your ranks, not even your ally. In a real war, f fills the field for you, and s starts."),
		Draft: "7361./2.5.4/B2.13/8.4.5/6.7B2/M.M13", Goal: Deploy, Solution: []string{"73619/2.5.4/B2.13/8.4.5/6M7B2/MFM13"},
	},
	{
		Title: i18n.N("Railways"),
		Task:  i18n.N("A piece takes one step along a thin path, or goes any distance straight along a thick railway. Take your BRIGADIER (6) to the ◆ in two moves. Drag it, or aim with the arrows and press enter twice."),
		Moral: i18n.N("Nothing is jumped. With four players, the curve that joins two neighbouring fields counts as straight."),
		Mine:  "6(0,3,0)" + home, Theirs: away, Goal: Reach, Point: "(4,1,2)", Moves: 2, Solution: []string{"(0,3,0) (4,1,0)", "(4,1,0) (4,1,2)"},
	},
	{
		Title: i18n.N("SAPPERs and MINEs"),
		Task:  i18n.N("Only a SAPPER (1) may turn on the railway, and it is the only piece that beats a MINE. Clear the enemy's MINE in one move."),
		Moral: i18n.N("A MINE never moves, and kills any other rank that steps on it. But a piece that turns has shown everyone that it is a SAPPER."),
		Mine:  "1(0,4,2) 9(2,3,2)" + home, Theirs: "M(2,4,2)" + away, Goal: Beat, Point: "(2,4,2)", Moves: 1, Solution: []string{"(0,4,2) (2,4,2)"},
	},
	{
		Title: i18n.N("Fights"),
		Task:  i18n.N("Move onto an enemy to fight. The higher rank wins, and equals both die. Beat the COLONEL (5) in the centre, and lose nothing. Press i to see the ranks."),
		Moral: i18n.N("From the top: MARSHAL, GENERAL, M_GENERAL, BRIGADIER, COLONEL, MAJOR, CAPTAIN, F_LIEUTENANT, SAPPER."),
		Mine:  "4(0,0,2) 6(4,1,0) 5(4,1,2)" + home, Theirs: "5(4,1,1)" + away, Goal: Beat, Point: "(4,1,1)", Moves: 1, Solution: []string{"(4,1,0) (4,1,1)"},
	},
	{
		Title: i18n.N("BOMBs"),
		Task:  i18n.N("No rank beats the MARSHAL (9). But a BOMB dies with whatever it meets. Get rid of the MARSHAL."),
		Moral: i18n.N("When a MARSHAL dies, that player's COLOURS turn face up for everyone."),
		Mine:  "8(0,0,2) B(4,1,2)" + home, Theirs: "9(4,1,1)" + away, Goal: Remove, Point: "(4,1,1)", Moves: 1, Solution: []string{"(4,1,2) (4,1,1)"},
	},
	{
		Title: i18n.N("Safe-depots"),
		Task:  i18n.N("The enemy's MARSHAL is next to your GENERAL (8). Nobody can be attacked in a safe-depot ( ), which has paths to all eight neighbours. Take shelter at the ◆."),
		Moral: i18n.N("Any field's safe-depots shelter anyone. Take yours before the enemy does."),
		Mine:  "8(0,2,0)" + home, Theirs: "9(0,1,0)" + away, Goal: Reach, Point: "(0,3,1)", Moves: 1, Solution: []string{"(0,2,0) (0,3,1)"},
	},
	{
		Title: i18n.N("Hidden ranks"),
		Task:  i18n.N("In a real war the enemy's pieces are face down, and you learn only who won a fight. Find out something about the piece in the centre: attack it with your CAPTAIN (3)."),
		Moral: i18n.N("It beat a CAPTAIN, so it is a MAJOR or higher. In a real war the board remembers this for you, as ≥4, and m adds a mark of your own."),
		Mine:  "3(0,0,2)" + home, Theirs: "7(4,1,1) 3(2,5,3)" + away, FaceDown: true, Goal: AnyFight, Moves: 1, Solution: []string{"(0,0,2) (4,1,1)"},
	},
	{
		Title: i18n.N("Base-depots and the COLOURS"),
		Task:  i18n.N("The COLOURS stand on one of two base-depots { }, and whoever enters a base-depot never comes out. Take the COLOURS in two moves. A MINE is in the way."),
		Moral: i18n.N("A player who loses the COLOURS leaves the board. With four players, you and the ally opposite win when both enemies are gone. Now try the easy bots."),
		Mine:  "8(2,3,1) 1(4,1,1) 7(2,4,3)" + home, Theirs: "M(2,4,1) M(2,5,0) M(2,5,2) 3(2,5,3)" + away, Goal: Win, Moves: 2,
		Solution: []string{"(4,1,1) (2,4,1)", "(2,4,1) (2,5,1)"},
	},
}
