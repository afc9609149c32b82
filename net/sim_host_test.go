package net_test

import (
	"errors"
	stdnet "net"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing/synctest"
	"time"

	"jadewar/internal/base/disk"
	"jadewar/internal/engine"
	"jadewar/internal/profile/home"
	"jadewar/internal/server/hosting"
	"jadewar/table"
)

const hostName = "the host"

// simHost is the host's program, which is started many times.
type simHost struct {
	seats   []int
	command hosting.Request // as first typed
	running hosting.Request
	named   bool // the command has -record
	port    atomic.Pointer[simListener]
	code    string
	table   *hosting.Table // nil while the host is down
	here    []*simPerson
	knows   map[string]bool // the layouts that the host has a right to
	eye     *simObserver
	// anew is set when the next start need not bring the sitting back: it was quit, or its private file is lost.
	anew bool
}

// A simObserver is an onlooker inside the host, which no fault affects and which receives every update.
type simObserver struct {
	table.Mirror
	mu     sync.Mutex
	unread []timedUpdate
}

type timedUpdate struct {
	table.Update
	at time.Time
}

func watch(t *table.Table) *simObserver {
	eye, seat := new(simObserver), t.Watch()
	go func() {
		for ended := false; !ended; {
			<-seat.Ready()
			eye.mu.Lock()
			for _, u := range seat.Take() {
				eye.unread, ended = append(eye.unread, timedUpdate{u, time.Now()}), u.End != nil
			}
			eye.mu.Unlock()
		}
	}()
	return eye
}

func (s *sim) setUp(game table.Game) {
	s.seats, s.named, s.anew, s.knows = game.Traits().Seats, s.chance(2), true, map[string]bool{"": true}
	s.command = hosting.Request{
		Setup:        game.Setup(),
		OpenToGuests: true,
		OwnName:      hostName,
		Clock:        (time.Duration(s.rng.IntN(2)) * 5 * time.Second).String(),
	}
	s.command.Hosting.Headless = s.chance(3)
	if !s.command.Hosting.Headless {
		s.command.Players = []table.Player{
			{Seat: 0, Display: table.Here, Name: hostName},
			{Seat: s.seats[1], Display: table.LAN},
		}
	}
	if s.named {
		s.command.Path = filepath.Join(s.disk.dir, "game.txt")
	}
}

func (s *sim) home() home.Home { return home.At(s.disk.dir) }

func (s *sim) open(o hosting.Request) (*hosting.Table, error) {
	var bots atomic.Uint64
	return hosting.Host{
		Home: s.home(),
		Listen: func(string) (stdnet.Listener, error) {
			s.port.Store(&simListener{conns: make(chan stdnet.Conn), closed: make(chan struct{})})
			return s.port.Load(), nil
		},
		PlayBot: func(seat table.Seat) error { return engine.RunBot(seat, bots.Add(1), engine.Limits{Sims: 1}) },
	}.Open(o)
}

// startHost runs a command. With no -record it goes on as jadewar resume does.
func (s *sim) startHost(o hosting.Request) {
	if s.disk.failing {
		return
	}
	var err error
	if o.Path == "" {
		if o.Path, err = hosting.LatestResumable(s.home()); err != nil && !s.anew {
			s.failf("resume: %v", err)
		}
	}
	s.note("the host starts with %+v, headless %v, anew %v", o.Players, o.Hosting.Headless, s.anew)
	if s.anew {
		for _, g := range s.guests {
			s.stopGuest(g)
		}
	}
	before, code := s.eye, s.code
	s.table, err = s.open(o)
	check(s, err)
	s.running, s.code, s.eye = o, strings.Fields(s.table.Invitation()[0])[3], watch(s.table.Table)
	s.here = nil
	if !o.Hosting.Headless {
		for _, seat := range s.table.Here() {
			p := newPerson(hostName)
			p.seat, p.layouts = seat, s.knows
			s.here = append(s.here, p)
		}
	}
	s.oracle.restart(s.anew, s.code != code)
	s.check()
	if !s.anew && (s.code != code || s.eye.Moment != before.Moment) {
		s.failf(
			"the sitting was at %v with the code %s, and came back at %v with %s",
			before.Moment,
			code,
			s.eye.Moment,
			s.code,
		)
	}
	if !s.anew && s.oracle.onlyCommand && !reflect.DeepEqual(seated(s.eye.Players), seated(before.Players)) {
		s.failf("the same command turned\n%+v\ninto\n%+v", before.Players, s.eye.Players)
	}
	s.anew = false
}

func seated(players []table.Player) []table.Player {
	players = slices.Clone(players)
	for i := range players {
		players[i].Away = false
	}
	return players
}

// stopHost simulates Ctrl-C or a power cut. In neither case are the guests notified.
func (s *sim) stopHost(powerCut bool) {
	if s.table == nil {
		return
	}
	s.check()
	s.anew = errors.Is(s.table.Err(), table.ErrQuit)
	_ = s.port.Load().Close()
	for _, g := range s.guests {
		g.cable.cut()
	}
	if stop := func() { _ = s.table.Close() }; powerCut {
		s.disk.powerCut(stop)
	} else {
		stop()
	}
	synctest.Wait()
	s.followHost()
	s.table, s.here = nil, nil
}

// restartHost starts the host again: by the same command, with other flags, or with the private file lost.
func (s *sim) restartHost() {
	s.stopHost(s.chance(2))
	o := s.command
	switch roll := s.rng.IntN(6); {
	case roll < 2:
		displays := []table.Display{table.Here, table.LAN, table.BotEasy}
		o.Players, o.Hosting.Headless = []table.Player{{Seat: s.anySeat(), Display: displays[s.rng.IntN(3)]}}, false
		if roll == 0 && s.chance(2) {
			o.Players, o.Hosting.Headless = nil, true
		}
		s.oracle.onlyCommand = false
	case roll == 2 && !s.anew && !s.disk.failing:
		s.note("the private file is lost")
		o.Path, s.anew = s.oracle.path, true
		check(s, os.Remove(disk.SidecarPath(o.Path, ".private")))
		if s.named {
			s.command.Path = o.Path
		}
	}
	s.startHost(o)
}

// editFiles changes the files of the open game, as another program might.
func (s *sim) editFiles() {
	if s.disk.failing || s.table == nil || s.table.Err() != nil {
		return
	}
	path := s.oracle.path
	data, err := os.ReadFile(path)
	check(s, err)
	roll := s.rng.IntN(5)
	s.note(
		"%s",
		[]string{
			"an editor adds a comment",
			"an editor saves an old copy",
			"the game is deleted",
			"the side files are deleted",
			"a second host starts",
		}[roll],
	)
	switch text := string(data); roll {
	case 0:
		check(s, os.WriteFile(path, []byte("# a good game\n"+text), 0o600))
		return
	case 1:
		check(s, os.WriteFile(path, []byte(text[:strings.LastIndexByte(text[:len(text)-1], '\n')+1]), 0o600))
	case 2:
		check(s, os.Remove(path))
	case 3:
		check(s, errors.Join(os.Remove(disk.SidecarPath(path, ".lock")), os.Remove(disk.SidecarPath(path, ".private"))))
	}
	time.Sleep(2 * time.Second)
	synctest.Wait()
	s.check()
	if s.table.Err() == nil {
		if _, err := s.open(hosting.Request{Path: s.oracle.path}); !errors.Is(err, disk.ErrLocked) {
			s.failf("a second host got %v", err)
		}
	}
}
