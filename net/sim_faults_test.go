package net_test

import (
	"cmp"
	"context"
	"errors"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// A simDisk is the host's real home, which can fail.
type simDisk struct {
	*testing.T
	dir     string
	failing bool
}

// fail makes every write fail, by putting a plain file where the home was.
func (d *simDisk) fail(failing bool) {
	switch {
	case failing == d.failing:
	case failing:
		check(d, os.Rename(d.dir, d.dir+".away"))
		check(d, os.WriteFile(d.dir, nil, 0o600))
	default:
		check(d, os.Remove(d.dir))
		check(d, os.Rename(d.dir+".away", d.dir))
	}
	d.failing = failing
}

// locate returns where a file of the home can be read just now.
func (d *simDisk) locate(path string) string {
	if d.failing {
		return strings.Replace(path, d.dir, d.dir+".away", 1)
	}
	return path
}

// powerCut runs stop, and undoes whatever that did to the files.
func (d *simDisk) powerCut(stop func()) {
	dir := d.locate(d.dir)
	check(d, os.CopyFS(d.dir+".copy", os.DirFS(dir)))
	stop()
	check(d, os.RemoveAll(dir))
	check(d, os.Rename(d.dir+".copy", dir))
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A simListener is the host's port.
type simListener struct {
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

func (l *simListener) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1992} }

func (l *simListener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}

func (l *simListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

// The two ways along a cable.
const (
	toHost = iota
	toGuest
)

// A simCable joins one guest's machine to the host's, and can go wrong.
type simCable struct {
	port *atomic.Pointer[simListener]

	mu      sync.Mutex
	ends    []net.Conn
	stalled [2]chan struct{} // each is closed, and set to nil, when its stall ends
	fuse    [2]int           // if above 0, the connection is cut after so many more bytes
	piece   int              // if above 0, bytes arrive in pieces of this size
}

func (c *simCable) connect(context.Context, string) (net.Conn, error) {
	guest, guestEnd := net.Pipe()
	host, hostEnd := net.Pipe()
	port := c.port.Load()
	select {
	case port.conns <- host:
	case <-port.closed:
		return nil, errors.New("connection refused")
	}
	c.change(func() { c.ends = append(c.ends, guestEnd, hostEnd) })
	go c.carry(toHost, guestEnd, hostEnd)
	go c.carry(toGuest, hostEnd, guestEnd)
	return guest, nil
}

func (c *simCable) carry(way int, from, to net.Conn) {
	defer func() { _, _ = from.Close(), to.Close() }()
	for buffer := make([]byte, 16<<10); ; {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		c.mu.Lock()
		stall, piece, blown := c.stalled[way], c.piece, c.fuse[way] > 0 && c.fuse[way] <= n
		if blown {
			n = c.fuse[way]
		}
		c.fuse[way] = max(c.fuse[way]-n, 0)
		c.mu.Unlock()
		if stall != nil {
			<-stall
		}
		for part := range slices.Chunk(buffer[:n], cmp.Or(piece, len(buffer))) {
			if _, err := to.Write(part); err != nil {
				return
			}
		}
		if blown {
			return
		}
	}
}

func (c *simCable) change(edit func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	edit()
}

func (c *simCable) cut() {
	c.change(func() {
		for _, end := range c.ends {
			_ = end.Close()
		}
		c.ends = nil
	})
}

func (c *simCable) stall(way int) {
	c.change(func() {
		if c.stalled[way] == nil {
			c.stalled[way] = make(chan struct{})
		}
	})
}

func (c *simCable) repair() {
	c.change(func() {
		for way, stall := range c.stalled {
			c.stalled[way], c.fuse[way] = nil, 0
			if stall != nil {
				close(stall)
			}
		}
	})
}

func (c *simCable) flows() (flows bool) {
	c.change(func() { flows = c.stalled == [2]chan struct{}{} })
	return flows
}

func (c *simCable) isStalled(way int) (stalled bool) {
	c.change(func() { stalled = c.stalled[way] != nil })
	return stalled
}
