package console

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// reads returns what Bubble Tea would get: each read, and in angle brackets each message.
func reads(t *testing.T, terminal io.Reader) (all []string) {
	in := NewInput(t.Context(), terminal, func(crashed error) {
		if crashed != nil {
			t.Error(crashed)
		}
	})
	in.Send = func(msg tea.Msg) { all = append(all, fmt.Sprintf("<%v>", msg)) }
	in.AskBackground(io.Discard)
	for {
		// On Windows, Bubble Tea reads through a buffer of this size.
		var buffer [4096]byte
		n, err := in.Read(buffer[:])
		if err != nil {
			return all
		}
		all = append(all, string(buffer[:n]))
	}
}

// typed is a terminal that sends each burst whole, and then pauses.
func typed(bursts ...string) io.Reader {
	terminal, keyboard := io.Pipe()
	go func() {
		for _, burst := range bursts {
			_, _ = io.WriteString(keyboard, burst)
			time.Sleep(sequenceWait / 2)
		}
		_ = keyboard.Close()
	}()
	return terminal
}

func TestNoReadEndsInsideAReportOrHoldsUTF8(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		burst := strings.Repeat(strings.Repeat("\x1b[<32;31;12M", 30)+"好", 20)
		for _, terminal := range []io.Reader{strings.NewReader(burst), iotest.OneByteReader(strings.NewReader(burst))} {
			all := reads(t, terminal)
			for _, read := range all {
				if read != "<好>" &&
					(len(read) > maxReadSize || !strings.HasSuffix(read, "M") || strings.Contains(read, "好")) {
					t.Fatalf("a read of %q", read)
				}
			}
			if strings.ReplaceAll(strings.Join(all, ""), "<好>", "好") != burst {
				t.Error("bytes were lost")
			}
		}
	})
}

func TestWhatBubbleTeaGets(t *testing.T) {
	dark, light := fmt.Sprintf("<%v>", Dark), fmt.Sprintf("<%v>", Light)
	for name, c := range map[string]struct{ bursts, want []string }{
		"Esc, and then a key":  {[]string{"\x1b", "f"}, []string{"\x1b", "f"}},
		"Alt and a key":        {[]string{"\x1bf", "\x1bé", "\x1b\r"}, []string{"\x1bf", "<alt+é>", "\x1b\r"}},
		"Alt and an arrow":     {[]string{"\x1b\x1b[D"}, []string{"\x1b\x1b[D"}},
		"Esc twice":            {[]string{"\x1b\x1b", "a"}, []string{"\x1b", "\x1b", "a"}},
		"Esc and a click":      {[]string{"\x1b\x1b[<0;1;1M"}, []string{"\x1b", "\x1b[<0;1;1M"}},
		"a slow paste":         {[]string{"a\x1b[200~张\r", "", "", "", "q\x1b[201~b"}, []string{"a", "<[张\rq]>", "b"}},
		"Ctrl-C in a paste":    {[]string{"\x1b[200~q\x03"}, []string{"\x03"}},
		"keys round an answer": {[]string{"a\x1b]11;rgb:ffff/ffff/dddd\x1b\\b"}, []string{"a", light, "b"}},
		"a late, cut answer":   {[]string{"a", "\x1b]1", "1;rgb:00/00/30\a"}, []string{"a", dark}},
		"a senseless answer":   {[]string{"\x1b]11;quit\ab"}, []string{"b"}},
		"bytes of GBK":         {[]string{"\xc4\xe3a"}, []string{"a"}},
	} {
		synctest.Test(t, func(t *testing.T) {
			if got := reads(t, typed(c.bursts...)); !slices.Equal(got, c.want) {
				t.Errorf("%s: got %q, want %q", name, got, c.want)
			}
		})
	}
}

func TestAnEndlessPasteIsCutShort(t *testing.T) {
	got := reads(t, strings.NewReader("\x1b[200~"+strings.Repeat("a", 1<<20)+"\x1b[201~b"))
	if len(got) != 2 || len(got[0]) > LongestPaste+20 || got[1] != "b" {
		t.Errorf("%d reads, the first of %d bytes", len(got), len(got[0]))
	}
}
