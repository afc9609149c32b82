// Package guestlog logs who comes to a table, leaves it or is refused. Of a
// refusal it logs only the code, since the arguments may quote what was typed.
package guestlog

import (
	"cmp"
	"errors"
	"log/slog"
	"net"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"jadewar/table"
)

// Anyone can cause a refusal, so after a burst they are logged at a slow rate, and the rest are only counted.
const refusalBurst, refusalEvery = 20, 10 * time.Second

// A Log is the log of one listener.
type Log struct {
	logger   *slog.Logger
	refusals *rate.Limiter
	unlogged atomic.Int64
}

// New returns the log of the guests who come by a protocol, which logs nothing if logger is nil.
func New(logger *slog.Logger, via string) *Log {
	logger = cmp.Or(logger, slog.New(slog.DiscardHandler))
	return &Log{logger: logger.With("via", via), refusals: rate.NewLimiter(rate.Every(refusalEvery), refusalBurst)}
}

func (l *Log) about(from net.Addr, name string, seat int) *slog.Logger {
	return l.logger.With("name", table.CleanName(name), "seat", seat, "address", from.String())
}

// Refused logs err if it is a refusal. The name and the seat are those asked for, as far as they are known.
func (l *Log) Refused(from net.Addr, name string, seat int, err error) {
	refusal, isRefusal := errors.AsType[*table.Refusal](err)
	if !isRefusal {
		return
	}
	allowed := l.refusals.Allow()
	if !allowed {
		l.unlogged.Add(1)
		return
	}
	l.about(from, name, seat).Warn("refused", "reason", refusal.Code, "unlogged", l.unlogged.Swap(0))
}

// Follow returns a seat that logs its guest's coming and leaving. Its Take and Close must not run at the same time.
func (l *Log) Follow(seat table.Seat, from net.Addr, name string) table.Seat {
	return &followed{Seat: seat, log: l, from: from, name: name, reason: "disconnected"}
}

type followed struct {
	table.Seat
	log          *Log
	from         net.Addr
	name, reason string
	number       int
	came         bool
}

// Take learns the name and the seat from the table, which may not give those asked for.
func (f *followed) Take() []table.Update {
	updates := f.Seat.Take()
	for _, u := range updates {
		if s := u.State; s != nil {
			f.name, f.number = cmp.Or(s.Player(s.Seat).Name, f.name), s.Seat
			if !f.came {
				f.came = true
				f.log.about(f.from, f.name, f.number).Info("came")
			}
		}
		if u.End != nil {
			f.reason = u.End.Code
		}
	}
	return updates
}

func (f *followed) Close() {
	f.Take()
	f.Seat.Close()
	f.log.about(f.from, f.name, f.number).Info("left", "reason", f.reason)
}

// Heard implements [table.RemoteSeat].
func (f *followed) Heard(seen table.Moment) {
	if remote, ok := f.Seat.(table.RemoteSeat); ok {
		remote.Heard(seen)
	}
}
