package table

import "jadewar/internal/refusal"

// These are the reasons for which a table refuses an action or a guest. Test for them with errors.Is.
var (
	ErrVerb        = refusal.New("verb", "%s is not an action in this game")
	ErrOnlooker    = refusal.New("onlooker", "an onlooker only watches")
	ErrNotBegun    = refusal.New("not-begun", "the game has not begun")
	ErrBegun       = refusal.New("begun", "the game has already begun")
	ErrOver        = refusal.New("over", "the game is over")
	ErrNotOver     = refusal.New("not-over", "this game is not over yet")
	ErrNotYourTurn = refusal.New("not-your-turn", "it is not your turn: %s is to move")
	ErrDefeated    = refusal.New("defeated", "you are defeated, and only watch")
	ErrStale       = refusal.New("stale", "the game moved on before that arrived")
	ErrReady       = refusal.New("ready", "you have pressed START WAR: REDEPLOY first")
	ErrNotReady    = refusal.New("not-ready", "you are still deploying")
	ErrNoLayout    = refusal.New("no-layout", "deploy your army first")
	ErrAsking      = refusal.New("asking", "a question is waiting for its answers")
	ErrNotAsked    = refusal.New("not-asked", "nobody is waiting for your answer")
	ErrNoUndo      = refusal.New("no-undo", "there is no move of yours to take back")
	ErrNoClock     = refusal.New("no-clock", "there is no clock to pause")
	ErrQuitOnTurn  = refusal.New("quit-on-turn", "during a war you may QUIT only on your own turn")
	ErrNoSeat      = refusal.New("no-seat", "there is no seat %s at this table")
	ErrSeatTaken   = refusal.New("seat-taken", "seat %s is taken by %s")
	ErrFull        = refusal.New("full", "the table is full: you can still watch, with -watch")
	ErrSeatLost    = refusal.New("seat-lost", "that seat is no longer yours")
	ErrNotAway     = refusal.New("not-away", "seat %s has not been abandoned")
	ErrTooSoon     = refusal.New("too-soon",
		"%s may still come back: nothing can be done with that seat for %s more seconds")
	ErrNoAlly = refusal.New("no-ally", "an army goes to another person only with the yes of its ally, "+
		"who must be a person and here: give it to a bot, or have it surrender")
	ErrWhose = refusal.New("whose-seat",
		"the table cannot tell which army is yours: come under its player's name, or ask for its seat (%s)")
	ErrDisplay  = refusal.New("display", "%s is not a player: give here, lan, bot, or bot:1 to bot:8")
	ErrNotSaved = refusal.New("not-saved", "that could not be saved, so it was not played: %s")
)

// These are the reasons for which a seat's updates end.
var (
	ErrQuit     = refusal.New("quit", "%s has quit, which ends the sitting")
	ErrLeft     = refusal.New("left", "you have left the table")
	ErrReplaced = refusal.New("replaced", "your seat was taken up again from another terminal")
	ErrClosed   = refusal.New("closed", "the table has closed")
	ErrBroken   = refusal.New("broken", "the table broke down, and its game is kept: %s")
)
