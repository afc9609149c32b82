package main

import (
	"context"
	"fmt"

	"jadewar/jade"
	"jadewar/jade/bot"
)

// measureOpenings analyses the empty board of every size whose fairness has been measured, with Cross to move.
func (e experiment) measureOpenings() error {
	for rows := jade.MinSide; rows <= jade.MaxSide; rows++ {
		for cols := rows; cols <= jade.MaxSide; cols++ {
			size := jade.Size{Rows: rows, Cols: cols}
			share, measured := bot.Lean(size)
			if !measured {
				continue
			}
			g, err := jade.New(jade.Rules{Size: size, First: jade.Cross})
			if err != nil {
				return err
			}
			analysis, err := bot.New(bot.Hard, e.rng.Uint64()).Analyse(context.Background(), g, e.limits, nil)
			if err != nil {
				return err
			}
			fmt.Printf("%v: Cross is given %.0f%%, and wins %.0f%%\n", size, 100*analysis.Chance, 100*share)
		}
	}
	return nil
}
