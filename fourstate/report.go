package fourstate

// A Cause is why a player was defeated, or why a war was drawn.
type Cause uint8

// The causes.
const (
	NoCause Cause = iota
	Captured
	WalledIn
	Surrendered
	TimedOut // the fifth skipped turn
	Peace
	Quiet // too many moves with no fight
)

var causeNames = [...]string{"", "captured", "walled-in", "surrendered", "timed-out", "peace", "quiet"}

func (c Cause) String() string { return causeNames[c] }

// ParseCause is the inverse of [Cause.String]. It returns NoCause for any other word.
func ParseCause(s string) Cause {
	for c, name := range causeNames {
		if s == name {
			return Cause(c)
		}
	}
	return NoCause
}

// A Report is all that becomes public through one move, skip or surrender.
type Report struct {
	Seat    Seat
	Moved   bool // whether Move and Outcome are set
	Move    Move
	Outcome Outcome
	// Shown holds, by seat, where the COLOURS stand that have just turned face
	// up because their MARSHAL died. It is 0 for the others: no base-depot is.
	Shown [4]Point
	// Defeats holds, by seat, why a player has just been defeated.
	Defeats [4]Cause
}
