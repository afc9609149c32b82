package console

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	tea "github.com/charmbracelet/bubbletea"
)

// A keyLog is a model that notes the name of every key until Ctrl-C.
type keyLog struct{ names []string }

func (*keyLog) Init() tea.Cmd { return nil }
func (*keyLog) View() string  { return "" }

func (l *keyLog) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	key, isKey := msg.(tea.KeyMsg)
	if !isKey {
		return l, nil
	}
	if key.Type == tea.KeyCtrlC {
		return l, tea.Quit
	}
	for _, single := range SingleKeys(key) {
		l.names = append(l.names, single.String())
	}
	return l, nil
}

// keysFrom returns the names of the keys that Bubble Tea reports for a terminal's bytes.
func keysFrom(t *testing.T, terminal io.Reader) string {
	log := &keyLog{}
	in := NewInput(t.Context(), terminal, func(error) {})
	program := tea.NewProgram(log,
		tea.WithInput(in), tea.WithOutput(io.Discard), tea.WithoutRenderer(), tea.WithoutSignalHandler())
	in.Send = program.Send
	_, err := program.Run()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(log.names, " ")
}

func TestASequenceIsAKeyOrNothing(t *testing.T) {
	long := strings.Repeat("1", 100*maxSequenceLength)
	for sequence, key := range map[string]string{
		"\x1bOH": "home", "\x1bOF": "end", "\x1bOM": "enter", "\x1bOq": "1", "\x1bOA": "up", "\x1bOP": "f1",
		"\x1b[[A": "f1", "\x1b[7$": "shift+home", "\x1b[1;5C": "ctrl+right", "\x1b[3~": "delete", "\x1b[Z": "shift+tab",

		"\x1bOE": "", "\x1bOa": "", "\x1bO2P": "", "\x1bO1;5Q": "", "\x1b[[Z": "", "\x1b[23$": "",
		"\x1b[97;5u": "", "\x1b[?1;2c": "", "\x1b[?1;2$y": "", "\x1b[<1;2X": "", "\x1b[1 2q": "", "\x1b[I": "",
		"\x1b]10;rgb:00/00/00\a": "", "\x1b]52;c;cXVpdA==\x1b\\": "", "\x1b]ltitle\x1b\\": "",
		"\x1bP>|XTerm(379)\x1b\\": "", "\x1b_Gi=1;OK\x1b\\": "", "\x1b^quit\x1b\\": "", "\x1bXquit\x1b\\": "",
		"\x1b[" + long + "q": "", "\x1b]52;" + long + "q\x1b\\": "", "\x1b]11;" + long + "q\a": "",

		// These are cut short by another key.
		"\x1b[1;\r": "enter", "\x1bO\r": "enter", "\x1bPquit\x1b[A": "up", "\x1b[1é": "é",
	} {
		want := strings.Join(strings.Fields("x "+key+" y"), " ")
		sent := "x" + sequence + "y\x03"
		synctest.Test(t, func(t *testing.T) {
			byteByByte := iotest.OneByteReader(strings.NewReader(sent))
			for _, terminal := range []io.Reader{strings.NewReader(sent), byteByByte} {
				got := keysFrom(t, terminal)
				if got != want {
					t.Errorf("%.30q: got %.50q, want %q", sequence, got, want)
				}
			}
		})
	}
}

func TestAltWithTheFirstLetterOfAReportSwallowsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		got := reads(t, typed("\x1bP", "a", "\x1b]", "b"))
		want := []string{"\x1bP", "a", "\x1b]b"}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
