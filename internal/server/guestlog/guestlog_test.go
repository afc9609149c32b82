package guestlog

import (
	"io"
	"log/slog"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"jadewar/table"
)

var from = &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1), Port: 9}

func TestARefusalIsOneLineWithNoArguments(t *testing.T) {
	var out strings.Builder
	log := New(slog.New(slog.NewTextHandler(&out, nil)), "tls")
	log.Refused(from, "a\nmsg=came \"\x1b[2J", 2, table.ErrSeatTaken.With("2", "MARSHAL"))
	log.Refused(from, "", table.AnySeat, io.EOF)
	_, got, _ := strings.Cut(out.String(), " ")
	want := `level=WARN msg=refused via=tls name="a msg=came \"" ` +
		`seat=2 address=192.0.2.1:9 reason=seat-taken unlogged=0` + "\n"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFloodOfRefusalsIsCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		log := New(slog.New(slog.NewTextHandler(&out, nil)), "tls")
		for range refusalBurst + 1000 {
			log.Refused(from, "", table.AnySeat, table.ErrFull)
		}
		time.Sleep(refusalInterval + time.Second)
		log.Refused(from, "", table.AnySeat, table.ErrFull)
		if got := out.String(); strings.Count(got, "\n") != refusalBurst+1 ||
			!strings.HasSuffix(got, "unlogged=1000\n") {
			t.Errorf("got:\n%s", got)
		}
	})
}
