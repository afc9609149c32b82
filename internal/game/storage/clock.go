package storage

import (
	"encoding/json"
	"fmt"
	"os"

	"jadewar/internal/base/disk"
	"jadewar/table"
)

// clockPath returns the path of the file that holds the clock of the current turn.
// If that file is lost, the turn simply starts again with its full time.
func clockPath(gamePath string) string { return disk.SidecarPath(gamePath, ".clock") }

// KeepTurn implements [table.TurnKeeper]. It overwrites the file in a single write of a fixed length, so that killing
// the program cannot leave a mixture of the old and the new value.
func (s *Store) KeepTurn(turn table.Turn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	file, err := os.OpenFile(clockPath(s.game.file.path), os.O_WRONLY|os.O_CREATE, disk.PrivateFile)
	if err != nil {
		return
	}
	data, _ := json.Marshal(turn)
	_, _ = fmt.Fprintf(file, "%-127s\n", data) // The padding gives the fixed length.
	_ = file.Close()
}

// readClock returns the saved clock of a game's current turn, or the zero Turn if there is none.
func readClock(gamePath string) (turn table.Turn) {
	data, _ := disk.Read(clockPath(gamePath))
	if err := json.Unmarshal(data, &turn); err != nil {
		return table.Turn{}
	}
	return turn
}
