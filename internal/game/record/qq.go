package record

import (
	"bytes"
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

// This file parses the binary replays (.jgs) and layouts (.jql) of QQ Games. docs/reference/files.md describes both
// formats.

// The structure of a .jgs file. Offsets and sizes are in bytes.
const (
	jgsMagic            = "QQGame JQS"
	jgsEventCountOffset = 26
	jgsPlayersOffset    = 32
	jgsEventsOffset     = 412
	jgsEventSize        = 10

	// A player's entry starts with their colour, which is QQ's number for a seat.
	jgsPlayerSize         = 88
	jgsPlayerNameOffset   = 8
	jgsPlayerLayoutOffset = 28
	jgsNoPlayer           = 255 // the colour of an unused entry
)

// The structure of a .jql file.
const (
	jqlMagic        = "QQGame JQL File"
	jqlLayoutOffset = 20
)

// The first byte of an event.
const (
	qqMove   = 0x5f // followed by the outcome and two points
	qqNotice = 0xf5 // followed by a kind, a colour and a detail
)

// qqOutcomeMask selects the bits of a move's second byte that hold a [fourstate.Outcome].
const qqOutcomeMask = 3

// The kinds of notice.
const (
	qqTimeOut    = 2
	qqDefeat     = 3
	qqPlayerLeft = 4
	qqEnd        = 5
)

// The details of a qqDefeat notice.
const (
	qqCaptured     = 1
	qqNoMove       = 2
	qqFifthTimeOut = 3
	qqSurrendered  = 4
	qqFled         = 6
)

// The details of a qqEnd notice that mean a draw, and those that mean an abandoned game.
var (
	qqDrawnEnds     = []byte{1, 2}
	qqAbandonedEnds = []byte{6, 7}
)

// qqPieceCodes holds the [fourstate.Kind.Code] for each of QQ's piece numbers. Number 1 is unused.
const qqPieceCodes = ". FMB987654321"

func isQQReplay(data []byte) bool { return bytes.HasPrefix(data, []byte(jgsMagic)) }
func isQQLayout(data []byte) bool { return bytes.HasPrefix(data, []byte(jqlMagic)) }

func parseQQLayout(data []byte) (fourstate.Layout, error) {
	if len(data) < jqlLayoutOffset+len(fourstate.Layout{}) {
		return fourstate.Layout{}, i18n.Errorf("this QQ layout is cut short")
	}
	return decodeQQLayout(data[jqlLayoutOffset:])
}

// decodeQQLayout decodes the piece numbers at the start of data, one for each slot.
func decodeQQLayout(data []byte) (layout fourstate.Layout, err error) {
	for slot := range layout {
		number := int(data[slot])
		known := false
		if number < len(qqPieceCodes) {
			layout[slot], known = fourstate.ParseKind(qqPieceCodes[number : number+1])
		}
		if !known {
			return layout, i18n.Errorf("QQ has no piece numbered %d", number)
		}
	}
	return layout, nil
}

// decodeQQName decodes a name in GBK. QQ sometimes cuts a long name in the middle of a character.
func decodeQQName(field []byte) string {
	field, _, _ = bytes.Cut(field, []byte{0})
	return table.CleanName(strings.TrimRight(text.DecodeGBK(field), string(utf8.RuneError)))
}

// A qqReplay is a record that is being built from a .jgs file.
type qqReplay struct {
	*Record
	// bottomSeat is the seat in QQ's game that becomes seat 0. A war for two always uses seats 0 and 2,
	// so the map is turned a quarter if the players sat in seats 1 and 3.
	bottomSeat fourstate.Seat
}

func parseQQReplay(data []byte) (*Record, error) {
	if len(data) < jgsEventsOffset {
		return nil, i18n.Errorf("this QQ replay is cut short, before its first move")
	}
	count := int(binary.LittleEndian.Uint16(data[jgsEventCountOffset:]))
	if present := (len(data) - jgsEventsOffset) / jgsEventSize; present < count {
		return nil, i18n.Errorf("this QQ replay is cut short, after %d of its %d events", present, count)
	}
	q, err := newQQReplay(data[jgsPlayersOffset:])
	if err != nil {
		return nil, err
	}
	for i := range count {
		if err := q.applyEvent(data[jgsEventsOffset+i*jgsEventSize:]); err != nil {
			return nil, i18n.Errorf("event %d of this QQ replay: %s", i+1, err)
		}
	}
	return q.Record, nil
}

// newQQReplay begins a war between the players whose entries are at the start of data.
func newQQReplay(data []byte) (q qqReplay, err error) {
	var players [][]byte
	var colours []byte
	for player := range slices.Chunk(data[:table.MaxSeats*jgsPlayerSize], jgsPlayerSize) {
		if player[0] != jgsNoPlayer {
			players = append(players, player)
			colours = append(colours, player[0])
		}
	}
	slices.Sort(colours)
	switch string(colours) {
	case "\x01\x03": // Each byte is one player's colour.
		q.bottomSeat = 1
	case "\x00\x02", "\x00\x01\x02\x03":
		q.bottomSeat = 0
	default:
		return q, i18n.Errorf("this QQ replay has neither four players nor two who sit opposite")
	}
	q.Record = New(games.War(fourstate.Rules{Modern: true, Two: len(players) == 2}))
	for _, player := range players {
		place := q.Sitting.Place(q.seat(player[0]))
		layout, err := decodeQQLayout(player[jgsPlayerLayoutOffset:])
		if err != nil {
			return q, i18n.Errorf("the layout of seat %d: %s", place.Seat, err)
		}
		place.Name = decodeQQName(player[jgsPlayerNameOffset:jgsPlayerLayoutOffset])
		place.Layout = layout.String()
		place.Ready = true
	}
	return q, q.Begin()
}

// seat returns the seat for one of QQ's colours. Colours run clockwise, and seats run counter-clockwise.
func (q qqReplay) seat(colour byte) int {
	// The mask takes the remainder, and unlike % it is never negative.
	return (table.MaxSeats - int(colour) - int(q.bottomSeat)) & (table.MaxSeats - 1)
}

// point returns the point at a row from the top and a column from the right.
func (q qqReplay) point(row, col byte) (fourstate.Point, error) {
	p, found := fourstate.OnGrid(int(row), fourstate.GridSide-1-int(col))
	if !found {
		return 0, i18n.Errorf("row %d, column %d is off the map", row, col)
	}
	// This turns the map so that bottomSeat's field becomes that of seat 0.
	p, _ = fourstate.OnGrid(p.Grid(q.bottomSeat))
	return p, nil
}

func (q qqReplay) applyEvent(event []byte) error {
	switch event[0] {
	case qqMove:
		return q.applyMove(event)
	case qqNotice:
		return q.applyNotice(event[1], q.seat(event[2]), event[3])
	}
	return fmt.Errorf("it starts with the unknown byte %#02x", event[0])
}

func (q qqReplay) applyMove(event []byte) error {
	// After its first byte, a move has its outcome, and then the row and the column of each of its two points.
	from, err := q.point(event[2], event[3])
	if err != nil {
		return err
	}
	to, err := q.point(event[4], event[5])
	if err != nil {
		return err
	}
	move := fourstate.Move{From: from, To: to}
	outcome := fourstate.Outcome(event[1] & qqOutcomeMask)
	return q.Apply(table.Step{Verb: table.Move, Move: move.String(), Outcome: outcome.String()})
}

func (q qqReplay) applyNotice(kind byte, seat int, detail byte) error {
	_, playing := q.Match.Turn()
	switch {
	case kind == qqTimeOut, kind == qqDefeat && detail == qqFifthTimeOut:
		return q.Apply(table.Step{Verb: table.Skip, Seat: seat})
	case kind == qqDefeat && (detail == qqSurrendered || detail == qqFled):
		return q.Apply(table.Step{Verb: table.Surrender, Seat: seat})
	case kind == qqDefeat && (detail == qqCaptured || detail == qqNoMove):
		// These defeats follow from the moves, so they are only checked.
		if !q.Match.Defeated(seat) && playing {
			return i18n.Errorf("it has seat %d defeated, and the rules do not", seat)
		}
	case kind == qqEnd && slices.Contains(qqDrawnEnds, detail) && playing:
		return q.Apply(table.Step{Verb: table.Peace})
	case kind == qqEnd && slices.Contains(qqAbandonedEnds, detail):
		q.Abandoned = playing
	case kind != qqEnd && kind != qqPlayerLeft:
		return i18n.Errorf("its kind %d, with detail %d, is unknown", kind, detail)
	}
	return nil
}
