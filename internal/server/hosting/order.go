package hosting

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"jadewar/internal/base/i18n"
	"jadewar/internal/game/record"
	"jadewar/internal/game/storage"
	"jadewar/internal/refusal"
	"jadewar/table"
	"jadewar/table/games"
)

var (
	errSeatKept = refusal.New("seat-kept", "the army in seat %s stays with %s, so everyone sits where they did")
	errUnproved = refusal.New("unproved", "the file has %s in seat %s. If that is not you, do not look: start again with that seat lan, and your own seat here")
)

// A seating applies what an order says of the seats to a sitting, without dealing anyone another's army.
type seating struct {
	Order
	sitting *table.Sitting
	fresh   bool // the sitting is new
	inField bool // it has armies in the field
	known   bool // its private file says whose each seat is
	hosted  bool // it has been open to guests before
	before  []table.Player
}

func newSeating(o Order, sitting *table.Sitting, kept *record.Record, store *storage.Store) seating {
	s := seating{Order: o, sitting: sitting, fresh: kept == nil, inField: kept != nil && kept.Secret()}
	if store != nil {
		s.known, s.hosted, s.before = store.KnowsSeats(), store.Hosting() != nil, store.Asked()
	}
	return s
}

// apply seats everyone. It returns a warning if it has had to overrule the order, or
// if an army goes to the host only because the order says so.
func (s seating) apply() (warning error) {
	asked, hostSeat := s.changes(), 0
	if s.inField && !s.known {
		asked, hostSeat = s.byName(asked)
	}
	if p := s.contested(asked); p != nil {
		asked, warning = nil, errSeatKept.With(strconv.Itoa(p.Seat), p.Name)
	}
	ownName := s.OwnName
	var unproved error
	for i := range s.sitting.Places {
		place := &s.sitting.Places[i]
		recorded, order := cmp.Or(place.Name, table.DefaultName(place.Seat)), find(asked, place.Seat)
		s.seat(place, order, s.Guests && !s.hosted && place.Seat != hostSeat || s.Hosting.Headless)
		if s.fresh && place.Display == table.Here {
			place.Name, ownName = cmp.Or(place.Name, ownName), ""
		}
		if place.Layout == "" && !place.Display.IsBot() {
			place.Layout = s.Layout
		}
		if place.Display == table.Here && !strings.EqualFold(recorded, cmp.Or(order.Name, s.OwnName)) {
			unproved = cmp.Or(unproved, error(errUnproved.With(recorded, strconv.Itoa(place.Seat))))
		}
	}
	if s.inField && !s.known && s.From == nil && slices.ContainsFunc(s.sitting.Places, isGuests) {
		return cmp.Or(unproved, warning)
	}
	return warning
}

// find returns what a list says of a seat, which may be nothing.
func find(players []table.Player, seat int) table.Player {
	return (&table.State{Players: players}).Player(seat)
}

// changes returns what the order says that the last one did not. People may have
// changed seats since, so saying the same again must not put them back. After the
// first game they are taken to have.
func (s seating) changes() (asked []table.Player) {
	if s.sitting.Number > 1 {
		return nil
	}
	for _, p := range s.Players {
		old := find(s.before, p.Seat)
		p.Name, p.Colour, p.Display = ifNew(p.Name, old.Name), ifNew(p.Colour, old.Colour), ifNew(p.Display, old.Display)
		asked = append(asked, p)
	}
	return asked
}

func ifNew[T ~string](value, old T) T {
	if value == old {
		return ""
	}
	return value
}

// remembered returns all that this order and the earlier ones have said of the seats.
func (s seating) remembered() (all []table.Player) {
	for _, place := range s.sitting.Places {
		now, old := find(s.Players, place.Seat), find(s.before, place.Seat)
		if s.Hosting.Headless && old.Display == table.Here {
			old.Display = table.LAN
		}
		all = append(all, table.Player{
			Seat: place.Seat, Name: cmp.Or(now.Name, old.Name), Colour: cmp.Or(now.Colour, old.Colour), Display: cmp.Or(now.Display, old.Display),
		})
	}
	return all
}

// byName is for a war with no private file. If the record has the host's name in
// another seat than the order does, the two seats change places in the order.
func (s seating) byName(asked []table.Player) (_ []table.Player, hostSeat int) {
	host := find(asked, 0)
	if i := slices.IndexFunc(asked, func(p table.Player) bool { return p.Display == table.Here }); i >= 0 {
		host = asked[i]
	}
	name := cmp.Or(host.Name, s.OwnName)
	at := slices.IndexFunc(s.sitting.Places, func(p table.Place) bool { return name != "" && strings.EqualFold(p.Name, name) })
	if at < 0 || cmp.Or(host.Display, table.Here) != table.Here || s.Hosting.Headless || host.Display == table.Here && host.Name == "" {
		return asked, 0
	}
	hostSeat, asked = s.sitting.Places[at].Seat, slices.Clone(asked)
	for i := range asked {
		if seat := &asked[i].Seat; *seat == host.Seat || *seat == hostSeat {
			*seat = host.Seat + hostSeat - *seat
		}
	}
	return asked, hostSeat
}

