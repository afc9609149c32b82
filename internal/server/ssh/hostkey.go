package ssh

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/pem"
	"errors"
	"io/fs"
	"os"

	gossh "golang.org/x/crypto/ssh"

	"jadewar/internal/base/disk"
)

var errNoKey = errors.New("the file is missing, or holds no working key")

// A keyFile is a private key together with the text in which it is stored.
type keyFile struct {
	gossh.Signer
	text []byte
}

func (k keyFile) write(path string) error { return disk.WriteAtomic(path, k.text, disk.PrivateFile) }

// hostKey returns the key at path, and keeps its public half in path.pub. If path holds no working key, it stores
// one from newKey. It never replaces a working key, because ssh clients remember it.
func hostKey(path string, newKey func() (keyFile, error)) (keyFile, error) {
	key, err := readKey(path)
	if errors.Is(err, errNoKey) {
		key, err = replaceKey(path, newKey)
	}
	if err != nil {
		return keyFile{}, err
	}
	public := bytes.TrimSpace(gossh.MarshalAuthorizedKey(key.PublicKey()))
	if written, _ := os.ReadFile(path + ".pub"); !bytes.HasPrefix(written, public) {
		// The .pub file is only for people who want to check the key, so a failure to write it is ignored.
		_ = disk.WriteAtomic(path+".pub", append(public, '\n'), disk.PrivateFile)
	}
	return key, nil
}

func readKey(path string) (keyFile, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return keyFile{}, errNoKey
	}
	if err != nil {
		return keyFile{}, disk.WithPath(path, err)
	}
	key, err := gossh.ParsePrivateKey(data)
	// A key that needs a passphrase is not damaged, so it is reported as an error and never replaced.
	if _, locked := errors.AsType[*gossh.PassphraseMissingError](err); locked {
		return keyFile{}, disk.WithPath(path, err)
	}
	if err != nil || !canSign(key) {
		return keyFile{}, errNoKey
	}
	return keyFile{Signer: key, text: data}, nil
}

// canSign reports whether a key makes valid signatures. This detects damage that leaves the key's file well formed.
func canSign(key gossh.Signer) bool {
	message := []byte("jadewar")
	signature, err := key.Sign(rand.Reader, message)
	return err == nil && key.PublicKey().Verify(message, signature) == nil
}

// replaceKey stores a new key at path. It saves any damaged file that was there as path.damaged.
func replaceKey(path string, newKey func() (keyFile, error)) (keyFile, error) {
	lock, err := disk.WaitPrivateLock(path)
	if err != nil {
		return keyFile{}, err
	}
	defer lock.Unlock()
	// Another program may have stored a key while this one waited for the lock.
	key, err := readKey(path)
	if !errors.Is(err, errNoKey) {
		return key, err
	}
	if old, _ := os.ReadFile(path); len(old) > 0 {
		if err := disk.WriteAtomic(path+".damaged", old, disk.PrivateFile); err != nil {
			return keyFile{}, err
		}
	}
	key, err = newKey()
	if err != nil {
		return keyFile{}, err
	}
	return key, key.write(path)
}

func generateKey() (keyFile, error) {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return keyFile{}, err
	}
	block, err := gossh.MarshalPrivateKey(private, "")
	if err != nil {
		return keyFile{}, err
	}
	signer, err := gossh.NewSignerFromKey(private)
	return keyFile{Signer: signer, text: pem.EncodeToMemory(block)}, err
}
