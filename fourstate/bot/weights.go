package bot

// Worth is counted in hundredths of a MARSHAL.
const topWorth = 100

// Belief.
const (
	habitBlur     = 150  // layouts added to each count of a habit, for each piece of the kind
	fittingRounds = 6    // of scaling the odds to the army
	unlikely      = 1e-6 // stands in for a chance of nothing
	mineByColours = 0.86 // how much likelier a MINE is beside the COLOURS
	tellingMoves  = 4.0  // after which a piece counts as daring
	daringAbroad  = 1.0  // more daring, for leaving its own field
	bigDares      = 2.0  // how much likelier a daring piece is to be a MARSHAL
)

// What pieces are worth.
const (
	coloursWorth   = 93.0
	armyShare      = 0.55 // of an army's worth, added to that of its COLOURS
	rankFall       = 0.19 // in a rank's standing, for each enemy above it
	standingShare  = 0.28 // of a rank's worth that comes from its standing
	bombShare      = 0.47 // of its best prey
	sapperWorth    = 18.0 // for each MINE, shared among the SAPPERs
	mineWorth      = 15.0
	lastMoverWorth = 60.0 // shared among the pieces that can move
	breachWorth    = 15.0 // for clearing a point beside the COLOURS
	ownWorth       = 0.89 // of a friend, against the same enemy
	leadSpends     = 0.15 // how much of that a full lead takes off
	probeWorth     = 0.48 // of the doubt about a piece, for testing it
	hopeful        = 4.0  // a fight with less than one chance in this many is less of a test
	mineDoubt      = 24.0
)

// Pressing on.
const (
	stallMoves   = 45.0 // with no fight, after which a war has stalled
	restingZeal  = 1.3
	stalledZeal  = 16.0
	leadingZeal  = 5.9
	stalledHaste = 0.61 // the share of patience that a stall takes away
)

// Threats to pieces.
const (
	caution      = 0.53
	blindUrge    = 0.41  // the chance that an enemy attacks when it expects nothing
	leastUrge    = 0.25  // the chance that it attacks when it expects to lose
	temptingGain = 14.0  // the gain that would make it certain
	revengeShare = 0.37  // of an attacker's worth, if it can be killed in turn
	baitShare    = 0.095 // of what an attacker would lose
	sleeperShare = 0.7   // of the threat from a piece that has never moved
	secondThreat = 0.41  // of all threats but the worst
	allyShare    = 0.36  // of a threat to the ally
)

// The march.
const (
	drive        = 0.97  // of the pull that a move gains
	pressOn      = 0.37  // of the pull beyond a fight
	leaveGoal    = 0.29  // of the pull that a fight gives up
	marchKeep    = 0.52  // of a goal's worth, with each move
	faintestGoal = 0.01  // that is still followed
	huntShare    = 0.57  // of an enemy's menace
	siegeShare   = 0.063 // of the prize for an enemy in a safe-depot
	chaseShare   = 0.67  // of the prize for an enemy that may run
	wayCaution   = 0.24  // of the peril at a stop on the way
	dearestWay   = 0.4   // the most of a pull that such peril takes
	tollShare    = 2.2   // of the loss from a fight on the way
	pastOwn      = 0.84  // of a pull, through one of the bot's own pieces
	pastAlly     = 0.49
	makeWay      = 0.088 // of the pull on a piece that is let through
)

// Guarding the COLOURS.
const (
	vigilance    = 0.93
	shortList    = 6    // moves whose effect on the COLOURS is always weighed
	alarm        = 25.0 // the danger at which every move's is
	raidKeep     = 0.55 // of the stake, with each move that a raider needs
	faintestRaid = 12.0
	secondRaider = 0.5  // of every menace but the worst
	allyColours  = 0.41 // of the stake in the ally's COLOURS
	pastRaider   = 0.53 // of the stake, through another enemy
	pastBeaten   = 0.8  // through a friend that the raider beats
	pastEqual    = 0.12 // through a friend that dies with it
	coverStops   = 0.63 // how surely a friend that covers a point holds it
)

// Posts and manners.
const (
	homeDepot     = 1.3
	foreignDepot  = 1.8
	bombDepot     = 1.5
	bluffWorth    = 3.8 // of being taken for a MINE
	disguiseWorth = 4.0 // of not being known for a SAPPER
	retraceCost   = 2.2
	wearCost      = 0.025 // for each move that a piece has made
	wearMoves     = 40    // the most that are counted
)

// The search.
const (
	searchWidth    = 5    // the most moves that are played out
	searchMargin   = 15.0 // how far behind the best they may be
	searchTrust    = 0.25 // of a move's mean gain in the playouts
	searchDoubt    = 20.0 // armies' worth of disbelief in that mean
	skirmishRounds = 2
	skirmishKeep   = 0.9 // of a gain, with each turn that it lies ahead
	worthAttacking = 3.0 // the least that a friend attacks for
)
