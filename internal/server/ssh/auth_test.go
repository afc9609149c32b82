package ssh

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"encoding/pem"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"

	"jadewar/internal/server/club"
)

func seededPrivateKey(seed byte) ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, ed25519.SeedSize))
}

func seededKey(t *testing.T, seed byte) gossh.Signer {
	signer, err := gossh.NewSignerFromKey(seededPrivateKey(seed))
	check(t, err)
	return signer
}

func certified(t *testing.T, key gossh.Signer) gossh.Signer {
	const authoritySeed = 255
	certificate := &gossh.Certificate{
		Key: key.PublicKey(), CertType: gossh.UserCert, ValidBefore: gossh.CertTimeInfinity,
		ValidPrincipals: []string{"guest"},
	}
	check(t, certificate.SignCert(rand.Reader, seededKey(t, authoritySeed)))
	signer, err := gossh.NewCertSigner(certificate, key)
	check(t, err)
	return signer
}

func tokenOf(key gossh.Signer) string { return club.KeyToken(gossh.FingerprintSHA256(key.PublicKey())) }

// serveIdentity starts a server that knows some keys, and answers every command with the token of the client.
func serveIdentity(t *testing.T, members ...gossh.Signer) (address string) {
	server := &ssh.Server{Handler: func(session ssh.Session) {
		_, _ = io.WriteString(session, provedToken(session.Context().Value(ssh.ContextKeyConn).(*gossh.ServerConn)))
	}}
	identifyByKey(server, func(token string) bool {
		return slices.ContainsFunc(members, func(key gossh.Signer) bool { return tokenOf(key) == token })
	})
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return listener.Addr().String()
}

var noQuestions = gossh.KeyboardInteractive(func(string, string, []string, []bool) ([]string, error) {
	return nil, nil
})

// inTurn offers keys as PuTTY does: after a partial success with the first, it goes on with the second.
func inTurn(keys ...gossh.Signer) gossh.AuthMethod {
	return gossh.PublicKeysCallback(func() ([]gossh.Signer, error) {
		untried := keys
		keys = keys[min(1, len(keys)):]
		return untried, nil
	})
}

func dial(address, version string, methods ...gossh.AuthMethod) (*gossh.Client, error) {
	config := &gossh.ClientConfig{ClientVersion: version, Auth: methods, HostKeyCallback: gossh.InsecureIgnoreHostKey()}
	return gossh.Dial("tcp", address, config)
}

func identity(t *testing.T, address, version string, methods ...gossh.AuthMethod) string {
	t.Helper()
	client, err := dial(address, version, methods...)
	check(t, err)
	defer func() { _ = client.Close() }()
	session, err := client.NewSession()
	check(t, err)
	token, err := session.Output("who")
	check(t, err)
	return string(token)
}

const (
	multiStepVersion = "SSH-2.0-PuTTY_Release_0.78"
	libraryVersion   = "SSH-2.0-Go"
)

func TestWhichKeyIdentifiesAClient(t *testing.T) {
	const crowdSize = 150
	var crowd []gossh.Signer
	for seed := range byte(crowdSize) {
		crowd = append(crowd, seededKey(t, seed))
	}
	member := seededKey(t, crowdSize)
	oldCertificate := certified(t, seededKey(t, crowdSize+1))
	address := serveIdentity(t, member, oldCertificate)
	for name, c := range map[string]struct {
		keys []gossh.Signer
		want gossh.Signer
	}{
		"a member's key":               {[]gossh.Signer{member, crowd[0]}, member},
		"a member's key second":        {[]gossh.Signer{crowd[0], member}, member},
		"a member's key after many":    {append(slices.Clone(crowd[:maxKeyOffers-1]), member), member},
		"a member's key, certified":    {[]gossh.Signer{crowd[0], certified(t, member)}, member},
		"a certificate from 0.2.0":     {[]gossh.Signer{crowd[0], oldCertificate}, oldCertificate},
		"a newcomer":                   {crowd[:3], crowd[0]},
		"a newcomer with many keys":    {crowd, crowd[0]},
		"a newcomer with certificates": {[]gossh.Signer{certified(t, crowd[0])}, crowd[0]},
		"one key in two forms first":   {[]gossh.Signer{certified(t, crowd[0]), crowd[0], member}, member},
	} {
		got := identity(t, address, multiStepVersion, inTurn(c.keys...), noQuestions)
		if got != tokenOf(c.want) {
			t.Errorf("%s: got %q, want %q", name, got, tokenOf(c.want))
		}
	}
}

