package console

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

// A plainTerminal is an emulated terminal that has no alternate screen.
type plainTerminal struct {
	*vt.Emulator
	received strings.Builder
}

func (p *plainTerminal) Write(data []byte) (int, error) {
	p.received.Write(data)
	ignore := strings.NewReplacer(ansi.SetModeAltScreenSaveCursor, "", ansi.ResetModeAltScreenSaveCursor, "")
	return p.Emulator.Write([]byte(ignore.Replace(string(data))))
}

func TestThePictureIsErasedWhereThereIsNoAlternateScreen(t *testing.T) {
	terminal := &plainTerminal{Emulator: vt.NewEmulator(20, 3)}
	output := &Output{terminal: terminal, next: Picture{Lines: "MARSHAL\nGENERAL\nFLAG"}}
	output.Enter()
	terminal.received.Reset()
	output.paint()
	output.Forget()
	output.paint()
	if !strings.Contains(terminal.String(), "FLAG") {
		t.Fatalf("the terminal shows %q", terminal.String())
	}
	// Both suspending and closing end with this call.
	output.leave()
	if strings.TrimSpace(terminal.String()) != "" {
		t.Errorf("the terminal still shows %q", terminal.String())
	}
	if strings.Contains(terminal.received.String(), ansi.EraseEntireScreen) {
		t.Error("the picture was erased in a way that copies it to the scrollback")
	}
}

func TestTheSimplestMouseModeIsAskedForFirst(t *testing.T) {
	on := string(appendChanges(nil, nil, Picture{Mouse: true}))
	if !strings.Contains(on, "\x1b[?1000h\x1b[?1002h\x1b[?1003h") {
		t.Errorf("the mouse is turned on with %q", on)
	}
	for _, mode := range []string{"1000", "1002", "1003", "1006"} {
		if !strings.Contains(leaveScreen, "\x1b[?"+mode+"l") {
			t.Errorf("mode %s is left on", mode)
		}
	}
}
