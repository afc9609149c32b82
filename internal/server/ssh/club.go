package ssh

import (
	"cmp"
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
	"jadewar/internal/base/text"
	"jadewar/internal/base/words"
	"jadewar/internal/refusal"
	"jadewar/internal/server/club"
	"jadewar/internal/server/club/store"
	"jadewar/internal/server/guestlog"
	"jadewar/net"
	"jadewar/table"
	"jadewar/tui"
)

// A Club is one that members reach by ssh.
type Club struct {
	*club.Club
	// Guess judges a code or a word that was typed at an address, slowly if it is wrong.
	Guess func(from stdnet.Addr, right func() bool) error
	// Desk returns what the screens keep in a member's directory, and their settings.
	Desk func(dir string) (tui.Desk, tui.Settings)
}

var (
	errClubLogin = refusal.New("club-login", "wrong code or word: a new member gives the club's code and a name, and a member their word")
	errKeyless   = refusal.New("no-key", "commands need an ssh key that the club knows: first come once with that key, and no command")
)

// longestCommand is the size in bytes of the longest command that is passed to the club.
const longestCommand = 8 << 10

var errLongCommand = refusal.New("long-command", "the command is too long: the limit is 8 KiB")

// ServeClub is Serve for a club.
func ServeClub(listener stdnet.Listener, key KeySource, c Club, logger *slog.Logger) (*Server, error) {
	s := &Server{club: &c, limits: usualLimits, log: guestlog.New(logger, "ssh")}
	s.limits.players = store.MostMembers
	err := s.start(listener, key)
	if err != nil {
		_ = listener.Close()
		return nil, err
	}
	return s, nil
}

// command runs one of the club's commands for correspondence.
func (v *visit) command(session ssh.Session) {
	const longest = 1000
	said, err := v.runCommand(session.RawCommand())
	if err != nil {
		v.server.log.Refused(v.link.RemoteAddr(), "", table.AnySeat, err)
		var language i18n.Language
		if _, _, onTerminal := session.Pty(); onTerminal {
			language = locale.Env(session.Environ()).Language("")
		}
		wish.Fatalln(session, "jadewar: "+text.Clean(language.Error(err), longest))
		return
	}
	_, _ = io.WriteString(session, said)
}

func (v *visit) runCommand(line string) (string, error) {
	switch {
	case len(line) > longestCommand:
		return "", errLongCommand
	case v.key == "":
		return "", errKeyless
	}
	return v.server.club.Command(v.key, line)
}

// clubOptions opens the hall for a key that is known, and otherwise the screen that asks for the code.
func (v *visit) clubOptions() tui.Options {
	options := tui.Options{Desk: tui.Desk{Join: v.logIn, Member: v.memberDesk}, Join: &tui.Invitation{Club: true}}
	if v.key != "" && v.server.club.Knows(v.key) {
		options.Sitting, options.Warning = v.arrive(net.Arrival{Guest: table.Guest{Token: v.key}}, "")
	}
	return options
}

// logIn answers the screen that asks for the code and a name, or for a word.
func (v *visit) logIn(_ context.Context, in tui.Invitation) (_ *tui.Sitting, err error) {
	c, word := v.server.club, words.Plain(in.Word)
	defer func() { v.server.log.Refused(v.link.RemoteAddr(), in.Name, table.AnySeat, err) }()
	codes, _ := c.Codes("")
	code := words.Plain(in.Code)
	err = c.Guess(v.link.RemoteAddr(), func() bool {
		if word != "" {
			return c.KnowsWord(word)
		}
		return len(codes) > 0 && hmac.Equal([]byte(code), []byte(words.Plain(codes[0])))
	})
	if errors.Is(err, net.ErrCode) {
		return nil, errClubLogin
	} else if err != nil {
		return nil, err
	}
	a, kept := net.Arrival{Guest: table.Guest{Name: in.Name, Token: v.key}, Word: word}, ""
	if word == "" {
		a.Code = codes[0]
	}
	switch {
	case v.key != "":
	case word != "" && c.Knows(club.WordToken(word)):
		a.Token = club.WordToken(word)
	default:
		kept = words.New(3)
		a.Token = club.WordToken(words.Plain(kept))
	}
	return v.arrive(a, kept)
}

// arrive lets a member in. kept is a new word for them to keep, or "".
func (v *visit) arrive(a net.Arrival, kept string) (*tui.Sitting, error) {
	s, c := v.server, v.server.club
	s.seating.Lock()
	defer s.seating.Unlock()
	a.From, a.Session = v.link.RemoteAddr(), rand.Text()
	held, err := c.Admit(a)
	if err != nil {
		return nil, err
	}
	dir, name, err := c.Home(a.Token)
	if err = cmp.Or(err, s.admit(v, player, a.Token)); err != nil {
		held.Close()
		return nil, err
	}
	a.Returning, a.Code, a.Word = true, "", ""
	v.home, v.name = dir, name
	return &tui.Sitting{Club: v.hold(held, kept, func() (table.Seat, error) { return c.Admit(a) }), Word: kept}, nil
}

// memberDesk is that of the member who has been let in.
func (v *visit) memberDesk() (tui.Desk, tui.Settings) {
	desk, settings := v.server.club.Desk(v.home)
	save := desk.SaveSettings
	desk.SaveSettings = func(s tui.Settings) error { return cmp.Or(v.chose(s), save(s)) }
	settings.Name, v.language = v.name, settings.Language
	return desk, settings
}
