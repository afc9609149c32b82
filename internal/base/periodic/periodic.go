// Package periodic calls a function periodically.
package periodic

import "time"

// Run calls fn repeatedly, and returns when stop is closed. It waits for the full interval before each call, so
// unlike with a [time.Ticker], a slow call is never followed at once by the next.
func Run(interval time.Duration, stop <-chan struct{}, fn func()) {
	for {
		select {
		case <-stop:
			return
		case <-time.After(interval):
			fn()
		}
	}
}
