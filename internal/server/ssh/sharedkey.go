package ssh

import (
	"errors"

	gossh "golang.org/x/crypto/ssh"

	"jadewar/internal/profile/home"
	"jadewar/internal/server/club"
)

// A KeySource returns the host key for a server that listens on a port.
//
// A client remembers one key for each host and port, and refuses to connect if it is shown another. So the tables and
// the clubs of one home, which is a user's set of jadewar directories, show the same key on the same port.
type KeySource func(port int) (gossh.Signer, error)

// TableKey returns the source of the host key for the tables of a home.
func TableKey(h home.Home) KeySource {
	return func(port int) (gossh.Signer, error) {
		key, err := hostKey(tableKeyPath(h, port), copyOrGenerate(club.Dir(h.ClubDir()).HostKey()))
		return key.Signer, err
	}
}

// ClubKey returns the source of the host key for a club that is run from a home. The key is always kept in the club's
// directory, so that a backup holds it. A club that has a key keeps it, and a club that has none takes the tables' key.
func ClubKey(h home.Home, dir club.Dir) KeySource {
	return func(port int) (gossh.Signer, error) {
		key, err := hostKey(dir.HostKey(), copyOrGenerate(tableKeyPath(h, port), club.Dir(h.ClubDir()).HostKey()))
		if err != nil {
			return nil, err
		}
		// A club that runs as a service may have no home that it can write to, and it works without one.
		_ = shareWithTables(h, port, key)
		return key.Signer, nil
	}
}

// tableKeyPath returns the file of the key that a table shows on a port.
func tableKeyPath(h home.Home, port int) string {
	_, err := readKey(h.PortKeyFile(port))
	if err == nil {
		return h.PortKeyFile(port)
	}
	return h.HostKeyFile()
}

// shareWithTables makes tables show a club's key on the club's port. If they already have another key, they keep it on
// every other port, where their earlier guests expect it.
func shareWithTables(h home.Home, port int, clubKey keyFile) error {
	tableKey, err := hostKey(tableKeyPath(h, port), func() (keyFile, error) {
		// A table would take the key of the home's own club, whose members may know it already.
		homeClubKey, err := readKey(club.Dir(h.ClubDir()).HostKey())
		if errors.Is(err, errNoKey) {
			return clubKey, nil
		}
		return homeClubKey, err
	})
	if err != nil || sameKey(tableKey.PublicKey(), clubKey.PublicKey()) {
		return err
	}
	return clubKey.write(h.PortKeyFile(port))
}

// copyOrGenerate returns a function that gives the first working key in some files, or a new key if they hold none.
func copyOrGenerate(paths ...string) func() (keyFile, error) {
	return func() (keyFile, error) {
		for _, path := range paths {
			key, err := readKey(path)
			if err == nil {
				return key, nil
			}
		}
		return generateKey()
	}
}
