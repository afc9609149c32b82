package cli

import (
	"errors"

	"jadewar/internal/base/disk"
	"jadewar/internal/game/record"
)

// convert implements "jadewar convert FILE". It reads a game or a layout in any supported format, and prints it in
// jadewar's own.
func (a *app) convert(args []string) error {
	path := args[0]
	rec, err := record.Read(path)
	if errors.Is(err, record.ErrIsLayout) {
		return a.convertLayout(path)
	}
	if err != nil {
		return err
	}
	a.printError(rec.TruncationWarning(path))
	return a.print(rec.AnnotatedText())
}

func (a *app) convertLayout(path string) error {
	data, err := disk.Read(path)
	if err != nil {
		return err
	}
	layout, err := record.ParseLayout(data)
	if err != nil {
		return disk.WithPath(path, err)
	}
	return a.println(layout.String())
}
