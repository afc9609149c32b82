package ssh

import (
	"context"
	"errors"
	"image"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"
	"github.com/charmbracelet/x/ansi"
	gossh "golang.org/x/crypto/ssh"

	"jadewar/internal/base/crash"
	"jadewar/internal/base/i18n"
	"jadewar/internal/base/locale"
	"jadewar/internal/base/text"
	"jadewar/internal/server/hall"
	"jadewar/table"
	"jadewar/tui"
)

// The most of a window that is drawn in, before the code and after it. Each cell costs the host some 40 bytes.
var loginWindow, tableWindow = image.Pt(132, 50), image.Pt(320, 120)

// errGone ends a visit whose guest has left, and needs no reason.
var errGone = errors.New("the guest has gone")

// A visit is one run of ssh: a channel, with the screens on it.
type visit struct {
	server     *Server
	link       *link
	conn       gossh.Conn
	key        string          // the token for the ssh key that was proved, if any
	ctx        context.Context // its cause is why the visit ended
	end        context.CancelCauseFunc
	late       *time.Timer
	admitted   chan struct{} // closed when it is let in
	showing    sync.Mutex    // held while its screens run
	typed      atomic.Bool
	seat       atomic.Pointer[seat]
	liveness   liveness
	language   string // as the screens last set it
	home, name string // of a club's member, once they are let in

	// Guarded by the server's lock.
	role  role
	token string
}

func (v *visit) host() string { return v.link.host() }

func (v *visit) chose(s tui.Settings) error {
	v.language = s.Language
	return nil
}

// catch runs do, and ends this visit alone if it panics.
func (v *visit) catch(do func()) {
	if err := crash.Catch(do); err != nil {
		v.server.dismiss(v, err)
	}
}

func (v *visit) serve(session ssh.Session) {
	v.showing.Lock()
	defer v.showing.Unlock()
	v.catch(func() { v.show(session) })
}

func (v *visit) show(session ssh.Session) {
	_, windows, hasPty := session.Pty()
	if session.RawCommand() != "" && v.server.club != nil {
		v.command(session)
		return
	}
	if session.RawCommand() != "" {
		wish.Fatalln(session, "jadewar offers only the game: run ssh with no command")
		return
	}
	if !hasPty {
		wish.Fatalln(session, "jadewar needs a terminal: try ssh -t")
		return
	}
	sizes := make(chan image.Point, 1)
	go v.catch(func() { v.resize(windows, sizes) })
	go v.catch(v.keepAlive)

	options := tui.Options{Desk: tui.Desk{Join: v.enter, SaveSettings: v.chose}, Join: &tui.Invitation{Seat: table.AnySeat}}
	if v.server.club != nil {
		options = v.clubOptions()
	}
	terminal := tui.Terminal{In: keyboard{session, v}, Out: timedWriter{session, v}, Env: session.Environ(), Sizes: sizes}
	failure := tui.Run(v.ctx, terminal, options)
	if s := v.seat.Load(); s != nil {
		s.Close()
	} else {
		v.server.log.Refused(v.link.RemoteAddr(), "", table.AnySeat, context.Cause(v.ctx))
	}
	if failure != nil {
		v.server.dismiss(v, failure)
	}
	v.server.dismiss(v, errGone)

	_, _ = io.WriteString(session, v.farewell(locale.Env(terminal.Env).Language(v.language)))
	if failure != nil {
		_ = session.Exit(1)
	}
}

// farewell is what stays on the guest's normal screen: why the visit ended, and how to come back.
func (v *visit) farewell(language i18n.Language) string {
	const longest = 1000
	why, word := context.Cause(v.ctx), ""
	if s := v.seat.Load(); s != nil {
		// The table's reason says more than the server's, which closes just after it.
		word = s.word
		if s.ending() != nil {
			why = s.ending()
		}
	}
	if v.server.club != nil {
		why = hall.InClubWords(why)
	}
	var lines strings.Builder
	if !errors.Is(why, errGone) {
		lines.WriteString("jadewar: " + text.Clean(language.Error(why), longest) + "\n")
	}
	if word != "" && v.server.club != nil {
		lines.WriteString(language.T("Your ssh has no key, so to come back you will need this word:") + "\n" + word + "\n")
	} else if word != "" && !errors.Is(why, table.ErrLeft) && !errors.Is(why, table.ErrSeatLost) {
		lines.WriteString(language.T("To get your seat back, you will need this word:") + " " + word + "\n")
	}
	return lines.String()
}

// resize keeps the latest size in sizes. The session stalls unless its windows are read to the end.
func (v *visit) resize(windows <-chan ssh.Window, sizes chan image.Point) {
	most, admitted := loginWindow, v.admitted
	var window ssh.Window
	for open := true; open; {
		select {
		case next, more := <-windows:
			open = more
			if more {
				window = next
			}
		case <-admitted:
			most, admitted = tableWindow, nil
		}
		select {
		case <-sizes:
		default:
		}
		sizes <- image.Pt(min(window.Width, most.X), min(window.Height, most.Y))
	}
}

// keyboard notes that a person has typed, as opposed to their terminal's reports.
type keyboard struct {
	io.Reader
	visit *visit
}

func (k keyboard) Read(p []byte) (int, error) {
	n, err := k.Reader.Read(p)
	if n > 0 && p[0] != ansi.ESC {
		k.visit.typed.Store(true)
	}
	return n, err
}
