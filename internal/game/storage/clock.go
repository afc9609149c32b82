package storage

import (
	"encoding/json"
	"fmt"
	"os"

	"jadewar/internal/base/disk"
	"jadewar/table"
)

// clockPath returns the file that has the clock of the turn in progress. If that is lost, the turn starts afresh.
func clockPath(game string) string { return disk.Beside(game, ".clock") }

// KeepTurn implements [table.TurnKeeper]. It overwrites in one write of one length, which a kill cannot cut in two.
func (s *Store) KeepTurn(turn table.Turn) {
	file, err := os.OpenFile(clockPath(s.file.path), os.O_WRONLY|os.O_CREATE, disk.PrivateFile)
	if err != nil {
		return
	}
	data, _ := json.Marshal(turn)
	_, _ = fmt.Fprintf(file, "%-127s\n", data)
	_ = file.Close()
}

func readTurn(game string) (turn table.Turn) {
	data, _ := disk.Read(clockPath(game))
	if err := json.Unmarshal(data, &turn); err != nil {
		return table.Turn{}
	}
	return turn
}
