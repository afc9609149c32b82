package club

import (
	"crypto/ecdsa"
	"crypto/x509"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"jadewar/internal/base/disk"
	"jadewar/net"
)

// TLSKey returns the key that members' programs know the club by, which it makes the first time. A damaged one is never replaced.
func (d Dir) TLSKey() (*ecdsa.PrivateKey, error) {
	path := d.path("tls/key.der")
	data, err := disk.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		if data, err = x509.MarshalECPrivateKey(net.NewKey()); err == nil {
			err = errors.Join(os.MkdirAll(filepath.Dir(path), disk.PrivateDir), disk.Replace(path, data, disk.PrivateFile))
		}
	}
	if err != nil {
		return nil, err
	}
	key, err := x509.ParseECPrivateKey(data)
	return key, disk.Named(path, err)
}
