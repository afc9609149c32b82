//go:build unix

package e2e

import (
	"bufio"
	"io"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"
)

func TestAHeadlessHostLogsItsGuestsAndNoSecret(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	var log strings.Builder
	host := u.command("host", "war", "-two", "-headless", "-listen=127.0.0.1:0", "-ssh=127.0.0.1:0")
	host.Stderr = &log
	pipe, err := host.StdoutPipe()
	check(t, err)
	check(t, host.Start())
	t.Cleanup(func() { kill(host) })
	out := bufio.NewReader(pipe)
	joinLine, _ := out.ReadString('\n')
	sshLine, _ := out.ReadString('\n')
	join := strings.Fields(joinLine)[1:]

	const wrongCode = "22222222"
	ann := u.guest(join, "-name=Ann Lee")
	ann.do("layout "+raider, "start")
	u.run("join", join[1], wrongCode, "-pipe")
	u.run("join", join[1], join[2], "-pipe", "-name=Eve", "-seat=0")
	u.guest(join, "-watch", "-name=Wu")

	config := &ssh.ClientConfig{HostKeyCallback: ssh.InsecureIgnoreHostKey()}
	client, err := ssh.Dial("tcp", "127.0.0.1:"+strings.Fields(sshLine)[2], config)
	check(t, err)
	visit := func(code string) *terminal {
		session, err := client.NewSession()
		check(t, err)
		in, _ := session.StdinPipe()
		screen, _ := session.StdoutPipe()
		check(t, session.RequestPty("xterm-256color", 24, 80, nil))
		check(t, session.Shell())
		term := newTerminal(t, 80, 24, screen, in)
		term.waitFor("Join code")
		term.press(code, enter, "Bo", enter)
		return term
	}
	visit(wrongCode).waitFor("wrong join code")
	bo := visit(join[2])
	bo.waitFor("this word")
	word := bo.waitForMatch(seatWordPattern)
	check(t, client.Close())
	ann.await(`"away":true`)
	check(t, host.Process.Signal(syscall.SIGTERM))
	if rest, _ := io.ReadAll(out); len(rest) > 0 {
		t.Errorf("standard output went on with %q", rest)
	}
	check(t, host.Wait())

	got := regexp.MustCompile(` address=127\.0\.0\.1:\d+`).ReplaceAllString(log.String(), " @")
	for _, want := range []string{
		`came via=tls name="Ann Lee" seat=0 @`, `left via=tls name="Ann Lee" seat=0 @ reason=closed`,
		`came via=tls name=Wu seat=-1 @`,
		`refused via=tls name="" seat=-1 @ reason=wrong-code`, `refused via=tls name=Eve seat=0 @ reason=seat-taken`,
		`refused via=ssh name=Bo seat=-1 @ reason=wrong-code`, `came via=ssh name=Bo seat=2 @`,
		`left via=ssh name=Bo seat=2 @ reason=disconnected`,
	} {
		if strings.Count(got, want) != 1 {
			t.Errorf("%s is not once in:\n%s", want, got)
		}
	}
	for _, secret := range []string{join[2], wrongCode, raider, word[:6]} {
		if strings.Contains(got, secret) {
			t.Errorf("%s is in:\n%s", secret, got)
		}
	}
	if token := regexp.MustCompile(`\w{26}`).FindString(got); token != "" {
		t.Errorf("%s looks like a token", token)
	}
}
