package console

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
)

func reads(t *testing.T, terminal io.Reader) (all []string) {
	in := NewInput(t.Context(), terminal, func() {})
	for {
		var buffer [256]byte
		n, err := in.Read(buffer[:])
		if err != nil {
			return all
		}
		all = append(all, string(buffer[:n]))
	}
}

func TestNoReadEndsInsideAReportOrACharacter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		burst := strings.Repeat("\x1b[<32;31;12M好", 200)
		for _, terminal := range []io.Reader{strings.NewReader(burst), iotest.OneByteReader(strings.NewReader(burst))} {
			all := reads(t, terminal)
			for _, read := range all {
				if len(read) == 256 || !strings.HasSuffix(read, "M") && !strings.HasSuffix(read, "好") {
					t.Fatalf("a read of %q", read)
				}
			}
			if strings.Join(all, "") != burst {
				t.Error("bytes were lost")
			}
		}
	})
}

func TestEscapeIsAKeyOfItsOwn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		terminal, keyboard := io.Pipe()
		in := NewInput(t.Context(), terminal, func() {})
		go func() { _, _ = io.WriteString(keyboard, "\x1bq\x1b") }()
		for _, want := range []string{"\x1b", "q", "\x1b"} {
			var buffer [256]byte
			if n, _ := in.Read(buffer[:]); string(buffer[:n]) != want {
				t.Errorf("read %q, want %q", buffer[:n], want)
			}
		}
		_ = keyboard.Close()
	})
}

func TestAnEndlessPasteIsCutShort(t *testing.T) {
	got := strings.Join(reads(t, strings.NewReader("\x1b[200~"+strings.Repeat("a", 1<<20)+"\x1b[201~b")), "")
	if len(got) > longestPaste+20 || !strings.HasSuffix(got, "a\x1b[201~b") {
		t.Errorf("%d bytes, ending in %q", len(got), got[len(got)-10:])
	}
}
