package record

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"jadewar/fourstate"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/text"
	"jadewar/table"
	"jadewar/table/games"
)

// The shape of QQ Games' replays (.jgs) and layouts (.jql). docs/files.md describes both.
const (
	jgsMagic      = "QQGame JQS"
	jgsEventCount = 26
	jgsPlayers    = 32
	jgsPlayerSize = 88
	jgsName       = 8
	jgsLayout     = 28
	jgsEvents     = 412
	jgsEventSize  = 10
	jgsNobody     = 255

	jqlMagic  = "QQGame JQL File"
	jqlLayout = 20
)

// The first byte of an event, and the second of one that is no move.
const (
	qqMove, qqOther                    = 0x5f, 0xf5
	qqTimeOut, qqDefeat, qqLeft, qqEnd = 2, 3, 4, 5
)

// qqPieces gives the code of each of QQ's piece numbers.
const qqPieces = ". FMB987654321"

func isQQReplay(data []byte) bool { return bytes.HasPrefix(data, []byte(jgsMagic)) }

// isQQLayout reports whether data is a .jql file, whatever its name.
func isQQLayout(data []byte) bool { return bytes.HasPrefix(data, []byte(jqlMagic)) }

func parseQQLayout(data []byte) (fourstate.Layout, error) {
	if len(data) < jqlLayout+len(fourstate.Layout{}) {
		return fourstate.Layout{}, i18n.Errorf("this QQ layout is cut short")
	}
	return qqLayout(data[jqlLayout:])
}

func qqLayout(data []byte) (l fourstate.Layout, err error) {
	for slot := range l {
		number, known := int(data[slot]), false
		if number < len(qqPieces) {
			l[slot], known = fourstate.ParseKind(qqPieces[number : number+1])
		}
		if !known {
			return l, i18n.Errorf("QQ has no piece numbered %d", number)
		}
	}
	return l, nil
}

// qqName reads a name, which QQ at times cuts inside a character.
func qqName(field []byte) string {
	field, _, _ = bytes.Cut(field, []byte{0})
	return table.CleanName(strings.TrimRight(text.GBK(field), string(utf8.RuneError)))
}

// A qqReplay is a .jgs file being read.
type qqReplay struct {
	*Record
	turn fourstate.Seat // the seat that becomes 0: two players in seats 1 and 3 are turned a quarter
}

// seat returns the seat of one of QQ's colours, which run clockwise.
func (q qqReplay) seat(colour byte) int { return (4 - int(colour) - int(q.turn)) & 3 }

func parseQQReplay(data []byte) (*Record, error) {
	if len(data) < jgsEvents {
		return nil, i18n.Errorf("this QQ replay is cut short, before its first move")
	}
	count := int(binary.LittleEndian.Uint16(data[jgsEventCount:]))
	if whole := (len(data) - jgsEvents) / jgsEventSize; whole < count {
		return nil, i18n.Errorf("this QQ replay is cut short, after %d of its %d events", whole, count)
	}
	q, err := qqPlayers(data[jgsPlayers:])
	if err != nil {
		return nil, err
	}
	for i := range count {
		if err := q.event(data[jgsEvents+i*jgsEventSize:]); err != nil {
			return nil, i18n.Errorf("event %d of this QQ replay: %s", i+1, err)
		}
	}
	return q.Record, nil
}

func qqPlayers(data []byte) (q qqReplay, err error) {
	var players [][]byte
	var colours []byte
	for player := range slices.Chunk(data[:table.MaxSeats*jgsPlayerSize], jgsPlayerSize) {
		if player[0] != jgsNobody {
			players, colours = append(players, player), append(colours, player[0])
		}
	}
	slices.Sort(colours)
	switch string(colours) {
	case "\x01\x03":
		q.turn = 1
	case "\x00\x02", "\x00\x01\x02\x03":
	default:
		return q, i18n.Errorf("this QQ replay has neither four players nor two who sit opposite")
	}
	q.Record = New(games.War(fourstate.Rules{Modern: true, Two: len(players) == 2}))
	for _, player := range players {
		place := q.Sitting.Place(q.seat(player[0]))
		layout, err := qqLayout(player[jgsLayout:])
		if err != nil {
			return q, i18n.Errorf("the layout of seat %d: %s", place.Seat, err)
		}
		place.Name, place.Layout, place.Ready = qqName(player[jgsName:jgsLayout]), layout.String(), true
	}
	return q, q.Begin()
}

func (q qqReplay) point(at []byte) (fourstate.Point, error) {
	p, found := fourstate.OnGrid(int(at[0]), fourstate.GridSide-1-int(at[1]))
	if !found {
		return 0, i18n.Errorf("row %d, column %d is off the map", at[0], at[1])
	}
	p, _ = fourstate.OnGrid(p.Grid(q.turn))
	return p, nil
}

func (q qqReplay) event(e []byte) error {
	switch e[0] {
	case qqMove:
		from, errFrom := q.point(e[2:])
		to, errTo := q.point(e[4:])
		if errFrom != nil || errTo != nil {
			return cmp.Or(errFrom, errTo)
		}
		return q.Take(table.Step{Verb: table.Move, Move: fourstate.Move{From: from, To: to}.String(), Outcome: fourstate.Outcome(e[1] & 3).String()})
	case qqOther:
		return q.other(e[1], q.seat(e[2]), e[3])
	}
	return fmt.Errorf("it starts with the unknown byte %#02x", e[0])
}

func (q qqReplay) other(kind byte, seat int, detail byte) error {
	const captured, noMove, fifthTimeOut, surrender, ranAway = 1, 2, 3, 4, 6
	_, playing := q.Match.Turn()
	switch drawn, abandoned := detail == 1 || detail == 2, detail == 6 || detail == 7; {
	case kind == qqTimeOut, kind == qqDefeat && detail == fifthTimeOut:
		return q.Take(table.Step{Verb: table.Skip, Seat: seat})
	case kind == qqDefeat && (detail == surrender || detail == ranAway):
		return q.Take(table.Step{Verb: table.Surrender, Seat: seat})
	case kind == qqDefeat && (detail == captured || detail == noMove):
		if !q.Match.Defeated(seat) && playing {
			return i18n.Errorf("it has seat %d defeated, and the rules do not", seat)
		}
	case kind == qqEnd && drawn && playing:
		return q.Take(table.Step{Verb: table.Peace})
	case kind == qqEnd && abandoned:
		q.Abandoned = playing
	case kind != qqEnd && kind != qqLeft:
		return i18n.Errorf("its kind %d, with detail %d, is unknown", kind, detail)
	}
	return nil
}
