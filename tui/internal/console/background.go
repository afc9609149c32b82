package console

import (
	"bytes"
	"io"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/lucasb-eyer/go-colorful"
)

// A Background is what is known of a terminal's background. It is also the message for a terminal's answer.
type Background int

// These are the backgrounds.
const (
	Unknown Background = iota
	Dark
	Light
)

const (
	backgroundReport = "\x1b]11;"
	// answerWait is enough for a terminal on this machine, and too short to notice.
	answerWait = 50 * time.Millisecond
)

// AskBackground asks the terminal for its background, before the first Read. It waits briefly for
// the answer, so that the first frame has the right colours, and so that a quick exit leaves nothing for the shell to
// read. An answer that comes later is still used.
func (in *Input) AskBackground(terminal io.Writer) {
	_, _ = io.WriteString(terminal, ansi.RequestBackgroundColor)
	timeout := time.After(answerWait)
	for len(in.pending) < LongestPaste && !bytes.Contains(in.pending, []byte(backgroundReport)) {
		select {
		case chunk, open := <-in.chunks:
			if !open {
				return
			}
			in.pending = append(in.pending, chunk...)
		case <-timeout:
			return
		}
	}
}

func parseBackground(report []byte) Background {
	parsed := ansi.XParseColor(strings.TrimRight(string(report[len(backgroundReport):]), "\a\x1b\\"))
	if parsed == nil {
		return Unknown
	}
	colour, _ := colorful.MakeColor(parsed)
	const midGrey = 0.5
	if lightness, _, _ := colour.Lab(); lightness < midGrey {
		return Dark
	}
	return Light
}

// BackgroundOf reads the variable COLORFGBG, which some terminals set to two colour numbers.
func BackgroundOf(colorFGBG string) Background {
	switch colorFGBG[strings.LastIndexByte(colorFGBG, ';')+1:] {
	case "0", "8":
		return Dark
	case "7", "15":
		return Light
	}
	return Unknown
}
