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
	// maxReadSize is one less than the size of Bubble Tea's buffer. After a full buffer, Bubble Tea waits for more.
	maxReadSize = 255
	ctrlC       = "\x03"
)

// Input is the reader from which Bubble Tea reads. It passes on only complete ASCII keys and mouse reports, because
// Bubble Tea mistakes half of a report for typing, and on Windows decodes UTF-8 in the ANSI code page. Input decodes
// everything else itself, and gives it to Send in the order in which it arrived.
type Input struct {
	// Send must be set before the first Read.
	Send func(tea.Msg)

	ctx     context.Context
	chunks  chan []byte
	pending []byte
	pasting bool
	paste   []byte
	onEnd   func(crashed error)
}

// NewInput starts reading a terminal, and calls onEnd when the input ends or reading it panics.
// Reading stops with ctx, once the terminal's Read has returned.
func NewInput(ctx context.Context, terminal io.Reader, onEnd func(crashed error)) *Input {
	in := &Input{ctx: ctx, chunks: make(chan []byte), onEnd: onEnd}
	go func() {
		defer close(in.chunks)
		in.catch(func() { in.pump(terminal) })
	}()
	return in
}

func (in *Input) catch(do func()) {
	if err := crash.Catch(do); err != nil {
		in.onEnd(err)
	}
}

func (in *Input) pump(terminal io.Reader) {
	const bufferSize = 4096
	buffer := make([]byte, bufferSize)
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
	in.catch(func() { n = in.await(p[:min(len(p), maxReadSize)]) })
	if n == 0 {
		return 0, io.EOF
	}
	return n, nil
}

// await waits until it can put some input in p, and returns its length. It returns 0 when the input has ended.
func (in *Input) await(p []byte) int {
	for {
		if n := in.take(p); n > 0 {
			return n
		}
		var timeout <-chan time.Time
		keySize := ambiguousKey(in.pending)
		switch {
		case len(in.pending) == 0 || in.pasting:
		case keySize > 0:
			timeout = time.After(escapeWait)
		default:
			timeout = time.After(sequenceWait)
		}
		select {
		case chunk, open := <-in.chunks:
			if !open {
				in.onEnd(nil)
				return 0
			}
			in.pending = append(in.pending, chunk...)
		case <-timeout:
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

// take moves complete units from pending to p. A unit is one key, character or report.
func (in *Input) take(p []byte) (n int) {
	for len(in.pending) > 0 {
		size := unitLength(in.pending)
		if size == 0 {
			in.pending = shorten(in.pending)
			break
		}
		next := in.pending[:size]
		key := forBubbleTea(next)
		// Ctrl-C gets through even during a paste, so that a paste that never ends cannot trap the player.
		decodedHere := key == nil || in.pasting && string(next) != ctrlC
		// A unit that is decoded here must wait until Bubble Tea has read the keys before it.
		if decodedHere && n > 0 || !decodedHere && n+len(key) > len(p) {
			break
		}
		in.pending = in.pending[size:]
		if decodedHere {
			in.interpret(next)
			continue
		}
		n += copy(p[n:], key)
		if string(next) == "\x1b" {
			// The read must end here. Otherwise Bubble Tea would take the escape and the next key for Alt and that key.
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
		in.pasting = false
		in.paste = nil
	case in.pasting:
		if len(in.paste) < LongestPaste {
			in.paste = append(in.paste, unit...)
		}
	case len(unit) > maxSequenceLength:
		// No key or report that the screens use is this long.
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
