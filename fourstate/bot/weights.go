package bot

// Worth is counted in hundredths of a MARSHAL. Most of the weights below were tuned by matches.
const topWorth = 100

// Belief.
const (
	habitBlur     = 150  // layouts added to each count of a habit, for each piece of the kind
	fittingRounds = 6    // of scaling the odds to the army
	unlikely      = 1e-6 // stands in for a chance of nothing
	mineByColours = 1.5  // how much likelier a MINE is beside the COLOURS
	tellingMoves  = 9.5  // after which a piece counts as wholly daring
	daringAbroad  = 1.0  // more daring, for leaving its own field
	bigDares      = 3.0  // how much likelier a daring piece is to be a MARSHAL
)

// What pieces are worth.
const (
	coloursWorth   = 89.0
	armyShare      = 0.34 // of an army's worth, added to that of its COLOURS
	rankFall       = 0.13 // in a rank's standing, for each enemy above it
	standingShare  = 0.21 // of a rank's worth that comes from its standing
	bombShare      = 0.56 // of its best prey
	sapperWorth    = 21.0 // for each MINE, shared among the SAPPERs
	mineWorth      = 22.0
	lastMoverWorth = 47.0 // shared among the pieces that can move
	breachWorth    = 12.0 // for clearing a point beside the COLOURS
	ownWorth       = 0.84 // of a friend, against the same enemy
	leadSpends     = 0.16 // how much of that a full lead takes off
	probeWorth     = 0.48 // of the doubt about a piece, for testing it
	hopeful        = 4.0  // a fight with less than one chance in this many is less of a test
	mineDoubt      = 20.0
)

// Pressing on.
const (
	stallMoves   = 48.0 // with no fight, after which a war has stalled
	restingZeal  = 1.4
	stalledZeal  = 19.0
	leadingZeal  = 3.7
	stalledHaste = 0.65 // the share of patience that a stall takes away
)

// Threats to pieces.
const (
	caution      = 0.48
	blindUrge    = 0.45 // the chance that an enemy attacks when it expects nothing
	leastUrge    = 0.33 // the chance that it attacks when it expects to lose
	temptingGain = 11.0 // the gain that would make it certain
	revengeShare = 0.2  // of an attacker's worth, if it can be killed in turn
	baitShare    = 0.07 // of what an attacker would lose
	sleeperShare = 0.66 // of the threat from a piece that has never moved
	secondThreat = 0.51 // of all threats but the worst
	allyShare    = 0.32 // of a threat to the ally
)

// The march.
const (
	drive        = 1.4   // times the pull that a move gains
	pressOn      = 0.38  // of the pull beyond a fight
	leaveGoal    = 0.29  // of the pull that a fight gives up
	marchKeep    = 0.45  // of a goal's worth, with each move
	stalledKeep  = 0.85  // the same in a stall, when far goals must do
	faintestGoal = 0.01  // that is still followed
	huntShare    = 0.45  // of an enemy's menace
	siegeShare   = 0.039 // of the prize for an enemy in a safe-depot
	chaseShare   = 0.74  // of the prize for an enemy that may run
	wayCaution   = 0.23  // of the peril at a stop on the way
	dearestWay   = 0.33  // the most of a pull that such peril takes
	tollShare    = 3.5   // times the loss from a fight on the way
	pastOwn      = 0.93  // of a pull, through one of the bot's own pieces
	pastAlly     = 0.46
	makeWay      = 0.065 // of the pull on a piece that is let through
)

// Guarding the COLOURS.
const (
	vigilance    = 0.86
	shortList    = 6    // moves whose effect on the COLOURS is always weighed
	alarm        = 25.0 // the danger at which every move's is
	raidKeep     = 0.59 // of the stake, with each move that a raider needs
	faintestRaid = 12.0
	secondRaider = 0.31 // of every menace but the worst
	allyColours  = 0.45 // of the stake in the ally's COLOURS
	pastRaider   = 0.64 // of the stake, through another enemy
	pastBeaten   = 0.86 // through a friend that the raider beats
	pastEqual    = 0.12 // through a friend that dies with it
	coverStops   = 0.52 // how surely a friend that covers a point holds it
)

// Posts and manners.
const (
	homeDepot     = 0.98
	foreignDepot  = 1.6
	bombDepot     = 1.4
	bluffWorth    = 3.2 // of being taken for a MINE
	disguiseWorth = 4.2 // of not being known for a SAPPER
	retraceCost   = 1.5
	wearCost      = 0.028 // for each move that a piece has made
	wearMoves     = 40    // the most that are counted
)

// The search.
const (
	searchWidth    = 5    // the most moves that are played out
	searchMargin   = 15.0 // how far behind the best they may be
	searchTrust    = 0.2  // of a move's mean gain in the playouts
	searchDoubt    = 20.0 // armies' worth of disbelief in that mean
	skirmishRounds = 2
	skirmishKeep   = 0.9 // of a gain, with each turn that it lies ahead
	worthAttacking = 2.9 // the least that a friend attacks for
)
