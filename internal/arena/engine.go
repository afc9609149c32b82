package arena

import (
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"os/exec"

	"jadewar/internal/arena/protocol"
)

// An Engine answers the requests for one player in one game.
type Engine interface {
	Handle(protocol.Request) (protocol.Response, error)
	// Close releases the engine. It returns no error because all results have been received by then.
	Close()
}

// localEngine runs the bots that are linked into this program.
type localEngine struct{ protocol.Handler }

func (*localEngine) Close() {}

// workerEngine runs the bots in a worker process.
type workerEngine struct {
	cmd       *exec.Cmd
	stdin     io.Closer
	requests  *gob.Encoder
	responses *gob.Decoder
}

// startWorker starts a program that buildWorker has made. The process has one thread, for its garbage collector too,
// so that no player can use more of the machine than its opponent. It is killed when ctx is cancelled.
func startWorker(ctx context.Context, program string) (Engine, error) {
	cmd := exec.CommandContext(ctx, program)
	cmd.Env = append(os.Environ(), "GOMAXPROCS=1")
	cmd.Stderr = os.Stderr
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &workerEngine{
		cmd:       cmd,
		stdin:     stdin,
		requests:  gob.NewEncoder(stdin),
		responses: gob.NewDecoder(stdout),
	}, nil
}

func (w *workerEngine) Handle(request protocol.Request) (protocol.Response, error) {
	var response protocol.Response
	if err := w.requests.Encode(request); err != nil {
		return response, fmt.Errorf("writing to the worker: %w", err)
	}
	if err := w.responses.Decode(&response); err != nil {
		return response, fmt.Errorf("reading from the worker: %w", err)
	}
	return response, nil
}

func (w *workerEngine) Close() {
	_ = w.stdin.Close() // The worker exits at the end of its input.
	_ = w.cmd.Wait()
}
