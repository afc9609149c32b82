package net

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/hex"
	"maps"
	"math/big"
	"net"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/argon2"

	"jadewar/internal/base/text"
)

const (
	codeLength   = 8
	codeAlphabet = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
)

// A Secret is what a host keeps in order to come back as the same table.
type Secret struct {
	Code string // the join code
	ID   string // public; it names the table, and salts the code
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

// parseCode reads a join code in any letter case, with or without spaces and dashes.
func parseCode(typed string) (string, error) {
	code := strings.NewReplacer(" ", "", "-", "").Replace(strings.ToUpper(text.Fold(typed)))
	if len(code) != codeLength || strings.Trim(code, codeAlphabet) != "" {
		return "", ErrCodeShape
	}
	return code, nil
}

// stretch turns the code into a key. It is a variable so that simulations need not pay for it.
var stretch = func(s Secret) []byte {
	const passes, memoryKiB, lanes, keyBytes = 2, 19 << 10, 1, 32
	defer debug.FreeOSMemory()
	return argon2.IDKey([]byte(s.Code), []byte(s.ID), passes, memoryKiB, lanes, keyBytes)
}

// keys holds a func() []byte for each Secret that this program has used.
var keys sync.Map

// keyOf is stretch, done once for each secret.
func keyOf(s Secret) []byte {
	once, _ := keys.LoadOrStore(s, sync.OnceValue(func() []byte { return stretch(s) }))
	return once.(func() []byte)()
}

// The two ends, as they are named in a proof.
const (
	guestSide = "guest"
	hostSide  = "host"
)

// proof shows that a side knows the key, and is good on this TLS connection alone.
func proof(conn *tls.Conn, key []byte, side string) (string, error) {
	state := conn.ConnectionState()
	binding, err := state.ExportKeyingMaterial("EXPORTER-Channel-Binding", nil, sha256.Size)
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(side))
	mac.Write(binding)
	return hex.EncodeToString(mac.Sum(nil)), err
}

func proves(conn *tls.Conn, key []byte, side, given string) bool {
	want, err := proof(conn, key, side)
	return err == nil && hmac.Equal([]byte(want), []byte(given))
}

// NewKey returns a key for a host's certificate. P-256 is the kind that every TLS 1.3 client knows.
func NewKey() *ecdsa.PrivateKey {
	// The system's random source does not fail.
	private, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	return private
}

// hostTLS makes a certificate. A table's proves nothing: the join code does that.
// Java refuses one with no name even when told to trust all.
func hostTLS(private *ecdsa.PrivateKey) (*tls.Config, error) {
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "jadewar"},
		NotBefore: time.Unix(0, 0), NotAfter: time.Date(9999, time.December, 31, 23, 59, 59, 0, time.UTC),
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	return &tls.Config{
		MinVersion: tls.VersionTLS13, SessionTicketsDisabled: true,
		Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: private}},
	}, err
}

func guestTLS() *tls.Config {
	return &tls.Config{MinVersion: tls.VersionTLS13, InsecureSkipVerify: true}
}

const (
	penalty   = time.Second // after a wrong try, its address waits this long for the next
	queueTime = 5 * time.Second
)

// A throttle slows the guessing of codes. The wait comes before a try is judged, so
// a guesser gains nothing by trying many at once, or by hanging up early.
type throttle struct {
	mu      sync.Mutex
	blocked map[string]time.Time // until when, by IP address
}

// try runs judge when it is this address's turn.
func (t *throttle) try(ctx context.Context, from net.Addr, judge func() bool) error {
	ip, _, _ := net.SplitHostPort(from.String())
	for late := time.Now().Add(queueTime); time.Now().Before(late); {
		wait, right := t.turn(ip, judge)
		if right {
			return nil
		}
		judged := wait == 0
		if judged {
			wait = penalty
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ErrBusy
		}
		if judged {
			return ErrCode
		}
	}
	return ErrBusy
}

// turn judges a try, or returns how long it must wait.
func (t *throttle) turn(ip string, judge func() bool) (wait time.Duration, right bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(t.blocked, func(_ string, until time.Time) bool { return !until.After(now) })
	if until, blocked := t.blocked[ip]; blocked {
		return until.Sub(now), false
	}
	right = judge()
	if !right {
		t.blocked[ip] = now.Add(penalty)
	}
	return 0, right
}
