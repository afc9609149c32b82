package cli

import (
	"errors"
	"fmt"

	"jadewar/internal/base/disk"
	"jadewar/internal/record"
)

func (r *run) convert(args []string) error {
	data, err := disk.Read(args[0])
	if err != nil {
		return err
	}
	rec, err := record.Parse(data)
	if errors.Is(err, record.ErrIsLayout) {
		layout, err := record.ParseLayout(data)
		if err != nil {
			return disk.Named(args[0], err)
		}
		return r.print(fmt.Sprintln(layout))
	}
	if err != nil {
		return disk.Named(args[0], err)
	}
	r.warnIfTorn(args[0], rec)
	return r.print(rec.Text())
}
