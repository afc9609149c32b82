package bot

// A Level is how well a Player plays. There are eight, which [Numbered] returns. Three of them also have names.
type Level int

// The levels that have names.
const (
	Easy   Level = iota // Level 2 imitates people loosely, and forgets what the hidden pieces have done.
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

// A style is how a level chooses its moves. Only Hard searches. The other levels sample one move from a policy, so they
// do the same work on any machine.
type style struct {
	searches bool
	// isExpert selects the expert policy. The human policy is the alternative, and makes the mistakes that people make.
	isExpert bool
	// A higher temperature makes less likely moves more often. At 1, the moves are as varied as those of real players.
	temperature float64
	// forgets makes the level guess hidden pieces from where they stand, and not from what they have done.
	forgets bool
	// choosesLayout makes the level improve its layout with the value net.
	choosesLayout bool
}

var styles = map[Level]style{
	Numbered(1): {temperature: 1, forgets: true},
	Easy:        {temperature: 1 / 1.25, forgets: true},
	Numbered(3): {temperature: 1 / 1.25},
	Numbered(4): {temperature: 1 / 1.75},
	Normal:      {temperature: 1 / 3.25},
	Numbered(6): {temperature: 1, isExpert: true},
	Numbered(7): {temperature: 0.25, isExpert: true},
	Hard:        {searches: true, isExpert: true, choosesLayout: true},
}

// style returns the level's style. An unknown level plays like Easy if it is negative, and otherwise like Hard.
func (l Level) style() style {
	if s, known := styles[l]; known {
		return s
	}
	return styles[min(max(l, Easy), Hard)]
}
