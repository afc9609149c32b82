// Package guestlog logs the guests who arrive at a table, leave it or are refused. For a refusal it logs only the code,
// because the arguments may quote something secret that was typed. Start reading at [Log].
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

// Anyone can cause a refusal, and so could flood the log. After a burst, one refusal is logged in each interval, and
// the others are only counted.
const (
	refusalBurst    = 20
	refusalInterval = 10 * time.Second
)

// A Log is the log of one listener.
type Log struct {
	logger   *slog.Logger
	refusals *rate.Limiter
	unlogged atomic.Int64 // the number of refusals that were left out since the last one that was logged
}

// New returns a log for the guests who connect by one protocol, such as "ssh". If logger is nil, nothing is logged.
func New(logger *slog.Logger, protocol string) *Log {
	logger = cmp.Or(logger, slog.New(slog.DiscardHandler))
	return &Log{
		logger:   logger.With("via", protocol),
		refusals: rate.NewLimiter(rate.Every(refusalInterval), refusalBurst),
	}
}

func (l *Log) withGuest(from net.Addr, name string, seat int) *slog.Logger {
	return l.logger.With("name", table.CleanName(name), "seat", seat, "address", from.String())
}

// Refused logs err if it is a refusal. The name and the seat are those that the guest asked for, if they are known.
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
	l.withGuest(from, name, seat).Warn("refused", "reason", refusal.Code, "unlogged", l.unlogged.Swap(0))
}

// WrapSeat returns a seat that logs its guest's arrival and departure.
// Its Take and Close methods must not be called at the same time.
func (l *Log) WrapSeat(seat table.Seat, from net.Addr, name string) table.Seat {
	return &loggedSeat{Seat: seat, log: l, from: from, name: name, reason: "disconnected"}
}

type loggedSeat struct {
	table.Seat
	log     *Log
	from    net.Addr
	name    string
	number  int
	reason  string // the reason for leaving that Close logs
	arrived bool   // The arrival has been logged.
}

// Take returns the seat's updates, and logs the arrival at the first one that has a state. It reads the name and the
// seat number from that state, because the table may not have given the guest the ones that they asked for.
func (s *loggedSeat) Take() []table.Update {
	updates := s.Seat.Take()
	for _, u := range updates {
		if state := u.State; state != nil {
			s.name = cmp.Or(state.Player(state.Seat).Name, s.name)
			s.number = state.Seat
			if !s.arrived {
				s.arrived = true
				s.log.withGuest(s.from, s.name, s.number).Info("came")
			}
		}
		if u.End != nil {
			s.reason = u.End.Code
		}
	}
	return updates
}

func (s *loggedSeat) Close() {
	// The last update, if it has not been taken yet, has the reason for leaving.
	s.Take()
	s.Seat.Close()
	s.log.withGuest(s.from, s.name, s.number).Info("left", "reason", s.reason)
}

// Heard implements [table.RemoteSeat].
func (s *loggedSeat) Heard(seen table.Moment) {
	if remote, ok := s.Seat.(table.RemoteSeat); ok {
		remote.Heard(seen)
	}
}
