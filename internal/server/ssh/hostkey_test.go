package ssh

import (
	"bytes"
	"crypto/ed25519"
	"encoding/pem"
	"os"
	"path/filepath"
	"testing"

	gossh "golang.org/x/crypto/ssh"
)

func TestAHostKeyHealsAndAGoodOneStays(t *testing.T) {
	for name, c := range map[string]struct {
		harm func(path string) error
		kept bool
	}{
		"whole":      {func(string) error { return nil }, true},
		"no .pub":    {func(path string) error { return os.Remove(path + ".pub") }, true},
		"empty .pub": {func(path string) error { return os.Truncate(path+".pub", 0) }, true},
		"missing":    {os.Remove, false},
		"empty":      {func(path string) error { return os.Truncate(path, 0) }, false},
		"cut short":  {func(path string) error { return os.Truncate(path, 100) }, false},
	} {
		path := filepath.Join(t.TempDir(), "ssh", "key")
		public := func() []byte {
			key, err := hostKey(path, generateKey)
			check(t, err)
			written, err := os.ReadFile(path + ".pub")
			check(t, err)
			if !bytes.Equal(written, gossh.MarshalAuthorizedKey(key.PublicKey())) {
				t.Errorf("%s: .pub holds %q", name, written)
			}
			return written
		}
		before := public()
		check(t, c.harm(path))
		if after := public(); bytes.Equal(before, after) != c.kept || !bytes.Equal(after, public()) {
			t.Errorf("%s: %s became %s", name, before, after)
		}
	}
}

func TestAKeyWithAPassphraseIsLeftAlone(t *testing.T) {
	block, err := gossh.MarshalPrivateKeyWithPassphrase(
		ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)),
		"",
		[]byte("secret"),
	)
	check(t, err)
	path, locked := filepath.Join(t.TempDir(), "key"), pem.EncodeToMemory(block)
	check(t, os.WriteFile(path, locked, 0o600))
	_, err = hostKey(path, generateKey)
	if now, _ := os.ReadFile(path); err == nil || !bytes.Equal(now, locked) {
		t.Errorf("got %v, and the file %q", err, now)
	}
}
