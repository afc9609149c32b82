package ssh

import gossh "golang.org/x/crypto/ssh"

const (
	maxRequestBytes = 1024
	maxEnvVariables = 64
)

// A filteredChannel is a channel that rejects the requests which Wish would keep in memory without limit. It also
// rejects a window change before the shell has started, because nothing reads it yet and Wish would block.
type filteredChannel struct{ gossh.NewChannel }

func (c filteredChannel) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	channel, requests, err := c.NewChannel.Accept()
	if err != nil {
		return nil, nil, err
	}
	accepted := make(chan *gossh.Request)
	go filterRequests(requests, accepted)
	return channel, accepted, nil
}

// filterRequests copies the acceptable requests from in to out, and closes out when in is closed.
func filterRequests(in <-chan *gossh.Request, out chan<- *gossh.Request) {
	defer close(out)
	variables := 0
	shellStarted := false
	for request := range in {
		if request.Type == "env" {
			variables++
		}
		// A command of any length is passed on, so that it can be refused with a message. Wish keeps only one.
		tooLong := len(request.Payload) > maxRequestBytes && request.Type != "exec"
		tooMany := request.Type == "env" && variables > maxEnvVariables
		tooEarly := request.Type == "window-change" && !shellStarted
		if tooLong || tooMany || tooEarly {
			_ = request.Reply(false, nil)
			continue
		}
		shellStarted = shellStarted || request.Type == "shell"
		out <- request
	}
}
