package record

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/jade"
	"jadewar/table"
)

// The lines of a printed board. Each is matched against a folded line whose spaces are single.
var (
	boardHeading = regexp.MustCompile(`^jade, (\d+x\d+), after (\d{1,3}) moves?$`)
	boardPlayer  = regexp.MustCompile(`^(cross|parallel) ?:`)
	boardRow     = regexp.MustCompile(`^(\d+)((?: ?[.·xo])+)$`)
	boardLast    = regexp.MustCompile(`^last move ?: ?(.*)$`)
	boardTurn    = regexp.MustCompile(`\((cross|parallel)\) to move\.?$`)
	boardResult  = regexp.MustCompile(`^(cross|parallel) wins ?:.*?( resigned| ran out of time)?\.?$`)

	// mistypedBoardRow matches a number and then any single characters. It is tried only after boardRow has failed.
	mistypedBoardRow = regexp.MustCompile(`^\d+( \S){3,}$`)
	// warHeading matches the first line that "jadewar show" prints for the four-state war. That output cannot be
	// parsed, and is recognised only in order to give a helpful error.
	warHeading = regexp.MustCompile(`^four-state war, .*, after \d+ moves?$`)
)

const columnLetters = "a b c d e f g h i j k l m n o p q r s t u v w x y z"

var (
	errWarBoard = i18n.Errorf(
		"a printed war has neither the layouts nor the moves, so it cannot be read: use its game file")
	errTwoBoards        = i18n.Errorf("a second board starts here: a file holds one game")
	errUnreachableBoard = i18n.Errorf("no game of Jade can reach this board with that last move")
)

// A diagram collects a Jade board, as "jadewar show" prints it, while the parser reads it.
// Only the column letters and the rows are required. The other lines are used and checked if they are there.
type diagram struct {
	isWar bool // A line has matched warHeading.

	hasHeading   bool
	headingSize  jade.Size
	headingMoves int

	names       [2]string // The players' names, indexed by role.
	lettersLine int       // The number of the line with the column letters, or 0 before that line.
	size        jade.Size // Its Rows grows as the rows are read.
	stones      []jade.Move

	// These come from the lines below the rows. Each is nil or empty if the board does not give it.
	lastMove *jade.Move
	turn     *jade.Role
	winner   *jade.Role
	forfeit  table.Verb // It is Surrender if the loser resigned, and Skip if they ran out of time.
}

// stoneBySymbol holds the stone for each symbol in a row, other than those for an empty cell.
var stoneBySymbol = map[rune]jade.Stone{'x': jade.X, 'o': jade.O}

// forfeitByPhrase holds the step for each ending of a result line.
var forfeitByPhrase = map[string]table.Verb{" resigned": table.Surrender, " ran out of time": table.Skip}

func (d *diagram) hasRows() bool { return d.size.Rows > 0 }

// read parses a line if it is part of a printed board. If done is false, the caller must also parse the line as usual.
// That includes the column letters, and a player's line with no heading above it: until a row follows, they may be
// only the titles of an ordinary game file.
func (d *diagram) read(number int, line string) (done bool, err error) {
	folded := strings.Join(strings.Fields(text.Fold(line)), " ")
	heading := boardHeading.FindStringSubmatch(folded)
	row := boardRow.FindStringSubmatch(folded)
	isLetters := strings.HasPrefix(folded, "a b c") && strings.HasPrefix(columnLetters, folded)
	switch {
	case warHeading.MatchString(folded):
		d.isWar = true
	case d.hasRows() && (heading != nil || isLetters):
		return true, errTwoBoards
	case heading != nil:
		d.hasHeading = true
		d.headingSize, _ = jade.ParseSize(heading[1])
		d.headingMoves, _ = strconv.Atoi(heading[2])
		return true, nil
	case isLetters:
		d.lettersLine = number
		d.size.Cols = len(strings.Fields(folded))
	case d.lettersLine > 0 && row != nil:
		return true, d.readRow(row[1], strings.ReplaceAll(row[2], " ", ""))
	case d.hasRows(), d.lettersLine > 0 && mistypedBoardRow.MatchString(folded):
		return d.readAfterRows(folded)
	case boardPlayer.MatchString(folded):
		role, name := cutField(line)
		d.names[*roleOf(role)] = table.CleanName(name)
		return d.hasHeading, nil
	}
	return false, nil
}

// roleOf parses a role that a pattern has already matched, so it cannot fail.
func roleOf(word string) *jade.Role {
	role, _ := jade.ParseRole(word)
	return &role
}

func (d *diagram) readRow(number, cells string) error {
	row := d.size.Rows
	symbols := []rune(cells)
	if number != strconv.Itoa(row+1) {
		return i18n.Errorf("row %d of the board should come here, not row %s", row+1, number)
	}
	if len(symbols) != d.size.Cols {
		return i18n.Errorf("row %s of the board has %d cells, and there are %d columns",
			number, len(symbols), d.size.Cols)
	}
	for col, symbol := range symbols {
		if stone := stoneBySymbol[symbol]; stone != jade.Empty {
			d.stones = append(d.stones, jade.Move{Cell: jade.Cell{Row: row, Col: col}, Stone: stone})
		}
	}
	d.size.Rows++
	return nil
}

