//go:build unix

package console

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/creack/pty"
)

func TestASignalThatComesBeforeWatchIsKept(t *testing.T) {
	master, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = tty.Close(), master.Close() })
	output := NewOutput(io.Discard, func(err error) { t.Error(err) })
	defer output.Close()
	local, err := OpenLocal(tty, output)
	if err != nil {
		t.Fatal(err)
	}
	defer local.Close()

	// SIGCONT stands in for SIGTSTP, which would stop this process if it were not caught.
	delivered := make(chan os.Signal, 1)
	signal.Notify(delivered, syscall.SIGCONT)
	defer signal.Stop(delivered)
	if err := syscall.Kill(os.Getpid(), syscall.SIGCONT); err != nil {
		t.Fatal(err)
	}
	<-delivered

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var got tea.Msg
	local.Watch(ctx, func(msg tea.Msg) {
		got = msg
		cancel()
	})
	if got != (Continued{}) {
		t.Errorf("Watch sent %#v", got)
	}
}
