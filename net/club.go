package net

import (
	"crypto/ecdsa"
	"log/slog"
	"net"

	"jadewar/internal/base/words"
	"jadewar/internal/refusal"
	"jadewar/table"
)

// ErrWord refuses a word that adds no machine to a member's.
var ErrWord = refusal.New("wrong-word", "that word is wrong, has been used, or is more than ten minutes old")

// A Club is many tables behind one address, with members whom it knows.
type Club interface {
	// Codes returns the join code, and after it any older one that the member whose token has a digest may prove.
	Codes(digest string) (codes []string, isMember bool)
	// KnowsWord reports whether a word adds a machine to some member's.
	KnowsWord(word string) bool
	// Admit returns the one seat that a member holds for a whole visit.
	Admit(Arrival) (table.Seat, error)
	// Fail is told why nobody more can be served.
	Fail(error)
}

// An Arrival is somebody at the door of a club.
type Arrival struct {
	table.Guest
	From net.Addr
	Code string // that they have proved
	Word string // that makes their token one more of a member's
}

// A Membership is what a program keeps of a club.
type Membership struct{ Code, Token, Name string }

// ServeClub is ServeLogged for a club. Its members know it by its ID and its key, which must never change.
func ServeClub(listener net.Listener, club Club, id string, key *ecdsa.PrivateKey, logger *slog.Logger) (*Host, error) {
	return (&Host{club: club, secret: Secret{ID: id}}).start(listener, key, logger, club.Fail)
}

func (h *Host) admit(asked request, code string, from net.Addr) (table.Seat, error) {
	if err := asked.lacks(knowsClub); err != nil {
		return nil, err
	}
	if len(asked.Token) < shortestToken {
		return nil, errMalformed
	}
	guest := table.Guest{Name: asked.Name, Token: asked.Token, Returning: asked.Returning, Session: asked.Session}
	if asked.Word != "" {
		if err := h.Guess(from, func() bool { return h.club.KnowsWord(words.Plain(asked.Word)) }); err != nil {
			return nil, ErrWord
		}
	}
	return h.club.Admit(Arrival{Guest: guest, From: from, Code: code, Word: asked.Word})
}

// Guess judges something secret that was typed at another door, such as ssh, as slowly as any try of the code.
func (h *Host) Guess(from net.Addr, right func() bool) error { return h.judge(from, false, right) }
