package ssh

import (
	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// shellOrCommand lets a command as far as its refusal, which ssh would not show if the request itself were refused.
func shellOrCommand(_ ssh.Session, kind string) bool { return kind == "shell" || kind == "exec" }

// sifted is a channel without the requests that Wish would keep in memory without limit,
// or stall on: nobody reads a change of window before the shell has begun.
type sifted struct{ gossh.NewChannel }

func (c sifted) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	const longestRequest, mostVariables = 1024, 64
	channel, requests, err := c.NewChannel.Accept()
	if err != nil {
		return nil, nil, err
	}
	kept := make(chan *gossh.Request)
	go func() {
		defer close(kept)
		variables, begun := 0, false
		for request := range requests {
			if request.Type == "env" {
				variables++
			}
			if len(request.Payload) > longestRequest || request.Type == "env" && variables > mostVariables || request.Type == "window-change" && !begun {
				_ = request.Reply(false, nil)
			} else {
				begun = begun || request.Type == "shell"
				kept <- request
			}
		}
	}()
	return channel, kept, nil
}
