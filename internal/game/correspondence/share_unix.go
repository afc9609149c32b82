//go:build unix

package correspondence

import (
	"io/fs"
	"os"
	"syscall"
)

// copyPermissions gives a new directory the group and permissions of another, regardless of the umask. It also sets the
// setgid bit, so that new files inherit the group. If the user may not make these changes, the defaults stay.
func copyPermissions(dir string, model fs.FileInfo) {
	if stat, ok := model.Sys().(*syscall.Stat_t); ok {
		const sameOwner = -1
		_ = os.Chown(dir, sameOwner, int(stat.Gid))
	}
	_ = os.Chmod(dir, model.Mode().Perm()|fs.ModeSetgid)
}
