package net

import (
	"crypto/ecdsa"
	"log/slog"
	"net"
	"slices"

	"jadewar/internal/base/passphrase"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// ErrWord is returned for an invalid pairing word. A member uses such a word to add another machine to their account.
var ErrWord = refusal.New("wrong-word", "that word is wrong, has been used, or has expired")

// A Club is a server with registered members and many tables, which a [Host] serves at one address.
type Club interface {
	// Codes returns the current join code, followed by any older code that a member may still use.
	// The digest is that of the guest's token, and isMember reports whether the token belongs to a member.
	Codes(digest string) (codes []string, isMember bool)
	// KnowsWord reports whether a word is a valid pairing word, with which a member adds another machine.
	KnowsWord(word string) bool
	// Admit lets a member in, and returns the one seat that they hold for as long as they are connected.
	Admit(Arrival) (table.Seat, error)
	// Fail is called with the reason if the host can accept no more connections.
	Fail(error)
}

// An Arrival is a guest's request to enter a club.
type Arrival struct {
	table.Guest
	From net.Addr
	Code string // the join code that the guest has proved that they know
	Word string // a pairing word, which adds the guest's token to an existing member
	// NoTournaments says that the guest's program is from before clubs had tournaments.
	NoTournaments bool
}

// A Membership is what a member's program stores in order to enter a club again.
type Membership struct{ Code, Token, Name string }

// ServeClub starts serving a club on a listener, which the host closes when it stops. The logger may be nil.
// Members recognise the club by its ID and its key, so those must never change.
func ServeClub(listener net.Listener, club Club, id string, key *ecdsa.PrivateKey, logger *slog.Logger) (*Host, error) {
	h := &Host{club: club, secret: Secret{ID: id}}
	return h.start(listener, key, logger, club.Fail)
}

// admitMember passes a guest who has completed the handshake to the club.
func (h *Host) admitMember(request joinRequest, code string, from net.Addr) (table.Seat, error) {
	if err := request.requireExtension(extensionClub); err != nil {
		return nil, err
	}
	if len(request.Token) < minTokenLength {
		return nil, errMalformed
	}
	guest := table.Guest{
		Name:      request.Name,
		Token:     request.Token,
		Returning: request.Returning,
		Session:   request.Session,
	}
	if request.Word != "" {
		isKnown := func() bool { return h.club.KnowsWord(passphrase.Normalise(request.Word)) }
		if err := h.Guess(from, isKnown); err != nil {
			return nil, ErrWord
		}
	}
	noTournaments := !slices.Contains(request.Knows, extensionTournaments)
	return h.club.Admit(Arrival{Guest: guest, From: from, Code: code, Word: request.Word, NoTournaments: noTournaments})
}

// Guess checks a code or a word that was typed over another protocol, such as ssh. It calls isCorrect under the same
// rate limit as the host's own join codes, and returns [ErrCode] if that reports false.
func (h *Host) Guess(from net.Addr, isCorrect func() bool) error {
	return h.verify(from, false /* hasKnownToken */, isCorrect)
}
