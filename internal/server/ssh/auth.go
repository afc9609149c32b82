package ssh

import (
	"bytes"
	"errors"
	"strings"

	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"

	"jadewar/internal/server/club"
)

const (
	// tokenExtension is the entry of a connection's permissions that holds the token of the key that it proved.
	tokenExtension = "jadewar-key"
	// maxKeyOffers is the number of keys after which the search for a member's key stops. It must stay below the 128
	// authentication requests after which the ssh library closes the connection.
	maxKeyOffers = 100
	// unlimitedTries turns off the library's limit on rejected keys, which an agent with many keys would reach.
	unlimitedTries = -1
)

var errUnknownKey = errors.New("the club does not know this key")

// multiStepClients are the starts of the version strings of clients that go on to their next key after a partial
// success. Programming libraries may give up or start again instead, so every other client is identified by the first
// key that it proves.
var multiStepClients = []string{"SSH-2.0-OpenSSH", "SSH-2.0-PuTTY", "SSH-2.0-dropbear"}

// identifyByKey makes a server let every client in, and find out which key identifies it. The function knows reports
// whether a token belongs to a member.
func identifyByKey(server *ssh.Server, knows func(token string) bool) {
	// A client that has no key comes in by a challenge that has no questions.
	server.KeyboardInteractiveHandler = func(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true }
	server.ServerConfigCallback = func(ssh.Context) *gossh.ServerConfig {
		search := &keySearch{knows: knows}
		return &gossh.ServerConfig{
			MaxAuthTries:              unlimitedTries,
			PublicKeyCallback:         search.offered,
			VerifiedPublicKeyCallback: search.proved,
		}
	}
}

// provedToken returns the token of the key that a client has proved, or "" if it has proved none.
func provedToken(conn *gossh.ServerConn) string {
	if conn.Permissions == nil {
		return ""
	}
	return conn.Permissions.Extensions[tokenExtension]
}

// A keySearch looks for a member's key among the keys of one connection.
//
// A client offers its keys one at a time and does not say which is the last. Accepting an unknown key would hide a
// member's key that comes later, and rejecting every unknown key would leave a newcomer with no key to enrol. So the
// first unknown key that is proved gets a partial success (RFC 4252, section 5.1), and the client goes on to its other
// keys. If none of them is a member's, OpenSSH offers the first key again, even in BatchMode, and other clients change
// to keyboard-interactive authentication. In both cases the client is let in with that first key.
type keySearch struct {
	knows    func(token string) bool
	offers   int
	fallback gossh.PublicKey // This is the first unknown key that was proved, or nil.
}

// offered decides whether the client should sign with a key. It grants nothing, because anyone can offer any key.
// A nil error asks for a signature, and errUnknownKey makes the client go on to its next key.
func (s *keySearch) offered(_ gossh.ConnMetadata, key gossh.PublicKey) (*gossh.Permissions, error) {
	s.offers++
	switch {
	case s.fallback == nil, s.offers > maxKeyOffers:
		return nil, nil
	case sameKey(key, s.fallback), s.knows(s.token(key)):
		return nil, nil
	}
	return nil, errUnknownKey
}

// proved is called after the library has verified the client's signature with a key.
func (s *keySearch) proved(
	conn gossh.ConnMetadata, key gossh.PublicKey, _ *gossh.Permissions, _ string,
) (*gossh.Permissions, error) {
	switch {
	case s.knows(s.token(key)):
		return s.identifyAs(key), nil
	case s.fallback != nil:
		return s.identifyAs(s.fallback), nil
	case !isMultiStep(conn):
		return s.identifyAs(key), nil
	}
	s.fallback = key
	next := gossh.ServerAuthCallbacks{PublicKeyCallback: s.offered, KeyboardInteractiveCallback: s.outOfKeys}
	return nil, &gossh.PartialSuccessError{Next: next}
}

// outOfKeys lets in a client that has proved an unknown key and has no more keys to offer.
func (s *keySearch) outOfKeys(gossh.ConnMetadata, gossh.KeyboardInteractiveChallenge) (*gossh.Permissions, error) {
	return s.identifyAs(s.fallback), nil
}

func (s *keySearch) identifyAs(key gossh.PublicKey) *gossh.Permissions {
	return &gossh.Permissions{Extensions: map[string]string{tokenExtension: s.token(key)}}
}

// token returns the club's token for a key. A certificate stands for the key inside it, which is what the client signs
// with, so a member can renew it or leave it out. A whole certificate that is already enrolled still counts.
func (s *keySearch) token(key gossh.PublicKey) string {
	token := club.KeyToken(gossh.FingerprintSHA256(key))
	certificate, isCertificate := key.(*gossh.Certificate)
	if isCertificate && !s.knows(token) {
		return club.KeyToken(gossh.FingerprintSHA256(certificate.Key))
	}
	return token
}

func isMultiStep(conn gossh.ConnMetadata) bool {
	for _, prefix := range multiStepClients {
		if strings.HasPrefix(string(conn.ClientVersion()), prefix) {
			return true
		}
	}
	return false
}

func sameKey(a, b gossh.PublicKey) bool { return bytes.Equal(a.Marshal(), b.Marshal()) }