// contested returns a place whose army the order would take from its owner, or show to the host without the guests' knowledge.
func (s seating) contested(asked []table.Player) *table.Place {
	hasGuests := slices.ContainsFunc(s.sitting.Places, func(p table.Place) bool { return p.Token != "" })
	for _, place := range s.sitting.Places {
		to := find(asked, place.Seat).Display
		owned := place.Token != "" || place.StandIn
		taken := owned && to != "" && to != table.LAN || hasGuests && place.Display.IsBot() && to == table.Here
		if s.inField && taken {
			return &place
		}
	}
	return nil
}

// seat applies what was asked for one place. A guest or a bot who has taken a seat that was open to them keeps it.
func (s seating) seat(place *table.Place, asked table.Player, opens bool) {
	taken := s.hosted && (place.Token != "" || place.Display.IsBot())
	if taken && (asked.Display == "" || asked.Display == table.LAN) {
		return
	}
	display := cmp.Or(place.Display, table.Here)
	if opens && !display.IsBot() {
		display = table.LAN
	}
	if asked.Display != "" && (asked.Display != table.Here || !s.Hosting.Headless) {
		display = asked.Display
	}
	if changesHands := display != cmp.Or(place.Display, table.Here); changesHands {
		place.Token, place.Notes, place.StandIn, place.Released = "", "", false, false
		if !s.sitting.Begun {
			place.Layout, place.Ready = "", false
		}
	}
	place.Name, place.Colour = cmp.Or(asked.Name, place.Name), cmp.Or(asked.Colour, place.Colour)
	place.Display, place.Wins = display, max(asked.Wins, place.Wins)
}

func isGuests(p table.Place) bool { return p.Display == table.LAN || p.StandIn }

var (
	errOverruled = refusal.New("overruled", "%s already holds a game, which keeps its own size and rules")
	errTermsSet  = refusal.New("terms-set", "this game has begun, so its -fair and its time for the whole game cannot change")
)

// An Order is a sitting as flags or the menu ask for it. A game that is already
// in its record keeps its own set-up, and whatever the order leaves unsaid.
type Order struct {
	Setup        table.Setup // with no game, whichever the record holds
	Players      []table.Player
	Clock, Fair  string // as the flags of those names take them; "" leaves them as they are
	NoDeductions bool
	Layout       string         // that each person starts with, if they have none
	OwnName      string         // from the settings, for the first seat played here
	Record       string         // "" for a new file among the saved games
	From         *record.Record // to be played on in a new file
	// Guests opens every seat but 0 that nothing else is said of.
	Guests  bool
	Hosting storage.Hosting
}

// config returns the table to open, before the order's seats are applied to it.
func (o Order) config(kept *record.Record) (config table.Config, err error) {
	if kept == nil {
		game, err := games.Open(o.Setup)
		if err != nil {
			return config, err
		}
		kept = record.New(game)
	}
	if held := kept.Game.Setup().Game; o.Setup.Game != "" && held != o.Setup.Game {
		return config, i18n.Errorf("%s holds a game of %s, not of %s", o.Record, held, o.Setup.Game)
	}
	config = table.Config{Game: kept.Game, Sitting: kept.Sitting, Steps: kept.Steps}
	s := &config.Sitting
	s.Places, s.NoDeductions = slices.Clone(s.Places), s.NoDeductions || o.NoDeductions
	return config, o.setTerms(s)
}

// setTerms applies the order's clock and terms. The terms stay as they are once a game has begun.
func (o Order) setTerms(s *table.Sitting) (err error) {
	before := s.Terms
	if o.Clock != "" {
		err = record.SetClock(s, o.Clock)
	}
	if o.Fair != "" && err == nil {
		err = record.SetFair(&s.Terms, o.Fair)
	}
	if err == nil && s.Begun && s.Terms != before {
		return errTermsSet
	}
	return err
}

// overruled returns a warning if the game in the record is not set up as the order asks.
func (o Order) overruled(played table.Setup) error {
	if asked, err := games.Open(o.Setup); err == nil {
		for name := range o.Setup.Options {
			// The first move passes round from game to game.
			if name != "first" && asked.Setup().Options[name] != played.Options[name] {
				return errOverruled.With(o.Record)
			}
		}
	}
	return nil
}
