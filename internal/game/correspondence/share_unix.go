//go:build unix

package correspondence

import (
	"io/fs"
	"os"
	"syscall"
)

// shareLike gives a new directory another's group and permissions, whatever the
// umask, and has its files take that group. Where it may not, the defaults stay.
func shareLike(dir string, model fs.FileInfo) {
	if stat, ok := model.Sys().(*syscall.Stat_t); ok {
		_ = os.Chown(dir, -1, int(stat.Gid))
	}
	_ = os.Chmod(dir, model.Mode().Perm()|fs.ModeSetgid)
}
