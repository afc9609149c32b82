package bot

// A Level is how well a Player plays. There are eight, which [Numbered] returns. Three of them also have names.
type Level int

// The levels that have names.
const (
	Easy   Level = iota // Level 2 imitates people loosely, and often forgets what the hidden pieces have done.
	Normal              // Level 5 imitates people closely.
	Hard                // Level 8 searches with the nets that were trained by self-play.
)

const (
	easyNumber, normalNumber, hardNumber = 2, 5, 8
	// unnamedLevelBase is added to the number of a level that has no name, to give its value.
	unnamedLevelBase = 10
)

// Numbered returns a level by its number, from 1 for the weakest to 8 for Hard. A number outside that range gives the
// nearest level. The values of the levels are not in order of strength.
func Numbered(number int) Level {
	switch number = min(max(number, 1), hardNumber); number {
	case easyNumber:
		return Easy
	case normalNumber:
		return Normal
	case hardNumber:
		return Hard
	}
	return Level(unnamedLevelBase + number)
}

// A style is how a level chooses its moves. A level that does not search samples one move from a policy. Every level
// below Hard does the same work on any machine.
type style struct {
	searches bool
	// playouts is the fixed size of the search. If it is zero, the caller's limits apply.
	playouts int
	// isExpert selects the expert policy. The human policy is the alternative, and makes the mistakes that people make.
	isExpert bool
	// A higher temperature makes less likely moves more often. At 1, the moves are as varied as those of real players.
	temperature float64
	// lapsePercent is the share of its turns on which the level forgets what has happened. It then guesses hidden
	// pieces only from where they stand, and overlooks the enemies' last moves.
	lapsePercent uint64
	// freeRepeats is how often the level may have made a move recently without any penalty. People often go to and fro
	// twice, so the level that imitates them most closely may do so too.
	freeRepeats int32
	// choosesLayout makes the level improve its layout with the value net.
	choosesLayout bool
}

var styles = map[Level]style{
	Numbered(1): {temperature: 1, lapsePercent: 100},
	Easy:        {temperature: 1 / 1.25, lapsePercent: 78},
	Numbered(3): {temperature: 1 / 1.25, lapsePercent: 35},
	Numbered(4): {temperature: 1 / 1.25},
	Normal:      {temperature: 0.125, freeRepeats: 1},
	Numbered(6): {temperature: 1, isExpert: true},
	Numbered(7): {searches: true, isExpert: true, playouts: 24},
	Hard:        {searches: true, isExpert: true, choosesLayout: true},
}

// style returns the level's style. An unknown level plays like Easy if it is negative, and otherwise like Hard.
func (l Level) style() style {
	if s, known := styles[l]; known {
		return s
	}
	return styles[min(max(l, Easy), Hard)]
}
