package ssh

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"errors"
	"io"
	"log/slog"
	stdnet "net"

	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"

	"jadewar/internal/base/i18n"
	"jadewar/internal/base/locale"
	"jadewar/internal/base/passphrase"
	"jadewar/internal/base/text"
	"jadewar/internal/refusal"
	"jadewar/internal/server/club"
	"jadewar/internal/server/club/store"
	"jadewar/internal/server/guestlog"
	"jadewar/net"
	"jadewar/table"
	"jadewar/tui"
)

// A Club is a club together with what the ssh server needs in order to serve its members.
type Club struct {
	*club.Club
	// Verify checks a code or a word with isCorrect, and limits how fast one address can make wrong attempts.
	Verify func(from stdnet.Addr, isCorrect func() bool) error
	// Desk returns the services and the settings for the screens of a member whose files are in dir.
	Desk func(dir string) (tui.Desk, tui.Settings)
}

var (
	errClubLogin = refusal.New("club-login",
		"wrong code or word: a new member gives the club's code and a name, and a member their word")
	errNoClientKey = refusal.New("no-key",
		"commands need an ssh key that the club knows: first come once with that key, and no command")
)

// maxCommandBytes is the size in bytes of the longest command that is passed to the club.
const maxCommandBytes = 8 << 10

// memberWordParts is the length, in parts, of the word that identifies a member who has no ssh key.
const memberWordParts = 3

var errLongCommand = refusal.New("long-command", "the command is too long: the limit is 8 KiB")

// ServeClub starts serving a club on a listener, which the server closes when it stops. The logger may be nil.
func ServeClub(listener stdnet.Listener, key KeySource, c Club, logger *slog.Logger) (*Server, error) {
	s := &Server{club: &c, limits: defaultLimits, log: guestlog.New(logger, "ssh")}
	s.limits.players = store.MaxMembers
	err := s.start(listener, key)
	if err != nil {
		_ = listener.Close()
		return nil, err
	}
	return s, nil
}

// serveCommand runs the correspondence command that the client gave on its command line, and prints the result.
func (sess *session) serveCommand(channel ssh.Session) {
	output, err := sess.runCommand(channel.RawCommand())
	if err != nil {
		sess.server.log.Refused(sess.connection.RemoteAddr(), "", table.AnySeat, err)
		var language i18n.Language
		if _, _, onTerminal := channel.Pty(); onTerminal {
			language = locale.Env(channel.Environ()).Language("")
		}
		wish.Fatalln(channel, "jadewar: "+text.Clean(language.TranslateError(err), maxErrorLength))
		return
	}
	_, _ = io.WriteString(channel, output)
}

func (sess *session) runCommand(line string) (string, error) {
	switch {
	case len(line) > maxCommandBytes:
		return "", errLongCommand
	case sess.keyToken == "":
		return "", errNoClientKey
	}
	return sess.server.club.Command(sess.keyToken, line)
}

// clubOptions returns the options for the screens. A member whose key the club knows goes straight to the hall, and
// anyone else starts at the login screen.
func (sess *session) clubOptions() tui.Options {
	options := tui.Options{
		Desk: tui.Desk{Join: sess.logInToClub, Member: sess.memberDesk},
		Join: &tui.Invitation{Club: true},
	}
	if sess.keyToken != "" && sess.server.club.Knows(sess.keyToken) {
		arrival := net.Arrival{Guest: table.Guest{Token: sess.keyToken}}
		options.Sitting, options.Warning = sess.admitMember(arrival, "")
	}
	return options
}

// logInToClub handles the login screen, where a newcomer types the club's code and a name, or a member types a word.
func (sess *session) logInToClub(_ context.Context, form tui.Invitation) (_ *tui.Sitting, err error) {
	defer func() { sess.server.log.Refused(sess.connection.RemoteAddr(), form.Name, table.AnySeat, err) }()
	c := sess.server.club
	word := passphrase.Normalise(form.Word)
	code := passphrase.Normalise(form.Code)
	codes, _ := c.Codes("") // With no token, this gives only the current code, or none if the database fails.
	err = c.Verify(sess.connection.RemoteAddr(), func() bool {
		if word != "" {
			return c.KnowsWord(word)
		}
		return len(codes) > 0 && hmac.Equal([]byte(code), []byte(passphrase.Normalise(codes[0])))
	})
	if errors.Is(err, net.ErrCode) {
		return nil, errClubLogin
	}
	if err != nil {
		return nil, err
	}
	arrival := net.Arrival{Guest: table.Guest{Name: form.Name}, Word: word}
	if word == "" {
		arrival.Code = codes[0]
	}
	// A member who has no ssh key is identified by a word instead.
	newWord := ""
	switch {
	case sess.keyToken != "":
		arrival.Token = sess.keyToken
	case word != "" && c.Knows(club.WordToken(word)):
		arrival.Token = club.WordToken(word)
	default:
		newWord = passphrase.New(memberWordParts)
		arrival.Token = club.WordToken(passphrase.Normalise(newWord))
	}
	return sess.admitMember(arrival, newWord)
}

// admitMember lets a member into the club. If newWord is not empty, it is shown to them so that they can come back.
func (sess *session) admitMember(arrival net.Arrival, newWord string) (*tui.Sitting, error) {
	s := sess.server
	s.joinMu.Lock()
	defer s.joinMu.Unlock()
	arrival.From = sess.connection.RemoteAddr()
	arrival.Session = rand.Text()
	inner, err := s.club.Admit(arrival)
	if err != nil {
		return nil, err
	}
	dir, name, err := s.club.Home(arrival.Token)
	if err != nil {
		inner.Close()
		return nil, err
	}
	if err := s.admit(sess, player, arrival.Token); err != nil {
		inner.Close()
		return nil, err
	}
	sess.memberDir = dir
	sess.memberName = name
	// After a stall the member is admitted again by their token alone.
	arrival.Returning = true
	arrival.Code = ""
	arrival.Word = ""
	rejoin := func() (table.Seat, error) { return s.club.Admit(arrival) }
	return &tui.Sitting{Club: sess.newSeat(inner, newWord, rejoin), Word: newWord}, nil
}

// memberDesk returns the services and the settings for the screens of the member who has logged in.
func (sess *session) memberDesk() (tui.Desk, tui.Settings) {
	desk, settings := sess.server.club.Desk(sess.memberDir)
	save := desk.SaveSettings
	desk.SaveSettings = func(s tui.Settings) error {
		sess.language = s.Language
		return save(s)
	}
	settings.Name = sess.memberName
	sess.language = settings.Language
	return desk, settings
}
