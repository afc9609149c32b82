package net

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/hex"
	"math/big"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/argon2"

	"jadewar/internal/base/text"
)

const (
	codeLength = 8
	// codeAlphabet leaves out the characters that are easily confused: 0 and O, and 1, I and L.
	codeAlphabet = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
)

// A Secret is what a host saves so that, after a restart, its guests recognise it as the same table.
type Secret struct {
	Code string // the join code
	ID   string // the table's public identifier, which is also the salt for the code
}

// NewSecret returns the secret of a new table.
func NewSecret() Secret {
	code := make([]byte, codeLength)
	for i := range code {
		// The system's random source does not fail.
		n, _ := rand.Int(rand.Reader, big.NewInt(int64(len(codeAlphabet))))
		code[i] = codeAlphabet[n.Int64()]
	}
	return Secret{Code: string(code), ID: rand.Text()}
}

// parseCode parses a join code in any letter case, with or without spaces and dashes.
func parseCode(typed string) (string, error) {
	code := strings.NewReplacer(" ", "", "-", "").Replace(strings.ToUpper(text.Fold(typed)))
	if len(code) != codeLength || strings.Trim(code, codeAlphabet) != "" {
		return "", ErrCodeShape
	}
	return code, nil
}

// deriveKey turns a join code into a key with Argon2id, which makes guessing the code offline expensive.
// It is a variable so that simulations can replace it with something cheap.
var deriveKey = func(s Secret) []byte {
	const (
		passes    = 2
		memoryKiB = 19 << 10
		threads   = 1
		keyBytes  = 32
	)
	// Argon2's memory is needed only for this call, so it is given back to the system at once.
	defer debug.FreeOSMemory()
	return argon2.IDKey([]byte(s.Code), []byte(s.ID), passes, memoryKiB, threads, keyBytes)
}

// keyCache maps each Secret that this program has used to a func() []byte that returns its key.
var keyCache sync.Map

// cachedKey returns the key for a secret, and derives it only the first time.
func cachedKey(s Secret) []byte {
	once, _ := keyCache.LoadOrStore(s, sync.OnceValue(func() []byte { return deriveKey(s) }))
	return once.(func() []byte)()
}

// These labels go into a proof, so that one side cannot send the other side's proof back to it.
const (
	guestSide = "guest"
	hostSide  = "host"
)

// proof returns an HMAC which shows that a side knows the key. It covers the TLS channel binding (RFC 9266), so it is
// valid on this connection only, and a man in the middle cannot pass it on.
func proof(conn *tls.Conn, key []byte, side string) (string, error) {
	state := conn.ConnectionState()
	binding, err := state.ExportKeyingMaterial("EXPORTER-Channel-Binding", nil, sha256.Size)
	if err != nil {
		return "", err
	}
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(side))
	mac.Write(binding)
	return hex.EncodeToString(mac.Sum(nil)), nil
}

func isValidProof(conn *tls.Conn, key []byte, side, given string) bool {
	want, err := proof(conn, key, side)
	return err == nil && hmac.Equal([]byte(want), []byte(given))
}

// NewKey returns a key for a host's certificate, which is unrelated to the key that is derived from a join code.
// It uses P-256, which every TLS 1.3 client supports.
func NewKey() *ecdsa.PrivateKey {
	// The system's random source does not fail.
	private, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	return private
}

// hostTLS returns a configuration with a self-signed certificate. A table is authenticated by its join code, and not by
// the certificate. The certificate has a name only because Java rejects one without, even when set to trust all.
func hostTLS(private *ecdsa.PrivateKey) (*tls.Config, error) {
	// RFC 5280 gives this date to a certificate that never expires.
	noExpiry := time.Date(9999, time.December, 31, 23, 59, 59, 0, time.UTC)
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "jadewar"},
		NotBefore: time.Unix(0, 0),
		NotAfter:  noExpiry,
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	if err != nil {
		return nil, err
	}
	return &tls.Config{
		MinVersion:             tls.VersionTLS13,
		SessionTicketsDisabled: true,
		Certificates:           []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: private}},
	}, nil
}

// guestTLS returns a configuration that accepts any certificate, because the host must prove that it knows the code.
func guestTLS() *tls.Config {
	return &tls.Config{MinVersion: tls.VersionTLS13, InsecureSkipVerify: true}
}
