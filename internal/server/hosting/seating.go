package hosting

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"jadewar/internal/game/record"
	"jadewar/internal/game/storage"
	"jadewar/internal/refusal"
	"jadewar/table"
)

var (
	errSeatOwned       = refusal.New("seat-kept", "the army in seat %s stays with %s, so everyone sits where they did")
	errOwnerUnverified = refusal.New("unproved", "the file has %s in seat %s. "+
		"If that is not you, do not look: start again with that seat lan, and your own seat here")
)

// A seating applies a request's players to a sitting. When a game with hidden pieces is resumed, it makes sure that
// nobody is given another player's army, which would show them its pieces.
type seating struct {
	Request
	sitting         *table.Sitting
	isNew           bool           // The sitting is not being resumed.
	hasHiddenPieces bool           // A game with hidden information is in progress.
	hasSavedSitting bool           // The private file says who owns each seat.
	wasHosted       bool           // The sitting has been open to guests before.
	previous        []table.Player // the players that earlier requests asked for
}

// newSeating returns the seating for a request. For a new game saved is nil, and for an unsaved game store is nil.
func newSeating(req Request, sitting *table.Sitting, saved *record.Record, store *storage.Store) seating {
	s := seating{Request: req, sitting: sitting, isNew: saved == nil}
	s.hasHiddenPieces = saved != nil && saved.HasHiddenInfo()
	if store != nil {
		s.hasSavedSitting = store.HasSitting()
		s.wasHosted = store.Hosting() != nil
		s.previous = store.RequestedPlayers()
	}
	return s
}

// apply seats everyone. It returns a warning if it has had to ignore the request, or if it cannot verify that the army
// which the request gives to the host is the host's own.
func (s seating) apply() (warning error) {
	requested := s.changes()
	hostSeat := 0
	ownersUnknown := s.hasHiddenPieces && !s.hasSavedSitting
	if ownersUnknown {
		requested, hostSeat = s.matchHostByName(requested)
	}
	if p := s.contestedPlace(requested); p != nil {
		requested = nil
		warning = errSeatOwned.With(strconv.Itoa(p.Seat), p.Name)
	}
	nameMismatch := s.applyToPlaces(requested, hostSeat)
	// A different name matters only if nothing else says who owns the army, and a guest could be its owner.
	// It is never reported for a game that is continued from Source.
	if nameMismatch != nil && ownersUnknown && s.Source == nil && slices.ContainsFunc(s.sitting.Places, isGuestPlace) {
		return nameMismatch
	}
	return warning
}

// applyToPlaces applies the requests to every place. It returns a warning for the first seat that is played at this
// terminal but had somebody else's name.
func (s seating) applyToPlaces(requested []table.Player, hostSeat int) (nameMismatch error) {
	unusedName := s.OwnName
	if s.OpenToGuests || slices.ContainsFunc(requested, func(p table.Player) bool { return p.Display == table.LAN }) {
		unusedName = cmp.Or(unusedName, table.CleanName(s.Login))
	}
	for i := range s.sitting.Places {
		place := &s.sitting.Places[i]
		recordedName := cmp.Or(place.Name, table.DefaultName(place.Seat))
		request := findPlayer(requested, place.Seat)
		// A headless table opens every seat. Otherwise OpenToGuests opens all but the host's, and only the first time.
		openToGuests := s.OpenToGuests && !s.wasHosted && place.Seat != hostSeat || s.Hosting.Headless
		s.applyToPlace(place, request, openToGuests)
		if place.Layout == "" && !place.Display.IsBot() {
			place.Layout = s.Layout
		}
		if place.Display != table.Here {
			continue
		}
		if s.isNew {
			place.Name = cmp.Or(place.Name, unusedName)
			unusedName = ""
		}
		if nameMismatch == nil && !strings.EqualFold(recordedName, cmp.Or(request.Name, s.OwnName)) {
			nameMismatch = errOwnerUnverified.With(recordedName, strconv.Itoa(place.Seat))
		}
	}
	return nameMismatch
}

