package disk

import (
	"os"
	"runtime"
	"time"
)

// rename is os.Rename, tried for a second on Windows, which refuses while a
// reader or a virus scanner has the target open.
func rename(from, to string) error {
	err := os.Rename(from, to)
	for try := 0; err != nil && runtime.GOOS == "windows" && try < 50; try++ {
		time.Sleep(20 * time.Millisecond)
		err = os.Rename(from, to)
	}
	return err
}
