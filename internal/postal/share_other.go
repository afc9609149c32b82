//go:build !unix

package postal

import "io/fs"

// shareLike has nothing to do where a directory inherits its parent's access.
func shareLike(string, fs.FileInfo) {}
