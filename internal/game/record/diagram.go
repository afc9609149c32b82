package record

import (
	"cmp"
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
	likeBoardRow = regexp.MustCompile(`^\d+( \S){3,}$`)
	warHeading   = regexp.MustCompile(`^four-state war, .*, after \d+ moves?$`)
)

const columnLetters = "a b c d e f g h i j k l m n o p q r s t u v w x y z"

var (
	errWarBoard  = i18n.Errorf("a printed war has neither the layouts nor the moves, so it cannot be read: use its game file")
	errTwoBoards = i18n.Errorf("a second board starts here: a file holds one game")
	errNoOrder   = i18n.Errorf("no game of Jade can reach this board with that last move")
)

// A diagram is a Jade board as show prints it, being read. Only the letters and the rows are needed.
type diagram struct {
	ofWar  bool // the heading is a war's, so there will be no board to read
	headed bool // the heading has been read, which gives stated and moves
	stated jade.Size
	moves  int

	names  [2]string
	line   int // of the letters over the columns
	size   jade.Size
	stones []jade.Move

	last         *jade.Move
	turn, winner *jade.Role
	forfeit      table.Verb // how the loser lost, unless on the board
}

func (d *diagram) drawn() bool { return d.size.Rows > 0 }

// read takes a line if it is part of a printed board.
func (d *diagram) read(number int, line string) (taken bool, err error) {
	folded := strings.Join(strings.Fields(text.Fold(line)), " ")
	heading, row := boardHeading.FindStringSubmatch(folded), boardRow.FindStringSubmatch(folded)
	letters := strings.HasPrefix(folded, "a b c") && strings.HasPrefix(columnLetters, folded)
	switch {
	case warHeading.MatchString(folded):
		d.ofWar = true
	case d.drawn() && (heading != nil || letters):
		return true, errTwoBoards
	case heading != nil:
		d.headed = true
		d.stated, _ = jade.ParseSize(heading[1])
		d.moves, _ = strconv.Atoi(heading[2])
		return true, nil
	case letters:
		d.line, d.size.Cols = number, len(strings.Fields(folded))
	case d.line > 0 && row != nil:
		return true, d.readRow(row[1], strings.ReplaceAll(row[2], " ", ""))
	case d.drawn(), d.line > 0 && likeBoardRow.MatchString(folded):
		return d.readFoot(folded)
	case boardPlayer.MatchString(folded):
		role, name := cutField(line)
		d.names[*roleOf(role)] = table.CleanName(name)
		return d.headed, nil
	}
	return false, nil
}

func roleOf(word string) *jade.Role {
	role, _ := jade.ParseRole(word)
	return &role
}

func (d *diagram) readRow(number, cells string) error {
	row, marks := d.size.Rows, []rune(cells)
	if number != strconv.Itoa(row+1) {
		return i18n.Errorf("row %d of the board should come here, not row %s", row+1, number)
	}
	if len(marks) != d.size.Cols {
		return i18n.Errorf("row %s of the board has %d cells, and there are %d columns", number, len(marks), d.size.Cols)
	}
	for col, mark := range marks {
		if stone := map[rune]jade.Stone{'x': jade.X, 'o': jade.O}[mark]; stone != jade.Empty {
			d.stones = append(d.stones, jade.Move{Cell: jade.Cell{Row: row, Col: col}, Stone: stone})
		}
	}
	d.size.Rows++
	return nil
}

// readFoot takes a line below the rows.
func (d *diagram) readFoot(folded string) (taken bool, err error) {
	turn, result, last := boardTurn.FindStringSubmatch(folded), boardResult.FindStringSubmatch(folded), boardLast.FindStringSubmatch(folded)
	switch {
	case turn != nil:
		d.turn = roleOf(turn[1])
	case result != nil:
		d.winner = roleOf(result[1])
		d.forfeit = map[string]table.Verb{" resigned": table.Surrender, " ran out of time": table.Skip}[result[2]]
	case last != nil:
		d.last = new(jade.Move)
		*d.last, err = jade.ParseMove(last[1])
	case likeBoardRow.MatchString(folded):
		err = i18n.Errorf("%s is not a row of the board: a cell is a dot, x or o", text.Quote(folded))
	default:
		return false, nil
	}
	return true, err
}

// record returns a game that reaches the board.
func (d *diagram) record() (*Record, error) {
	switch {
	case d.headed && d.stated != d.size:
		return nil, i18n.Errorf("the board's heading gives another size than the %s that is drawn", d.size)
	case d.headed && d.moves != len(d.stones):
		return nil, i18n.Errorf("the board's heading says %d moves, and it has %d stones: write a new move below the board", d.moves, len(d.stones))
	case d.last != nil && !slices.Contains(d.stones, *d.last):
		return nil, i18n.Errorf("the last move, %s, is not on the board", *d.last)
	}
	if d.forfeit == table.Skip {
		d.turn = new(d.winner.Other())
	}
	firsts := []jade.Role{jade.Cross, jade.Parallel}
	if d.turn != nil {
		firsts = []jade.Role{*d.turn ^ jade.Role(len(d.stones)%2)}
	}
	for _, first := range firsts {
		rules := jade.Rules{Size: d.size, First: first}
		empty, err := jade.New(rules)
		if err != nil {
			return nil, err
		}
		if moves, found := d.order(empty); found {
			return d.recordOf(rules, moves)
		}
	}
	return nil, errNoOrder
}

// order finds an order in which the stones can be played. Only the opening and
// the last move matter: the first two moves have bans, and a win stays a win.
func (d *diagram) order(empty *jade.Game) (moves []jade.Move, found bool) {
	for _, last := range d.stones {
		if d.last != nil && last != *d.last {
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

// playAll plays some stones in any order, and then the last.
func playAll(game *jade.Game, stones []jade.Move, last jade.Move) bool {
	if game.Played() >= 2 || len(stones) == 0 {
		for _, move := range stones {
			if err := game.Play(move); err != nil {
				return false
			}
		}
		return game.Play(last) == nil
	}
	for i, move := range stones {
		if barred := game.Play(move); barred != nil {
			continue
		}
		reached := playAll(game, slices.Delete(slices.Clone(stones), i, i+1), last)
		if reached {
			return true
		}
		if game.Played() > 2 {
			return false // it was won too soon, as it would be after any other opening
		}
		game.Undo()
	}
	return false
}

func (d *diagram) recordOf(rules jade.Rules, moves []jade.Move) (*Record, error) {
	r, err := headers{
		{key: "size", value: rules.Size.String()},
		{key: "first", value: rules.First.String()},
		{key: "player", seat: 0, value: d.names[0]},
		{key: "player", seat: 1, value: d.names[1]},
	}.record()
	if err != nil {
		return nil, err
	}
	if r.Given = len(moves); d.last != nil {
		r.Given--
	}
	for _, move := range moves {
		err = cmp.Or(err, r.Take(table.Step{Verb: table.Move, Move: move.String()}))
	}
	if d.forfeit != "" {
		err = cmp.Or(err, r.Take(table.Step{Verb: d.forfeit, Seat: int(d.winner.Other())}))
	}
	if err == nil && d.winner != nil && !slices.Equal(r.Match.View(table.Referee).Winners, []int{int(*d.winner)}) {
		err = i18n.Errorf("the board says that %s wins, and its stones do not", *d.winner)
	}
	return r, err
}
