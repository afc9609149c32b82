//go:build !unix

package correspondence

import "io/fs"

// shareLike has nothing to do where a directory inherits its parent's access.
func shareLike(string, fs.FileInfo) {}
