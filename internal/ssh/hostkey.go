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

// hostKey returns the key at path, with its public half in path.pub. It makes a
// new one only if there is none that works, since guests' ssh remembers the old.
func hostKey(path string) (gossh.Signer, error) {
	key, err := readKey(path)
	if errors.Is(err, errNoKey) {
		key, err = replaceKey(path)
	}
	if err != nil {
		return nil, err
	}
	public := bytes.TrimSpace(gossh.MarshalAuthorizedKey(key.PublicKey()))
	if written, _ := os.ReadFile(path + ".pub"); !bytes.HasPrefix(written, public) {
		// It is only for people to check the key by, so hosting goes on without it.
		_ = disk.Replace(path+".pub", append(public, '\n'), disk.PrivateFile)
	}
	return key, nil
}

func readKey(path string) (gossh.Signer, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errNoKey
	} else if err != nil {
		return nil, disk.Named(path, err)
	}
	key, err := gossh.ParsePrivateKey(data)
	if _, locked := errors.AsType[*gossh.PassphraseMissingError](err); locked {
		return nil, disk.Named(path, err)
	}
	if err != nil || !signs(key) {
		return nil, errNoKey
	}
	return key, nil
}

// signs finds damage that leaves a key's file well formed.
func signs(key gossh.Signer) bool {
	message := []byte("jadewar")
	signature, err := key.Sign(rand.Reader, message)
	return err == nil && key.PublicKey().Verify(message, signature) == nil
}

func replaceKey(path string) (gossh.Signer, error) {
	lock, err := disk.WaitPrivateLock(path)
	if err != nil {
		return nil, err
	}
	defer lock.Unlock()
	// Another host may have made one while this one waited.
	if key, err := readKey(path); !errors.Is(err, errNoKey) {
		return key, err
	}
	if old, _ := os.ReadFile(path); len(old) > 0 {
		if err := disk.Replace(path+".damaged", old, disk.PrivateFile); err != nil {
			return nil, err
		}
	}
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := gossh.MarshalPrivateKey(private, "")
	if err != nil {
		return nil, err
	}
	if err := disk.Replace(path, pem.EncodeToMemory(block), disk.PrivateFile); err != nil {
		return nil, err
	}
	return gossh.NewSignerFromKey(private)
}