func TestAClientWithNoKeyGetsIn(t *testing.T) {
	got := identity(t, serveIdentity(t), multiStepVersion, noQuestions)
	if got != "" {
		t.Errorf("got %q", got)
	}
}

func TestALibraryThatAuthenticatesInOneStepCanEnrol(t *testing.T) {
	key := seededKey(t, 1)
	got := identity(t, serveIdentity(t), libraryVersion, gossh.PublicKeys(key))
	if got != tokenOf(key) {
		t.Errorf("got %q", got)
	}
}

func TestAnRSAKeyIsTheSameWithEverySignatureAlgorithm(t *testing.T) {
	const bits = 2048
	private, err := rsa.GenerateKey(rand.Reader, bits)
	check(t, err)
	member, err := gossh.NewSignerFromKey(private)
	check(t, err)
	address := serveIdentity(t, member)
	for _, algorithm := range []string{gossh.KeyAlgoRSA, gossh.KeyAlgoRSASHA256, gossh.KeyAlgoRSASHA512} {
		signer, err := gossh.NewSignerWithAlgorithms(member.(gossh.AlgorithmSigner), []string{algorithm})
		check(t, err)
		got := identity(t, address, multiStepVersion, inTurn(seededKey(t, 1), signer))
		if got != tokenOf(member) {
			t.Errorf("%s: got %q", algorithm, got)
		}
	}
}

// A mismatchedKey offers one key and signs with another.
type mismatchedKey struct {
	gossh.Signer
	offered gossh.PublicKey
}

func (k mismatchedKey) PublicKey() gossh.PublicKey { return k.offered }

func TestAWrongSignatureIdentifiesNobody(t *testing.T) {
	member := seededKey(t, 1)
	own := seededKey(t, 2)
	address := serveIdentity(t, member)
	for _, offered := range []gossh.PublicKey{member.PublicKey(), certified(t, member).PublicKey()} {
		wrong := mismatchedKey{own, offered}
		for _, keys := range [][]gossh.Signer{{wrong}, {own, wrong}} {
			client, err := dial(address, multiStepVersion, inTurn(keys...), noQuestions)
			if err == nil {
				_ = client.Close()
				t.Errorf("a client got in with a wrong signature for a key of type %s", offered.Type())
			}
		}
	}
}

func TestWhichKeyIdentifiesOpenSSH(t *testing.T) {
	program, err := exec.LookPath("ssh")
	if err != nil {
		t.Skip("OpenSSH is not installed")
	}
	dir := t.TempDir()
	store := func(name string, seed byte) gossh.Signer {
		block, err := gossh.MarshalPrivateKey(seededPrivateKey(seed), "")
		check(t, err)
		check(t, os.WriteFile(filepath.Join(dir, name), pem.EncodeToMemory(block), 0o600))
		return seededKey(t, seed)
	}
	member := store("member", 1)
	first := store("first", 2)
	store("second", 3)
	// OpenSSH offers a key of which it has only the public half, and then fails to sign with it.
	check(t, os.WriteFile(filepath.Join(dir, "public"), gossh.MarshalAuthorizedKey(member.PublicKey()), 0o600))
	host, port, err := net.SplitHostPort(serveIdentity(t, member))
	check(t, err)

	for name, c := range map[string]struct {
		batchMode string
		keys      []string
		want      string
	}{
		"a member's key last":         {"yes", []string{"first", "second", "member"}, tokenOf(member)},
		"a newcomer with one key":     {"yes", []string{"first"}, tokenOf(first)},
		"a newcomer with two keys":    {"yes", []string{"first", "second"}, tokenOf(first)},
		"a key only offered":          {"no", []string{"public"}, ""},
		"a key only offered, earlier": {"yes", []string{"public", "first"}, tokenOf(first)},
		"a key only offered, later":   {"no", []string{"first", "public"}, tokenOf(first)},
	} {
		args := []string{
			"-F", "none", "-p", port, "-o", "BatchMode=" + c.batchMode, "-o", "IdentityAgent=none",
			"-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=known_hosts",
		}
		for _, key := range c.keys {
			args = append(args, "-i", key)
		}
		command := exec.CommandContext(t.Context(), program, append(args, host, "who")...)
		command.Dir = dir
		got, err := command.Output()
		if err != nil || string(got) != c.want {
			t.Errorf("%s: got %q and %v, want %q", name, got, err, c.want)
		}
	}
}