// readAfterRows parses a line that stands where the valid rows end. That may be the turn, the result, the last move,
// or a mistyped row, which is an error. For any other line done is false.
func (d *diagram) readAfterRows(folded string) (done bool, err error) {
	turn := boardTurn.FindStringSubmatch(folded)
	result := boardResult.FindStringSubmatch(folded)
	last := boardLast.FindStringSubmatch(folded)
	switch {
	case turn != nil:
		d.turn = roleOf(turn[1])
	case result != nil:
		d.winner = roleOf(result[1])
		d.forfeit = forfeitByPhrase[result[2]]
	case last != nil:
		d.lastMove = new(jade.Move)
		*d.lastMove, err = jade.ParseMove(last[1])
	case mistypedBoardRow.MatchString(folded):
		err = i18n.Errorf("%s is not a row of the board: a cell is a dot, x or o", text.Quote(folded))
	default:
		return false, nil
	}
	return true, err
}

// toRecord returns a record whose moves lead to the board.
func (d *diagram) toRecord() (*Record, error) {
	switch {
	case d.hasHeading && d.headingSize != d.size:
		return nil, i18n.Errorf("the board's heading gives another size than the %s that is drawn", d.size)
	case d.hasHeading && d.headingMoves != len(d.stones):
		return nil, i18n.Errorf("the board's heading says %d moves, and it has %d stones: "+
			"write a new move below the board", d.headingMoves, len(d.stones))
	case d.lastMove != nil && !slices.Contains(d.stones, *d.lastMove):
		return nil, i18n.Errorf("the last move, %s, is not on the board", *d.lastMove)
	}
	if d.forfeit == table.Skip {
		d.turn = new(d.winner.Other()) // Only the player on turn can run out of time.
	}
	firstRoles := []jade.Role{jade.Cross, jade.Parallel}
	if d.turn != nil {
		// The player on turn moved first if the number of stones is even. XOR with 1 gives the other role.
		firstRoles = []jade.Role{*d.turn ^ jade.Role(len(d.stones)%2)}
	}
	for _, first := range firstRoles {
		rules := jade.Rules{Size: d.size, First: first}
		empty, err := jade.New(rules)
		if err != nil {
			return nil, err
		}
		if moves, found := d.findMoveOrder(empty); found {
			return d.recordOf(rules, moves)
		}
	}
	return nil, errUnreachableBoard
}

// findMoveOrder finds an order in which the stones can be played on an empty board.
//
// It need not try every order. The rules forbid certain moves only among the first two, and playAll searches those.
// After them, an order fails only if the game is won before the last stone. Adding stones never undoes a win, so that
// depends only on which stone is last, and each stone is tried in that place.
func (d *diagram) findMoveOrder(empty *jade.Game) (moves []jade.Move, found bool) {
	for _, last := range d.stones {
		if d.lastMove != nil && last != *d.lastMove {
			continue
		}
		game := empty.Clone()
		others := slices.DeleteFunc(slices.Clone(d.stones), func(m jade.Move) bool { return m == last })
		reached := playAll(game, others, last)
		if reached {
			return game.Moves(), true
		}
	}
	return nil, len(d.stones) == 0
}

// playAll plays some stones in any legal order and then the last stone, and reports whether it could.
// It backtracks over the opening moves only, since the order of the others cannot make them legal.
func playAll(game *jade.Game, stones []jade.Move, last jade.Move) bool {
	const openingMoves = 2
	if game.Played() >= openingMoves || len(stones) == 0 {
		for _, move := range stones {
			if err := game.Play(move); err != nil {
				return false
			}
		}
		return game.Play(last) == nil
	}
	for i, move := range stones {
		if err := game.Play(move); err != nil {
			continue
		}
		reached := playAll(game, slices.Delete(slices.Clone(stones), i, i+1), last)
		if reached {
			return true
		}
		if game.Played() > openingMoves {
			return false // The game was won too soon, as it would be after any other opening.
		}
		game.Undo()
	}
	return false
}

// recordOf returns the record of some moves and any forfeit, and checks it against the result that the board states.
func (d *diagram) recordOf(rules jade.Rules, moves []jade.Move) (*Record, error) {
	headers := headerList{
		{key: "size", value: rules.Size.String()},
		{key: "first", value: rules.First.String()},
		{key: "player", seat: 0, value: d.names[0]},
		{key: "player", seat: 1, value: d.names[1]},
	}
	r, err := headers.toRecord()
	if err != nil {
		return nil, err
	}
	r.SetupSteps = len(moves)
	if d.lastMove != nil {
		r.SetupSteps--
	}
	for _, move := range moves {
		if err := r.Apply(table.Step{Verb: table.Move, Move: move.String()}); err != nil {
			return nil, err
		}
	}
	if d.forfeit != "" {
		if err := r.Apply(table.Step{Verb: d.forfeit, Seat: int(d.winner.Other())}); err != nil {
			return nil, err
		}
	}
	if d.winner != nil && !slices.Equal(r.Match.View(table.Referee).Winners, []int{int(*d.winner)}) {
		return nil, i18n.Errorf("the board says that %s wins, and its stones do not", *d.winner)
	}
	return r, nil
}
