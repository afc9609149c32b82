//go:build !unix

package correspondence

import "io/fs"

// copyPermissions does nothing on systems where a new directory inherits its parent's permissions.
func copyPermissions(string, fs.FileInfo) {}
