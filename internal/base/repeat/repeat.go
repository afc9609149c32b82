// Package repeat does background work at intervals.
package repeat

import "time"

// Every waits for an interval and calls do, over and over, until stop is closed.
func Every(interval time.Duration, stop <-chan struct{}, do func()) {
	for {
		select {
		case <-stop:
			return
		case <-time.After(interval):
			do()
		}
	}
}