// applyToPlace applies the request for one seat. A guest or a bot who has taken a seat that was open to them keeps it.
func (s seating) applyToPlace(place *table.Place, request table.Player, openToGuests bool) {
	taken := s.wasHosted && (place.Token != "" || place.Display.IsBot())
	if taken && (request.Display == "" || request.Display == table.LAN) {
		return
	}
	oldDisplay := cmp.Or(place.Display, table.Here)
	display := oldDisplay
	if openToGuests && !display.IsBot() {
		display = table.LAN
	}
	// A requested display wins, except that nobody can play Here at a headless table.
	if request.Display != "" && (request.Display != table.Here || !s.Hosting.Headless) {
		display = request.Display
	}
	if display != oldDisplay {
		// The seat has a new player, who must not inherit the previous player's secrets.
		place.Token = ""
		place.Notes = ""
		place.StandIn = false
		place.Released = false
		if !s.sitting.Begun {
			place.Layout = ""
			place.Ready = false
		}
	}
	place.Name = cmp.Or(request.Name, place.Name)
	place.Colour = cmp.Or(request.Colour, place.Colour)
	place.Display = display
	place.Wins = max(request.Wins, place.Wins)
}

// findPlayer returns the player with a seat number, or the zero Player.
func findPlayer(players []table.Player, seat int) table.Player {
	for _, p := range players {
		if p.Seat == seat {
			return p
		}
	}
	return table.Player{}
}

// changes returns the request's players, with only the fields that differ from earlier requests. People may have
// changed seats since then, and running the same command again must not move them back. After the first game it returns
// nil, because seats change between games.
func (s seating) changes() []table.Player {
	if s.sitting.Number > 1 {
		return nil
	}
	var changed []table.Player
	for _, p := range s.Players {
		old := findPlayer(s.previous, p.Seat)
		p.Name = ifChanged(p.Name, old.Name)
		p.Colour = ifChanged(p.Colour, old.Colour)
		p.Display = ifChanged(p.Display, old.Display)
		changed = append(changed, p)
	}
	return changed
}

// ifChanged returns value, or "" if it equals old.
func ifChanged[T ~string](value, old T) T {
	if value == old {
		return ""
	}
	return value
}

// mergedRequests returns the players that this request and the earlier ones have asked for. This request takes
// priority.
func (s seating) mergedRequests() []table.Player {
	var merged []table.Player
	for _, place := range s.sitting.Places {
		current := findPlayer(s.Players, place.Seat)
		old := findPlayer(s.previous, place.Seat)
		if s.Hosting.Headless && old.Display == table.Here {
			old.Display = table.LAN
		}
		merged = append(merged, table.Player{
			Seat:    place.Seat,
			Name:    cmp.Or(current.Name, old.Name),
			Colour:  cmp.Or(current.Colour, old.Colour),
			Display: cmp.Or(current.Display, old.Display),
		})
	}
	return merged
}

// matchHostByName finds the host's seat in a game that has no private file, by looking for their name in the record.
// If the request has the host in a different seat, it returns the requests with those two seats exchanged.
// If it cannot tell, it changes nothing and returns seat 0, which is the host's by default.
func (s seating) matchHostByName(requested []table.Player) (adjusted []table.Player, hostSeat int) {
	host := findPlayer(requested, 0)
	if i := slices.IndexFunc(requested, func(p table.Player) bool { return p.Display == table.Here }); i >= 0 {
		host = requested[i]
	}
	playsHere := cmp.Or(host.Display, table.Here) == table.Here && !s.Hosting.Headless
	choseSeatWithoutName := host.Display == table.Here && host.Name == ""
	name := cmp.Or(host.Name, s.OwnName)
	index := slices.IndexFunc(s.sitting.Places, func(p table.Place) bool { return strings.EqualFold(p.Name, name) })
	if !playsHere || choseSeatWithoutName || name == "" || index < 0 {
		return requested, 0
	}
	hostSeat = s.sitting.Places[index].Seat
	adjusted = slices.Clone(requested)
	for i := range adjusted {
		switch adjusted[i].Seat {
		case host.Seat:
			adjusted[i].Seat = hostSeat
		case hostSeat:
			adjusted[i].Seat = host.Seat
		}
	}
	return adjusted, hostSeat
}

// contestedPlace returns a place whose hidden pieces the requests would take from their owner, or would show to the
// host without the guests' knowledge. It returns nil if there is none.
func (s seating) contestedPlace(requested []table.Player) *table.Place {
	hasGuests := slices.ContainsFunc(s.sitting.Places, func(p table.Place) bool { return p.Token != "" })
	for _, place := range s.sitting.Places {
		display := findPlayer(requested, place.Seat).Display
		hasOwner := place.Token != "" || place.StandIn
		takesFromGuest := hasOwner && display != "" && display != table.LAN
		takesFromBot := hasGuests && place.Display.IsBot() && display == table.Here
		if s.hasHiddenPieces && (takesFromGuest || takesFromBot) {
			return &place
		}
	}
	return nil
}

// isGuestPlace reports whether a place is for a guest, even if a bot stands in for them.
func isGuestPlace(p table.Place) bool { return p.Display == table.LAN || p.StandIn }
