// Package console stands between Bubble Tea and a terminal, and mends what
// Bubble Tea gets wrong on the way in and leaves out on the way out.
package console

import (
	"bytes"
	"context"
	"io"
	"time"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

const (
	// escapeWait is how long a lone escape may be the start of a sequence.
	escapeWait = 30 * time.Millisecond
	// sequenceWait is how long the rest of a sequence that has begun may take.
	sequenceWait = time.Second
	// longestSequence is far more than any key or mouse report needs.
	longestSequence = 64
	// longestPaste is how much of a paste is passed on. No line that can be typed is as long.
	longestPaste = 8 << 10
)

// Input hands Bubble Tea whole keys and mouse reports only. Left alone, Bubble
// Tea reads 256 bytes at a time, and takes a report cut in two for typing.
type Input struct {
	ctx     context.Context
	chunks  chan []byte
	pending []byte
	pasted  int // bytes since a paste began, or 0 outside one
	ended   func()
}

// NewInput starts reading a terminal, and calls ended when it has no more to give.
// Reading stops with ctx, once the terminal's Read has returned.
func NewInput(ctx context.Context, terminal io.Reader, ended func()) *Input {
	in := &Input{ctx: ctx, chunks: make(chan []byte), ended: ended}
	go func() {
		defer close(in.chunks)
		buffer := make([]byte, 4096)
		for {
			n, err := terminal.Read(buffer)
			select {
			case in.chunks <- bytes.Clone(buffer[:n]):
			case <-ctx.Done():
				return
			}
			if err != nil {
				return
			}
		}
	}()
	return in
}

func (in *Input) Read(p []byte) (int, error) {
	// A full buffer would make Bubble Tea wait for more.
	room := len(p) - 1
	for {
		if n := in.take(p[:room]); n > 0 {
			return n, nil
		}
		var late <-chan time.Time
		if len(in.pending) > 0 {
			wait := sequenceWait
			if len(in.pending) == 1 && in.pending[0] == ansi.ESC && in.pasted == 0 {
				wait = escapeWait
			}
			late = time.After(wait)
		}
		select {
		case chunk, open := <-in.chunks:
			if !open {
				in.ended()
				return 0, io.EOF
			}
			in.pending = append(in.pending, chunk...)
		case <-late:
			unfinished := in.pending
			if in.pending = nil; len(unfinished) == 1 && unfinished[0] == ansi.ESC {
				return copy(p, unfinished), nil
			}
		case <-in.ctx.Done():
			return 0, io.EOF
		}
	}
}

// take moves whole units from pending to p.
func (in *Input) take(p []byte) (n int) {
	for len(in.pending) > 0 {
		size := unit(in.pending)
		if size == 0 || n+size > len(p) {
			break
		}
		next := in.pending[:size]
		in.pending = in.pending[size:]
		switch {
		case string(next) == ansi.BracketedPasteEnd:
			in.pasted = 0
		case in.pasted > longestPaste:
			continue
		case in.pasted > 0, string(next) == ansi.BracketedPasteStart:
			in.pasted += size
		}
		n += copy(p[n:], next)
		if size == 1 && next[0] == ansi.ESC {
			// Alone at the end of a read, it is the Esc key and not Alt with the next.
			break
		}
	}
	return n
}

// unit returns the length of the character or sequence that b starts with, or 0 if it is unfinished.
func unit(b []byte) int {
	switch {
	case b[0] != ansi.ESC && !utf8.FullRune(b), b[0] == ansi.ESC && len(b) == 1:
		return 0
	case b[0] != ansi.ESC:
		_, size := utf8.DecodeRune(b)
		return size
	case b[1] == 'O':
		return whole(b, 3)
	case b[1] != '[':
		return 1
	case len(b) > 2 && b[2] == 'M':
		return whole(b, 6) // an X10 mouse report
	}
	for i := 2; i < len(b); i++ {
		if b[i] == ansi.ESC {
			return i
		}
		if b[i] >= '@' || b[i] < ' ' || i == longestSequence {
			return i + 1
		}
	}
	return 0
}

func whole(b []byte, size int) int {
	if len(b) < size {
		return 0
	}
	return size
}
