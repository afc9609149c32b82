// Package console is the terminal driver. It wraps the root model, and does the input and output that Bubble Tea v1
// gets wrong or leaves out: whole escape sequences, the cursor's position, and no wake-ups while idle.
// No screen knows about it. Start reading at [Run].
package console

import (
	"bytes"
	"context"
	"io"
	"time"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"jadewar/internal/base/crash"
)

const (
	// escapeWait is how long a lone escape may be the start of a sequence.
	escapeWait = 30 * time.Millisecond
	// sequenceWait is how long the rest of a sequence that has begun may take.
	sequenceWait = time.Second
	// LongestPaste is how many bytes of a paste are passed on. Only the text of a position comes near it.
	LongestPaste = 64 << 10
	// longestRead is one less than Bubble Tea's buffer, which when full makes it wait for more.
	longestRead = 255
)

// Input hands Bubble Tea whole ASCII keys and mouse reports only. Left alone,
// Bubble Tea takes a report cut in two for typing, and on Windows decodes UTF-8
// in the ANSI code page. The rest goes to Send, in its place among the keys.
type Input struct {
	// Send must be set before the first Read.
	Send func(tea.Msg)

	ctx     context.Context
	chunks  chan []byte
	pending []byte
	pasting bool
	paste   []byte
	ended   func(crashed error)
}

// NewInput starts reading a terminal, and calls ended when it has no more to give.
// Reading stops with ctx, once the terminal's Read has returned.
func NewInput(ctx context.Context, terminal io.Reader, ended func(crashed error)) *Input {
	in := &Input{ctx: ctx, chunks: make(chan []byte), ended: ended}
	go func() {
		defer close(in.chunks)
		in.catch(func() { in.pump(terminal) })
	}()
	return in
}

func (in *Input) catch(do func()) {
	if err := crash.Catch(do); err != nil {
		in.ended(err)
	}
}

func (in *Input) pump(terminal io.Reader) {
	buffer := make([]byte, 4096)
	for {
		n, err := terminal.Read(buffer)
		select {
		case in.chunks <- bytes.Clone(buffer[:n]):
		case <-in.ctx.Done():
			return
		}
		if err != nil {
			return
		}
	}
}

func (in *Input) Read(p []byte) (n int, err error) {
	in.catch(func() { n = in.await(p[:min(len(p), longestRead)]) })
	if n == 0 {
		return 0, io.EOF
	}
	return n, nil
}

// await waits for something to put in p, and returns 0 if nothing will come.
func (in *Input) await(p []byte) int {
	for {
		if n := in.take(p); n > 0 {
			return n
		}
		var late <-chan time.Time
		keySize := ambiguousKey(in.pending)
		switch {
		case len(in.pending) == 0 || in.pasting:
		case keySize > 0:
			late = time.After(escapeWait)
		default:
			late = time.After(sequenceWait)
		}
		select {
		case chunk, open := <-in.chunks:
			if !open {
				in.ended(nil)
				return 0
			}
			in.pending = append(in.pending, chunk...)
		case <-late:
			if keySize > 0 {
				key := in.pending[:keySize]
				in.pending = in.pending[keySize:]
				return copy(p, key)
			}
			in.pending = nil
		case <-in.ctx.Done():
			return 0
		}
	}
}

// take moves whole units from pending to p.
func (in *Input) take(p []byte) (n int) {
	for len(in.pending) > 0 {
		size := unit(in.pending)
		if size == 0 {
			in.pending = shorten(in.pending)
			break
		}
		next := in.pending[:size]
		key := forBubbleTea(next)
		ours := key == nil || in.pasting && string(next) != "\x03"
		// What is sent must wait until Bubble Tea has had the keys before it.
		if ours && n > 0 || !ours && n+len(key) > len(p) {
			break
		}
		in.pending = in.pending[size:]
		if ours {
			in.interpret(next)
			continue
		}
		n += copy(p[n:], key)
		if string(next) == "\x1b" {
			// Alone at the end of a read, it is the Esc key and not Alt with the next.
			break
		}
	}
	return n
}

func (in *Input) interpret(unit []byte) {
	switch {
	case string(unit) == ansi.BracketedPasteStart:
		in.pasting = true
	case string(unit) == ansi.BracketedPasteEnd:
		in.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: bytes.Runes(bytes.ToValidUTF8(in.paste, nil)), Paste: true})
		in.pasting, in.paste = false, nil
	case in.pasting:
		if len(in.paste) < LongestPaste {
			in.paste = append(in.paste, unit...)
		}
	case len(unit) > longestSequence:
		// This is no key or report that is of use here.
	case bytes.HasPrefix(unit, []byte(backgroundReport)):
		if background := parseBackground(unit); background != Unknown {
			in.Send(background)
		}
	default:
		typed, alt := bytes.CutPrefix(unit, []byte{ansi.ESC})
		if char, size := utf8.DecodeRune(typed); char != utf8.RuneError && size > 1 && size == len(typed) {
			in.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{char}, Alt: alt})
		}
	}
}
