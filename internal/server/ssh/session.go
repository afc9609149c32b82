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

// These are the largest windows that are drawn, before and after login. Each cell costs the host about 40 bytes.
var (
	maxLoginWindow = image.Pt(132, 50)
	maxTableWindow = image.Pt(320, 120)
)

// maxErrorLength is the most characters of an error that are printed for a guest.
const maxErrorLength = 1000

// errGuestLeft ends a session whose guest has left. It is never shown.
var errGuestLeft = errors.New("the guest has gone")

// A session is one ssh channel, with the screens that run on it.
type session struct {
	server     *Server
	connection *connection
	sshConn    gossh.Conn
	keyToken   string          // the token of the ssh key that the client proved, or ""
	ctx        context.Context // Its cause is the reason why the session ended.
	cancel     context.CancelCauseFunc
	loginTimer *time.Timer   // This dismisses the session if it has not logged in.
	admitted   chan struct{} // This is closed when the session has logged in.
	screensMu  sync.Mutex    // This is held while the screens run.
	typed      atomic.Bool   // The guest has pressed a key.
	seat       atomic.Pointer[seat]
	liveness   liveness
	language   string // the language that was last chosen in the screens

	// These are set when a club's member has logged in.
	memberDir  string
	memberName string

	// These are guarded by the server's mu.
	role  role
	token string
}

func (sess *session) host() string { return sess.connection.host() }

func (sess *session) setLanguage(s tui.Settings) error {
	sess.language = s.Language
	return nil
}

// catch calls do. If that panics, it ends this session and no other.
func (sess *session) catch(do func()) {
	if err := crash.Catch(do); err != nil {
		sess.server.dismiss(sess, err)
	}
}

func (sess *session) serve(channel ssh.Session) {
	sess.screensMu.Lock()
	defer sess.screensMu.Unlock()
	sess.catch(func() { sess.runScreens(channel) })
}

// runScreens runs the screens until the session ends, or else runs or refuses the command that the client gave.
func (sess *session) runScreens(channel ssh.Session) {
	_, windows, hasPty := channel.Pty()
	if channel.RawCommand() != "" && sess.server.club != nil {
		sess.serveCommand(channel)
		return
	}
	if channel.RawCommand() != "" {
		wish.Fatalln(channel, "jadewar offers only the game: run ssh with no command")
		return
	}
	if !hasPty {
		wish.Fatalln(channel, "jadewar needs a terminal: try ssh -t")
		return
	}
	sizes := make(chan image.Point, 1)
	go sess.catch(func() { sess.forwardSizes(windows, sizes) })
	go sess.catch(sess.keepAlive)

	options := tui.Options{
		Desk: tui.Desk{Join: sess.logInToTable, SaveSettings: sess.setLanguage},
		Join: &tui.Invitation{Seat: table.AnySeat},
	}
	if sess.server.club != nil {
		options = sess.clubOptions()
	}
	terminal := tui.Terminal{
		In:    typingDetector{Reader: channel, session: sess},
		Out:   timedWriter{Writer: channel, session: sess},
		Env:   channel.Environ(),
		Sizes: sizes,
	}
	failure := tui.Run(sess.ctx, terminal, options)
	if s := sess.seat.Load(); s != nil {
		s.Close()
	} else {
		// The guest never logged in. The reason is logged if it is a refusal, such as running out of time.
		sess.server.log.Refused(sess.connection.RemoteAddr(), "", table.AnySeat, context.Cause(sess.ctx))
	}
	if failure != nil {
		sess.server.dismiss(sess, failure)
	}
	// Only a session's first reason counts, so this has no effect if it was dismissed already.
	sess.server.dismiss(sess, errGuestLeft)

	_, _ = io.WriteString(channel, sess.exitMessage(locale.Env(terminal.Env).Language(sess.language)))
	if failure != nil {
		_ = channel.Exit(1)
	}
}

// exitMessage returns the text that is left on the guest's terminal: why the session ended, and how to come back.
func (sess *session) exitMessage(language i18n.Language) string {
	reason := context.Cause(sess.ctx)
	word := ""
	if s := sess.seat.Load(); s != nil {
		word = s.word
		// The table's reason says more than that of the server, which closes just after the table.
		if end := s.end(); end != nil {
			reason = end
		}
	}
	atClub := sess.server.club != nil
	if atClub {
		reason = hall.RewordForClub(reason)
	}
	var lines strings.Builder
	if !errors.Is(reason, errGuestLeft) {
		lines.WriteString("jadewar: " + text.Clean(language.TranslateError(reason), maxErrorLength) + "\n")
	}
	switch {
	case word == "":
	case atClub:
		lines.WriteString(language.T("Your ssh has no key, so to come back you will need this word:") + "\n")
		lines.WriteString(word + "\n")
	case !errors.Is(reason, table.ErrLeft) && !errors.Is(reason, table.ErrSeatLost):
		lines.WriteString(language.T("To get your seat back, you will need this word:") + " " + word + "\n")
	}
	return lines.String()
}

// forwardSizes keeps the latest window size in sizes, limited to the largest that the session may use.
// It reads windows until that is closed, because the ssh library would otherwise block.
func (sess *session) forwardSizes(windows <-chan ssh.Window, sizes chan image.Point) {
	maxSize := maxLoginWindow
	admitted := sess.admitted
	var window ssh.Window
	for open := true; open; {
		select {
		case next, more := <-windows:
			open = more
			if more {
				window = next
			}
		case <-admitted:
			maxSize = maxTableWindow
			admitted = nil // A closed channel would be ready for ever.
		}
		// Discard a size that the screens have not read yet.
		select {
		case <-sizes:
		default:
		}
		sizes <- image.Pt(min(window.Width, maxSize.X), min(window.Height, maxSize.Y))
	}
}

// A typingDetector sets its session's typed flag when a person presses a key. It ignores input that starts with an
// escape, because terminals send such reports by themselves.
type typingDetector struct {
	io.Reader
	session *session
}

func (k typingDetector) Read(p []byte) (int, error) {
	n, err := k.Reader.Read(p)
	if n > 0 && p[0] != ansi.ESC {
		k.session.typed.Store(true)
	}
	return n, err
}
